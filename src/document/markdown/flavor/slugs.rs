//! How each generator makes an anchor from a heading's words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// GitHub's rule, which Docusaurus, Astro and mdBook follow too.
pub fn github(words: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || is_combining_mark(*c) || "-_".contains(*c);
    words.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

/// GitHub's rule for the words without the space around them, and without combining marks.
pub fn trimmed_github(words: &str) -> String {
    github(words.trim()).chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).collect()
}

/// kramdown has made dashes of `--` and `---` by then, which the rule drops.
pub fn kramdown(words: &str) -> String {
    github(&words.replace(" --- ", "  ").replace(" -- ", "  "))
}

/// Python-Markdown's, which keeps only ASCII and leaves emoji out.
pub fn python_markdown(words: &str) -> String {
    let is_emoji = |word: &&str| word.len() > 2 && word.starts_with(':') && word.ends_with(':');
    let words: Vec<_> = words.split_whitespace().filter(|word| !is_emoji(word)).collect();
    let kept: String = words
        .join(" ")
        .nfkd()
        .filter(|c| c.is_ascii_alphanumeric() || " -_".contains(*c))
        .collect();
    single_dashes(kept.trim().to_ascii_lowercase().replace(' ', "-").chars())
}

pub fn vitepress(words: &str) -> String {
    let is_separator =
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "“”‘’".contains(c);
    let lower = words.to_lowercase();
    let letters = lower.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    let slug = single_dashes(letters.map(|c| if is_separator(c) { '-' } else { c }));
    let slug = slug.trim_matches('-');
    if slug.starts_with(|c: char| c.is_ascii_digit()) { format!("_{slug}") } else { slug.into() }
}

pub fn jupyter(words: &str) -> String {
    words.trim().replace(' ', "-")
}

/// Obsidian links to the words themselves, without the signs that a wiki link cannot hold.
pub fn obsidian(words: &str) -> String {
    let words = words.replace(['#', '|', '^', ':', '[', ']', '\\', '`'], " ");
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn single_dashes(characters: impl Iterator<Item = char>) -> String {
    let mut slug = String::new();
    for c in characters {
        if c != '-' || !slug.ends_with('-') {
            slug.push(c);
        }
    }
    slug
}
