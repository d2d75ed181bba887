//! Text as each dialect must spell it.

use super::tree::Selection;
use super::{Dialect, Syntax, fluent, vue, xliff};
use crate::message::icu;

/// Where a text stands.
#[derive(Clone, Copy)]
pub struct Spot {
    pub syntax: Syntax,
    /// The kind of choice whose branch it is in.
    pub branch_of: Option<Selection>,
}

impl Spot {
    /// Appends `text`, which `is_last` in its passage or has a token after it.
    pub fn escape(self, text: &str, out: &mut String, is_last: bool) {
        let Self { syntax, branch_of } = self;
        let is_last = is_last && branch_of.is_none();
        match syntax.dialect {
            Dialect::Icu => {
                let in_plural = matches!(branch_of, Some(Selection::Plural { .. }));
                icu::escape(text, out, syntax.flavour, in_plural, is_last);
            }
            Dialect::Fluent => fluent::escape(text, out),
            Dialect::Vue => vue::escape(text, out, |c| syntax.reserves(c)),
            Dialect::DotNet => out.push_str(&self.doubled(text, &['{', '}'])),
            Dialect::Xliff => xliff::escape(&self.plain(text, is_last), out),
            Dialect::Java if syntax.reserves('\'') => {
                let is_brace = |rest: &str| rest.starts_with(['{', '}']);
                icu::quote(&self.plain(text, true), out, is_brace, |_| true);
            }
            _ => out.push_str(&self.plain(text, is_last)),
        }
    }

    /// Appends a token's bytes.
    pub fn append(self, bytes: &str, out: &mut String) {
        if self.syntax.dialect == Dialect::Icu || self.syntax.reserves('\'') {
            icu::append(bytes, out);
        } else {
            out.push_str(bytes);
        }
    }

    /// Readers disagree on apostrophes in a choice, so one that may be syntax becomes a `’`.
    fn plain(self, text: &str, is_last: bool) -> String {
        let text = self.doubled(text, &['%']);
        match text.strip_suffix('\'') {
            _ if self.branch_of == Some(Selection::Limits) => text.replace('\'', "’"),
            Some(start) if self.syntax.embeds_icu && !is_last => format!("{start}’"),
            _ => text,
        }
    }

    fn doubled(self, text: &str, characters: &[char]) -> String {
        let times = |c| if characters.contains(&c) && self.syntax.reserves(c) { 2 } else { 1 };
        text.chars().flat_map(|c| std::iter::repeat_n(c, times(c))).collect()
    }
}
