//! The translation memory: what people wrote or approved, over all of a project's sets.

use super::{Origin, Slot, State, Translations};
use std::collections::{HashMap, HashSet};

/// More examples than this cost an agent more than they teach it.
const MAX_SIMILAR: usize = 3;
/// Below this cosine, two strings share little but common words.
const MIN_SIMILARITY: f32 = 0.3;
/// The start of a long paragraph is enough to tell what it is like.
const MAX_COMPARED_CHARS: usize = 300;

/// A source text and a person's translation of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair<'t> {
    pub source: &'t str,
    pub target: &'t str,
}

/// Three characters in a row. They match across inflections, and need no spaces between words.
type Trigram = [char; 3];

/// Pairs, indexed by the trigrams of their sources.
pub struct Memory<'t> {
    pairs: Vec<Pair<'t>>,
    /// For each trigram, the positions of the pairs that have it.
    holders: HashMap<Trigram, Vec<u32>>,
    /// For each pair, the sum of its trigrams' weights.
    weights: Vec<f32>,
}

/// The pairs of one locale, each once. Stale and broken values are left out, and so are copies of
/// the source, which teach nothing.
pub fn pairs<'t>(translations: &'t Translations) -> Vec<Pair<'t>> {
    let mut seen = HashSet::new();
    translations.slots().filter_map(trusted_pair).filter(|pair| seen.insert(*pair)).collect()
}

fn trusted_pair<'t>(slot: &'t Slot) -> Option<Pair<'t>> {
    let pair = Pair { source: &slot.source().value, target: slot.translation()? };
    let is_trusted = slot.origin() == Some(Origin::Person)
        && slot.state() == State::UpToDate
        && pair.target != pair.source
        && slot.finding().is_none();
    is_trusted.then_some(pair)
}

impl<'t> Memory<'t> {
    pub fn new(pairs: Vec<Pair<'t>>) -> Self {
        let mut holders: HashMap<_, Vec<_>> = HashMap::new();
        for (position, pair) in (0..).zip(&pairs) {
            for trigram in trigrams(pair.source) {
                holders.entry(trigram).or_default().push(position);
            }
        }
        let mut memory = Self { pairs, holders, weights: Vec::new() };
        memory.weights =
            memory.pairs.iter().map(|pair| memory.weight_of_text(pair.source)).collect();
        memory
    }

    /// The pairs whose sources are most like `source`, closest first. The entry's own pair, which
    /// has `own_target`, is no example for itself.
    pub fn similar(&self, source: &str, own_target: Option<&str>) -> Vec<Pair<'t>> {
        let mut shared = vec![0.0; self.pairs.len()];
        for trigram in trigrams(source) {
            let weight = self.weight(trigram);
            for &position in self.holders.get(&trigram).into_iter().flatten() {
                shared[position as usize] += weight;
            }
        }
        let own_weight = self.weight_of_text(source);
        let mut close = Vec::new();
        for (position, pair) in self.pairs.iter().enumerate() {
            let similarity = shared[position] / (own_weight * self.weights[position]).sqrt();
            let is_own = pair.source == source && Some(pair.target) == own_target;
            if similarity >= MIN_SIMILARITY && !is_own {
                close.push((similarity, *pair));
            }
        }
        close.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        close.into_iter().take(MAX_SIMILAR).map(|(_, pair)| pair).collect()
    }

    /// A rare trigram weighs more, so that a shared term counts for more than a shared "the".
    fn weight(&self, trigram: Trigram) -> f32 {
        let holders = self.holders.get(&trigram).map_or(1, Vec::len);
        (self.pairs.len() as f32 / holders as f32).ln_1p()
    }

    fn weight_of_text(&self, text: &str) -> f32 {
        trigrams(text).into_iter().map(|trigram| self.weight(trigram)).sum()
    }
}

/// The distinct trigrams of the words of `text`, whatever their case and punctuation.
fn trigrams(text: &str) -> Vec<Trigram> {
    let mut letters = vec![' '];
    for c in text.chars().take(MAX_COMPARED_CHARS).chain([' ']) {
        if c.is_alphanumeric() {
            letters.extend(c.to_lowercase());
        } else if letters.last() != Some(&' ') {
            letters.push(' ');
        }
    }
    let mut trigrams: Vec<Trigram> = letters.array_windows().copied().collect();
    trigrams.sort_unstable();
    trigrams.dedup();
    trigrams
}

#[cfg(test)]
mod tests {
    use super::*;

    fn memory() -> Memory<'static> {
        let pairs = [
            ("Delete the folder", "Ordner löschen"),
            ("Delete this message?", "Diese Nachricht löschen?"),
            ("Open the settings", "Einstellungen öffnen"),
            ("The weather is fine", "Das Wetter ist schön"),
            ("フォルダを削除します", "Der Ordner wird gelöscht"),
        ];
        Memory::new(pairs.map(|(source, target)| Pair { source, target }).into())
    }

    fn targets(source: &str, own_target: Option<&str>) -> Vec<&'static str> {
        memory().similar(source, own_target).into_iter().map(|pair| pair.target).collect()
    }

    #[test]
    fn the_closest_comes_first_whatever_its_case_inflection_or_script() {
        assert_eq!(targets("DELETE these messages", None)[0], "Diese Nachricht löschen?");
        assert_eq!(targets("Folders", None), ["Ordner löschen"]);
        assert_eq!(targets("フォルダを削除", None), ["Der Ordner wird gelöscht"]);
    }

    #[test]
    fn a_common_word_or_no_word_is_no_likeness_and_an_entry_is_not_like_itself() {
        for source in ["Feed the cat", "", "…"] {
            assert!(targets(source, None).is_empty(), "{source}");
        }
        assert!(targets("Open the settings", Some("Einstellungen öffnen")).is_empty());
    }
}
