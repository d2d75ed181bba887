//! Date patterns, which look like words but are not.

/// The pattern letters of CLDR, Moment, .NET, PHP and Django.
const FIELDS: &str = "AaBbcDdEeFfGgHhIijKkLlMmNnOPQSsTtUuvWwXxYyZz";

/// The strftime directive that starts `text`, such as `%Y` or `%-d`.
pub fn directive(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('%')?;
    let rest = rest.strip_prefix(['-', '_', '0', '^', ':']).unwrap_or(rest);
    let after = rest.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    Some(&text[..text.len() - after.len()])
}

/// Whether `text` has directives that printf would not have.
pub fn has_strftime(text: &str) -> bool {
    let letters = directive_letters(text);
    if letters.is_empty() || letters.contains('s') {
        return false;
    }
    // On its own, `%m` is glibc's error message.
    let has_month = letters.contains(['B', 'b', 'A', 'a'])
        || ["%m/", "/%m", "%m-", "-%m", ".%m"].iter().any(|month| text.contains(month));
    letters.contains(['Y', 'y', 'H', 'M', 'I', 'Z']) || (letters.len() > 1 && has_month)
}

/// The letter of each directive in `text` that is not escaped and does not run into a word.
fn directive_letters(text: &str) -> String {
    let mut letters = String::new();
    for at in memchr::memchr_iter(b'%', text.as_bytes()) {
        let Some(directive) = directive(&text[at..]) else { continue };
        let is_escaped = text[..at].ends_with('%');
        let is_in_word =
            text[at + directive.len()..].starts_with(|c: char| c.is_ascii_alphanumeric());
        if !is_escaped && !is_in_word {
            letters.extend(directive.chars().last());
        }
    }
    letters
}

/// Whether all of `text` is a pattern such as `d MMM yyyy`, `N j, Y` or `%Y-%m-%dT%H:%M`.
pub fn is_pattern(text: &str) -> bool {
    // Words in quotes or brackets are the pattern's own literal text.
    let outside = text.split(['\'', '[', ']']).step_by(2);
    let words = outside.flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
    let words = words.filter(|word| !word.is_empty());
    if !words.clone().all(is_field) {
        return false;
    }
    let has = |fields: &[&str]| words.clone().any(|word| fields.contains(&word));
    let is_doubled = |word: &str| {
        ["yy", "YY", "MM", "dd", "DD", "HH", "hh", "mm", "EE", "LL"]
            .iter()
            .any(|d| word.contains(d))
    };
    if words.clone().any(is_doubled) || (has_strftime(text) && !text.contains(['\'', '['])) {
        return true;
    }
    // PHP and Django have fields of one letter, which are telling only in pairs.
    let has_date = (has(&["j", "jS", "d", "Y", "y"]) && has(&["F", "M", "m", "n"]))
        || (has(&["j", "jS"]) && has(&["N", "D", "l", "Y"]));
    let has_time = has(&["H", "h", "G", "g"]) && has(&["i"]);
    (has_date || has_time) && !text.contains(['%', '{'])
}

/// `d`, `MMM`, `Do`, or fields with nothing between them, as in `yyyyMMdd` and `yMMMd`.
fn is_field(word: &str) -> bool {
    let is_packed = ["yy", "YY", "MM", "HH"].iter().any(|field| word.contains(field))
        && word.chars().all(|c| "yYMdDHhmsSET".contains(c));
    let is_one_letter = FIELDS.chars().any(|field| word.chars().all(|c| c == field));
    is_one_letter || is_packed || ["Do", "jS", "dT"].contains(&word)
}
