//! What a run does to the values that people wrote.

use super::*;

const RETRANSLATE: &str = "translation_retranslate_entry";
const SETTINGS: [&str; 2] = ["protect", "overwrite"];

/// A project whose German was there before its baseline.
fn translated(source: Value, german: Value, config: Value) -> Fixture {
    let project = Fixture::new(source, config);
    project.write_json("de.json", german);
    project.baseline();
    project
}

fn under(setting: &str) -> Value {
    json!({ "humanEdits": setting })
}

fn gettext(config: Value, source: &str, german: &str) -> Fixture {
    let project = Fixture::of(&[("app.pot", source), ("de.po", german)]);
    let files = json!({ "pattern": "{locale}.po", "source": "app.pot" });
    let mut all = json!({ "format": "gettext-po", "files": files });
    all.as_object_mut().unwrap().extend(config.as_object().unwrap().clone());
    project.configure(all);
    project
}

#[test]
fn a_new_note_in_the_source_changes_nothing() {
    let project =
        translated(json!({ "a": "Open" }), json!({ "a": "Öffnen" }), json!({ "format": "arb" }));
    project.write_json("en.json", json!({ "a": "Open", "@a": { "description": "A verb" } }));
    assert_eq!(project.counts(), [0, 0, 1]);
    assert_eq!(project.sync_offline()["unchanged"], json!(["a"]));
}

#[test]
fn a_value_that_changed_in_the_file_stays_under_either_setting() {
    for setting in SETTINGS {
        let project = Fixture::new(json!({ "a": "Open", "b": "Close" }), under(setting));
        project.sync();
        project.write_json("de.json", json!({ "a": "Öffnen", "b": "Alles schließen" }));
        project.write_json("en.json", json!({ "a": "Open", "b": "Close all" }));
        assert_eq!(project.counts(), [0, 0, 2]);
        let flagged = json!([{ "key": "b", "reasons": ["CHANGED_WITH_SOURCE"] }]);
        assert_eq!(project.sync_offline()["needsReview"], flagged);
        assert_eq!(
            (project.queue(), project.origins()),
            (flagged, json!({ "a": "person", "b": "person" }))
        );
        project.decide(&["b"], APPROVE);
        assert_eq!(project.queue(), json!([]));
    }
}

#[test]
fn reworded_machine_text_is_translated_again() {
    let project = Fixture::new(json!({ "a": "Open" }), under("protect"));
    project.sync();
    project.write_json("en.json", json!({ "a": "Open the door" }));
    let run = project.sync();
    assert_eq!([&run["translated"], &run["replaced"]], [&json!(["a"]), &json!([])]);
    assert_eq!(project.json("de.json")["a"], "Opän thä door");
}

#[test]
fn protect_keeps_a_persons_stale_value_and_does_not_fail() {
    let project = translated(json!({ "a": "Open" }), json!({ "a": "Öffnen" }), under("protect"));
    project.write_json("en.json", json!({ "a": "Open it" }));
    for run in [project.dry_run(), project.sync_offline(), project.sync_offline()] {
        assert_eq!([&run["protected"], &run["status"]], [&json!(["a"]), &json!("succeeded")]);
    }
    assert_eq!(project.counts(), [0, 1, 0]);
    let refused = project.call(RETRANSLATE, json!({ "locale": "de", "key": "a" }));
    assert_eq!(
        (&refused["reason"], project.json("de.json")),
        (&json!("protected"), json!({ "a": "Öffnen" }))
    );
    project.call(RETRANSLATE, json!({ "locale": "de", "key": "a", "force": true }));
    assert_eq!(
        (&project.json("de.json")["a"], &project.queue()[0]["previous"]),
        (&json!("Opän it"), &json!("Öffnen"))
    );
}

#[test]
fn overwrite_names_what_it_replaces_and_a_clone_still_has_the_previous_text() {
    let project = translated(json!({ "a": "Open" }), json!({ "a": "Öffnen" }), json!({}));
    project.write_json("en.json", json!({ "a": "Open it" }));
    let flagged =
        json!([{ "key": "a", "reasons": ["TRANSLATION_REPLACED"], "previous": "Öffnen" }]);
    for run in [project.dry_run(), project.sync()] {
        assert_eq!([&run["replaced"], &run["needsReview"]], [&json!(["a"]), &flagged]);
    }
    project.write_json("en.json", json!({ "a": "Open them" }));
    assert_eq!(project.sync()["replaced"], json!([]));
    fs::remove_dir_all(project.path(".translations-local")).unwrap();
    assert_eq!(project.queue(), flagged);
}

