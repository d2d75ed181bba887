//! A gram is a short run of letters. Texts that share many are worded alike, whatever their
//! inflections and compounds.

use crate::language::{is_unspaced, is_word_character};
use std::collections::HashSet;

/// Long enough to mean something, and short enough to be shared by compounds and inflected forms.
const GRAM_LETTERS: usize = 4;
/// The same, in a script whose letters are syllables or words.
const UNSPACED_GRAM_LETTERS: usize = 2;

/// A shorter one is filled up with spaces.
pub type Gram = [char; GRAM_LETTERS];

/// The grams of `text`, which is in small letters. A space stands for the edge of each word.
pub fn grams(text: &str) -> HashSet<Gram> {
    let mut letters = vec![' '];
    for word in text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty()) {
        letters.extend(word.chars());
        letters.push(' ');
    }
    let len = if text.contains(is_unspaced) { UNSPACED_GRAM_LETTERS } else { GRAM_LETTERS };
    let gram = |window: &[char]| std::array::from_fn(|at| window.get(at).copied().unwrap_or(' '));
    letters.windows(len).map(gram).collect()
}
