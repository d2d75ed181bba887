//! A paragraph's value is its text apart from the page: without the quote marks and the indent of
//! its later lines, and without a notebook's JSON escapes. So it can move into a list or out of a
//! quote, and an agent can edit it as it reads.

use super::page::{Block, Page, Paragraph};
use crate::catalog::splice;
use crate::document::{self, Kind};
use crate::project::lock::Digest;
use serde_json::Value;

/// No block is nested so deep, and a minified page is one long line.
const MAX_MARGIN_BYTES: usize = 200;

/// It is blind to where lines are wrapped, so a formatter makes nothing stale or anybody's.
pub fn digest(value: &str) -> Digest {
    Digest::of(&value.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The indent, quote marks and list marks at the start of the line that holds `offset`.
pub fn margin(text: &str, offset: usize) -> &str {
    let near = text.get(text.ceil_char_boundary(offset.saturating_sub(MAX_MARGIN_BYTES))..offset);
    let line = near.unwrap_or_default().rsplit('\n').next().unwrap_or_default();
    let is_mark = |c: char| c.is_ascii_digit() || " \t>*+-.)".contains(c);
    line.strip_suffix(line.trim_start_matches(is_mark)).unwrap_or_default()
}

/// The value of the bytes `written`, which stand after `margin`.
pub fn read(kind: Kind, written: &str, margin: &str) -> String {
    if kind == Kind::Notebook {
        return document::notebook::readable(written);
    }
    let indent = indent_of(kind, written, margin);
    let mut lines = written.lines();
    let first = lines.next().unwrap_or_default();
    let later = lines.map(|line| line.strip_prefix(indent).unwrap_or(line));
    std::iter::once(first).chain(later).collect::<Vec<_>>().join("\n")
}

/// The bytes that spell `value` in the place of `paragraph`.
pub fn write(kind: Kind, value: &str, page: &Page, paragraph: &Paragraph) -> String {
    let original = page.slice(&paragraph.span);
    if value == paragraph.value {
        return original.into();
    }
    let lines: Vec<_> = value.trim().lines().collect();
    let needs_one_line = paragraph.block != Block::Text && !paragraph.value.contains('\n');
    let lines = if needs_one_line { vec![joined(&lines)] } else { owned(&lines) };
    if kind == Kind::Notebook {
        return in_json(&lines, original);
    }
    let margin = margin(&page.text, paragraph.span.start);
    let indent = match kind {
        _ if original.contains('\n') => indent_of(kind, original, margin).into(),
        Kind::Markdown => margin.replace(|c| c != '>' && c != '\t', " "),
        Kind::Html => margin.replace(|c| c != '\t', " "),
        _ => String::new(),
    };
    let written = lines.join(&format!("{}{indent}", splice::line_end(&page.text)));
    let before = page.slice(&(0..paragraph.span.start));
    match paragraph.block {
        _ if is_quoted(&written) => written,
        Block::Field if needs_quotes(&written, before) => Value::from(joined(&[value])).to_string(),
        // An attribute that needed no quotes for one word does for several.
        Block::Text if before.ends_with('=') => format!("\"{written}\""),
        _ => written,
    }
}

fn is_quoted(value: &str) -> bool {
    value.len() > 1 && ['"', '\''].into_iter().any(|q| value.starts_with(q) && value.ends_with(q))
}

/// Whether a field's value would be misread after `before`. JSON's quotes serve YAML and TOML alike.
fn needs_quotes(value: &str, before: &str) -> bool {
    let follows_key = before.trim_end_matches([' ', '\t']).ends_with([':', '=', '-', '[', ',']);
    let is_yaml_syntax = value.starts_with(|c| "[]{}#&*!|>'\"%@`".contains(c))
        || value.ends_with(':')
        || [": ", " #"].iter().any(|mark| value.contains(mark));
    follows_key && (before.starts_with("+++") || is_yaml_syntax)
}

fn joined(lines: &[&str]) -> String {
    lines.iter().flat_map(|text| text.lines()).map(str::trim).collect::<Vec<_>>().join(" ")
}

fn owned(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.into()).collect()
}

/// What all the later lines of `written` start with. It has no more quote marks than `margin`,
/// since a line may also start with the `>` of a tag.
fn indent_of<'w>(kind: Kind, written: &'w str, margin: &str) -> &'w str {
    let quote_marks = match kind {
        Kind::Markdown => margin.matches('>').count(),
        Kind::Html => 0,
        _ => return "",
    };
    let indent = |line: &'w str| {
        let mut rest = line.trim_start_matches([' ', '\t']);
        for _ in 0..quote_marks {
            rest = rest.strip_prefix('>').unwrap_or(rest).trim_start_matches([' ', '\t']);
        }
        line.strip_suffix(rest).unwrap_or_default()
    };
    let later = written.lines().skip(1).filter(|line| !line.trim().is_empty());
    later.map(indent).min_by_key(|indent| indent.len()).unwrap_or_default()
}

/// `lines` inside a cell's source, as a list of lines where `original` is one.
fn in_json(lines: &[String], original: &str) -> String {
    let between_strings = original.split_once("\\n\",").and_then(|(_, rest)| {
        let (space, _) = rest.split_once('"')?;
        space.trim().is_empty().then(|| format!("\\n\",{space}\""))
    });
    let escaped = |line: &String| {
        let quoted = Value::from(line.as_str()).to_string();
        quoted.get(1..quoted.len() - 1).unwrap_or_default().to_owned()
    };
    lines.iter().map(escaped).collect::<Vec<_>>().join(between_strings.as_deref().unwrap_or("\\n"))
}
