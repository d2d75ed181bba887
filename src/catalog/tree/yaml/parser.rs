//! granit-parser's events as a tree, with the places of the colons and dashes between them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle, Tag};

use super::{end_of_line, scalar};
use crate::catalog::CatalogError;
use crate::catalog::tree::node::{Id, Node, Origin, Quoting, Tree, Value};

/// Aliases of aliases grow exponentially. Real catalogs share a few kilobytes.
const MAX_COPIED_BYTES: usize = 8 << 20;

/// Where a file has no document, its root is a null at its end.
pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let mut builder = Builder {
        tree: Tree::new(text),
        open: Vec::new(),
        named: None,
        cursor: 0,
        anchors: HashMap::new(),
        copied: 0,
        has_root: false,
    };
    let options = granit_parser::options! { emit_comments: false };
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| CatalogError {
            code: "INVALID_YAML",
            line: error.marker().line(),
            cause: error.info(),
        })?;
        builder.take(event, span.byte_range().unwrap_or_default())?;
    }
    let Builder { mut tree, has_root, .. } = builder;
    if !has_root {
        tree.push(Node::new(Value::Null, text.len()..text.len()))?;
    }
    Ok(tree)
}

struct Builder<'a> {
    tree: Tree<'a>,
    open: Vec<Collection>,
    /// The member whose key has been read, and whose value comes next.
    named: Option<Node<'a>>,
    /// The end of the last thing read.
    cursor: usize,
    anchors: HashMap<usize, Id>,
    copied: usize,
    has_root: bool,
}

struct Collection {
    id: Id,
    anchor: usize,
    is_flow: bool,
    /// The values of its merge keys.
    merges: Vec<Id>,
}

impl<'a> Builder<'a> {
    fn take(&mut self, event: Event<'a>, span: Range<usize>) -> Result<(), CatalogError> {
        let is_in_map = self.tree.innermost().is_some_and(|id| self.tree[id].value == Value::Map);
        let anchor = event.anchor_id().unwrap_or(0);
        let properties = usize::from(anchor > 0) + usize::from(event.tag().is_some());
        let is_first_document = !self.has_root || !self.open.is_empty();
        match event {
            Event::DocumentStart { explicit: true, .. } => self.cursor = span.end,
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => self.close(span.end)?,
            _ if !event.is_node() => {}
            Event::Scalar { value, .. } if !is_first_document && scalar::is_null(&value) => {}
            _ if !is_first_document => {
                return Err(self.invalid(span.start, "a catalog must be a single document"));
            }
            Event::Scalar { value, .. } if is_in_map && self.named.is_none() => {
                self.skip(b',');
                let mut node = Node::new(Value::Null, self.next_token()..span.end);
                self.cursor = span.end;
                (node.name, node.spelling) = (value, self.tree.text.get(span).unwrap_or_default());
                self.named = Some(node);
            }
            _ if is_in_map && self.named.is_none() => {
                return Err(self.invalid(span.start, "a key must be a text"));
            }
            Event::Scalar { value, style, tag, .. } => {
                let mut node = self.next_node(properties);
                self.fill_scalar(&mut node, value, style, tag.as_deref(), span);
                self.cursor = node.span.end;
                let id = self.tree.push(node)?;
                self.anchors.insert(anchor, id);
            }
            Event::MappingStart { style, .. } => {
                self.begin(Value::Map, style, anchor, properties)?
            }
            Event::SequenceStart { style, .. } => {
                self.begin(Value::List, style, anchor, properties)?;
            }
            Event::Alias { anchor_id, .. } => {
                let Some(&original) = self.anchors.get(&anchor_id) else {
                    return Err(self.invalid(span.start, "an alias must name a value before it"));
                };
                let mut node = self.next_node(0);
                (node.span, node.origin, self.cursor) = (span.clone(), Origin::Alias, span.end);
                let id = self.copy(original, node)?;
                self.note_merge(id);
            }
            _ => {}
        }
        Ok(())
    }

