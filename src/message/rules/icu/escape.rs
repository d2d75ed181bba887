//! Text as a message must spell it, where apostrophes quote.

use super::parse::Grammar;
use crate::message::syntax::TextContext;
use crate::message::tree::Selection;

/// Appends `text`. An apostrophe is doubled only where it would otherwise start or end a quote.
pub fn escape(grammar: &Grammar, text: &str, out: &mut String, context: TextContext) {
    let in_plural = matches!(context.branch_of, Some(Selection::Plural { .. }));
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

/// Appends escaped `bytes`. Two quotes that touch become one, or they would spell an apostrophe.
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
/// `'{name}'` keeps its spelling.
fn quote(
    text: &str,
    out: &mut String,
    is_syntax: impl Fn(&str) -> bool,
    doubles_before: impl Fn(Option<char>) -> bool,
) {
    let mut start = 0;
    for word in text.split_inclusive(' ') {
        let mut syntax = word.char_indices().filter(|(i, _)| is_syntax(&text[start + i..]));
        let first = syntax.next().map(|(i, _)| i);
        let last = syntax.next_back().map(|(i, _)| i).or(first);
        let last = last.map(|last| last.max(word.rfind('>').unwrap_or(0)));
        for (i, character) in word.char_indices() {
            if Some(i) == first {
                append_quoted("'", out);
            }
            if character == '\'' {
                let is_quoted = first.zip(last).is_some_and(|(first, last)| first < i && i < last);
                let next = text[start + i + 1..].chars().next();
                if is_quoted || out.ends_with('\'') || doubles_before(next) {
                    out.push('\'');
                }
            }
            out.push(character);
            if Some(i) == last {
                out.push('\'');
            }
        }
        start += word.len();
    }
}
