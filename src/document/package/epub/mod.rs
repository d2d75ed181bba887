//! EPUB 2 and 3. The pages are laid out as HTML is, the navigation page among them. The title, the
//! description and the older table of contents are plain XML.

mod book;
mod language;

pub use book::CONTAINER;
pub use language::finish;

use super::archive::Archive;
use super::error::{PackageError, quoted};
use super::parts::PartLayouts;
use super::walk::{self, AttributeReading, ElementReading, Vocabulary};
use super::xml::{self, Element, ElementExt, Name, Namespace};
use crate::document::Kind;
use crate::message::{Inline, Part};
use book::Book;
use roxmltree::Attribute;

/// XHTML may write these as `<title/>`. To HTML, that would start text that never ends.
const NEVER_EMPTY_IN_HTML: [&str; 6] =
    ["iframe", "noscript", "script", "style", "textarea", "title"];

/// Adds to `layouts` each part of a book that holds prose.
pub fn read(archive: &Archive, layouts: &mut PartLayouts) -> Result<(), PackageError> {
    let book = Book::open(archive)?;
    for name in &book.pages {
        read_page(name, &archive.text(name)?.text, layouts)?;
    }
    for name in book.packages.iter().chain(&book.contents) {
        archive.read(name, |root| walk::lay_out(name, root, &mut Metadata, layouts))??;
    }
    Ok(())
}

fn read_page(name: &str, text: &str, layouts: &mut PartLayouts) -> Result<(), PackageError> {
    let text = xml::edited(name, text, |root, edits| {
        for element in root.descendants() {
            if NEVER_EMPTY_IN_HTML.contains(&element.local_name()) && element.content().is_empty() {
                edits.set_content(element, "");
            }
        }
    })?;
    let layout =
        Kind::Html.layout(&text).map_err(|cause| PackageError::Page(quoted(name), cause))?;
    for part in &layout.parts {
        if let Part::Prose(passage) = part {
            layouts.count_paragraph(passage.inlines.iter().map(prose_bytes).sum())?;
        }
    }
    layouts.push(name, text.len(), layout)
}

fn prose_bytes(inline: &Inline) -> usize {
    match inline {
        Inline::Text(words) => words.len(),
        Inline::Token(_) => 1,
    }
}

/// The package document and the table of contents of EPUB 2. Names of people stay.
struct Metadata;

impl Vocabulary for Metadata {
    fn element<'x>(&mut self, element: Element<'x>) -> ElementReading<'x> {
        match element.name() {
            Name(Namespace::DublinCore, "title" | "description" | "subject") | Name(_, "text") => {
                ElementReading::text(element)
            }
            Name(_, "docAuthor" | "pageTarget") => ElementReading::Copy,
            _ => ElementReading::Children,
        }
    }

    fn attribute(&mut self, element: Element, attribute: &Attribute) -> AttributeReading {
        match (attribute.name(), element.local_name()) {
            ("title", "reference") => AttributeReading::Prose,
            _ => AttributeReading::Copy,
        }
    }
}
