//! The frame of an ICU plural or select, for where it cannot be parsed as one message: in HTML and
//! Markdown, or beside the placeholders of another family. What the frame holds is prose.

use super::{Found, is_name, span, window, window_back};
use crate::message::Role;
use crate::message::plural::{self, CATEGORIES};

/// Room for the start of a choice or of a branch, with its indent.
const MAX_FRAME_BYTES: usize = 200;
/// How far back a branch with a name of its own looks for its `select`.
const MAX_SELECT_BYTES: usize = 400;

/// `{n, plural, one {`, `} other {` and `}}`.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<Found<'t>> {
    let near = rest.starts_with(['{', '}']).then(|| window(rest, MAX_FRAME_BYTES))?;
    let inside = near[1..].trim_start();
    let after = if near.starts_with('{') {
        let options = ["plural", "selectordinal", "select"].iter().find_map(|kind| {
            let (name, kinded) = inside.split_at(span(inside, |c| is_name(c) || c == '.'));
            let kinded = after_comma(kinded).filter(|_| !name.is_empty())?;
            after_comma(kinded.strip_prefix(kind)?)
        })?;
        let offset = options.strip_prefix("offset:");
        let is_offset = |c: char| c.is_ascii_digit() || c.is_whitespace();
        branch(offset.map_or(options, |offset| offset.trim_start_matches(is_offset)))?.1
    } else if let Some(after) = inside.strip_prefix('}') {
        after
    } else {
        let (selector, after) = branch(inside)?;
        let is_known = selector.starts_with('=') || CATEGORIES.contains(&selector);
        (is_known || window_back(before, MAX_SELECT_BYTES).contains("select,")).then_some(after)?
    };
    Some(Found::new(near.len() - after.len(), Role::Break))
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

/// A branch's selector, and the text after its opening brace.
fn branch(text: &str) -> Option<(&str, &str)> {
    let (selector, after) = text.split_at(span(text, |c| is_name(c) || c == '='));
    Some((selector, after.trim_start().strip_prefix('{').filter(|_| !selector.is_empty())?))
}
