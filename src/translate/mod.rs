//! Translates the prose of layouts with a model that cannot be trusted to keep anything else.
//!
//! A `Translator` takes each passage through these steps:
//!
//! 1. `cells` turns it into a row of characters and tokens, and `glossary` fixes its terms.
//! 2. `split` cuts it into sentences.
//! 3. `protected` finds what the model must not touch, and `mask` puts a marker in its place.
//! 4. `ask` sends the text through the `queue`, and `flaws` and `echo` judge the answers.
//! 5. `mask` restores the protected spans. Where a marker was lost, `sentence` tries another way.
//! 6. `passages` joins the sentences again, with the target's `punctuation`.
//!
//! With `examples` of a project's own translations, the answer most like them is chosen.

mod access_key;
mod ask;
mod case;
mod cells;
mod echo;
mod entities;
mod examples;
mod flaws;
mod glossary;
mod languages;
mod mask;
mod names;
mod outcome;
mod passages;
mod protected;
mod punctuation;
mod queue;
mod results;
mod sentence;
mod split;
#[cfg(test)]
mod tests;
mod translator;

pub use crate::libretranslate::{Detection, UpstreamError, Usage};
pub use examples::Examples;
pub use glossary::{Glossary, GlossaryTerm};
pub use outcome::{Flaw, Outcome, Translation};
pub use queue::SavedAnswers;
pub use translator::{Job, Translator};
