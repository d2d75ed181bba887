//! Gives a translation the target's punctuation. LibreTranslate ends each answer with the source's
//! last mark if that is one of `! ? . , ; 。`, whatever the script, and else strips the last mark.

use super::cells::Cell;
use crate::language::{Language, PunctuationMark, is_closer, is_full_width, is_word_character};
use crate::message::Role;

/// The marks that LibreTranslate copies from the end of the source.
const COPIED_MARKS: &str = "!?.,;。";

/// `answer` with the one last mark that `source` calls for, as `target` writes it.
pub fn end_like(source: &str, answer: String, target: &Language) -> String {
    if source.ends_with('…') || source.ends_with("...") {
        return with_ellipsis(source, answer);
    }
    let Some(last) = answer.chars().next_back() else { return answer };
    let Some(own_mark) = PunctuationMark::at_end_of(&answer) else {
        return with_lost_mark(source, answer, target);
    };
    let source_mark = PunctuationMark::at_end_of(source);
    // A label gets no full stop, and LibreTranslate strips only those that it knows.
    let is_unknown_stop = own_mark == PunctuationMark::FullStop && !COPIED_MARKS.contains(last);
    if is_unknown_stop && source.ends_with(is_word_character) {
        return without_full_stop(&answer).into();
    }
    let mark = if source.ends_with(last) { source_mark.unwrap_or(own_mark) } else { own_mark };
    let mut words = &answer[..answer.len() - last.len_utf8()];
    if source.ends_with(last) && !source[..source.len() - last.len_utf8()].ends_with(is_mark) {
        // The model's own mark stands before the copied one where LibreTranslate did not know it.
        words = words.trim_end_matches(|c: char| is_mark(c) && !c.is_ascii());
    }
    let is_in_third_script =
        words.ends_with(|c: char| c.is_alphabetic() && !c.is_ascii() && !target.owns(c));
    if is_in_third_script {
        return format!("{words}{last}");
    }
    [words, spelled(mark, words, target)].concat()
}

fn is_mark(c: char) -> bool {
    PunctuationMark::of(c).is_some()
}

/// How to write `mark` after `words`. Words with no letter of the target's script, such as a name,
/// keep Latin marks.
fn spelled(mark: PunctuationMark, words: &str, target: &Language) -> &'static str {
    if words.contains(|c| target.owns(c)) { target.spell(mark) } else { mark.in_latin() }
}

/// `answer` with the ellipsis that `source` ends in, unless the model has moved that elsewhere.
fn with_ellipsis(source: &str, answer: String) -> String {
    let ellipsis = &source[source.trim_end_matches(['.', '…']).len()..];
    let words = answer.trim_end_matches(|c| {
        c == '…' || PunctuationMark::of(c) == Some(PunctuationMark::FullStop)
    });
    let has_moved = words.matches(ellipsis).count() >= source.matches(ellipsis).count();
    if has_moved { answer } else { [words, ellipsis].concat() }
}

/// Puts back a mark that LibreTranslate stripped: one that it does not copy, or one inside quotes.
fn with_lost_mark(source: &str, mut answer: String, target: &Language) -> String {
    let unclosed = source.trim_end_matches(is_closer);
    let Some(mark) = PunctuationMark::at_end_of(unclosed) else { return answer };
    let is_copied = source.ends_with(|c| COPIED_MARKS.contains(c));
    let count = |text: &str| text.matches(|c| PunctuationMark::of(c) == Some(mark)).count();
    let ends_in_word = answer.trim_end_matches(is_closer).ends_with(is_word_character);
    if !is_copied && ends_in_word && count(&answer) < count(source) {
        answer += spelled(mark, &answer, target);
    }
    answer
}

/// `answer` without the full stop at its end, in any script.
pub fn without_full_stop(answer: &str) -> &str {
    answer
        .trim_end_matches(|c| PunctuationMark::of(c) == Some(PunctuationMark::FullStop))
        .trim_end()
}

/// `answer` with the colon or the ellipsis that `source` ends in.
pub fn with_ending_of(source: &str, answer: String) -> String {
    let ending = &source[source.trim_end_matches([':', '…']).len()..];
    [answer.trim_end_matches([':', '…']).trim_end(), ending].concat()
}

/// The model, and the text that is copied between its answers, leave the source's punctuation in a
/// translation. This writes the marks and the spaces of `target` wherever its script is used.
pub fn localise(cells: Vec<Cell>, target: &Language) -> Vec<Cell> {
    let has_latin_marks = target.spell(PunctuationMark::Question) == "?";
    let is_foreign_mark = |cell: &Cell| cell.is(|c| !c.is_ascii() && is_mark(c));
    if (has_latin_marks && !cells.iter().any(is_foreign_mark))
        || !cells.iter().any(|cell| cell.is(|c| target.owns(c)))
    {
        return cells;
    }
    let cells = respell_marks(&cells, target);
    if target.has_full_width_marks() { without_spare_spaces(&cells, target) } else { cells }
}

