//! Placeholders of the common template languages, and inline code.

use super::token::{FoundToken, is_name};
use crate::message::Role;
use crate::message::scan::{first_bytes, run_length};

/// Longer than any real placeholder. It bounds the search for an end that never comes.
const MAX_PLACEHOLDER_BYTES: usize = 400;
/// As above, for a span of inline code.
const MAX_CODE_BYTES: usize = 2000;
/// Deeper than ICU inside a template. It ends the search early in a run of opening brackets.
const MAX_NESTING: usize = 8;
const FENCE: &str = "```";

/// Finds a fenced block of code, or what [`length`] knows.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    if let Some(body) = rest.strip_prefix(FENCE)
        && let Some(end) = body.find(FENCE)
        && body[..end].contains('\n')
    {
        return Some(FoundToken::new(end + 2 * FENCE.len(), Role::Break));
    }
    length(before, rest).map(|len| FoundToken::new(len, Role::Word))
}

/// The length of the placeholder or the inline code that starts `rest`.
pub fn length(before: &str, rest: &str) -> Option<usize> {
    let near = || first_bytes(rest, MAX_PLACEHOLDER_BYTES);
    let after_name = || before.ends_with(is_name);
    match rest.as_bytes() {
        [b'`', ..] => Some(inline_code(rest)),
        [b'{', ..] => braces(near()),
        [b'$' | b'%' | b'#', b'{', ..] => balanced(&near()[1..], '{', '}').map(|len| 1 + len),
        [b'$', b't', b'(', ..] => balanced(&near()[2..], '(', ')').map(|len| 2 + len),
        [b'$', b'(', ..] => balanced(&near()[1..], '(', ')').map(|len| 1 + len),
        [b'$', ..] => variable(near()),
        [b'%', ..] => percent(before, near()),
        [b'<', b'%', ..] => near().find("%>").map(|end| end + 2),
        [b'<', b'?', ..] => near().find("?>").map(|end| end + 2),
        [b':', b'a'..=b'z', ..] | [b':', b'A'..=b'Z', b'A'..=b'Z' | b'a'..=b'z', ..]
            if before.is_empty() || before.ends_with([' ', '(', '"']) =>
        {
            let len = 1 + run_length(&rest[1..], is_name);
            Some(len + usize::from(rest[len..].starts_with(':')))
        }
        [b'@', b':' | b'.', next, ..] if next.is_ascii_alphabetic() && !after_name() => {
            let key = &rest[..1 + run_length(&rest[1..], |c| is_name(c) || ".:-".contains(c))];
            Some(key.trim_end_matches(['.', ':']).len())
        }
        _ => None,
    }
}

/// The brackets that start `rest`, with what they hold.
pub fn arguments(rest: &str) -> Option<&str> {
    if !rest.starts_with('(') {
        return None;
    }
    let near = first_bytes(rest, MAX_PLACEHOLDER_BYTES);
    Some(&near[..balanced(near, '(', ')')?])
}

/// The length of a span between two equal runs of backticks on one line, or else of the lone run.
fn inline_code(rest: &str) -> usize {
    let ticks = run_length(rest, |c| c == '`');
    let near = first_bytes(rest, MAX_CODE_BYTES.max(ticks));
    let mut at = ticks;
    while let Some(gap) = near[at..].find(['`', '\n'])
        && near[at + gap..].starts_with('`')
    {
        let run = run_length(&near[at + gap..], |c| c == '`');
        at += gap + run;
        if run == ticks {
            return at;
        }
    }
    ticks
}

/// The length of `{…}`, unless it holds only several words, which are prose.
fn braces(near: &str) -> Option<usize> {
    let len = balanced(near, '{', '}')?;
    let inside = &near[1..len - 1];
    let is_prose = inside.split_whitespace().count() > 2
        && inside.chars().all(|c| c.is_alphabetic() || " .!?'’".contains(c));
    (!is_prose).then_some(len)
}

