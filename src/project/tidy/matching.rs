//! Pairs the keys that need a translation with the donors that were made from the same words.

use super::donors::{Donor, Place};
use crate::project::lock::Digest;
use crate::project::state::{Slot, State, Translations};
use std::collections::{HashMap, VecDeque};

/// A key, and the donor whose translation it gets.
#[derive(Clone, Copy)]
pub struct Move<'t> {
    pub to: Place<'t>,
    pub slot: &'t Slot<'t>,
    /// Its place among the donors.
    pub donor: usize,
}

/// What two keys have in common. Where several donors have the same words, the likest is taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness<'k> {
    Key(&'k str),
    /// Such as `title`, or the form of a plural.
    LastName(&'k str),
    Nothing,
}

#[derive(Clone, Copy)]
struct Recipient<'t> {
    place: Place<'t>,
    slot: &'t Slot<'t>,
}

struct Pool<'d> {
    waiting: HashMap<(Digest, Likeness<'d>), VecDeque<usize>>,
    is_taken: Vec<bool>,
    has_version_1_digests: bool,
}

pub fn moves<'t>(translations: &'t Translations, donors: &[Donor<'t>]) -> Vec<Move<'t>> {
    if donors.is_empty() {
        return Vec::new();
    }
    let (mut recipients, mut edited) = (Vec::new(), HashMap::new());
    for (position, target) in translations.targets.iter().enumerate() {
        for slot in target.slots() {
            let place = Place { target: position, file: slot.file, key: &slot.key };
            if slot.state() != State::UpToDate {
                recipients.push(Recipient { place, slot });
            } else if slot.former_source.is_some() {
                edited.insert(place, Recipient { place, slot });
            }
        }
    }
    let (mut pool, mut moves) = (Pool::new(donors), Vec::new());
    while !recipients.is_empty() {
        let found = pool.serve(recipients);
        // An edited item needs a translation only once its own has moved on.
        let vacated = found.iter().filter_map(|found| donors[found.donor].place());
        recipients = vacated.filter_map(|place| edited.remove(&place)).collect();
        moves.extend(found);
    }
    moves
}

impl<'d> Pool<'d> {
    fn new(donors: &'d [Donor]) -> Self {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, donor) in donors.iter().enumerate() {
            for likeness in likenesses(&donor.key) {
                waiting.entry((donor.record.last_words(), likeness)).or_default().push_back(index);
            }
        }
        let has_version_1_digests = donors.iter().any(|donor| donor.record.source.is_verbatras());
        Self { waiting, is_taken: vec![false; donors.len()], has_version_1_digests }
    }

    /// Every recipient gets its chance at a close likeness before any takes a looser one.
    fn serve<'t: 'd>(&mut self, mut recipients: Vec<Recipient<'t>>) -> Vec<Move<'t>> {
        let mut moves = Vec::new();
        for rank in 0..likenesses("").len() {
            recipients.retain(|&Recipient { place, slot }| {
                let found = self.take(slot, likenesses(place.key)[rank]);
                moves.extend(found.map(|donor| Move { to: place, slot, donor }));
                found.is_none()
            });
        }
        moves
    }

    fn take(&mut self, slot: &Slot, likeness: Likeness<'d>) -> Option<usize> {
        // Polish `few` and `many` have the same source words, and are not the same translation.
        if likeness == Likeness::Nothing && slot.tracked.group.is_some() {
            return None;
        }
        let mut digests = vec![slot.tracked.digest];
        if self.has_version_1_digests {
            digests.extend(slot.catalog.version_1_digest(slot.tracked));
        }
        for digest in digests {
            let Some(waiting) = self.waiting.get_mut(&(digest, likeness)) else { continue };
            while let Some(donor) = waiting.pop_front() {
                if !std::mem::replace(&mut self.is_taken[donor], true) {
                    return Some(donor);
                }
            }
        }
        None
    }
}

fn likenesses(key: &str) -> [Likeness<'_>; 3] {
    let mut names = key.rsplit(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
    [Likeness::Key(key), Likeness::LastName(names.next().unwrap_or(key)), Likeness::Nothing]
}
