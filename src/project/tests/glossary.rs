use super::*;

fn with_terms(text: &str) -> Fixture {
    let project =
        Fixture::new(json!({ "a": "Open the inbox" }), json!({ "glossary": "terms.json" }));
    project.write("terms.json", text);
    project
}

#[test]
fn a_write_keeps_the_files_shape_and_is_in_force_at_once() {
    let project =
        with_terms("\u{feff}{\r\n\t\"z\": \"1\",\r\n\t\"y\": \"2\",\r\n\t\"x\": \"3\"\r\n}");
    project.call("glossary_write", json!({ "term": "inbox", "translation": "Posteingang" }));
    project.call("glossary_write", json!({ "term": "z", "translation": "4" }));
    project.call("glossary_write", json!({ "term": "y", "translation": null }));
    let result = project.call("glossary.write", json!({ "term": "x", "delete": true }));
    assert_eq!(result["entries"], json!({ "z": "4", "inbox": "Posteingang" }));
    assert_eq!(
        project.read("terms.json"),
        "\u{feff}{\r\n\t\"z\": \"4\",\r\n\t\"inbox\": \"Posteingang\"\r\n}"
    );
    project.run(&german());
    assert_eq!(project.json("de.json")["a"], "Opän thä Posteingang");
}

#[test]
fn an_unclear_write_is_refused() {
    let project = with_terms(r#"{"a": "b"}"#);
    for (arguments, code) in [
        (json!({ "term": "a" }), "INVALID_INPUT"),
        (json!({ "term": "a", "translation": "c", "delete": true }), "INVALID_INPUT"),
        (json!({ "term": "a", "translation": null, "delete": false }), "INVALID_INPUT"),
        (json!({ "term": "a", "translation": "" }), "CONFIG_INVALID"),
        (json!({ "term": " ", "translation": "c" }), "CONFIG_INVALID"),
        (json!({ "term": "a", "translation": "c [REDACTED]" }), "CONFIG_INVALID"),
    ] {
        assert_eq!(project.failure("glossary_write", arguments).code, code);
    }
    assert_eq!(project.read("terms.json"), r#"{"a": "b"}"#);
    project.configure(json!({ "glossary": { "a": "b" } }));
    assert_eq!(project.call("glossary_get", json!({}))["entries"], json!({ "a": "b" }));
    let inline = project.failure("glossary_write", json!({ "term": "a", "translation": "c" }));
    assert_eq!(inline.code, "GLOSSARY_NOT_FILE_BACKED");
}

#[test]
fn secrets_are_hidden_in_terms_and_translations_but_kept_in_the_file() {
    let project = with_terms(r#"{"key": "sk-12345678", "my hunter22": "x", "plain": "y"}"#)
        .with("LIBRETRANSLATE_API_KEY", "hunter22");
    let result = project.call("glossary_write", json!({ "term": "plain", "translation": "z" }));
    assert_eq!(
        result["entries"],
        json!({ "key": "[REDACTED]", "my [REDACTED]": "x", "plain": "z" })
    );
    assert_eq!(result["redactedTerms"], json!(["key", "my [REDACTED]"]));
    assert_eq!(
        project.json("terms.json"),
        json!({ "key": "sk-12345678", "my hunter22": "x", "plain": "z" })
    );
}

#[test]
fn a_broken_glossary_stops_the_start_and_a_run() {
    let project = with_terms("{\n\"a\": 1,\n\"b\": \"c\"\n}");
    for tool in ["project_snapshot", "glossary_get", RUN] {
        let failure = project.failure(tool, json!({}));
        assert_eq!(failure.code, "CONFIG_INVALID");
        assert!(failure.error.starts_with("terms.json, line 2: "), "{}", failure.error);
    }
}

#[test]
fn each_locale_gets_its_own_terms() {
    let glossary = json!({
        "version": 2,
        "terms": [
            { "source": "inbox", "targets": { "de": "Posteingang", "fr": "boîte" }, "note": "mail" },
            { "source": "door", "target": "Portal", "forbidden": { "de": ["Tor"] } },
        ],
        "doNotTranslate": ["Acme", { "term": "Beep", "caseSensitive": false }],
    });
    let source = json!({ "a": "Open the inbox door of Acme" });
    let changes = json!({ "targetLocales": ["de", "fr"], "glossary": glossary });
    let project = Fixture::new(source, changes);
    project.run(&german());
    assert_eq!(project.json("de.json")["a"], "Opän thä Posteingang Portal of Acme");
    assert_eq!(project.json("fr.json")["a"], "Opän thä boîte Portal of Acme");

    let german = project.call("glossary_get", json!({ "locale": "de" }));
    assert_eq!(german["entries"], json!({ "inbox": "Posteingang", "door": "Portal" }));
    assert_eq!(german["forbidden"], json!({ "door": ["Tor"] }));
    assert_eq!(german["doNotTranslate"], json!(["Acme", "Beep"]));
    let all = project.call("glossary_get", json!({}));
    assert_eq!([&all["entries"]["door"], &all["targets"]["inbox"]["fr"]], ["Portal", "boîte"]);
    assert_eq!(project.failure("glossary_get", json!({ "locale": "pl" })).code, "UNKNOWN_LOCALE");
}

#[test]
fn a_write_makes_the_file_and_a_locale_turns_it_into_the_second_form() {
    let changes = json!({ "targetLocales": ["de-AT", "fr"], "glossary": "terms.json" });
    let project = Fixture::new(json!({ "a": "b" }), changes);
    assert_eq!(project.call("glossary_get", json!({}))["entries"], json!({}));
    let write = |arguments| project.call("glossary_write", arguments);
    write(json!({ "term": "app", "translation": "App" }));
    assert_eq!(project.read("terms.json"), "{\n  \"app\": \"App\"\n}\n");
    write(json!({ "term": "app", "translation": "appli", "locale": "fr" }));
    write(json!({ "term": "account", "translation": "Konto", "locale": "de" }));
    let terms = json!([
        { "source": "app", "target": "App", "targets": { "fr": "appli" } },
        { "source": "account", "targets": { "de": "Konto" } },
    ]);
    assert_eq!(project.json("terms.json"), json!({ "version": 2, "terms": terms }));
    let austrian = project.call("glossary_get", json!({ "locale": "de-AT" }));
    assert_eq!(austrian["entries"], json!({ "app": "App", "account": "Konto" }));

    let french = write(json!({ "term": "app", "delete": true, "locale": "fr" }));
    assert_eq!(french["entries"], json!({ "app": "App" }));
    write(json!({ "term": "account", "delete": true }));
    assert_eq!(project.json("terms.json")["terms"], json!([{ "source": "app", "target": "App" }]));
}

#[test]
fn a_case_sensitive_term_matches_only_as_it_is_written() {
    let terms = json!([{ "source": "Save", "target": "Sichern", "caseSensitive": true }]);
    let glossary = json!({ "glossary": { "version": 2, "terms": terms } });
    let project = Fixture::new(json!({ "a": "Press Save to save" }), glossary);
    project.run(&german());
    assert_eq!(project.json("de.json")["a"], "Präss Sichern to savä");
}

#[test]
fn a_forbidden_word_is_flagged_in_its_locale_unless_the_source_quotes_it() {
    let terms = json!([{ "source": "door", "forbidden": { "de": ["Tor"] } }]);
    let source = json!({ "a": "Open the gate", "b": "Start Tor here", "c": "Open the gateway" });
    let glossary = json!({ "version": 2, "terms": terms });
    let project =
        Fixture::new(source, json!({ "targetLocales": ["de", "nl"], "glossary": glossary }));
    let run = project.run(&FakeHost::translating(|text| umlauts(&text.replace("gate", "TOR"))));
    let flagged = json!([{ "key": "a", "reasons": ["GLOSSARY_FORBIDDEN_TERM"] }]);
    assert_eq!((&run["locales"][0]["needsReview"], &project.queue()), (&flagged, &flagged));
    assert_eq!(run["locales"][1]["needsReview"], json!([]));
}
