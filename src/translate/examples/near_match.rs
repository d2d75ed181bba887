//! Reuses a person's translation of a text that differs only in a placeholder, an acronym, the
//! capitals of a title, an access key or the last mark. Nothing is sent for it.

use super::index::{Example, Examples, stem, words};
use super::template::{Template, VariableKind};
use crate::message::Passage;
use crate::translate::cells::{self, Cell};

impl Examples {
    /// The translation of `cells`, which are those of `passage`, if a near match gives one.
    pub fn adapt_near_match(&self, cells: &[Cell], passage: &Passage) -> Option<Vec<Cell>> {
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
        let fixed_words = words(&template.fixed_text());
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
            let Some(found) = unused.iter().position(is_same) else {
                // A translation may have an acronym of its own, but no token of its own.
                if matches!(variable.kind, VariableKind::Token(_)) {
                    return None;
                }
                continue;
            };
            let new = wanted.variables.get(unused.remove(found))?;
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
