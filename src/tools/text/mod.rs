//! The tools that need no folder.

use super::Tool;

pub static TOOLS: &[Tool] = &[];
