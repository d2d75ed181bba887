//! From a file that returns an array to a tree.

use std::ops::Range;

use super::scanner::Scanner;
use crate::catalog::tree::node::{MAX_NODES, Node, Tree, Value};
use crate::catalog::{CatalogError, MAX_DEPTH};

/// Statements that may stand before the `return`, since they cannot change a literal.
const PREAMBLE: [&str; 3] = ["declare", "namespace", "use"];

const ONLY_AN_ARRAY: &str =
    "`return [` (PHP is never run, so the file must return a literal array)";

pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let mut parser = Parser { scanner: Scanner { text, at: 0 }, items: 0 };
    parser.preamble()?;
    let root = parser.expression(0, false)?;
    let Kind::Collection(Value::Map, _) = root.kind else {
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
    push(&mut tree, Item { key: None, value: root })?;
    Ok(tree)
}

/// An array is known to be literal only once it is closed and nothing is added to it, so
/// expressions are parsed whole before they go into the tree.
struct Expression<'a> {
    kind: Kind<'a>,
    span: Range<usize>,
}

enum Kind<'a> {
    Scalar(Value<'a>),
    Collection(Value<'a>, Vec<Item<'a>>),
    Code,
}

struct Item<'a> {
    key: Option<Expression<'a>>,
    value: Expression<'a>,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    items: usize,
}

impl<'a> Parser<'a> {
    /// All up to and with `return`.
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
            kind = Kind::Code;
        }
        Ok(Expression { kind, span: start..self.scanner.at })
    }

    /// The literal that an expression starts with. Where there is none, it takes nothing.
    fn literal(&mut self, depth: usize) -> Result<Kind<'a>, CatalogError> {
        let word = self.scanner.word();
        if self.scanner.take("[") {
            return self.array("]", depth + 1);
        }
        if self.scanner.take_keyword("array") {
            return if self.scanner.take("(") {
                self.array(")", depth + 1)
            } else {
                Ok(Kind::Code)
            };
        }
        if self.scanner.take_keyword("null") {
            return Ok(Kind::Scalar(Value::Null));
        }
        let is_integer = word.parse::<u64>().is_ok_and(|number| number.to_string() == word);
        let is_boolean = ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(word));
        if (is_integer || is_boolean) && self.scanner.take(word) {
            return Ok(Kind::Scalar(Value::Other(word)));
        }
        self.strings()
    }

    /// A string, or several that are joined by dots, as long lines are.
    fn strings(&mut self) -> Result<Kind<'a>, CatalogError> {
        let Some(first) = self.scanner.literal()? else { return Ok(Kind::Code) };
        let Some(mut text) = first.text else { return Ok(Kind::Code) };
        loop {
            // An edit replaces all the pieces, so there must be no comment between them.
            let after = self.scanner.text[self.scanner.at..].trim_ascii_start();
            let next = after.strip_prefix('.').map(str::trim_ascii_start);
            if !next.is_some_and(|next| next.starts_with(['\'', '"'])) {
                return Ok(Kind::Scalar(Value::Text(text.into(), first.quoting)));
            }
            self.scanner.take(".");
            match self.scanner.literal()?.and_then(|literal| literal.text) {
                Some(piece) => text += &piece,
                None => return Ok(Kind::Code),
            }
        }
    }

    /// The items of an array, from after its opening bracket.
    fn array(&mut self, closer: &str, depth: usize) -> Result<Kind<'a>, CatalogError> {
        if depth > MAX_DEPTH {
            let cause = format!("arrays are nested more than {MAX_DEPTH} deep");
            return Err(CatalogError::at(
                "MAX_DEPTH_EXCEEDED",
                self.scanner.text,
                self.scanner.at,
                cause,
            ));
        }
        let mut items = Vec::new();
        while !self.scanner.take(closer) {
            items.push(self.item(depth)?);
            if !self.scanner.take(",") && !self.scanner.rest().starts_with(closer) {
                return Err(self.scanner.expected(&format!("a comma or {closer}")));
            }
        }
        // Without keys, an item is known by its place, which code could shift.
        let is_listed = |item: &Item| item.key.is_none() && !item.value.has_code();
        Ok(if items.iter().all(|item| item.key.is_some()) {
            Kind::Collection(Value::Map, items)
        } else if items.iter().all(is_listed) {
            Kind::Collection(Value::List, items)
        } else {
            Kind::Code
        })
    }

    fn item(&mut self, depth: usize) -> Result<Item<'a>, CatalogError> {
        self.items += 1;
        if self.items > MAX_NODES {
            let cause = format!("the file holds more than {MAX_NODES} values");
            return Err(self.scanner.error(self.scanner.at, cause));
        }
        let first = self.expression(depth, true)?;
        if !self.scanner.take("=>") {
            return Ok(Item { key: None, value: first });
        }
        Ok(Item { key: Some(first), value: self.expression(depth, false)? })
    }
}

impl Expression<'_> {
    fn has_code(&self) -> bool {
        match &self.kind {
            Kind::Scalar(_) => false,
            Kind::Collection(_, items) => items.iter().any(|item| item.value.has_code()),
            Kind::Code => true,
        }
    }
}

fn push<'a>(tree: &mut Tree<'a>, item: Item<'a>) -> Result<(), CatalogError> {
    let Expression { mut kind, span } = item.value;
    let mut node = Node::new(Value::Other(&tree.text[span.clone()]), span.clone());
    if let Some(key) = item.key {
        (node.start, node.spelling) = (key.span.start, &tree.text[key.span]);
        node.name = match key.kind {
            Kind::Scalar(Value::Text(name, _)) => name,
            Kind::Scalar(Value::Other(number)) if number.parse::<u64>().is_ok() => number.into(),
            _ => {
                kind = Kind::Code;
                node.spelling.into()
            }
        };
    }
    match kind {
        Kind::Code => node.is_hidden = true,
        Kind::Scalar(value) => node.value = value,
        Kind::Collection(value, items) => {
            node.value = value;
            tree.push(node)?;
            items.into_iter().try_for_each(|item| push(tree, item))?;
            tree.close(span.end);
            return Ok(());
        }
    }
    tree.push(node).map(drop)
}
