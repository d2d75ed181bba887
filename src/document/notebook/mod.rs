//! Jupyter notebooks. The Markdown cells are laid out as Markdown is, and all else is copied: code,
//! outputs, attachments and metadata.

mod cell;

use super::prose::Draft;
use super::{DocumentError, Kind};
use crate::message::{Layout, Part};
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

pub fn layout(text: &str) -> Result<Layout, DocumentError> {
    let notebook: StoredNotebook = serde_json::from_str(text).map_err(not_a_notebook)?;
    let mut draft = Draft::new(text, 0);
    for (index, stored) in notebook.cells.iter().enumerate() {
        let ("markdown", Some(source)) = (stored.cell_type.as_str(), stored.source) else {
            continue;
        };
        let in_cell = |cause: String| DocumentError::Cell { number: index + 1, cause };
        let cell = MarkdownCell::read(text, source)
            .map_err(|_| in_cell("Its source is neither a text nor a list of lines.".into()))?;
        let layout = Kind::Markdown.layout(&cell.markdown).map_err(|e| in_cell(e.to_string()))?;
        let mut offset = 0;
        for part in layout.parts {
            match part {
                Part::Copied(bytes) => offset += bytes.len(),
                Part::Prose(passage) => {
                    let start = offset;
                    offset += passage.original.len();
                    cell.put(passage, start..offset, &mut draft);
                }
            }
        }
    }
    Ok(draft.finish(text.len()))
}

/// The Markdown that the bytes of a notebook's passage stand for.
pub fn readable(passage: &str) -> String {
    let lines: Result<Vec<String>, _> = serde_json::from_str(&format!("[\"{passage}\"]"));
    lines.map_or_else(|_| passage.into(), |lines| lines.concat())
}

fn not_a_notebook(error: serde_json::Error) -> DocumentError {
    DocumentError::NotANotebook(error.to_string())
}