    /// A null with the next node's name and start. Its span is where the value begins, and the
    /// cursor is left after the indicator, anchor or tag before that.
    fn next_node(&mut self, properties: usize) -> Node<'a> {
        let (text, is_flow) = (self.tree.text, self.open.last().is_some_and(|open| open.is_flow));
        let mut node = Node::new(Value::Null, 0..0);
        node.start = self.next_token();
        if let Some(named) = self.named.take() {
            self.skip(b':');
            node = named;
        } else if is_flow {
            self.skip(b',');
            node.start = self.next_token();
        } else if self.has_root {
            self.skip(b'-');
        }
        for _ in 0..properties {
            let at = self.next_token();
            let rest = text.get(at..).unwrap_or_default();
            let ends = |char: char| char.is_ascii_whitespace() || is_flow && ",]}".contains(char);
            self.cursor = at + rest.find(ends).unwrap_or(rest.len());
        }
        self.has_root = true;
        let at = self.next_token();
        node.span = at..at;
        node
    }

    fn fill_scalar(
        &self,
        node: &mut Node<'a>,
        text: Cow<'a, str>,
        style: ScalarStyle,
        tag: Option<&Tag>,
        span: Range<usize>,
    ) {
        let file = self.tree.text;
        let quoting = match style {
            ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. } => Quoting::Block,
            ScalarStyle::SingleQuoted { .. } => Quoting::Single,
            ScalarStyle::DoubleQuoted { .. } => Quoting::Double,
            _ if scalar::is_symbol(&text) => Quoting::Symbol,
            _ => Quoting::Plain,
        };
        let is_plain = quoting == Quoting::Plain;
        let is_omitted = matches!(style, ScalarStyle::Plain { implicit: true, .. });
        node.span = match quoting {
            Quoting::Block => node.span.start..block_end(file, node.span.start, span.end, &text),
            _ if is_omitted => self.cursor..self.cursor,
            _ => span,
        };
        let is_tagged_as_text =
            |tag: &Tag| tag.is_yaml_core_schema_tag("str") || tag.original() == "!";
        node.value = match tag {
            Some(tag) if !is_tagged_as_text(tag) => {
                // With its tag, which an edit must replace too.
                let before = file.get(node.start..node.span.start).unwrap_or_default();
                node.span.start =
                    node.start + before.rfind(&tag.original()).unwrap_or(before.len());
                let raw = file.get(node.span.clone()).filter(|raw| !raw.contains(['\n', '\r']));
                raw.map_or(Value::Null, Value::Other)
            }
            _ if is_omitted => Value::Null,
            None if is_plain && scalar::is_null(&text) => Value::Null,
            None if is_plain && scalar::is_number_or_boolean(&text) => {
                Value::Other(file.get(node.span.clone()).unwrap_or_default())
            }
            _ => Value::Text(text, quoting),
        };
    }

    fn begin(
        &mut self,
        value: Value<'a>,
        style: StructureStyle,
        anchor: usize,
        properties: usize,
    ) -> Result<(), CatalogError> {
        let mut node = self.next_node(properties);
        let is_flow = style == StructureStyle::Flow;
        if is_flow {
            self.skip(if value == Value::Map { b'{' } else { b'[' });
        }
        node.value = value;
        let id = self.tree.push(node)?;
        self.note_merge(id);
        self.open.push(Collection { id, anchor, is_flow, merges: Vec::new() });
        Ok(())
    }

    fn close(&mut self, bracket_end: usize) -> Result<(), CatalogError> {
        let Some(collection) = self.open.pop() else { return Ok(()) };
        if collection.is_flow && super::has_brackets(&self.tree, collection.id) {
            self.cursor = bracket_end;
        }
        for merge in collection.merges {
            let maps: Vec<Id> = match self.tree[merge].value {
                Value::List => self.tree.children(merge).collect(),
                _ => vec![merge],
            };
            let maps = maps.into_iter().filter(|&map| self.tree[map].value == Value::Map);
            for member in maps.flat_map(|map| self.tree.children(map)).collect::<Vec<_>>() {
                self.copy_member(member, self.tree[merge].start, Origin::Merged)?;
            }
        }
        self.tree.close(self.cursor);
        self.anchors.insert(collection.anchor, collection.id);
        Ok(())
    }

    fn note_merge(&mut self, id: Id) {
        if self.tree[id].spelling == "<<"
            && self.tree[id].is_collection()
            && let Some(parent) = self.open.last_mut()
        {
            parent.merges.push(id);
            self.tree.hide(id);
        }
    }

    /// Adds `node` with the value of `original`.
    fn copy(&mut self, original: Id, mut node: Node<'a>) -> Result<Id, CatalogError> {
        let text = self.tree[original].text().unwrap_or_default();
        self.copied += size_of::<Node>() + node.name.len() + text.len();
        if self.copied > MAX_COPIED_BYTES {
            let cause = format!("aliases expand to more than {} MiB", MAX_COPIED_BYTES >> 20);
            return Err(self.invalid(node.start, cause));
        }
        node.value = self.tree[original].value.clone();
        let (start, end) = (node.start, node.span.end);
        let id = self.tree.push(node)?;
        if self.tree[id].is_collection() {
            for child in self.tree.children(original).collect::<Vec<_>>() {
                self.copy_member(child, start, Origin::Written)?;
            }
            self.tree.close(end);
        }
        Ok(id)
    }

    fn copy_member(&mut self, original: Id, at: usize, origin: Origin) -> Result<Id, CatalogError> {
        let mut node = Node::new(Value::Null, at..at);
        let Node { name, spelling, .. } = &self.tree[original];
        (node.name, node.spelling, node.origin) = (name.clone(), spelling, origin);
        self.copy(original, node)
    }

    /// The first byte from the cursor on that is neither white space nor in a comment.
    fn next_token(&self) -> usize {
        let (text, mut at) = (self.tree.text, self.cursor);
        loop {
            match text.as_bytes().get(at) {
                Some(b' ' | b'\t' | b'\n' | b'\r') => at += 1,
                Some(b'#') => at = end_of_line(text, at),
                _ => return at,
            }
        }
    }

    fn skip(&mut self, indicator: u8) {
        let at = self.next_token();
        if self.tree.text.as_bytes().get(at) == Some(&indicator) {
            self.cursor = at + 1;
        }
    }

    fn invalid(&self, offset: usize, cause: impl Into<String>) -> CatalogError {
        CatalogError::at("INVALID_STRUCTURE", self.tree.text, offset, cause)
    }
}

/// The end of a block scalar's last line. The parser's span runs on to the next token.
fn block_end(file: &str, header: usize, span_end: usize, value: &str) -> usize {
    let written = file.get(header..span_end.max(header + 1)).unwrap_or_default();
    let last_line = value.trim_end_matches('\n').rsplit('\n').next().unwrap_or_default();
    let ends_with_blank_lines = value.ends_with("\n\n") || last_line.trim().is_empty();
    let content = match written.trim_end_matches(' ').strip_suffix('\n') {
        Some(lines) if ends_with_blank_lines => lines.strip_suffix('\r').unwrap_or(lines),
        _ => written.trim_end_matches([' ', '\t', '\r', '\n']),
    };
    end_of_line(file, header + content.len())
}
