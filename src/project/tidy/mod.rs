//! What a run does before it sends anything: translations follow their renamed keys, orphans are
//! pruned, and the lock learns what people have changed.

mod donors;
mod follow;
mod matching;

use super::lock::{Notes, Origin};
use super::save::{ArchivedId, EntryId, SavePlan, TextUpdate, Update};
use super::state::{Orphan, Slot, Target, TargetValue, Translations, protects};
use donors::Place;
use follow::Chains;
use std::collections::HashSet;

#[derive(Clone, Copy)]
pub struct TidyOptions {
    pub follows_keys: bool,
    pub prunes: bool,
    /// Whether the run has read every catalog, and so knows which records nothing needs any more.
    pub sees_everything: bool,
}

/// What a plan does, by spelled key.
#[derive(Default)]
pub struct TidyReport {
    /// The keys that get a translation from another.
    pub moved: Vec<String>,
    pub replaced: Vec<LostText>,
    pub orphaned: Vec<String>,
    pub pruned: Vec<String>,
    /// People's paragraphs that leave their page.
    pub removed_paragraphs: Vec<LostText>,
    /// People's orphans that are not pruned.
    pub protected: Vec<String>,
    pub changed_with_source: Vec<String>,
}

/// A person's text that leaves its file.
pub struct LostText {
    pub key: String,
    pub text: String,
}

pub fn plan(translations: &Translations, options: TidyOptions) -> (SavePlan, TidyReport) {
    let donors = if options.follows_keys { donors::find(translations) } else { Vec::new() };
    let chains = Chains::new(&donors, matching::moves(translations, &donors));
    let (mut plan, mut report) = (SavePlan::default(), TidyReport::default());
    chains.add_to(&mut plan);
    report.moved.extend(chains.recipients().map(Slot::spelled_key));
    report.replaced.extend(chains.replaced().map(|slot| LostText {
        key: slot.spelled_key(),
        text: slot.text().unwrap_or_default().into(),
    }));

    let refuges = chains.refuges();
    for (position, target) in translations.targets.iter().enumerate() {
        for slot in target.slots().filter(|slot| slot.former_source.is_some()) {
            if !chains.moves_away(Place { target: position, file: slot.file, key: &slot.key }) {
                report.changed_with_source.push(slot.spelled_key());
            }
        }
        for (key, orphan) in target.orphans() {
            let place = Place { target: position, file: orphan.file, key };
            if refuges.contains_key(&place) {
                report.orphaned.push(target.source.spell(key).into());
                report.protected.push(target.source.spell(key).into());
            } else if !chains.moves_away(place) && report.prunes(target, key, orphan, options) {
                let removal = Update::of_record(place.entry(), place.file, None);
                plan.updates.push(removal.with_text(TextUpdate::Remove));
            }
        }
    }
    if options.follows_keys && !translations.project.paths.is_verbatras {
        note_rewordings(translations, &mut plan);
    }
    if options.sees_everything && translations.failures.is_empty() {
        plan.forgotten.extend(records_of_deleted_files(translations));
    }
    plan.sort(translations);
    (plan, report)
}

impl TidyReport {
    /// Lists an orphan, and says whether to remove it from its file.
    fn prunes(
        &mut self,
        target: &Target,
        key: &str,
        orphan: &Orphan,
        options: TidyOptions,
    ) -> bool {
        let (source, origin) = (target.source, orphan.origin(target.source));
        let is_paragraph = source.document.is_some();
        if origin == Origin::Nobody {
            return options.follows_keys && !is_paragraph;
        }
        let key = source.spell(key).into_owned();
        self.orphaned.push(key.clone());
        if is_paragraph && !target.is_due_for_rewriting() {
            return false;
        }
        if is_paragraph {
            // It leaves whenever its page is written, and a person's words stay in the lock.
            if origin.may_be_a_person() {
                let text = orphan.value.text.clone();
                self.removed_paragraphs.push(LostText { key: key.clone(), text });
            }
            self.pruned.push(key);
            return false;
        }
        // A source that was emptied by mistake must not empty every target.
        if !options.prunes || source.entries.is_empty() {
            return false;
        }
        let is_protected = protects(source.set().human_edits, origin);
        if is_protected { &mut self.protected } else { &mut self.pruned }.push(key);
        !is_protected
    }
}

/// A protected translation stays stale for long, and must still follow its key if that is renamed.
fn note_rewordings(translations: &Translations, plan: &mut SavePlan) {
    let updated: HashSet<_> = plan.updates.iter().map(|update| update.entry.clone()).collect();
    for (position, target) in translations.targets.iter().enumerate() {
        if target.source.document.is_some() {
            continue;
        }
        for slot in target.slots() {
            let words = slot.tracked.digest;
            let Some(record) = &slot.record else { continue };
            if record.last_words() == words || !slot.is_protected() {
                continue;
            }
            let entry = EntryId { target: position, key: slot.key.to_string() };
            if !updated.contains(&entry) {
                let notes = Notes { reworded_to: Some(words), ..record.notes().clone() };
                let record = record.clone().with_notes(notes);
                plan.updates.push(Update::of_record(entry, slot.file, Some(record)));
            }
        }
    }
}

fn records_of_deleted_files(translations: &Translations) -> Vec<ArchivedId> {
    let folder = &translations.project.folder;
    let mut archived = Vec::new();
    for path in translations.abandoned_paths() {
        if matches!(folder.resolve(&path).and_then(|file| file.kind()), Ok(None)) {
            archived.extend(translations.records.of(&path).iter().map(|stored| ArchivedId {
                path: path.clone(),
                key: stored.key.clone(),
                source: stored.record.source,
            }));
        }
    }
    archived
}

/// Changes the slots in memory as a save of `plan` would change them on disk, for a dry run.
pub fn assume(translations: &mut Translations, plan: SavePlan) {
    for Update { entry, text, record, .. } in plan.updates {
        let target = &mut translations.targets[entry.target];
        let Some(position) = target.slots.position(&entry.key) else { continue };
        let slot = &mut target.slots.all[position];
        if let TextUpdate::Set(text) = text {
            let digest = target.source.digest_of_value(&text);
            slot.value = Some(TargetValue { text, digest, mark: None, offset: 0 });
        }
        slot.record = record;
    }
}
