//! OpenDocument: the texts, presentations and spreadsheets of LibreOffice. All three hold their
//! words in the same two elements, `text:p` and `text:h`.

mod language;
mod styles;
mod text;

pub use language::finish;

use super::PackageError;
use super::archive::Archive;
use super::formulas::FormulaTexts;
use super::parts::PartLayouts;
use super::walk::{self, AttributeReading, ElementReading, Vocabulary};
use super::xml::{Element, ElementExt, Name, Namespace};
use roxmltree::Attribute;
use styles::Styles;

pub const MANIFEST: &str = "META-INF/manifest.xml";
const CONTENT: &str = "content.xml";
/// It holds the headers and footers too.
const STYLES: &str = "styles.xml";

/// Adds to `layouts` each part of an OpenDocument file that holds prose.
pub fn read(archive: &Archive, layouts: &mut PartLayouts) -> Result<(), PackageError> {
    if archive.read(MANIFEST, |root| root.all("encryption-data").next().is_some())? {
        return Err(PackageError::Password);
    }
    let mut formula_texts = FormulaTexts::default();
    // A chart is a document of its own, in a folder.
    let embedded = archive.names().filter(|name| name.ends_with("/content.xml"));
    let styles = if archive.has(STYLES) { Some(STYLES) } else { None };
    for name in [CONTENT].into_iter().chain(styles).chain(embedded) {
        archive.read(name, |root| {
            note_formulas(root, &mut formula_texts);
            let mut vocabulary =
                OpenDocument { styles: Styles::of(root), formula_texts: &mut formula_texts };
            walk::lay_out(name, root, &mut vocabulary, layouts)
        })??;
    }
    layouts.warnings.extend(formula_texts.warning());
    Ok(())
}

struct OpenDocument<'f> {
    styles: Styles,
    formula_texts: &'f mut FormulaTexts,
}

impl Vocabulary for OpenDocument<'_> {
    fn element<'x>(&mut self, element: Element<'x>) -> ElementReading<'x> {
        use Namespace::{Draw, Svg, Text};
        match element.name() {
            Name(Text, "p" | "h") if self.shows_value(element) || is_code(element) => {
                ElementReading::Copy
            }
            Name(Text, "p" | "h") => {
                ElementReading::Paragraph(text::paragraph(element, &self.styles))
            }
            Name(Svg, "title" | "desc") | Name(Text, "index-title-template") => {
                ElementReading::text(element)
            }
            Name(Text, "tracked-changes" | "bibliography") => ElementReading::Copy,
            Name(Draw, "frame") if element.value("placeholder") == Some("true") => {
                ElementReading::Copy
            }
            Name(Namespace::Table, "tracked-changes") => ElementReading::Copy,
            _ => ElementReading::Children,
        }
    }

    fn attribute(&mut self, element: Element, attribute: &Attribute) -> AttributeReading {
        match (attribute.name(), element.local_name()) {
            ("title", "help-message" | "error-message") => AttributeReading::Prose,
            // Where a cell has this attribute, it counts for more than the cell's paragraphs.
            ("string-value", "table-cell")
                if element.value("formula").is_none()
                    && !self.formula_texts.keeps(attribute.value()) =>
            {
                AttributeReading::Prose
            }
            _ => AttributeReading::Copy,
        }
    }
}

impl OpenDocument<'_> {
    /// Whether `paragraph` shows a cell's number, date or formula, or a text that formulas need.
    fn shows_value(&mut self, paragraph: Element) -> bool {
        let Some(cell) =
            paragraph.parent().filter(|parent| parent.local_name().ends_with("table-cell"))
        else {
            return false;
        };
        let shown: String =
            paragraph.descendants().filter(Element::is_text).filter_map(|n| n.text()).collect();
        cell.value("formula").is_some()
            || cell.value("value-type").is_some_and(|kind| kind != "string")
            || self.formula_texts.keeps(&shown)
    }
}

fn is_code(paragraph: Element) -> bool {
    paragraph.value("style-name") == Some("Source_20_Code")
}

fn note_formulas(root: Element, texts: &mut FormulaTexts) {
    for element in root.all("spreadsheet").flat_map(|sheets| sheets.descendants()) {
        for attribute in element.attributes() {
            match (attribute.name(), element.local_name()) {
                ("formula" | "condition" | "expression", _) | ("value", "condition") => {
                    texts.add_formula(attribute.value());
                }
                ("value", "filter-condition" | "filter-set-item")
                | ("source-field-name", _)
                | ("name", "data-pilot-member") => texts.add(attribute.value()),
                _ => {}
            }
        }
    }
}
