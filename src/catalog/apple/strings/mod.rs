//! `.strings` files: `"key" = "value";`.

mod scan;

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use super::stringsdict::StringsDict;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::{Splices, line_end};
use crate::catalog::xml::keys;
use crate::catalog::xml::markup::with_line_feeds;
use crate::catalog::xml::node::MAX_INDENT;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use scan::{Statement, Table, quoted};

pub struct Strings;

impl Format for Strings {
    fn id(&self) -> &'static str {
        "apple-strings"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["strings"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let table = scan::table(file.text)?;
        let mut namesakes = by_key(&table);
        let entry = |first: &Statement| {
            // The last of a key is the one that an app shows.
            let Statement { key, value, comment, span, .. } =
                namesakes.remove(first.key.as_str())?.pop()?;
            let comment = comment.as_ref().map(|comment| with_line_feeds(comment.text.trim()));
            let description = comment.filter(|comment| !comment.is_empty());
            Some(Entry {
                key: key.clone(),
                value: value.clone(),
                offset: span.start,
                description,
                ..Entry::default()
            })
        };
        Ok(table.statements.iter().filter_map(entry).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let text = if target.text.trim().is_empty() { "" } else { target.text };
        let (table, source_table) = (scan::table(text)?, scan::table(source.text)?);
        let (namesakes, originals) = (by_key(&table), by_key(&source_table));
        let (mut splices, mut added) = (Splices::default(), Vec::new());
        for Edit { key, value } in keys::distinct(edits) {
            let found = namesakes.get(key).map_or(&[][..], Vec::as_slice);
            match (found.last(), value) {
                (_, None) => found.iter().for_each(|it| splices.replace(extent(text, it), "")),
                (Some(last), Some(value)) if last.value == value => {}
                (Some(last), Some(value)) => {
                    let equals = if last.value_span.is_empty() { " = " } else { "" };
                    splices.replace(last.value_span.clone(), format!("{equals}{}", quoted(value)));
                }
                (None, Some(value)) => {
                    let original = originals.get(key).and_then(|originals| originals.last());
                    let comment = original.and_then(|it| own_comment(source.text, it));
                    added.push((
                        comment.map(|it| it.text),
                        format!("{} = {};", quoted(key), quoted(value)),
                    ));
                }
            }
        }
        let style = match table.statements.len() {
            0 => Style::of(source.text, &source_table),
            _ => Style::of(text, &table),
        };
        let tail = text.len() - table.end;
        let mut edited = splices.apply(text);
        if !added.is_empty() {
            let line_end = line_end(if text.is_empty() { source.text } else { text });
            let end = edited.len() - tail;
            edited.insert_str(end, &style.lines(&edited[..end], &added).replace('\n', line_end));
        }
        Ok(edited)
    }

    fn companion(&self) -> Option<&'static dyn Format> {
        Some(&StringsDict)
    }
}

impl KeyEditing for Strings {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::BLOCK)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let mut splices = Splices::default();
        for statement in
            scan::table(file.text)?.statements.iter().filter(|it| it.key == renaming.from)
        {
            splices.replace(statement.span.start..statement.key_end, quoted(renaming.to));
        }
        Ok(Some(splices.apply(file.text)))
    }
}

fn by_key<'a>(table: &'a Table) -> HashMap<&'a str, Vec<&'a Statement<'a>>> {
    let mut namesakes: HashMap<_, Vec<_>> = HashMap::new();
    table.statements.iter().for_each(|it| namesakes.entry(it.key.as_str()).or_default().push(it));
    namesakes
}

/// Where the line begins, if only white space stands before `offset` on it.
fn line_start(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// One that ends the line before is about that line.
fn own_comment<'a>(text: &str, statement: &'a Statement) -> Option<&'a scan::Comment<'a>> {
    statement.comment.as_ref().filter(|comment| line_start(text, comment.start).is_some())
}

/// A statement with its comment, and with its lines and the blank one after if nothing else is there.
fn extent(text: &str, statement: &Statement) -> Range<usize> {
    let start = own_comment(text, statement).map_or(statement.span.start, |comment| comment.start);
    let next_line = |at: usize| {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r']);
        rest.strip_prefix('\n').or(rest.is_empty().then_some(rest)).map(|it| text.len() - it.len())
    };
    let (Some(start), Some(end)) = (line_start(text, start), next_line(statement.span.end)) else {
        return start..statement.span.end;
    };
    let follows_a_gap =
        start == 0 || ["\n\n", "\n\r\n"].iter().any(|it| text[..start].ends_with(it));
    start..next_line(end).filter(|_| follows_a_gap).unwrap_or(end)
}

/// How a file sets out its statements.
struct Style<'a> {
    indent: &'a str,
    has_blank_lines: bool,
}

impl<'a> Style<'a> {
    fn of(text: &'a str, table: &Table) -> Self {
        let indent = table
            .statements
            .iter()
            .rev()
            .find_map(|last| Some(&text[line_start(text, last.span.start)?..last.span.start]));
        let pairs = table.statements.iter().zip(table.statements.iter().skip(1));
        let gaps = pairs.map(|(before, after)| &text[before.span.end..after.span.start]);
        let spaced = gaps.filter(|gap| gap.contains("\n\n") || gap.contains("\n\r\n")).count();
        let has_blank_lines = spaced > 0 && 2 * spaced + 1 >= table.statements.len();
        Self {
            indent: indent.filter(|indent| indent.len() <= MAX_INDENT).unwrap_or(""),
            has_blank_lines,
        }
    }

    /// The statements, each after its comment, to follow the text `before`.
    fn lines(&self, before: &str, added: &[(Option<&str>, String)]) -> String {
        let (mut lines, indent) = (String::new(), self.indent);
        let last_blanks = &before[before.trim_end().len()..];
        let mut line_ends = if before.is_empty() { 2 } else { last_blanks.matches('\n').count() };
        for (comment, statement) in added {
            // A comment right above would become this statement's description.
            let is_after_comment = lines.is_empty() && before.trim_end().ends_with("*/");
            let wanted: usize = if self.has_blank_lines || is_after_comment { 2 } else { 1 };
            lines += &"\n".repeat(wanted.saturating_sub(line_ends));
            if let Some(comment) = comment {
                lines += &format!("{indent}/*{}*/\n", with_line_feeds(comment));
            }
            lines += &format!("{indent}{statement}\n");
            line_ends = 1;
        }
        lines
    }
}
