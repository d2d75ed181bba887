//! What a file can turn out to be.

use crate::catalog::{Format, format};

// The ids of the formats that more than one kind of evidence can point to.
pub const GO_I18N: &str = "go-i18n";
pub const I18NEXT: &str = "i18next-json";
pub const ICU: &str = "next-intl-json";
pub const VUE: &str = "vue-i18n-json";

/// What a file turned out to be.
pub enum Identified {
    /// A broken file has its format too, so that reading it tells the line.
    Format(&'static dyn Format),
    /// A catalog in a format that we lack, with that format's name.
    Unsupported(&'static str),
    NotACatalog,
}

/// A file in the format `id`.
pub fn known(id: &str) -> Identified {
    format(id).map_or(Identified::NotACatalog, Identified::Format)
}
