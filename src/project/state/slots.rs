//! The slots of a target: one for each source entry, and the plural forms of its own language.

use super::catalog_file::CatalogFile;
use super::slot::{PluralRole, Slot};
use super::source::{Source, SourceEntry};
use crate::catalog::PluralForms;
use crate::gate::Gate;
use crate::message::planner::{PlannedForm, Planner, SourceForm};
use foldhash::HashMap;
use memchr::arch::all::is_equal;
use std::rc::Rc;

/// Arabic has six plural forms, of which an English source has two.
const MAX_OWN_FORMS: usize = 4;

/// A target's slots in the order in which new keys are written.
pub struct Slots<'s> {
    pub all: Vec<Slot<'s>>,
    source: &'s Source<'s>,
    /// For each source entry, where its slot is.
    of_source: Vec<usize>,
    /// Where the forms are that only the target's language has.
    own_forms: HashMap<String, usize>,
}

impl<'s> Slots<'s> {
    /// The empty slots of a target. Its `files` say how they key their plural forms.
    pub fn new(source: &'s Source<'s>, files: &[CatalogFile], locale: &str) -> Self {
        let gate = Rc::new(Gate::new(locale));
        let mut slots = Self {
            all: Vec::with_capacity(source.entries.len() + MAX_OWN_FORMS * source.groups.len()),
            source,
            of_source: vec![0; source.entries.len()],
            own_forms: HashMap::default(),
        };
        let mut plurals = None;
        for (position, source_entry) in source.entries.iter().enumerate() {
            match source_entry.group.map(|group| &source.groups[group]) {
                None => {
                    slots.of_source[position] = slots.all.len();
                    slots.all.push(Slot::new(source, source_entry, &gate));
                }
                Some(group) if group[0] == position => {
                    let plurals =
                        plurals.get_or_insert_with(|| PluralPlanner::new(source, files, locale));
                    for form in plurals.plan(source, group) {
                        slots.add_form(group, form, &gate);
                    }
                }
                Some(_) => {}
            }
        }
        slots
    }

    /// Adds the slot of one plural form of `group`, which lists positions in the source.
    fn add_form(&mut self, group: &[usize], form: PlannedForm<'s>, gate: &Rc<Gate>) {
        let entries = &self.source.entries;
        let translated_from = &entries[group[form.source]];
        let in_source = group.iter().copied().find(|&at| entries[at].entry.key == form.key);
        let mut slot =
            Slot::new(self.source, in_source.map_or(translated_from, |at| &entries[at]), gate);
        let is_asked_for = in_source.is_some() || self.source.set().generate_plurals;
        slot.translated_from = translated_from;
        slot.form = PluralRole {
            is_optional: !(form.is_needed && is_asked_for),
            is_guessed: form.is_guessed,
            sample: Some(form.sample),
            leeway: form.leeway,
        };
        match in_source {
            Some(position) => self.of_source[position] = self.all.len(),
            // A plain entry of the source already has this key.
            None if self.source.position(&form.key).is_some() => return,
            None => {
                self.own_forms.insert(form.key.clone(), self.all.len());
                slot.key = form.key.into();
            }
        }
        self.all.push(slot);
    }

    /// Where the slot of `key` is in `all`.
    pub fn position(&self, key: &str) -> Option<usize> {
        match self.source.position(key) {
            Some(position) => Some(self.of_source[position]),
            None => self.own_forms.get(key).copied(),
        }
    }

    /// As `position`. Most files follow the source's order, so a guess saves the look-up.
    pub fn position_near(&self, guess: usize, key: &str) -> Option<usize> {
        // In WebAssembly `==` compares a byte at a time, and `is_equal` several.
        if self.all.get(guess).is_some_and(|slot| is_equal(slot.key.as_bytes(), key.as_bytes())) {
            return Some(guess);
        }
        self.position(key)
    }

    /// The forms that the language needs and the target lacks, which `generatePlurals` leaves out.
    pub fn left_out(&self) -> impl Iterator<Item = &Slot<'s>> {
        self.all.iter().filter(|slot| {
            slot.form.is_optional && slot.value.is_none() && self.own_forms.contains_key(&*slot.key)
        })
    }
}

/// What plans the plural groups of one target.
struct PluralPlanner {
    planner: Planner,
    /// For each of the target's files.
    forms: Vec<Option<PluralForms>>,
}

impl PluralPlanner {
    fn new(source: &Source, files: &[CatalogFile], locale: &str) -> Self {
        let forms = |file: &CatalogFile| Some(file.format?.plural_forms(file.file()));
        let planner = Planner::new(&source.set().source_locale, locale);
        Self { planner, forms: files.iter().map(forms).collect() }
    }

    fn plan<'s>(&self, source: &'s Source, group: &[usize]) -> Vec<PlannedForm<'s>> {
        let source_form = |source_entry: &'s SourceEntry| SourceForm {
            key: &source_entry.entry.key,
            category: source_entry.entry.plural.as_ref().map_or("other", |plural| &plural.form),
            message: &source_entry.message,
        };
        let forms: Vec<_> = group.iter().map(|&at| source_form(&source.entries[at])).collect();
        let first = &source.entries[group[0]];
        let needed = match (&self.forms[first.file], &first.entry.plural) {
            (Some(forms_of), Some(plural)) => forms_of(plural),
            _ => Vec::new(),
        };
        self.planner.plan(&forms, needed)
    }
}
