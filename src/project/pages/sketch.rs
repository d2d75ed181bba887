//! The lock holds no source text, yet a reworded paragraph must be told from a new one. A sketch
//! is a paragraph's smallest few word hashes (MinHash), which is enough to estimate how many words
//! two paragraphs share.

use crate::project::lock::Digest;
use std::collections::BTreeSet;
use std::fmt;
use unicode_segmentation::UnicodeSegmentation;

/// With this many, an estimate is mostly within 15 points of the truth.
const HASHES: usize = 12;
const HEX_DIGITS: usize = 4;
/// Shorter words are mostly those that all paragraphs share.
const MIN_WORD_BYTES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch(BTreeSet<u16>);

impl Sketch {
    pub fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let telling = |word: &&str| word.len() >= MIN_WORD_BYTES || !word.is_ascii();
        let hash = |word| Digest::of(word).bits() as u16;
        let hashes: BTreeSet<_> = text.unicode_words().filter(telling).map(hash).collect();
        Self(hashes.into_iter().take(HASHES).collect())
    }

    /// Reads what `Display` writes.
    pub fn parse(written: &str) -> Self {
        let hash = |digits: &[u8]| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        Self(written.as_bytes().chunks(HEX_DIGITS).filter_map(hash).collect())
    }

    /// Of the words in either text, the percentage that is in both.
    pub fn likeness(&self, other: &Self) -> usize {
        let (mut sampled, mut shared) = (0, 0);
        for hash in self.0.union(&other.0).take(HASHES) {
            sampled += 1;
            shared += usize::from(self.0.contains(hash) && other.0.contains(hash));
        }
        100 * shared / usize::max(sampled, 1)
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|hash| write!(formatter, "{hash:0HEX_DIGITS$x}"))
    }
}
