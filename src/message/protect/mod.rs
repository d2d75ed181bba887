//! Finds what a model must not touch in ordinary text: placeholders, tags, URLs, code and symbols.
//!
//! Nothing here knows which platform a text is for, so it goes by looks. Each kind of token has a
//! finder, which is given the text `before` a place and the `rest` from there on.

mod access_key;
mod branches;
mod codes;
mod paths;
mod placeholders;
mod symbols;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod words;

pub use access_key::{MAX_LABEL_BYTES, access_key_offset};
pub use branches::count_after;

use super::{Inline, Piece, Place, Role};
use std::ops::Range;
use std::rc::Rc;
use token::FoundToken;
use words::WordKind;

/// How many unclosed marks a closing one looks past for its partner, which keeps pairing linear.
const MAX_UNCLOSED: usize = 32;
/// Longer than everyday words. It keeps the scan linear in a long run of letters.
const MAX_ORDINARY_LETTERS: usize = 24;

/// A token, with its place in the text.
struct TextToken<'t> {
    range: Range<usize>,
    role: Role,
    /// As [`FoundToken::pair`].
    pair: &'t str,
}

/// The place where text needs no escapes.
pub fn verbatim() -> Rc<dyn Place> {
    Rc::new(|pieces: &[Piece]| Some(Piece::join(pieces, |text, joined| joined.push_str(text))))
}

/// Takes prose apart into words and tokens. Joined, they give `text` back.
pub fn inlines(text: &str) -> Vec<Inline> {
    let mut inlines = Vec::new();
    let mut copied = 0;
    for TextToken { range, role, .. } in
        tokens_around_access_key(text).unwrap_or_else(|| tokens(text))
    {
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
fn tokens_around_access_key(text: &str) -> Option<Vec<TextToken<'static>>> {
    let mark = access_key_offset(text)?;
    let unmarked = [&text[..mark], &text[mark + 1..]].concat();
    let mut all = vec![TextToken { range: mark..mark + 1, role: Role::Word, pair: "" }];
    for TextToken { range, role, .. } in tokens(&unmarked) {
        if range.contains(&mark) {
            return None;
        }
        let range = if range.start < mark { range } else { range.start + 1..range.end + 1 };
        all.push(TextToken { range, role, pair: "" });
    }
    all.sort_by_key(|token| token.range.start);
    Some(all)
}

fn tokens(text: &str) -> Vec<TextToken<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    // The end of the latest word that was found to be no code, and so need not be classified again.
    let mut plain_until = 0;
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        if let Some(len) = ordinary_word(rest.as_bytes()).or_else(|| bare_number(rest.as_bytes())) {
            at += len;
            continue;
        }
        let mut found = branches::find(before, rest)
            .or_else(|| codes::find(before, rest))
            .or_else(|| placeholders::find(before, rest))
            .or_else(|| tags::find(before, rest));
        if found.is_none() && at >= plain_until && first != ' ' {
            match words::classify(text, at) {
                WordKind::Code(len) => found = Some(FoundToken::new(len, Role::Word)),
                WordKind::Plain(len) => plain_until = at + len,
            }
        }
        match found.or_else(|| symbols::find(before, rest)) {
            Some(FoundToken { len, role, pair }) => {
                tokens.push(TextToken { range: at..at + len, role, pair });
                at += len;
            }
            None => at += first.len_utf8(),
        }
    }
    unpair_lone_ends(&mut tokens);
    tokens
}

/// The length of the everyday word that starts `rest`, with a space before it. Most of a text is
/// such words, and no finder need look at them.
fn ordinary_word(rest: &[u8]) -> Option<usize> {
    let start = usize::from(rest.starts_with(b" "));
    let capital = usize::from(rest.get(start).is_some_and(u8::is_ascii_uppercase));
    let small = rest[start + capital..].iter().take(MAX_ORDINARY_LETTERS);
    let small = small.take_while(|byte| byte.is_ascii_lowercase()).count();
    let end = start + capital + small;
    let is_whole = matches!(rest[end..], [] | [b' ' | b',', ..] | [b'.'] | [b'.', b' ', ..]);
    (small > 0 && is_whole).then_some(end)
}

/// The length of the space and the digits that start `rest`, if another space follows. No finder
/// would take them either.
fn bare_number(rest: &[u8]) -> Option<usize> {
    let digits = rest.strip_prefix(b" ")?.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0 && rest.get(1 + digits) == Some(&b' ')).then_some(1 + digits)
}

/// Makes a word of each `Open` or `Close` that has no partner.
fn unpair_lone_ends(tokens: &mut [TextToken]) {
    // The indexes of the opening tokens, each of which is a word until its partner comes.
    let mut unclosed: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let TextToken { role, pair, .. } = tokens[index];
        if role == Role::Open {
            unclosed.push(index);
            tokens[index].role = Role::Word;
        } else if role == Role::Close {
            let is_partner =
                |&depth: &usize| tokens[unclosed[depth]].pair.eq_ignore_ascii_case(pair);
            if let Some(depth) = (0..unclosed.len()).rev().take(MAX_UNCLOSED).find(is_partner) {
                tokens[unclosed[depth]].role = Role::Open;
                unclosed.truncate(depth);
            } else {
                tokens[index].role = Role::Word;
            }
        }
    }
}
