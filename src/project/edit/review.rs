//! What becomes of a machine's translation: the gate refuses it, or it is written, perhaps with
//! reasons for a person to look at it.

use crate::gate::{Refusal, RefusalReason};
use crate::message::{Inline, Layout, Part, Prepared};
use crate::project::state::Slot;
use crate::runtime::redact::REDACTED;
use crate::translate::{Flaw, Glossary, Translation};
use std::ops::RangeInclusive;
use unicode_segmentation::UnicodeSegmentation;

/// verbatra's bounds for a translation's length, as a share of its source's.
const USUAL_LENGTH_RATIO: RangeInclusive<f64> = 0.35..=3.0;
/// Shorter strings vary too much to judge.
const MIN_RATIO_LENGTH: usize = 12;

/// Why a machine's translation deserves a look.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    LengthRatioOutlier,
    MaxLengthExceeded,
    EqualsSource,
    GlossaryTermMissed,
    IntegrityReordered,
    PluralFormGuessed,
    NotASlug,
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
pub enum Strategy {
    Copy(Candidate),
    Translate(Prepared),
    /// The source is no valid message.
    InvalidSource,
}

impl Reason {
    /// The reasons that verbatra has too.
    pub const VERBATRAS: [Self; 5] = [
        Self::LengthRatioOutlier,
        Self::MaxLengthExceeded,
        Self::EqualsSource,
        Self::GlossaryTermMissed,
        Self::IntegrityReordered,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::LengthRatioOutlier => "LENGTH_RATIO_OUTLIER",
            Self::MaxLengthExceeded => "MAX_LENGTH_EXCEEDED",
            Self::EqualsSource => "EQUALS_SOURCE",
            Self::GlossaryTermMissed => "GLOSSARY_TERM_MISSED",
            Self::IntegrityReordered => "INTEGRITY_REORDERED",
            Self::PluralFormGuessed => "PLURAL_FORM_GUESSED",
            Self::NotASlug => "NOT_A_SLUG",
            Self::TranslatedInPieces => "TRANSLATED_IN_PIECES",
            Self::SentenceUntranslated => "SENTENCE_UNTRANSLATED",
            Self::TranslationReplaced => "TRANSLATION_REPLACED",
        }
    }
}

impl Strategy {
    pub fn of(slot: &Slot, locale: &str) -> Self {
        if slot.is_copied() {
            return Self::Copy(Candidate::copy(&slot.source().value));
        }
        let prepared = match &slot.catalog.document {
            Some(document) => document
                .layout(&slot.key)
                .map(|layout| Prepared { layout, has_guessed_forms: false }),
            None => {
                slot.translates.message.prepare_form(locale, slot.form.sample, slot.form.leeway)
            }
        };
        match prepared {
            Some(prepared) if has_words(&prepared.layout) => Self::Translate(prepared),
            Some(prepared) => Self::Copy(Candidate::copy(&prepared.layout.original())),
            None => Self::InvalidSource,
        }
    }
}

impl Candidate {
    pub fn copy(text: &str) -> Self {
        Self { text: text.into(), is_copy: true, ..Self::default() }
    }

    pub fn translated(prepared: &Prepared, translation: Translation) -> Self {
        let Translation { text, flaws, .. } = translation;
        Self { text, flaws, is_copy: false, has_guessed_forms: prepared.has_guessed_forms }
    }

    /// Refuses it, or gives the reasons to review it, if any.
    pub fn judge(&self, slot: &Slot, glossary: &Glossary) -> Result<Vec<Reason>, Refusal> {
        let refused = |reason, why: &str| Err(Refusal { reason, details: vec![why.into()] });
        if self.is_copy {
            return Ok(Vec::new());
        } else if self.flaws.contains(&Flaw::Loop) {
            return refused(RefusalReason::Degenerate, "LibreTranslate repeated itself");
        } else if self.flaws.contains(&Flaw::Empty) {
            return refused(RefusalReason::Empty, "LibreTranslate returned nothing for a sentence");
        }
        admit(slot, &self.text)?;
        Ok(self.reasons(slot, glossary))
    }

    fn reasons(&self, slot: &Slot, glossary: &Glossary) -> Vec<Reason> {
        let (source, text) = (slot.source().value.trim(), self.text.trim());
        let message = &slot.translates.message;
        let is_message = slot.catalog.document.is_none();
        let keeps_source_words =
            self.flaws.contains(&Flaw::Untranslated) || (is_message && message.has_words_in_code());
        let findings = [
            (has_unusual_length(source, text), Reason::LengthRatioOutlier),
            (is_too_long(slot, &self.text), Reason::MaxLengthExceeded),
            (text == source, Reason::EqualsSource),
            (misses_a_term(glossary, source, text), Reason::GlossaryTermMissed),
            (is_message && message.is_reordered_in(text), Reason::IntegrityReordered),
            (slot.form.is_guessed || self.has_guessed_forms, Reason::PluralFormGuessed),
            (is_unfit_as_slug(slot, text), Reason::NotASlug),
            (self.flaws.contains(&Flaw::InPieces), Reason::TranslatedInPieces),
            (keeps_source_words && text != source, Reason::SentenceUntranslated),
        ];
        findings.into_iter().filter_map(|(found, reason)| found.then_some(reason)).collect()
    }
}

/// The gate, and the rule that what a result hid is never written back in its hidden form.
pub fn admit(slot: &Slot, value: &str) -> Result<(), Refusal> {
    if value.matches(REDACTED).count() > slot.source().value.matches(REDACTED).count() {
        let why =
            format!("{REDACTED} stands for a hidden secret. Edit this value in the file itself");
        return Err(Refusal { reason: RefusalReason::Redacted, details: vec![why] });
    }
    let damage = char::REPLACEMENT_CHARACTER;
    if value.contains(damage) && !slot.source().value.contains(damage) {
        let why = "it holds U+FFFD, which stands for a character that was cut in half".into();
        return Err(Refusal { reason: RefusalReason::Degenerate, details: vec![why] });
    }
    slot.check(value)
}

pub fn misses_a_term(glossary: &Glossary, source: &str, text: &str) -> bool {
    let is_missed =
        |(_, wanted): &(&str, &str)| !text.to_lowercase().contains(&wanted.to_lowercase());
    glossary.found_in(source).iter().any(is_missed)
}

fn has_unusual_length(source: &str, text: &str) -> bool {
    let length = |text: &str| text.encode_utf16().count();
    let ratio = length(text) as f64 / length(source) as f64;
    length(source) >= MIN_RATIO_LENGTH && !USUAL_LENGTH_RATIO.contains(&ratio)
}

/// The config's limit for the key goes before the one that the source entry states.
fn is_too_long(slot: &Slot, text: &str) -> bool {
    let limits = &slot.catalog.project.config.max_length;
    let configured = [&*slot.key, &slot.source().key]
        .into_iter()
        .find_map(|key| limits.get(&*slot.catalog.spell(key)).or(limits.get(key)));
    let stated = slot.source().max_length;
    configured.map(|max| max.get()).or(stated).is_some_and(|max| text.graphemes(true).count() > max)
}

/// A note such as Angular's "kebab-case" says that the text is a part of a URL.
fn is_unfit_as_slug(slot: &Slot, text: &str) -> bool {
    let note = slot.source().description.as_deref().unwrap_or_default();
    let fits = |c: char| c == '-' || (c.is_alphanumeric() && !c.is_uppercase());
    note.to_lowercase().contains("kebab-case") && !text.chars().all(fits)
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