/// The length of `near` up to the bracket that closes the one that it starts with, on the same
/// line.
fn balanced(near: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, character) in near.char_indices() {
        if character == open {
            depth += 1;
        } else if character == close {
            depth = depth.saturating_sub(1);
        }
        if character == '\n' || depth >= MAX_NESTING {
            break;
        }
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// `$HOME`, `$user.name`, `$NAME$` and `$1`, but not a price.
fn variable(near: &str) -> Option<usize> {
    let len = 1 + run_length(&near[1..], is_name);
    let (name, after) = (&near[1..len], &near[len..]);
    if name.chars().next()?.is_ascii_digit() {
        let has_cents = matches!(after.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]);
        return (name.len() == 1 && !has_cents).then_some(len);
    }
    if let [b'.', b'a'..=b'z', ..] = after.as_bytes() {
        let members = &after[..run_length(after, |c| is_name(c) || c == '.')];
        return Some(len + members.trim_end_matches('.').len());
    }
    let is_closed = after.strip_prefix('$').is_some_and(|next| !starts_variable(name, next));
    Some(len + usize::from(is_closed))
}

/// Whether the `$` between `name` and `next` starts a variable, as in `$HOME$PATH`. In
/// `$START$trackers$END$` it ends one.
fn starts_variable(name: &str, next: &str) -> bool {
    let word = &next[..run_length(next, is_name)];
    let is_unlike_name = !name.contains(char::is_lowercase);
    let has_closed_partner = next.split('$').nth(1).is_some_and(|partner| {
        !partner.is_empty() && partner.chars().all(is_name) && next.matches('$').count() > 1
    });
    let is_prose = word.contains(char::is_lowercase) && (is_unlike_name || has_closed_partner);
    !word.is_empty() && !is_prose
}

/// printf and its relatives. A space is no flag here, so that "100% sure" stays prose.
fn percent(before: &str, near: &str) -> Option<usize> {
    let body = &near[1..];
    let name = run_length(body, is_name);
    let named = |close: char| Some(body.find(close)? + 1).filter(|&len| !body[..len].contains(' '));
    let len = match body.as_bytes() {
        [b'%', ..] => 1,
        [b'(', ..] => named(')').map(|len| len + conversion(&body[len..]).unwrap_or(0))?,
        [b'<', ..] => named('>').map(|len| len + conversion(&body[len..]).unwrap_or(0))?,
        [b'#', b'@', ..] => 3 + body[2..].find('@')?,
        // "%shere%s" is a word between two placeholders.
        [b's' | b'd', ..] if body[name..].starts_with("%s") => 1,
        _ if name > 2 && body[name..].starts_with('%') => name + 1,
        // In "100%ige" and "50%-Marke" a word goes on after the number.
        _ if before.ends_with(|c: char| c.is_ascii_digit())
            && run_length(body.trim_start_matches('-'), char::is_alphabetic) > 2 =>
        {
            return None;
        }
        // "%user" is a name, while "%dfiles" is a number and a word.
        [first @ b'a'..=b'z', ..] if name > 3 && !b"sd".contains(first) => name,
        // Qt's `%1` has no conversion.
        [b'0'..=b'9', ..] => conversion(body).unwrap_or(run_length(body, |c| c.is_ascii_digit())),
        _ => conversion(body)?,
    };
    Some(1 + len)
}

/// The length of what follows printf's `%`: position, flags, width, precision, size and letter.
fn conversion(text: &str) -> Option<usize> {
    let options = run_length(text, |c| c.is_ascii_digit() || "$-+#.*,".contains(c));
    let rest = &text[options..];
    let size = run_length(rest, |c| "hlqLzjt".contains(c)).min(2);
    if rest[size..].starts_with(|c| "diouxXfFeEgGaAcs".contains(c)) {
        return Some(options + size + 1);
    }
    let ends_sentence = text[..options].ends_with(['.', ',']);
    let is_letter = rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@');
    (is_letter && !ends_sentence).then_some(options + 1)
}
