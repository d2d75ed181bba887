//! Jupyter notebooks. The Markdown cells are laid out as Markdown is, and all else is copied: code,
//! outputs, attachments and metadata.

mod cell;

use super::prose::Draft;
use super::{DocumentError, Kind, MAX_QUOTED_CHARS, Options};
use crate::message::Layout;
use crate::runtime::{Warning, excerpt};
use cell::MarkdownCell;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::HashSet;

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
    let notebook: StoredNotebook = serde_json::from_str(text).map_err(not_a_notebook)?;
    let mut draft = Draft::new(text, 0);
    let mut all_markdown = String::new();
    for (number, stored) in (1..).zip(&notebook.cells) {
        let ("markdown", Some(source)) = (stored.cell_type.as_str(), stored.source) else {
            continue;
        };
        let in_cell = |cause: String| DocumentError::Cell { number, cause };
        let cell = MarkdownCell::read(text, source)
            .map_err(|_| in_cell("Its source is neither a text nor a list of lines.".into()))?;
        let page = Kind::Markdown.read(&cell.markdown, options);
        let page = page.map_err(|cause| in_cell(cause.to_string()))?;
        for Warning { code, message } in page.warnings {
            if warnings.iter().all(|earlier| earlier.code != code) {
                warnings.push(Warning::new(&code, format!("In cell {number}: {message}")));
            }
        }
        cell.lay_out(page.layout, &mut draft);
        all_markdown.extend([&cell.markdown, "\n"]);
    }
    warnings.extend(linked_heading(&all_markdown));
    Ok(draft.finish(text.len()))
}

/// Jupyter makes a heading's anchor from its words, and has no way to keep the old one.
fn linked_heading(markdown: &str) -> Option<Warning> {
    let headings = markdown.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| heading.trim_matches(['#', ' ']).replace(' ', "-");
    let anchors: HashSet<_> = headings.map(anchor).collect();
    let mut links = markdown.split("](#").skip(1).filter_map(|rest| rest.split(')').next());
    let link = excerpt(links.find(|link| anchors.contains(*link))?, MAX_QUOTED_CHARS);
    let message = format!(
        "Translated headings have new anchors, so links such as #{link} lead nowhere. Point them \
         at the new headings."
    );
    Some(Warning::new("ANCHORS_CHANGED", message))
}

/// The Markdown that the bytes of a notebook's passage stand for.
pub fn readable(passage: &str) -> String {
    let lines: Result<Vec<String>, _> = serde_json::from_str(&format!("[\"{passage}\"]"));
    lines.map_or_else(|_| passage.into(), |lines| lines.concat())
}

fn not_a_notebook(error: serde_json::Error) -> DocumentError {
    DocumentError::NotANotebook(error.to_string())
}
