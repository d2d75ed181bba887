use super::*;

const FIELDS: &str = r#"{"sourceLocale": "en", "targetLocales": ["no"], "format": "arb", "files": {"pattern": "{locale}.arb"}}"#;
const YAML: &str = "# Ours\nsourceLocale: en\ntargetLocales:\n  - no\nformat: arb\nprune: true\nmaxTokens: 5\nfiles:\n  pattern: '{locale}.arb'\n";

#[test]
fn reads_every_plain_data_file_as_editors_save_it() {
    let package = format!(r#"{{"name": "app", "verbatra": {FIELDS}}}"#);
    for (name, text) in [
        (CONFIG, FIELDS),
        ("package.json", &package),
        (".verbatrarc", FIELDS),
        (".verbatrarc", YAML),
        (".verbatrarc.json", FIELDS),
        (".verbatrarc.yaml", YAML),
        (".verbatrarc.yml", YAML),
    ] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let project = Fixture::of(&[
                ("package.json", r#"{"scripts": {"verbatra": "x"}}"#),
                (name, &text),
            ]);
            let expected = json!({
                "sourceLocale": "en",
                "targetLocales": ["no"],
                "format": "arb",
                "files": { "pattern": "{locale}.arb" },
                "provider": { "id": "libretranslate" },
                "configSource": name,
                "glossary": { "source": "none" },
            });
            assert_eq!(project.call("project.snapshot", json!({})), expected);
        }
    }
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    for (name, text, expected) in [
        (CONFIG, "{\n\"format\": 1,\n}".into(), "line 3: trailing comma"),
        (CONFIG, "{\r\n  // Ours\r\n\"format\": 1}".into(), "line 2: JSON has no comments"),
        (CONFIG, "{\"é\": 1 /* Ours */}".into(), "line 1: JSON has no comments"),
        (CONFIG, FIELDS.replace("\"format", "\n\"fromat"), "line 2: fromat: unknown field"),
        (
            CONFIG,
            FIELDS.replace("\"format\": \"arb", "\n\"format\": \"po"),
            "line 2: format: \"po\"",
        ),
        (".verbatrarc.yml", YAML.replace("5", "0"), "line 7: maxTokens: invalid value"),
        (
            ".verbatrarc.yml",
            YAML.replace("- no", "- EN"),
            "line 3: targetLocales: \"EN\" is the source",
        ),
        (
            ".verbatrarc.yml",
            YAML.replace("- no", "[de, DE]"),
            "line 3: targetLocales: \"DE\" is there twice",
        ),
        (".verbatrarc.yml", YAML.replace("{locale}", "en"), "line 9: files.pattern: it must hold"),
        (".verbatrarc.yml", YAML.replace("true", "a: b"), "line 6: "),
    ] {
        let failure = Fixture::of(&[(name, &text)]).failure("project_snapshot", json!({}));
        assert_eq!(failure.code, "CONFIG_INVALID");
        assert!(failure.error.starts_with(&format!("{name}, {expected}")), "{}", failure.error);
    }
}

#[test]
fn only_the_lack_of_any_config_is_not_found() {
    let failure = |project: Fixture| project.failure("project_snapshot", json!({}));
    let none = failure(Fixture::of(&[("package.json", "{ broken")]));
    assert_eq!((none.code, none.error.contains("init")), ("CONFIG_NOT_FOUND", true));
    let named = failure(Fixture::of(&[(CONFIG, FIELDS)]).with("PROJECT_CONFIG", "other.json"));
    assert_eq!(named.code, "CONFIG_INVALID");
    for needs_code in [
        Fixture::of(&[("verbatra.config.ts", "export default {}")]),
        Fixture::of(&[(CONFIG, &FIELDS.replace("\"arb", "\"custom:toml"))]),
    ] {
        let error = failure(needs_code).error;
        assert!(
            error.contains(".verbatrarc.json") && error.contains("\"targetLocales\":"),
            "{error}"
        );
    }
}

