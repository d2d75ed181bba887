//! Which placeholder shows the count, in dialects that leave its name to the programmer.

const COUNT_WORDS: [&str; 16] = [
    "n", "nb", "num", "number", "count", "counter", "total", "amount", "quantity", "qty", "limit",
    "min", "max", "size", "length", "arg",
];

/// Whether the placeholder with this id may be the count. One that is alone needs no telling name.
pub fn may_be_count(id: &str, is_alone: bool) -> bool {
    let (name, conversion) = match id.split_once([')', '$']).filter(|_| id.starts_with('%')) {
        Some((name, conversion)) => (name, conversion),
        None if id.starts_with(['{', '%']) && id != "%%" => (id, ""),
        None => return false,
    };
    let mut spaced = String::new();
    for c in name.chars() {
        spaced.extend(c.is_uppercase().then_some(' '));
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
    }
    conversion.ends_with(['d', 'u'])
        || spaced.split_whitespace().any(|word| COUNT_WORDS.contains(&word))
        || (is_alone && spaced.trim().len() <= 1)
}
