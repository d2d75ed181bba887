//! Terms with a fixed translation, or none. They are masked like any other token.

use super::cells::{Cell, name_of};
use crate::language::{Language, is_unspaced, is_word_character};
use crate::message::Inline;
use std::collections::HashMap;

struct Term {
    text: String,
    translation: Option<String>,
    is_case_sensitive: bool,
}

/// A trie over the terms in lower case.
#[derive(Default)]
pub struct Glossary {
    edges: HashMap<(usize, char), usize>,
    ends: HashMap<usize, Vec<Term>>,
}

impl Term {
    fn new(text: &str, translation: Option<String>) -> Self {
        Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            translation,
            is_case_sensitive: false,
        }
    }

    /// "US" is not "us", and the name "Apple" is not the fruit. Other terms match in any case.
    fn matches(&self, written: &str) -> bool {
        if self.is_case_sensitive {
            return written == self.text;
        }
        let is_name = self.translation.as_ref().is_none_or(|same| *same == self.text);
        let is_acronym = !self.text.contains(char::is_lowercase);
        let has_capital = |text: &str| text.contains(char::is_uppercase);
        match has_capital(&self.text) {
            true if is_acronym => !written.contains(char::is_lowercase),
            true if is_name => has_capital(written),
            _ => true,
        }
    }

    fn rendered(&self, written: &str) -> String {
        let Some(translation) = &self.translation else { return written.into() };
        let was_capitalised =
            written.starts_with(char::is_uppercase) && self.text.starts_with(char::is_lowercase);
        match was_capitalised && !translation.contains(char::is_uppercase) {
            true => Language::default().capitalise(translation),
            false => translation.clone(),
        }
    }
}

impl Glossary {
    /// A term without a translation stays as it is.
    pub fn new(terms: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let mut glossary = Self::default();
        for (text, translation) in terms {
            let term = Term::new(&text, translation);
            glossary.terms_like(&term).push(term);
        }
        glossary
    }

    /// This glossary with more terms, which win over those that it has.
    pub fn with(mut self, terms: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        for (text, translation) in terms {
            let term = Term::new(&text, translation);
            let alike = self.terms_like(&term);
            alike.retain(|known| known.text != term.text);
            alike.insert(0, term);
        }
        self
    }

    /// Adds a term that matches only where it is written in exactly this case.
    pub fn add_case_sensitive(&mut self, text: &str, translation: Option<String>) {
        let term = Term { is_case_sensitive: true, ..Term::new(text, translation) };
        self.terms_like(&term).push(term);
    }

    /// The terms that differ from `term` in case at most.
    fn terms_like(&mut self, term: &Term) -> &mut Vec<Term> {
        let mut node = 0;
        for c in term.text.chars() {
            let fresh = self.edges.len() + 1;
            node = *self.edges.entry((node, folded(c))).or_insert(fresh);
        }
        self.ends.entry(node).or_default()
    }

    /// The terms in `text`, each with what it must become.
    pub fn found_in(&self, text: &str) -> Vec<(&str, &str)> {
        let chars: Vec<_> = text.chars().collect();
        let found = self.find(&chars, |_| true).into_iter().map(|(_, _, term)| term);
        found.map(|term| (&*term.text, term.translation.as_deref().unwrap_or(&term.text))).collect()
    }

    /// `cells` with each term replaced by what it must become, or `None` if there is no term.
    /// A term may cover a token that is only a name, such as "GitHub" or "Node.js".
    pub(super) fn apply(&self, cells: &[Cell], inlines: &[Inline]) -> Option<Vec<Cell>> {
        if self.edges.is_empty() {
            return None;
        }
        let (mut chars, mut owners) = (Vec::new(), Vec::new());
        for (at, cell) in cells.iter().enumerate() {
            match (cell, name_of(*cell, inlines)) {
                (Cell::Char(c), _) => chars.push(*c),
                (_, Some(name)) => chars.extend(name.chars()),
                _ => chars.push(char::REPLACEMENT_CHARACTER),
            }
            owners.resize(chars.len(), at);
        }
        owners.push(cells.len());
        let found = self.find(&chars, |at| at == 0 || owners[at - 1] != owners[at]);
        let (mut applied, mut copied) = (Vec::new(), 0);
        for &(start, end, term) in &found {
            applied.extend(&cells[copied..owners[start]]);
            copied = owners[end];
            let written: String = chars[start..end].iter().collect();
            let rendered = term.rendered(&written);
            if rendered == written {
                applied.extend(cells[owners[start]..copied].iter().map(|cell| cell.kept()));
            } else {
                applied.extend(
                    rendered.chars().map(|c| Cell::Kept(if c.is_control() { ' ' } else { c })),
                );
            }
        }
        applied.extend(&cells[copied..]);
        (!found.is_empty()).then_some(applied)
    }

    /// Whole words, longest first.
    fn find(&self, chars: &[char], may_cut: impl Fn(usize) -> bool) -> Vec<(usize, usize, &Term)> {
        let joins = |&c: &char| (is_word_character(c) || c == '_') && !is_unspaced(c);
        let is_edge = |at: usize| {
            may_cut(at) && !(at > 0 && joins(&chars[at - 1]) && chars.get(at).is_some_and(joins))
        };
        let (mut found, mut start) = (Vec::new(), 0);
        while start < chars.len() {
            let mut node = is_edge(start).then_some(0);
            let path = (start..chars.len()).map_while(|at| {
                node = self.edges.get(&(node?, folded(chars[at]))).copied();
                Some((at + 1, node?))
            });
            let ends = path.filter(|(end, _)| is_edge(*end)).filter_map(|(end, node)| {
                let terms = self.ends.get(&node)?;
                let written: String = chars[start..end].iter().collect();
                let exact = terms.iter().find(|term| term.text == written);
                Some((start, end, exact.or(terms.iter().find(|term| term.matches(&written)))?))
            });
            let longest = ends.last();
            start = longest.map_or(start + 1, |(_, end, _)| end);
            found.extend(longest);
        }
        found
    }
}

fn folded(c: char) -> char {
    match c {
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
