//! Nothing is lost to a kill, a failing write, or a second process.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::thread;
use std::time::Duration;

const KEYS: usize = 300;

fn source(edition: &str) -> Value {
    (0..KEYS).map(|key| (word(key), format!("The {edition} text called {}", word(key)))).collect()
}

/// A project that was in sync, and whose every source text has changed since.
fn stale_project(url: &str) -> Folder {
    let folder = Folder::project(&source("first"));
    succeeds(&mut folder.command(url, &["sync"]));
    folder.write(ENGLISH, source("second and rather longer").to_string());
    folder
}

/// Checks that every file parses, that no key is gone, and that each outdated one is still known
/// to be. Returns how many are current.
fn audit(folder: &Folder, url: &str) -> usize {
    let (english, german) = (folder.json(ENGLISH), folder.json(GERMAN));
    assert!(folder.json(LOCK).is_object());
    folder.json(".translations-local/run-status.json");
    let diff = folder.server(url).call("status_diff", json!({ "limit": KEYS })).unwrap();
    let is_current = |key: &String| {
        let is_current = german[key] == translated(english[key].as_str().unwrap(), "de");
        assert!(
            is_current || german[key] == translated(&format!("The first text called {key}"), "de")
        );
        let is_listed = items(&diff["locales"][0]["changed"]).iter().any(|changed| changed == key);
        assert!(is_current || is_listed, "{key} is stale, but marked up to date");
        is_current
    };
    (0..KEYS).map(word).filter(is_current).count()
}

fn assert_next_run_finishes(folder: &Folder, url: &str) {
    succeeds(&mut folder.command(url, &["sync"]));
    succeeds(&mut folder.command(url, &["check"]));
    assert_eq!(audit(folder, url), KEYS);
}

#[test]
fn a_run_may_be_killed_at_any_moment() {
    let upstream = Upstream::start(healthy);
    let url = upstream.url();
    let killed_in_time = |seed| {
        let (mut random, folder) = (fastrand::Rng::with_seed(seed), stale_project(&url));
        let slow = Upstream::start(|request| {
            thread::sleep(Duration::from_millis(60));
            healthy(request)
        });
        let modified = || folder.path(GERMAN).metadata().unwrap().modified().unwrap();
        let (before, mut run) =
            (modified(), Process::start(&mut folder.command(&slow.url(), &["sync"])));
        eventually("the run has begun", || slow.connections() > 0);
        if seed % 2 == 0 {
            thread::sleep(Duration::from_millis(random.u64(..600)));
        } else {
            // The most delicate moment: the catalog is written, and the lock file not yet.
            while modified() == before && run.is_running() {
                thread::sleep(Duration::from_micros(random.u64(..500)));
            }
        }
        let was_running = run.is_running();
        drop(run);
        audit(&folder, &url);
        assert_next_run_finishes(&folder, &url);
        was_running
    };
    thread::scope(|scope| {
        let runs: Vec<_> = (0..12).map(|seed| scope.spawn(move || killed_in_time(seed))).collect();
        let outcomes: Vec<_> = runs.into_iter().map(|run| run.join().unwrap()).collect();
        assert!(outcomes.contains(&true), "every run had ended before its kill");
    });
}

#[test]
fn a_run_saves_as_it_goes_and_the_next_one_resumes() {
    let (upstream, stalling) = (Upstream::start(healthy), faulty_on("called cjj", Act::Hang));
    let folder = stale_project(&upstream.url());
    let mut server = folder.command(&stalling.url(), &["--project", ".", "--allow-spend"]);
    let mut client = Stdio::start(server.env("CALL_TIMEOUT_MS", "5000"));
    let run = client.call("translation_translate_pending", json!({})).unwrap();
    let done = audit(&folder, &upstream.url());
    assert!(done > 0 && done < KEYS, "{done}");
    assert_eq!(run["remaining"], KEYS - done);
    let resumed = tool_call(1, "translation_translate_pending", json!({}));
    let run = outcome(&folder.server(&upstream.url()).reply(&resumed)).unwrap();
    assert_eq!(run["locales"][0]["counts"]["translated"], KEYS - done);
    assert_eq!(audit(&folder, &upstream.url()), KEYS);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_nothing() {
    let upstream = Upstream::start(healthy);
    let url = upstream.url();
    // No file can be written; only the smallest can; the catalog outgrows the limit.
    for bytes in [0, 500, 15_000] {
        let (folder, held) = (stale_project(&url), Upstream::start(|_| Act::Hang));
        let sync = folder.command(&held.url(), &["sync"]);
        let mut run = Process::start(&mut in_shell(SURVIVING_THE_LIMIT, &sync));
        eventually("the run has begun", || held.hanging() > 0);
        limit_file_size(&run, bytes);
        held.release();
        let ended = run.wait();
        assert_eq!(ended.code, Some(1), "{ended:?}");
        assert_holds(&(ended.stdout + &ended.stderr), &["Cannot write"]);
        assert!(audit(&folder, &url) < KEYS);
        assert!(
            folder
                .snapshot()
                .iter()
                .all(|(path, _)| path.extension().is_none_or(|ending| ending != "tmp"))
        );
        assert_next_run_finishes(&folder, &url);
    }
}

#[test]
fn an_edit_that_cannot_be_written_is_not_accepted() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&source("first")));
    let mut client = folder.server(&upstream.url());
    let edit = json!({ "locale": "de", "key": "a", "value": "Von Hand" });
    for path in [GERMAN, LOCK] {
        std::fs::create_dir(folder.path(path)).unwrap();
        let before = folder.snapshot();
        assert_holds(
            &client.call("translation_edit_entry", edit.clone()).unwrap_err().error,
            &[path],
        );
        assert_eq!(folder.snapshot(), before);
        std::fs::remove_dir(folder.path(path)).unwrap();
    }
    assert_eq!(client.call("translation_edit_entry", edit).unwrap()["accepted"], true);
}

