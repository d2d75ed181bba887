//! Markup as it turns up in plain strings: tags, entities, emphasis and links.

use super::token::{FoundToken, is_name};
use crate::message::Role;
use crate::message::scan::{first_bytes, last_bytes, run_length, split_run};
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

/// Finds a tag, an entity, a bracket, or a mark of emphasis.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    match rest.as_bytes() {
        [b'<', ..] => angle_brackets(first_bytes(rest, MAX_TAG_BYTES)),
        [b'&', ..] => entity(first_bytes(rest, MAX_ENTITY_BYTES)),
        [b'[', ..] => Some(opening_bracket(rest)),
        [b']', ..] => Some(FoundToken::of_pair(1 + link_target(&rest[1..]), Role::Close, "[")),
        [b'{', ..] => Some(FoundToken::of_pair(1, Role::Open, "{")),
        [b'}', ..] => Some(FoundToken::of_pair(1, Role::Close, "{")),
        // `*.txt` is a pattern for files.
        [b'*', b'.', next, ..] if next.is_ascii_alphanumeric() && !before.ends_with(is_name) => {
            None
        }
        [b'*', ..] | [b'~', b'~', ..] => emphasis(before, rest),
        [b'_', ..] => underscore(before, rest),
        _ => None,
    }
}

fn entity(near: &str) -> Option<FoundToken<'_>> {
    let (name, after) = split_run(&near[1..], |c| c.is_ascii_alphanumeric() || c == '#');
    if name.is_empty() || !after.starts_with(';') {
        return None;
    }
    Some(FoundToken::new(name.len() + "&;".len(), Role::Word))
}

/// All of an index such as `[1]`, or else the bracket alone.
fn opening_bracket(rest: &str) -> FoundToken<'_> {
    let (digits, after) = split_run(&rest[1..], |c| c.is_ascii_digit());
    if after.starts_with(']') && !after.starts_with("](") {
        FoundToken::new(digits.len() + "[]".len(), Role::Word)
    } else {
        FoundToken::of_pair(1, Role::Open, "[")
    }
}

/// The length of the `(target)` of a Markdown link that starts `text`, or 0 if none does.
fn link_target(text: &str) -> usize {
    if !text.starts_with('(') {
        return 0;
    }
    let near = first_bytes(text, MAX_TAG_BYTES - "]".len());
    match near.find([')', ']', '\n']) {
        Some(end) if near[end..].starts_with(')') => end + 1,
        _ => 0,
    }
}

/// A run of `*` or `~`, which closes if it touches the word before it and opens if the one after.
fn emphasis<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    let (run, after) = split_run(rest, |c| rest.starts_with(c));
    let is_of_word = |c: char| !c.is_whitespace() && c != '(';
    if before.ends_with(is_of_word) {
        Some(FoundToken::of_pair(run.len(), Role::Close, run))
    } else if after.starts_with(is_of_word) {
        Some(FoundToken::of_pair(run.len(), Role::Open, run))
    } else {
        None
    }
}

fn angle_brackets(near: &str) -> Option<FoundToken<'_>> {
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
        return Some(FoundToken::new(tag.length + content_length + closing.length, Role::Word));
    }
    Some(FoundToken { len: tag.length, role, pair: tag.name })
}

/// What is no tag, and no prose either: `<https://example.com>`, `<!DOCTYPE html>`, or JSX's `<>`.
fn bracketed_code(near: &str) -> Option<FoundToken<'_>> {
    let inside = &near[1..1 + run_length(&near[1..], |c| !"<>".contains(c))];
    near[1 + inside.len()..].strip_prefix('>')?;
    let is_one_word = inside.starts_with(is_name) && !inside.contains(char::is_whitespace);
    let is_declaration = inside.strip_prefix('!').is_some_and(|name| name.starts_with(is_name));
    let role = match inside {
        "" => Role::Open,
        "/" => Role::Close,
        _ if is_one_word || is_declaration => Role::Word,
        _ => return None,
    };
    Some(FoundToken::new(inside.len() + 2, role))
}

/// The two ends of `_emphasis_`, which `_private` and `snake_case` are not.
fn underscore<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    let is_phrase = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with(' ')
            && text.chars().all(|c| c.is_alphabetic() || " ,.!?'’-".contains(c))
    };
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    let after = &rest[1..];
    if let Some((phrase, next)) = first_bytes(after, MAX_EMPHASIS_BYTES).split_once('_')
        && is_phrase(phrase)
        && !before.ends_with(is_wordy)
        && !next.starts_with(is_wordy)
    {
        return Some(FoundToken::of_pair(1, Role::Open, "_"));
    }
    let (outside, phrase) = last_bytes(before, MAX_EMPHASIS_BYTES).rsplit_once('_')?;
    let closes = is_phrase(phrase) && !outside.ends_with(is_wordy) && !after.starts_with(is_wordy);
    closes.then_some(FoundToken::of_pair(1, Role::Close, "_"))
}
