//! Gathers the layouts of a document's parts into one, within limits on the whole.

use super::archive::MAX_XML_BYTES;
use super::error::{PackageError, check_limit};
use crate::document::MAX_DOCUMENT_BYTES;
use crate::message::{Layout, Part};
use crate::runtime::Warning;

/// Ends each part in the layout. XML cannot hold it, and no translation is written with it.
pub const PART_SEPARATOR: &str = "\0";
/// Ten thousand pages. Each paragraph takes one or two kilobytes of memory.
const MAX_PARAGRAPHS: usize = 200_000;

/// The layouts of the parts that hold prose, joined into one.
#[derive(Default)]
pub struct PartLayouts {
    pub names: Vec<String>,
    pub layout: Layout,
    pub warnings: Vec<Warning>,
    xml_bytes: usize,
    paragraphs: usize,
    prose_bytes: usize,
}

impl PartLayouts {
    /// Adds the layout of a part of `size` bytes, unless it holds no prose.
    pub fn push(&mut self, name: &str, size: usize, layout: Layout) -> Result<(), PackageError> {
        if !layout.parts.iter().any(|part| matches!(part, Part::Prose(_))) {
            return Ok(());
        }
        self.xml_bytes += size;
        check_limit(self.xml_bytes, MAX_XML_BYTES, "bytes of XML that holds text")?;
        self.names.push(name.into());
        self.layout.parts.extend(layout.parts);
        self.layout.copy(PART_SEPARATOR);
        Ok(())
    }

    /// Counts a paragraph of `length` bytes.
    pub fn count_paragraph(&mut self, length: usize) -> Result<(), PackageError> {
        self.paragraphs += 1;
        self.prose_bytes += length;
        check_limit(self.paragraphs, MAX_PARAGRAPHS, "paragraphs and cells with text")?;
        check_limit(self.prose_bytes, MAX_DOCUMENT_BYTES, "bytes of text")
    }
}
