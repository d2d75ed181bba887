//! The lock: its migration, its merges, and verbatra's files in its place.

use super::*;

/// What release 0.1.0 left after two syncs. `open` and `login` were reworded afterwards.
fn of_release(setting: Option<&str>) -> Fixture {
    let project = Fixture::of(&[
        (CONFIG, include_str!("release-0.1/translations.config.json.txt")),
        (LOCK, include_str!("release-0.1/translations.lock.json.txt")),
        (".translations-local/run-status.json", include_str!("release-0.1/run-status.json.txt")),
        ("en.json", include_str!("release-0.1/en.json.txt")),
        ("de.json", include_str!("release-0.1/de.json.txt")),
        ("pl.json", include_str!("release-0.1/pl.json.txt")),
    ]);
    if let Some(setting) = setting {
        project.configure(json!({ "targetLocales": ["de", "pl"], "humanEdits": setting }));
    }
    project
}

#[test]
fn version_1_reads_the_same_before_and_after_its_migration() {
    let project = of_release(None);
    let view = || {
        let queue = project.call("review_queue", json!({}))["locales"].clone();
        (project.call("status_diff", json!({})), queue, project.origins())
    };
    let before = view();
    assert_eq!(before.0["locales"][1]["changed"], json!(["login", "open"]));
    assert_eq!(before.1[0]["needsReview"][0]["previous"], "Hilfe");
    assert_eq!([&before.2["save"], &before.2["help"]], ["unknown", "machine"]);
    assert_eq!(project.call("lock_state", json!({}))["version"], 1);

    assert_eq!(project.baseline()["recorded"], 0);
    assert_eq!(project.json(LOCK), json!({ "version": 2 }));
    assert_eq!(view(), before);
    project.write("en.json", project.read("en.json").replace("Open the file", "Open"));
    assert_eq!(project.counts(), [0, 1, 6]);
}

#[test]
fn only_an_explicit_protect_protects_an_unknown_origin() {
    let run = of_release(None).sync();
    assert_eq!([&run["replaced"], &run["protected"]], [&json!(["open"]), &json!([])]);
    let run = of_release(Some("protect")).sync();
    assert_eq!([&run["translated"], &run["protected"]], [&json!(["login"]), &json!(["open"])]);
}

#[test]
fn a_migration_keeps_the_hashes_of_a_file_that_it_cannot_read() {
    let project = of_release(None);
    let polish = project.read("pl.json");
    project.write("pl.json", "{ broken");
    project.edit("save", "Sichern");
    project.write("pl.json", polish);
    let diff = project.call("status_diff", json!({ "locales": ["pl"] }));
    assert_eq!(diff["locales"][0]["changed"], json!(["login", "open"]));
}

#[test]
fn version_1_finds_its_catalog_among_new_sets_and_follows_a_rename() {
    let project = of_release(None);
    project.write_json("app/en.json", json!({ "open": "Open it" }));
    let set = |name, pattern| json!({ "name": name, "format": "i18next-json", "files": { "pattern": pattern } });
    let sets = [set("app", "app/{locale}.json"), set("web", "{locale}.json")];
    project
        .write_json(CONFIG, json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": sets }));
    assert_eq!(project.counts(), [1, 2, 5]);
    project.write("en.json", project.read("en.json").replace("\"save\"", "\"store\""));
    assert_eq!(project.sync()["moved"], json!(["en.json#store"]));
}

#[test]
fn both_sides_of_a_conflict_in_version_1_are_read() {
    let project = of_release(None);
    let old = project.read(LOCK);
    project
        .write(LOCK, format!("<<<<<<< HEAD\n{{ \"version\": 2 }}\n=======\n{old}>>>>>>> side\n"));
    assert_eq!(project.counts(), [0, 2, 5]);
    project.edit("save", "Sichern");
    assert_eq!((project.json(LOCK), project.counts()), (json!({ "version": 2 }), [0, 2, 5]));
}

#[test]
fn any_key_survives_the_lock_and_the_line_ends_that_git_may_give_it() {
    let odd = ["", " ", "a\tb", "a\nb", "\"q\"", "#c", "file", "<<<<<<< x", "end ", "😀"];
    let project = Fixture::new(
        odd.iter().map(|key| (*key, format!("Open {}", key.len()))).collect(),
        json!({}),
    );
    project.sync();
    project
        .write(GERMAN_LOCK, format!("\u{feff}{}", project.read(GERMAN_LOCK).replace('\n', "\r\n")));
    assert_eq!(project.check()["locales"][0]["unreviewed"], odd.len());
}

#[test]
fn an_edit_touches_only_its_own_locales_lock() {
    let project = Fixture::new(sentences(2), json!({ "targetLocales": ["de", "fr"] }));
    project.sync();
    project.write("translations.lock.d/fr.tsv", "# A comment\nno record\n");
    assert_eq!(project.edit("key0", "Tür")["accepted"], true);
    let problem = &project.check()["locales"][1]["problems"][0];
    assert_eq!(
        [&problem["file"], &problem["line"]],
        [&json!("translations.lock.d/fr.tsv"), &json!(2)]
    );
}

#[test]
fn a_baseline_records_only_what_the_lock_lacks() {
    let project = Fixture::new(json!({ "a": "One", "b": "Three" }), json!({}));
    project.edit("a", "Eins");
    project.write_json("en.json", json!({ "a": "Five", "b": "Three" }));
    project.write_json("de.json", json!({ "a": "Eins", "b": "Drei" }));
    assert_eq!([&project.baseline()["recorded"], &project.baseline()["recorded"]], [1, 0]);
    assert_eq!(project.counts(), [0, 1, 1]);
}

#[test]
fn verbatras_provenance_file_says_whose_a_value_is() {
    let project = Fixture::new(json!({ "a": "One", "b": "Three", "c": "Five" }), json!({}));
    fs::rename(project.path(CONFIG), project.path(".verbatrarc.json")).unwrap();
    project.sync();
    let provenance = || project.json("verbatra.provenance.json")["locales"]["de"].clone();
    assert_eq!(provenance()["a"]["origin"], "machine");
    project.edit("b", "Drei");
    assert_eq!(provenance()["b"]["origin"], "agent");

    project.write(
        "verbatra.provenance.json",
        project.read("verbatra.provenance.json").replace("agent", "human"),
    );
    project.write("de.json", project.read("de.json").replace("Fivä", "Fünf"));
    project.write_json("en.json", json!({ "a": "One more", "b": "Three more", "c": "Five more" }));
    let before = provenance();
    let run = project.sync();
    assert_eq!([&run["translated"], &run["protected"]], [&json!(["a"]), &json!(["b", "c"])]);
    assert_eq!([&provenance()["b"], &provenance()["c"]], [&before["b"], &before["c"]]);
    assert_eq!((project.counts(), &project.queue()[0]["previous"]), ([0, 2, 1], &json!("Onä")));

    project.decide(&["a"], APPROVE);
    assert_eq!(
        (&provenance()["a"]["reviewState"], project.queue()),
        (&json!("approved"), json!([]))
    );
    assert!(project.json("verbatra.lock.json")["version"] == 1 && !project.path(LOCK).exists());
}
