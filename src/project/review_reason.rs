//! Why a translation is in the review queue.

use serde::{Deserialize, Serialize};

/// Results and the lock have each as its name in capitals, such as `EQUALS_SOURCE`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ReviewReason {
    /// It is far shorter or longer than its source.
    LengthRatioOutlier,
    /// It is longer than the config or the source entry allows.
    MaxLengthExceeded,
    EqualsSource,
    /// It lacks the translation of a glossary term that its source has.
    GlossaryTermMissed,
    /// It has a word that the glossary forbids in its locale.
    GlossaryForbiddenTerm,
    /// Its placeholders are in another order than the source's.
    IntegrityReordered,
    /// It is a plural form for which the source has no wording.
    PluralFormGuessed,
    /// Its note says that it is part of a URL, and it could not be.
    NotASlug,
    TranslatedInPieces,
    SentenceUntranslated,
    /// It took the place of another translation, which is kept as `previous`.
    TranslationReplaced,
    /// Someone changed it in the file while its source changed too.
    ChangedWithSource,
    /// It is a person's paragraph that left its page.
    ParagraphRemoved,
    /// One that verbatra or a later release has written. It is kept as it is.
    #[serde(untagged)]
    Other(String),
}

impl ReviewReason {
    /// Whether every release of verbatra knows it.
    pub fn is_known_to_verbatra(&self) -> bool {
        matches!(
            self,
            Self::LengthRatioOutlier
                | Self::MaxLengthExceeded
                | Self::EqualsSource
                | Self::GlossaryTermMissed
                | Self::IntegrityReordered
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_reason_that_we_do_not_know_is_written_back_as_it_was_read() {
        let written = json!(["NOT_A_SLUG", "PROVIDER_DEGRADED"]);
        let read: Vec<ReviewReason> = serde_json::from_value(written.clone()).unwrap();
        assert_eq!(read, [ReviewReason::NotASlug, ReviewReason::Other("PROVIDER_DEGRADED".into())]);
        assert_eq!(json!(read), written);
    }
}
