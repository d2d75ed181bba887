//! Builds a tree from granit-parser's events.
//!
//! An event gives only the span of a scalar or a bracket. To edit a member, we must also know where
//! its colon, dash, anchor and tag stand, so a cursor follows the text between the events.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle, Tag};

use super::scalar;
use super::style::has_brackets;
use crate::catalog::CatalogError;
use crate::catalog::splice::end_of_line;
use crate::catalog::tree::node::{NodeId, NodeOrigin, NodeValue, Quoting, Tree, TreeNode};

/// Aliases of aliases grow exponentially. Real catalogs share a few kilobytes.
const MAX_COPIED_BYTES: usize = 8 << 20;

/// The tree of `text`. Where a file has no document, its root is a null at its end.
pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let mut builder = Builder {
        tree: Tree::new(text),
        open: Vec::new(),
        pending_member: None,
        cursor: 0,
        anchors: HashMap::new(),
        copied_bytes: 0,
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
        tree.push(TreeNode::new(NodeValue::Null, text.len()..text.len()))?;
    }
    Ok(tree)
}

struct Builder<'a> {
    tree: Tree<'a>,
    open: Vec<OpenCollection>,
    /// The member whose key has been read, and whose value comes next.
    pending_member: Option<TreeNode<'a>>,
    /// The end of the last thing read.
    cursor: usize,
    /// The nodes that aliases can name, by the parser's number for their anchor.
    anchors: HashMap<usize, NodeId>,
    /// How much memory the copies for aliases and merge keys have taken.
    copied_bytes: usize,
    has_root: bool,
}

struct OpenCollection {
    id: NodeId,
    anchor: usize,
    is_flow: bool,
    /// The values of its merge keys.
    merges: Vec<NodeId>,
}

/// What stands between a node's colon or dash and its value.
#[derive(Clone, Copy, Default)]
struct NodeProperties {
    /// The parser's number for its `&anchor`, or 0 if it has none.
    anchor: usize,
    has_tag: bool,
}

impl<'a> Builder<'a> {
    fn take(&mut self, event: Event<'a>, span: Range<usize>) -> Result<(), CatalogError> {
        match event {
            Event::DocumentStart { explicit: true, .. } => self.cursor = span.end,
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => self.close(span.end)?,
            _ if event.is_node() => self.take_node(event, span)?,
            _ => {}
        }
        Ok(())
    }

    fn take_node(&mut self, event: Event<'a>, span: Range<usize>) -> Result<(), CatalogError> {
        let is_past_first_document = self.has_root && self.open.is_empty();
        if is_past_first_document {
            return match event {
                Event::Scalar { value, .. } if scalar::is_null(&value) => Ok(()),
                _ => Err(self.invalid(span.start, "a catalog must be a single document")),
            };
        }
        let is_in_map =
            self.tree.innermost().is_some_and(|id| self.tree[id].value == NodeValue::Map);
        if is_in_map && self.pending_member.is_none() {
            return self.take_key(event, span);
        }
        let anchor = event.anchor_id().unwrap_or(0);
        let properties = NodeProperties { anchor, has_tag: event.tag().is_some() };
        match event {
            Event::Scalar { value, style, tag, .. } => {
                let mut node = self.next_node(properties);
                self.fill_scalar(&mut node, value, style, tag.as_deref(), span);
                self.cursor = node.span.end;
                let id = self.tree.push(node)?;
                self.anchors.insert(anchor, id);
                Ok(())
            }
            Event::MappingStart { style, .. } => self.begin(NodeValue::Map, style, properties),
            Event::SequenceStart { style, .. } => self.begin(NodeValue::List, style, properties),
            Event::Alias { anchor_id, .. } => self.take_alias(anchor_id, span),
            _ => Ok(()),
        }
    }

    fn take_key(&mut self, event: Event<'a>, span: Range<usize>) -> Result<(), CatalogError> {
        let Event::Scalar { value, .. } = event else {
            return Err(self.invalid(span.start, "a key must be a text"));
        };
        self.skip(b',');
        let mut member = TreeNode::new(NodeValue::Null, self.next_token()..span.end);
        self.cursor = span.end;
        member.name = value;
        member.spelling = self.tree.text.get(span).unwrap_or_default();
        self.pending_member = Some(member);
        Ok(())
    }

    fn take_alias(&mut self, anchor: usize, span: Range<usize>) -> Result<(), CatalogError> {
        let Some(&anchored) = self.anchors.get(&anchor) else {
            return Err(self.invalid(span.start, "an alias must name a value before it"));
        };
        let mut node = self.next_node(NodeProperties::default());
        self.cursor = span.end;
        node.span = span;
        node.origin = NodeOrigin::Alias;
        let id = self.copy(anchored, node)?;
        self.note_merge(id);
        Ok(())
    }

