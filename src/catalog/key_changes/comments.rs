//! Descriptions as comments on the lines above an entry.

use crate::catalog::key_editing::CommentStyle;
use crate::catalog::splice::{indent_at, line_end, line_start};
use crate::catalog::{Entry, File, Format};

/// `file` with `description` above `key`. `None` if the format has no comments, or none fits there.
pub fn describe(format: &dyn Format, file: File, key: &str, description: &str) -> Option<String> {
    let (style, text) = (format.comment_style()?, file.text);
    let entries = format.read(file).ok()?;
    let offset = entries.iter().find(|entry| entry.key == key)?.offset;
    let start = line_start(text, offset);
    if entries.iter().any(|entry| (start..offset).contains(&entry.offset)) {
        return None;
    }
    let (indent, line_end) = (indent_at(text, offset), line_end(text));
    let lines: String = comment_lines(description, style)
        .iter()
        .flat_map(|line| [indent, line, line_end])
        .collect();
    let described = [&text[..start], &lines, &text[start..]].concat();
    let after = format.read(File { text: &described, ..file }).ok()?;
    let is_same = |(old, new): (&Entry, &Entry)| old.key == new.key && old.value == new.value;
    (after.len() == entries.len() && entries.iter().zip(&after).all(is_same)).then_some(described)
}

/// A comment that was taken out of a file.
pub struct TakenComment {
    /// The file without it.
    pub rest: String,
    /// What it said. It is empty if there was none.
    pub comment: String,
}

/// Takes the comment lines right above byte `offset` out of `text`.
pub fn take_above(format: &dyn Format, text: &str, offset: usize) -> TakenComment {
    let end = line_start(text, offset);
    let mut start = end;
    let mut lines = Vec::new();
    if let Some(style) = format.comment_style()
        && style.close.is_empty()
    {
        for line in text[..end].split_inclusive('\n').rev() {
            let Some(comment) = line.trim().strip_prefix(style.open) else { break };
            lines.push(comment.trim_start());
            start -= line.len();
        }
    }
    lines.reverse();
    TakenComment { rest: [&text[..start], &text[end..]].concat(), comment: lines.join("\n") }
}

fn comment_lines(description: &str, style: CommentStyle) -> Vec<String> {
    let CommentStyle { open, close } = style;
    let lines = description.lines().map(|line| harmless(line, style));
    if close.is_empty() {
        return lines.map(|line| format!("{open} {line}").trim_end().into()).collect();
    }
    vec![format!("{open} {} {close}", lines.collect::<Vec<_>>().join(" "))]
}

/// `line` without what would end a comment early.
fn harmless(line: &str, style: CommentStyle) -> String {
    let line =
        line.replace(|it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}'), " ");
    match style.open {
        // XML allows no two hyphens in a comment, and a third may have made a new pair.
        "<!--" => line.replace("--", "- -").replace("--", "- -"),
        "/*" => line.replace("*/", "* /"),
        "//" => line.replace("?>", "? >"),
        _ => line,
    }
}
