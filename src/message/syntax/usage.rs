//! What a source string tells about how the program uses it.
//!
//! `%` is syntax only in a string that is passed to printf, and an apostrophe only in one that is
//! passed to MessageFormat. The source shows which it is, and its translations are read alike.

use crate::message::scan::ByteSet;
use crate::message::tree::PickedBy;

/// What was learned from a source. The default knows nothing, and reserves no character.
#[derive(Clone, Debug, Default)]
pub struct SourceUsage {
    /// Whether `%d` is a day rather than a number.
    pub is_strftime: bool,
    /// Whether the string holds an ICU plural or select.
    pub embeds_icu: bool,
    pub split: Splitting,
    /// The characters that must be escaped where they are meant as text.
    pub reserved: ByteSet,
    /// The ids of the source's placeholders, sorted.
    pub source_ids: Vec<String>,
    /// Words that the source's note forbids to translate.
    pub locked_terms: Vec<String>,
}

/// Whether a sign such as `|` separates plural forms in a string, or is only text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Splitting {
    Always,
    /// The source does not tell, so it is guessed from the string itself.
    #[default]
    IfLikely,
    Never,
}

impl SourceUsage {
    /// Whether `character` must be escaped where it is meant as text.
    pub fn reserves(&self, character: char) -> bool {
        character.is_ascii() && self.reserved.contains(character as u8)
    }

    /// `text` with each of `characters` written twice, where it is reserved.
    pub fn doubled(&self, text: &str, characters: &str) -> String {
        let mut doubled = String::with_capacity(text.len());
        for character in text.chars() {
            if characters.contains(character) && self.reserves(character) {
                doubled.push(character);
            }
            doubled.push(character);
        }
        doubled
    }
}

/// Where a piece of translated text is about to be written.
#[derive(Clone, Copy)]
pub struct TextContext<'a> {
    pub usage: &'a SourceUsage,
    /// The kind of choice whose branch it is in.
    pub branch_of: Option<PickedBy>,
    /// Whether nothing follows it in the whole string.
    pub is_last: bool,
}
