//! Has translations follow their source to a new key, without ever losing a person's.
//!
//! When an array shifts, each item's translation moves onto its neighbour's, so the moves form a
//! chain. One file is replaced whole, so a chain inside a file loses nothing. At the end of a chain
//! lies the translation of an item that the source has lost. If that is protected, it goes to the
//! place that the chain's first move has left free.

use super::donors::{Donor, DonorLocation, KeyPlace};
use super::matching::Move;
use crate::project::ReviewReason;
use crate::project::lock::{Origin, Record};
use crate::project::save::{MarkUpdate, SavePlan, TextUpdate, Update};
use crate::project::state::Slot;
use std::collections::HashMap;

/// The moves that can safely be made.
pub struct Chains<'d, 't> {
    donors: &'d [Donor<'t>],
    /// By the place that gets a translation.
    incoming: HashMap<KeyPlace<'t>, Move<'t>>,
    /// Where the translation of a place goes.
    outgoing: HashMap<KeyPlace<'t>, KeyPlace<'t>>,
}

/// What becomes of the text that a move overwrites.
enum Displaced<'t> {
    /// There is none, it is the machine's, or it moves on itself.
    NoLoss,
    /// It is a person's that the config lets go, and is kept as `previous`.
    Replaced,
    /// It is protected, and goes to the head of its chain.
    Swapped(KeyPlace<'t>),
    /// It is protected, and has nowhere to go.
    InTheWay,
}

impl<'d, 't> Chains<'d, 't> {
    /// Keeps those of `moves` that overwrite nothing protected.
    pub fn new(donors: &'d [Donor<'t>], moves: Vec<Move<'t>>) -> Self {
        let outgoing = moves.iter().filter_map(|one| Some((donors[one.donor].place()?, one.to)));
        let incoming = moves.iter().map(|one| (one.to, *one)).collect();
        let mut chains = Self { donors, incoming, outgoing: outgoing.collect() };
        let mut to_examine = moves;
        while let Some(one) = to_examine.pop() {
            if matches!(chains.displaced(one), Displaced::InTheWay)
                && chains.incoming.remove(&one.to).is_some()
                && let Some(from) = donors[one.donor].place()
            {
                // The donor's text now stays, and may in turn be in the way of another move.
                chains.outgoing.remove(&from);
                to_examine.extend(chains.incoming.get(&from));
            }
        }
        chains
    }

    fn displaced(&self, one: Move<'t>) -> Displaced<'t> {
        let moves_on = self.outgoing.get(&one.to).is_some_and(|next| next.is_in_file_of(one.to));
        if moves_on || one.slot.text_by_person().is_none() {
            return Displaced::NoLoss;
        }
        if !one.slot.is_protected() && one.slot.former_source.is_none() {
            return Displaced::Replaced;
        }
        match self.head_of_chain(one) {
            Some(head) if one.slot.is_array_item() => Displaced::Swapped(head),
            _ => Displaced::InTheWay,
        }
    }

    /// The place that the chain ending in `last` leaves free, if all of the chain is in one file.
    fn head_of_chain(&self, last: Move<'t>) -> Option<KeyPlace<'t>> {
        let mut link = last;
        for _ in 0..self.incoming.len() {
            let from =
                self.donors[link.donor].place().filter(|from| from.is_in_file_of(last.to))?;
            match self.incoming.get(&from) {
                Some(&earlier) => link = earlier,
                None if is_vacated(&self.donors[link.donor]) => return Some(from),
                None => return None,
            }
        }
        None
    }

    /// Whether the translation at `place` goes to another key.
    pub fn moves_away(&self, place: KeyPlace<'t>) -> bool {
        self.outgoing.contains_key(&place)
    }

    /// The slots that get a translation.
    pub fn recipients(&self) -> impl Iterator<Item = &'t Slot<'t>> {
        self.incoming.values().map(|one| one.slot)
    }

    /// The slots whose person's text is replaced.
    pub fn replaced(&self) -> impl Iterator<Item = &'t Slot<'t>> {
        let is_replaced = |one: &&Move<'t>| matches!(self.displaced(**one), Displaced::Replaced);
        self.incoming.values().filter(is_replaced).map(|one| one.slot)
    }

    /// By place, the protected translations that are swapped to the head of their chain, since a
    /// move takes their own place.
    pub fn swaps(&self) -> HashMap<KeyPlace<'t>, &'t Slot<'t>> {
        let swap = |one: &Move<'t>| match self.displaced(*one) {
            Displaced::Swapped(head) => Some((head, one.slot)),
            _ => None,
        };
        self.incoming.values().filter_map(swap).collect()
    }

    /// Adds the updates that make the moves.
    pub fn add_to(&self, plan: &mut SavePlan) {
        let swaps = self.swaps();
        for &one in self.incoming.values() {
            let donor = &self.donors[one.donor];
            plan.updates.push(self.arrival(one, donor));
            if let DonorLocation::Archive(id) = &donor.location {
                plan.forgotten.push(id.clone());
            }
            // The place that it leaves needs an update too, unless another move fills it.
            if let Some(from) = donor.place()
                && !self.incoming.contains_key(&from)
            {
                match swaps.get(&from) {
                    Some(displaced) => plan.updates.push(swap(from, displaced)),
                    None => plan.updates.extend(departure(donor, from, one)),
                }
            }
        }
    }

    /// The update that writes the donor's text under its new key.
    fn arrival(&self, one: Move<'t>, donor: &Donor) -> Update {
        let mut notes = donor.record.notes().clone();
        if matches!(self.displaced(one), Displaced::Replaced) {
            notes.previous = one.slot.text().map(str::to_owned);
            notes.is_previous_by_person = true;
            notes.reasons.push(ReviewReason::TranslationReplaced);
        }
        // What was stale under its old key is stale under the new one.
        let was_stale = notes.reworded_to.is_some();
        let source = if was_stale { donor.record.source } else { one.slot.tracked.digest };
        let record = Record::new(source, None, donor.record.origin).with_notes(notes);
        written(one.to, &donor.text, donor.is_marked, Some(record))
    }
}

