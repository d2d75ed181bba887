//! Finds the mark of a menu's access key: `&` on Windows and in Qt, `_` in GTK and WPF. Reading an
//! identifier as a key would break it, so a doubtful mark is left alone.

use crate::message::scan::run_length;

/// Longer than the labels of real menus and dialogs.
pub const MAX_LABEL_BYTES: usize = 120;
/// With more letters than this before it, an underscore joins two words, as in `User_name`.
const MAX_LETTERS_BEFORE_UNDERSCORE: usize = 2;
/// Two small words of at least this length, as in `drag&drop`, are joined by "and".
const MIN_JOINED_LETTERS: usize = 3;

/// Where the mark is, if `text` is a label with exactly one access key.
pub fn access_key_offset(text: &str) -> Option<usize> {
    if text.len() > MAX_LABEL_BYTES {
        return None;
    }
    let marks = text.match_indices(['&', '_']).map(|(at, _)| at);
    let mut keys = marks.filter(|&at| is_key(&text[..at], &text[at..=at], &text[at + 1..]));
    let key = keys.next()?;
    keys.next().is_none().then_some(key)
}

/// Whether `mark`, between `before` and `after`, marks an access key.
fn is_key(before: &str, mark: &str, after: &str) -> bool {
    let (outside_start, left) = before.split_at(before.trim_end_matches(char::is_alphabetic).len());
    let (right, outside_end) = after.split_at(run_length(after, char::is_alphabetic));
    // Chinese and Japanese labels append the key in brackets, as `(&F)`.
    let is_appended = before.ends_with('(') && right.len() == 1 && outside_end.starts_with(')');
    if is_appended {
        return true;
    }
    if right.is_empty() || !starts_word(outside_start) || !ends_word(outside_end) {
        return false;
    }
    let word = [left, right].concat();
    let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
    let is_capitalised = word.starts_with(char::is_uppercase);
    if mark == "_" {
        let opens_emphasis =
            after.split('_').skip(1).any(|next| !next.starts_with(char::is_alphanumeric));
        return is_capitalised
            && !opens_emphasis
            && !has_inner_capital
            && right.contains(char::is_lowercase)
            && left.chars().count() <= MAX_LETTERS_BEFORE_UNDERSCORE;
    }
    if left.is_empty() {
        return !is_colour_code(right);
    }
    let joins_words = !is_capitalised && left.len().min(right.len()) >= MIN_JOINED_LETTERS;
    !has_inner_capital && !joins_words
}

/// As the `a` of `&aGreen`, or of a lone `&r`.
fn is_colour_code(letters: &str) -> bool {
    letters.starts_with(char::is_lowercase)
        && (letters.len() == 1 || letters.contains(char::is_uppercase))
}

fn starts_word(before: &str) -> bool {
    before.is_empty() || before.ends_with([' ', '-', '(', '"'])
}

/// A full stop that more text touches belongs to a file name, and a semicolon to an entity.
fn ends_word(after: &str) -> bool {
    let rest = after.trim_start_matches(['.', '…', ':', ',', '?', '!', ')', '"']);
    rest.is_empty() || rest.starts_with([' ', '\t']) || after.starts_with(['-', '\'', '’'])
}
