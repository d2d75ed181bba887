//! A slot: the place for one translation, and its state.

use super::authorship::{Observed, TargetValue};
use super::source::{Source, SourceEntry};
use crate::catalog::Entry;
use crate::gate::{Gate, IntegrityReport, Refusal};
use crate::message::planner::Leeway;
use crate::project::ReviewReason;
use crate::project::config::HumanEdits;
use crate::project::lock::{Digest, Origin, Record};
use std::borrow::Cow;
use std::rc::Rc;

/// One key in one target locale, with its source, its value if it has one, and its record.
#[derive(Clone)]
pub struct Slot<'s> {
    /// The key as the catalog's file has it. Results show `qualified_key`.
    pub key: Cow<'s, str>,
    pub(crate) source: &'s Source<'s>,
    /// The source entry whose digest the lock records.
    pub(crate) tracked: &'s SourceEntry,
    /// The source entry to translate. In a plural, it can be another form than the tracked one.
    pub(crate) translated_from: &'s SourceEntry,
    pub(crate) form: PluralRole<'s>,
    /// Which of the catalog's files holds it, or will.
    pub(crate) file: usize,
    pub(crate) value: Option<TargetValue>,
    /// What is true of the value today, which the lock may not know yet.
    pub(crate) record: Option<Record>,
    /// Whether the lock has a record under this key.
    pub(crate) is_recorded: bool,
    /// The digest of the source that the lock has, where both the source and the value have changed
    /// since.
    pub(crate) former_source: Option<Digest>,
    gate: Rc<Gate>,
}

/// What a slot's part in a plural group asks of it. The default is for a key in no group.
#[derive(Clone, Copy, Default)]
pub struct PluralRole<'s> {
    /// The target's language does not use this form, or the config does not ask for it.
    pub is_optional: bool,
    /// The source has no form of its own for this one.
    pub is_guessed: bool,
    /// A count that takes this form in the target's language.
    pub sample: Option<u8>,
    pub leeway: Leeway<'s>,
}

/// Whether a key needs to be translated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotState {
    Missing,
    /// Its source has changed since it was translated.
    Stale,
    UpToDate,
    /// A plural form that the target lacks and does not need.
    Unused,
}

impl<'s> Slot<'s> {
    /// A slot for `source_entry` that has no value and no record yet.
    pub(crate) fn new(
        source: &'s Source<'s>,
        source_entry: &'s SourceEntry,
        gate: &Rc<Gate>,
    ) -> Self {
        Self {
            key: source_entry.entry.key.as_str().into(),
            source,
            tracked: source_entry,
            translated_from: source_entry,
            form: PluralRole::default(),
            file: source_entry.file,
            value: None,
            record: None,
            is_recorded: false,
            former_source: None,
            gate: Rc::clone(gate),
        }
    }

    /// The key as results give it: `source/path#key` where the project has several catalogs.
    pub fn qualified_key(&self) -> String {
        self.source.qualified(&self.key).into_owned()
    }

