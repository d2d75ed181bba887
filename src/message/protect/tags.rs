//! Markup as it turns up in plain strings: tags, entities, emphasis and links.

use super::{Found, is_name, span, window, window_back};
use crate::message::Role;
use crate::message::tag::{self, Tag, TagKind};

/// Room for a tag with a long link. It bounds the search for an end that never comes.
const MAX_TAG_BYTES: usize = 2000;
/// Longer than the longest entity that HTML names.
const MAX_ENTITY_BYTES: usize = 40;
/// Emphasis by underscores is told from an identifier by finding its end this near.
const MAX_EMPHASIS_BYTES: usize = 200;

/// Elements that end a sentence.
const BLOCKS: &str = "br hr p div ul ol li h1 h2 h3 h4 h5 h6 table tr td th blockquote";
/// Elements that hold no prose.
const CODE: &str = "code kbd samp tt pre script style";

pub fn find<'t>(before: &str, rest: &'t str) -> Option<Found<'t>> {
    let mark = |len, role, pair| Some(Found { len, role, pair });
    match rest.as_bytes() {
        [b'<', ..] => angle_brackets(window(rest, MAX_TAG_BYTES)),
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

fn angle_brackets(near: &str) -> Option<Found<'_>> {
    let Some(tag) = Tag::read(near) else { return bracketed_code(near) };
    let role = match tag.kind {
        TagKind::Words | TagKind::Unfinished => return None,
        TagKind::Comment if !near[..tag.length].ends_with("-->") => return None,
        _ if tag.is_one_of(BLOCKS) => Role::Break,
        TagKind::Comment | TagKind::Empty => Role::Word,
        TagKind::Close => Role::Close,
        TagKind::Open => Role::Open,
    };
    if role == Role::Open
        && tag.is_one_of(CODE)
        && let Some(content_length) = tag::closing_tag(&near[tag.length..], tag.name)
        && let Some(closing) = Tag::read(&near[tag.length + content_length..])
    {
        return Some(Found::new(tag.length + content_length + closing.length, Role::Word));
    }
    Some(Found { len: tag.length, role, pair: tag.name })
}

/// What is no tag, and no prose either: `<https://example.com>`, `<!DOCTYPE html>`, or JSX's `<>`.
fn bracketed_code(near: &str) -> Option<Found<'_>> {
    let inside = &near[1..1 + span(&near[1..], |c| !"<>".contains(c))];
    near[1 + inside.len()..].strip_prefix('>')?;
    let is_one_word = inside.starts_with(is_name) && !inside.contains(char::is_whitespace);
    let is_declaration = inside.strip_prefix('!').is_some_and(|name| name.starts_with(is_name));
    let role = match inside {
        "" => Role::Open,
        "/" => Role::Close,
        _ if is_one_word || is_declaration => Role::Word,
        _ => return None,
    };
    Some(Found::new(inside.len() + 2, role))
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
