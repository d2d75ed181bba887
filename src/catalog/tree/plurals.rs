//! Plural groups whose forms are entries: `files_one` in i18next, `files.one` in Rails.

use std::collections::HashMap;

use crate::catalog::{Entry, Plural};
use crate::message::plural::{CATEGORIES, Rules};

/// Splits the category off a key or name, and gives its place in CLDR's order.
pub fn split_form(key: &str, separator: char) -> Option<(&str, usize)> {
    let (group, form) = key.rsplit_once(separator)?;
    Some((group, CATEGORIES.iter().position(|category| *category == form)?))
}

/// Marks the forms of each real group. Keys such as `select_one` only look like forms.
pub fn mark_groups(entries: &mut [Entry], separator: char, locale: &str) {
    let mut groups: HashMap<String, Vec<(usize, &str)>> = HashMap::new();
    for (at, entry) in entries.iter().enumerate() {
        if let Some((group, form)) = split_form(&entry.key, separator) {
            groups.entry(group.into()).or_default().push((at, CATEGORIES[form]));
        }
    }
    if groups.is_empty() {
        return;
    }
    let cardinal = Rules::cardinal(locale).categories();
    let ordinal = Rules::ordinal(locale).categories();
    for (group, forms) in groups {
        let own = if is_ordinal(&group) { &ordinal } else { &cardinal };
        let has_count = || forms.iter().any(|&(at, _)| mentions_count(&entries[at].value));
        // Both libraries use `zero` for 0 in any language.
        let fits_language = forms.iter().all(|(_, form)| *form == "zero" || own.contains(form));
        let is_real = match forms.len() {
            _ if !forms.iter().any(|(_, form)| *form == "other") => false,
            1 => own.len() == 1 && has_count(),
            _ => fits_language || has_count(),
        };
        for (at, form) in forms.into_iter().filter(|_| is_real) {
            entries[at].plural = Some(Plural::new(&group, form));
        }
    }
}

pub fn is_ordinal(group: &str) -> bool {
    group.ends_with("_ordinal")
}

/// Whether `value` shows a number under the name that libraries give it.
pub fn mentions_count(value: &str) -> bool {
    ["{count", "{ count", "<count>", ".Count", ".PluralCount"]
        .iter()
        .any(|count| value.contains(count))
}
