//! A dialect as one source string uses it.
//!
//! Much depends on the string. `%` is syntax only in one that is passed to printf, and an apostrophe
//! only in one that is passed to MessageFormat. The source tells, and its translations follow it.

use super::pipes::{self, Split};
use super::tree::{self, Kind, Node, Parsed, Selection, SyntaxError};
use super::{Dialect, dates, fluent, passage, percent, reader};
use crate::message::Layout;
use crate::message::icu::{self, Flavour};

#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub(super) dialect: Dialect,
    pub(super) flavour: Flavour,
    /// Whether `%d` is a day rather than a number.
    pub(super) is_strftime: bool,
    pub(super) embeds_icu: bool,
    split: Split,
    reserved: Reserved,
}

/// The characters that must be escaped where they are meant as text.
#[derive(Clone, Copy, Debug, Default)]
struct Reserved {
    percent: bool,
    braces: bool,
    at_sign: bool,
    apostrophe: bool,
}

impl Syntax {
    /// The syntax that `source` uses, and its tree.
    pub fn of(dialect: Dialect, source: &str) -> Parsed<(Self, Vec<Node>)> {
        let mut syntax = Self::lenient(dialect);
        syntax.is_strftime = dates::has_strftime(source);
        let nodes = syntax.parse(source)?;
        let chooses = |test: fn(Selection) -> bool| tree::choices(&nodes).any(|c| test(c.by));
        syntax.embeds_icu =
            chooses(|by| matches!(by, Selection::Plural { .. } | Selection::Keyword));
        if chooses(|by| by == Selection::Pipes) {
            syntax.split = Split::Always;
        } else if syntax.split == Split::WhenTight && source.contains('|') {
            syntax.split = Split::Never;
        }
        syntax.reserved = Reserved::by(dialect, source, &nodes);
        Ok((syntax, nodes))
    }

    /// Reserves no character.
    pub fn lenient(dialect: Dialect) -> Self {
        let split = match dialect {
            Dialect::Vue => Split::Always,
            Dialect::Xliff => Split::WhenTight,
            _ => Split::Never,
        };
        let (flavour, reserved) = (Flavour::FormatJs, Reserved::default());
        Self { dialect, flavour, is_strftime: false, embeds_icu: false, split, reserved }
    }

    pub(in crate::message) fn icu(flavour: Flavour) -> Self {
        Self { flavour, ..Self::lenient(Dialect::Icu) }
    }

    pub fn parse(self, text: &str) -> Parsed<Vec<Node>> {
        match self.dialect {
            Dialect::Icu => icu::parse(text, self.flavour),
            Dialect::Fluent => fluent::parse(text),
            _ => pipes::split(self, self.split, text, reader::read(self, text, 0)?),
        }
    }

    /// The first reserved character that `text` leaves unescaped.
    pub fn stray(self, text: &str, nodes: &[Node]) -> Option<SyntaxError> {
        let (character, at) = strays(nodes).find(|(character, _)| self.reserves(*character))?;
        let cause = match (character, self.dialect) {
            ('%', _) => "a lone % (write %%)",
            ('\'', _) => "a lone apostrophe (write '')",
            ('@', _) => "a lone @ (write {'@'})",
            (_, Dialect::Vue) => "a lone brace (write {'{'} or {'}'})",
            (_, Dialect::DotNet) => "a lone brace (write {{ or }})",
            _ => "a brace that belongs to no placeholder",
        };
        Some(SyntaxError::new(cause, text, at))
    }

    pub(super) fn reserves(self, character: char) -> bool {
        match character {
            '%' => self.reserved.percent,
            '{' | '}' => self.reserved.braces,
            '@' => self.reserved.at_sign,
            '\'' => self.reserved.apostrophe,
            _ => false,
        }
    }

    /// `locale` is the language whose plural branches `text` has, if that is known.
    pub(in crate::message) fn layout(
        self,
        text: &str,
        nodes: &[Node],
        locale: Option<&str>,
    ) -> Layout {
        passage::layout(self, text, nodes, locale)
    }
}

impl Reserved {
    fn by(dialect: Dialect, source: &str, nodes: &[Node]) -> Self {
        let is_bare = |characters: &str| strays(nodes).any(|(c, _)| characters.contains(c));
        let ids = || {
            let selectors = tree::choices(nodes).filter_map(|choice| choice.selector.as_deref());
            tree::placeholders(nodes).map(|placeholder| placeholder.id.as_str()).chain(selectors)
        };
        let is_numbered = |id: &str| {
            id.strip_prefix('{').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_quoted =
            |node: &Node| matches!(&node.kind, Kind::Text(text) if text.len() != node.span.len());
        let is_message_format = dialect == Dialect::Java
            && source.contains(['{', '\''])
            && (ids().any(is_numbered) || nodes.iter().any(is_quoted));
        let formats_braces = match dialect {
            Dialect::Java => is_message_format,
            Dialect::Gettext => ids().any(|id| id.starts_with('{')),
            _ => true,
        };
        Self {
            percent: ids().any(percent::is_printf) && !is_bare("%"),
            braces: formats_braces && !is_bare("{}"),
            at_sign: !is_bare("@"),
            apostrophe: is_message_format && !is_bare("'"),
        }
    }
}

fn strays(nodes: &[Node]) -> impl Iterator<Item = (char, usize)> {
    tree::levels(nodes).flatten().filter_map(|node| match node.kind {
        Kind::Stray(character) => Some((character, node.span.start)),
        _ => None,
    })
}
