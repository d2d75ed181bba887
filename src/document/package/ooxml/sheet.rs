//! Excel's text: the strings of cells, comments, the messages of validations, headers and footers.
//! A cell's type and its formula stand elsewhere and are never touched, so text stays text.

use super::cell_text::{text_of, unescaped};
use super::properties;
use super::workbook::Workbook;
use crate::document::package::paragraph::{
    Escaping, Markup, MarkupKind, RunStyle, StyledParagraph,
};
use crate::document::package::walk::{AttributeReading, ElementReading};
use crate::document::package::xml::{self, Element, ElementExt};
use roxmltree::Attribute;

/// Excel calls a file damaged if it holds more in a cell, a message or a message's title.
const MAX_CELL_CHARS: usize = 32_767;
const MAX_MESSAGE_CHARS: usize = 255;
const MAX_TITLE_CHARS: usize = 32;

/// What is to be done with an element of a sheet, or of the shared strings.
pub fn reading<'x>(element: Element<'x>, workbook: &mut Workbook) -> ElementReading<'x> {
    match element.local_name() {
        "si" | "is" => {
            let cell = string(element, workbook.font_of(element));
            if workbook.formula_texts.keeps(&cell.text()) {
                ElementReading::Copy
            } else {
                ElementReading::Paragraph(cell)
            }
        }
        "v" if is_literal_text(element) && !workbook.formula_texts.keeps(&text_of(element)) => {
            let mut cell =
                StyledParagraph::plain(element.content(), &text_of(element), Escaping::Cell);
            cell.max_chars = MAX_CELL_CHARS;
            ElementReading::Paragraph(cell)
        }
        // Older programs find a threaded comment by this note, which only repeats it.
        "comment" if text_of(element).starts_with("[Threaded comment]") => ElementReading::Copy,
        "text" => ElementReading::Paragraph(string(element, RunStyle::default())),
        "oddHeader" | "oddFooter" | "evenHeader" | "evenFooter" | "firstHeader" | "firstFooter" => {
            ElementReading::Paragraph(header(element))
        }
        _ => ElementReading::Children,
    }
}

/// An attribute of a validation or of a table's column. A column's name must equal its header
/// cell, and does so afterwards because the same words get the same translation.
pub fn attribute(attribute: &Attribute, workbook: &mut Workbook) -> AttributeReading {
    let max_chars = match attribute.name() {
        "prompt" | "error" => MAX_MESSAGE_CHARS,
        "promptTitle" | "errorTitle" => MAX_TITLE_CHARS,
        "name" | "totalsRowLabel"
            if !workbook.formula_texts.keeps(&unescaped(attribute.value())) =>
        {
            MAX_CELL_CHARS
        }
        _ => return AttributeReading::Copy,
    };
    AttributeReading::ShortProse { max_chars }
}

/// Some programs store a text as if it were the result of a formula, in a cell that has none.
fn is_literal_text(value: Element) -> bool {
    value.parent().is_some_and(|cell| cell.value("t") == Some("str") && cell.child("f").is_none())
}

/// A run with no properties has the `cell_font`. Pronunciations are lost with their words.
fn string(element: Element, cell_font: RunStyle) -> StyledParagraph {
    let content = element.content();
    let end = element.child("phoneticPr").map_or(content.end, |settings| settings.range().start);
    let mut paragraph = StyledParagraph::new(content.start..end, Escaping::Cell);
    paragraph.max_chars = MAX_CELL_CHARS;
    let prefix = element.prefix();
    let (start, end) = (format!("<{prefix}t>"), format!("</{prefix}t>"));
    if element.child("r").is_none() {
        paragraph.push_text(
            &text_of(element),
            RunStyle { start, end, is_trimmed: true, ..RunStyle::default() },
        );
        return paragraph;
    }
    let (start, end) = (format!("<{prefix}r>{start}"), format!("{end}</{prefix}r>"));
    let bare = RunStyle { start, end, is_trimmed: true, ..cell_font };
    // Excel leaves out only the first run's properties, so a run that spells them out goes first.
    for run in element.elements().filter(|run| run.child("rPr").is_some()) {
        paragraph.push_text("", properties::run_style(run));
    }
    for run in element.elements().filter(|run| ["r", "t"].contains(&run.local_name())) {
        let has_properties = run.child("rPr").is_some();
        let style = if has_properties { properties::run_style(run) } else { bare.clone() };
        paragraph.push_text(&text_of(run), style);
    }
    paragraph
}

/// In `&LPage &P`, `&L` starts the left section and `&P` is the page's number.
fn header(element: Element) -> StyledParagraph {
    let mut paragraph = StyledParagraph::new(element.content(), Escaping::SheetHeader);
    paragraph.max_chars = MAX_MESSAGE_CHARS;
    let text = element.own_text();
    let mut rest = text.as_str();
    while let Some((words, after)) = rest.split_once('&') {
        paragraph.push_text(words, RunStyle::default());
        let (code, after) = after.split_at(code_length(after));
        if code == "&" {
            paragraph.push_text(code, RunStyle::default());
        } else {
            let is_value = ["A", "D", "F", "N", "P", "T", "Z"].contains(&code);
            let mut written = String::from("&amp;");
            code.chars().for_each(|c| xml::escape(c, false, &mut written));
            paragraph.push(Markup::new(
                if is_value { MarkupKind::Word } else { MarkupKind::Break },
                written,
            ));
        }
        rest = after;
    }
    paragraph.push_text(rest, RunStyle::default());
    paragraph
}

/// The length of the code after an `&`: a font in quotes, a size, a colour, or one letter.
fn code_length(code: &str) -> usize {
    match code.chars().next() {
        Some('"') => code[1..].find('"').map_or(code.len(), |end| end + 2),
        Some('0'..='9') => code.find(|c: char| !c.is_ascii_digit()).unwrap_or(code.len()),
        Some('K') => code.floor_char_boundary("KFF0000".len()),
        Some(letter) => letter.len_utf8(),
        None => 0,
    }
}
