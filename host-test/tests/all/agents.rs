//! An agent's tools, and a person's `review`, through the binary.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::thread;
use std::time::Duration;

const LOCALES: [&str; 12] =
    ["de", "es", "fr", "it", "nl", "pl", "pt", "ro", "ru", "sv", "tr", "uk"];

#[test]
fn review_shows_each_entry_and_saves_each_choice() {
    let upstream = Upstream::start(healthy);
    let source =
        json!({ "a": "Apples", "b": "Hi {{name}}", "c": "Cherries", "d": "Dates", "e": "Eggs" });
    let folder = Folder::project(&source);
    let run = |arguments: &[&str], input: &str| {
        let ended = Process::run(&mut folder.command(&upstream.url(), arguments), input.as_bytes());
        assert_eq!(ended.code, Some(0), "{ended:?}");
        ended.stdout
    };
    run(&["sync"], "");

    let shown = run(&["review"], "what\na\ne\nHallo\ne\nHallo\\\n{{name}}\r\nr\ns\n");
    assert_holds(&shown, &["1/5  de  a", "Apples", "DE Apples", "Refused (placeholder)"]);
    assert_holds(&shown, &["1 approved, 1 edited, 1 rejected, 2 left."]);
    let german =
        json!({ "a": "DE Apples", "b": "Hallo\n{{name}}", "d": "DE Dates", "e": "DE Eggs" });
    assert_eq!(folder.json(GERMAN), german);

    assert_holds(&run(&["review", "--locales", "de"], "a\na\n"), &["1/2  de  d", "2 approved"]);
    assert_holds(&run(&["review"], ""), &["Nothing is unreviewed."]);
}

/// A project whose one key has a person's translation in each locale, and which prunes orphans.
fn translated_project() -> Folder {
    let folder = Folder::project(&json!({ "old": "Good morning" }));
    let mut config = folder.json(CONFIG);
    (config["targetLocales"], config["prune"]) = (json!(LOCALES), json!(true));
    folder.write(CONFIG, config.to_string());
    for locale in LOCALES {
        folder.write(&path_of(locale), json!({ "old": words_in(locale) }).to_string());
    }
    folder
}

fn path_of(locale: &str) -> String {
    format!("locales/{locale}.json")
}

fn words_in(locale: &str) -> Value {
    format!("A greeting in {locale}").into()
}

#[test]
fn a_kill_in_the_middle_of_a_rename_loses_no_translation() {
    let upstream = Upstream::start(healthy);
    let rename = json!({ "key": "old", "newKey": "new" });
    // Each round kills the server as soon as a later step shows on disk.
    let steps: [fn(&Folder) -> bool; 4] = [
        |folder| folder.json(GERMAN).get("new").is_some(),
        |folder| folder.json(&path_of("uk")).get("new").is_some(),
        |folder| folder.json(ENGLISH).get("new").is_some(),
        |folder| folder.json(GERMAN).get("old").is_none(),
    ];
    let was_cut_short = |has_happened: fn(&Folder) -> bool| {
        let folder = translated_project();
        let mut client = folder.server(&upstream.url());
        client.send(&tool_call(1, "key_rename", rename.clone()));
        let deadline = std::time::Instant::now() + PATIENCE;
        while !has_happened(&folder) {
            assert!(std::time::Instant::now() < deadline, "the rename did not get there");
            thread::sleep(Duration::from_micros(100));
        }
        drop(client);

        let key = if folder.json(ENGLISH).get("new").is_some() { "new" } else { "old" };
        for locale in LOCALES {
            assert_eq!(folder.json(&path_of(locale))[key], words_in(locale), "{key} in {locale}");
        }
        let is_unfinished = folder.json(&path_of("uk")).get("old").is_some();
        if is_unfinished {
            folder.server(&upstream.url()).call("key_rename", rename.clone()).unwrap();
        }
        for locale in LOCALES {
            assert_eq!(folder.json(&path_of(locale)), json!({ "new": words_in(locale) }));
        }
        is_unfinished
    };
    thread::scope(|scope| {
        let rounds = steps.map(|step| scope.spawn(move || was_cut_short(step)));
        assert!(rounds.map(|round| round.join().unwrap()).contains(&true), "no kill came in time");
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_rename_that_cannot_write_its_last_file_puts_the_others_back() {
    let (upstream, folder) = (Upstream::start(healthy), translated_project());
    let large = json!({ "old": words_in("uk"), "other": "x".repeat(20_000) });
    folder.write(&path_of("uk"), large.to_string());
    let catalogs = || (folder.read(ENGLISH), LOCALES.map(|locale| folder.read(&path_of(locale))));
    let before = catalogs();

    let command = folder.command(&upstream.url(), &["--project", "."]);
    let mut client = Stdio::start(&mut in_shell(SURVIVING_THE_LIMIT, &command));
    assert_serves(&mut client);
    limit_file_size(&client.process, 10_000);
    let renamed = client.call("key_rename", json!({ "key": "old", "newKey": "new" }));
    assert_fails(renamed, "TARGET_UNWRITABLE", &["uk.json"]);
    assert_eq!(catalogs(), before);
}
