//! One target locale laid over the source: the keys that it needs, and the state of each.

use super::catalogs::CatalogFile;
use super::config::has_cldr_data;
use super::hash::Hash;
use super::source::{Original, Source};
use super::verbatra::Lock;
use super::verbatra::utf16_order;
use super::{Project, ProjectError};
use crate::catalog::{Entry, PluralForm};
use crate::gate::{self, Refusal};
use crate::message::{Dialect, plural};
use schemars::JsonSchema;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::HashMap;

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
    /// Another form of the plural, whose placeholders a translation may follow instead.
    sibling: Option<&'s Original>,
    pub(super) hash: Hash,
    pub(super) locked: Option<Hash>,
    pub(super) value: Option<String>,
    pub(super) file: usize,
    /// New keys are written in this order.
    pub(super) order: (usize, usize),
    /// False for a source's plural form that this language does not use.
    is_needed: bool,
    may_drop_count: bool,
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
        let slots = source.originals.iter().enumerate().map(Slot::new).collect();
        let (orphans, own_forms) = (HashMap::new(), HashMap::new());
        let mut target = Self { locale, files, slots, orphans, source, own_forms };
        target.add_plural_forms();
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

    fn add_plural_forms(&mut self) {
        let originals = &self.source.originals;
        if self.source.groups.is_empty() {
            return;
        }
        let forms_in: Vec<_> = self.files.iter().map(|f| f.format.plural_forms(f.file())).collect();
        let is_known = has_cldr_data(self.locale);
        let rules = plural::Rules::cardinal(self.locale);
        let returning = plural::NUMBERED.map(|form| Some((form, rules.returns_at(form)?)));
        let source_locale = self.source.files.first().map_or("", |file| file.file().locale);
        let zero_is_a_category = plural::Rules::cardinal(source_locale).category_of(0) == "zero";
        for group in &self.source.groups {
            let (Some(&first), Some(&last)) = (group.first(), group.last()) else { continue };
            let named =
                |form: &str| group.iter().map(|&at| &originals[at]).find(|o| o.is_form(form));
            let other = named("other").unwrap_or(&originals[last]);
            let Some(plural) = &other.entry.plural else { continue };
            let forms = forms_in[other.file](plural);
            // A lone `other` is also what a language gets whose rules are not known.
            let keeps_all =
                !is_known && matches!(&forms[..], [only] if only.key == other.entry.key);
            for &position in group {
                // Where grammar does not ask for it, `zero` is a message of its own: "No files".
                let is_message = originals[position].is_form("zero") && !zero_is_a_category;
                let slot = &mut self.slots[position];
                (slot.is_needed, slot.order, slot.sibling) =
                    (is_message || keeps_all, (first, 0), Some(other));
            }
            for (rank, form) in forms.into_iter().enumerate() {
                // Xcode's template has every form, and leaves the unused ones empty.
                let is_used = |own: &&Original| own.is_form("one") || !own.entry.value.is_empty();
                let own = named(&form.source_form).filter(is_used);
                let (is_unfilled, own) = (own.is_none(), own.unwrap_or(other));
                // "One file" would be wrong for 21 files.
                let hidden_count = returning.iter().flatten().find_map(|&(form, count)| {
                    (own.is_form(form) && own.has_fewer_placeholders_than(other)).then_some(count)
                });
                let lacks_count = hidden_count.is_some();
                let slot = self.slot_for(&form, own);
                (slot.original, slot.sibling) =
                    if lacks_count { (other, Some(own)) } else { (own, Some(other)) };
                slot.is_guessed |= lacks_count || (is_unfilled && slot.key != other.entry.key);
                (slot.is_needed, slot.may_drop_count) = (true, form.may_drop_count);
                slot.sample = hidden_count.or(Some(form.sample));
                slot.order = (first, rank + 1);
            }
        }
    }

    fn slot_for(&mut self, form: &PluralForm, original: &'s Original) -> &mut Slot<'s> {
        let position = self.position(&form.key).unwrap_or_else(|| {
            let key = form.key.clone().into();
            self.own_forms.insert(form.key.clone(), self.slots.len());
            self.slots.push(Slot { key, is_guessed: true, ..Slot::new((0, original)) });
            self.slots.len() - 1
        });
        &mut self.slots[position]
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
            // A rule of dashes repeats itself in the source too.
            let is_faithful = reason == "degenerate" && value == slot.source().value;
            (!is_faithful).then(|| Problem { key: slot.key.to_string(), reason, details })
        };
        let mut problems: Vec<_> = self.slots.iter().filter_map(problem).collect();
        problems.sort_by(|one, other| utf16_order(&one.key, &other.key));
        problems
    }
}

impl<'s> Slot<'s> {
    fn new((position, original): (usize, &'s Original)) -> Self {
        Self {
            key: original.entry.key.as_str().into(),
            original,
            sibling: None,
            hash: original.hash,
            locked: None,
            value: None,
            file: original.file,
            order: (position, 0),
            is_needed: true,
            may_drop_count: original.is_form("zero"),
            is_guessed: false,
            sample: original.entry.plural.as_ref().map(|plural| plural::sample(&plural.form)),
        }
    }

    pub fn source(&self) -> &'s Entry {
        &self.original.entry
    }

    pub(super) fn phrase(&self) -> Phrase<'s> {
        (&self.source().value, self.sample)
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.original.dialect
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
        self.check_against(self.original, candidate)
            .or_else(|refusal| self.followed_sibling(candidate).map(drop).ok_or(refusal))
    }

    /// The gate's findings on the target's value.
    pub fn report(&self) -> Option<gate::Report> {
        let value = self.translation()?;
        let own = self.check_against(self.original, value).ok().map(|()| self.original);
        let original = own.or_else(|| self.followed_sibling(value)).unwrap_or(self.original);
        let [source, value] = original.for_the_gate(value);
        Some(gate::report(self.dialect(), &source, &value, self.may_drop_count))
    }

    fn followed_sibling(&self, candidate: &str) -> Option<&'s Original> {
        self.sibling.filter(|sibling| self.check_against(sibling, candidate).is_ok())
    }

    fn check_against(&self, original: &Original, candidate: &str) -> Result<(), Refusal> {
        let [source, candidate] = original.for_the_gate(candidate);
        gate::check(self.dialect(), &source, &candidate, self.may_drop_count)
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
