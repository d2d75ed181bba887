//! What Java's MessageFormat has of its own: quotes, and `{0,choice,0#none|1#one|1<{0} files}`.

use super::reader::{Reader, Within};
use super::tree::{Branch, Choice, Kind, Parsed, Selection, SyntaxError, run};

/// `''`, or quoted braces. Any other quote is a stray: it would vanish from the text, and the
/// `'{0}'` that hides a placeholder from MessageFormat is meant for a reader that has no quotes.
pub fn apostrophe(rest: &str) -> (usize, Kind) {
    if rest.starts_with("''") {
        return (2, Kind::Text("'".into()));
    }
    let (quoted, after) = rest[1..].split_at(run(&rest[1..], |c| "{}".contains(c)));
    match after.starts_with('\'') {
        true => (quoted.len() + 2, Kind::Text(quoted.into())),
        false => (1, Kind::Stray('\'')),
    }
}

/// The argument's name, and the length of everything before the first limit.
fn head(rest: &str) -> Option<(&str, usize)> {
    let inside = rest.strip_prefix('{')?.trim_start();
    let (name, after) = inside.split_at(run(inside, |c| c.is_alphanumeric() || c == '_'));
    let after = after.trim_start().strip_prefix(',')?.trim_start().strip_prefix("choice")?;
    Some((name, rest.len() - after.trim_start().strip_prefix(',')?.len()))
}

pub fn starts_choice(rest: &str) -> bool {
    head(rest).is_some()
}

/// The choice at the reader's place, and its end.
pub fn choice(reader: &Reader) -> Parsed<(Choice, usize)> {
    let text = reader.text;
    let (name, length) = head(reader.rest()).ok_or_else(|| reader.error("no choice"))?;
    let selector = format!("{{{name}}}");
    let (mut at, mut branches) = (reader.at + length, Vec::new());
    loop {
        let limit = &text[at..at + run(&text[at..], |c| c.is_ascii_digit() || " .-∞".contains(c))];
        let relation = text[at + limit.len()..].chars().next();
        let relation = relation.filter(|c| "#<≤".contains(*c) && !limit.trim().is_empty());
        let relation =
            relation.ok_or_else(|| SyntaxError::new("no limit in a choice", text, at))?;
        let start = at + limit.len() + relation.len_utf8();
        let (nodes, end) = reader.branch(start, Within::Limit(&selector))?;
        let is_last = !text[end..].starts_with('|');
        branches.push(Branch {
            key: format!("{}{relation}", limit.trim()),
            is_default: is_last,
            may_drop_count: !is_last && relation != '<' && ["0", "1", "2"].contains(&limit.trim()),
            span: at..end,
            key_span: at..start,
            body: start..end,
            nodes,
        });
        at = end + 1;
        match text.as_bytes().get(end) {
            None => return Err(reader.error("an unclosed choice")),
            Some(b'|') => {}
            Some(_) => {
                return Ok((
                    Choice { selector: Some(selector), by: Selection::Limits, branches },
                    at,
                ));
            }
        }
    }
}
