//! The pipeline: split, mask, send, verify, restore.

mod access_key;
mod ask;
mod case;
mod cells;
mod check;
mod echo;
mod entities;
mod glossary;
mod ladder;
mod mask;
mod memory;
mod names;
mod outcome;
mod passages;
mod punctuation;
mod slots;
mod split;
#[cfg(test)]
mod tests;
mod translator;
mod work;

pub use crate::libretranslate::{Detection, UpstreamError, Usage};
pub use glossary::Glossary;
pub use memory::Examples;
pub use outcome::{Flaw, Outcome, Translation};
pub use translator::{Job, Translator};
pub use work::Answers;