#[test]
fn unfinished_text_is_a_persons_unless_it_is_a_copy() {
    let source = "msgid \"Open\"\nmsgstr \"\"\n\nmsgid \"Close\"\nmsgstr \"\"\n";
    let german =
        "#, fuzzy\nmsgid \"Open\"\nmsgstr \"Auf\"\n\n#, fuzzy\nmsgid \"Close\"\nmsgstr \"Close\"\n";
    let project = gettext(under("protect"), source, german);
    assert_eq!(project.counts(), [2, 0, 0]);
    assert_eq!(
        project.call("key_value", json!({ "locale": "de", "key": "Open" }))["target"],
        "Auf"
    );
    let run = project.sync();
    assert_eq!([&run["protected"], &run["translated"]], [&json!(["Open"]), &json!(["Close"])]);
    assert!(project.read("de.po").contains("#, fuzzy\nmsgid \"Open\"\nmsgstr \"Auf\"\n"));

    let run = gettext(under("overwrite"), source, german).sync();
    assert_eq!(
        [&run["replaced"], &run["needsReview"][0]["previous"]],
        [&json!(["Open"]), &json!("Auf")]
    );
}

#[test]
fn a_copy_of_the_source_that_appears_during_a_run_does_not_block_it() {
    let source = "msgid \"Open\"\nmsgstr \"\"\n";
    let project = gettext(under("protect"), source, source);
    let target = project.path("de.po");
    project.run(&FakeHost::translating(move |text| {
        write(&target, "#, fuzzy\nmsgid \"Open\"\nmsgstr \"Open\"\n");
        umlauts(text)
    }));
    assert_eq!(project.counts(), [0, 0, 1]);
}

#[test]
fn machine_text_that_msgmerge_made_fuzzy_is_still_the_machines() {
    let project =
        gettext(under("protect"), "msgid \"Open\"\nmsgstr \"\"\n", "msgid \"Open\"\nmsgstr \"\"\n");
    project.sync();
    project.write("app.pot", "msgid \"Open it\"\nmsgstr \"\"\n");
    project.write("de.po", "#, fuzzy\nmsgid \"Open it\"\nmsgstr \"Opän\"\n");
    assert_eq!(project.sync()["translated"], json!(["Open it"]));
}

#[test]
fn marked_machine_text_is_unreviewed_until_its_mark_is_cleared_or_it_is_edited() {
    let source = ["Open", "Close", "Delete", "Help"]
        .map(|id| format!("msgid \"{id}\"\nmsgstr \"\"\n"))
        .join("\n");
    let project = gettext(json!({ "markForReview": true }), &source, &source);
    project.sync();
    assert_eq!(project.read("de.po").matches("#, fuzzy").count(), 4);
    assert_eq!(
        (project.counts(), &project.check()["locales"][0]["unreviewed"]),
        ([0, 0, 4], &json!(4))
    );

    let cleared = project.read("de.po").replace("#, fuzzy\nmsgid \"Open\"", "msgid \"Open\"");
    project.write("de.po", cleared.replace("Closä", "Schließen"));
    project.decide(&["Delete"], APPROVE);
    for _ in 0..2 {
        assert_eq!(project.sync_offline()["protected"], json!(["Close"]));
    }
    let origins =
        json!({ "Open": "person", "Close": "person", "Delete": "person", "Help": "machine" });
    assert_eq!(
        (project.origins(), project.read("de.po").matches("#, fuzzy").count()),
        (origins, 2)
    );
}

#[test]
fn translations_follow_a_renamed_key_with_their_origin() {
    for setting in SETTINGS {
        let project = translated(
            json!({ "a": "Open", "b": "Close" }),
            json!({ "a": "Öffnen" }),
            under(setting),
        );
        project.sync();
        project.write_json("en.json", json!({ "menu": { "open": "Open", "close": "Close" } }));
        for run in [project.dry_run(), project.sync_offline()] {
            assert_eq!(
                [&run["moved"], &run["translated"]],
                [&json!(["menu.close", "menu.open"]), &json!([])]
            );
        }
        assert_eq!(
            project.json("de.json"),
            json!({ "menu": { "open": "Öffnen", "close": "Closä" } })
        );
        assert_eq!(project.origins(), json!({ "menu.open": "person", "menu.close": "machine" }));
    }
}

#[test]
fn a_key_that_was_renamed_in_every_file_keeps_its_origin() {
    let project = Fixture::new(json!({ "a": "Open" }), under("protect"));
    project.sync();
    project.write_json("en.json", json!({ "b": "Open" }));
    project.write_json("de.json", json!({ "b": "Opän" }));
    assert_eq!(project.origins(), json!({ "b": "machine" }));
}

