//! Pairs the keys that need a translation with the donors that were made from the same source text.

use super::donors::{Donor, KeyPlace};
use crate::project::lock::Digest;
use crate::project::state::{Slot, SlotState, Translations};
use std::collections::{HashMap, VecDeque};

/// A key, and the donor whose translation it gets.
#[derive(Clone, Copy)]
pub struct Move<'t> {
    pub to: KeyPlace<'t>,
    pub slot: &'t Slot<'t>,
    /// Its place among the donors.
    pub donor: usize,
}

/// What a donor's key has in common with its new one. Where several donors have the same source
/// text, the one with the most alike key is taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum KeyLikeness<'k> {
    Key(&'k str),
    /// Such as `title`, or the form of a plural.
    LastName(&'k str),
    Nothing,
}

#[derive(Clone, Copy)]
struct Recipient<'t> {
    place: KeyPlace<'t>,
    slot: &'t Slot<'t>,
}

/// The donors that have not been given to a key yet.
struct DonorPool<'d> {
    /// The places of the donors, by the digest of their source and by each likeness of their key.
    waiting: HashMap<(Digest, KeyLikeness<'d>), VecDeque<usize>>,
    is_taken: Vec<bool>,
    has_version_1_digests: bool,
}

/// The moves that give as many keys as possible a translation. Each donor is used once.
pub fn moves<'t>(translations: &'t Translations, donors: &[Donor<'t>]) -> Vec<Move<'t>> {
    if donors.is_empty() {
        return Vec::new();
    }
    let (mut recipients, mut edited) = (Vec::new(), HashMap::new());
    for (position, target) in translations.targets.iter().enumerate() {
        for slot in target.slots() {
            let place = KeyPlace { target: position, file: slot.file, key: &slot.key };
            if slot.state() != SlotState::UpToDate {
                recipients.push(Recipient { place, slot });
            } else if slot.former_source.is_some() {
                edited.insert(place, Recipient { place, slot });
            }
        }
    }
    let (mut pool, mut moves) = (DonorPool::new(donors), Vec::new());
    while !recipients.is_empty() {
        let found = pool.serve(recipients);
        // An edited item needs a translation only once its own has moved on.
        let vacated = found.iter().filter_map(|found| donors[found.donor].place());
        recipients = vacated.filter_map(|place| edited.remove(&place)).collect();
        moves.extend(found);
    }
    moves
}

impl<'d> DonorPool<'d> {
    fn new(donors: &'d [Donor]) -> Self {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, donor) in donors.iter().enumerate() {
            for likeness in likenesses(&donor.key) {
                waiting.entry((donor.record.last_source(), likeness)).or_default().push_back(index);
            }
        }
        let has_version_1_digests =
            donors.iter().any(|donor| donor.record.source.is_verbatra_hash());
        Self { waiting, is_taken: vec![false; donors.len()], has_version_1_digests }
    }

    /// Every recipient gets its chance at a close likeness before any takes a looser one.
    fn serve<'t: 'd>(&mut self, mut recipients: Vec<Recipient<'t>>) -> Vec<Move<'t>> {
        let mut moves = Vec::new();
        for rank in 0..likenesses("").len() {
            for Recipient { place, slot } in std::mem::take(&mut recipients) {
                match self.take(slot, likenesses(place.key)[rank]) {
                    Some(donor) => moves.push(Move { to: place, slot, donor }),
                    None => recipients.push(Recipient { place, slot }),
                }
            }
        }
        moves
    }

    fn take(&mut self, slot: &Slot, likeness: KeyLikeness<'d>) -> Option<usize> {
        // Polish `few` and `many` have the same source words, and are not the same translation.
        if likeness == KeyLikeness::Nothing && slot.tracked.group.is_some() {
            return None;
        }
        let mut digests = vec![slot.tracked.digest];
        if self.has_version_1_digests {
            digests.extend(slot.source.version_1_digest(slot.tracked));
        }
        for digest in digests {
            let Some(waiting) = self.waiting.get_mut(&(digest, likeness)) else { continue };
            while let Some(donor) = waiting.pop_front() {
                if !self.is_taken[donor] {
                    self.is_taken[donor] = true;
                    return Some(donor);
                }
            }
        }
        None
    }
}

fn likenesses(key: &str) -> [KeyLikeness<'_>; 3] {
    let mut names = key.rsplit(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
    [
        KeyLikeness::Key(key),
        KeyLikeness::LastName(names.next().unwrap_or(key)),
        KeyLikeness::Nothing,
    ]
}
