//! The frame of an ICU plural or select, for where it cannot be parsed as one message: in HTML and
//! Markdown, or beside the placeholders of another family. What the frame holds is prose.

use super::token::{FoundToken, is_name};
use crate::message::Role;
use crate::message::plural::{self, CATEGORIES};
use crate::message::scan::{first_bytes, last_bytes, split_run};

/// Room for the start of a choice or of a branch, with its indent.
const MAX_FRAME_BYTES: usize = 200;
/// How far back a branch with a name of its own looks for its `select`.
const MAX_SELECT_BYTES: usize = 400;

/// Finds `{n, plural, one {`, `} other {` and `}}`.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    if !rest.starts_with(['{', '}']) {
        return None;
    }
    let near = first_bytes(rest, MAX_FRAME_BYTES);
    let inside = near[1..].trim_start();
    let after =
        if near.starts_with('{') { after_head(inside)? } else { after_branch_end(before, inside)? };
    Some(FoundToken::new(near.len() - after.len(), Role::Break))
}

/// What follows the `n, plural, one {` that starts `text`.
fn after_head(text: &str) -> Option<&str> {
    let (name, rest) = split_run(text, |c| is_name(c) || c == '.');
    if name.is_empty() {
        return None;
    }
    let (kind, rest) = split_run(after_comma(rest)?, is_name);
    if !matches!(kind, "plural" | "selectordinal" | "select") {
        return None;
    }
    let mut branches = after_comma(rest)?;
    if let Some(offset) = branches.strip_prefix("offset:") {
        branches = offset.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    }
    let (_, body) = split_selector(branches)?;
    Some(body)
}

/// What follows the `other {` or the `}` that starts `text`, which comes after the end of a branch.
fn after_branch_end<'t>(before: &str, text: &'t str) -> Option<&'t str> {
    if let Some(after_choice) = text.strip_prefix('}') {
        return Some(after_choice);
    }
    let (selector, body) = split_selector(text)?;
    let is_of_plural = selector.starts_with('=') || CATEGORIES.contains(&selector);
    let is_branch = is_of_plural || last_bytes(before, MAX_SELECT_BYTES).contains("select,");
    is_branch.then_some(body)
}

/// A number that `#` may stand for after `frame`, so that the model's words agree with it.
pub fn count_after(frame: &str) -> Option<u8> {
    let selector =
        frame.strip_suffix('{')?.trim_end().rsplit(|c| !is_name(c) && c != '=').next()?;
    matches!(selector, "one" | "=1" | "other" | "many").then(|| plural::sample(selector))
}

fn after_comma(text: &str) -> Option<&str> {
    Some(text.trim_start().strip_prefix(',')?.trim_start())
}

/// Splits `one {text` into the selector and the text after the brace.
fn split_selector(text: &str) -> Option<(&str, &str)> {
    let (selector, after) = split_run(text, |c| is_name(c) || c == '=');
    if selector.is_empty() {
        return None;
    }
    Some((selector, after.trim_start().strip_prefix('{')?))
}
