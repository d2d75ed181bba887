//! A project of several catalogs at run time, and `check`.

use super::*;
use crate::project::{EntryValue, write_entries};

/// Two namespaces in the set `web`, and one catalog in the set `app`.
fn repository() -> Fixture {
    let project = Fixture::of(&[("app/en.properties", "open=Open\nquit=Leave\n")]);
    project.write_json("en/menu.json", json!({ "open": "Open", "close": "Close" }));
    project.write_json("en/help.json", json!({ "title": "Help {{name}}" }));
    let set = |name, format, pattern| json!({ "name": name, "format": format, "files": { "pattern": pattern } });
    let sets = [
        set("web", "i18next-json", "{locale}/*.json"),
        set("app", "properties", "app/{locale}.properties"),
    ];
    let config = json!({ "sourceLocale": "en", "targetLocales": ["de", "fr"], "humanEdits": "protect", "sets": sets });
    project.write_json(CONFIG, config);
    project
}

#[test]
fn keys_are_spelled_with_their_source_and_a_unique_bare_key_is_accepted() {
    let project = repository();
    let diff = project.call("status_diff", json!({ "sets": ["app"] }));
    assert_eq!(
        diff["locales"][0]["missing"],
        json!(["app/en.properties#open", "app/en.properties#quit"])
    );
    assert_eq!(project.edit("close", "Schließen")["accepted"], true);
    assert_eq!(project.edit("en/menu.json#open", "Öffnen")["accepted"], true);
    let failure = project.failure("key_value", json!({ "locale": "de", "key": "open" }));
    assert!(failure.error.contains("en/menu.json#open, app/en.properties#open"), "{failure:?}");
    assert_eq!(project.failure(RUN, json!({ "keys": ["open"] })).code, "AMBIGUOUS_KEY");
    project.call(RUN, json!({ "sets": ["web"] }));
    assert_eq!(project.counts(), [2, 0, 3]);
}

#[test]
fn a_batch_writes_the_rest_and_names_each_bad_entry() {
    let project = repository();
    let values = [
        ("close", "Zu"),
        ("title", "Hilfe"),
        ("open", "Auf"),
        ("quit", "Ende"),
        ("close", "Schließen"),
    ];
    let values = values.map(|(key, value)| EntryValue { key, value });
    let outcomes = write_entries(Call::new(&german(), &project.settings("")), "de", &values);
    assert_eq!(reasons(outcomes.unwrap()), ["", "placeholder", "key", "", ""]);
    assert_eq!(
        (project.json("de/menu.json"), project.counts()),
        (json!({ "close": "Schließen" }), [3, 0, 2])
    );
}

#[test]
fn a_broken_file_fails_alone_with_its_line() {
    let project = repository();
    project.write("de/menu.json", "{\n\"open\": \"Auf\",\n}");
    project.write("app/en.properties", "a=b\nc=\\u12\n");
    let run = project.run(&german());
    assert_eq!(run["partial"], json!(["de", "fr"]));
    assert_eq!(project.json("de/help.json"), json!({ "title": "Hälp {{name}}" }));
    assert_eq!(project.json("fr/menu.json")["open"], "Opän");

    let check = project.check();
    let places = |locale: usize| -> Vec<String> {
        let problems = check["locales"][locale]["problems"].as_array().unwrap();
        problems
            .iter()
            .map(|one| format!("{}:{}", one["file"].as_str().unwrap(), one["line"]))
            .collect()
    };
    assert_eq!(places(0), ["de/menu.json:2", "app/en.properties:2"]);
    assert_eq!(places(1), ["app/en.properties:2"]);
    assert_eq!(
        [&check["sets"][0]["locales"][1]["upToDate"], &check["passed"]],
        [&json!(3), &json!(false)]
    );
    let status = project.call("status_check", json!({}));
    assert_eq!(status["locales"][0]["brokenFiles"][0]["code"], "INVALID_JSON");
}

#[test]
fn a_translation_follows_its_key_to_another_catalog() {
    let project = repository();
    project.edit("close", "Schließen");
    project.run(&german());
    project.write_json("en/menu.json", json!({ "open": "Open" }));
    project.write("app/en.properties", "open=Open\nquit=Leave\nshut=Close\n");
    assert_eq!(project.sync_offline()["moved"], json!(["app/en.properties#shut"]));
    assert_eq!(project.json("de/menu.json"), json!({ "open": "Opän" }));
    assert_eq!(project.origins()["app/en.properties#shut"], "person");
}

#[test]
fn translations_follow_a_source_file_that_was_renamed() {
    for locales in [&["en"][..], &["en", "de", "fr"]] {
        let project = repository();
        project.edit("close", "Schließen");
        project.run(&german());
        for locale in locales {
            let path = |name| project.path(&format!("{locale}/{name}.json"));
            fs::rename(path("menu"), path("bar")).unwrap();
        }
        project.sync_offline();
        assert_eq!(project.json("de/bar.json"), json!({ "open": "Opän", "close": "Schließen" }));
        let origins = project.origins();
        assert_eq!(
            [&origins["en/bar.json#open"], &origins["en/bar.json#close"]],
            ["machine", "person"]
        );
        assert!(!project.read(GERMAN_LOCK).contains("menu.json"));
    }
}

