//! A message to its tree, as FormatJS reads it.

use super::choice::{Cursor, choice};
use crate::message::Role;
use crate::message::dialect::tree::{
    self, Kind, MAX_DEPTH, Node, Parsed, Placeholder, SyntaxError, run,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavour {
    /// `<tag>…</tag>` is syntax.
    FormatJs,
    /// ICU's own libraries: tags are text, and there are more types of argument.
    Classic,
}

pub fn parse(text: &str, flavour: Flavour) -> Parsed<Vec<Node>> {
    let parser = Parser { cursor: Cursor { text, at: 0 }, flavour, count: None, depth: 0 };
    Ok(parser.message()?.0)
}

/// The length of the `<name/>` that `text` starts with. FormatJS shows such a tag as it is.
pub fn empty_tag(text: &str) -> Option<usize> {
    let mut cursor = Cursor { text: text.strip_prefix('<')?, at: 0 };
    (!tag_name(&mut cursor).is_empty() && cursor.eat("/>")).then_some(cursor.at + 1)
}

pub fn starts_tag(after_bracket: &str) -> bool {
    after_bracket.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
}

fn tag_name<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let starts = cursor.rest().starts_with(|c: char| c.is_ascii_alphabetic());
    cursor.take(|c| starts && (c.is_alphanumeric() || "-._".contains(c)))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    flavour: Flavour,
    /// The id of what `#` shows here.
    count: Option<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads up to the end of the text or of the branch.
    fn message(mut self) -> Parsed<(Vec<Node>, usize)> {
        let (mut nodes, mut open_tags) = (Vec::new(), Vec::new());
        while let Some(first) = self.cursor.rest().chars().next() {
            let (start, rest) = (self.cursor.at, self.cursor.rest());
            let depth = self.depth + open_tags.len();
            if depth > MAX_DEPTH {
                return Err(SyntaxError::too_deep(self.cursor.text, start));
            }
            let kind = match (first, self.count) {
                ('}', _) if depth > 0 => break,
                ('{', _) => self.argument(depth)?,
                ('#', Some(count)) => {
                    self.cursor.at += 1;
                    Placeholder::labelled(count.into(), "#").into()
                }
                ('<', _) if self.flavour == Flavour::FormatJs && starts_tag(&rest[1..]) => {
                    self.tag(&mut open_tags)?
                }
                ('\'', _) => Kind::Text(self.apostrophe()),
                _ => {
                    let first = first.len_utf8();
                    self.text(first + run(&rest[first..], |c| !"{}#<'".contains(c)))
                }
            };
            tree::push(&mut nodes, start..self.cursor.at, kind);
        }
        if !open_tags.is_empty() {
            return Err(self.cursor.error("an unclosed tag"));
        }
        Ok((nodes, self.cursor.at))
    }

    fn text(&mut self, length: usize) -> Kind {
        let text = self.cursor.rest()[..length].into();
        self.cursor.at += length;
        Kind::Text(text)
    }

    fn apostrophe(&mut self) -> String {
        self.cursor.at += 1;
        let rest = self.cursor.rest();
        let quotes = rest.starts_with(['{', '}', '<', '>'])
            || (self.count.is_some() && rest.starts_with('#'));
        if !quotes {
            self.cursor.at += usize::from(rest.starts_with('\''));
            return "'".into();
        }
        let mut quoted = String::new();
        loop {
            quoted.push_str(self.cursor.take(|c| c != '\''));
            let rest = self.cursor.rest();
            if !rest.starts_with("''") {
                self.cursor.at += usize::from(!rest.is_empty());
                return quoted;
            }
            quoted.push('\'');
            self.cursor.at += 2;
        }
    }

    fn tag(&mut self, open_tags: &mut Vec<&'a str>) -> Parsed<Kind> {
        if let Some(length) = empty_tag(self.cursor.rest()) {
            return Ok(self.text(length));
        }
        let start = self.cursor.at;
        let closes = self.cursor.rest().starts_with("</");
        self.cursor.at += 1 + usize::from(closes);
        let name = tag_name(&mut self.cursor);
        self.cursor.expect(">", "a tag that holds more than its name")?;
        if !closes {
            open_tags.push(name);
            let tag = Placeholder::new(format!("<{name}>"));
            Ok(Placeholder { role: Role::Open, ..tag }.into())
        } else if open_tags.pop() == Some(name) {
            Ok(Kind::Literal(Role::Close))
        } else {
            Err(SyntaxError::new("a closing tag that does not match", self.cursor.text, start))
        }
    }

    fn argument(&mut self, depth: usize) -> Parsed<Kind> {
        let (text, flavour) = (self.cursor.text, self.flavour);
        let mut body = |at, count: Option<&str>| {
            Parser { cursor: Cursor { text, at }, flavour, count, depth: depth + 1 }.message()
        };
        if let Some((choice, end)) = choice(text, self.cursor.at, &mut body)? {
            self.cursor.at = end;
            return Ok(Kind::Choice(choice));
        }
        self.cursor.at += 1;
        let name = self.cursor.word();
        if name.is_empty() {
            return Err(self.cursor.error("an argument with no name"));
        }
        if self.cursor.eat(",") {
            match self.cursor.word() {
                "number" | "date" | "time" => {}
                "spellout" | "ordinal" | "duration" if flavour == Flavour::Classic => {}
                _ => return Err(self.cursor.error("an unknown type of argument")),
            }
            if self.cursor.eat(",") {
                self.style()?;
            }
        }
        self.cursor.expect("}", "an unclosed argument")?;
        Ok(Placeholder::new(format!("{{{name}}}")).into())
    }

    /// A named style, a pattern, or a skeleton after `::`.
    fn style(&mut self) -> Parsed<()> {
        let start = self.cursor.at;
        loop {
            self.cursor.take(|c| c != '\'' && c != '}');
            if !self.cursor.eat("'") {
                break;
            }
            self.cursor.take(|c| c != '\'');
            self.cursor.expect("'", "an unclosed quote in a style")?;
        }
        match self.cursor.text[start..self.cursor.at].trim() {
            "" | "::" => Err(self.cursor.error("an empty style")),
            _ => Ok(()),
        }
    }
}