/// Whether the donor's place loses its translation. A key outside an array may only have been
/// reworded, so it keeps the text that it gives to another.
fn is_vacated(donor: &Donor) -> bool {
    match donor.location {
        DonorLocation::Slot(_, slot) => slot.is_array_item(),
        _ => true,
    }
}

/// The update that writes the text of `displaced` at `place`.
fn swap(place: KeyPlace, displaced: &Slot) -> Update {
    let record = displaced.record.as_ref().map(|record| {
        Record::new(displaced.former_source.unwrap_or(record.source), None, record.origin)
    });
    let is_marked = displaced.value.as_ref().is_some_and(|value| value.has_review_mark());
    written(place, displaced.text().unwrap_or_default(), is_marked, record)
}

/// The update for the place that a translation leaves. An orphan is removed at once if its text
/// arrives in the same file. Otherwise the text stays as nobody's, so that a run may replace or
/// remove it.
fn departure(donor: &Donor, from: KeyPlace, one: Move) -> Option<Update> {
    let is_orphan = matches!(donor.location, DonorLocation::Orphan(_));
    if !is_vacated(donor) || one.slot.source.document.is_some() {
        return None;
    }
    if is_orphan && from.is_in_file_of(one.to) {
        return Some(
            Update::of_record(from.entry(), from.file, None).with_text(TextUpdate::Remove),
        );
    }
    let record = Record::new(donor.record.source, donor.record.value, Origin::Nobody);
    Some(Update::of_record(from.entry(), from.file, Some(record)))
}

fn written(place: KeyPlace, text: &str, is_marked: bool, record: Option<Record>) -> Update {
    let update = Update::of_record(place.entry(), place.file, record);
    let mark = if is_marked { MarkUpdate::Set } else { MarkUpdate::Keep };
    Update { mark, ..update.with_text(TextUpdate::Set(text.into())) }
}