    /// Moves the cursor past all that stands before the next value, and gives a null with that
    /// value's name and start. Its span is empty, and lies where the value begins.
    fn next_node(&mut self, properties: NodeProperties) -> TreeNode<'a> {
        let is_flow = self.open.last().is_some_and(|open| open.is_flow);
        let mut node = TreeNode::new(NodeValue::Null, 0..0);
        node.start = self.next_token();
        if let Some(member) = self.pending_member.take() {
            self.skip(b':');
            node = member;
        } else if is_flow {
            self.skip(b',');
            node.start = self.next_token();
        } else if self.has_root {
            self.skip(b'-');
        }
        if properties.anchor > 0 {
            self.skip_property(is_flow);
        }
        if properties.has_tag {
            self.skip_property(is_flow);
        }
        self.has_root = true;
        let at = self.next_token();
        node.span = at..at;
        node
    }

    /// Moves the cursor past an anchor or a tag.
    fn skip_property(&mut self, is_flow: bool) {
        let at = self.next_token();
        let rest = self.tree.text.get(at..).unwrap_or_default();
        let ends_it = |c: char| c.is_ascii_whitespace() || (is_flow && ",]}".contains(c));
        self.cursor = at + rest.find(ends_it).unwrap_or(rest.len());
    }

    /// Gives `node` the value and the span of a scalar.
    fn fill_scalar(
        &self,
        node: &mut TreeNode<'a>,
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
                // Its span includes its tag, which an edit must replace too.
                let before = file.get(node.start..node.span.start).unwrap_or_default();
                node.span.start =
                    node.start + before.rfind(&tag.original()).unwrap_or(before.len());
                let raw = file.get(node.span.clone()).filter(|raw| !raw.contains(['\n', '\r']));
                raw.map_or(NodeValue::Null, NodeValue::Other)
            }
            _ if is_omitted => NodeValue::Null,
            None if is_plain && scalar::is_null(&text) => NodeValue::Null,
            None if is_plain && scalar::is_number_or_boolean(&text) => {
                NodeValue::Other(file.get(node.span.clone()).unwrap_or_default())
            }
            _ => NodeValue::Text(text, quoting),
        };
    }

    fn begin(
        &mut self,
        value: NodeValue<'a>,
        style: StructureStyle,
        properties: NodeProperties,
    ) -> Result<(), CatalogError> {
        let mut node = self.next_node(properties);
        let is_flow = style == StructureStyle::Flow;
        if is_flow {
            self.skip(if value == NodeValue::Map { b'{' } else { b'[' });
        }
        node.value = value;
        let id = self.tree.push(node)?;
        self.note_merge(id);
        self.open.push(OpenCollection {
            id,
            anchor: properties.anchor,
            is_flow,
            merges: Vec::new(),
        });
        Ok(())
    }

    fn close(&mut self, bracket_end: usize) -> Result<(), CatalogError> {
        let Some(collection) = self.open.pop() else { return Ok(()) };
        if collection.is_flow && has_brackets(&self.tree, collection.id) {
            self.cursor = bracket_end;
        }
        for merge in collection.merges {
            for member in self.merged_members(merge) {
                self.copy_member(member, self.tree[merge].start, NodeOrigin::Merged)?;
            }
        }
        self.tree.close(self.cursor);
        self.anchors.insert(collection.anchor, collection.id);
        Ok(())
    }

    /// The members that a merge key brings in. Its value is a map, or a list of maps.
    fn merged_members(&self, merge: NodeId) -> Vec<NodeId> {
        let mut maps = match self.tree[merge].value {
            NodeValue::List => self.tree.children(merge).collect(),
            _ => vec![merge],
        };
        maps.retain(|&map| self.tree[map].value == NodeValue::Map);
        maps.into_iter().flat_map(|map| self.tree.children(map)).collect()
    }

    /// If `id` is the value of a merge key, `<<`, hides it and keeps it for when its map closes.
    fn note_merge(&mut self, id: NodeId) {
        if self.tree[id].spelling == "<<"
            && self.tree[id].is_collection()
            && let Some(parent) = self.open.last_mut()
        {
            parent.merges.push(id);
            self.tree.hide(id);
        }
    }

    /// Adds `node` with the value of `original`.
    fn copy(&mut self, original: NodeId, mut node: TreeNode<'a>) -> Result<NodeId, CatalogError> {
        let text = self.tree[original].text().unwrap_or_default();
        self.copied_bytes += size_of::<TreeNode>() + node.name.len() + text.len();
        if self.copied_bytes > MAX_COPIED_BYTES {
            let cause = format!("aliases expand to more than {} MiB", MAX_COPIED_BYTES >> 20);
            return Err(self.invalid(node.start, cause));
        }
        node.value = self.tree[original].value.clone();
        let (start, end) = (node.start, node.span.end);
        let id = self.tree.push(node)?;
        if self.tree[id].is_collection() {
            for child in self.tree.children(original).collect::<Vec<_>>() {
                self.copy_member(child, start, NodeOrigin::Written)?;
            }
            self.tree.close(end);
        }
        Ok(id)
    }

    /// Adds a copy of the member `original`, which has no bytes and stands `at` an offset.
    fn copy_member(
        &mut self,
        original: NodeId,
        at: usize,
        origin: NodeOrigin,
    ) -> Result<NodeId, CatalogError> {
        let mut node = TreeNode::new(NodeValue::Null, at..at);
        node.name = self.tree[original].name.clone();
        node.spelling = self.tree[original].spelling;
        node.origin = origin;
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

    /// Moves the cursor past `indicator`, if that comes next.
    fn skip(&mut self, indicator: u8) {
        let at = self.next_token();
        if self.tree.text.as_bytes().get(at) == Some(&indicator) {
            self.cursor = at + 1;
        }
    }

    fn invalid(&self, offset: usize, cause: impl Into<String>) -> CatalogError {
        CatalogError::invalid(self.tree.text, offset, cause)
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
