//! Terms with a fixed translation, or with none. Each is replaced before the text is sent, and is
//! then protected from the model like a token.

use super::cells::{Cell, name_of};
use crate::language::{Language, is_unspaced, is_word_character};
use crate::message::Inline;
use std::collections::HashMap;
use std::ops::Range;

/// The trie's node for the empty text.
const ROOT: usize = 0;

/// A word or a phrase of the source language, and what it must become.
pub struct GlossaryTerm {
    text: String,
    /// `None` keeps it as it is written.
    translation: Option<String>,
    is_case_sensitive: bool,
}

/// The terms that are in force for one target language.
#[derive(Default)]
pub struct Glossary {
    /// A trie over the terms in small letters.
    edges: HashMap<Edge, usize>,
    /// By node, the terms that end there. They differ in case at most.
    terms: HashMap<usize, Vec<GlossaryTerm>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Edge {
    from: usize,
    letter: char,
}

/// A term where it stands in a text.
struct TermMatch<'g> {
    chars: Range<usize>,
    term: &'g GlossaryTerm,
}

impl GlossaryTerm {
    /// A term without a `translation` stays as it is.
    pub fn new(text: &str, translation: Option<&str>) -> Self {
        Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            translation: translation.map(str::to_owned),
            is_case_sensitive: false,
        }
    }

    /// The same term, matching only where it is written in exactly its case.
    #[must_use]
    pub fn case_sensitive(self) -> Self {
        Self { is_case_sensitive: true, ..self }
    }

    /// The term in the source language.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What a translation must have in its place.
    pub fn translation(&self) -> &str {
        self.translation.as_deref().unwrap_or(&self.text)
    }

    /// Whether `written`, which differs from it in case at most, is this term. "US" is not "us",
    /// and the name "Apple" is not the fruit. Other terms match in any case.
    fn matches(&self, written: &str) -> bool {
        let is_acronym = !self.text.contains(char::is_lowercase);
        let is_name = self.translation() == self.text;
        if self.is_case_sensitive {
            written == self.text
        } else if !self.text.contains(char::is_uppercase) {
            true
        } else if is_acronym {
            !written.contains(char::is_lowercase)
        } else {
            !is_name || written.contains(char::is_uppercase)
        }
    }

    /// What takes the place of `written`. At the start of a sentence it gets a capital too.
    fn replacement(&self, written: &str) -> String {
        let Some(translation) = &self.translation else { return written.into() };
        let was_capitalised =
            written.starts_with(char::is_uppercase) && self.text.starts_with(char::is_lowercase);
        if was_capitalised && !translation.contains(char::is_uppercase) {
            Language::default().capitalise(translation)
        } else {
            translation.clone()
        }
    }
}

impl Glossary {
    /// Of several `terms` that match one text, the first counts.
    pub fn new(terms: impl IntoIterator<Item = GlossaryTerm>) -> Self {
        let mut glossary = Self::default();
        for term in terms {
            glossary.add(term);
        }
        glossary
    }

    /// Adds a term that gives way to those that are there.
    pub fn add(&mut self, term: GlossaryTerm) {
        self.terms_like(&term).push(term);
    }

    /// Adds a term that wins over those that are there.
    pub fn add_overriding(&mut self, term: GlossaryTerm) {
        let alike = self.terms_like(&term);
        alike.retain(|known| known.text != term.text);
        alike.insert(0, term);
    }

    /// The terms that differ from `term` in case at most.
    fn terms_like(&mut self, term: &GlossaryTerm) -> &mut Vec<GlossaryTerm> {
        let mut node = ROOT;
        for c in term.text.chars() {
            let new_node = self.edges.len() + 1;
            node = *self.edges.entry(Edge { from: node, letter: folded(c) }).or_insert(new_node);
        }
        self.terms.entry(node).or_default()
    }

    /// The terms that stand in `text` as whole words, in their order there.
    pub fn found_in(&self, text: &str) -> Vec<&GlossaryTerm> {
        let chars: Vec<_> = text.chars().collect();
        self.find(&chars, |_| true).into_iter().map(|found| found.term).collect()
    }

