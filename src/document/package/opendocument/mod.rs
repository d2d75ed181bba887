//! OpenDocument: the texts, presentations and spreadsheets of LibreOffice. All three hold their
//! words in the same two elements, `text:p` and `text:h`.

mod language;
mod styles;
mod text;

pub use language::finish;

use super::PackageError;
use super::archive::Archive;
use super::formulas::FormulaTexts;
use super::paragraph::Paragraph;
use super::parts::PartLayouts;
use super::walk::{self, Reading, Vocabulary};
use super::xml::{Element, ElementExt, Name, Namespace};
use roxmltree::Attribute;
use styles::Styles;

pub const MANIFEST: &str = "META-INF/manifest.xml";
const CONTENT: &str = "content.xml";
/// It holds the headers and footers too.
const STYLES: &str = "styles.xml";

pub fn read(archive: &Archive, layouts: &mut PartLayouts) -> Result<(), PackageError> {
    if archive.read(MANIFEST, |root| root.all("encryption-data").next().is_some())? {
        return Err(PackageError::Password);
    }
    let mut formula_texts = FormulaTexts::default();
    // A chart is a document of its own, in a folder.
    let embedded = archive.names().filter(|name| name.ends_with("/content.xml"));
    let styles = archive.has(STYLES).then_some(STYLES);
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
    fn element<'x>(&mut self, element: Element<'x>) -> Reading<'x> {
        use Namespace::{Draw, Svg, Text};
        match element.name() {
            Name(Text, "p" | "h") if self.shows_value(element) || is_code(element) => Reading::Copy,
            Name(Text, "p" | "h") => Reading::Paragraph(text::paragraph(element, &self.styles)),
            Name(Svg, "title" | "desc") | Name(Text, "index-title-template") => {
                Reading::text(element)
            }
            Name(Text, "tracked-changes" | "bibliography") => Reading::Copy,
            Name(Draw, "frame") if element.value("placeholder") == Some("true") => Reading::Copy,
            Name(Namespace::Table, "tracked-changes") => Reading::Copy,
            _ => Reading::Children,
        }
    }

    fn attribute<'x>(
        &mut self,
        element: Element<'x>,
        attribute: &Attribute,
    ) -> Option<Paragraph<'x>> {
        let is_read = match (attribute.name(), element.local_name()) {
            ("title", "help-message" | "error-message") => true,
            // Where a cell has this attribute, it counts for more than the cell's paragraphs.
            ("string-value", "table-cell") => {
                element.value("formula").is_none() && !self.formula_texts.keeps(attribute.value())
            }
            _ => false,
        };
        is_read.then(|| Paragraph::attribute(attribute))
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
