//! Markup as it turns up in plain strings: tags, entities, emphasis and links.

use super::{Found, is_name, span, window, window_back};
use crate::message::Role;

/// Room for a tag with a long link. It bounds the search for an end that never comes.
const MAX_TAG_BYTES: usize = 2000;
/// Longer than the longest entity that HTML names.
const MAX_ENTITY_BYTES: usize = 40;
/// Emphasis by underscores is told from an identifier by finding its end this near.
const MAX_EMPHASIS_BYTES: usize = 200;

/// Elements that end a sentence.
const BLOCKS: [&str; 18] = [
    "br",
    "hr",
    "p",
    "div",
    "ul",
    "ol",
    "li",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "table",
    "tr",
    "td",
    "th",
    "blockquote",
];
/// Attributes that need no value.
const SWITCHES: &str = "allowfullscreen async autofocus autoplay checked controls defer disabled \
    download hidden html loop multiple muted open readonly required reversed selected";
/// Elements that hold no prose.
const CODE: [&str; 7] = ["code", "kbd", "samp", "tt", "pre", "script", "style"];

pub fn find<'t>(before: &str, rest: &'t str) -> Option<Found<'t>> {
    let mark = |len, role, pair| Some(Found { len, role, pair });
    match rest.as_bytes() {
        [b'<', b'!', b'-', b'-', ..] => {
            mark(window(rest, MAX_TAG_BYTES).find("-->")? + 3, Role::Word, "")
        }
        [b'<', ..] => tag(window(rest, MAX_TAG_BYTES)),
        [b'&', ..] => {
            let name = &window(rest, MAX_ENTITY_BYTES)[1..];
            let len = span(name, |c| c.is_ascii_alphanumeric() || c == '#');
            mark(len + 2, Role::Word, "").filter(|_| len > 0 && name[len..].starts_with(';'))
        }
        [b'[', ..] => {
            let len = 1 + span(&rest[1..], |c| c.is_ascii_digit());
            let is_index = rest[len..].starts_with(']') && !rest[len..].starts_with("](");
            if is_index { mark(len + 1, Role::Word, "") } else { mark(1, Role::Open, "[") }
        }
        [b']', b'(', ..] => {
            let target = &window(rest, MAX_TAG_BYTES)[1..];
            let end = target.find([')', ']', '\n']).filter(|&end| target[end..].starts_with(')'));
            mark(end.map_or(1, |end| end + 2), Role::Close, "[")
        }
        [b']', ..] => mark(1, Role::Close, "["),
        [b'{', ..] => mark(1, Role::Open, "{"),
        [b'}', ..] => mark(1, Role::Close, "{"),
        [b'*', b'.', next, ..] if next.is_ascii_alphanumeric() && !before.ends_with(is_name) => {
            None
        }
        [b'*', ..] | [b'~', b'~', ..] => {
            let run = &rest[..span(rest, |c| rest.starts_with(c))];
            let hugs = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace() && c != '(');
            match (hugs(before.chars().next_back()), hugs(rest[run.len()..].chars().next())) {
                (true, _) => mark(run.len(), Role::Close, run),
                (false, true) => mark(run.len(), Role::Open, run),
                (false, false) => None,
            }
        }
        [b'_', ..] => underscore(before, rest),
        _ => None,
    }
}

fn tag(near: &str) -> Option<Found<'_>> {
    let is_close = near.starts_with("</");
    let start = 1 + usize::from(is_close || near.starts_with("<!"));
    let name = &near[start..start + span(&near[start..], |c| is_name(c) || ":.-".contains(c))];
    let len = tag_end(near)?;
    let attributes = near.get(start + name.len()..len - 1)?;
    let is_switch = |word| word == "/" || SWITCHES.split(' ').any(|known| known == word);
    // Other bare words after the name would make a tag of "a<b and c>d".
    let is_tag = attributes.trim_matches([' ', '/']).is_empty()
        || (name.starts_with(char::is_alphabetic) && attributes.contains('='))
        || !attributes.contains(' ')
        || attributes.split_whitespace().all(is_switch);
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let role = match () {
        () if !is_tag || (name.is_empty() && !attributes.is_empty()) => return None,
        () if is(&BLOCKS) => Role::Break,
        () if is_close => Role::Close,
        () if attributes.ends_with('/') => Role::Word,
        () => Role::Open,
    };
    if role == Role::Open && is(&CODE) {
        let close = format!("</{name}>");
        if let Some(end) = near[len..].find(&close) {
            return Some(Found::new(len + end + close.len(), Role::Word));
        }
    }
    Some(Found { len, role, pair: name })
}

fn tag_end(near: &str) -> Option<usize> {
    let (mut quote, mut last) = (None, '<');
    for (at, c) in near.char_indices().skip(1) {
        match (quote, c) {
            (None, '>') => return Some(at + 1),
            (None, '<') => break,
            (None, '"' | '\'') if last == '=' => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        last = c;
    }
    None
}

/// The two ends of `_emphasis_`, which `_private` and `snake_case` are not.
fn underscore<'t>(before: &str, rest: &'t str) -> Option<Found<'t>> {
    let is_phrase = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with(' ')
            && text.chars().all(|c| c.is_alphabetic() || " ,.!?'’-".contains(c))
    };
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    let after = &rest[1..];
    let role = if let Some((phrase, next)) = window(after, MAX_EMPHASIS_BYTES).split_once('_')
        && is_phrase(phrase)
        && !before.ends_with(is_wordy)
        && !next.starts_with(is_wordy)
    {
        Role::Open
    } else {
        let (outside, phrase) = window_back(before, MAX_EMPHASIS_BYTES).rsplit_once('_')?;
        let closes =
            is_phrase(phrase) && !outside.ends_with(is_wordy) && !after.starts_with(is_wordy);
        closes.then_some(Role::Close)?
    };
    Some(Found { len: 1, role, pair: "_" })
}
