//! Catalogs that are trees of strings: JSON and YAML.

use super::Format;

pub static FORMATS: &[&dyn Format] = &[];
