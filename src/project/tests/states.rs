use super::*;

#[test]
fn keys_are_missing_stale_up_to_date_or_orphaned() {
    let source = json!({ "new": "A", "blank": "B", "old": "C", "unlocked": "D", "nothing": "" });
    let project = Fixture::new(source, json!({}));
    project.write_json(
        "de.json",
        json!({ "blank": "", "old": "c", "unlocked": "d", "nothing": "", "gone": "e" }),
    );
    assert_eq!(project.call("lock_state", json!({})), json!({ "exists": false }));
    project.write_json(LOCK, json!({ "version": 1, "locales": { "de": { "old": "other" } } }));

    let lists = json!({
        "locale": "de",
        "missing": ["blank", "new"],
        "changed": ["old"],
        "orphaned": ["gone"],
        "hasPendingChanges": true,
        "counts": { "missing": 2, "changed": 1, "orphaned": 1 },
    });
    let diff = json!({ "hasPendingChanges": true, "locales": [lists], "total": 4 });
    assert_eq!(project.call("status_diff", json!({})), diff);
    let state = json!([{ "locale": "de", "keyCount": 1, "missing": 2, "stale": 1, "upToDate": 2 }]);
    assert_eq!(project.call("lock_state", json!({}))["locales"], state);
    assert_eq!(
        project.failure("status_check", json!({ "locales": ["en"] })).code,
        "UNKNOWN_LOCALE"
    );
}

#[test]
fn each_language_needs_its_own_plural_forms() {
    let source =
        json!({ "n_zero": "None", "n_one": "{{count}} file", "n_other": "{{count}} files" });
    let project = Fixture::new(source, json!({ "targetLocales": ["pl", "ja", "tlh"] }));
    project.write_json("pl.json", json!({ "n_few": "{{count}} pliki" }));
    let locales =
        &project.call("status_diff", json!({ "locales": ["tlh", "ja", "pl"] }))["locales"];
    assert_eq!(locales[0]["missing"], json!(["n_many", "n_one", "n_other", "n_zero"]));
    assert_eq!(locales[0]["orphaned"], json!([]));
    assert_eq!(locales[1]["missing"], json!(["n_other", "n_zero"]));
    assert_eq!(locales[2]["missing"], json!(["n_one", "n_other", "n_zero"]));
    let few = project.call("key_value", json!({ "locale": "pl", "key": "n_few" }));
    assert_eq!(few, json!({ "source": "{{count}} files", "target": "{{count}} pliki" }));
    let unknown = project.failure("key_value", json!({ "locale": "ja", "key": "n_few" }));
    assert_eq!(unknown.code, "UNKNOWN_KEY");
}

#[test]
fn pages_list_each_key_once() {
    let project = Fixture::new(sentences(150), json!({ "targetLocales": ["de", "fr"] }));
    let first = project.call("status_diff", json!({}));
    let second = project.call("status_diff", json!({ "cursor": first["nextCursor"] }));
    let listed =
        |page: &Value, at: usize| page["locales"][at]["missing"].as_array().unwrap().clone();
    assert_eq!(
        [listed(&first, 0).len(), listed(&first, 1).len(), listed(&second, 0).len()],
        [150, 50, 0]
    );
    assert_eq!([listed(&first, 1), listed(&second, 1)].concat(), listed(&first, 0));
    assert_eq!((&second["total"], second.get("nextCursor")), (&json!(300), None));
    assert_eq!(project.failure("status_diff", json!({ "cursor": "x" })).code, "INVALID_INPUT");
}

#[test]
fn broken_values_are_found_whoever_wrote_them() {
    let rule = "-".repeat(40);
    let project =
        Fixture::new(json!({ "hi": "Hi {{name}}", "ok": "Yes", "rule": rule }), json!({}));
    project.write_json("de.json", json!({ "hi": "Hallo", "ok": "Ja", "rule": rule }));
    let problems = json!([{ "key": "hi", "reason": "placeholder", "details": ["-{{name}}"], "file": "de.json", "line": 2 }]);
    assert_eq!(project.call("locale_integrity", json!({}))["locales"][0]["problems"], problems);
    let check = project.call("project_check", json!({}));
    assert_eq!((&check["inSync"], &check["locales"][0]["broken"]), (&json!(false), &json!(1)));
    let report = &project.call("key_integrity", json!({ "key": "hi" }))["locales"][0]["entries"][0];
    assert_eq!(report["missing"], json!(["{{name}}"]));
    assert_eq!(project.failure("key_integrity", json!({ "key": "no" })).code, "UNKNOWN_KEY");
}

#[test]
fn a_broken_file_is_named_with_its_line_and_nothing_is_written() {
    for (path, text, code, line) in [
        ("en.json", "{\n\"a\" 1}", "SOURCE_INVALID", 2),
        ("de.json", "{\n\n\"a\" 1}", "INVALID_JSON", 3),
        (LOCK, "{\n<<<<<<< HEAD", "LOCK_FILE_INVALID", 2),
        (LOCK, "{\"version\": 3, \"locales\": {}}", "LOCK_FILE_INVALID", 1),
        (LOCK, "{\"version\": 1,\n\"locales\": {\"de\": {\"a\": 1}}}", "LOCK_FILE_INVALID", 2),
    ] {
        let project = Fixture::new(json!({ "a": "One" }), json!({}));
        project.write(path, text);
        let edit = json!({ "locale": "de", "key": "a", "value": "Eins" });
        for (tool, arguments) in [("status_check", json!({})), ("translation_edit_entry", edit)] {
            let failure = project.failure(tool, arguments);
            assert_eq!(failure.code, code);
            assert!(
                failure.error.starts_with(&format!("{path}, line {line}: ")),
                "{}",
                failure.error
            );
        }
        assert_eq!(project.read(path), text);
        assert_eq!(project.path("de.json").exists(), path == "de.json");
    }
}

#[test]
fn verbatras_lock_file_is_sorted_as_javascript_sorts() {
    let order = ["2", "10", "01", "B", "a", "😀", "\u{ff5e}"];
    let project = Fixture::new(order.iter().rev().map(|key| (*key, "Save")).collect(), json!({}));
    project.write_json(VERBATRAS_LOCK, json!({ "version": 1, "locales": {} }));
    project.run(&german());
    let lines = order.map(|key| format!("      \"{key}\": \"0cbe00509526ec63\"")).join(",\n");
    let expected = format!(
        "{{\n  \"version\": 1,\n  \"locales\": {{\n    \"de\": {{\n{lines}\n    }}\n  }}\n}}\n"
    );
    assert_eq!(project.read(VERBATRAS_LOCK), expected);
}

#[test]
fn every_schema_is_flat() {
    let tools: Vec<_> =
        crate::tools::all().filter(|tool| tool.needs != crate::tools::Needs::Nothing).collect();
    assert_eq!(tools.iter().filter(|tool| tool.alias.is_some()).count(), 14);
    for tool in tools {
        let entry = json!([tool.input_schema(), (tool.output)()]);
        assert_eq!(entry[1]["type"], "object");
        for word in ["\"$ref\"", "\"anyOf\"", "\"oneOf\"", "\"allOf\"", "\"const\"", "\"type\":["] {
            assert!(!entry.to_string().contains(word), "{} has {word}", tool.name);
        }
    }
}
