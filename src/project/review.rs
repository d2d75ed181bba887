//! What becomes of a machine's translation: the gate refuses it, or it is written, perhaps with
//! reasons for a person to look at it.

use super::{Config, Slot};
use crate::gate::{Refusal, RefusalReason};
use crate::message::{Inline, Layout, Part, Prepared};
use crate::runtime::redact::REDACTED;
use crate::translate::{Flaw, Glossary, Translation};
use std::ops::RangeInclusive;
use unicode_segmentation::UnicodeSegmentation;

/// verbatra's bounds for a translation's length, as a share of its source's.
const USUAL_LENGTH_RATIO: RangeInclusive<f64> = 0.35..=3.0;
/// Shorter strings vary too much to judge.
const MIN_RATIO_LENGTH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    LengthRatioOutlier,
    MaxLengthExceeded,
    EqualsSource,
    GlossaryTermMissed,
    IntegrityReordered,
    PluralFormGuessed,
    TranslatedInPieces,
    SentenceUntranslated,
    TranslationReplaced,
}

/// A value for a key that no person has looked at.
#[derive(Clone, Default)]
pub struct Candidate {
    pub text: String,
    /// It is the source's own text, which holds no words.
    pub is_copy: bool,
    pub has_guessed_forms: bool,
    pub flaws: Vec<Flaw>,
}

/// How to get a candidate.
pub enum Way {
    Copy(Candidate),
    Translate(Draft),
    /// The source is no valid message.
    None,
}

pub struct Draft {
    pub layout: Layout,
    pub has_guessed_forms: bool,
}

impl Reason {
    pub fn code(self) -> &'static str {
        match self {
            Self::LengthRatioOutlier => "LENGTH_RATIO_OUTLIER",
            Self::MaxLengthExceeded => "MAX_LENGTH_EXCEEDED",
            Self::EqualsSource => "EQUALS_SOURCE",
            Self::GlossaryTermMissed => "GLOSSARY_TERM_MISSED",
            Self::IntegrityReordered => "INTEGRITY_REORDERED",
            Self::PluralFormGuessed => "PLURAL_FORM_GUESSED",
            Self::TranslatedInPieces => "TRANSLATED_IN_PIECES",
            Self::SentenceUntranslated => "SENTENCE_UNTRANSLATED",
            Self::TranslationReplaced => "TRANSLATION_REPLACED",
        }
    }

    pub fn is_verbatras(self) -> bool {
        use Reason::*;
        !matches!(
            self,
            PluralFormGuessed | TranslatedInPieces | SentenceUntranslated | TranslationReplaced
        )
    }
}

impl Way {
    pub fn of(slot: &Slot, locale: &str) -> Self {
        let source = slot.source();
        if source.is_not_prose || source.value.trim().is_empty() {
            return Self::Copy(Candidate::copy(&source.value));
        }
        match slot.message().prepare(locale, slot.sample) {
            Some(Prepared { layout, has_guessed_forms }) if has_words(&layout) => {
                Self::Translate(Draft { layout, has_guessed_forms })
            }
            Some(prepared) => Self::Copy(Candidate::copy(&prepared.layout.original())),
            None => Self::None,
        }
    }
}

impl Draft {
    pub fn candidate(&self, translation: Translation) -> Candidate {
        let Translation { text, flaws, .. } = translation;
        Candidate { text, flaws, is_copy: false, has_guessed_forms: self.has_guessed_forms }
    }
}

impl Candidate {
    pub fn copy(text: &str) -> Self {
        Self { text: text.into(), is_copy: true, ..Self::default() }
    }

    pub fn judge(
        &self,
        slot: &Slot,
        config: &Config,
        glossary: &Glossary,
    ) -> Result<Vec<Reason>, Refusal> {
        let has = |flaw| self.flaws.contains(&flaw);
        let refused = |reason, why: &str| Err(Refusal { reason, details: vec![why.into()] });
        if self.is_copy {
            return Ok(Vec::new());
        } else if has(Flaw::Loop) {
            return refused(RefusalReason::Degenerate, "LibreTranslate repeated itself");
        } else if has(Flaw::Empty) {
            return refused(RefusalReason::Empty, "LibreTranslate returned nothing for a sentence");
        }
        admit(slot, &self.text)?;

        let (source, text) = (slot.source().value.trim(), self.text.trim());
        let length = |text: &str| text.encode_utf16().count();
        let ratio = length(text) as f64 / length(source) as f64;
        let is_outlier = length(source) >= MIN_RATIO_LENGTH && !USUAL_LENGTH_RATIO.contains(&ratio);
        let max_length =
            config.max_length.get(&*slot.key).or(config.max_length.get(&slot.source().key));
        let is_too_long =
            max_length.is_some_and(|max| self.text.graphemes(true).count() > max.get());
        let keeps_source_words = has(Flaw::Untranslated) || slot.message().has_words_in_code();
        let findings = [
            (is_outlier, Reason::LengthRatioOutlier),
            (is_too_long, Reason::MaxLengthExceeded),
            (text == source, Reason::EqualsSource),
            (misses_a_term(glossary, source, text), Reason::GlossaryTermMissed),
            (slot.message().is_reordered_in(text), Reason::IntegrityReordered),
            (slot.is_guessed || self.has_guessed_forms, Reason::PluralFormGuessed),
            (has(Flaw::InPieces), Reason::TranslatedInPieces),
            (keeps_source_words && text != source, Reason::SentenceUntranslated),
        ];
        Ok(findings.into_iter().filter_map(|(found, reason)| found.then_some(reason)).collect())
    }
}

/// The gate, and the rule that what a result hid is never written back in its hidden form.
pub fn admit(slot: &Slot, value: &str) -> Result<(), Refusal> {
    if value.matches(REDACTED).count() > slot.source().value.matches(REDACTED).count() {
        let why =
            format!("{REDACTED} stands for a hidden secret. Edit this value in the file itself");
        return Err(Refusal { reason: RefusalReason::Redacted, details: vec![why] });
    }
    slot.check(value)
}

pub fn misses_a_term(glossary: &Glossary, source: &str, text: &str) -> bool {
    let is_missed =
        |(_, wanted): &(&str, &str)| !text.to_lowercase().contains(&wanted.to_lowercase());
    glossary.found_in(source).iter().any(is_missed)
}

fn has_words(layout: &Layout) -> bool {
    let mut layouts = vec![layout];
    while let Some(layout) = layouts.pop() {
        for part in &layout.parts {
            let Part::Prose(passage) = part else { continue };
            for inline in &passage.inlines {
                match inline {
                    Inline::Text(text) if text.contains(char::is_alphabetic) => return true,
                    Inline::Text(_) => {}
                    Inline::Token(token) => layouts.push(&token.content),
                }
            }
        }
    }
    false
}
