//! The plural forms that a run writes, for every format, in five languages that count differently.

use super::*;
use crate::catalog::{self, File};
use crate::message::Dialect;
use crate::message::tree::{self, Branch};

/// Russian's singular also serves 21, French's serves 0, Arabic has six forms, Slovenian's singular
/// and dual return at 101 and 102, and Japanese has one form.
const LOCALES: [&str; 5] = ["ru", "fr", "ar", "sl", "ja"];

/// The forms in each locale, by key or by place. A form marked `!` says its count in words, and
/// every other form shows it.
type Forms = [&'static str; LOCALES.len()];

const CATEGORY_KEYS: Forms = [
    "one few many other",
    "one many other",
    "zero one! two few many other",
    "one two few other",
    "other",
];
const PLACES: Forms = ["0 1 2", "0 1", "0 1! 2 3 4 5", "0 1 2 3", "0"];
const BRANCHES: Forms = [
    "=1! one few many other",
    "=1! one many other",
    "one! zero two few many other",
    "=1! one two few other",
    "other",
];
/// Flutter has no branch for just 1.
const FLUTTER_BRANCHES: Forms = [
    "one few many other",
    "one many other",
    "one! zero two few many other",
    "one two few other",
    "other",
];

/// Their platforms have no plurals. A string's own ICU plural is planned as in any other format.
const WITHOUT_PLURALS: [&str; 4] = ["ini", "resx", "toml", "webextension-json"];

/// A format, the ending of its files, a source for "One file" and "N files", and the forms.
#[rustfmt::skip]
const TABLE: &[(&str, &str, &str, Forms)] = &[
    ("i18next-json", "json", r#"{"k_one": "One file", "k_other": "{{count}} files"}"#, CATEGORY_KEYS),
    ("i18next-json", "json", r#"{"k": "One file", "k_plural": "{{count}} files"}"#,
        ["0 1 2", "k plural", "0 1! 2 3 4 5", "0 1 2 3", "0"]),
    ("i18next-json", "json", r#"{"k": ["%d file", "%d files"]}"#,
        ["0 1 2", "0 1", "0 1 2 3 4 5", "0 1 2 3", "0"]),
    ("i18next-json", "json", r#"{"k": "(1)[One file];(2-inf)[{{count}} files];"}"#, ["=(1)! =(2-inf)"; 5]),
    ("vue-i18n-json", "json", r#"{"k": "One file | {n} files"}"#, ["0! 1"; 5]),
    ("next-intl-json", "json", r#"{"k": "{n, plural, one {One file} other {# files}}"}"#, BRANCHES),
    ("ngx-translate-json", "json", r#"{"k": "{n, plural, one {One file} other {# files}}"}"#, BRANCHES),
    ("formatjs-json", "json", r#"{"k": {"defaultMessage": "{n, plural, one {One file} other {# files}}"}}"#, BRANCHES),
    ("arb", "arb", r#"{"k": "{n, plural, one{One file} other{{n} files}}"}"#, FLUTTER_BRANCHES),
    ("laravel-json", "json", r#"{"k": "One file|:count files"}"#, PLACES),
    ("php-array", "php", "<?php return ['k' => 'One file|:count files'];", PLACES),
    ("yaml", "yml", "en:\n  k:\n    one: One file\n    other: '%{count} files'\n", CATEGORY_KEYS),
    ("yaml", "yml", "k: 'One file|%count% files'\n", PLACES),
    ("go-i18n", "toml", "[k]\none = 'One file'\nother = '{{ .Count }} files'\n", CATEGORY_KEYS),
    ("gettext-po", "po", "#, c-format\nmsgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", PLACES),
    ("gettext-po", "po", "#, kde-format\nmsgid \"One file\"\nmsgid_plural \"%1 files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", PLACES),
    // Python's `%` fails on an argument that is left over.
    ("gettext-po", "po", "#, python-format\nmsgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n",
        ["0 1 2", "0 1", "0 1 2 3 4 5", "0 1 2 3", "0"]),
    ("android-xml", "xml", "<resources><plurals name='k'><item quantity='one'>One file</item>\
        <item quantity='other'>%d files</item></plurals></resources>", CATEGORY_KEYS),
    ("compose-xml", "xml", "<resources><plurals name='k'><item quantity='one'>One file</item>\
        <item quantity='other'>%1$d files</item></plurals></resources>", CATEGORY_KEYS),
    ("qt-ts", "ts", "<TS version='2.1' language='en'><context><name>C</name><message numerus='yes'>\
        <source>%n file(s)</source><translation><numerusform>One file</numerusform>\
        <numerusform>%n files</numerusform></translation></message></context></TS>", PLACES),
    ("apple-strings", "stringsdict", "<plist><dict><key>k</key><dict><key>NSStringLocalizedFormatKey</key>\
        <string>%#@n@</string><key>n</key><dict><key>NSStringFormatSpecTypeKey</key>\
        <string>NSStringPluralRuleType</string><key>NSStringFormatValueTypeKey</key><string>d</string>\
        <key>one</key><string>One file</string><key>other</key><string>%d files</string>\
        </dict></dict></dict></plist>", CATEGORY_KEYS),
    ("apple-xcstrings", "xcstrings", r#"{"sourceLanguage": "en", "version": "1.0", "strings": {"k": {"localizations":
        {"en": {"variations": {"plural": {"one": {"stringUnit": {"state": "translated", "value": "One file"}},
        "other": {"stringUnit": {"state": "translated", "value": "%lld files"}}}}}}}}}"#, CATEGORY_KEYS),
    ("xliff", "xlf", "<xliff version='1.2'><file><body><trans-unit id='k'>\
        <source>{n, plural, one {One file} other {# files}}</source></trans-unit></body></file></xliff>", BRANCHES),
    ("xliff", "xlf", "<xliff version='1.2'><file><body><trans-unit id='k'>\
        <source>One file|%count% files</source></trans-unit></body></file></xliff>", PLACES),
    ("properties", "properties", "k={0,choice,1#One file|1<{0} files}\n", ["1#! 1<"; 5]),
    ("fluent", "ftl", "k = { $n ->\n    [one] One file\n   *[other] { $n } files\n}\n", BRANCHES),
];

#[test]
fn every_format_gets_each_languages_forms() {
    let mut faults = Vec::new();
    for (format, ending, source, expected) in TABLE {
        let written = written_forms(format, ending, source);
        if written != *expected {
            faults.push(format!("{source}\n  written  {written:?}\n  expected {expected:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_table_has_every_format() {
    for format in catalog::formats() {
        let has_row = TABLE.iter().any(|(id, ..)| *id == format.id());
        assert!(has_row || WITHOUT_PLURALS.contains(&format.id()), "{}", format.id());
    }
}

#[test]
fn a_french_singular_shows_its_count_and_stays_singular() {
    let source = json!({ "k_one": "One file", "k_other": "{{count}} files" });
    let project = Fixture::new(source, json!({ "targetLocales": ["fr"] }));
    project.run(&german());
    assert_eq!(project.json("fr.json")["k_one"], "{{count}} filä");
}

fn written_forms(id: &str, ending: &str, source: &str) -> [String; LOCALES.len()] {
    let main_format = catalog::format(id).unwrap();
    let format = main_format.companion().unwrap_or(main_format);
    let name = |locale| if format.holds_all_locales() { "all" } else { locale };
    let path = |locale| format!("{}.{ending}", name(locale));
    let project = Fixture::of(&[(&path("en"), source)]);
    let pattern = path("{locale}").replace("stringsdict", "strings");
    project.configure(
        json!({ "format": id, "targetLocales": LOCALES, "files": { "pattern": pattern } }),
    );
    project.run(&german());

    let source = File { text: source, locale: "en", is_source: true };
    let dialect = format.read(source).unwrap()[0].message(format.dialect()).dialect();
    LOCALES.map(|locale| {
        let target = File { text: &project.read(&path(locale)), locale, is_source: false };
        let entries = format.read_target(target, source).unwrap();
        let forms = entries.iter().flat_map(|entry| forms_of(&entry.key, &entry.value, dialect));
        forms.collect::<Vec<_>>().join(" ")
    })
}

/// The branches of `value`, or else the one form that the end of its key names.
fn forms_of(key: &str, value: &str, dialect: Dialect) -> Vec<String> {
    let described = |name: &str, nodes| {
        let shows_count = tree::placeholders(nodes).next().is_some();
        format!("{name}{}", if shows_count { "" } else { "!" })
    };
    let nodes = dialect.parse(value).unwrap();
    if let Some(choice) = tree::choices(&nodes).next() {
        let form = |branch| described(place_or_key(branch), &branch.nodes);
        return choice.branches.iter().map(form).collect();
    }
    match key.trim_end_matches(']').rsplit(['_', '.', '[']).next().unwrap() {
        // A lone form of a string that had several.
        "k" if [Dialect::Laravel, Dialect::Symfony, Dialect::Xliff].contains(&dialect) => {
            vec![described("0", &nodes)]
        }
        name => vec![described(name, &nodes)],
    }
}

fn place_or_key(branch: &Branch) -> &str {
    branch.key.split('/').next().unwrap()
}
