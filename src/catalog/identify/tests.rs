use super::{Identified, identify};

/// The format's id, the name of an unsupported one after `!`, or nothing.
fn judged(path: &str, text: &str, manifest: (&str, &str)) -> String {
    match identify(path, text, &|path| (path == manifest.0).then(|| manifest.1.into())) {
        Identified::Format(format) => format.id().into(),
        Identified::Unsupported(name) => format!("!{name}"),
        Identified::NotACatalog => String::new(),
    }
}

#[test]
fn structure_tells_most_formats() {
    for (path, text, expected) in [
        ("_locales/en/messages.json", r#"{"a": {"message": "A"}}"#, "webextension-json"),
        ("_locales/en/messages.json", r#"{"a": {"message": "A"},}"#, "webextension-json"),
        ("en.json", r#"{"a": {"message": "$B$", "placeholders": {}}}"#, "webextension-json"),
        ("en.json", r#"{"a": {"defaultMessage": "A", "description": "B"}}"#, "formatjs-json"),
        ("en.json", r#"[{"id": "a", "defaultMessage": "A"}]"#, "formatjs-json"),
        ("en.json", r#"{"error": {"title": "A", "message": "B"}}"#, "i18next-json"),
        ("en.json", r#"{"a": "{n, plural, other {#}}"}"#, "next-intl-json"),
        ("en.json", r#"{"a": "Hello, {{.Name}}"}"#, "go-i18n"),
        ("en.json", r#"[{"id": "a", "translation": "A"}]"#, "go-i18n"),
        (
            "en.json",
            r#"{"a": {"value": "A", "comment": "B"}}"#,
            "!JSON records with a text and a note",
        ),
        ("en.json", r#"{"a": [{"type": 0, "value": "A"}]}"#, "!FormatJS's compiled syntax trees"),
        ("en.json", r#"{"locale": "en", "translations": {}}"#, "!Angular's JSON"),
        ("en.json", "[1, 2]", ""),
        ("en.yaml", "- id: a\n  translation: A", "go-i18n"),
        ("en.yml", "en:\n  a:\n    one: A\n    other: B", "yaml"),
        ("en.yml", "- title: A", ""),
        ("en.toml", "[a]\nother = 'A'", "go-i18n"),
        ("en.toml", "[a]\nb = 'B'", "toml"),
        ("config/_default/menus.en.toml", "[[main]]\nname = 'A'", ""),
        ("app_en.ts", "<?xml version=\"1.0\"?>\n<!DOCTYPE TS>\n<!-- <a> -->\n<TS>", "qt-ts"),
        ("en.ts", "export default { a: '<TS>' }", "!a JavaScript or TypeScript module"),
        ("lang/en/a.php", "<?php return ['a' => 'A'];", "php-array"),
        (
            "lang/en/a.php",
            "<?php\n$lang['a'] = 'A';",
            "!PHP that assigns its texts to variables or constants",
        ),
        ("views/en/a.php", "<h1><?= $a ?></h1>", ""),
        ("res/values/strings.xml", "<resources/>", "android-xml"),
        ("src/commonMain/composeResources/values/strings.xml", "<resources/>", "compose-xml"),
        ("res/layout/en.xml", "<LinearLayout/>", ""),
        ("en.csv", "a,A", "!CSV"),
        ("de.po", "", "gettext-po"),
    ] {
        assert_eq!(judged(path, text, ("", "")), expected, "{path}: {text}");
    }
}

#[test]
fn the_nearest_manifest_tells_the_rest() {
    let vue = r#"{"dependencies": {"vue-i18n": "9"}}"#;
    let go = "require github.com/nicksnyder/go-i18n/v2 v2.4.0";
    for (path, text, manifest, expected) in [
        ("web/src/en.json", "{}", ("web/package.json", vue), "vue-i18n-json"),
        ("other/en.json", "{}", ("web/package.json", vue), "i18next-json"),
        ("lang/en.json", "{}", ("composer.json", r#""laravel/framework""#), "laravel-json"),
        ("i18n/en.yaml", "a: A", ("hugo.toml", ""), "go-i18n"),
        ("data/en.yaml", "a: A", ("hugo.toml", ""), "yaml"),
        ("active.en.toml", "a = 'A'", ("go.mod", go), "go-i18n"),
        ("web/en.json", r#"{"a": "{{name}}"}"#, ("go.mod", go), "i18next-json"),
    ] {
        assert_eq!(judged(path, text, manifest), expected, "{path}");
    }
}
