//! From a file that returns an array to a tree.

use std::ops::Range;

use super::scanner::Scanner;
use crate::catalog::CatalogError;
use crate::catalog::limits::MAX_DEPTH;
use crate::catalog::tree::node::{MAX_NODES, NodeValue, Tree, TreeNode};

/// Statements that may stand before the `return`, since they cannot change a literal.
const PREAMBLE: [&str; 3] = ["declare", "namespace", "use"];

const ONLY_AN_ARRAY: &str =
    "`return [` (PHP is never run, so the file must return a literal array)";

/// The tree of the array that `text` returns.
pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let mut parser = Parser { scanner: Scanner { text, at: 0 }, items: 0 };
    parser.preamble()?;
    let root = parser.expression(0, false)?;
    let ExpressionKind::Collection(NodeValue::Map, _) = root.kind else {
        let cause =
            "the file must return a literal array in which every item has a key; PHP is never run";
        return Err(parser.scanner.error(root.span.start, cause));
    };
    let scanner = &mut parser.scanner;
    if !scanner.take(";") {
        return Err(scanner.expected("a semicolon"));
    }
    scanner.take("?>");
    if !scanner.rest().is_empty() {
        return Err(scanner.expected("the end of the file"));
    }
    let mut tree = Tree::new(text);
    push(&mut tree, ArrayItem { key: None, value: root })?;
    Ok(tree)
}

/// An array is known to be literal only once it is closed and nothing is added to it, so
/// expressions are parsed whole before they go into the tree.
struct Expression<'a> {
    kind: ExpressionKind<'a>,
    span: Range<usize>,
}

enum ExpressionKind<'a> {
    Scalar(NodeValue<'a>),
    Collection(NodeValue<'a>, Vec<ArrayItem<'a>>),
    Code,
}

struct ArrayItem<'a> {
    key: Option<Expression<'a>>,
    value: Expression<'a>,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    items: usize,
}

impl<'a> Parser<'a> {
    /// Reads all up to and with `return`.
    fn preamble(&mut self) -> Result<(), CatalogError> {
        let scanner = &mut self.scanner;
        if !(scanner.take("<?") && scanner.take_keyword("php")) {
            return Err(scanner.expected("<?php"));
        }
        while !scanner.take_keyword("return") {
            let start = scanner.at;
            let is_harmless =
                scanner.take("$") || PREAMBLE.iter().any(|it| scanner.take_keyword(it));
            if !is_harmless || scanner.skip_code(false).is_err() || !scanner.take(";") {
                scanner.at = start;
                return Err(scanner.expected(ONLY_AN_ARRAY));
            }
        }
        Ok(())
    }

