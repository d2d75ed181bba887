//! The tools that need no folder.

mod detect;
mod languages;
mod shared;
mod translate;
mod translate_batch;

pub use shared::{GLOSSARY, SOURCE, TARGET, Term, glossary, source};

use super::Tool;

pub static TOOLS: &[Tool] =
    &[translate::TOOL, detect::TOOL, languages::TOOL, translate_batch::TOOL];
