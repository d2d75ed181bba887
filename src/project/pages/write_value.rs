//! Spells a paragraph's value in its place in a page, with the indent, quotes and escapes that the
//! place needs.

use super::page::{Block, Page, Paragraph};
use super::value::{indent_of, margin};
use crate::catalog::splice;
use crate::document::Kind;
use serde_json::Value;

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

/// Whether a field's value would be misread after `before`. JSON's quotes serve YAML and TOML
/// alike.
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

/// `lines` inside a cell's source, as a list of lines where `original` is one.
fn in_json(lines: &[String], original: &str) -> String {
    let between_strings = original.split_once("\\n\",").and_then(|(_, rest)| {
        let (space, _) = rest.split_once('"')?;
        if space.trim().is_empty() { Some(format!("\\n\",{space}\"")) } else { None }
    });
    let escaped = |line: &String| {
        let quoted = Value::from(line.as_str()).to_string();
        quoted.get(1..quoted.len() - 1).unwrap_or_default().to_owned()
    };
    lines.iter().map(escaped).collect::<Vec<_>>().join(between_strings.as_deref().unwrap_or("\\n"))
}
