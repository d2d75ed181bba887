//! One target locale laid over the source: the keys that it needs, and the state of each.

use super::catalogs::CatalogFile;
use super::hash::Hash;
use super::source::{Original, Source};
use super::verbatra::Lock;
use super::verbatra::utf16_order;
use super::{Project, ProjectError};
use crate::catalog::Entry;
use crate::gate::{self, Gate, Refusal};
use crate::message::SourceMessage;
use crate::message::planner::{Leeway, Planner, SourceForm};
use schemars::JsonSchema;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

pub struct Target<'s> {
    pub locale: &'s str,
    pub(super) files: Vec<CatalogFile<'s>>,
    /// One for each source entry, in its order, then the forms that only this language has.
    pub(super) slots: Vec<Slot<'s>>,
    /// Keys that the source lacks, each with the file that holds it.
    pub(super) orphans: HashMap<String, usize>,
    source: &'s Source<'s>,
    own_forms: HashMap<String, usize>,
}

/// A key that the target may hold.
#[derive(Clone)]
pub struct Slot<'s> {
    pub key: Cow<'s, str>,
    /// What it translates.
    pub(super) original: &'s Original,
    gate: Rc<Gate>,
    leeway: Leeway<'s>,
    pub(super) hash: Hash,
    pub(super) locked: Option<Hash>,
    pub(super) value: Option<String>,
    pub(super) file: usize,
    /// New keys are written in this order.
    pub(super) order: (usize, usize),
    /// False for a source's plural form that this language does not use.
    is_needed: bool,
    /// The source has no form of its own for this one.
    pub(super) is_guessed: bool,
    /// For a plural form, a count that takes it in this language.
    pub(super) sample: Option<u8>,
}

/// A source string and the count that it is worded for. Keys with the same can share a translation.
pub type Phrase<'s> = (&'s str, Option<u8>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Missing,
    Stale,
    UpToDate,
    Unused,
}

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub missing: usize,
    pub stale: usize,
    pub up_to_date: usize,
}

/// A value that fails the gate.
#[derive(Serialize, JsonSchema)]
pub struct Problem {
    pub key: String,
    pub reason: &'static str,
    pub details: Vec<String>,
}

impl<'s> Target<'s> {
    pub(super) fn read(
        project: &'s Project,
        source: &'s Source<'s>,
        locale: &'s str,
        lock: &Lock,
    ) -> Result<Self, ProjectError> {
        let files = CatalogFile::read_all(project, locale)?;
        let gate = Rc::new(Gate::new(locale));
        let originals = source.originals.iter().enumerate();
        let slots =
            originals.map(|(position, original)| Slot::new(position, original, &gate)).collect();
        let (orphans, own_forms) = (HashMap::new(), HashMap::new());
        let mut target = Self { locale, files, slots, orphans, source, own_forms };
        target.add_plural_forms(&gate);
        for file in 0..target.files.len() {
            let entries = target.files[file].entries_for(&source.files[file])?;
            target.fill(file, entries);
        }
        for (key, hash) in lock.entries(locale) {
            if let Some(position) = target.position(key) {
                let slot = &mut target.slots[position];
                slot.locked = Some(source.locked_hash(hash, slot));
            }
        }
        Ok(target)
    }

    fn add_plural_forms(&mut self, gate: &Rc<Gate>) {
        let source = self.source;
        if source.groups.is_empty() {
            return;
        }
        let forms_in: Vec<_> = self.files.iter().map(|f| f.format.plural_forms(f.file())).collect();
        let planner =
            Planner::new(source.files.first().map_or("", |f| f.file().locale), self.locale);
        for group in &source.groups {
            let first = &source.originals[group[0]];
            let Some(plural) = &first.entry.plural else { continue };
            let source_form = |&position: &usize| {
                let Original { entry, message, .. } = &source.originals[position];
                Some(SourceForm {
                    key: &entry.key,
                    category: &entry.plural.as_ref()?.form,
                    message,
                })
            };
            let source_forms: Vec<_> = group.iter().filter_map(source_form).collect();
            let planned = planner.plan(&source_forms, forms_in[first.file](plural));
            for (rank, form) in planned.into_iter().enumerate() {
                let original = &source.originals[group[form.source]];
                let position = self.position(&form.key).unwrap_or_else(|| {
                    self.own_forms.insert(form.key.clone(), self.slots.len());
                    self.slots.push(Slot { key: form.key.into(), ..Slot::new(0, original, gate) });
                    self.slots.len() - 1
                });
                let slot = &mut self.slots[position];
                (slot.original, slot.leeway, slot.order) =
                    (original, form.leeway, (group[0], rank));
                (slot.is_needed, slot.is_guessed) = (form.is_needed, form.is_guessed);
                slot.sample = Some(form.sample);
            }
        }
    }

