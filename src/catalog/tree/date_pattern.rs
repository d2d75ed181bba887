//! Values that tell a library how to print a date, which translating would break.

/// The longest field of a pattern, such as `MMMMM`.
const MAX_FIELD_LETTERS: usize = 5;

/// Whether `value` is in strftime's notation (`%Y-%m-%d`), or in Unicode's and Moment's
/// (`MMM d, yyyy`).
pub fn is_date_pattern(value: &str) -> bool {
    is_strftime(value) || is_field_letters(value)
}

/// Whether it has two fields or more, one of which no printf has. Words may stand between them.
fn is_strftime(value: &str) -> bool {
    if memchr::memchr(b'%', value.as_bytes()).is_none() {
        return false;
    }
    let letters: Vec<char> = value.split('%').skip(1).filter_map(strftime_letter).collect();
    letters.len() >= 2 && letters.iter().any(|&letter| "bBHImMyY".contains(letter))
}

/// The letter of the field that `after_percent` starts with, if it starts with one.
fn strftime_letter(after_percent: &str) -> Option<char> {
    let mut chars = after_percent.trim_start_matches(['-', '_', '0', '^']).chars();
    let letter = chars.next().filter(|&letter| "aAbBdeHIjklmMpPSyYzZ".contains(letter))?;
    // `%amount%` is a placeholder, but `%dT%H` is two fields.
    let starts_word = chars.next().is_some_and(|next| next.is_ascii_alphabetic() && next != 'T');
    if starts_word { None } else { Some(letter) }
}

/// Whether it has two fields or more, and no other word.
fn is_field_letters(value: &str) -> bool {
    // Most values start with two different letters, which no field but `Do` does.
    if let [first, second, ..] = value.as_bytes()
        && first.is_ascii_alphabetic()
        && second.is_ascii_alphabetic()
        && first != second
        && !value.starts_with("Do")
    {
        return false;
    }
    let (mut fields, mut has_telling_field) = (0, false);
    for word in value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        let repeats = |&letter| word.bytes().all(|byte| byte == letter);
        let is_field = word.len() <= MAX_FIELD_LETTERS && b"yYMLdDEHhmsSaAzZT".iter().any(repeats);
        if !is_field && word != "Do" {
            return false;
        }
        fields += 1;
        has_telling_field |= ["yy", "YY", "MM", "mm"].iter().any(|pair| word.starts_with(pair));
    }
    fields >= 2 && has_telling_field
}