#[test]
fn a_move_to_a_file_that_cannot_be_written_leaves_the_translation_where_it_was() {
    let project = repository();
    project.edit("close", "Schließen");
    project.write_json("en/menu.json", json!({ "open": "Open" }));
    project.write_json("en/help.json", json!({ "bar": { "close": "Close" } }));
    project.write_json("de/help.json", json!({ "bar": "Leiste" }));
    assert_eq!(project.sync()["notices"][0]["code"], "NOT_TIDIED");
    assert_eq!(project.json("de/menu.json")["close"], "Schließen");
}

#[test]
fn check_places_each_finding_and_fails_on_the_kinds_that_were_asked_for() {
    let project = Fixture::new(
        json!({ "a": "One", "b": "Three", "c": "Hi {{name}}", "d": "Settings" }),
        json!({}),
    );
    project.write_json("de.json", json!({ "b": "Drei", "c": "Hallo", "d": "Settings" }));
    let codes = |check: &Value| -> Vec<Value> {
        check["notices"].as_array().unwrap().iter().map(|one| one["code"].clone()).collect()
    };
    assert_eq!(codes(&project.check()), ["COPIES_OF_SOURCE", "NO_BASELINE"]);
    project.baseline();
    project.write("en.json", project.read("en.json").replace("Three", "Four"));
    let check = project.check();
    let findings = json!([
        { "state": "missing", "key": "a", "file": "en.json", "line": 2 },
        { "state": "stale", "key": "b", "file": "de.json", "line": 2 },
    ]);
    assert_eq!(
        [&check["locales"][0]["findings"], &check["locales"][0]["problems"][0]["line"]],
        [&findings, &json!(3)]
    );

    let passes =
        |kind| project.call("project_check", json!({ "failOn": [kind] }))["passed"] == true;
    assert_eq!(
        ["missing", "stale", "broken", "unreviewed"].map(passes),
        [false, false, false, true]
    );
    project.sync();
    assert_eq!(
        ["missing", "stale", "broken", "unreviewed"].map(passes),
        [true, true, false, false]
    );
}

#[test]
fn an_accepted_finding_lasts_until_its_value_or_source_changes() {
    for (path, old, new) in [("de.json", "Hallo", "Servus"), ("en.json", "Hi", "Hello")] {
        let project = Fixture::new(json!({ "a": "Hi {{name}}" }), json!({}));
        project.write_json("de.json", json!({ "a": "Hallo" }));
        let broken = || project.check()["locales"][0]["broken"].clone();
        project.decide(&["a"], APPROVE);
        assert_eq!(broken(), 1);
        project.decide(&["a"], Decision::Approve { accepts_finding: true });
        project.sync_offline();
        assert_eq!(broken(), 0);
        project.write(path, project.read(path).replace(old, new));
        assert_eq!(broken(), 1);
    }
}

#[test]
fn an_emptied_source_or_target_is_said_so_and_nothing_is_written() {
    let project = Fixture::new(sentences(3), json!({ "prune": true }));
    project.sync();
    let german = project.read("de.json");
    project.write("de.json", "");
    let edit = json!({ "locale": "de", "key": "key0", "value": "Tür" });
    assert_eq!(project.failure("translation_edit_entry", edit).code, "TARGET_EMPTIED");
    assert_eq!(project.sync_offline()["error"]["code"], "TARGET_EMPTIED");
    assert_eq!(project.read("de.json"), "");

    project.write("de.json", &german);
    project.write("en.json", "");
    assert_eq!(project.check()["passed"], false);
    assert_eq!(project.sync_offline()["notices"][0]["code"], "SOURCE_EMPTY");
    assert_eq!(project.read("de.json"), german);
}

#[test]
fn a_summary_of_many_locales_fits_a_client_and_names_peoples_work_first() {
    let locales: Vec<_> = (0..40).map(|n| format!("de-{}", 100 + n)).collect();
    let project = Fixture::new(sentences(200), json!({ "targetLocales": locales, "prune": true }));
    project.write_json("de-100.json", (0..300).map(|n| (format!("old{n}"), "Alt")).collect());
    let run = project.call(RUN, json!({ "dryRun": true }));
    assert!(run.to_string().len() < 60_000);
    let first = &run["locales"][0];
    assert_eq!(
        (first["pruned"].as_array().unwrap().len(), &first["counts"]["translated"]),
        (300, &json!(200))
    );
}

#[test]
fn a_summary_of_a_hundred_locales_fits_a_client() {
    let locales: Vec<_> = (0..100).map(|n| format!("de-{}", 100 + n)).collect();
    let run = Fixture::new(sentences(1), json!({ "targetLocales": locales })).run(&german());
    assert_eq!(run["succeeded"].as_array().unwrap().len(), 100);
    assert!(run.to_string().len() < 60_000, "{}", run.to_string().len());
}
