//! Office Open XML: Word, PowerPoint and Excel. They share their drawings, charts and diagrams, so
//! one vocabulary reads the parts of all three.

mod cell_text;
mod content_types;
mod drawing;
mod fields;
mod language;
mod properties;
mod sheet;
mod tables;
mod word;
mod workbook;

pub use content_types::CONTENT_TYPES;

use super::PackageError;
use super::archive::Archive;
use super::language::LanguageTag;
use super::parts::PartLayouts;
use super::walk::{self, AttributeReading, ElementReading, Vocabulary};
use super::xml::{Element, ElementExt, Name, Namespace};
use AttributeReading::Prose;
use content_types::{PartKind, parts_of};
use fields::OpenFields;
use roxmltree::Attribute;
use workbook::Workbook;

/// Adds to `layouts` each part of a Word, PowerPoint or Excel file that holds prose.
pub fn read(archive: &Archive, layouts: &mut PartLayouts) -> Result<(), PackageError> {
    let parts = parts_of(archive)?;
    let mut workbook = Workbook::survey(archive, &parts)?;
    let mut shows_properties = false;
    for part in &parts {
        let is_read = match part.kind {
            PartKind::Text | PartKind::Template | PartKind::Sheet | PartKind::Table => true,
            PartKind::Properties => shows_properties,
            _ => false,
        };
        if is_read {
            let mut vocabulary = Ooxml {
                is_template: part.kind == PartKind::Template,
                fields: OpenFields::default(),
                workbook: &mut workbook,
            };
            archive.read(&part.name, |root| {
                shows_properties |= root.all("dataBinding").any(word::binds_shown_property);
                walk::lay_out(&part.name, root, &mut vocabulary, layouts)
            })??;
        }
    }
    layouts.warnings.extend(workbook.formula_texts.warning());
    Ok(())
}

/// Makes the changes to `translated` that follow from its translation.
pub fn finish(
    source: &Archive,
    translated: &mut Archive,
    language: &LanguageTag,
) -> Result<(), PackageError> {
    let parts = parts_of(source)?;
    tables::keep_headers_distinct(source, translated, &parts)?;
    workbook::ask_for_recalculation(translated, &parts)?;
    language::declare(translated, &parts, language)
}

struct Ooxml<'w> {
    /// Whether the part is a slide's layout or master, whose placeholders hold only prompts.
    is_template: bool,
    fields: OpenFields,
    workbook: &'w mut Workbook,
}

impl Vocabulary for Ooxml<'_> {
    fn element<'x>(&mut self, element: Element<'x>) -> ElementReading<'x> {
        use Namespace::{Chart, Drawing, DublinCore, Sheet, Slide, ThreadedComment, Word};
        match element.name() {
            Name(Word, _) => word::reading(element, &mut self.fields),
            Name(Sheet, _) => sheet::reading(element, self.workbook),
            Name(Drawing, "p") => ElementReading::Paragraph(drawing::paragraph(element)),
            Name(Slide, "sp") if self.is_template && drawing::is_prompt(element) => {
                ElementReading::Copy
            }
            Name(Slide | ThreadedComment, "text") => ElementReading::text(element),
            Name(Chart, "numCache" | "numLit") => ElementReading::Copy,
            Name(Chart, "v") if !self.workbook.formula_texts.keeps(&element.own_text()) => {
                ElementReading::text(element)
            }
            Name(DublinCore, name) if word::SHOWN_PROPERTIES.contains(&name) => {
                ElementReading::text(element)
            }
            _ => ElementReading::Children,
        }
    }

    fn attribute(&mut self, element: Element, attribute: &Attribute) -> AttributeReading {
        match (attribute.name(), element.local_name()) {
            ("descr" | "title", "docPr" | "cNvPr") => Prose,
            ("val", "tblCaption" | "tblDescription") => Prose,
            ("val", "lvlText") if word::is_worded_number(attribute.value()) => Prose,
            ("alt" | "string", _) if matches!(element.name(), Name(Namespace::Vml, _)) => Prose,
            (_, "dataValidation" | "tableColumn") => sheet::attribute(attribute, self.workbook),
            _ => AttributeReading::Copy,
        }
    }
}