#[test]
fn a_stale_translation_follows_its_key_and_stays_stale() {
    let project = translated(json!({ "a": "Open" }), json!({ "a": "Öffnen" }), under("protect"));
    project.write_json("en.json", json!({ "a": "Open it" }));
    project.sync_offline();
    project.write_json("en.json", json!({ "b": "Open it" }));
    assert_eq!(project.sync_offline()["protected"], json!(["b"]));
    assert_eq!((project.json("de.json"), project.counts()), (json!({ "b": "Öffnen" }), [0, 1, 0]));
}

#[test]
fn a_key_can_become_a_group() {
    let project =
        translated(json!({ "menu": "Menu" }), json!({ "menu": "Menü" }), under("protect"));
    project.write_json("en.json", json!({ "menu": { "title": "Menu" } }));
    project.sync_offline();
    assert_eq!(project.json("de.json"), json!({ "menu": { "title": "Menü" } }));
}

#[test]
fn each_plural_form_follows_to_its_own_place() {
    let forms = |group: &str, texts: &[(&str, &str)]| -> Value {
        texts
            .iter()
            .map(|(form, text)| (format!("{group}_{form}"), format!("{{{{count}}}} {text}")))
            .collect()
    };
    let english = [("one", "file"), ("other", "files")];
    let polish = [("one", "plik"), ("few", "pliki"), ("many", "plików"), ("other", "pliku")];
    let project = Fixture::new(forms("n", &english), json!({ "targetLocales": ["pl"] }));
    project.write_json("pl.json", forms("n", &polish));
    project.baseline();
    project.write_json("en.json", forms("files", &english));
    project.sync_offline();
    assert_eq!(project.json("pl.json"), forms("files", &polish));
}

#[test]
fn translations_follow_the_items_of_an_array() {
    for (setting, source, expected) in [
        ("protect", json!(["New", "One", "Two", "Six"]), json!(["Näw", "Eins", "Zwei", "Sechs"])),
        ("protect", json!(["Six", "One", "Two"]), json!(["Sechs", "Eins", "Zwei"])),
        ("protect", json!(["Two", "Six"]), json!(["Zwei", "Sechs", "Eins"])),
        ("protect", json!(["New", "One", "Two"]), json!(["Sechs", "Eins", "Zwei"])),
        ("overwrite", json!(["Two", "Six"]), json!(["Zwei", "Sechs"])),
    ] {
        let steps = |items: &Value| json!({ "steps": items });
        let german = steps(&json!(["Eins", "Zwei", "Sechs"]));
        let project = translated(steps(&json!(["One", "Two", "Six"])), german, under(setting));
        project.write_json("en.json", steps(&source));
        let (planned, run) = (project.dry_run(), project.sync());
        assert_eq!(project.json("de.json"), steps(&expected), "{setting} {source}");
        for list in ["translated", "moved", "replaced", "protected"] {
            assert_eq!(planned[list], run[list], "{list}: {setting} {source}");
        }
        if setting == "overwrite" {
            assert_eq!(project.queue()[0]["previous"], "Eins");
        }
    }
}

#[test]
fn an_item_that_was_edited_before_the_array_shifted_moves_too() {
    let project = Fixture::new(json!({ "steps": ["One", "Three"] }), under("protect"));
    project.sync();
    project.write_json("de.json", json!({ "steps": ["Eins", "Drei"] }));
    project.write_json("en.json", json!({ "steps": ["New", "One", "Three"] }));
    assert_eq!(project.sync()["needsReview"], json!([]));
    assert_eq!(project.json("de.json"), json!({ "steps": ["Näw", "Eins", "Drei"] }));
}

#[test]
fn prune_keeps_a_persons_orphan_only_under_protect() {
    for (setting, protected, pruned) in
        [("protect", json!(["a"]), json!(["b"])), ("overwrite", json!([]), json!(["a", "b"]))]
    {
        let config = json!({ "humanEdits": setting, "prune": true });
        let project = translated(
            json!({ "a": "One", "b": "Three", "c": "Five" }),
            json!({ "a": "Eins" }),
            config,
        );
        project.sync();
        project.write_json("en.json", json!({ "c": "Five" }));
        for run in [project.dry_run(), project.sync_offline()] {
            assert_eq!([&run["protected"], &run["pruned"]], [&protected, &pruned]);
        }
        assert_eq!(project.json("de.json").get("a").is_some(), setting == "protect");
    }
}

