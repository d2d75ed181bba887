//! Which characters of a translation get a backslash.

use super::leaf_kind::LeafKind;
use super::scan::FlavorGrammar;
use crate::document::prose::{SourceSpelling, tail};

/// Markup anywhere in a line, to CommonMark or to a common extension of it.
const INLINE_SYNTAX: &str = "`*_~[]<$|{";

/// Which of the signs that might be markup are escaped.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Not those that the source wrote bare, such as the brackets of `[1]`.
    LikeSource,
    EverySign,
}

/// Escapes one stretch of words, for the place that it stands in.
pub struct Escaper<'a> {
    pub block: LeafKind,
    pub grammar: &'a FlavorGrammar,
    pub spelling: &'a SourceSpelling,
    pub strictness: Strictness,
    /// The character written before these words. A line feed stands for the start of the passage.
    pub previous: char,
    /// The character written after them.
    pub next: Option<char>,
}

impl Escaper<'_> {
    pub fn write(&self, words: &str) -> String {
        let words = if self.previous == '\n' { words.trim_start() } else { words };
        self.spelling.write(words, |c, before, rest| {
            if c.is_ascii_punctuation() && self.is_syntax(c, before, rest) {
                // Liquid knows no backslash.
                let takes_backslash =
                    !self.grammar.unescapable.contains(c) && !rest.starts_with("{%");
                return Some(if takes_backslash { format!("\\{c}") } else { entity(c) });
            }
            if before.is_empty() && self.starts_module_code(rest) { Some(entity(c)) } else { None }
        })
    }

    /// MDX reads a paragraph that starts with `import` or `export` as JavaScript.
    fn starts_module_code(&self, words: &str) -> bool {
        self.grammar.is_mdx
            && self.block == LeafKind::Paragraph
            && self.previous == '\n'
            && (words.starts_with("import ") || words.starts_with("export "))
    }

    fn is_syntax(&self, c: char, before: &str, rest: &str) -> bool {
        let previous = before.chars().next_back().unwrap_or(self.previous);
        let after = tail(rest, 1);
        let next = after.chars().next().or(self.next);
        let is_spaced = previous == ' ' && next == Some(' ');
        let starts_block = self.block == LeafKind::Paragraph && self.previous == '\n';
        let is_strict = self.strictness == Strictness::EverySign;
        match c {
            _ if starts_block && starts_a_block(c, before, after, next) => true,
            '\\' => !next.is_some_and(|next| next.is_alphanumeric() || next == ' '),
            '&' => SourceSpelling::starts_entity(rest),
            '!' => next == Some('['),
            '(' => previous == ']' && (before.is_empty() || is_strict),
            ':' => after.starts_with("//") || previous == ']' && is_strict,
            '#' => {
                self.block == LeafKind::Heading
                    && after.trim_end_matches([' ', '#']).is_empty()
                    && (previous == ' ' || previous == '\n')
            }
            '|' if self.block == LeafKind::Cell => true,
            '{' if self.grammar.is_mdx => true,
            '{' if !next.is_some_and(char::is_alphanumeric) || self.block == LeafKind::Heading => {
                true
            }
            '=' | '^' | '+' | '%' if next == Some(c) && is_strict => true,
            '*' | '_' | '~' | '<' if is_spaced => false,
            '_' if previous.is_alphanumeric() && next.is_some_and(char::is_alphanumeric) => false,
            _ => INLINE_SYNTAX.contains(c) && (is_strict || !self.spelling.is_literal(c)),
        }
    }
}

fn entity(c: char) -> String {
    format!("&#{};", u32::from(c))
}

/// Whether `c` makes its line a list item, a heading, a quote, a rule, a task or an alert.
fn starts_a_block(c: char, before: &str, after: &str, next: Option<char>) -> bool {
    match c {
        '.' | ')' => {
            (1..=9).contains(&before.len())
                && before.bytes().all(|byte| byte.is_ascii_digit())
                && next.is_none_or(char::is_whitespace)
        }
        _ if !before.is_empty() => false,
        '>' | '|' => true,
        '[' => after.starts_with(['!', '^']) || after.chars().nth(1) == Some(']'),
        '%' => true,
        '#' | '-' | '+' | '*' | '=' | ':' | '!' | '?' | '/' => {
            !next.is_some_and(char::is_alphanumeric)
        }
        _ => false,
    }
}
