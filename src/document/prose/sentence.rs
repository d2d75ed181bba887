//! Rough tests for sentences, which need not know the language.

/// Whether `line` ends as a sentence does, whatever quotes and emphasis close after that.
pub fn ends_sentence(line: &str) -> bool {
    let closes = |c: char| c.is_whitespace() || "\"'”’»«“)]*_」".contains(c);
    line.trim_end_matches(closes).ends_with(['.', '!', '?', '。', '！', '？', '؟', '।'])
}

/// Whether `text` holds a run of plain words, as sentences do and names and settings do not.
pub fn reads_as_prose(text: &str) -> bool {
    const MIN_WORDS: usize = 4;
    let is_word = |word: &str| {
        let letters = word.trim_matches(['"', '\'', '.', ',', '!', '?']);
        !letters.is_empty() && letters.chars().all(char::is_alphabetic)
    };
    let mut run = 0;
    text.split_whitespace().any(|word| {
        run = if is_word(word) { run + 1 } else { 0 };
        run == MIN_WORDS
    })
}
