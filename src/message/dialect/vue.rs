//! vue-i18n's message syntax.

use super::braces;
use super::reader::Found;
use super::tree::{Kind, Placeholder, run};
use crate::message::Role;

const SPECIAL: [char; 4] = ['{', '}', '@', '|'];

/// How far back a link is looked for, which keeps escaping linear in a text with no spaces.
const MAX_LINK_BYTES: usize = 256;

pub fn token(rest: &str) -> Found {
    let first = rest.chars().next()?;
    let found = match first {
        '{' => literal(rest).or_else(|| named(rest)),
        '@' => link(rest),
        // Only the newest compilers know this escape, so `C:\{folder}` is read the old way.
        '\\' if rest[1..].starts_with(SPECIAL) && token(&rest[1..]).is_some_and(is_stray) => {
            Some((2, Kind::Literal(Role::Word)))
        }
        _ => None,
    };
    found.or_else(|| SPECIAL.contains(&first).then_some((1, Kind::Stray(first))))
}

fn is_stray((_, kind): (usize, Kind)) -> bool {
    matches!(kind, Kind::Stray(_))
}

fn named(rest: &str) -> Found {
    let inside = braces::inside(rest)?;
    let name = inside.trim();
    let is_name =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_$-".contains(c));
    is_name.then(|| (inside.len() + 2, Placeholder::new(format!("{{{name}}}")).into()))
}

/// `{'@'}`.
fn literal(rest: &str) -> Found {
    let quoted = rest.strip_prefix('{')?.trim_start().strip_prefix('\'')?;
    let mut is_escaped = false;
    let end = quoted.find(|c| {
        let ends = c == '\n' || (c == '\'' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        ends
    })?;
    let (text, after) = quoted.split_at(end);
    let length = rest.len() - after.strip_prefix('\'')?.trim_start().strip_prefix('}')?.len();
    // As text, the `@` of an address is seen as a part of it. Escaping gives it its braces back.
    let is_escape = matches!(text, "{" | "}" | "@" | "|" | r"\\");
    Some((length, if is_escape { Kind::Text(text[..1].into()) } else { Kind::Literal(Role::Word) }))
}

fn is_key(c: char) -> bool {
    !c.is_whitespace() && !"{}@|()".contains(c)
}

/// `@:key`, `@.lower:key`, `@:(key)` and `@:{'key'}`. The modifier is the translator's to choose.
fn link(rest: &str) -> Found {
    let modifier = rest[1..].strip_prefix('.').map_or(0, |m| 1 + run(m, char::is_alphanumeric));
    let target = rest[1 + modifier..].strip_prefix(':')?;
    let length = match target.chars().next()? {
        '{' => literal(target).or_else(|| named(target))?.0,
        '(' => Some(run(&target[1..], is_key) + 2).filter(|n| target[n - 1..].starts_with(')'))?,
        _ => Some(run(target, is_key)).filter(|length| *length > 0)?,
    };
    let key = target[..length].trim_matches(|c| "(){}' ".contains(c));
    let token = &rest[..modifier + 2 + length];
    Some((token.len(), Placeholder::labelled(format!("@:{key}"), token).into()))
}

pub fn escape(text: &str, out: &mut String, is_reserved: impl Fn(char) -> bool) {
    // A link's key runs on to the next space, and would take in a comma or a full stop.
    let tail = &out[out.floor_char_boundary(out.len().saturating_sub(MAX_LINK_BYTES))..];
    let before_word = tail.trim_end_matches(is_key).strip_suffix('@');
    let mut ends_link = before_word.is_some_and(|before| link(&tail[before.len()..]).is_some());
    let is_syntax = |c| c == '|' || (SPECIAL.contains(&c) && is_reserved(c));
    let may_escape_syntax = text.ends_with('\\') || text.contains(is_syntax);
    for c in text.chars() {
        if is_syntax(c) || (c == '\\' && may_escape_syntax) || (ends_link && is_key(c)) {
            out.push_str("{'");
            out.extend("'\\".contains(c).then_some('\\'));
            out.push(c);
            out.push_str("'}");
        } else {
            out.push(c);
        }
        ends_link = false;
    }
}
