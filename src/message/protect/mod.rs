//! Finds what a model must not touch in ordinary text.

mod access_key;
mod branches;
mod codes;
mod paths;
mod placeholders;
mod symbols;
mod tags;
#[cfg(test)]
mod tests;
mod words;

pub use access_key::{MAX_LABEL_BYTES, access_key_offset};
pub use branches::count_after;

use super::{Inline, Piece, Place, Role};
use std::ops::Range;
use std::rc::Rc;

/// How many unclosed marks a closing one looks past for its partner, which keeps pairing linear.
const MAX_UNCLOSED: usize = 32;
/// Longer than everyday words. It keeps the scan linear in a long run of letters.
const MAX_ORDINARY_LETTERS: usize = 24;

/// A token at the start of some text.
struct Found<'t> {
    len: usize,
    role: Role,
    /// What an `Open` and its `Close` have in common.
    pair: &'t str,
}

impl Found<'_> {
    fn new(len: usize, role: Role) -> Self {
        Self { len, role, pair: "" }
    }
}

/// The place where text needs no escapes.
pub fn verbatim() -> Rc<dyn Place> {
    Rc::new(|pieces: &[Piece]| Some(Piece::join(pieces, |text, joined| joined.push_str(text))))
}

/// Takes prose apart into words and tokens. Joined, they give `text` back.
pub fn inlines(text: &str) -> Vec<Inline> {
    let (mut inlines, mut copied) = (Vec::new(), 0);
    for (range, role) in tokens_around_access_key(text).unwrap_or_else(|| paired(scan(text))) {
        if range.start > copied {
            inlines.push(Inline::Text(text[copied..range.start].into()));
        }
        copied = range.end;
        inlines.push(Inline::token(role, &text[range]));
    }
    if copied < text.len() {
        inlines.push(Inline::Text(text[copied..].into()));
    }
    inlines
}

/// The tokens of a label with an access key, whose mark is one of them. The word around the mark is
/// read without it, so that `E_xit` is not taken for an identifier.
fn tokens_around_access_key(text: &str) -> Option<Vec<(Range<usize>, Role)>> {
    let mark = access_key_offset(text)?;
    let unmarked = [&text[..mark], &text[mark + 1..]].concat();
    let mut tokens = paired(scan(&unmarked));
    if tokens.iter().any(|(range, _)| range.contains(&mark)) {
        return None;
    }
    let next = tokens.partition_point(|(range, _)| range.start < mark);
    for (range, _) in &mut tokens[next..] {
        *range = range.start + 1..range.end + 1;
    }
    tokens.insert(next, (mark..mark + 1, Role::Word));
    Some(tokens)
}

fn scan(text: &str) -> Vec<(usize, Found<'_>)> {
    let (mut tokens, mut at, mut plain_until) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        if let len @ 1.. = ordinary(rest.as_bytes()) {
            at += len;
            continue;
        }
        let mut found = branches::find(before, rest)
            .or_else(|| codes::find(before, rest))
            .or_else(|| placeholders::find(before, rest))
            .or_else(|| tags::find(before, rest));
        if found.is_none() && at >= plain_until && first != ' ' {
            match words::classify(text, at) {
                words::Word::Code(len) => found = Some(Found::new(len, Role::Word)),
                words::Word::Plain(len) => plain_until = at + len,
            }
        }
        match found.or_else(|| symbols::find(before, rest)) {
            Some(found) => {
                let len = found.len;
                tokens.push((at, found));
                at += len;
            }
            None => at += first.len_utf8(),
        }
    }
    tokens
}

/// The length of the everyday word that starts `rest`, if it is one. Most of a text is such words,
/// and no finder need look at them.
fn ordinary(rest: &[u8]) -> usize {
    let start = usize::from(rest.starts_with(b" "));
    let capital = usize::from(rest.get(start).is_some_and(u8::is_ascii_uppercase));
    let small = rest[start + capital..].iter().take(MAX_ORDINARY_LETTERS);
    let small = small.take_while(|byte| byte.is_ascii_lowercase()).count();
    let end = start + capital + small;
    let is_whole = matches!(rest[end..], [] | [b' ' | b',', ..] | [b'.'] | [b'.', b' ', ..]);
    if small > 0 && is_whole { end } else { 0 }
}

/// Keeps `Open` and `Close` for the marks that do pair up. The others stand for words.
fn paired(tokens: Vec<(usize, Found)>) -> Vec<(Range<usize>, Role)> {
    let mut ranges: Vec<(Range<usize>, Role)> = Vec::with_capacity(tokens.len());
    let mut unclosed: Vec<(usize, &str)> = Vec::new();
    for (at, Found { len, mut role, pair }) in tokens {
        if role == Role::Open {
            unclosed.push((ranges.len(), pair));
            role = Role::Word;
        } else if role == Role::Close {
            let mut nearest = unclosed.iter().enumerate().rev().take(MAX_UNCLOSED);
            match nearest.find(|(_, (_, name))| name.eq_ignore_ascii_case(pair)) {
                Some((depth, &(open, _))) => {
                    ranges[open].1 = Role::Open;
                    unclosed.truncate(depth);
                }
                None => role = Role::Word,
            }
        }
        ranges.push((at..at + len, role));
    }
    ranges
}

/// The length of the start of `text` whose characters pass `test`.
fn span(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// At most the first `most` bytes of `text`.
fn window(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// At most the last `most` bytes of `text`.
fn window_back(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