    /// Reads a key or a value. It is code unless it is one literal and nothing more.
    fn expression(
        &mut self,
        depth: usize,
        may_be_key: bool,
    ) -> Result<Expression<'a>, CatalogError> {
        let start = self.scanner.next_start();
        let mut kind = self.literal(depth)?;
        let literal_end = self.scanner.at;
        self.scanner.skip_code(may_be_key)?;
        if self.scanner.at <= start {
            return Err(self.scanner.expected("a value"));
        }
        if self.scanner.at != literal_end {
            kind = ExpressionKind::Code;
        }
        Ok(Expression { kind, span: start..self.scanner.at })
    }

    /// The literal that an expression starts with. Where there is none, it takes nothing.
    fn literal(&mut self, depth: usize) -> Result<ExpressionKind<'a>, CatalogError> {
        let word = self.scanner.word();
        if self.scanner.take("[") {
            return self.array("]", depth + 1);
        }
        if self.scanner.take_keyword("array") {
            return if self.scanner.take("(") {
                self.array(")", depth + 1)
            } else {
                Ok(ExpressionKind::Code)
            };
        }
        if self.scanner.take_keyword("null") {
            return Ok(ExpressionKind::Scalar(NodeValue::Null));
        }
        let is_integer = word.parse::<u64>().is_ok_and(|number| number.to_string() == word);
        let is_boolean = ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(word));
        if (is_integer || is_boolean) && self.scanner.take(word) {
            return Ok(ExpressionKind::Scalar(NodeValue::Other(word)));
        }
        self.strings()
    }

    /// A string, or several that are joined by dots, as long lines are.
    fn strings(&mut self) -> Result<ExpressionKind<'a>, CatalogError> {
        let Some(first) = self.scanner.literal()? else { return Ok(ExpressionKind::Code) };
        let Some(mut text) = first.text else { return Ok(ExpressionKind::Code) };
        loop {
            // An edit replaces all the pieces, so there must be no comment between them.
            let after = self.scanner.text[self.scanner.at..].trim_ascii_start();
            let next = after.strip_prefix('.').map(str::trim_ascii_start);
            if !next.is_some_and(|next| next.starts_with(['\'', '"'])) {
                return Ok(ExpressionKind::Scalar(NodeValue::Text(text.into(), first.quoting)));
            }
            self.scanner.take(".");
            match self.scanner.literal()?.and_then(|literal| literal.text) {
                Some(piece) => text += &piece,
                None => return Ok(ExpressionKind::Code),
            }
        }
    }

    /// The items of an array, from after its opening bracket.
    fn array(&mut self, closer: &str, depth: usize) -> Result<ExpressionKind<'a>, CatalogError> {
        if depth > MAX_DEPTH {
            let cause = format!("arrays are nested more than {MAX_DEPTH} deep");
            return Err(CatalogError::too_deep(self.scanner.text, self.scanner.at, cause));
        }
        let mut items = Vec::new();
        while !self.scanner.take(closer) {
            items.push(self.item(depth)?);
            if !self.scanner.take(",") && !self.scanner.rest().starts_with(closer) {
                return Err(self.scanner.expected(&format!("a comma or {closer}")));
            }
        }
        // Without keys, an item is known by its place, which code could shift.
        let is_listed = |item: &ArrayItem| item.key.is_none() && !item.value.has_code();
        Ok(if items.iter().all(|item| item.key.is_some()) {
            ExpressionKind::Collection(NodeValue::Map, items)
        } else if items.iter().all(is_listed) {
            ExpressionKind::Collection(NodeValue::List, items)
        } else {
            ExpressionKind::Code
        })
    }

    fn item(&mut self, depth: usize) -> Result<ArrayItem<'a>, CatalogError> {
        self.items += 1;
        if self.items > MAX_NODES {
            let cause = format!("the file holds more than {MAX_NODES} values");
            return Err(self.scanner.error(self.scanner.at, cause));
        }
        let first = self.expression(depth, true)?;
        if !self.scanner.take("=>") {
            return Ok(ArrayItem { key: None, value: first });
        }
        Ok(ArrayItem { key: Some(first), value: self.expression(depth, false)? })
    }
}

impl Expression<'_> {
    fn has_code(&self) -> bool {
        match &self.kind {
            ExpressionKind::Scalar(_) => false,
            ExpressionKind::Collection(_, items) => items.iter().any(|item| item.value.has_code()),
            ExpressionKind::Code => true,
        }
    }
}

fn push<'a>(tree: &mut Tree<'a>, item: ArrayItem<'a>) -> Result<(), CatalogError> {
    let Expression { mut kind, span } = item.value;
    let mut node = TreeNode::new(NodeValue::Other(&tree.text[span.clone()]), span.clone());
    if let Some(key) = item.key {
        (node.start, node.spelling) = (key.span.start, &tree.text[key.span]);
        node.name = match key.kind {
            ExpressionKind::Scalar(NodeValue::Text(name, _)) => name,
            ExpressionKind::Scalar(NodeValue::Other(number)) if number.parse::<u64>().is_ok() => {
                number.into()
            }
            _ => {
                kind = ExpressionKind::Code;
                node.spelling.into()
            }
        };
    }
    match kind {
        ExpressionKind::Code => node.is_hidden = true,
        ExpressionKind::Scalar(value) => node.value = value,
        ExpressionKind::Collection(value, items) => {
            node.value = value;
            tree.push(node)?;
            items.into_iter().try_for_each(|item| push(tree, item))?;
            tree.close(span.end);
            return Ok(());
        }
    }
    tree.push(node).map(drop)
}
