//! Paths with spaces in them.

use crate::language::is_unspaced;
use crate::message::scan::{first_bytes, run_length};

/// Longer than the part of a real path that follows its first space.
const MAX_TAIL_BYTES: usize = 260;
/// The later words in the names of the systems' own folders, with which a path may end.
const FOLDER_WORDS: [&str; 5] = ["(x86)", "Data", "Documents", "Files", "Support"];
const SEPARATORS: [char; 2] = ['/', '\\'];

/// How much of `after` still belongs to the code `start`, as " Files\App" does to "C:\Program".
pub fn tail(start: &str, after: &str) -> usize {
    let is_rooted = start.trim_start_matches(['.', '~']).starts_with(SEPARATORS)
        || matches!(start.as_bytes(), [_, b':', b'\\' | b'/', ..]);
    if !is_rooted {
        return 0;
    }
    let near = first_bytes(after, MAX_TAIL_BYTES);
    let mut last = start;
    // How far words have been looked at, and how far they are known to belong to the path.
    let (mut at, mut len) = (0, 0);
    while is_open(last)
        && let Some(rest) = near[at..].strip_prefix(' ')
    {
        last = next_word(rest);
        at += 1 + last.len();
        let is_name = last.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let goes_on = last.contains('\\') || (is_name && last.contains(['/', '.']));
        if goes_on || FOLDER_WORDS.iter().any(|word| last.split(SEPARATORS).next() == Some(word)) {
            len = at;
        } else if !is_name {
            break;
        }
    }
    len
}

/// Whether the last name in `path` may have more words. One with a file ending has none.
fn is_open(path: &str) -> bool {
    path.rsplit(SEPARATORS).next().is_some_and(|name| !name.is_empty() && !name.contains('.'))
}

fn next_word(text: &str) -> &str {
    let rest = text.strip_prefix("(x86)").unwrap_or(text);
    let is_part = |c: char| (c.is_alphanumeric() && !is_unspaced(c)) || "/\\._-".contains(c);
    text[..text.len() - rest.len() + run_length(rest, is_part)].trim_end_matches('.')
}
