//! The result of a job: its translations, their flaws, and the error that may have cut it short.

use crate::libretranslate::{Detection, TextOptions, UpstreamError};
use crate::runtime::{Failure, NAME, Progress, Warning, excerpt};

/// Enough of a sentence to find it.
const MAX_QUOTED_CHARS: usize = 60;

/// What went wrong with a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// It was translated piece by piece, so its grammar may be wrong.
    InPieces,
    /// The model repeated itself.
    Loop,
    /// The model gave no word back.
    Empty,
    /// It came back in the source language.
    Untranslated,
    /// The model added a tag or a placeholder to plain text.
    Markup,
}

impl Flaw {
    /// The warning for `count` sentences, of which `first` is one.
    fn warning(self, count: usize, first: &str) -> Warning {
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

/// The flaws of one layout's sentences, by kind.
#[derive(Default)]
pub(super) struct FlawTally(Vec<FlawCount>);

struct FlawCount {
    flaw: Flaw,
    sentences: usize,
    first_words: String,
}

impl FlawTally {
    pub fn add(&mut self, flaw: Flaw, words: String) {
        match self.0.iter_mut().find(|count| count.flaw == flaw) {
            Some(count) => count.sentences += 1,
            None => self.0.push(FlawCount { flaw, sentences: 1, first_words: words }),
        }
    }

    pub fn into_translation(self, text: String) -> Translation {
        let warning = |count: &FlawCount| count.flaw.warning(count.sentences, &count.first_words);
        Translation {
            text,
            alternatives: Vec::new(),
            flaws: self.0.iter().map(|count| count.flaw).collect(),
            warnings: self.0.iter().map(warning).collect(),
        }
    }
}

/// One translated layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translation {
    pub text: String,
    pub alternatives: Vec<String>,
    /// After `Loop`, `Empty` or `Markup`, that sentence stands in the source language.
    pub flaws: Vec<Flaw>,
    /// The same flaws, as messages for the caller.
    pub warnings: Vec<Warning>,
}

/// The result of a job, also of one that an error cut short.
pub struct Outcome {
    /// One for each layout, or `None` where it was not finished.
    pub translations: Vec<Option<Translation>>,
    pub error: Option<UpstreamError>,
    /// The codes that were sent. `source` is `auto` if nothing was detected.
    pub source: String,
    pub target: String,
    pub detected: Option<Detection>,
    /// Doubts about the languages, such as an unsure detection.
    pub warnings: Vec<Warning>,
    /// How many sentences were finished.
    pub progress: Progress,
}

impl Outcome {
    /// An outcome with no translations yet. `sample` is the text that was detected, if any was.
    pub(super) fn new(
        options: TextOptions,
        sample: &str,
        error: Option<UpstreamError>,
        progress: Progress,
    ) -> Self {
        let TextOptions { pair, detected, .. } = options;
        let is_one_language = pair.is_one_language();
        let (target, mut warnings) = (pair.target, pair.warnings);
        warnings.extend(detected.as_ref().and_then(|found| found.doubt(sample, "the text")));
        if is_one_language {
            let message =
                format!("The source and the target are both {target}, so nothing was translated.");
            warnings.push(Warning::new("SAME_LANGUAGE", message));
        }
        let source = pair.source.unwrap_or("auto".into());
        Self { translations: Vec::new(), error, source, target, detected, warnings, progress }
    }

    /// The translation of a job of one layout, with all warnings. It fails if the job was cut
    /// short, since a part must never pass for the whole.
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
