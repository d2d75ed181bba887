//! How each format spells characters inside its XML.

use crate::document::package::xml;

/// How characters are written in a place.
#[derive(Clone, PartialEq)]
pub enum Escaping {
    Content,
    Attribute,
    /// Excel reads `_x0041_` as the letter A.
    Cell,
    /// In the header or footer of an Excel sheet, `&` starts a code.
    SheetHeader,
    /// OpenDocument drops a space after another one, unless it is written as this element.
    CollapsingSpaces {
        space: String,
    },
}

impl Escaping {
    pub(super) fn escaped(&self, text: &str, mut follows_space: bool) -> String {
        let mut xml = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            match (self, c) {
                (Self::Cell, '_') if Self::cell_escape(&text[at..]).is_some() => xml += "_x005F_",
                (Self::SheetHeader, '&') => xml += "&amp;&amp;",
                (Self::CollapsingSpaces { space }, ' ') if follows_space => xml += space,
                _ => xml::escape(c, *self == Self::Attribute, &mut xml),
            }
            follows_space = c == ' ';
        }
        xml
    }

    /// The character that `text` starts with, if that is spelled as `_x000D_` is.
    pub fn cell_escape(text: &str) -> Option<char> {
        let digits = text.strip_prefix("_x")?.get(..5)?.strip_suffix('_')?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }
}
