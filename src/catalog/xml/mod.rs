//! Catalogs in XML.

use super::Format;

pub static FORMATS: &[&dyn Format] = &[];
