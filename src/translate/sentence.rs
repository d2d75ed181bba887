//! One sentence, and the strategies to translate it. No marker survives every model, so when an
//! answer loses one the next strategy is tried: first with names shown, then with each style of
//! marker, and last piece by piece, which needs no marker but costs the grammar.

use super::ask::{Asker, Question, UsableAnswer};
use super::cells::{self, Cell};
use super::mask::{MarkerStyle, Masked, is_spaced_letter};
use super::names::{self, ShownNames};
use super::{Flaw, case, protected};
use crate::language::{Language, is_unspaced};
use crate::message::{Inline, Role};
use std::ops::Range;
use std::task::{Poll, ready};

/// The markers that models keep best, in the order in which they are tried.
/// Without a count the first two give the same text, which is sent once.
static MARKER_STYLES: [MarkerStyle; 3] = [
    MarkerStyle { letter: "X", first: 0, step: 1, shows_counts: true },
    MarkerStyle { letter: "X", first: 0, step: 1, shows_counts: false },
    MarkerStyle { letter: "", first: 4817, step: 213, shows_counts: false },
];
/// From this many letters, an answer that repeats its source is worth a try with other markers.
const MIN_LETTERS_TO_RETRY: usize = 5;

/// A sentence, and how far its translation has come.
pub struct Sentence {
    pub cells: Vec<Cell>,
    /// Whether a tag or a placeholder that the model adds is a flaw.
    pub refuses_markup: bool,
    /// What to try first, if it holds names.
    shown_names: Option<ShownNames>,
    /// An index into `MARKER_STYLES`. Past its end, the sentence goes in pieces.
    style: usize,
    /// `None` until it is finished.
    pub translated: Option<TranslatedSentence>,
}

/// A finished sentence. Where it has a flaw, that may still be in the source language.
pub struct TranslatedSentence {
    /// The translation, and then its alternatives.
    pub versions: Vec<Vec<Cell>>,
    pub flaws: Vec<Flaw>,
}

impl TranslatedSentence {
    /// One that has no alternatives.
    pub fn single(cells: Vec<Cell>, flaws: Vec<Flaw>) -> Self {
        Self { versions: vec![cells], flaws }
    }
}

/// An answer with its protected spans put back.
struct Restored {
    cells: Vec<Cell>,
    is_untranslated: bool,
}

impl Sentence {
    pub fn new(cells: &[Cell], inlines: &[Inline], source: &Language) -> Self {
        let mut cells = cells.to_vec();
        case::keep_stray_cased_words(&mut cells, source);
        let shown_names = ShownNames::of(&cells, inlines);
        Self { cells, refuses_markup: false, shown_names, style: 0, translated: None }
    }

    /// Whether it has nothing to protect.
    pub fn is_plain(&self) -> bool {
        self.cells.iter().all(|cell| cell.char().is_some())
    }

    /// Starts again with the last strategy. Returns false where that would change nothing.
    pub fn retry_in_pieces(&mut self) -> bool {
        let is_change = self.style < MARKER_STYLES.len() && !self.is_plain();
        if is_change {
            self.start_again(MARKER_STYLES.len());
        }
        is_change
    }

    /// Starts again with foreign names protected, if its answer lost one. Returns whether it did.
    pub fn mask_lost_names(&mut self, source: &Language) -> bool {
        let answer = self.translated.as_ref().and_then(|translated| translated.versions.first());
        let Some(kept) = answer.and_then(|answer| names::keep_lost(&self.cells, answer, source))
        else {
            return false;
        };
        self.cells = kept;
        self.start_again(0);
        true
    }

    fn start_again(&mut self, style: usize) {
        self.shown_names = None;
        self.style = style;
        self.translated = None;
    }

    /// Goes as far as the answers at hand allow. It is pending while `asker` still lacks one.
    pub fn advance(&mut self, asker: &mut Asker) -> Poll<()> {
        if self.translated.is_none() {
            self.translated = Some(ready!(self.translate(asker)));
        }
        Poll::Ready(())
    }

    fn translate(&mut self, asker: &mut Asker) -> Poll<TranslatedSentence> {
        let source = &asker.languages.source;
        if !self.is_plain() && protected::words_between(&self.cells, source).is_empty() {
            return Poll::Ready(TranslatedSentence::single(self.cells.clone(), Vec::new()));
        }
        if let Some(translated) = ready!(self.with_names_shown(asker)) {
            return Poll::Ready(translated);
        }
        while let Some(style) = MARKER_STYLES.get(self.style) {
            if let Some(translated) = ready!(self.with_markers(style, asker)) {
                return Poll::Ready(translated);
            }
            self.style += 1;
        }
        self.in_pieces(asker)
    }

