//! The tools that need no folder.

mod detect;
mod languages;
mod shared;
mod translate;
mod translate_batch;

pub use shared::{FLAVOR, FRONT_MATTER, GLOSSARY, MarkdownArguments, SOURCE, TermArgument, source};
pub use translate_batch::MAX_TARGETS;

use super::Tool;

pub static TOOLS: &[Tool] =
    &[translate::TOOL, detect::TOOL, languages::TOOL, translate_batch::TOOL];
