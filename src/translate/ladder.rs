//! One sentence on its way down the ladder: each kind of marker in turn, then the pieces between
//! its tokens. No marker survives every model, so each answer is checked.

use super::Flaw;
use super::cells::{self, Cell};
use super::check::{self, Checked, Lookup};
use super::mask::{self, Markers, Masked};
use super::names::{self, Spelled};
use crate::message::Inline;
use std::ops::Range;

/// The markers that models keep best, in the order in which they are tried.
/// Without a count the first two are the same text, which is sent once.
static LADDER: [Markers; 3] = [
    Markers { prefix: "X", suffix: "X", first: 0, step: 1, shows_counts: true },
    Markers { prefix: "X", suffix: "X", first: 0, step: 1, shows_counts: false },
    Markers { prefix: "", suffix: "", first: 4817, step: 213, shows_counts: false },
];
/// From this many letters, an answer that repeats its source is worth a try with other markers.
const MIN_LETTERS_TO_RETRY: usize = 5;

pub struct Sentence {
    pub cells: Vec<Cell>,
    /// Whether an answer with tags or placeholders of its own is unsound.
    pub refuses_markup: bool,
    /// Its first try, if it holds names.
    spelled: Option<Spelled>,
    /// An index into `LADDER`. Past its end, the sentence goes in pieces.
    rung: usize,
    pub settled: Option<Settled>,
}

pub struct Settled {
    /// The translation, and then its alternatives.
    pub versions: Vec<Vec<Cell>>,
    pub flaws: Vec<Flaw>,
}

impl Sentence {
    pub fn new(cells: &[Cell], inlines: &[Inline]) -> Self {
        let spelled = Spelled::of(cells, inlines);
        Self { cells: cells.to_vec(), refuses_markup: false, spelled, rung: 0, settled: None }
    }

    pub fn is_plain(&self) -> bool {
        self.cells.iter().all(|cell| cell.char().is_some())
    }

    /// Sends it to the last rung, and says whether that is a step down.
    pub fn fall_to_pieces(&mut self) -> bool {
        let steps_down = self.rung < LADDER.len() && !self.is_plain();
        if steps_down {
            (self.spelled, self.rung, self.settled) = (None, LADDER.len(), None);
        }
        steps_down
    }

    /// Starts an English sentence again if its answer lost an accented name, and says whether it did.
    pub fn mask_lost_names(&mut self) -> bool {
        let answer = self.settled.as_ref().and_then(|settled| settled.versions.first());
        let Some(cells) = answer.and_then(|answer| names::with_lost_kept(&self.cells, answer))
        else {
            return false;
        };
        (self.cells, self.spelled, self.rung, self.settled) = (cells, None, 0, None);
        true
    }

    /// Goes as far as the answers at hand allow.
    pub fn advance(&mut self, target: &str, lookup: Lookup) -> Option<()> {
        if !self.is_plain() && pieces(&self.cells).is_empty() {
            return self.settle(vec![self.cells.clone()], Vec::new());
        }
        if let Some(spelled) = &self.spelled
            && let Some(masked) = Masked::new(&spelled.cells, &LADDER[0])
            && let Ok(checked) =
                self.ask(&masked.text, &cells::text(&spelled.cells), target, lookup)?
            && let Some(settled) = sound(checked, |answer| {
                masked.restore(answer).filter(|cells| spelled.is_kept_in(cells))
            })
        {
            return self.settle(settled.versions, settled.flaws);
        }
        while let Some(style) = LADDER.get(self.rung) {
            if let Some(masked) = Masked::new(&self.cells, style) {
                let words = cells::text(&self.cells);
                let is_last_try = masked.slot_count() == 0;
                match self.ask(&masked.text, &words, target, lookup)? {
                    Ok(checked) => {
                        if let Some(settled) = sound(checked, |answer| masked.restore(answer)) {
                            return self.settle(settled.versions, settled.flaws);
                        }
                    }
                    Err(Flaw::Untranslated)
                        if !is_last_try
                            && words.matches(char::is_alphabetic).count()
                                >= MIN_LETTERS_TO_RETRY => {}
                    Err(flaw) if is_last_try || flaw == Flaw::Untranslated => {
                        return self.settle(vec![self.cells.clone()], vec![flaw]);
                    }
                    Err(_) => {}
                }
            }
            self.rung += 1;
        }
        self.in_pieces(target, lookup)
    }

    fn in_pieces(&mut self, target: &str, lookup: Lookup) -> Option<()> {
        let asked = pieces(&self.cells).into_iter().map(|piece| {
            let words = cells::text(&self.cells[piece.clone()]);
            (piece, self.ask(&words, &words, target, lookup))
        });
        let asked: Vec<_> = asked.collect();
        let (mut joined, mut copied, mut flaws) = (Vec::new(), 0, vec![Flaw::InPieces]);
        for (piece, checked) in asked {
            match checked? {
                Ok(Checked { versions, .. }) => {
                    joined.extend(&self.cells[copied..piece.start]);
                    joined.extend(
                        versions.iter().take(1).flat_map(|best| best.chars()).map(Cell::Char),
                    );
                    copied = piece.end;
                }
                Err(Flaw::Untranslated) => {}
                Err(flaw) => flaws.push(flaw),
            }
        }
        joined.extend(&self.cells[copied..]);
        if joined == self.cells {
            flaws[0] = Flaw::Untranslated;
        }
        self.settle(vec![joined], flaws)
    }

    fn ask(
        &self,
        text: &str,
        words: &str,
        target: &str,
        lookup: Lookup,
    ) -> Option<Result<Checked, Flaw>> {
        check::ask(text, words, target, self.refuses_markup, lookup)
    }

    fn settle(&mut self, versions: Vec<Vec<Cell>>, flaws: Vec<Flaw>) -> Option<()> {
        self.settled = Some(Settled { versions, flaws });
        Some(())
    }
}

/// The versions that `restore` takes, if the best is one of them.
fn sound(checked: Checked, restore: impl Fn(&str) -> Option<Vec<Cell>>) -> Option<Settled> {
    let mut versions = checked.versions.iter().map(|answer| restore(answer));
    let best = versions.next()??;
    let versions = [best].into_iter().chain(versions.flatten()).collect();
    Some(Settled { versions, flaws: Vec::from_iter(checked.flaw) })
}

/// The words between the slots, without the punctuation that clings to a slot.
fn pieces(cells: &[Cell]) -> Vec<Range<usize>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let is_wordy = |cell: &Cell| {
        cell.is(|c| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c))
    };
    for slot in mask::slots(cells).into_iter().chain(std::iter::once(cells.len()..cells.len())) {
        let gap = &cells[start..slot.start];
        if let (Some(first), Some(last)) =
            (gap.iter().position(is_wordy), gap.iter().rposition(is_wordy))
        {
            pieces.extend(cells::has_words(gap).then_some(start + first..start + last + 1));
        }
        start = slot.end;
    }
    pieces
}
