//! Plural groups whose forms are entries: `files_one` in i18next, `files.one` in Rails.

use foldhash::HashMap;

use crate::catalog::{Entry, Plural};
use crate::message::plural::{CATEGORIES, Rules};

/// Splits a key such as `files_one` into its group and its category's index in [`CATEGORIES`].
/// The separator is an ASCII character.
pub fn split_form(key: &str, separator: char) -> Option<(&str, usize)> {
    // Every key of a catalog comes here, and one byte rules out most categories.
    for (index, category) in CATEGORIES.iter().enumerate() {
        if let Some(at) = key.len().checked_sub(category.len() + 1)
            && char::from(key.as_bytes()[at]) == separator
            && key.ends_with(category)
        {
            return Some((&key[..at], index));
        }
    }
    None
}

/// An entry whose key ends in a category.
struct PossibleForm {
    /// Its index among the entries.
    index: usize,
    category: &'static str,
}

/// Sets `plural` on the forms of each real group. Keys such as `select_one` only look like forms.
pub fn mark_groups(entries: &mut [Entry], separator: char, locale: &str) {
    let mut groups: HashMap<&str, Vec<PossibleForm>> = HashMap::default();
    for (index, entry) in entries.iter().enumerate() {
        if let Some((group, category)) = split_form(&entry.key, separator) {
            let form = PossibleForm { index, category: CATEGORIES[category] };
            groups.entry(group).or_default().push(form);
        }
    }
    if groups.is_empty() {
        return;
    }
    let cardinal = Rules::cardinal(locale).categories();
    let ordinal = Rules::ordinal(locale).categories();
    let mut plurals = Vec::new();
    for (group, forms) in groups {
        let categories = if is_ordinal(group) { &ordinal } else { &cardinal };
        if is_real_group(&forms, categories, entries) {
            plurals
                .extend(forms.iter().map(|form| (form.index, Plural::new(group, form.category))));
        }
    }
    for (index, plural) in plurals {
        entries[index].plural = Some(plural);
    }
}

/// Whether `forms` make a plural in a language that has `categories`.
fn is_real_group(forms: &[PossibleForm], categories: &[&str], entries: &[Entry]) -> bool {
    if !forms.iter().any(|form| form.category == "other") {
        return false;
    }
    let has_count = || forms.iter().any(|form| mentions_count(&entries[form.index].value));
    if forms.len() == 1 {
        return categories.len() == 1 && has_count();
    }
    // Both libraries use `zero` for 0 in any language.
    let fits = |form: &PossibleForm| form.category == "zero" || categories.contains(&form.category);
    forms.iter().all(fits) || has_count()
}

/// Whether i18next picks the forms of `group` by position, as in "1st" and "2nd".
pub fn is_ordinal(group: &str) -> bool {
    group.ends_with("_ordinal")
}

/// Whether `value` shows a number under the name that libraries give it.
pub fn mentions_count(value: &str) -> bool {
    ["{count", "{ count", "<count>", ".Count", ".PluralCount"]
        .iter()
        .any(|count| value.contains(count))
}
