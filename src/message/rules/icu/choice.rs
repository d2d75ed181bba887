//! `{name, plural, …}` and its kin. Other dialects embed them, and read the branches their own way.

use super::cursor::Cursor;
use crate::message::plural::Counts;
use crate::message::syntax::BranchBody;
use crate::message::tree::{
    Branch, Choice, Frame, ParseResult, PickedBy, ServedCounts, SyntaxError,
};
use std::collections::BTreeSet;

/// Reads a branch from an offset up to its `}`, given the id of the placeholder that `#` shows.
type ReadBody<'a> = &'a dyn Fn(usize, Option<&str>) -> ParseResult<BranchBody>;

const PLURAL_FRAME: Frame = Frame { before: "{n,plural,other{", after: "}}" };
const SELECT_FRAME: Frame = Frame { before: "{n,select,other{", after: "}}" };

/// A choice, and the offset after its closing brace.
pub struct ReadChoice {
    pub choice: Choice,
    pub end: usize,
}

/// The choice whose `{` is at `start`. `None` when something else starts there.
pub fn read(text: &str, start: usize, read_body: ReadBody) -> ParseResult<Option<ReadChoice>> {
    let mut cursor = Cursor { text, at: start + 1 };
    let Some(mut choice) = head(&mut cursor)? else { return Ok(None) };
    let mut keys = BTreeSet::new();
    while let Some(branch) = branch(&mut cursor, &choice, read_body)? {
        if !keys.insert(branch.key.clone()) {
            return Err(SyntaxError::new(
                "a second branch with one key",
                text,
                branch.key_span.start,
            ));
        }
        choice.branches.push(branch);
    }
    cursor.expect("}", "an unclosed plural or select")?;
    if choice.default().is_none() {
        return Err(SyntaxError::new("a plural or select with no `other` branch", text, start));
    }
    Ok(Some(ReadChoice { choice, end: cursor.at }))
}

/// Reads up to the first branch, and gives a choice that has none yet.
fn head(cursor: &mut Cursor) -> ParseResult<Option<Choice>> {
    let name = cursor.word();
    if name.is_empty() || !cursor.eat(",") {
        return Ok(None);
    }
    let kind = cursor.word();
    if !["plural", "selectordinal", "select"].contains(&kind) {
        return Ok(None);
    }
    cursor.expect(",", "no comma before the branches")?;
    let by = match kind {
        "select" => PickedBy::Keyword,
        _ => PickedBy::Plural { is_ordinal: kind != "plural", offset: offset(cursor)? },
    };
    Ok(Some(Choice { selector: Some(format!("{{{name}}}")), by, branches: Vec::new() }))
}

fn offset(cursor: &mut Cursor) -> ParseResult<u32> {
    let start = cursor.at;
    if cursor.word() != "offset" {
        cursor.at = start;
        return Ok(0);
    }
    if !cursor.rest().starts_with(':') {
        return Err(cursor.error("no colon after `offset`"));
    }
    cursor.at += 1;
    cursor.skip_space();
    Ok(cursor.integer()?.try_into().unwrap_or(0))
}

/// Reads the next branch. `None` after the last one.
fn branch(
    cursor: &mut Cursor,
    choice: &Choice,
    read_body: ReadBody,
) -> ParseResult<Option<Branch>> {
    let start = cursor.at;
    cursor.skip_space();
    let key_start = cursor.at;
    let exact = key(cursor, choice.by)?;
    let key_span = key_start..cursor.at;
    let key = &cursor.text[key_span.clone()];
    if key.is_empty() {
        return Ok(None);
    }
    cursor.expect("{", "no { after the key of a branch")?;
    let body_start = cursor.at;
    let BranchBody { nodes, end } = read_body(body_start, choice.count())?;
    cursor.at = end;
    cursor.expect("}", "an unclosed branch")?;
    Ok(Some(Branch {
        key: key.into(),
        is_default: key == "other",
        exact,
        served: ServedCounts::of_key(key, key == "other"),
        span: start..cursor.at,
        key_span,
        body: body_start..end,
        frame: if choice.by == PickedBy::Keyword { SELECT_FRAME } else { PLURAL_FRAME },
        nodes,
    }))
}

/// Moves past a key. For a key such as `=2`, gives the count that `#` then shows.
fn key(cursor: &mut Cursor, by: PickedBy) -> ParseResult<Option<Counts>> {
    match by {
        PickedBy::Plural { offset, .. } if cursor.eat("=") => {
            let shown = cursor.integer()?.saturating_sub(offset.into());
            Ok(Some(shown.try_into().map_or(Counts::NONE, Counts::only)))
        }
        _ => {
            cursor.word();
            Ok(None)
        }
    }
}
