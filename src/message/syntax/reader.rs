//! Reads a string by a list of rules. That serves every dialect that is text with tokens in it.

use super::usage::SourceUsage;
use crate::message::scan::ByteSet;
use crate::message::tree::{
    self, MAX_DEPTH, Node, NodeKind, ParseResult, Placeholder, Requirement, SyntaxError,
};

/// One kind of token, such as `{{name}}`. Dialects share rules, and each tries its own in order.
#[derive(Clone, Copy)]
pub struct Rule {
    /// The characters at which the reader stops to try this rule.
    pub starters: ByteSet,
    /// Looks at the reader's place. It need not move the reader, which steps over what it finds.
    pub read: fn(&mut RuleReader) -> RuleResult,
}

impl Rule {
    /// A rule for tokens that start with one of `starters`.
    pub const fn new(starters: &str, read: fn(&mut RuleReader) -> RuleResult) -> Self {
        Self { starters: ByteSet::of(starters), read }
    }
}

/// A token at the reader's place.
pub struct Lexeme {
    /// In bytes.
    pub length: usize,
    pub kind: NodeKind,
}

/// What a rule finds at the reader's place: no token of its kind, a token, or a mistake.
pub type RuleResult = Option<ParseResult<Lexeme>>;

/// The result for a token of `length` bytes.
pub fn found(length: usize, kind: impl Into<NodeKind>) -> RuleResult {
    Some(Ok(Lexeme { length, kind: kind.into() }))
}

/// The branch of a choice that a reader is in. The default is the string's top level.
#[derive(Clone, Copy, Default)]
pub struct BranchScope<'a> {
    /// The characters that end the branch.
    pub closers: &'static str,
    /// The id of the count that the choice goes by.
    pub count: Option<&'a str>,
    /// Whether `#` shows that count.
    pub has_pound: bool,
}

/// A place in a string, and what has been read up to it.
pub struct RuleReader<'a> {
    rules: &'static [Rule],
    starters: ByteSet,
    depth: usize,
    pub usage: &'a SourceUsage,
    pub text: &'a str,
    /// The byte of `text` that is read next.
    pub at: usize,
    pub scope: BranchScope<'a>,
    pub nodes: Vec<Node>,
    /// How many arguments were taken by placeholders that name none.
    pub turn: usize,
    /// The XML elements that are open here, outermost first.
    pub open_elements: Vec<&'a str>,
    pub in_cdata: bool,
}

/// The nodes of a branch, and the offset at which they end.
pub struct BranchBody {
    pub nodes: Vec<Node>,
    pub end: usize,
}

impl<'a> RuleReader<'a> {
    /// A reader at the start of `text`. It stops only at `starters`, which must cover all `rules`.
    pub fn new(
        rules: &'static [Rule],
        starters: ByteSet,
        usage: &'a SourceUsage,
        text: &'a str,
    ) -> Self {
        Self {
            rules,
            starters,
            depth: 0,
            usage,
            text,
            at: 0,
            scope: BranchScope::default(),
            nodes: Vec::new(),
            turn: 0,
            open_elements: Vec::new(),
            in_cdata: false,
        }
    }

    /// The text from the reader's place on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The text before the reader's place.
    pub fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    /// Whether the reader is in a branch of a choice.
    pub fn is_in_branch(&self) -> bool {
        !self.scope.closers.is_empty()
    }

    /// An error at the reader's place.
    pub fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }

    /// Reads the branch that starts at `at`, by the same rules.
    pub fn branch(&self, at: usize, scope: BranchScope) -> ParseResult<BranchBody> {
        if self.depth == MAX_DEPTH {
            return Err(SyntaxError::too_deep(self.text, at));
        }
        let fresh = RuleReader::new(self.rules, self.starters, self.usage, self.text);
        RuleReader { at, scope, depth: self.depth + 1, turn: self.turn, ..fresh }.read()
    }

    /// Reads up to the end of the text or of the branch.
    pub fn read(mut self) -> ParseResult<BranchBody> {
        while self.rest().starts_with(|next| !self.scope.closers.contains(next)) {
            self.step()?;
        }
        if self.in_cdata {
            return Err(self.error("an unclosed CDATA section"));
        }
        if !self.open_elements.is_empty() {
            return Err(self.error("an unclosed element"));
        }
        Ok(BranchBody { nodes: self.nodes, end: self.at })
    }

    /// Reads one token, or the text up to the next place where one may start.
    pub fn step(&mut self) -> ParseResult<()> {
        let token = self.token().transpose()?;
        let is_lone_brace = self.rest().starts_with('{')
            && matches!(token, None | Some(Lexeme { kind: NodeKind::Stray(_), .. }));
        if is_lone_brace && self.is_in_branch() {
            return Err(self.error("a lone { in a branch"));
        }
        let Lexeme { length, kind } = token.unwrap_or_else(|| self.plain_text());
        self.push(length, kind);
        Ok(())
    }

    /// Takes the next `length` bytes as a node.
    pub fn push(&mut self, length: usize, kind: NodeKind) {
        tree::push(&mut self.nodes, self.at..self.at + length, kind);
        self.at += length;
    }

    fn token(&mut self) -> RuleResult {
        let first = self.rest().bytes().next()?;
        if !self.starters.contains(first) {
            return None;
        }
        let mut rules = self.rules.iter().filter(|rule| rule.starters.contains(first));
        rules.find_map(|rule| (rule.read)(self)).or_else(|| self.locked_term())
    }

    fn locked_term(&self) -> RuleResult {
        let here = self.usage.locked_terms.iter().filter(|term| self.rest().starts_with(*term));
        let term = here.max_by_key(|term| term.len())?;
        let placeholder = Placeholder::labelled(format!("\"{term}\""), term);
        found(term.len(), Placeholder { requirement: Requirement::Addable, ..placeholder })
    }

    fn plain_text(&self) -> Lexeme {
        let rest = self.rest();
        let first = rest.ceil_char_boundary(1);
        let length = self.starters.find_in(&rest[first..]).map_or(rest.len(), |at| first + at);
        Lexeme { length, kind: NodeKind::Text(rest[..length].into()) }
    }
}