#[test]
fn two_processes_edit_different_keys_at_once() {
    const EDITS: usize = 60;
    let upstream = Upstream::start(healthy);
    let (folder, url) = (&stale_project(&upstream.url()), &upstream.url());
    let english = &folder.json(ENGLISH);
    let edit_every_second = |first| {
        let mut client = folder.server(url);
        let keys: Vec<_> = (first..EDITS).step_by(2).map(word).collect();
        for side_by_side in keys.chunks(3) {
            for key in side_by_side {
                let value = translated(english[key].as_str().unwrap(), "de");
                let edit = json!({ "locale": "de", "key": key, "value": value });
                client.send(&tool_call(&**key, "translation_edit_entry", edit));
            }
            for _ in side_by_side {
                assert_eq!(outcome(&client.receive()).unwrap()["accepted"], true);
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| edit_every_second(0));
        edit_every_second(1);
    });
    assert_eq!(audit(folder, url), EDITS);
    let status = folder.server(url).call("status_check", json!({})).unwrap();
    assert_eq!(status["locales"][0]["upToDate"], EDITS);
}

#[test]
fn an_edit_made_during_a_run_survives_it() {
    let upstream = faulty_on("Wait", Act::Hang);
    let folder = Folder::project(&json!({ "a": "Wait here", "b": "Wait there" }));
    let mut run = Process::start(&mut folder.command(&upstream.url(), &["sync"]));
    eventually("the run waits", || upstream.hanging() == 1);
    let edit = json!({ "locale": "de", "key": "a", "value": "Von Hand" });
    assert_eq!(
        folder.server(&upstream.url()).call("translation_edit_entry", edit).unwrap()["accepted"],
        true
    );
    upstream.release();
    assert_eq!(run.wait().code, Some(0));
    assert_eq!(folder.json(GERMAN), json!({ "a": "Von Hand", "b": "DE Wait there" }));
}

#[test]
fn a_second_call_for_the_same_key_is_refused_while_others_go_on() {
    let upstream = faulty_on("Wait", Act::Hang);
    let folder = Folder::project(&json!({ "a": "Wait here", "b": "Go on" }));
    let retranslate =
        |key| tool_call(1, "translation_retranslate_entry", json!({ "locale": "de", "key": key }));
    let [mut first, mut second] = [(); 2].map(|()| folder.server(&upstream.url()));
    first.send(&retranslate("a"));
    eventually("the first call waits", || upstream.hanging() == 1);
    assert_holds(
        &outcome(&second.reply(&retranslate("a"))).unwrap_err().error,
        &["already in progress"],
    );
    outcome(&second.reply(&retranslate("b"))).unwrap();
    upstream.release();
    outcome(&first.receive()).unwrap();
    assert_eq!(folder.json(GERMAN), json!({ "a": "DE Wait here", "b": "DE Go on" }));
}

/// Twelve namespaces, each with a person's German for `a`, which has gone stale, and none for `b`.
fn many_files(url: &str) -> Folder {
    let folder = Folder::with(&[]);
    let write_sources = |edition: &str| {
        for name in (0..12).map(word) {
            let source =
                json!({ "a": format!("The {edition} {name}"), "b": format!("More {name}") });
            folder.write(&format!("locales/en/{name}.json"), source.to_string());
        }
    };
    write_sources("first");
    for name in (0..12).map(word) {
        folder.write(&format!("locales/de/{name}.json"), r#"{"a": "Von Hand"}"#);
    }
    succeeds(&mut folder.command(url, &["init"]));
    write_sources("second");
    folder
}

/// Checks that the people's values are whole and stale, and that all others are the machine's.
fn audit_many_files(folder: &Folder, url: &str) {
    let report = Process::run(&mut folder.command(url, &["check", "--json"]), b"").stdout;
    let german = &report.parse::<Value>().unwrap()["locales"][0];
    assert_eq!([&german["stale"], &german["broken"]], [12, 0]);
    assert_eq!(german["unreviewed"], german["upToDate"]);
    for name in (0..12).map(word) {
        assert_eq!(folder.json(&format!("locales/de/{name}.json"))["a"], "Von Hand");
    }
}

#[test]
fn a_run_over_many_files_may_be_killed_between_any_two() {
    let upstream = Upstream::start(healthy);
    let url = &upstream.url();
    thread::scope(|scope| {
        for file in [0, 3, 7] {
            scope.spawn(move || {
                let folder = many_files(url);
                let mut run = Process::start(&mut folder.command(url, &["sync"]));
                let path = format!("locales/de/{}.json", word(file));
                while folder.json(&path).get("b").is_none() && run.is_running() {
                    thread::sleep(Duration::from_micros(200));
                }
                drop(run);
                audit_many_files(&folder, url);
                succeeds(&mut folder.command(url, &["sync"]));
                succeeds(&mut folder.command(url, &["check", "--fail-on", "missing"]));
                audit_many_files(&folder, url);
            });
        }
    });
}

#[test]
fn three_runs_share_many_files() {
    let upstream = Upstream::start(healthy);
    let (url, folder) = (upstream.url(), many_files(&upstream.url()));
    for mut run in [(); 3].map(|()| Process::start(&mut folder.command(&url, &["sync"]))) {
        assert_holds(&run.wait().stdout, &["de: protected: \"locales/en/a.json#a\""]);
    }
    succeeds(&mut folder.command(&url, &["check", "--fail-on", "missing,broken"]));
    audit_many_files(&folder, &url);
}
