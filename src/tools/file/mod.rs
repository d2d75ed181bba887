//! The tool that translates a file.

use super::Tool;

pub static TOOLS: &[Tool] = &[];