    /// The source entry that it is translated from.
    pub fn source_entry(&self) -> &'s Entry {
        &self.translated_from.entry
    }

    /// What the target holds, even under a mark that calls it unfinished. A copy of the source that
    /// only fills a gap does not count.
    pub fn text(&self) -> Option<&str> {
        let value = self.value.as_ref()?;
        let is_stand_in = self.recorded_origin() == Some(Origin::Nobody) && !value.is_unfinished();
        if is_stand_in { None } else { Some(&value.text) }
    }

    /// The value, unless the key counts as missing.
    pub fn translation(&self) -> Option<&str> {
        let (value, record) = (self.value.as_ref()?, self.record.as_ref()?);
        let is_marked_by_us = || record.notes().is_marked || self.source.set().mark_for_review;
        let is_translation = match record.origin {
            Origin::Nobody => false,
            Origin::Machine if value.has_review_mark() && is_marked_by_us() => true,
            _ => !value.is_unfinished(),
        };
        if is_translation { Some(&value.text) } else { None }
    }

    /// Whether it is missing, stale or up to date.
    pub fn state(&self) -> SlotState {
        match self.translation() {
            None if self.form.is_optional => SlotState::Unused,
            None => SlotState::Missing,
            Some(_) if self.has_current_source() => SlotState::UpToDate,
            Some(_) => SlotState::Stale,
        }
    }

    /// Who wrote `text`.
    pub fn origin(&self) -> Option<Origin> {
        self.value.as_ref()?;
        self.recorded_origin().filter(|origin| *origin != Origin::Nobody)
    }

    /// `text`, where it is or may be a person's.
    pub(crate) fn text_by_person(&self) -> Option<&str> {
        if self.origin()?.may_be_a_person() { self.text() } else { None }
    }

    /// Whether it holds machine text that nobody has approved or edited.
    pub fn is_unreviewed(&self) -> bool {
        self.origin() == Some(Origin::Machine) && self.translation().is_some()
    }

    /// Why it is in the review queue, if it is.
    pub fn reasons(&self) -> &[ReviewReason] {
        self.record.as_ref().map_or(&[], |record| &record.notes().reasons)
    }

    /// The translation that the machine replaced.
    pub fn previous(&self) -> Option<&str> {
        self.record.as_ref()?.notes().previous.as_deref()
    }

    /// Whether the config keeps LibreTranslate from ever writing it.
    pub fn is_pinned(&self) -> bool {
        let catalog = self.source.catalog;
        let group = self.source_entry().plural.as_ref().map(|plural| plural.group.as_str());
        catalog.is_pinned(&self.key) || group.is_some_and(|group| catalog.is_pinned(group))
    }

    /// Whether it holds a person's text that LibreTranslate may not replace.
    pub(crate) fn is_protected(&self) -> bool {
        let Some(origin) = self.origin() else { return false };
        // A person edited it under our review mark. That is a change in the file, which is kept
        // under either setting.
        let is_marked = self.record.as_ref().is_some_and(|record| record.notes().is_marked);
        let is_edited_under_mark =
            origin == Origin::Person && is_marked && self.has_current_source();
        is_edited_under_mark || protects(self.source.set().human_edits, origin)
    }

    /// Whether someone rejected the machine's text for the source as it is now.
    pub(crate) fn is_rejected(&self) -> bool {
        let is_rejection = self.record.as_ref().is_some_and(|record| record.notes().is_rejected);
        is_rejection && self.has_current_source()
    }

    /// What the gate finds wrong with the translation, unless someone has accepted that.
    pub fn finding(&self) -> Option<Refusal> {
        let translation = self.translation()?;
        if self.is_accepted() { None } else { self.check(translation).err() }
    }

    /// Whether someone has accepted what the gate finds wrong with this value, for this source.
    pub(crate) fn is_accepted(&self) -> bool {
        let was_accepted = self.record.as_ref().is_some_and(|record| record.notes().is_accepted);
        was_accepted && self.has_current_source()
    }

    /// Whether its source is for code to read, or blank, so that a target gets a copy.
    pub(crate) fn is_copied(&self) -> bool {
        self.source_entry().is_not_prose || self.source_entry().value.trim().is_empty()
    }

    /// The gate's findings on the translation, rule by rule.
    pub fn report(&self) -> Option<IntegrityReport> {
        Some(self.gate.report(&self.translated_from.message, self.translation()?, self.form.leeway))
    }

    /// Runs `candidate` through the gate as a value for this key.
    pub(crate) fn check(&self, candidate: &str) -> Result<(), Refusal> {
        match &self.source.document {
            Some(document) => document.check(&self.key, candidate),
            None => self.gate.check(&self.translated_from.message, candidate, self.form.leeway),
        }
    }

    /// Whether its key holds a position, which changes when an earlier item comes or goes.
    pub(crate) fn is_array_item(&self) -> bool {
        let is_index = |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_digit());
        self.tracked.group.is_none() && self.key.split('.').skip(1).any(is_index)
    }

    /// What the files hold for it today.
    pub(crate) fn observed(&self) -> Observed<'_> {
        Observed {
            source: self.source,
            source_entry: Some(self.tracked),
            value: self.value.as_ref(),
        }
    }

    /// Whether its record was made from the source text that it has now.
    pub(crate) fn has_current_source(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.source == self.tracked.digest)
    }

    fn recorded_origin(&self) -> Option<Origin> {
        self.record.as_ref().map(|record| record.origin)
    }
}

/// Whether `setting` keeps a value of this origin from being replaced or pruned.
pub fn protects(setting: HumanEdits, origin: Origin) -> bool {
    match setting {
        HumanEdits::Protect => origin.may_be_a_person(),
        HumanEdits::ProtectByDefault => origin == Origin::Person,
        HumanEdits::Overwrite => false,
    }
}