    fn fill(&mut self, file: usize, entries: Vec<Entry>) {
        let mut next = 0;
        for entry in entries {
            // Most targets follow the source's order, which saves the look-up.
            let is_next = self.slots.get(next).is_some_and(|slot| slot.key == entry.key);
            match is_next.then_some(next).or_else(|| self.position(&entry.key)) {
                Some(position) => {
                    let slot = &mut self.slots[position];
                    (slot.value, slot.file, next) = (Some(entry.value), file, position + 1);
                }
                None => _ = self.orphans.insert(entry.key, file),
            }
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.source.position(key).or_else(|| self.own_forms.get(key).copied())
    }

    pub fn slot(&self, key: &str) -> Option<&Slot<'s>> {
        self.slots.get(self.position(key)?)
    }

    /// Translations that the lock file does not know yet.
    pub(super) fn unlocked(&self) -> impl Iterator<Item = &Slot<'s>> {
        self.slots.iter().filter(|slot| slot.locked.is_none() && slot.translation().is_some())
    }

    /// Keys that `lock` still has, though the target does not.
    pub(super) fn left_in<'l>(&self, lock: &'l Lock) -> impl Iterator<Item = &'l str> {
        lock.entries(self.locale).map(|(key, _)| key).filter(|key| match self.slot(key) {
            Some(slot) => slot.value.is_none(),
            None => !self.orphans.contains_key(*key),
        })
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for slot in &self.slots {
            match slot.state() {
                State::Missing => counts.missing += 1,
                State::Stale => counts.stale += 1,
                State::UpToDate => counts.up_to_date += 1,
                State::Unused => {}
            }
        }
        counts
    }

    pub fn keys_in(&self, state: State) -> Vec<String> {
        sorted(self.slots.iter().filter(|slot| slot.state() == state).map(|slot| &*slot.key))
    }

    pub fn orphaned_keys(&self) -> Vec<String> {
        sorted(self.orphans.keys().map(String::as_str))
    }

    /// Every value that fails the gate, by key.
    pub fn problems(&self) -> Vec<Problem> {
        let problem = |slot: &Slot| {
            let value = slot.translation()?;
            let Refusal { reason, details } = slot.check(value).err()?;
            Some(Problem { key: slot.key.to_string(), reason: reason.code(), details })
        };
        let mut problems: Vec<_> = self.slots.iter().filter_map(problem).collect();
        problems.sort_by(|one, other| utf16_order(&one.key, &other.key));
        problems
    }
}

impl<'s> Slot<'s> {
    fn new(position: usize, original: &'s Original, gate: &Rc<Gate>) -> Self {
        Self {
            key: original.entry.key.as_str().into(),
            original,
            gate: Rc::clone(gate),
            leeway: Leeway::default(),
            hash: original.hash,
            locked: None,
            value: None,
            file: original.file,
            order: (position, 0),
            is_needed: true,
            is_guessed: false,
            sample: None,
        }
    }

    pub fn source(&self) -> &'s Entry {
        &self.original.entry
    }

    pub(super) fn phrase(&self) -> Phrase<'s> {
        (&self.source().value, self.sample)
    }

    pub(super) fn message(&self) -> &'s SourceMessage {
        &self.original.message
    }

    /// The target's value. An empty one counts only where the source is empty too.
    pub fn translation(&self) -> Option<&str> {
        self.value.as_deref().filter(|value| !value.is_empty() || self.source().value.is_empty())
    }

    pub fn state(&self) -> State {
        match self.translation() {
            None if self.is_needed => State::Missing,
            None => State::Unused,
            Some(_) if self.locked.is_some_and(|locked| locked != self.hash) => State::Stale,
            Some(_) => State::UpToDate,
        }
    }

    pub(super) fn check(&self, candidate: &str) -> Result<(), Refusal> {
        self.gate.check(self.message(), candidate, self.leeway)
    }

    /// The gate's findings on the target's value.
    pub fn report(&self) -> Option<gate::Report> {
        Some(self.gate.report(self.message(), self.translation()?, self.leeway))
    }
}

impl Counts {
    pub fn is_in_sync(self) -> bool {
        self.missing + self.stale == 0
    }
}

fn sorted<'k>(keys: impl Iterator<Item = &'k str>) -> Vec<String> {
    let mut keys: Vec<_> = keys.map(str::to_owned).collect();
    keys.sort_by(|one, other| utf16_order(one, other));
    keys
}
