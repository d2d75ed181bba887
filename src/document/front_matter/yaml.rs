//! The strings of YAML front matter. Each keeps its style of quoting where that can hold its words.

use super::field::{FieldValue, Unreadable, double_quoted};
use crate::document::prose::{LayoutBuilder, Span, lines, slice, value};
use crate::message::Layout;
use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};

/// Without quotes, some parser reads each of these as another type.
const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

/// A mapping or a list that is being read.
struct OpenCollection {
    is_mapping: bool,
    /// Whether it is written between brackets.
    is_flow: bool,
    /// The key whose value is being read.
    key: Option<String>,
}

/// Lays out a line such as `alt: A fish`.
pub fn pair_layout(line: &str) -> Layout {
    let mut builder = LayoutBuilder::new(line, 0);
    for FieldValue { span, layout } in values(line, &|_| true).unwrap_or_default() {
        builder.put(span, layout);
    }
    builder.finish(line.len())
}

/// The strings of `text` whose dotted path `is_chosen`, in order.
pub(super) fn values(
    text: &str,
    is_chosen: &dyn Fn(&str) -> bool,
) -> Result<Vec<FieldValue>, Unreadable> {
    let mut values = Vec::new();
    let mut open: Vec<OpenCollection> = Vec::new();
    let options = granit_parser::options! { emit_comments: false };
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| Unreadable {
            at: lines(text).take(error.marker().line()).last().map_or(0, |line| line.start),
            problem: error.info(),
        })?;
        match event {
            Event::MappingStart { style, .. } | Event::SequenceStart { style, .. } => {
                let is_mapping = matches!(event, Event::MappingStart { .. });
                open.push(OpenCollection {
                    is_mapping,
                    is_flow: style == StructureStyle::Flow,
                    key: None,
                });
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                open.pop();
            }
            Event::Scalar { value, style, tag, .. } => {
                if let Some(mapping @ OpenCollection { is_mapping: true, key: None, .. }) =
                    open.last_mut()
                {
                    mapping.key = Some(value.into());
                    continue;
                }
                let path: Vec<_> = open.iter().filter_map(|parent| parent.key.as_deref()).collect();
                if tag.is_none() && is_chosen(&path.join(".")) {
                    let is_in_flow = open.last().is_some_and(|parent| parent.is_flow);
                    let span = span.byte_range().unwrap_or_default();
                    values.extend(scalar(text, span, &value, style, is_in_flow));
                }
            }
            Event::Alias { .. } => {}
            _ => continue,
        }
        // A value has ended, so the next scalar of a mapping is a key.
        if let Some(parent) = open.last_mut() {
            parent.key = None;
        }
    }
    Ok(values)
}

fn scalar(
    text: &str,
    span: Span,
    words: &str,
    style: ScalarStyle,
    is_in_flow: bool,
) -> Option<FieldValue> {
    let written = slice(text, &span);
    let layout = match style {
        ScalarStyle::Literal { .. } => return block(text, span, words, "\n"),
        ScalarStyle::Folded { .. } => return block(text, span, words, "\n\n"),
        ScalarStyle::DoubleQuoted { .. } => {
            value::layout(written, words, |words| Some(double_quoted(words)))
        }
        ScalarStyle::SingleQuoted { .. } => {
            value::layout(written, words, |words| Some(single_quoted(words)))
        }
        _ if is_keyword(words) => return None,
        _ => value::layout(written, words, move |words| Some(plain(words, is_in_flow))),
    };
    Some(FieldValue { span, layout })
}

/// The lines below a `|` or a `>`, in which `line_end` is how one line end of the words is written.
fn block(text: &str, span: Span, words: &str, line_end: &'static str) -> Option<FieldValue> {
    let first = words.trim_ascii_start().split([' ', '\n']).next()?;
    let mut body =
        lines(slice(text, &span)).map(|line| span.start + line.start..span.start + line.end);
    let first_line = body.find(|line| slice(text, line).trim_ascii_start().starts_with(first))?;
    let start = first_line.end - slice(text, &first_line).trim_ascii_start().len();
    let span = start..start + slice(text, &(start..span.end)).trim_ascii_end().len();
    let indent = slice(text, &(0..start)).rsplit(['\r', '\n']).next()?;
    let line_end =
        if text.contains("\r\n") { line_end.replace('\n', "\r\n") } else { line_end.into() }
            + indent;
    let write = move |words: &str| Some(words.trim().replace('\n', &line_end));
    Some(FieldValue { layout: value::layout(slice(text, &span), words.trim_ascii(), write), span })
}

fn is_keyword(words: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(words))
}

fn plain(words: &str, is_in_flow: bool) -> String {
    let needs_quotes = !words.starts_with(char::is_alphabetic)
        || words.ends_with([':', ' '])
        || words.contains(": ")
        || words.contains(" #")
        || words.contains(|c: char| c.is_control() || is_in_flow && ",[]{}:?".contains(c))
        || is_keyword(words);
    if needs_quotes { double_quoted(words) } else { words.into() }
}

fn single_quoted(words: &str) -> String {
    if words.contains(char::is_control) {
        return double_quoted(words);
    }
    format!("'{}'", words.replace('\'', "''"))
}
