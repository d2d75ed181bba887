//! A Fluent pattern. Mozilla's parser says whether it is valid, but gives no spans to cut it by.

use crate::message::Role;
use crate::message::plural::{CATEGORIES, Counts};
use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{DialectDefinition, Invalidity, PluralConventions};
use crate::message::tree::{
    self, Branch, Choice, Frame, MAX_DEPTH, Node, NodeKind, ParseResult, PickedBy, Placeholder,
    ServedCounts, SyntaxError,
};
use fluent_syntax::ast::Entry;

pub static FLUENT: DialectDefinition = DialectDefinition {
    escape: |text, out, _| escape(text, out),
    plurals: PluralConventions { exact_prefix: Some(""), ..PluralConventions::USUAL },
    selects_freely: true,
    invalid_is: Invalidity::Message,
    ..DialectDefinition::of_grammar("{}\r\n", parse)
};

/// Far above a real expression. Checking its arguments for duplicates takes quadratic time.
const MAX_EXPRESSION_BYTES: usize = 8 << 10;

/// What a line cannot start with, unless it starts a variant or an attribute.
const LINE_SYNTAX: [char; 3] = ['[', '*', '.'];

/// A variant's text may start on a line of its own, so it is read at the start of one.
const VARIANT_FRAME: Frame = Frame { before: "{$n ->\n*[other] {0}\n", after: "\n}" };
/// For a text that starts with a sign that only the variant's first line allows.
const FIRST_LINE_FRAME: Frame = Frame { before: "{$n ->\n*[other] ", after: "\n}" };

