//! Edits to a `.strings` file, laid out as its other statements are.

use std::collections::HashMap;
use std::ops::Range;

use super::scan::{Comment, Statement, StringsFile, quoted};
use crate::catalog::edits::last_per_key;
use crate::catalog::limits::MAX_INDENT;
use crate::catalog::splice::{Splices, line_end};
use crate::catalog::xml::markup::with_line_feeds;
use crate::catalog::{CatalogError, Edit, File};

/// A statement that the target lacks.
struct NewStatement<'a> {
    /// The source's comment on it.
    comment: Option<&'a str>,
    line: String,
}

/// The text of `target` with `edits` made.
pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let target = StringsFile::scan(if target.is_blank() { "" } else { target.text })?;
    let source = StringsFile::scan(source.text)?;
    let in_target: HashMap<_, _> = target.by_key().into_iter().collect();
    let in_source: HashMap<_, _> = source.statements.iter().map(|it| (&*it.key, it)).collect();
    let mut splices = Splices::default();
    let mut new_statements = Vec::new();
    for Edit { key, value } in last_per_key(edits) {
        let existing = in_target.get(key).map_or(&[][..], Vec::as_slice);
        match (existing.last(), value) {
            (_, None) => existing.iter().for_each(|old| splices.remove(extent(target.text, old))),
            (Some(old), Some(value)) if old.value == value => {}
            (Some(old), Some(value)) => {
                let equals = if old.value_span.is_empty() { " = " } else { "" };
                splices.replace(old.value_span.clone(), format!("{equals}{}", quoted(value)));
            }
            (None, Some(value)) => {
                let comment = in_source.get(key).and_then(|it| own_comment(source.text, it));
                new_statements.push(NewStatement {
                    comment: comment.map(|comment| comment.text),
                    line: format!("{} = {};", quoted(key), quoted(value)),
                });
            }
        }
    }

    let mut edited = splices.apply(target.text);
    if !new_statements.is_empty() {
        let style =
            StatementStyle::of(if target.statements.is_empty() { &source } else { &target });
        let line_end = line_end(if target.text.is_empty() { source.text } else { target.text });
        // No edit reaches what follows the statements, which may be a closing brace.
        let end = edited.len() - (target.text.len() - target.end);
        let lines = style.lines(&edited[..end], &new_statements);
        edited.insert_str(end, &lines.replace('\n', line_end));
    }
    Ok(edited)
}

/// Where the line of `offset` begins, if only white space stands before `offset` on it.
fn start_of_own_line(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// Where the next line begins, if only white space stands from `offset` to the end of its line.
fn start_of_next_line(text: &str, offset: usize) -> Option<usize> {
    let rest = text[offset..].trim_start_matches([' ', '\t', '\r']);
    let next_line = if rest.is_empty() { rest } else { rest.strip_prefix('\n')? };
    Some(text.len() - next_line.len())
}

/// The comment on `statement`. One that follows something else on its line is about that instead.
fn own_comment<'a>(text: &str, statement: &'a Statement) -> Option<&'a Comment<'a>> {
    statement.comment.as_ref().filter(|comment| start_of_own_line(text, comment.start).is_some())
}

/// The bytes that go when `statement` is removed: it and its comment, and their lines if they have
/// those to themselves.
fn extent(text: &str, statement: &Statement) -> Range<usize> {
    let start = own_comment(text, statement).map_or(statement.span.start, |comment| comment.start);
    let (Some(first_line), Some(next_line)) =
        (start_of_own_line(text, start), start_of_next_line(text, statement.span.end))
    else {
        return start..statement.span.end;
    };
    // Of two blank lines around it, one is enough.
    let above = &text[..first_line];
    let is_below_gap = above.is_empty() || above.ends_with("\n\n") || above.ends_with("\n\r\n");
    if is_below_gap && let Some(after_gap) = start_of_next_line(text, next_line) {
        return first_line..after_gap;
    }
    first_line..next_line
}

/// How a file sets out its statements.
struct StatementStyle<'a> {
    indent: &'a str,
    /// Whether about half of them or more have a blank line above.
    has_blank_lines: bool,
}

impl<'a> StatementStyle<'a> {
    fn of(file: &StringsFile<'a>) -> Self {
        let (text, statements) = (file.text, &file.statements);
        let indent_of = |statement: &Statement| {
            Some(&text[start_of_own_line(text, statement.span.start)?..statement.span.start])
        };
        let indent = statements.iter().rev().find_map(indent_of).unwrap_or_default();
        let gaps = statements.windows(2).map(|pair| &text[pair[0].span.end..pair[1].span.start]);
        let blank_lines = gaps.filter(|gap| gap.contains("\n\n") || gap.contains("\n\r\n")).count();
        Self {
            indent: if indent.len() <= MAX_INDENT { indent } else { "" },
            has_blank_lines: blank_lines > 0 && 2 * blank_lines + 1 >= statements.len(),
        }
    }

    /// The lines of `statements`, each after its comment, to follow the text `before`.
    fn lines(&self, before: &str, statements: &[NewStatement]) -> String {
        let indent = self.indent;
        let mut lines = self.first_gap(before);
        for (index, NewStatement { comment, line }) in statements.iter().enumerate() {
            if index > 0 && self.has_blank_lines {
                lines.push('\n');
            }
            if let Some(comment) = comment {
                lines += &format!("{indent}/*{}*/\n", with_line_feeds(comment));
            }
            lines += &format!("{indent}{line}\n");
        }
        lines
    }

    /// The line ends that `before` lacks for a statement to follow it.
    fn first_gap(&self, before: &str) -> String {
        if before.is_empty() {
            return String::new();
        }
        let (content, trailing) = before.split_at(before.trim_end().len());
        // A comment right above would become the statement's description.
        let wanted: usize = if self.has_blank_lines || content.ends_with("*/") { 2 } else { 1 };
        "\n".repeat(wanted.saturating_sub(trailing.matches('\n').count()))
    }
}
