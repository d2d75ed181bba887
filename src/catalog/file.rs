//! A catalog's text, with what a format must know to read it.

/// One locale's catalog, decoded and without a BOM. A missing file has the empty text.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub text: &'a str,
    pub locale: &'a str,
    /// Whether it is the catalog that the others are translated from.
    pub is_source: bool,
}

impl File<'_> {
    /// Whether it is missing, or holds only white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}
