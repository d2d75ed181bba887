//! Reuses a person's translation of a text that differs only in a placeholder, an acronym, the
//! capitals of a title, an access key or the last mark. Nothing is sent for it.

use super::{Example, Examples, stem, words};
use crate::message::{Inline, Passage, Role, protect};
use crate::translate::access_key::AccessKey;
use crate::translate::cells::{self, Cell};
use std::ops::Range;

/// The last marks that change no word of a translation. A question mark does.
const ENDINGS: &str = ".。:：…!！ \u{a0}\u{202f}";
/// A longer run of capitals is a shouted word.
const MAX_ACRONYM_LETTERS: usize = 5;

/// A text with its variable parts set aside.
pub struct Template {
    cells: Vec<Cell>,
    /// Equal for texts that are near matches.
    key: String,
    variables: Vec<Variable>,
    /// Where its last marks start.
    end: usize,
}

struct Variable {
    cells: Range<usize>,
    text: String,
    kind: VariableKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum VariableKind {
    Token(Role),
    Acronym,
}

impl Template {
    fn of_text(text: &str) -> Self {
        let inlines = protect::inlines(text);
        let mut cells = cells::of(&inlines);
        AccessKey::take(&mut cells, &inlines);
        Self::new(cells, &inlines)
    }

    fn new(cells: Vec<Cell>, inlines: &[Inline]) -> Self {
        let ending = cells.iter().rev().take_while(|cell| cell.is(|c| ENDINGS.contains(c)));
        let end = cells.len() - ending.count();
        let mut key = String::new();
        let mut variables = Vec::new();
        let mut start = 0;
        let is_one_word =
            |a: &Cell, b: &Cell| a.is(char::is_alphanumeric) && b.is(char::is_alphanumeric);
        for run in cells[..end].chunk_by(is_one_word) {
            let text = run[0].bytes_in(inlines).unwrap_or_else(|| cells::text(run));
            match VariableKind::of(run[0], &text) {
                Some(kind) => {
                    key += &format!("\0{kind:?}\0");
                    variables.push(Variable { cells: start..start + run.len(), text, kind });
                }
                // The case of the first word is the text's own, and that of the others is style.
                None if start == 0 => key += &text,
                None => key += &text.to_lowercase(),
            }
            start += run.len();
        }
        Self { cells, key, variables, end }
    }
}

impl VariableKind {
    fn of(first: Cell, text: &str) -> Option<Self> {
        if let Some(role) = first.role() {
            return Some(Self::Token(role));
        }
        let is_acronym = text.len() <= MAX_ACRONYM_LETTERS
            && text.bytes().filter(u8::is_ascii_uppercase).count() > 1
            && !text.contains(char::is_lowercase);
        is_acronym.then_some(Self::Acronym)
    }
}

impl Examples {
    /// The translation of `cells`, which are those of `passage`, if a near match gives one.
    pub(in crate::translate) fn adapt_near_match(
        &self,
        cells: &[Cell],
        passage: &Passage,
    ) -> Option<Vec<Cell>> {
        // A glossary term must be honoured, and a plural form is worded for its own count.
        let is_bound = |cell: &Cell| match cell {
            Cell::Kept(_) => true,
            Cell::Token(token) => token.sample.is_some(),
            Cell::Char(_) => false,
        };
        let prose = cells::text(cells);
        if cells.iter().any(is_bound)
            || !prose.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
        {
            return None;
        }
        let template = Template::new(cells.to_vec(), &passage.inlines);
        let fixed_words = words(&template.key.split('\0').step_by(2).collect::<Vec<_>>().join(" "));
        let rarest = fixed_words.iter().map(|w| stem(w)).min_by_key(|s| self.places_of(s).len())?;
        // Whether an equal string may share a translation is for the project to say.
        let mut others = self.with_stem(rarest).filter(|other| other.source != passage.original);
        others.find_map(|example| example.adapt(&template))
    }
}

impl Example {
    /// Its translation, changed to fit `wanted`, if that is a near match of its source.
    fn adapt(&self, wanted: &Template) -> Option<Vec<Cell>> {
        let source = self.template.get_or_init(|| Template::of_text(&self.source));
        // Two apostrophes are an escape in some syntaxes, and would be escaped once more.
        if source.key != wanted.key || self.target.contains("''") {
            return None;
        }
        let target = Template::of_text(&self.target);
        let mut adapted = Vec::new();
        let mut copied = 0;
        let mut unused: Vec<usize> = (0..source.variables.len()).collect();
        for variable in &target.variables {
            let is_same = |&at: &usize| source.variables[at].text == variable.text;
            let Some(at) = unused.iter().position(is_same).map(|found| unused.remove(found)) else {
                if matches!(variable.kind, VariableKind::Token(_)) {
                    return None;
                }
                continue;
            };
            let new = wanted.variables.get(at)?;
            adapted.extend(&target.cells[copied..variable.cells.start]);
            adapted.extend(&wanted.cells[new.cells.clone()]);
            copied = variable.cells.end;
        }
        if !unused.is_empty() {
            return None;
        }
        adapted.extend(&target.cells[copied..target.end]);
        let has_same_ending = source.cells[source.end..] == wanted.cells[wanted.end..];
        let ended = if has_same_ending { &target } else { wanted };
        adapted.extend(&ended.cells[ended.end..]);
        Some(adapted)
    }
}
