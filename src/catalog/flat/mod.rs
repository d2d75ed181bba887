//! Catalogs that list their entries line by line.

use super::Format;

pub static FORMATS: &[&dyn Format] = &[];
