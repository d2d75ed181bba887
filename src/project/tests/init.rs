use super::*;
use crate::project::Project;

const JSON: &str = r#"{"a": "Hi {{name}}"}"#;
const PO: &str = "msgid \"Open\"\nmsgstr \"\"\n";
const ANDROID: &str = "<resources><string name=\"a\">Open</string></resources>";
const RESX: &str = "<root><data name=\"a\"><value>Open</value></data></root>";

/// The config that `init` writes where each of `paths` holds `text`, in one line.
fn found(text: &str, paths: &[&str], arguments: Value) -> String {
    let project = Fixture::of(&paths.iter().map(|path| (*path, text)).collect::<Vec<_>>());
    let config = project.call("project_init", arguments)["config"].clone();
    assert_eq!(project.json(CONFIG), config);
    assert_eq!(project.counts().iter().sum::<u64>(), 1);
    let mut words = vec![&config["format"], &config["sourceLocale"]];
    words.extend(config["targetLocales"].as_array().unwrap());
    words.extend(config["files"].as_object().unwrap().values());
    words.iter().map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn finds_each_platforms_layout() {
    let cases: &[(&str, &[&str], &str)] = &[
        (
            JSON,
            &["src/i18n/en.json", "src/i18n/pt-BR.json", "src/i18n/index.json"],
            "i18next-json en pt-BR src/i18n/{locale}.json",
        ),
        (
            JSON,
            &[
                "l/en-US/app.json",
                "l/de/app.json",
                "node_modules/x/en.json",
                "node_modules/x/de.json",
                "node_modules/x/fr.json",
            ],
            "i18next-json en-US de l/{locale}/app.json",
        ),
        (
            r#"{"a": "{n, plural, other {{n} x}}"}"#,
            &["en.json", "de.json"],
            "next-intl-json en de {locale}.json",
        ),
        (
            r#"{"a": "one | {n} more"}"#,
            &["en.json", "de.json"],
            "vue-i18n-json en de {locale}.json",
        ),
        (r#"{"a": "b"}"#, &["app_en.arb", "app_pt_BR.arb"], "arb en pt-BR app_{locale}.arb posix"),
        ("a: b", &["devise.en.yml", "devise.no.yml"], "yaml en no devise.{locale}.yml"),
        (PO, &["po/app.pot", "po/de.po"], "gettext-po en de po/{locale}.po po/app.pot"),
        (
            PO,
            &["l/app.pot", "l/zh_Hans/LC_MESSAGES/app.po"],
            "gettext-po en zh_Hans l/{locale}/LC_MESSAGES/app.po l/app.pot",
        ),
        (
            ANDROID,
            &[
                "res/values/s.xml",
                "res/values-pt-rBR/s.xml",
                "res/values-night/s.xml",
                "res/values-de-land/s.xml",
            ],
            "android-xml en pt-BR res/{locale}/s.xml android",
        ),
        (
            "\"a\" = \"b\";",
            &["Base.lproj/A.strings", "de.lproj/A.strings"],
            "apple-strings en de {locale}.lproj/A.strings Base.lproj/A.strings",
        ),
        (
            "a=b",
            &["app.properties", "App.properties", "App_de.properties"],
            "properties en de App_{locale}.properties App.properties",
        ),
        (RESX, &["R.resx", "R.de-DE.resx"], "resx en de-DE R.{locale}.resx R.resx"),
        ("a = b\n", &["en-US/a.ftl", "de/a.ftl"], "fluent en-US de {locale}/a.ftl"),
        ("[s]\na=b\n", &["en.ini", "de.ini"], "ini en de {locale}.ini"),
        (
            "a=b",
            &["en-GB/en-GB.app.ini", "de-DE/de-DE.app.ini"],
            "ini en-GB de-DE {locale}/{locale}.app.ini",
        ),
        (
            JSON,
            &["src/en.json", "src/de.json", "test/en.json", "test/de.json", "test/fr.json"],
            "i18next-json en de src/{locale}.json",
        ),
        (
            r#"{"sourceLanguage": "fr", "strings": {"a": {"localizations": {"de": {}}}}}"#,
            &["A.xcstrings"],
            "apple-xcstrings fr de A.xcstrings",
        ),
    ];
    for (text, paths, expected) in cases {
        assert_eq!(found(text, paths, json!({})), *expected);
    }
}

#[test]
fn asks_for_targets_where_there_is_only_a_source() {
    for (text, path, expected) in [
        (JSON, "en.json", "i18next-json en pt-BR {locale}.json"),
        (ANDROID, "values/strings.xml", "android-xml en pt-BR {locale}/strings.xml android"),
        (
            "a=b",
            "messages.properties",
            "properties en pt-BR messages_{locale}.properties posix messages.properties",
        ),
        (PO, "po/app.pot", "gettext-po en pt-BR po/{locale}.po posix po/app.pot"),
    ] {
        let project =
            Fixture::of(&[(path, text), ("schemas/id.json", JSON), ("schemas/or.json", JSON)]);
        assert!(project.failure("project_init", json!({})).error.contains("--targets"));
        assert!(!project.path(CONFIG).exists());
        assert_eq!(found(text, &[path], json!({ "targets": ["pt-BR"] })), expected);
    }
}

#[test]
fn follows_what_it_is_told() {
    let paths = ["a/de.json", "a/fr.json", "b/de.json", "b/it.json"];
    let project = Fixture::of(&paths.map(|path| (path, JSON)));
    assert!(project.failure("project_init", json!({})).error.contains("--source"));
    assert_eq!(project.call("project_init", json!({ "source": "de" }))["catalogs"], 2);
    assert_eq!(project.failure("project_init", json!({ "source": "de" })).code, "CONFIG_EXISTS");
    project.write("package.json", r#"{"dependencies": {"@ngx-translate/core": "1"}}"#);
    let again = project.call("project_init", json!({ "source": "de", "force": true }));
    assert_eq!(again["config"]["sets"][0]["format"], "ngx-translate-json");

    let wishes = json!({ "source": "de", "pattern": "b/{locale}.json", "format": "arb" });
    assert_eq!(found(JSON, &paths, wishes), "arb de it b/{locale}.json");
}

#[test]
fn only_a_dependency_names_the_library() {
    let package = r#"{"description": "was vue-i18n", "dependencies": {"react-i18next": "1"},
        "devDependencies": {"eslint-plugin-react-intl": "1"}}"#;
    let project = Fixture::of(&[("en.json", JSON), ("de.json", JSON), ("package.json", package)]);
    assert_eq!(project.call("project_init", json!({}))["config"]["format"], "i18next-json");
}

#[test]
fn a_gettext_project_needs_no_template() {
    let po = |date: &str, ids: &[&str]| {
        let header = format!("msgid \"\"\nmsgstr \"\"\n\"POT-Creation-Date: {date}\\n\"\n");
        let messages = ids.iter().map(|id| format!("\nmsgid \"{id}\"\nmsgstr \"Done\"\n"));
        header + &messages.collect::<String>()
    };
    let project = Fixture::of(&[
        ("locale/de/LC_MESSAGES/django.po", &po("2023-01-01 10:00+0000", &["Open", "Old", "Gone"])),
        ("locale/en_GB/LC_MESSAGES/django.po", &po("2024-01-01 10:00+0000", &["Open", "New"])),
    ]);
    let config = &project.call("project_init", json!({}))["config"];
    assert_eq!(config["sourceLocale"], "en");
    assert_eq!(config["targetLocales"], json!(["de", "en-GB"]));
    let project = Project::open(&project.settings("")).unwrap();
    let source = project.derived_source(&project.catalogs()[0]).unwrap().unwrap();
    assert_eq!(source.path.as_str(), "locale/en_GB/LC_MESSAGES/django.po");
}

#[test]
fn knows_small_languages_and_names_what_it_leaves_out() {
    let paths = [
        "en.json",
        "nb.json",
        "iw.json",
        "fil.json",
        "kab.json",
        "zgh.json",
        "qqq.json",
        "index.json",
    ];
    let written = Fixture::of(&paths.map(|path| (path, JSON))).call("project_init", json!({}));
    assert_eq!(written["config"]["targetLocales"], json!(["fil", "iw", "kab", "nb", "zgh"]));
    assert!(written["notes"].to_string().contains("Left out qqq."), "{written}");
}

#[test]
fn says_what_stands_in_the_way() {
    let failure = |files| Fixture::of(files).failure("project_init", json!({}));
    assert!(
        failure(&[("package.json", JSON), ("gradle.properties", "a=b")])
            .error
            .contains("--pattern")
    );
    assert!(
        failure(&[("en.json", "{\n,"), ("de.json", JSON)]).error.starts_with("en.json, line 2")
    );
}

#[test]
fn covers_a_monorepo_and_names_what_it_leaves_out() {
    let mut files = vec![
        ("web/locales/en/app.json".to_owned(), JSON),
        ("web/locales/de/app.json".into(), JSON),
        ("web/locales/en/admin/new.json".into(), JSON),
        ("web/test/locales/en.json".into(), JSON),
        ("web/test/locales/de.json".into(), JSON),
        ("web/tsconfig.json".into(), JSON),
        ("web/tsconfig.es.json".into(), JSON),
        ("mail/en.json".into(), JSON),
        ("win/Form.resx".into(), RESX),
        ("win/Form.de.resx".into(), RESX),
        ("win/About.resx".into(), RESX),
        ("win/Icons.resx".into(), "<root/>"),
        ("android/example/res/values/strings.xml".into(), ANDROID),
        ("android/new/res/values/strings.xml".into(), ANDROID),
        ("android/m0/res/values/config.xml".into(), ANDROID),
    ];
    for module in 0..7 {
        for folder in ["values", "values-iw"] {
            files.push((format!("android/m{module}/res/{folder}/strings.xml"), ANDROID));
        }
    }
    let project =
        Fixture::of(&files.iter().map(|(path, text)| (&**path, *text)).collect::<Vec<_>>());
    let written = project.call("project_init", json!({}));
    let android = json!({
        "pattern": "android/**/res/{locale}/strings.xml",
        "localeStyle": "android",
        "exclude": ["android/example"],
    });
    let windows = json!({
        "pattern": "win/*.{locale}.resx", "source": "win/*.resx", "exclude": ["win/Icons.resx"],
    });
    let expected = json!({
        "sourceLocale": "en",
        "targetLocales": ["de"],
        "humanEdits": "protect",
        "glossary": "translations.glossary.json",
        "sets": [
            { "name": "android", "format": "android-xml", "files": android, "targetLocales": ["he"] },
            { "name": "web", "format": "i18next-json", "files": { "pattern": "web/locales/{locale}/**/*.json" } },
            { "name": "win", "format": "resx", "files": windows },
        ],
    });
    assert_eq!((project.json(CONFIG), &written["catalogs"]), (expected, &json!(12)));
    let notes = written["notes"].to_string();
    for left_out in ["mail/en.json", "web/test", "android/example", "config.xml", "Icons.resx"] {
        assert!(notes.contains(left_out), "{left_out} is not in {notes}");
    }
}

#[test]
fn writes_the_config_that_is_named() {
    let name = "translations.web.config.json";
    let project = Fixture::new(json!({ "a": "b" }), json!({})).with("PROJECT_CONFIG", name);
    assert_eq!(project.call("project_init", json!({ "targets": ["fr"] }))["path"], name);
    assert_eq!(project.json(name)["targetLocales"], json!(["fr"]));
    assert_eq!(project.json(CONFIG)["targetLocales"], json!(["de"]));
}

#[test]
fn an_agent_may_mend_a_broken_config_but_not_replace_a_valid_one() {
    let project = Fixture::of(&[("en.json", JSON), ("de.json", JSON), (CONFIG, "{ broken")]);
    let call = |tool, arguments| german().call_tool(&project.settings("a server"), tool, arguments);
    let diagnosis = call("project_doctor", json!({})).unwrap();
    assert_eq!(diagnosis["ok"], false);
    assert_eq!(diagnosis["findings"][0]["code"], "CONFIG_INVALID");

    call("project_init", json!({})).unwrap();
    assert_eq!(project.read("translations.config.json.bak"), "{ broken");
    let diagnosis = call("project_doctor", json!({})).unwrap();
    assert_eq!(diagnosis["ok"], true, "{diagnosis}");
    assert_eq!(diagnosis["project"]["targetLocales"], json!(["de"]));
    assert_eq!(call("project_init", json!({ "force": true })).unwrap_err().code, "CONFIG_EXISTS");
}

#[test]
fn names_a_format_that_it_lacks() {
    let project = Fixture::of(&[("en.csv", "a,b"), ("de.csv", "a,b")]);
    for arguments in [json!({}), json!({ "pattern": "{locale}.csv" })] {
        let error = project.failure("project_init", arguments).error;
        assert!(error.contains("CSV") && error.contains("none of the formats"), "{error}");
    }
}

#[test]
fn takes_the_source_and_the_catalogs_that_a_person_would() {
    let xliff = "<xliff version='1.2'><file><body><trans-unit id='a'><source>b</source>\
                 </trans-unit></body></file></xliff>";
    let angular = ["ui/messages.xlf", "ui/src/l/messages.en_US.xlf", "ui/src/l/messages.de.xlf"];
    assert_eq!(
        found(xliff, &angular, json!({})),
        "xliff en de en-US ui/src/l/messages.{locale}.xlf posix ui/messages.xlf"
    );
    let reports = ["en.json", "en-IN.json", "de.json", "todo_en-IN.json", "todo_de.json"];
    assert_eq!(found(JSON, &reports, json!({})), "i18next-json en de en-IN {locale}.json");

    let rails = ["locales/en.yml", "locales/de.yml", "locales/views/en.yml", "engine/en.yml"];
    let covered = |arguments| {
        let project = Fixture::of(&rails.map(|path| (path, "a: b")));
        project.call("project_init", arguments)["catalogs"].clone()
    };
    assert_eq!([covered(json!({})), covered(json!({ "targets": ["fr"] }))], [2, 3]);
}

#[test]
fn a_laravel_app_needs_no_english_json() {
    let project = Fixture::of(&[
        ("composer.json", r#"{"require": {"laravel/framework": "1"}}"#),
        ("lang/de.json", r#"{"Open the door": "Auf"}"#),
        ("lang/fr.json", r#"{"Open the door": "Ouvre", "Close the door": "Ferme"}"#),
        ("lang/en/auth.php", "<?php\nreturn ['a' => 'Hello'];\n"),
    ]);
    assert_eq!(project.call("project_init", json!({}))["catalogs"], 2);
    assert_eq!(project.counts(), [2, 0, 1]);
}
