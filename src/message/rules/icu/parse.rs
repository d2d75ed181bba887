//! A whole message to its tree.

use super::choice::{self, ReadChoice};
use super::cursor::Cursor;
use crate::message::Role;
use crate::message::scan::run_length;
use crate::message::syntax::BranchBody;
use crate::message::tag::{Tag, TagKind};
use crate::message::tree::{
    self, MAX_DEPTH, Node, NodeKind, ParseResult, Placeholder, Requirement, SyntaxError,
};

/// The points in which libraries that read ICU's syntax differ.
pub struct IcuGrammar {
    /// Whether `<tag>…</tag>` is syntax.
    pub has_tags: bool,
    /// Whether `#` shows the count in a plural.
    pub has_pound: bool,
    /// Whether a `}` outside any branch is text.
    pub allows_lone_brace: bool,
    pub quoting: ApostropheQuoting,
    /// What may follow an argument's name, as `number` does in `{n, number}`.
    pub argument_types: &'static [&'static str],
}

/// When an apostrophe starts quoted text.
#[derive(Clone, Copy, PartialEq)]
pub enum ApostropheQuoting {
    Never,
    /// Only before a character that would otherwise be syntax.
    BeforeSyntax,
    Always,
}

impl IcuGrammar {
    /// The tree of a message.
    pub fn parse(&self, text: &str) -> ParseResult<Vec<Node>> {
        let parser =
            Parser { cursor: Cursor { text, at: 0 }, grammar: self, count: None, depth: 0 };
        Ok(parser.message()?.nodes)
    }

    /// Whether `text` starts with what this grammar must read as an opening or closing tag.
    pub(super) fn starts_tag(&self, text: &str) -> bool {
        let starts_name = |c: char| c.is_ascii_alphabetic() || c == '/';
        // FormatJS shows a tag such as `<br/>` as it is.
        let is_shown = || bare_tag(text).is_some_and(|tag| tag.kind == TagKind::Empty);
        self.has_tags
            && text.strip_prefix('<').is_some_and(|name| name.starts_with(starts_name))
            && !is_shown()
    }
}

/// The tag that starts `text`, if it holds nothing but a name that FormatJS allows.
fn bare_tag(text: &str) -> Option<Tag<'_>> {
    Tag::read(text).filter(|tag| tag.attributes.is_empty() && !tag.name.contains(':'))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    grammar: &'a IcuGrammar,
    /// The id of the count of the plural that this message is a branch of.
    count: Option<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads up to the end of the text or of the branch.
    fn message(mut self) -> ParseResult<BranchBody> {
        let mut nodes = Vec::new();
        let mut open_tags = Vec::new();
        while let Some(first) = self.cursor.rest().chars().next() {
            let start = self.cursor.at;
            let depth = self.depth + open_tags.len();
            if depth > MAX_DEPTH {
                return Err(SyntaxError::too_deep(self.cursor.text, start));
            }
            let kind = match (first, self.count) {
                ('}', _) if depth > 0 => break,
                ('}', _) if !self.grammar.allows_lone_brace => {
                    return Err(self.cursor.error("a lone }"));
                }
                ('{', _) => self.argument(depth)?,
                ('#', Some(count)) => self.pound(count),
                ('<', _) if self.grammar.starts_tag(self.cursor.rest()) => {
                    self.tag(&mut open_tags)?
                }
                ('\'', _) if self.grammar.quoting != ApostropheQuoting::Never => {
                    NodeKind::Text(self.apostrophe()?)
                }
                _ => self.text(first),
            };
            tree::push(&mut nodes, start..self.cursor.at, kind);
        }
        if !open_tags.is_empty() {
            return Err(self.cursor.error("an unclosed tag"));
        }
        Ok(BranchBody { nodes, end: self.cursor.at })
    }

    fn text(&mut self, first: char) -> NodeKind {
        let rest = self.cursor.rest();
        let is_plain = |c| !matches!(c, '{' | '}' | '#' | '<' | '\'');
        let length = first.len_utf8() + run_length(&rest[first.len_utf8()..], is_plain);
        self.cursor.at += length;
        NodeKind::Text(rest[..length].into())
    }

    fn pound(&mut self, count: &str) -> NodeKind {
        self.cursor.at += 1;
        if self.grammar.has_pound {
            Placeholder::labelled(count.into(), "#").into()
        } else {
            NodeKind::Stray('#')
        }
    }

    /// Reads an apostrophe, and the text that it quotes if it does. Gives what a reader sees of
    /// that.
    fn apostrophe(&mut self) -> ParseResult<String> {
        let start = self.cursor.at;
        self.cursor.at += 1;
        let rest = self.cursor.rest();
        if rest.starts_with('\'') {
            self.cursor.at += 1;
            return Ok("'".into());
        }
        let is_before_syntax = rest.starts_with(['{', '}', '<', '>'])
            || (self.count.is_some() && rest.starts_with('#'));
        if self.grammar.quoting == ApostropheQuoting::BeforeSyntax && !is_before_syntax {
            return Ok("'".into());
        }
        let mut quoted = self.cursor.take(|c| c != '\'').to_owned();
        while self.cursor.rest().starts_with("''") {
            self.cursor.at += 2;
            quoted.push('\'');
            quoted.push_str(self.cursor.take(|c| c != '\''));
        }
        if !self.cursor.eat("'") && self.grammar.quoting == ApostropheQuoting::Always {
            return Err(SyntaxError::new("a lone apostrophe (write '')", self.cursor.text, start));
        }
        Ok(quoted)
    }

    fn tag(&mut self, open_tags: &mut Vec<&'a str>) -> ParseResult<NodeKind> {
        let tag = bare_tag(self.cursor.rest());
        let tag = tag.ok_or_else(|| self.cursor.error("a tag that holds more than its name"))?;
        let kind = if tag.kind == TagKind::Open {
            open_tags.push(tag.name);
            let opening = Placeholder::new(&format!("<{}>", tag.name));
            Placeholder { role: Role::Open, requirement: Requirement::ShownAsOften, ..opening }
                .into()
        } else if open_tags.pop() == Some(tag.name) {
            NodeKind::Literal(Role::Close)
        } else {
            return Err(self.cursor.error("a closing tag that does not match"));
        };
        self.cursor.at += tag.length;
        Ok(kind)
    }

    fn argument(&mut self, depth: usize) -> ParseResult<NodeKind> {
        let (text, grammar) = (self.cursor.text, self.grammar);
        let body = |at, count: Option<&str>| {
            Parser { cursor: Cursor { text, at }, grammar, count, depth: depth + 1 }.message()
        };
        if let Some(ReadChoice { choice, end }) = choice::read(text, self.cursor.at, &body)? {
            self.cursor.at = end;
            return Ok(NodeKind::Choice(choice));
        }
        self.cursor.at += 1;
        let name = self.cursor.word();
        if name.is_empty() {
            return Err(self.cursor.error("an argument with no name"));
        }
        if self.cursor.eat(",") {
            if !grammar.argument_types.contains(&self.cursor.word()) {
                return Err(self.cursor.error("an unknown type of argument"));
            }
            if self.cursor.eat(",") {
                self.style()?;
            }
        }
        self.cursor.expect("}", "an unclosed argument")?;
        Ok(Placeholder::new(&["{", name, "}"].concat()).into())
    }

    /// Moves past a named style, a pattern, or a skeleton after `::`.
    fn style(&mut self) -> ParseResult<()> {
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
