//! What becomes of a machine's translation: the gate refuses it, or it is written, perhaps with
//! reasons for a person to look at it.

use crate::gate::{Refusal, RefusalReason};
use crate::message::{Inline, Layout, Part, Prepared};
use crate::project::ReviewReason;
use crate::project::glossary::LocaleGlossary;
use crate::project::state::Slot;
use crate::runtime::redact::REDACTED;
use crate::translate::{Flaw, Translation};
use std::ops::RangeInclusive;
use unicode_segmentation::UnicodeSegmentation;

/// verbatra's bounds for a translation's length, as a share of its source's.
const USUAL_LENGTH_RATIO: RangeInclusive<f64> = 0.35..=3.0;
/// Shorter strings vary too much to judge.
const MIN_RATIO_LENGTH: usize = 12;

/// A value for a key that has not passed the gate yet.
#[derive(Clone, Default)]
pub struct Candidate {
    pub text: String,
    /// Whether it is a copy of a source that has nothing to translate.
    pub is_copy: bool,
    /// Whether it has a plural branch for which the source has no wording.
    pub has_guessed_forms: bool,
    pub flaws: Vec<Flaw>,
}

/// How to get a candidate.
pub enum ValueSource {
    /// The source has no words, so nothing is sent.
    Copy(Candidate),
    /// LibreTranslate gets this.
    Translate(Prepared),
    /// The source is no valid message.
    InvalidSource,
}

impl ValueSource {
    /// How to get a value for `slot` in `locale`.
    pub fn of(slot: &Slot, locale: &str) -> Self {
        if slot.is_copied() {
            return Self::Copy(Candidate::copy(&slot.source_entry().value));
        }
        let prepared = match &slot.source.document {
            Some(document) => document
                .layout(&slot.key)
                .map(|layout| Prepared { layout, has_guessed_forms: false }),
            None => slot.translated_from.message.prepare_form(
                locale,
                slot.form.sample,
                slot.form.leeway,
                slot.source.set().new_categories(),
            ),
        };
        match prepared {
            Some(prepared) if has_words(&prepared.layout) => Self::Translate(prepared),
            Some(prepared) => Self::Copy(Candidate::copy(&prepared.layout.original())),
            None => Self::InvalidSource,
        }
    }
}

impl Candidate {
    /// A copy of the source's `text`.
    pub fn copy(text: &str) -> Self {
        Self { text: text.into(), is_copy: true, ..Self::default() }
    }

    /// What LibreTranslate made of `prepared`.
    pub fn translated(prepared: &Prepared, translation: Translation) -> Self {
        let Translation { text, flaws, .. } = translation;
        Self { text, flaws, is_copy: false, has_guessed_forms: prepared.has_guessed_forms }
    }

    /// Refuses it, or gives the reasons to review it, if any.
    pub fn judge(
        &self,
        slot: &Slot,
        glossary: &LocaleGlossary,
    ) -> Result<Vec<ReviewReason>, Refusal> {
        let refused = |reason, why: &str| Err(Refusal { reason, details: vec![why.into()] });
        if self.is_copy {
            return Ok(Vec::new());
        }
        if self.flaws.contains(&Flaw::Loop) {
            return refused(RefusalReason::Degenerate, "LibreTranslate repeated itself");
        }
        if self.flaws.contains(&Flaw::Empty) {
            return refused(RefusalReason::Empty, "LibreTranslate returned nothing for a sentence");
        }
        check_value(slot, &self.text)?;
        Ok(self.reasons(slot, glossary))
    }

    fn reasons(&self, slot: &Slot, glossary: &LocaleGlossary) -> Vec<ReviewReason> {
        let (source, text) = (slot.source_entry().value.trim(), self.text.trim());
        let message = &slot.translated_from.message;
        let is_message = slot.source.document.is_none();
        let keeps_source_words =
            self.flaws.contains(&Flaw::Untranslated) || (is_message && message.has_words_in_code());
        let findings = [
            (has_unusual_length(source, text), ReviewReason::LengthRatioOutlier),
            (is_too_long(slot, &self.text), ReviewReason::MaxLengthExceeded),
            (text == source, ReviewReason::EqualsSource),
            (glossary.misses_a_term(source, text), ReviewReason::GlossaryTermMissed),
            (glossary.has_forbidden_word(source, text), ReviewReason::GlossaryForbiddenTerm),
            (is_message && message.is_reordered_in(text), ReviewReason::IntegrityReordered),
            (slot.form.is_guessed || self.has_guessed_forms, ReviewReason::PluralFormGuessed),
            (is_unfit_as_slug(slot, text), ReviewReason::NotASlug),
            (self.flaws.contains(&Flaw::InPieces), ReviewReason::TranslatedInPieces),
            (keeps_source_words && text != source, ReviewReason::SentenceUntranslated),
        ];
        findings.into_iter().filter(|(applies, _)| *applies).map(|(_, reason)| reason).collect()
    }
}

/// Whether `value` may be written for `slot`. It must pass the gate, and must not hold the marks
/// that stand for a hidden secret or a damaged character.
pub fn check_value(slot: &Slot, value: &str) -> Result<(), Refusal> {
    if value.matches(REDACTED).count() > slot.source_entry().value.matches(REDACTED).count() {
        let why =
            format!("{REDACTED} stands for a hidden secret. Edit this value in the file itself");
        return Err(Refusal { reason: RefusalReason::Redacted, details: vec![why] });
    }
    let damage = char::REPLACEMENT_CHARACTER;
    if value.contains(damage) && !slot.source_entry().value.contains(damage) {
        let why = "it holds U+FFFD, which stands for a character that was cut in half".into();
        return Err(Refusal { reason: RefusalReason::Degenerate, details: vec![why] });
    }
    slot.check(value)
}

fn has_unusual_length(source: &str, text: &str) -> bool {
    let length = |text: &str| text.encode_utf16().count();
    let ratio = length(text) as f64 / length(source) as f64;
    length(source) >= MIN_RATIO_LENGTH && !USUAL_LENGTH_RATIO.contains(&ratio)
}

/// The config's limit for the key goes before the one that the source entry states.
fn is_too_long(slot: &Slot, text: &str) -> bool {
    let limits = &slot.source.project.config.max_length;
    let configured = [&*slot.key, &slot.source_entry().key]
        .into_iter()
        .find_map(|key| limits.get(&*slot.source.qualified(key)).or(limits.get(key)));
    let stated = slot.source_entry().max_length;
    configured.map(|max| max.get()).or(stated).is_some_and(|max| text.graphemes(true).count() > max)
}

/// A note such as Angular's "kebab-case" says that the text is a part of a URL.
fn is_unfit_as_slug(slot: &Slot, text: &str) -> bool {
    let note = slot.source_entry().description.as_deref().unwrap_or_default();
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
