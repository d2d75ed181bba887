//! The rules of English.

/// Those too long to be told by their shape.
pub const ABBREVIATIONS: &[&str] = &["approx", "assn", "blvd", "corp", "dept", "prof", "sept"];

/// The accents of English words, such as "Résumé" and "Façade".
const OWN_ACCENTS: &str = "àçèéÉêïôû";

pub fn is_always_capitalised(word: &str) -> bool {
    word == "I"
}

/// With a capital, a model takes a lone "deleted" or "monthly" for a verb or a noun.
pub fn is_participle_or_adverb(word: &str) -> bool {
    !word.contains(' ') && (word.ends_with("ed") || word.ends_with("ly"))
}

pub fn is_ordinal_ending(letters: &str) -> bool {
    matches!(letters, "st" | "nd" | "rd" | "th")
}

pub fn is_foreign_letter(c: char) -> bool {
    matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ') && !OWN_ACCENTS.contains(c)
}