fn parse(text: &str) -> ParseResult<Vec<Node>> {
    // Ours runs first. It refuses the deep nesting and the bad escapes on which Mozilla's would
    // crash.
    let mut parser = Parser { text, at: 0, plain: text.into() };
    let nodes = parser.pattern(0)?;
    if text.trim().is_empty() {
        return Ok(nodes);
    }
    let message = format!("m = {}\n", parser.plain.replace('\n', "\n "));
    let is_valid = fluent_syntax::parser::parse_runtime(message.as_str()).is_ok_and(|resource| {
        matches!(&resource.body[..], [Entry::Message(message)] if message.attributes.is_empty())
    });
    if is_valid { Ok(nodes) } else { Err(SyntaxError::new("an invalid Fluent pattern", text, 0)) }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The copy of `text` for Mozilla's parser. A value may start a line with `[`, `*` or `.`,
    /// which its file escapes, so here each of those is replaced by a letter.
    plain: String,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }

    fn skip_blank(&mut self) {
        self.at += run_length(self.rest(), is_blank);
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += usize::from(found);
        found
    }

    /// Reads up to the end of the text, or up to the blank space that ends a variant.
    fn pattern(&mut self, depth: usize) -> ParseResult<Vec<Node>> {
        let mut nodes = Vec::new();
        while let Some(first) = self.rest().chars().next() {
            let start = self.at;
            let kind = match first {
                '{' => self.placeable(depth)?,
                '}' => return Err(self.error("a lone } (write {\"}\"})")),
                _ if depth > 0 && self.is_at_end_of_variant() => break,
                _ => self.word_or_blank(first),
            };
            tree::push(&mut nodes, start..self.at, kind);
        }
        Ok(nodes)
    }

    /// Whether the next thing is on a new line, and is another variant or the end of the select.
    fn is_at_end_of_variant(&self) -> bool {
        let (blank, after) = split_run(self.rest(), is_blank);
        blank.contains('\n') && (after.starts_with(['[', '}']) || after.starts_with("*["))
    }

    /// Reads a run of text that is all blank or has no blank, as its `first` character is.
    fn word_or_blank(&mut self, first: char) -> NodeKind {
        let belongs = |c| is_blank(c) == is_blank(first) && !"{}".contains(c);
        let (text, after) = split_run(self.rest(), belongs);
        self.at += text.len();
        if text.contains('\n') && after.starts_with(LINE_SYNTAX) {
            self.plain.replace_range(self.at..=self.at, "x");
        }
        NodeKind::Text(text.into())
    }

    /// Reads `{ … }`, which is a placeholder, a literal or a select.
    fn placeable(&mut self, depth: usize) -> ParseResult<NodeKind> {
        self.at += 1;
        let start = self.at;
        let code = self.expression(depth)?;
        let expression = &self.text[start..self.at];
        if self.eat('}') {
            return Ok(reference(&code).map_or(NodeKind::Literal(Role::Word), |name| {
                Placeholder::new(&format!("{{ {name} }}")).into()
            }));
        }
        self.at += "->".len();
        let mut branches = Vec::new();
        while let Some(branch) = self.variant(depth)? {
            branches.push(branch);
        }
        let variable = reference(&code).filter(|name| name.starts_with('$'));
        let is_count = |b: &Branch| b.key.starts_with('=') || CATEGORIES.contains(&b.key.as_str());
        let by = if variable.is_some() && branches.iter().all(is_count) {
            PickedBy::Plural { is_ordinal: expression.contains("\"ordinal\""), offset: 0 }
        } else {
            PickedBy::Keyword
        };
        let selector = variable.map(|name| format!("{{ {name} }}"));
        Ok(NodeKind::Choice(Choice { selector, by, branches }))
    }

    /// Reads up to the `}` or `->` after an expression. Gives it with no strings and no blanks.
    fn expression(&mut self, depth: usize) -> ParseResult<String> {
        let (start, mut code, mut nesting) = (self.at, String::new(), depth);
        loop {
            let rest = self.rest();
            let first = rest.chars().next().ok_or_else(|| self.error("an unclosed {"))?;
            if nesting >= MAX_DEPTH {
                return Err(SyntaxError::too_deep(self.text, self.at));
            } else if self.at - start > MAX_EXPRESSION_BYTES {
                return Err(self.error("an expression of more than 8 KiB"));
            } else if nesting == depth && (first == '}' || rest.starts_with("->")) {
                return Ok(code);
            }
            match first {
                '"' => self.string()?,
                '{' | '(' => nesting += 1,
                '}' | ')' if nesting > depth => nesting -= 1,
                '-' if rest.starts_with("->") => {
                    return Err(self.error("a select in an expression"));
                }
                _ => {}
            }
            if !is_blank(first) && !"{}".contains(first) {
                code.push(first);
            }
            self.at += first.len_utf8();
        }
    }

    /// Moves from a string's opening quote to its closing one.
    fn string(&mut self) -> ParseResult<()> {
        self.at += 1;
        loop {
            self.at += run_length(self.rest(), |c| !"\"\\\n".contains(c));
            let is_hex = |digits: &[u8], count| {
                digits.get(..count).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
            };
            match self.rest().as_bytes() {
                [b'"', ..] => return Ok(()),
                [b'\\', b'"' | b'\\', ..] => {}
                [b'\\', b'u', digits @ ..] if is_hex(digits, 4) => {}
                [b'\\', b'U', digits @ ..] if is_hex(digits, 6) => {}
                _ => return Err(self.error("an unclosed string or an unknown escape")),
            }
            self.at += 2;
        }
    }

    /// Reads the next variant of a select. `None` at the `}` after the last one.
    fn variant(&mut self, depth: usize) -> ParseResult<Option<Branch>> {
        let start = self.at;
        self.skip_blank();
        if self.eat('}') {
            return Ok(None);
        }
        let is_default = self.eat('*');
        if !self.eat('[') {
            return Err(self.error("an unclosed select"));
        }
        let key_span = self.at..self.at + run_length(self.rest(), |c| c != ']');
        self.at = key_span.end;
        self.eat(']');
        self.skip_blank();
        let key = self.text[key_span.clone()].trim();
        let is_number = key.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let exact =
            if is_number { Some(key.parse().map_or(Counts::NONE, Counts::only)) } else { None };
        let key = if is_number { format!("={key}") } else { key.into() };
        let frame =
            if self.rest().starts_with(LINE_SYNTAX) { FIRST_LINE_FRAME } else { VARIANT_FRAME };
        let body_start = self.at;
        let nodes = self.pattern(depth + 1)?;
        Ok(Some(Branch {
            served: ServedCounts::of_key(&key, is_default),
            key,
            is_default,
            exact,
            span: start..self.at,
            key_span,
            body: body_start..self.at,
            frame,
            nodes,
        }))
    }
}

fn is_blank(c: char) -> bool {
    " \r\n".contains(c)
}

/// What an expression refers to. A term's arguments, and the options of the two functions that
/// Fluent also applies by itself, are the translator's to choose.
fn reference(code: &str) -> Option<String> {
    let name = |code: &str| code[..run_length(code, |c| !"(),".contains(c))].to_owned();
    let is_literal = |code: &str| {
        code.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit() || c == '"')
    };
    match code.split_once('(') {
        Some(("NUMBER" | "DATETIME", argument)) => Some(name(argument)).filter(|a| !is_literal(a)),
        Some((function, argument)) if !function.starts_with('-') => {
            Some(format!("{function}({})", name(argument)))
        }
        _ => Some(name(code)).filter(|name| !is_literal(name)),
    }
}

fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        let starts_line = LINE_SYNTAX.contains(&c) && out.trim_end_matches(' ').ends_with('\n');
        if starts_line || "{}".contains(c) {
            out.extend(['{', '"', c, '"', '}']);
        } else {
            out.push(c);
        }
    }
}
