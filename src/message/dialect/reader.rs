//! Reads the dialects that are text with tokens in it: all but ICU and Fluent.

use super::tree::{self, Kind, MAX_DEPTH, Node, Parsed, Placeholder, SyntaxError, run};
use super::{Dialect, Syntax, braces, java, percent, vue, xliff};
use crate::message::{Role, icu};

/// A token's length in bytes, and what it is.
pub type Found = Option<(usize, Kind)>;

/// The characters that start a token in some dialect.
const STARTERS: &str = "{}%$@|#<&]^'\\≤";

pub fn read(syntax: Syntax, text: &str, at: usize) -> Parsed<Vec<Node>> {
    let reader =
        Reader { syntax, text, at, turn: 0, depth: 0, within: Within::Value, xml: <_>::default() };
    Ok(reader.nodes()?.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within<'a> {
    Value,
    /// A branch of an ICU choice, with the id of what `#` shows.
    Branch(Option<&'a str>),
    /// A branch of Java's `choice`, with the id of its selector.
    Limit(&'a str),
}

pub struct Reader<'a> {
    pub syntax: Syntax,
    pub text: &'a str,
    pub at: usize,
    /// How many arguments were taken by placeholders that name none.
    pub turn: usize,
    pub depth: usize,
    pub within: Within<'a>,
    pub xml: xliff::State<'a>,
}

impl<'a> Reader<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }

    /// Reads the branch that starts at `at`, and says where it ends.
    pub fn branch(&self, at: usize, within: Within) -> Parsed<(Vec<Node>, usize)> {
        if self.depth == MAX_DEPTH {
            return Err(SyntaxError::too_deep(self.text, at));
        }
        Reader { at, within, depth: self.depth + 1, xml: <_>::default(), ..*self }.nodes()
    }

    fn nodes(mut self) -> Parsed<(Vec<Node>, usize)> {
        let mut nodes = Vec::new();
        while let Some(first) = self.rest().chars().next() {
            match (self.within, first) {
                (Within::Branch(_), '}') | (Within::Limit(_), '}' | '|') => break,
                (_, '<') if self.syntax.dialect == Dialect::Android && self.kept(&mut nodes)? => {}
                _ => self.step(first, &mut nodes)?,
            }
        }
        self.xml.finish().map_err(|cause| self.error(cause))?;
        Ok((nodes, self.at))
    }

    fn step(&mut self, first: char, nodes: &mut Vec<Node>) -> Parsed<()> {
        let (length, kind) = self.token(first)?.unwrap_or_else(|| {
            let (rest, first) = (self.rest(), first.len_utf8());
            let length = first + run(&rest[first..], |c| !STARTERS.contains(c) && !c.is_control());
            (length, Kind::Text(rest[..length].into()))
        });
        tree::push(nodes, self.at..self.at + length, kind);
        self.at += length;
        Ok(())
    }

    fn token(&mut self, first: char) -> Parsed<Found> {
        let (rest, dialect) = (self.rest(), self.syntax.dialect);
        if dialect == Dialect::Xliff
            && let Some(found) = xliff::token(self, first)?
        {
            return Ok(Some(found));
        }
        Ok(match (dialect, first, self.within) {
            (Dialect::Vue, ..) => vue::token(rest),
            (Dialect::DotNet, ..) => braces::composite(rest),
            (_, '#', Within::Branch(Some(count))) => {
                Some((1, Placeholder::labelled(count.into(), "#").into()))
            }
            (_, '#' | '<' | '≤', Within::Limit(_)) => {
                return Err(self.error("a #, < or ≤ in the text of a choice"));
            }
            (_, '{', _) => self.brace()?,
            (_, '}', _) => braces::stray(dialect, rest),
            (_, '%', _) => percent::token(self),
            (_, '$', _) => braces::dollar(dialect, rest),
            (Dialect::Java, '\'', _) => Some(java::apostrophe(rest)),
            (Dialect::Apple, '^' | ']', _) => inflection(rest),
            _ => None,
        })
    }

    fn brace(&mut self) -> Parsed<Found> {
        let mut body = |at, count: Option<&str>| self.branch(at, Within::Branch(count));
        let choice = match self.syntax.dialect {
            _ if self.xml.in_cdata => None,
            Dialect::Java if java::starts_choice(self.rest()) => Some(java::choice(self)?),
            _ => icu::choice(self.text, self.at, &mut body)?,
        };
        if let Some((choice, end)) = choice {
            return Ok(Some((end - self.at, Kind::Choice(choice))));
        }
        match braces::token(self) {
            None if self.within != Within::Value => Err(self.error("a lone { in a branch")),
            found => Ok(found.or_else(|| braces::stray(self.syntax.dialect, self.rest()))),
        }
    }

    /// Reads Android's `<xliff:g>`, if one starts here. What it holds must not be translated.
    fn kept(&mut self, nodes: &mut Vec<Node>) -> Parsed<bool> {
        const CLOSE: &str = "</xliff:g>";
        let (rest, text) = (self.rest(), self.text);
        if !rest
            .strip_prefix("<xliff:g")
            .is_some_and(|r| r.starts_with(['>', '/', ' ', '\t', '\r', '\n']))
        {
            return Ok(false);
        }
        let open = xliff::tag_length(rest).ok_or_else(|| self.error("an unclosed tag"))?;
        tree::push(nodes, self.at..self.at + open, Kind::Literal(Role::Word));
        self.at += open;
        if rest[..open].ends_with("/>") {
            return Ok(true);
        }
        let length = self.rest().find(CLOSE).ok_or_else(|| self.error("an unclosed <xliff:g>"))?;
        let mut inner = Vec::new();
        self.text = &text[..self.at + length];
        while let Some(first) = self.rest().chars().next() {
            self.step(first, &mut inner)?;
        }
        self.text = text;
        nodes.extend(inner.into_iter().map(|node| match node.kind {
            Kind::Text(text) if text.contains(char::is_alphabetic) => {
                Node { kind: Placeholder::new(text.trim()).into(), ..node }
            }
            Kind::Text(_) => Node { kind: Kind::Literal(Role::Word), ..node },
            _ => node,
        }));
        tree::push(nodes, self.at..self.at + CLOSE.len(), Kind::Literal(Role::Word));
        self.at += CLOSE.len();
        Ok(true)
    }
}

/// The ends of Apple's `^[%lld item](inflect: true)`.
fn inflection(rest: &str) -> Found {
    let ends =
        [("^[", Role::Open), ("](inflect: true)", Role::Close), ("](inflect:true)", Role::Close)];
    let (end, role) = ends.into_iter().find(|(end, _)| rest.starts_with(end))?;
    Some((end.len(), Kind::Literal(role)))
}