#[test]
fn a_named_config_finds_its_glossary_beside_it_and_its_catalogs_at_the_top() {
    let config = format!("{YAML}glossary: terms.json\ntone: formal\nprovider: {{id: deepl}}\n");
    let files =
        [("conf/i18n.yml", &*config), ("conf/terms.json", "{}"), ("en.arb", r#"{"a": "b"}"#)];
    let project = Fixture::of(&files).with("PROJECT_CONFIG", "conf/i18n.yml");
    let snapshot = project.call("project_snapshot", json!({}));
    assert_eq!(snapshot["glossary"], json!({ "source": "file", "path": "conf/terms.json" }));
    assert_eq!(snapshot["notices"].as_array().unwrap().len(), 2);
    assert_eq!(project.counts(), [1, 0, 0]);
}

#[test]
fn each_style_spells_its_locales() {
    use crate::project::config::LocaleStyle::{Android, Literal, Posix};
    for (style, locale, spelled) in [
        (Literal, "pt-BR", Some("pt-BR")),
        (Literal, "../de", None),
        (Literal, "..", None),
        (Posix, "pt-BR", Some("pt_BR")),
        (Posix, "sr-Latn", Some("sr_Latn")),
        (Posix, "es-419", Some("es_419")),
        (Posix, "ca-valencia", None),
        (Android, "de", Some("values-de")),
        (Android, "pt-BR", Some("values-pt-rBR")),
        (Android, "sr-Latn", Some("values-b+sr+Latn")),
        (Android, "es-419", Some("values-b+es+419")),
    ] {
        assert_eq!(style.spell(locale, false).as_deref(), spelled);
        assert!(spelled.is_none_or(|spelled| style.read(spelled).as_deref() == Some(locale)));
    }
}

#[cfg(unix)]
#[test]
fn no_catalog_may_be_outside_or_be_another_file_of_the_project() {
    let files = |pattern: &str| json!({ "files": { "pattern": pattern } });
    for (changes, code) in [
        (files("../{locale}.json"), "LOCALE_LAYOUT_INVALID"),
        (files("/tmp/{locale}.json"), "LOCALE_LAYOUT_INVALID"),
        (files("out/{locale}.json"), "LOCALE_LAYOUT_INVALID"),
        (files(".git/{locale}"), "LOCALE_LAYOUT_INVALID"),
        (json!({ "targetLocales": ["de "] }), "CONFIG_INVALID"),
        (json!({ "targetLocales": ["a/b"] }), "LOCALE_LAYOUT_INVALID"),
        (
            json!({ "files": { "pattern": "v-{locale}/a.xml", "localeStyle": "android" } }),
            "LOCALE_LAYOUT_INVALID",
        ),
        (files("{locale}/../all.json"), "LOCALE_PATH_COLLISION"),
        (json!({ "targetLocales": ["linked"] }), "LOCALE_PATH_COLLISION"),
        (json!({ "targetLocales": ["translations.lock"] }), "LOCALE_PATH_COLLISION"),
        (json!({ "glossary": "en.json" }), "LOCALE_PATH_COLLISION"),
        (json!({ "glossary": "../terms.json" }), "CONFIG_INVALID"),
    ] {
        let project = Fixture::new(json!({}), changes.clone());
        std::os::unix::fs::symlink("..", project.path("out")).unwrap();
        std::os::unix::fs::symlink("en.json", project.path("linked.json")).unwrap();
        assert_eq!(project.failure("project_snapshot", json!({})).code, code, "{changes}");
    }
}

#[test]
fn state_files_take_verbatras_names_beside_its_config() {
    let project = Fixture::new(json!({ "a": "One" }), json!({}));
    project.write("verbatra.config.ts", "");
    project.edit("a", "Eins");
    assert_eq!(keys(&project.json("verbatra.lock.json")["locales"]["de"]), ["a"]);
    assert_eq!(project.read(".verbatra-local/.gitignore"), "*\n");
    assert!(!project.path(LOCK).exists());
}

#[test]
fn each_bundle_of_a_folder_keeps_its_own_state() {
    let mut project = Fixture::new(json!({ "a": "Login" }), json!({}));
    project.write("translations.mail.config.json", FIELDS);
    project.write("en.arb", r#"{"b": "Open"}"#);
    project.run(&german());
    let state = || [GERMAN_LOCK, ".translations-local/run-status.json"];
    let before = state().map(|path| project.read(path));
    project = project.with("PROJECT_CONFIG", "translations.mail.config.json");
    project.run(&german());
    assert!(project.read("translations.mail.lock.d/no.tsv").contains("\tmachine\tb"));
    assert_eq!(state().map(|path| project.read(path)), before);
}
