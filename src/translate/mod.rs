//! The pipeline: split, mask, send, verify, restore.

mod case;
mod cells;
mod check;
mod glossary;
mod ladder;
mod mask;
mod names;
mod outcome;
mod passages;
mod split;
#[cfg(test)]
mod tests;
mod translator;
mod work;

pub use crate::libretranslate::{Detection, UpstreamError, Usage};
pub use glossary::Glossary;
pub use outcome::{Flaw, Outcome, Translation};
pub use translator::{Job, Translator};
