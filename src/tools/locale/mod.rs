//! The tools of a locale project.

use super::Tool;

pub static TOOLS: &[Tool] = &[];
