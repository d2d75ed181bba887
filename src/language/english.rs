//! The rules of English.

/// The abbreviations that are too long to be recognised by their length.
pub const ABBREVIATIONS: &[&str] = &["approx", "assn", "blvd", "corp", "dept", "prof", "sept"];

/// The accents of English words, such as "Résumé" and "Façade".
const OWN_ACCENTS: &str = "àçèéÉêïôû";

/// Whether `word` has a capital wherever it stands.
pub fn is_always_capitalised(word: &str) -> bool {
    word == "I"
}

/// With a capital, a model takes a lone "deleted" or "monthly" for a verb or a noun.
pub fn is_participle_or_adverb(word: &str) -> bool {
    !word.contains(' ') && (word.ends_with("ed") || word.ends_with("ly"))
}

/// Whether `letters` make an ordinal of the number before them.
pub fn is_ordinal_ending(letters: &str) -> bool {
    matches!(letters, "st" | "nd" | "rd" | "th")
}

/// Whether `c` is a Latin letter that no English word has.
pub fn is_foreign_letter(c: char) -> bool {
    matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ') && !OWN_ACCENTS.contains(c)
}
