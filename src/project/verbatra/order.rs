//! The orders in which JavaScript lists strings and keys.

use std::cmp::Ordering;

/// The order of JavaScript's `sort`, which compares UTF-16 units.
pub fn utf16_order(one: &str, other: &str) -> Ordering {
    if one.is_ascii() || other.is_ascii() {
        return one.cmp(other);
    }
    one.encode_utf16().cmp(other.encode_utf16())
}

/// The order of a sorted object's keys. JavaScript puts array indexes first, by number.
pub fn javascript_order(one: &str, other: &str) -> Ordering {
    let rank = |key| array_index(key).unwrap_or(u32::MAX);
    rank(one).cmp(&rank(other)).then_with(|| utf16_order(one, other))
}

fn array_index(key: &str) -> Option<u32> {
    key.parse().ok().filter(|number: &u32| number.to_string() == key)
}
