//! Text as a message must spell it, where apostrophes quote.

use super::parse::IcuGrammar;
use crate::message::syntax::TextContext;
use crate::message::tree::PickedBy;
use std::ops::Range;

/// Appends `text`. An apostrophe is doubled only where it would otherwise start or end a quote.
pub fn escape(grammar: &IcuGrammar, text: &str, out: &mut String, context: TextContext) {
    let in_plural = matches!(context.branch_of, Some(PickedBy::Plural { .. }));
    let is_syntax = |rest: &str| match rest.as_bytes() {
        [b'{' | b'}', ..] => true,
        [b'#', ..] => in_plural,
        // What follows the text might finish the tag.
        [b'<'] => grammar.has_tags && !context.is_last,
        _ => grammar.starts_tag(rest),
    };
    let would_quote = |next: Option<char>| match next {
        Some(next) => "{}<>'".contains(next) || (in_plural && next == '#'),
        None => !context.is_last,
    };
    quote(text, out, is_syntax, would_quote);
}

/// Appends `text` with its braces quoted and every apostrophe doubled.
pub fn quote_braces(text: &str, out: &mut String) {
    quote(text, out, |rest| rest.starts_with(['{', '}']), |_| true);
}

/// Appends `bytes`, which are already escaped. If they start with a quote and `out` ends with one,
/// the two quoted stretches are joined, since `''` would spell an apostrophe.
pub fn append_quoted(bytes: &str, out: &mut String) {
    let leading = bytes.len() - bytes.trim_start_matches('\'').len();
    let trailing = out.len() - out.trim_end_matches('\'').len();
    if leading % 2 == 1 && trailing % 2 == 1 {
        out.pop();
        out.push_str(&bytes[1..]);
    } else {
        out.push_str(bytes);
    }
}

/// Appends `text`, quoting each word from its first syntax character to its last, so that
/// `'{name}'` keeps its spelling. `is_syntax` tests the start of a text. `doubles_before` says
/// whether an apostrophe must be doubled, given the character after it.
fn quote(
    text: &str,
    out: &mut String,
    is_syntax: impl Fn(&str) -> bool,
    doubles_before: impl Fn(Option<char>) -> bool,
) {
    let mut word_start = 0;
    for word in text.split_inclusive(' ') {
        let from_word = &text[word_start..];
        let quoted = stretch_to_quote(word, |at| is_syntax(&from_word[at..]));
        for (at, character) in word.char_indices() {
            if quoted.contains(&at) && at == quoted.start {
                append_quoted("'", out);
            }
            if character == '\'' {
                let next = from_word[at + 1..].chars().next();
                if quoted.contains(&at) || out.ends_with('\'') || doubles_before(next) {
                    out.push('\'');
                }
            }
            out.push(character);
            if at + 1 == quoted.end {
                out.push('\'');
            }
        }
        word_start += word.len();
    }
}

/// From the first syntax character of `word` to its last, or to the `>` that ends a tag. It is
/// empty if there is none. All such characters are ASCII.
fn stretch_to_quote(word: &str, is_syntax_at: impl Fn(usize) -> bool) -> Range<usize> {
    let mut syntax = word.char_indices().map(|(at, _)| at).filter(|&at| is_syntax_at(at));
    let Some(first) = syntax.next() else { return 0..0 };
    let last = syntax.next_back().unwrap_or(first).max(word.rfind('>').unwrap_or(0));
    first..last + 1
}