#[test]
fn a_run_stops_before_it_writes_when_the_source_has_changed() {
    let project = Fixture::new(json!({ "a": "One" }), json!({ "targetLocales": ["de", "fr"] }));
    let source = project.path("en.json");
    let host = FakeHost::translating(move |text| {
        write(&source, r#"{"a": "Two"}"#);
        umlauts(text)
    });
    let run = project.run(&host);
    assert_eq!(
        [&run["failed"], &run["locales"][1]["error"]["code"]],
        [&json!(["de", "fr"]), &json!("SOURCE_CHANGED")]
    );
    assert!(!project.path("de.json").exists() && host.texts_sent().len() == 1);
}

#[test]
fn rejected_machine_text_is_not_written_again_for_the_same_source() {
    let project =
        translated(json!({ "a": "Open", "b": "Close" }), json!({ "a": "Öffnen" }), json!({}));
    project.sync();
    assert_eq!(project.decide(&["a", "b", "c"], Decision::Reject), ["protected", "", "key"]);
    let run = project.sync_offline();
    assert_eq!([&run["rejected"], &run["status"]], [&json!(["b"]), &json!("succeeded")]);
    assert_eq!(project.json("de.json"), json!({ "a": "Öffnen" }));
    project.write_json("en.json", json!({ "a": "Open", "b": "Close it" }));
    assert_eq!(project.sync()["translated"], json!(["b"]));
}

#[test]
fn rejecting_an_item_leaves_the_others_in_their_places() {
    let project = Fixture::new(json!({ "steps": ["One", "Three"] }), json!({}));
    project.sync();
    project.decide(&["steps.0"], Decision::Reject);
    project.sync_offline();
    assert_eq!(project.json("de.json"), json!({ "steps": ["", "Thrää"] }));
}

#[test]
fn pinned_ignored_and_check_only_gaps_are_not_sent_and_do_not_fail() {
    let config = json!({
        "targetLocales": ["de", "kab"],
        "checkOnlyLocales": ["kab"],
        "pinnedKeys": ["brand.*"],
        "ignoreKeys": ["debug*"],
        "prune": true,
    });
    let project =
        Fixture::new(json!({ "brand": { "name": "Acme" }, "debug": "Trace", "a": "One" }), config);
    project.write_json("de.json", json!({ "debugOld": "Spur" }));
    let host = german();
    let run = project.run(&host);
    assert_eq!(
        (host.texts_sent(), &run["succeeded"]),
        (vec!["One".to_owned()], &json!(["de", "kab"]))
    );
    assert_eq!(
        [&run["locales"][0]["pinned"], &run["locales"][1]["checkOnly"]],
        [&json!(["brand.name"]), &json!(["a", "brand.name"])]
    );
    assert_eq!(
        (project.json("de.json"), project.counts()),
        (json!({ "debugOld": "Spur", "a": "Onä" }), [1, 0, 1])
    );
    let forced = json!({ "locale": "de", "key": "brand.name", "force": true });
    assert_eq!(project.call(RETRANSLATE, forced)["reason"], "pinned");
    let edit = json!({ "locale": "kab", "key": "a", "value": "Yiwen" });
    assert_eq!(project.call("translation_edit_entry", edit)["accepted"], true);
}

#[test]
fn the_locale_map_names_the_instances_code() {
    let config = json!({ "targetLocales": ["ga-ES"], "localeMap": { "ga-ES": "pt" } });
    let host = german();
    Fixture::new(json!({ "a": "One" }), config).run(&host);
    assert_eq!(host.seen.borrow()[0].body["target"], "pt");
}

#[test]
fn without_generated_plurals_a_notice_names_the_forms_left_out() {
    let source = json!({ "n_one": "{{count}} file", "n_other": "{{count}} files" });
    let project =
        Fixture::new(source, json!({ "targetLocales": ["pl"], "generatePlurals": false }));
    let notices = project.sync()["notices"].to_string();
    assert!(notices.contains("n_few, n_many"), "{notices}");
    assert_eq!(
        (keys(&project.json("pl.json")), project.counts()),
        (vec!["n_one", "n_other"], [0, 0, 2])
    );
}

#[test]
fn without_generated_plurals_an_icu_message_gains_no_branch() {
    let source = json!({ "n": "{n, plural, one {# file} other {# files}}", "plain": "Open" });
    for (generates, expected) in [
        (false, "{n, plural, one {# filä} other {# filäs}}"),
        (true, "{n, plural, one {# filä} few {# filäs} many {# filäs} other {# filäs}}"),
    ] {
        let changes = json!({ "format": "next-intl-json", "targetLocales": ["pl"], "generatePlurals": generates });
        let project = Fixture::new(source.clone(), changes);
        let notices = project.sync()["notices"].to_string();
        assert_eq!(project.json("pl.json")["n"], expected);
        assert_eq!(notices.contains("are left out: n."), !generates, "{notices}");
    }
}

#[test]
fn a_run_takes_only_the_keys_and_states_that_were_asked_for() {
    let source =
        json!({ "a": "One", "b": "Three", "n_one": "A file", "n_other": "{{count}} files" });
    let project = Fixture::new(source, json!({}));
    let run = |arguments| project.call(RUN, arguments)["locales"][0]["translated"].clone();
    assert_eq!(run(json!({ "keys": ["a", "n"] })), json!(["a", "n_one", "n_other"]));
    project.write("en.json", project.read("en.json").replace("One", "Five"));
    assert_eq!(run(json!({ "missingOnly": true })), json!(["b"]));
    assert_eq!(project.failure(RUN, json!({ "keys": ["c"] })).code, "UNKNOWN_KEY");
    for keys in [json!([]), json!([""])] {
        assert!(project.call_on(&german(), RUN, json!({ "keys": keys })).is_err());
    }
    assert_eq!(project.counts(), [0, 1, 3]);
}

/// An XLIFF file. Each unit is its id, its source and its `target` element.
fn xliff(units: &[[&str; 3]]) -> String {
    let unit = |[id, source, target]: &[&str; 3]| {
        format!("<trans-unit id=\"{id}\"><source>{source}</source>{target}</trans-unit>\n")
    };
    let units: String = units.iter().map(unit).collect();
    format!(
        "<xliff version=\"1.2\"><file source-language=\"en\"><body>\n{units}</body></file></xliff>"
    )
}

#[test]
fn a_copy_of_the_source_that_a_translator_confirms_is_theirs() {
    let german = |state: &str| {
        let target = format!("<target state=\"{state}\">Server</target>");
        xliff(&[["a", "Server", &target]])
    };
    let project =
        Fixture::of(&[("en.xlf", &xliff(&[["a", "Server", ""]])), ("de.xlf", &german("new"))]);
    project.configure(json!({ "format": "xliff", "files": { "pattern": "{locale}.xlf" } }));
    assert_eq!((project.baseline()["recorded"].as_u64(), project.counts()), (Some(1), [1, 0, 0]));

    project.write("de.xlf", german("translated"));
    project.sync_offline();
    assert_eq!(project.read("de.xlf"), german("translated"));
    assert_eq!(project.origins(), json!({ "a": "person" }));
}

#[test]
fn a_copy_in_a_plural_is_a_translators_once_they_confirm_it_but_not_once_we_write_its_sibling() {
    let plural = |flags: &str, one: &str, other: &str| {
        let ids = "msgid \"%d Server\"\nmsgid_plural \"%d Servers\"";
        format!("{flags}{ids}\nmsgstr[0] \"{one}\"\nmsgstr[1] \"{other}\"\n")
    };
    let copied = || {
        let german = plural("#, fuzzy\n", "%d Server", "%d Servers");
        let project = gettext(under("protect"), &plural("", "", ""), &german);
        project.baseline();
        assert_eq!(project.counts(), [2, 0, 0]);
        project
    };

    let (project, confirmed) = (copied(), plural("", "%d Server", "%d Server"));
    project.write("de.po", &confirmed);
    project.sync_offline();
    assert_eq!((project.read("de.po"), project.counts()), (confirmed, [0, 0, 2]));

    let project = copied();
    let key = project.call("status_diff", json!({}))["locales"][0]["missing"][1].clone();
    let edit = json!({ "locale": "de", "key": key, "value": "%d Rechner" });
    project.call("translation_edit_entry", edit);
    assert_eq!(project.counts(), [1, 0, 1]);
}

#[test]
fn a_rename_does_not_overwrite_unfinished_text_under_the_new_key() {
    let german = xliff(&[
        ["a", "Door", r#"<target state="new">Tür</target>"#],
        ["b", "Gate", r#"<target state="new">Tor</target>"#],
    ]);
    let project = Fixture::of(&[("en.xlf", &xliff(&[["a", "Door", ""]])), ("de.xlf", &german)]);
    project.configure(json!({ "format": "xliff", "files": { "pattern": "{locale}.xlf" } }));
    let failure = project.failure("key_rename", json!({ "key": "a", "newKey": "b" }));
    assert!(failure.error.contains("de.xlf"), "{}", failure.error);
    assert_eq!(project.read("de.xlf"), german);
}
