//! What must be known of a whole workbook before any of its strings is translated.

use super::content_types::{PartKind, TypedPart};
use super::{cell_text, properties};
use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::formulas::FormulaTexts;
use crate::document::package::paragraph::RunStyle;
use crate::document::package::xml::{Element, ElementExt};
use std::collections::{HashMap, HashSet};

/// The children of `workbook` that may come before `calcPr`, last first.
const BEFORE_CALCULATION: [&str; 4] =
    ["definedNames", "externalReferences", "functionGroups", "sheets"];

/// The formulas, tables and fonts of a workbook. It is empty for a Word file or a deck.
#[derive(Default)]
pub struct Workbook {
    pub formula_texts: FormulaTexts,
    /// The font of each cell format.
    fonts: Vec<RunStyle>,
    /// For each shared string, by its index, the format of a cell that shows it.
    string_formats: HashMap<usize, usize>,
    strings_read: usize,
    table_headers: HashSet<String>,
    /// Strings in several styles. As a table's header, one would be translated unlike its name.
    styled_strings: HashSet<String>,
    sheet_names: Vec<String>,
    /// Whether a formula makes a reference out of text, which may be a sheet's name in a cell.
    has_indirect: bool,
}

impl Workbook {
    /// Reads all `parts` once, before any is laid out.
    pub fn survey(archive: &Archive, parts: &[TypedPart]) -> Result<Self, PackageError> {
        let mut workbook = Self::default();
        if !parts.iter().any(|part| part.kind == PartKind::Workbook) {
            return Ok(workbook);
        }
        for part in parts {
            archive.read(&part.name, |root| match part.kind {
                PartKind::SheetStyles => workbook.fonts = fonts(root),
                _ => root.descendants().for_each(|element| workbook.note(element)),
            })?;
        }
        for header in workbook.table_headers.intersection(&workbook.styled_strings) {
            workbook.formula_texts.add(header);
        }
        if workbook.has_indirect {
            for name in &workbook.sheet_names {
                workbook.formula_texts.add(name);
            }
        }
        Ok(workbook)
    }

    /// The font of the cell that shows `string`. It is asked about each shared string in turn.
    pub fn font_of(&mut self, string: Element) -> RunStyle {
        let format = if string.local_name() == "si" {
            self.strings_read += 1;
            self.string_formats.get(&(self.strings_read - 1)).copied()
        } else {
            string.parent().and_then(|cell| index(cell.value("s")))
        };
        self.fonts.get(format.unwrap_or(0)).cloned().unwrap_or_default()
    }

    fn note(&mut self, element: Element) {
        let value = |name| cell_text::unescaped(element.value(name).unwrap_or_default());
        match element.local_name() {
            "f"
            | "formula"
            | "formula1"
            | "formula2"
            | "definedName"
            | "calculatedColumnFormula"
            | "totalsRowFormula" => {
                let formula = cell_text::unescaped(&element.own_text());
                self.has_indirect |= formula.contains("INDIRECT(");
                self.formula_texts.add_formula(&formula);
            }
            "filter" | "customFilter" => self.formula_texts.add(&value("val")),
            // The fields and the items of a pivot table.
            "cacheField" => self.formula_texts.add(&value("name")),
            "s" => self.formula_texts.add(&value("v")),
            "sheet" => self.sheet_names.push(value("name")),
            "tableColumn" => self.note_header(element),
            "si" | "is" if element.child("r").is_some() => {
                self.styled_strings.insert(cell_text::text_of(element));
            }
            "c" if element.value("t") == Some("s") => {
                let string = index(element.child("v").and_then(|value| value.text()));
                if let (Some(string), Some(format)) = (string, index(element.value("s"))) {
                    self.string_formats.insert(string, format);
                }
            }
            _ => {}
        }
    }

    fn note_header(&mut self, column: Element) {
        for written in ["name", "totalsRowLabel"].into_iter().filter_map(|name| column.value(name))
        {
            let header = cell_text::unescaped(written);
            // A query fills its columns by name, and an escape would make the name unlike its cell.
            if header != written || column.value("queryTableFieldId").is_some() {
                self.formula_texts.add(&header);
            }
            self.table_headers.insert(header);
        }
    }
}

/// A formula such as `=A1` keeps its last result, which is text in the source language. Where
/// there is one, the workbook asks to be calculated again when it is opened.
pub fn ask_for_recalculation(
    archive: &mut Archive,
    parts: &[TypedPart],
) -> Result<(), PackageError> {
    let Some(workbook) = parts.iter().find(|part| part.kind == PartKind::Workbook) else {
        return Ok(());
    };
    let mut has_text_result = false;
    for sheet in parts.iter().filter(|part| part.kind == PartKind::Sheet) {
        has_text_result |= archive.text(&sheet.name)?.text.contains(" t=\"str\"");
    }
    if !has_text_result {
        return Ok(());
    }
    archive.edit(&workbook.name, |root, edits| {
        if let Some(calculation) = root.child("calcPr") {
            edits.set_attribute(calculation, "fullCalcOnLoad", "1");
        } else if let Some(previous) = BEFORE_CALCULATION.iter().find_map(|name| root.child(name)) {
            let end = previous.range().end;
            edits.replace(end..end, &format!("<{}calcPr fullCalcOnLoad=\"1\"/>", root.prefix()));
        }
    })
}

fn fonts(styles: Element) -> Vec<RunStyle> {
    let list = |name| styles.child(name).into_iter().flat_map(ElementExt::elements);
    let fonts: Vec<_> = list("fonts").map(|font| properties::look(Some(font))).collect();
    let font_of = |format: Element| fonts.get(index(format.value("fontId"))?).cloned();
    list("cellXfs").map(|format| font_of(format).unwrap_or_default()).collect()
}

fn index(written: Option<&str>) -> Option<usize> {
    written?.trim().parse().ok()
}