    /// `cells` with each term replaced by what it must become, or `None` if there is no term.
    /// A term may cover a token that is only a name, such as "GitHub" or "Node.js".
    pub(super) fn apply(&self, cells: &[Cell], inlines: &[Inline]) -> Option<Vec<Cell>> {
        if self.edges.is_empty() {
            return None;
        }
        let SpelledOut { chars, cell_of } = SpelledOut::of(cells, inlines);
        let matches = self.find(&chars, |at| at == 0 || cell_of[at - 1] != cell_of[at]);
        if matches.is_empty() {
            return None;
        }
        let mut applied = Vec::new();
        let mut copied = 0;
        for found in matches {
            let covered = cell_of[found.chars.start]..cell_of[found.chars.end];
            applied.extend(&cells[copied..covered.start]);
            copied = covered.end;
            let written: String = chars[found.chars].iter().collect();
            let replacement = found.term.replacement(&written);
            if replacement == written {
                applied.extend(cells[covered].iter().map(|cell| cell.kept()));
            } else {
                let on_one_line = replacement.chars().map(|c| if c.is_control() { ' ' } else { c });
                applied.extend(on_one_line.map(Cell::Kept));
            }
        }
        applied.extend(&cells[copied..]);
        Some(applied)
    }

    /// The terms in `chars`. Each starts and ends between words, and where `may_cut` allows it.
    fn find(&self, chars: &[char], may_cut: impl Fn(usize) -> bool) -> Vec<TermMatch<'_>> {
        let joins = |&c: &char| (is_word_character(c) || c == '_') && !is_unspaced(c);
        let is_inside_word =
            |at: usize| chars[..at].last().is_some_and(joins) && chars.get(at).is_some_and(joins);
        let is_boundary = |at: usize| may_cut(at) && !is_inside_word(at);
        let mut matches = Vec::new();
        let mut start = 0;
        while start < chars.len() {
            if is_boundary(start)
                && let Some(found) = self.longest_at(chars, start, is_boundary)
            {
                start = found.chars.end;
                matches.push(found);
            } else {
                start += 1;
            }
        }
        matches
    }

    fn longest_at(
        &self,
        chars: &[char],
        start: usize,
        is_boundary: impl Fn(usize) -> bool,
    ) -> Option<TermMatch<'_>> {
        let mut longest = None;
        let mut node = ROOT;
        for end in start + 1..=chars.len() {
            let edge = Edge { from: node, letter: folded(chars[end - 1]) };
            let Some(&next) = self.edges.get(&edge) else { break };
            node = next;
            if is_boundary(end)
                && let Some(terms) = self.terms.get(&node)
            {
                let written: String = chars[start..end].iter().collect();
                let exact = terms.iter().find(|term| term.text == written);
                if let Some(term) = exact.or(terms.iter().find(|term| term.matches(&written))) {
                    longest = Some(TermMatch { chars: start..end, term });
                }
            }
        }
        longest
    }
}

/// Cells as the text in which terms are looked for, with each name spelled out.
struct SpelledOut {
    chars: Vec<char>,
    /// For each of `chars`, and for their end, the cell that it comes from.
    cell_of: Vec<usize>,
}

impl SpelledOut {
    fn of(cells: &[Cell], inlines: &[Inline]) -> Self {
        let mut chars = Vec::new();
        let mut cell_of = Vec::new();
        for (at, cell) in cells.iter().enumerate() {
            match (cell, name_of(*cell, inlines)) {
                (Cell::Char(c), _) => chars.push(*c),
                (_, Some(name)) => chars.extend(name.chars()),
                _ => chars.push(char::REPLACEMENT_CHARACTER),
            }
            cell_of.resize(chars.len(), at);
        }
        cell_of.push(cells.len());
        Self { chars, cell_of }
    }
}

/// One character for all that are the same in a term.
fn folded(c: char) -> char {
    match c {
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
