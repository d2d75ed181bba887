//! Text as a message must spell it.

use super::parse::{Flavour, empty_tag, starts_tag};

/// Appends `text`. An apostrophe is doubled only where it would otherwise start or end a quote.
pub fn escape(text: &str, out: &mut String, flavour: Flavour, in_plural: bool, is_last: bool) {
    let is_syntax = |rest: &str| match rest.as_bytes().first() {
        Some(b'{' | b'}') => true,
        Some(b'#') => in_plural,
        Some(b'<') if flavour == Flavour::FormatJs => {
            (starts_tag(&rest[1..]) && empty_tag(rest).is_none()) || (rest == "<" && !is_last)
        }
        _ => false,
    };
    let would_quote = |next: Option<char>| {
        next.map_or(!is_last, |next| "{}<>'".contains(next) || (in_plural && next == '#'))
    };
    quote(text, out, is_syntax, would_quote);
}

/// Appends `text`, quoting each word from its first syntax character to its last. So `'{name}'`
/// keeps its spelling, which matters to Flutter: by default it reads no quotes at all.
pub fn quote(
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
                append("'", out);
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

/// Appends escaped `bytes`. Two quotes that touch become one, or they would spell an apostrophe.
pub fn append(bytes: &str, out: &mut String) {
    let is_quote = |all: &str, trimmed: &str| (all.len() - trimmed.len()) % 2 == 1;
    if is_quote(bytes, bytes.trim_start_matches('\'')) && is_quote(out, out.trim_end_matches('\''))
    {
        out.pop();
        out.push_str(&bytes[1..]);
    } else {
        out.push_str(bytes);
    }
}
