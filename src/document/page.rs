//! A page of a site: its front matter, and then its Markdown or HTML.

use super::error::{DocumentError, line_at};
use super::front_matter::FrontMatter;
use super::markdown::Scanned;
use super::prose::{LayoutBuilder, PassageDetail};
use super::{Flavor, html};
use crate::message::Layout;
use crate::runtime::Warning;

/// Enough lines to find the first few stretches of skipped prose.
const MAX_NAMED_LINES: usize = 10;

/// How Markdown and HTML are read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Without one, the text decides, and syntax that might be any flavor's is copied.
    pub flavor: Option<Flavor>,
    /// The fields to translate: keys, or keys joined with dots, such as `sidebar.label`.
    pub front_matter: Vec<String>,
}

/// A document taken apart.
pub struct ParsedDocument {
    pub layout: Layout,
    /// About prose that the layout copies.
    pub warnings: Vec<Warning>,
}

impl Options {
    /// These options for the file at `path`, whose ending may settle a flavor that is not given.
    pub fn for_path(&self, path: &str) -> Self {
        Self { flavor: self.flavor.or_else(|| Flavor::of_path(path)), ..self.clone() }
    }
}

/// Lays out a page of HTML.
pub fn html(text: &str, options: &Options, detail: PassageDetail) -> Result<Layout, DocumentError> {
    let mut builder = LayoutBuilder::with_detail(text, detail);
    let start = front_matter(text, options, &mut builder)?;
    html::lay_out(text, start, &mut builder)?;
    Ok(builder.finish(text.len()))
}

/// Lays out a page of Markdown, and adds to `warnings` where prose was skipped.
pub fn markdown(
    text: &str,
    options: &Options,
    detail: PassageDetail,
    warnings: &mut Vec<Warning>,
) -> Result<Layout, DocumentError> {
    let mut builder = LayoutBuilder::with_detail(text, detail);
    let start = front_matter(text, options, &mut builder)?;
    let scanned = Scanned::new(text, start, options.flavor)?;
    warnings.extend(skipped_prose(text, scanned.skipped()));
    scanned.lay_out(&mut builder)?;
    Ok(builder.finish(text.len()))
}

/// Lays out the front matter, and says where it ends. It must be valid only if something reads it.
fn front_matter(
    text: &str,
    options: &Options,
    builder: &mut LayoutBuilder,
) -> Result<usize, DocumentError> {
    let Some(front_matter) = FrontMatter::find(text) else { return Ok(0) };
    let is_read_by_site =
        options.flavor.is_some_and(|flavor| flavor.definition().needs_valid_front_matter);
    if is_read_by_site || !options.front_matter.is_empty() {
        front_matter.lay_out(text, &options.front_matter, builder)?;
    }
    Ok(front_matter.end)
}

fn skipped_prose(text: &str, offsets: &[usize]) -> Option<Warning> {
    let mut lines: Vec<_> =
        offsets.iter().take(MAX_NAMED_LINES).map(|&at| line_at(text, at).to_string()).collect();
    lines.dedup();
    let place = match (lines.as_slice(), offsets.len().saturating_sub(MAX_NAMED_LINES)) {
        ([], _) => return None,
        ([line], 0) => format!("line {line}"),
        (_, 0) => format!("lines {}", lines.join(", ")),
        (_, more) => format!("lines {} and {more} more places", lines.join(", ")),
    };
    let message = format!(
        "At {place}, words stand in syntax that is not known to hold prose, so they were copied. \
         Translate them by hand, or check that the flavor is the site's."
    );
    Some(Warning::new("PROSE_SKIPPED", message))
}
