//! What a job comes to.

use crate::libretranslate::{Detection, UpstreamError};
use crate::runtime::{Failure, NAME, Progress, Warning, excerpt};

/// Enough of a sentence to find it.
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    InPieces,
    Loop,
    Empty,
    Untranslated,
    Markup,
}

impl Flaw {
    /// The warning for `count` sentences, of which `first` is one.
    pub(super) fn warning(self, count: usize, first: &str) -> Warning {
        let (code, what) = match self {
            Self::InPieces => (
                "TRANSLATED_IN_PIECES",
                "The model lost a protected part, so the words around it were translated piece by \
                 piece. Check the grammar",
            ),
            Self::Loop => {
                ("DEGENERATE_OUTPUT", "The model answered with a loop, so the source was kept")
            }
            Self::Empty => {
                ("EMPTY_OUTPUT", "The model answered with nothing, so the source was kept")
            }
            Self::Markup => (
                "INVENTED_MARKUP",
                "The model added a tag or a placeholder, so the source was kept",
            ),
            Self::Untranslated => ("UNTRANSLATED", "The text came back in the source language"),
        };
        let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        Warning::new(code, format!("{what}: \"{}\"{more}.", excerpt(first, MAX_QUOTED_CHARS)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translation {
    pub text: String,
    pub alternatives: Vec<String>,
    /// After `Loop`, `Empty` or `Markup`, that sentence stands in the source language.
    pub flaws: Vec<Flaw>,
    /// The flaws, in words.
    pub warnings: Vec<Warning>,
}

pub struct Outcome {
    /// One for each layout, or `None` where it was not finished.
    pub translations: Vec<Option<Translation>>,
    pub error: Option<UpstreamError>,
    /// The codes that were sent. `source` is `auto` if nothing was detected.
    pub source: String,
    pub target: String,
    pub detected: Option<Detection>,
    /// About the languages.
    pub warnings: Vec<Warning>,
    /// In sentences.
    pub progress: Progress,
}

impl Outcome {
    /// For a job of one layout: its translation and all warnings. A part is never passed off as whole.
    pub fn into_whole(mut self) -> Result<(Translation, Vec<Warning>), Failure> {
        let Some(error) = self.error else {
            let translation = self.translations.pop().flatten().unwrap_or_default();
            self.warnings.extend(translation.warnings.iter().cloned());
            return Ok((translation, self.warnings));
        };
        let (Progress { done, total }, is_out_of_time) = (self.progress, error.is_out_of_time());
        let mut failure = Failure::from(error);
        if done > 0 || is_out_of_time {
            failure.error += &format!(
                " It had translated {done} of {total} sentences, and gives no partial text. The \
                 terminal has no time limit: {NAME} translate --to {} --file PATH",
                excerpt(&self.target, MAX_QUOTED_CHARS)
            );
        }
        Err(failure)
    }
}
