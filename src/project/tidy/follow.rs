//! Has translations follow their source to a new key, without ever losing a person's.
//!
//! When an array shifts, each item's translation moves onto its neighbour's, so the moves form a
//! chain. One file is replaced whole, so a chain inside a file loses nothing. At the end of a chain
//! lies the translation of an item that the source has lost. If that is protected, it goes to the
//! place that the chain's first move has left free.

use super::donors::{Donor, Home, Place};
use super::matching::Move;
use crate::project::edit::review::Reason;
use crate::project::lock::{Origin, Record};
use crate::project::save::{MarkUpdate, SavePlan, TextUpdate, Update};
use crate::project::state::Slot;
use std::collections::HashMap;

/// The moves that can safely be made.
pub struct Chains<'d, 't> {
    donors: &'d [Donor<'t>],
    /// By the place that gets a translation.
    incoming: HashMap<Place<'t>, Move<'t>>,
    /// Where the translation of a place goes.
    outgoing: HashMap<Place<'t>, Place<'t>>,
}

/// What becomes of the text that a move overwrites.
enum Displaced<'t> {
    /// There is none, it is the machine's, or it moves on itself.
    NoLoss,
    /// It is a person's that the config lets go, and is kept as `previous`.
    Replaced,
    /// It is protected, and goes to the head of its chain.
    Swapped(Place<'t>),
    /// It is protected, and has nowhere to go.
    InTheWay,
}

impl<'d, 't> Chains<'d, 't> {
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
        if moves_on || one.slot.persons_text().is_none() {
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
    fn head_of_chain(&self, last: Move<'t>) -> Option<Place<'t>> {
        let mut link = last;
        for _ in 0..self.incoming.len() {
            let from =
                self.donors[link.donor].place().filter(|from| from.is_in_file_of(last.to))?;
            match self.incoming.get(&from) {
                Some(&earlier) => link = earlier,
                None => return is_vacated(&self.donors[link.donor]).then_some(from),
            }
        }
        None
    }

    /// Whether the translation at `place` goes to another key.
    pub fn moves_away(&self, place: Place<'t>) -> bool {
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

    /// The places that get a protected translation which the source has lost.
    pub fn refuges(&self) -> HashMap<Place<'t>, &'t Slot<'t>> {
        let refuge = |one: &Move<'t>| match self.displaced(*one) {
            Displaced::Swapped(head) => Some((head, one.slot)),
            _ => None,
        };
        self.incoming.values().filter_map(refuge).collect()
    }

    pub fn add_to(&self, plan: &mut SavePlan) {
        let refuges = self.refuges();
        for &one in self.incoming.values() {
            let donor = &self.donors[one.donor];
            plan.updates.push(self.arrival(one, donor));
            match (&donor.home, donor.place()) {
                (Home::Archive(id), _) => plan.forgotten.push(id.clone()),
                (_, Some(from)) if self.incoming.contains_key(&from) => {}
                (_, Some(from)) => match refuges.get(&from) {
                    Some(displaced) => plan.updates.push(refuge(from, displaced)),
                    None => plan.updates.extend(departure(donor, from, one)),
                },
                (_, None) => {}
            }
        }
    }

    fn arrival(&self, one: Move<'t>, donor: &Donor) -> Update {
        let mut notes = donor.record.notes().clone();
        if matches!(self.displaced(one), Displaced::Replaced) {
            notes.previous = one.slot.text().map(str::to_owned);
            notes.is_previous_a_persons = true;
            notes.reasons.push(Reason::TranslationReplaced.code().into());
        }
        // What was stale under its old key is stale under the new one.
        let was_stale = notes.reworded_to.is_some();
        let source = if was_stale { donor.record.source } else { one.slot.tracked.digest };
        let record = Record::new(source, None, donor.record.origin).with_notes(notes);
        written(one.to, &donor.text, donor.is_marked, Some(record))
    }
}

/// A key outside an array may only have been reworded, so it keeps its translation as well.
fn is_vacated(donor: &Donor) -> bool {
    match donor.home {
        Home::Slot(_, slot) => slot.is_array_item(),
        _ => true,
    }
}

fn refuge(place: Place, displaced: &Slot) -> Update {
    let record = displaced.record.as_ref().map(|record| {
        Record::new(displaced.former_source.unwrap_or(record.source), None, record.origin)
    });
    let is_marked = displaced.value.as_ref().is_some_and(|value| value.has_review_mark());
    written(place, displaced.text().unwrap_or_default(), is_marked, record)
}

/// What stays behind is nobody's, so that a run may replace or remove it. An orphan goes at once
/// only if its translation arrives in the same write.
fn departure(donor: &Donor, from: Place, one: Move) -> Option<Update> {
    let is_orphan = matches!(donor.home, Home::Orphan(_));
    if !is_vacated(donor) || one.slot.catalog.document.is_some() {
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

fn written(place: Place, text: &str, is_marked: bool, record: Option<Record>) -> Update {
    let update = Update::of_record(place.entry(), place.file, record);
    let mark = if is_marked { MarkUpdate::Set } else { MarkUpdate::Keep };
    Update { mark, ..update.with_text(TextUpdate::Set(text.into())) }
}
