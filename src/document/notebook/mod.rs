//! Jupyter notebooks. The Markdown cells are laid out as Markdown is, and all else is copied: code,
//! outputs, attachments and metadata.

mod cell;

use super::markdown::{Link, Outline};
use super::prose::{LayoutBuilder, tail};
use super::{DocumentError, ParsedDocument};
use crate::message::Layout;
use crate::runtime::Warning;
use cell::MarkdownCell;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;

#[derive(Deserialize)]
#[serde(expecting = "a notebook")]
struct StoredNotebook<'t> {
    #[serde(borrow)]
    cells: Vec<StoredCell<'t>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell")]
struct StoredCell<'t> {
    cell_type: String,
    #[serde(borrow)]
    source: Option<&'t RawValue>,
}

/// Lays out a notebook. `read_markdown` takes one cell apart, and the first warning of each kind
/// that it gives is added to `warnings`.
pub fn layout(
    text: &str,
    read_markdown: impl Fn(&str) -> Result<ParsedDocument, DocumentError>,
    warnings: &mut Vec<Warning>,
) -> Result<Layout, DocumentError> {
    let json = with_plain_numbers(text);
    let mut builder = LayoutBuilder::new(text, 0);
    for cell in markdown_cells(&json)? {
        let number = cell.number;
        let in_cell = |cause: String| DocumentError::Cell { number, cause };
        let page = read_markdown(&cell.markdown).map_err(|cause| in_cell(cause.to_string()))?;
        for Warning { code, message } in page.warnings {
            if warnings.iter().all(|earlier| earlier.code != code) {
                warnings.push(Warning::new(&code, format!("In cell {number}: {message}")));
            }
        }
        cell.lay_out(page.layout, &mut builder);
    }
    Ok(builder.finish(text.len()))
}

/// The headings and links of a notebook. `outline_of` gives those of one cell's Markdown.
pub(super) fn outline(text: &str, outline_of: impl Fn(&str) -> Outline) -> Outline {
    let json = with_plain_numbers(text);
    let mut whole = Outline::default();
    for cell in markdown_cells(&json).unwrap_or_default() {
        let Outline { headings, links, .. } = outline_of(&cell.markdown);
        whole.headings.extend(headings);
        for link in links {
            whole.links.extend(cell.in_file(link.span).map(|span| Link { span, ..link }));
        }
    }
    whole
}

/// Python writes `NaN` and `Infinity` into the data of plots, and Jupyter reads them, but JSON has
/// no such numbers. This is `text` at the same length, with digits in their place.
fn with_plain_numbers(text: &str) -> Cow<'_, str> {
    let mut json = Cow::Borrowed(text);
    let (mut is_in_string, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        if is_in_string {
            is_in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
        } else if byte == b'"' {
            is_in_string = true;
        } else if let Some(word) =
            ["NaN", "Infinity"].iter().find(|word| tail(text, at).starts_with(**word))
        {
            json.to_mut().replace_range(at..at + word.len(), &"1".repeat(word.len()));
        }
    }
    json
}

fn markdown_cells(text: &str) -> Result<Vec<MarkdownCell<'_>>, DocumentError> {
    let notebook: StoredNotebook = serde_json::from_str(text).map_err(not_a_notebook)?;
    let mut cells = Vec::new();
    for (number, stored) in (1..).zip(&notebook.cells) {
        if let ("markdown", Some(source)) = (stored.cell_type.as_str(), stored.source) {
            let cause = "Its source is neither a text nor a list of lines.".into();
            let cell = MarkdownCell::read(text, number, source)
                .map_err(|_| DocumentError::Cell { number, cause })?;
            cells.push(cell);
        }
    }
    Ok(cells)
}

/// The Markdown that the bytes of a notebook's passage stand for.
pub fn readable(passage: &str) -> String {
    let lines: Result<Vec<String>, _> = serde_json::from_str(&format!("[\"{passage}\"]"));
    lines.map_or_else(|_| passage.into(), |lines| lines.concat())
}

fn not_a_notebook(error: serde_json::Error) -> DocumentError {
    DocumentError::NotANotebook(error.to_string())
}
