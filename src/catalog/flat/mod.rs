//! Catalogs that list their entries line by line.

mod fluent;
mod gettext;
mod ini;
mod lines;
mod properties;
#[cfg(test)]
mod testing;

use super::edits::{grouped, latest};
use super::{CatalogError, Format};

pub static FORMATS: &[&dyn Format] =
    &[&gettext::Gettext, &properties::Properties, &ini::Ini, &fluent::Fluent];

fn invalid(text: &str, offset: usize, cause: impl Into<String>) -> CatalogError {
    CatalogError::at("INVALID_STRUCTURE", text, offset, cause)
}
