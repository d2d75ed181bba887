//! Finds the donors: translations that may belong under another key, because their own key no
//! longer has the source that they were made from.

use crate::catalog::{Entry, Mark};
use crate::project::lock::{Digest, KeyedRecord, Origin, Record};
use crate::project::save::{ArchivedId, EntryId};
use crate::project::state::{CatalogFile, Slot, TargetValue, Translations};
use std::collections::HashMap;
use std::path::Path;

/// A translation that is free to move.
pub struct Donor<'t> {
    pub location: DonorLocation<'t>,
    pub key: String,
    pub text: String,
    pub is_marked: bool,
    pub record: Record,
}

/// Where a donor is now.
pub enum DonorLocation<'t> {
    /// Under a key whose source has changed.
    Slot(KeyPlace<'t>, &'t Slot<'t>),
    /// Under a key that the source no longer has.
    Orphan(KeyPlace<'t>),
    /// In a file that belongs to no catalog any more, or as a removed paragraph in the lock.
    Archive(ArchivedId),
}

/// A key in one file of one of a locale's targets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeyPlace<'t> {
    pub target: usize,
    pub file: usize,
    pub key: &'t str,
}

impl KeyPlace<'_> {
    /// Whether both are in one file, which a save replaces at once.
    pub fn is_in_file_of(self, other: KeyPlace) -> bool {
        self.target == other.target && self.file == other.file
    }

    pub fn entry(self) -> EntryId {
        EntryId { target: self.target, key: self.key.into() }
    }
}

impl<'t> Donor<'t> {
    /// Its key, unless it is in no catalog any more.
    pub fn place(&self) -> Option<KeyPlace<'t>> {
        match self.location {
            DonorLocation::Slot(place, _) | DonorLocation::Orphan(place) => Some(place),
            DonorLocation::Archive(_) => None,
        }
    }

    /// `None` for text that is nobody's translation, or whose mark could not be written again.
    fn new(
        location: DonorLocation<'t>,
        key: &str,
        value: &TargetValue,
        record: Record,
    ) -> Option<Self> {
        if record.origin == Origin::Nobody || value.mark == Some(Mark::New) {
            return None;
        }
        let (text, is_marked) = (value.text.clone(), value.has_review_mark());
        Some(Self { location, key: key.into(), text, is_marked, record })
    }
}

/// All the donors of one locale.
pub fn find<'t>(translations: &'t Translations) -> Vec<Donor<'t>> {
    let mut donors = Vec::new();
    for (position, target) in translations.targets.iter().enumerate() {
        for (key, orphan) in target.orphans().filter(|(_, orphan)| !orphan.value.text.is_empty()) {
            let location =
                DonorLocation::Orphan(KeyPlace { target: position, file: orphan.file, key });
            let record = orphan.record.clone();
            donors
                .extend(record.and_then(|record| Donor::new(location, key, &orphan.value, record)));
        }
    }
    for (position, target) in translations.targets.iter().enumerate() {
        donors.extend(target.slots().filter_map(|slot| of_slot(position, slot)));
    }
    for path in translations.records.paths() {
        donors
            .extend(translations.records.of(path).iter().filter_map(|old| of_paragraph(path, old)));
    }
    for path in translations.abandoned_paths() {
        donors.extend(of_abandoned_file(translations, &path).unwrap_or_default());
    }
    donors
}

fn of_slot<'t>(target: usize, slot: &'t Slot<'t>) -> Option<Donor<'t>> {
    let (value, record) = (slot.value.as_ref()?, slot.record.as_ref()?);
    let record = match slot.former_source {
        // An item that was edited before the array shifted is a translation of the old words.
        Some(former) if slot.is_array_item() => Record::new(former, record.value, record.origin),
        _ => record.clone(),
    };
    if record.last_source() == slot.tracked.digest {
        return None;
    }
    let place = KeyPlace { target, file: slot.file, key: &slot.key };
    Donor::new(DonorLocation::Slot(place, slot), &slot.key, value, record)
}

fn of_paragraph<'t>(path: &str, stored: &KeyedRecord) -> Option<Donor<'t>> {
    let text = stored.record.notes().removed.clone()?;
    let record = Record::new(stored.record.source, None, stored.record.origin);
    Some(archived(path, &stored.key, text, record))
}

/// The donors in the file at `path`. When a source file is renamed, its translations stay behind
/// there under the old name.
fn of_abandoned_file<'t>(translations: &Translations, path: &str) -> Option<Vec<Donor<'t>>> {
    let mut files = translations.targets.iter().flat_map(|target| &target.files);
    let extension = Path::new(path).extension();
    let alike = files.find(|file| Path::new(file.path.as_str()).extension() == extension)?;
    let inside = translations.project.folder.resolve(path).ok()?;
    let file = CatalogFile::read(alike.format, inside, alike.file().locale, false).ok()?;

    let mut by_key: HashMap<&str, Vec<&Record>> = HashMap::new();
    for stored in translations.records.of(path).iter().filter(|old| old.record.is_of_a_value()) {
        by_key.entry(&stored.key).or_default().push(&stored.record);
    }
    let donor = |entry: Entry| {
        let (records, value) = (by_key.get(entry.key.as_str())?, Some(Digest::of(&entry.value)));
        let describing = records.iter().filter(|record| record.value == value);
        let record = match describing.max_by_key(|record| record.origin.may_be_a_person()) {
            Some(&record) => record.clone(),
            None => Record::new(records.first()?.source, value, Origin::Person),
        };
        if entry.value.is_empty() || record.origin == Origin::Nobody {
            return None;
        }
        Some(archived(path, &entry.key, entry.value, record))
    };
    Some(file.entries().ok()?.into_iter().filter_map(donor).collect())
}

fn archived<'t>(path: &str, key: &str, text: String, record: Record) -> Donor<'t> {
    let location = DonorLocation::Archive(ArchivedId {
        path: path.into(),
        key: key.into(),
        source: record.source,
    });
    Donor { location, key: key.into(), text, is_marked: false, record }
}
