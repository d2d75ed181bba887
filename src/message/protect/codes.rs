//! The codes that games and terminals colour text with, and inline TeX. Each may touch a word.

use super::token::{FoundToken, is_name};
use crate::message::Role;
use crate::message::scan::{first_bytes, last_bytes, run_length};

/// Longer than a formula inside a sentence. It bounds the search for an end that never comes.
const MAX_FORMULA_BYTES: usize = 400;
/// The ways to write the escape character that starts a terminal's colour code.
const TERMINAL_ESCAPES: [&str; 6] = ["\u{1b}[", "\\e[", "\\033[", "\\x1b[", "\\x1B[", "\\u001b["];
/// The digits of a colour and its opacity.
const COLOUR_DIGITS: usize = 8;

/// Finds a colour code or a formula.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    if let Some(len) = terminal_colour(rest).or_else(|| formula(rest)) {
        return Some(FoundToken::new(len, Role::Word));
    }
    let len = game_colour(before, rest)?;
    // At an edge it colours the whole text, and must stay there.
    let is_at_edge = before.is_empty() || len == rest.len();
    Some(FoundToken::new(len, if is_at_edge { Role::Break } else { Role::Word }))
}

/// The length of an escape sequence such as `\e[31m`.
fn terminal_colour(rest: &str) -> Option<usize> {
    let start = TERMINAL_ESCAPES.iter().find(|start| rest.starts_with(*start))?.len();
    let len = start + run_length(&rest[start..], |c| c.is_ascii_digit() || c == ';');
    Some(len + usize::from(rest[len..].starts_with(|c: char| c.is_ascii_alphabetic())))
}

/// The length of one or more codes in a row, such as Minecraft's `§a§l`, Quake's `^1` or Warcraft's
/// `|cffff0000`.
fn game_colour(before: &str, rest: &str) -> Option<usize> {
    if let Some(digits) = rest.strip_prefix("|c") {
        let is_colour = run_length(digits, |c| c.is_ascii_hexdigit()) >= COLOUR_DIGITS;
        return is_colour.then_some(2 + COLOUR_DIGITS);
    }
    if rest.starts_with("|r") && last_bytes(before, MAX_FORMULA_BYTES).contains("|c") {
        return Some(2);
    }
    let sign = rest.chars().next().filter(|c| "§&^".contains(*c))?;
    let is_code = |c: char| match sign {
        '^' => c.is_ascii_digit(),
        _ => matches!(c, '0'..='9' | 'a'..='f' | 'k'..='o' | 'r'),
    };
    let mut len = 0;
    while rest[len..].strip_prefix(sign).is_some_and(|code| code.starts_with(is_code)) {
        len += sign.len_utf8() + 1;
    }
    let after = &rest[len..];
    let ends_in_letter = rest[..len].ends_with(char::is_lowercase);
    let is_colour = match sign {
        // "§3" and "§3a" are sections of a law, and "§6Gold" is not.
        '§' => ends_in_letter || run_length(after, char::is_alphabetic) > 1,
        // Before a small letter it may be an access key, and before a semicolon an entity.
        '&' => {
            after.starts_with(char::is_uppercase)
                || (!ends_in_letter && run_length(after, char::is_alphabetic) > 1)
                || (ends_in_letter && (after.is_empty() || after.starts_with(' ')))
        }
        _ => run_length(after, char::is_alphabetic) > 1,
    };
    (len > 0 && is_colour).then_some(len)
}

/// The length of `\(x\)`, `\[x\]`, `$$x$$` or `$x^2$`, but not of "$5 and $10" or `$HOME/$USER`.
fn formula(rest: &str) -> Option<usize> {
    let near = first_bytes(rest, MAX_FORMULA_BYTES);
    for (open, close) in [("\\(", "\\)"), ("\\[", "\\]")] {
        if near.starts_with(open) {
            return Some(near.find(close)? + close.len());
        }
    }
    let dollars = if near.starts_with("$$") { "$$" } else { "$" };
    let (body, after) = near.strip_prefix(dollars)?.split_once(dollars)?;
    let is_tight = body.trim() == body || dollars == "$$";
    let is_maths = body.contains(['\\', '^', '=', '+', '<', '>']) || body.contains("_{");
    let is_call = body.find('(') == Some(1) && body.ends_with(')');
    let is_template = body.starts_with(['{', '(']) || after.starts_with(['{', '(']);
    let is_formula = is_tight
        && (is_maths || is_call)
        && !is_template
        && !body.contains(['\n', '%'])
        && !after.starts_with(is_name);
    is_formula.then_some(body.len() + 2 * dollars.len())
}
