//! What the strings of a workbook read as.

use crate::document::package::paragraph::Escaping;
use crate::document::package::xml::{Element, ElementExt};

const CELL_ESCAPE_BYTES: usize = "_x000D_".len();

/// What a string element reads as.
pub fn text_of(string: Element) -> String {
    if string.local_name() == "v" {
        return unescaped(&string.own_text());
    }
    let is_shown =
        |text: &Element| text.parent().is_some_and(|parent| parent.local_name() != "rPh");
    string.all("t").filter(is_shown).map(|text| unescaped(&text.own_text())).collect()
}

/// `text` with each `_x000D_` and the like read as its character.
pub fn unescaped(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let escaped = Escaping::cell_escape(text);
        plain.push(escaped.unwrap_or(first));
        text = &text[if escaped.is_some() { CELL_ESCAPE_BYTES } else { first.len_utf8() }..];
    }
    plain
}
