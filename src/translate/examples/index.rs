//! People's translations, found by the words of their sources.

use super::grams::{Gram, grams};
use super::template::Template;
use crate::language::is_unspaced;
use crate::message::protect;
use crate::translate::cells;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

/// Words that start alike count as one, so that "request" learns from "requests".
const STEM_LETTERS: usize = 5;
/// More examples of one word tell no more about it, and would slow a large project down.
const MAX_EXAMPLES_OF_WORD: usize = 100;
/// A longer text says little about any one of its words.
const MAX_EXAMPLE_BYTES: usize = 1000;

/// The translations that people wrote or approved, for one pair of languages.
pub struct Examples {
    pub(super) all: Vec<Example>,
    /// For each stem of a source word, where in `all` it may be found.
    by_stem: HashMap<String, Vec<usize>>,
    /// The share of the translations that hold each gram.
    pub(super) usual_grams: OnceCell<HashMap<Gram, f32>>,
}

/// One source text and its translation.
pub struct Example {
    pub(super) source: String,
    pub(super) target: String,
    /// Most examples are never looked at, so these are made when first needed.
    words: OnceCell<ExampleWords>,
    pub(super) template: OnceCell<Template>,
}

/// An example without its placeholders, in small letters.
pub struct ExampleWords {
    pub(super) source: Vec<String>,
    pub(super) target: String,
    pub(super) target_grams: HashSet<Gram>,
}

impl Examples {
    /// Each of `pairs` is a source string and its translation.
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut all = Vec::new();
        let mut by_stem: HashMap<String, Vec<usize>> = HashMap::new();
        for (source, target) in pairs {
            if source.len() > MAX_EXAMPLE_BYTES {
                continue;
            }
            for word in words(&source) {
                let places = by_stem.entry(stem(&word).into()).or_default();
                if places.last() != Some(&all.len()) {
                    places.push(all.len());
                }
            }
            all.push(Example { source, target, words: OnceCell::new(), template: OnceCell::new() });
        }
        Self { all, by_stem, usual_grams: OnceCell::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether people leave `word` as it is. `None` when they have never met it.
    pub fn keep(&self, word: &str) -> Option<bool> {
        let word = word.to_lowercase();
        let examples = self.with_stem(stem(&word)).map(Example::words);
        let (mut met, mut kept) = (0, 0);
        for example in examples.filter(|example| example.source.contains(&word)) {
            met += 1;
            kept += usize::from(example.target.contains(&word));
        }
        if met == 0 { None } else { Some(2 * kept > met) }
    }

    /// Whether people leave every word of `text` as it is.
    pub fn keep_all(&self, text: &str) -> bool {
        words(text).iter().all(|word| self.keep(word) == Some(true))
    }

    /// Where in `all` the examples with a word of this stem are.
    pub(super) fn places_of(&self, stem: &str) -> &[usize] {
        self.by_stem.get(stem).map_or(&[], Vec::as_slice)
    }

    /// The first examples whose source has a word of this stem.
    pub(super) fn with_stem(&self, stem: &str) -> impl Iterator<Item = &Example> {
        self.places_of(stem).iter().take(MAX_EXAMPLES_OF_WORD).map(|&place| &self.all[place])
    }
}

impl Example {
    pub fn words(&self) -> &ExampleWords {
        self.words.get_or_init(|| {
            let prose = |text: &str| cells::text(&cells::of(&protect::inlines(text)));
            let target = prose(&self.target).to_lowercase();
            let target_grams = grams(&target);
            ExampleWords { source: words(&prose(&self.source)), target, target_grams }
        })
    }
}

/// The words of `text` in small letters. In a script without spaces, each letter counts as one.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text.to_lowercase().split(|c: char| !c.is_alphabetic()) {
        if run.contains(is_unspaced) {
            words.extend(run.chars().map(String::from));
        } else if !run.is_empty() {
            words.push(run.into());
        }
    }
    words
}

/// The start of `word`, which its inflected forms share.
pub fn stem(word: &str) -> &str {
    word.char_indices().nth(STEM_LETTERS).map_or(word, |(end, _)| &word[..end])
}
