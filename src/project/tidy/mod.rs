//! What a run does before it sends anything: translations follow their renamed keys, orphans are
//! pruned, and the lock learns what people have changed.

mod donors;
mod follow;
mod matching;
mod options;
mod orphans;

pub use options::TidyOptions;

use super::lock::Notes;
use super::save::{ArchivedId, EntryId, SavePlan, TextUpdate, Update};
use super::state::{Orphan, Slot, TargetValue, Translations};
use donors::KeyPlace;
use follow::Chains;
use orphans::OrphanFate;
use std::collections::HashSet;

/// What a plan does, by qualified key.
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

/// What to change in one locale, and what to tell the caller about it.
pub fn plan(translations: &Translations, options: TidyOptions) -> (SavePlan, TidyReport) {
    let donors = if options.follows_keys { donors::find(translations) } else { Vec::new() };
    let chains = Chains::new(&donors, matching::moves(translations, &donors));
    let (mut plan, mut report) = (SavePlan::default(), TidyReport::default());
    chains.add_to(&mut plan);
    report.moved.extend(chains.recipients().map(Slot::qualified_key));
    report.replaced.extend(chains.replaced().map(|slot| LostText {
        key: slot.qualified_key(),
        text: slot.text().unwrap_or_default().into(),
    }));

    let swaps = chains.swaps();
    for (position, target) in translations.targets.iter().enumerate() {
        for slot in target.slots().filter(|slot| slot.former_source.is_some()) {
            if !chains.moves_away(KeyPlace { target: position, file: slot.file, key: &slot.key }) {
                report.changed_with_source.push(slot.qualified_key());
            }
        }
        for (key, orphan) in target.orphans() {
            let place = KeyPlace { target: position, file: orphan.file, key };
            let fate = if swaps.contains_key(&place) {
                OrphanFate::Protected
            } else if chains.moves_away(place) {
                continue;
            } else {
                OrphanFate::of(target, orphan, options)
            };
            report.add_orphan(target.source.qualified(key).into(), orphan, fate);
            if matches!(fate, OrphanFate::Pruned | OrphanFate::Discarded) {
                let removal = Update::of_record(place.entry(), place.file, None);
                plan.updates.push(removal.with_text(TextUpdate::Remove));
            }
        }
    }
    if options.follows_keys && !translations.project.uses_verbatra_files() {
        note_rewordings(translations, &mut plan);
    }
    if options.sees_everything && translations.failures.is_empty() {
        plan.forgotten.extend(records_of_deleted_files(translations));
    }
    plan.sort(translations);
    (plan, report)
}

impl TidyReport {
    fn add_orphan(&mut self, key: String, orphan: &Orphan, fate: OrphanFate) {
        match fate {
            OrphanFate::Ignored | OrphanFate::Discarded => return,
            OrphanFate::Kept => {}
            OrphanFate::Protected => self.protected.push(key.clone()),
            OrphanFate::Pruned => self.pruned.push(key.clone()),
            OrphanFate::LeavesPage { is_by_person } => {
                self.pruned.push(key.clone());
                if is_by_person {
                    let text = orphan.value.text.clone();
                    self.removed_paragraphs.push(LostText { key: key.clone(), text });
                }
            }
        }
        self.orphaned.push(key);
    }
}

/// Records the current source of each stale translation that is protected. It may stay stale for
/// long, and if its key is renamed meanwhile, that source is how it is found.
fn note_rewordings(translations: &Translations, plan: &mut SavePlan) {
    let updated: HashSet<_> = plan.updates.iter().map(|update| update.entry.clone()).collect();
    for (position, target) in translations.targets.iter().enumerate() {
        if target.source.document.is_some() {
            continue;
        }
        for slot in target.slots() {
            let source = slot.tracked.digest;
            let Some(record) = &slot.record else { continue };
            if record.last_source() == source || !slot.is_protected() {
                continue;
            }
            let entry = EntryId { target: position, key: slot.key.to_string() };
            if !updated.contains(&entry) {
                let notes = Notes { reworded_to: Some(source), ..record.notes().clone() };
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
