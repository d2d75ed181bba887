//! Values that tell a library how to print a date, which translating would break.

/// In strftime's notation (`%Y-%m-%d`), or in Unicode's and Moment's (`MMM d, yyyy`).
pub fn is_date_pattern(value: &str) -> bool {
    is_strftime(value) || is_field_letters(value)
}

/// Two fields or more, one of which no printf has. Words may stand between them.
fn is_strftime(value: &str) -> bool {
    if !value.contains('%') {
        return false;
    }
    let fields = value.split('%').skip(1).filter_map(|field| {
        let mut chars = field.trim_start_matches(['-', '_', '0', '^']).chars();
        let letter = chars.next().filter(|&letter| "aAbBdeHIjklmMpPSyYzZ".contains(letter))?;
        // `%amount%` is a placeholder, but `%dT%H` is two fields.
        (!chars.next().is_some_and(|next| next.is_ascii_alphabetic() && next != 'T'))
            .then_some(letter)
    });
    fields.clone().count() >= 2 && fields.into_iter().any(|letter| "bBHImMyY".contains(letter))
}

/// Two fields or more, and no other word.
fn is_field_letters(value: &str) -> bool {
    let (mut fields, mut has_telling_field) = (0, false);
    for word in value.split(|char: char| !char.is_alphabetic()).filter(|word| !word.is_empty()) {
        let repeats = |letter| word.len() <= 5 && word.bytes().all(|byte| byte == letter);
        if word != "Do" && !b"yYMLdDEHhmsSaAzZT".iter().copied().any(repeats) {
            return false;
        }
        fields += 1;
        has_telling_field |= ["yy", "YY", "MM", "mm"].iter().any(|pair| word.starts_with(pair));
    }
    fields >= 2 && has_telling_field
}
