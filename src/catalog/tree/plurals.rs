//! Plural groups whose forms are entries: `files_one` in i18next, `files.one` in Rails.

use foldhash::HashMap;

use crate::catalog::plural_keys::FormKey;
use crate::catalog::{Entry, Plural};
use crate::message::plural::CldrRules;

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
        if let Some(FormKey { group, category }) = FormKey::split(&entry.key, separator) {
            groups.entry(group).or_default().push(PossibleForm { index, category });
        }
    }
    if groups.is_empty() {
        return;
    }
    let cardinal = CldrRules::cardinal(locale).categories();
    let ordinal = CldrRules::ordinal(locale).categories();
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
