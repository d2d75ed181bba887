//! The machinery that every dialect runs on. It knows no dialect by name.

mod definition;
mod reader;
mod usage;

pub use definition::{
    DialectDefinition, Invalidity, PlaceholderMismatch, PluralConventions, Reserved, Unsplit,
    plainly_escaped,
};
pub use reader::{BranchBody, BranchScope, Lexeme, Rule, RuleReader, RuleResult, found};
pub use usage::{SourceUsage, Splitting, TextContext};

use super::dates;
use super::scan::ByteSet;
use super::tree::{self, Node, NodeKind, ParseResult, PickedBy, SyntaxError};
use definition::ParseMethod;
use std::ops::Range;

/// A dialect, together with what one source string shows of how it is used. It parses that source
/// and its translations.
#[derive(Clone)]
pub struct Syntax {
    pub definition: &'static DialectDefinition,
    pub usage: SourceUsage,
    /// The characters that may start syntax: the definition's, `<`, and the first of each locked
    /// term.
    starters: ByteSet,
}

/// A reserved character that a string leaves bare.
pub struct BareCharacter {
    pub character: char,
    pub error: SyntaxError,
}

impl Syntax {
    /// The syntax of a string whose source is not known. It reserves no character.
    pub fn lenient(definition: &'static DialectDefinition) -> Self {
        let split = if definition.always_splits { Splitting::Always } else { Splitting::IfLikely };
        let usage = SourceUsage { split, ..SourceUsage::default() };
        Self { definition, usage, starters: definition.starters.with(b'<') }
    }

    /// Reads `source`, and learns from it how to read its translations.
    pub fn learn(&mut self, source: &str) -> ParseResult<Vec<Node>> {
        self.usage.is_strftime = dates::has_strftime(source);
        let nodes = self.parse(source)?;
        self.usage.embeds_icu = tree::choices(&nodes)
            .any(|choice| matches!(choice.by, PickedBy::Plural { .. } | PickedBy::Keyword));
        if tree::choices(&nodes).any(|choice| choice.is_separated()) {
            self.usage.split = Splitting::Always;
        } else if source.contains('|') && !self.definition.always_splits {
            self.usage.split = Splitting::Never;
        }
        for reserved in self.definition.reserved {
            // If the source itself leaves one bare, the program does not treat it as syntax.
            let is_bare = strays(&nodes).any(|stray| reserved.characters.contains(stray.character));
            if !is_bare && (reserved.when)(source, &nodes) {
                self.usage.reserved = self.usage.reserved.union(ByteSet::of(reserved.characters));
            }
        }
        self.usage.source_ids = tree::placeholders(&nodes).map(|p| p.id.clone()).collect();
        self.usage.source_ids.sort_unstable();
        Ok(nodes)
    }

    /// Makes a placeholder of `term` wherever it stands.
    pub fn lock_term(&mut self, term: &str) {
        if let Some(first) = term.bytes().next() {
            self.starters = self.starters.with(first);
            self.usage.locked_terms.push(term.into());
        }
    }

    /// Where the first character of `text` stands that may start syntax or a tag.
    pub fn first_starter(&self, text: &str) -> Option<usize> {
        self.starters.find_in(text)
    }

    /// The tree of `text`.
    pub fn parse(&self, text: &str) -> ParseResult<Vec<Node>> {
        let read = |span: Range<usize>| match self.definition.parser {
            ParseMethod::Grammar(parse) => parse(text),
            ParseMethod::Rules(rules) => {
                let mut reader =
                    RuleReader::new(rules, self.starters, &self.usage, &text[..span.end]);
                reader.at = span.start;
                Ok(reader.read()?.nodes)
            }
        };
        let mut nodes = read(0..text.len())?;
        if let Some(split_forms) = self.definition.split_forms {
            let unsplit = Unsplit { text, nodes: &nodes, split: self.usage.split, read: &read };
            if let Some(choice) = split_forms(&unsplit)? {
                nodes = vec![Node { span: 0..text.len(), kind: NodeKind::Choice(choice) }];
            }
        }
        (self.definition.validate)(&nodes).map_err(|cause| SyntaxError::new(cause, text, 0))?;
        Ok(nodes)
    }

    /// The first reserved character that `text`, whose tree is `nodes`, leaves unescaped.
    pub fn bare_character(&self, text: &str, nodes: &[Node]) -> Option<BareCharacter> {
        let StrayCharacter { character, offset } =
            strays(nodes).find(|stray| self.usage.reserves(stray.character))?;
        let mut all_reserved = self.definition.reserved.iter();
        let reserved = all_reserved.find(|reserved| reserved.characters.contains(character))?;
        Some(BareCharacter { character, error: SyntaxError::new(reserved.cause, text, offset) })
    }
}

/// A character that can start syntax, but does not where it stands.
struct StrayCharacter {
    character: char,
    offset: usize,
}

fn strays(nodes: &[Node]) -> impl Iterator<Item = StrayCharacter> {
    tree::levels(nodes).flatten().filter_map(|node| match node.kind {
        NodeKind::Stray(character) => Some(StrayCharacter { character, offset: node.span.start }),
        _ => None,
    })
}
