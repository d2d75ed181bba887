//! Jupyter notebooks. The Markdown cells are laid out as Markdown is, and all else is copied: code,
//! outputs, attachments and metadata.

mod cell;

use super::markdown::{Link, Outline};
use super::prose::Draft;
use super::{DocumentError, Kind, Options};
use crate::message::Layout;
use crate::runtime::Warning;
use cell::MarkdownCell;
use serde::Deserialize;
use serde_json::value::RawValue;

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

/// Lays out a notebook, and adds to `warnings` what its cells give cause for.
pub fn layout(
    text: &str,
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Result<Layout, DocumentError> {
    let mut draft = Draft::new(text, 0);
    for (number, cell) in markdown_cells(text)? {
        let in_cell = |cause: String| DocumentError::Cell { number, cause };
        let page = Kind::Markdown.read(&cell.markdown, options);
        let page = page.map_err(|cause| in_cell(cause.to_string()))?;
        for Warning { code, message } in page.warnings {
            if warnings.iter().all(|earlier| earlier.code != code) {
                warnings.push(Warning::new(&code, format!("In cell {number}: {message}")));
            }
        }
        cell.lay_out(page.layout, &mut draft);
    }
    Ok(draft.finish(text.len()))
}

/// The headings and links of a notebook. `outline_of` gives those of one cell's Markdown.
pub(super) fn outline(text: &str, outline_of: impl Fn(&str) -> Outline) -> Outline {
    let mut whole = Outline::default();
    for (_, cell) in markdown_cells(text).unwrap_or_default() {
        let Outline { headings, links, .. } = outline_of(&cell.markdown);
        whole.headings.extend(headings);
        for link in links {
            whole.links.extend(cell.in_file(link.span).map(|span| Link { span, ..link }));
        }
    }
    whole
}

/// Each with its number among all cells.
fn markdown_cells(text: &str) -> Result<Vec<(usize, MarkdownCell<'_>)>, DocumentError> {
    let notebook: StoredNotebook = serde_json::from_str(text).map_err(not_a_notebook)?;
    let mut cells = Vec::new();
    for (number, stored) in (1..).zip(&notebook.cells) {
        if let ("markdown", Some(source)) = (stored.cell_type.as_str(), stored.source) {
            let cause = "Its source is neither a text nor a list of lines.".into();
            let cell = MarkdownCell::read(text, source)
                .map_err(|_| DocumentError::Cell { number, cause })?;
            cells.push((number, cell));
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