/// The letters since the last mark.
#[derive(Default)]
struct Clause {
    has_target_letter: bool,
    last_letter: Option<char>,
}

impl Clause {
    /// Whether the mark `c` ends words of the target, and no quotation in another script.
    fn is_translated(&self, c: char, target: &Language) -> bool {
        match self.last_letter {
            None => true,
            Some(_) if c.is_ascii() => self.has_target_letter,
            Some(letter) => letter.is_ascii() || target.owns(letter),
        }
    }
}

fn respell_marks(cells: &[Cell], target: &Language) -> Vec<Cell> {
    let mut respelled = Vec::with_capacity(cells.len());
    let mut clause = Clause::default();
    let mut needs_space = false;
    for (at, &cell) in cells.iter().enumerate() {
        if needs_space && !closes(cell) {
            needs_space = false;
            if !cell.is_blank() && !cell.is(is_mark) && cell.role() != Some(Role::Break) {
                respelled.push(Cell::Char(' '));
            }
        }
        let Some((c, mark)) = cell.char().and_then(|c| Some((c, PunctuationMark::of(c)?))) else {
            if let Some(letter) = cell.char().filter(|c| c.is_alphabetic()) {
                clause.has_target_letter |= target.owns(letter);
                clause.last_letter = Some(letter);
            }
            respelled.push(cell);
            continue;
        };
        if clause.is_translated(c, target) && is_respelled(cells, at, mark, target) {
            let spelled = target.spell(mark);
            respelled.extend(spelled.chars().map(Cell::Char));
            needs_space = is_full_width(c) && !target.has_full_width_marks();
            clause = Clause::default();
        } else {
            respelled.push(cell);
        }
    }
    respelled
}

/// Whether the mark at `at` is one that `target` writes otherwise.
fn is_respelled(cells: &[Cell], at: usize, mark: PunctuationMark, target: &Language) -> bool {
    let cell = cells[at];
    if !cell.is(|c| c.is_ascii()) {
        // Chinese has two commas, and both are right.
        return !(target.has_full_width_marks() && cell.is(is_full_width));
    }
    let next = cells[at + 1..].iter().find(|next| !closes(**next));
    let ends_clause = next.is_none_or(|next| {
        next.is_blank() || next.role() == Some(Role::Break) || next.is(|c| target.owns(c))
    });
    let follows_space_or_stop =
        cells[..at].last().is_none_or(|last| last.is_space() || *last == Cell::Char('.'));
    let follows_digit = cells[..at].last().is_some_and(|last| last.is(|c| c.is_ascii_digit()));
    let is_ambiguous = match mark {
        // Elsewhere, a stop inside a passage may end an abbreviation. After a digit it numbers a
        // list.
        PunctuationMark::FullStop => {
            !target.has_full_width_marks() || (follows_digit && next.is_some())
        }
        // In Greek it is the question mark.
        PunctuationMark::Semicolon => target.spell(PunctuationMark::Question) == ";",
        _ => false,
    };
    ends_clause && !follows_space_or_stop && !is_ambiguous
}

fn closes(cell: Cell) -> bool {
    // The German closing quote opens a quotation in Chinese and in English.
    cell.role() == Some(Role::Close) || cell.is(|c| is_closer(c) && c != '“')
}

/// Drops the space after a full-width mark, and those that a tag's marker left between two words.
fn without_spare_spaces(cells: &[Cell], target: &Language) -> Vec<Cell> {
    let is_spare = |at: usize| {
        let before = cells[..at].iter().rev().find(|cell| !cell.is_tag());
        let after = cells[at + 1..].iter().find(|cell| !cell.is_tag());
        let (Some(before), Some(after)) = (before, after) else { return false };
        let touches_tag = cells[at - 1].is_tag() || cells[at + 1].is_tag();
        let is_own = |cell: &Cell| cell.is(|c| target.owns(c) || is_full_width(c));
        let is_followed = !after.is_space() && after.role() != Some(Role::Break);
        (before.is(is_full_width) && is_followed)
            || (touches_tag && is_own(before) && is_own(after))
    };
    let kept = (0..cells.len()).filter(|&at| cells[at] != Cell::Char(' ') || !is_spare(at));
    kept.map(|at| cells[at]).collect()
}
