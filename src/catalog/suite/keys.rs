//! Keys are added, renamed and removed, and all else stays.

use super::{Subject, file, for_each_format};
use crate::catalog::{KeyError, add_key, remove_key, rename_key};

/// Their keys are their texts, or come from the code.
const FIXED_KEYS: [&str; 4] = ["gettext-po", "qt-ts", "formatjs-json", "laravel-json"];
/// They have a field for a description. The others have a comment for it, or nothing.
const DESCRIPTION_FIELDS: [&str; 6] =
    ["arb", "webextension-json", "go-i18n", "xliff", "resx", "apple-xcstrings"];

/// Names in the samples that mean something, or that a YAML alias repeats.
const BOUND_NAMES: [&str; 6] = [
    "dialog.save",
    "dialog.close",
    "menu.place_ordinal",
    "$this.Text",
    "buttons.save",
    "buttons.close",
];

/// The names of the source's plurals, and of its messages that are one text with a plain name.
fn messages(subject: &Subject) -> Vec<String> {
    let entries = subject.source_entries().into_iter();
    let mut names: Vec<_> =
        entries.map(|it| it.plural.map_or(it.key, |plural| plural.group)).collect();
    names.retain(|name| name.ends_with(char::is_alphabetic) && !name.contains(['[', ' ']));
    names.retain(|name| !BOUND_NAMES.contains(&name.as_str()));
    names.dedup();
    names
}

#[test]
fn a_source_takes_a_new_key_with_its_description() {
    for_each_format(|subject| {
        let added = add_key(
            subject.format,
            file(&subject.source, "en"),
            "fresh",
            "New text",
            Some("A note"),
        );
        // A .stringsdict holds only plurals, so new keys go to its .strings file.
        if FIXED_KEYS.contains(&subject.id()) || subject.id() == "apple-stringsdict" {
            return assert!(added.is_err());
        }
        let (added, mut expected) = (added.unwrap(), subject.values(&subject.source, "en"));
        expected.insert("fresh".into(), "New text".into());
        assert_eq!(subject.values(&added.text, "en"), expected);
        assert_eq!(added.has_description, added.text.contains("A note"));
        let has_comments = subject.format.comment_style().is_some();
        assert_eq!(
            added.has_description,
            has_comments || DESCRIPTION_FIELDS.contains(&subject.id())
        );
        let again = add_key(subject.format, file(&added.text, "en"), "fresh", "Other", None);
        assert_eq!(again.unwrap_err(), KeyError::Taken("fresh".into()));
    });
}

#[test]
fn a_renamed_source_and_target_still_agree_and_a_removal_leaves_no_orphan() {
    for_each_format(|subject| {
        let (format, target) = (subject.format, subject.translated("pl"));
        let (source, mut changed) = (file(&subject.source, "en"), 0);
        for name in messages(subject) {
            let new_name = format!("{name}x");
            let renamed =
                |file| rename_key(format, file, source, &name, &new_name).map(|it| it.text);
            let new_source = match renamed(source) {
                Err(KeyError::NotEditable(_)) => continue,
                text => Subject { source: text.unwrap(), format },
            };
            let (new_target, without) = if format.holds_all_locales() {
                let all = file(&target, "en");
                (renamed(all), remove_key(format, all, all, &name))
            } else {
                (
                    renamed(file(&target, "pl")),
                    remove_key(format, file(&target, "pl"), source, &name),
                )
            };
            let needs = new_source.needs("pl").into_iter().collect();
            assert_eq!(new_source.values(&new_target.unwrap(), "pl"), needs, "{name}");

            let shorter =
                Subject { source: remove_key(format, source, source, &name).unwrap().text, format };
            assert!(shorter.source_entries().len() < subject.source_entries().len(), "{name}");
            let needs = shorter.needs("pl").into_iter().collect();
            assert_eq!(shorter.values(&without.unwrap().text, "pl"), needs, "{name}");
            changed += 1;
        }
        assert_eq!(changed == 0, FIXED_KEYS.contains(&subject.id()));
    });
}
