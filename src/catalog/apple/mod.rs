//! Apple's catalogs.

use super::Format;

pub static FORMATS: &[&dyn Format] = &[];
