//! Other projects' catalogs, which are not in this repository.

use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::{Subject, changed_lines, setting};

/// A folder, its format, the source file, and a target's path with its locales.
pub const CATALOGS: &[(&str, &str, &str, &str, &[&str])] = &[
    ("ntfy-web", "i18next-json", "en.json", "{}.json", &["de", "pl"]),
    ("overseerr", "next-intl-json", "en.json", "{}.json", &["de", "pl"]),
    ("elk", "vue-i18n-json", "en.json", "{}.json", &["de-DE", "pl-PL"]),
    ("flutter-gallery", "arb", "intl_en.arb", "intl_{}.arb", &["de", "pl"]),
    ("verbatra-docs/messages", "next-intl-json", "en.json", "{}.json", &["de", "es", "fr"]),
    ("rails-i18n", "yaml", "en.yml", "{}.yml", &["de", "ar"]),
    ("ntfy-android", ANDROID, "values/strings.xml", "values-{}/strings.xml", &["de", "ru"]),
    ("wireguard-android", ANDROID, "values/strings.xml", "values-{}/strings.xml", &["de", "ru"]),
    ("sparkle", STRINGS, "Base.lproj/Sparkle.strings", "{}.lproj/Sparkle.strings", &["de", "ru"]),
    ("coteditor", XCSTRINGS, "TextFind.xcstrings", "TextFind.xcstrings", &["de", "pl", "ru"]),
    ("coteditor", XCSTRINGS, "SettingsPorting.xcstrings", "SettingsPorting.xcstrings", &["de"]),
    ("symfony-validator", "xliff", "validators.en.xlf", "validators.{}.xlf", &["de", "pl"]),
    (
        "hibernate-validator",
        "properties",
        "ValidationMessages.properties",
        "ValidationMessages_{}.properties",
        &["de", "ru"],
    ),
    ("firefox-send", "fluent", "en-US/send.ftl", "{}/send.ftl", &["de", "ar"]),
];
const ANDROID: &str = "android-xml";
const STRINGS: &str = "apple-strings";
const XCSTRINGS: &str = "apple-xcstrings";

/// Each edit reads the file three times, so only some entries are tried.
const EDITS_PER_FILE: usize = 8;

pub fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

pub fn text_of(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    text.trim_start_matches('\u{feff}').into()
}

fn subject(id: &str, source: &Path) -> Subject {
    let format = crate::catalog::format(id).unwrap_or_else(|| panic!("no format {id}"));
    Subject { format, source: text_of(source) }
}

fn check(subject: &Subject, path: &Path, locale: &str) {
    let text = text_of(path);
    let values = subject.values(&text, locale);
    assert!(!values.is_empty(), "{path:?} has no entries");
    subject.assert_own_values_change_nothing(&text, locale);
    subject.with_every_value_rewritten(&text, locale);

    for (key, value) in Rng::with_seed(0).choose_multiple(values.iter(), EDITS_PER_FILE) {
        let mut expected = values.clone();
        expected.insert(key.clone(), format!("Neu {value}"));
        let edited =
            subject.write(&text, locale, &setting([(key.clone(), format!("Neu {value}"))]));
        assert!(subject.values(&edited, locale) == expected, "{path:?}: {key}");

        // The changed lines are the entry's own if they lie within those that its removal takes.
        let without = subject.write(&text, locale, &vec![(key.clone(), None)]);
        let (own, changed) = (changed_lines(&text, &without).0, changed_lines(&text, &edited).0);
        let is_own = changed.iter().all(|line| own.contains(line));
        assert!(is_own, "{path:?}: editing {key} changed {changed:?}, beyond {own:?}");
    }
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn real_catalogs_are_edited_without_loss() {
    for (name, id, source, target, locales) in CATALOGS {
        let folder = folder("CATALOGS_DIR").join(name);
        let subject = subject(id, &folder.join(source));
        subject.assert_own_values_change_nothing(&subject.source, "en");
        for locale in *locales {
            check(&subject, &folder.join(target.replace("{}", locale)), locale);
        }
    }
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn real_sources_give_complete_new_targets() {
    for (name, id, source, ..) in CATALOGS {
        let subject = subject(id, &folder("CATALOGS_DIR").join(name).join(source));
        let found = subject.values(&subject.translated("cy"), "cy");
        assert!(found == subject.needs("cy").into_iter().collect(), "{name}");
    }
}

#[test]
#[ignore = "needs DJANGO_LOCALE_DIR"]
fn djangos_catalogs_are_edited_without_loss() {
    let (folder, file) = (folder("DJANGO_LOCALE_DIR"), "LC_MESSAGES/django.po");
    let subject = subject("gettext-po", &folder.join("en").join(file));
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let locales = names.filter(|name| name != "en" && folder.join(name).join(file).exists());
    let locales: Vec<_> = locales.collect();
    assert!(!locales.is_empty(), "{folder:?} has no catalogs");
    for locale in locales {
        check(&subject, &folder.join(&locale).join(file), locale.to_str().unwrap());
    }
}
