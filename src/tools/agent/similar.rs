//! Finds the entries of the translation memory whose sources are most like a given one, as examples
//! for an agent that translates it.

use crate::project::MemoryEntry;
use std::collections::HashMap;

/// More examples than this cost an agent more than they teach it.
const MAX_SIMILAR: usize = 3;
/// Below this cosine, two strings share little but common words.
const MIN_SIMILARITY: f32 = 0.3;
/// The start of a long paragraph is enough to tell what it is like.
const MAX_COMPARED_CHARS: usize = 300;

/// Three characters in a row. They match across inflections, and need no spaces between words.
type Trigram = [char; 3];

/// The translation memory, indexed by the trigrams of their sources.
pub struct SimilarityIndex<'t> {
    entries: Vec<MemoryEntry<'t>>,
    /// For each trigram, the positions of the entries that have it.
    holders: HashMap<Trigram, Vec<u32>>,
    /// For each entry, the sum of its trigrams' weights.
    weights: Vec<f32>,
}

impl<'t> SimilarityIndex<'t> {
    /// Indexes `entries` once, for any number of searches.
    pub fn new(entries: Vec<MemoryEntry<'t>>) -> Self {
        let mut holders: HashMap<_, Vec<_>> = HashMap::new();
        for (position, entry) in (0..).zip(&entries) {
            for trigram in trigrams(entry.source) {
                holders.entry(trigram).or_default().push(position);
            }
        }
        let mut index = Self { entries, holders, weights: Vec::new() };
        index.weights =
            index.entries.iter().map(|entry| index.weight_of_text(entry.source)).collect();
        index
    }

    /// The entries whose sources are most like `source`, closest first. The one that has
    /// `own_target` is left out, since it is no example for itself.
    pub fn similar(&self, source: &str, own_target: Option<&str>) -> Vec<MemoryEntry<'t>> {
        let mut shared = vec![0.0; self.entries.len()];
        for trigram in trigrams(source) {
            let weight = self.weight(trigram);
            for &position in self.holders.get(&trigram).into_iter().flatten() {
                shared[position as usize] += weight;
            }
        }
        let own_weight = self.weight_of_text(source);
        let mut close = Vec::new();
        for (position, entry) in self.entries.iter().enumerate() {
            let similarity = shared[position] / (own_weight * self.weights[position]).sqrt();
            let is_own = entry.source == source && Some(entry.target) == own_target;
            if similarity >= MIN_SIMILARITY && !is_own {
                close.push((similarity, *entry));
            }
        }
        close.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        close.into_iter().take(MAX_SIMILAR).map(|(_, entry)| entry).collect()
    }

    /// A rare trigram weighs more, so that a shared term counts for more than a shared "the".
    fn weight(&self, trigram: Trigram) -> f32 {
        let holders = self.holders.get(&trigram).map_or(1, Vec::len);
        (self.entries.len() as f32 / holders as f32).ln_1p()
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

    fn index() -> SimilarityIndex<'static> {
        let entries = [
            ("Delete the folder", "Ordner löschen"),
            ("Delete this message?", "Diese Nachricht löschen?"),
            ("Open the settings", "Einstellungen öffnen"),
            ("The weather is fine", "Das Wetter ist schön"),
            ("フォルダを削除します", "Der Ordner wird gelöscht"),
        ];
        SimilarityIndex::new(entries.map(|(source, target)| MemoryEntry { source, target }).into())
    }

    fn targets(source: &str, own_target: Option<&str>) -> Vec<&'static str> {
        index().similar(source, own_target).into_iter().map(|entry| entry.target).collect()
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
