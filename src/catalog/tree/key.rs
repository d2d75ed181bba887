//! A key is a path of names joined by dots. Inside a name, a dot or a backslash is escaped.

use crate::message::scan::ByteSet;

/// Appends `name` to `key`, escaped.
pub fn push_escaped(key: &mut String, name: &str) {
    const ESCAPED: ByteSet = ByteSet::of(".\\");
    let mut rest = name;
    while let Some(at) = ESCAPED.find_in(rest) {
        key.push_str(&rest[..at]);
        key.push('\\');
        key.push_str(&rest[at..=at]);
        rest = &rest[at + 1..];
    }
    key.push_str(rest);
}

/// The key of the path that `names` spell.
pub fn join<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut key = String::new();
    for name in names {
        push_escaped(&mut key, name);
        key.push('.');
    }
    key.pop();
    key
}

/// The names that `join` makes `key` from.
pub fn split(key: &str) -> Vec<String> {
    let (mut names, mut name) = (Vec::new(), String::new());
    let mut chars = key.chars();
    while let Some(character) = chars.next() {
        match character {
            '.' => names.push(std::mem::take(&mut name)),
            '\\' => name.push(chars.next().unwrap_or('\\')),
            _ => name.push(character),
        }
    }
    names.push(name);
    names
}

/// `key` with the dots inside its names left bare, as a library that joins paths sees it.
pub fn with_bare_dots(key: &str) -> String {
    if key.contains('\\') { split(key).join(".").replace('\\', r"\\") } else { key.into() }
}