    /// `None` calls for the next strategy.
    fn with_names_shown(&self, asker: &mut Asker) -> Poll<Option<TranslatedSentence>> {
        let Some(shown) = &self.shown_names else { return Poll::Ready(None) };
        let source = &asker.languages.source;
        let Some(masked) = Masked::new(&shown.cells, &MARKER_STYLES[0], source) else {
            return Poll::Ready(None);
        };
        let words = cells::text(&shown.cells);
        let answers = ready!(self.ask(&masked.text, &words, asker)).unwrap_or_default();
        let restore = |text: &str| masked.restore(text).filter(|cells| shown.are_kept_in(cells));
        Poll::Ready(choose(answers, restore, &words, asker))
    }

    /// `None` calls for the next strategy.
    fn with_markers(
        &self,
        style: &'static MarkerStyle,
        asker: &mut Asker,
    ) -> Poll<Option<TranslatedSentence>> {
        let Some(masked) = Masked::new(&self.cells, style, &asker.languages.source) else {
            return Poll::Ready(None);
        };
        let words =
            if masked.has_markers() { cells::text(&self.cells) } else { masked.text.clone() };
        let flaw = match ready!(self.ask(&masked.text, &words, asker)) {
            Ok(answers) => {
                return Poll::Ready(choose(answers, |text| masked.restore(text), &words, asker));
            }
            Err(flaw) => flaw,
        };
        let is_short_echo = flaw == Flaw::Untranslated
            && words.matches(char::is_alphabetic).count() < MIN_LETTERS_TO_RETRY;
        if masked.has_markers() && !is_short_echo {
            return Poll::Ready(None);
        }
        Poll::Ready(Some(TranslatedSentence::single(self.cells.clone(), vec![flaw])))
    }

    /// Translates the words between the protected spans one run at a time, so that all spans stay
    /// where they are.
    fn in_pieces(&self, asker: &mut Asker) -> Poll<TranslatedSentence> {
        let pieces = protected::words_between(&self.cells, &asker.languages.source);
        // All are asked for before any is waited for, so that they share a request.
        let mut answers = Vec::new();
        for piece in &pieces {
            let words = cells::text(&self.cells[piece.clone()]);
            answers.push(self.ask(&words, &words, asker));
        }
        let mut joined = Vec::new();
        let mut copied = 0;
        let mut flaws = Vec::new();
        for (piece, answer) in pieces.into_iter().zip(answers) {
            match ready!(answer).as_deref() {
                Ok([best, ..]) => {
                    joined.extend(&self.cells[copied..piece.start]);
                    joined.extend(self.spaced_from_spans(&piece, &best.text));
                    copied = piece.end;
                }
                Ok([]) | Err(Flaw::Untranslated) => {}
                Err(flaw) => flaws.push(*flaw),
            }
        }
        joined.extend(&self.cells[copied..]);
        flaws.insert(0, if joined == self.cells { Flaw::Untranslated } else { Flaw::InPieces });
        Poll::Ready(TranslatedSentence::single(joined, flaws))
    }

    /// The translation of `piece`. Chinese words touch the spans beside them, and their translation
    /// needs spaces there.
    fn spaced_from_spans(&self, piece: &Range<usize>, translation: &str) -> Vec<Cell> {
        let needs_space = |edge: Cell, neighbour: Option<&Cell>, inner: Role| {
            let is_protected = |cell: &Cell| cell.char().is_none() && cell.role() != Some(inner);
            edge.is(is_unspaced) && neighbour.is_some_and(is_protected)
        };
        let mut cells = cells::from_text(translation);
        if translation.starts_with(is_spaced_letter)
            && needs_space(self.cells[piece.start], self.cells[..piece.start].last(), Role::Open)
        {
            cells.insert(0, Cell::Char(' '));
        }
        if translation.ends_with(is_spaced_letter)
            && needs_space(self.cells[piece.end - 1], self.cells.get(piece.end), Role::Close)
        {
            cells.push(Cell::Char(' '));
        }
        cells
    }

    fn ask(
        &self,
        text: &str,
        words: &str,
        asker: &mut Asker,
    ) -> Poll<Result<Vec<UsableAnswer>, Flaw>> {
        asker.ask(&Question { text, words, refuses_markup: self.refuses_markup })
    }
}

/// The answers that `restore` accepts, led by the one that is most like the project's wording.
fn choose(
    answers: Vec<UsableAnswer>,
    restore: impl Fn(&str) -> Option<Vec<Cell>>,
    words: &str,
    asker: &Asker,
) -> Option<TranslatedSentence> {
    let restore = |UsableAnswer { text, is_untranslated }| {
        restore(&text).map(|cells| Restored { cells, is_untranslated })
    };
    let mut sound: Vec<Restored> = answers.into_iter().filter_map(restore).collect();
    if let Some(examples) = asker.examples
        && sound.len() > 1
    {
        let texts: Vec<_> = sound.iter().map(|restored| cells::text(&restored.cells)).collect();
        let best = sound.remove(examples.best(words, &texts));
        sound.insert(0, best);
    }
    let flaws = if sound.first()?.is_untranslated { vec![Flaw::Untranslated] } else { Vec::new() };
    sound.truncate(1 + asker.alternatives);
    let versions = sound.into_iter().map(|restored| restored.cells).collect();
    Some(TranslatedSentence { versions, flaws })
}
