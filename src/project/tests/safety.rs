//! Nothing is lost: not to another writer, and not to a write that fails.

use super::*;
use crate::project::ProjectError;
use crate::project::local::{Lease, timestamp};
use crate::runtime::host::{Host, RequestSet};
use std::time::{Duration, Instant, SystemTime};

const LOCALE_LOCK: &str = ".translations-local/locks/de.lock";

/// A host whose waits take real time, as those for another thread must.
struct Waiting(Instant, FakeHost);

impl Host for Waiting {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn request_set(&self, max_bytes: usize) -> Box<dyn RequestSet + '_> {
        self.1.request_set(max_bytes)
    }
}

fn claim(expiry: SystemTime) -> String {
    json!({ "owner": "other", "acquiredAt": "", "expiresAt": timestamp(expiry) }).to_string()
}

fn edit_of(key: &str) -> Value {
    json!({ "locale": "de", "key": key, "value": "Neu" })
}

#[test]
fn writers_of_different_keys_all_keep_their_edits() {
    let project = Fixture::new(sentences(24), json!({ "targetLocales": ["de", "fr"] }));
    project.write(LOCALE_LOCK, claim(SystemTime::UNIX_EPOCH));
    std::thread::scope(|scope| {
        for (writer, locale) in ["de", "de", "de", "fr", "fr", "fr"].into_iter().enumerate() {
            let settings = project.settings("");
            scope.spawn(move || {
                let host = Waiting(Instant::now(), german());
                for key in (writer % 3..24).step_by(3) {
                    crate::project::edit(
                        Call::new(&host, &settings),
                        locale,
                        &format!("key{key}"),
                        "Neu",
                    )
                    .unwrap();
                }
            });
        }
    });
    for locale in ["de", "fr"] {
        assert_eq!(keys(&project.json(&format!("{locale}.json"))).len(), 24);
        let lock = project.read(&format!("translations.lock.d/{locale}.tsv"));
        assert_eq!(lock.matches("\tperson\t").count(), 24);
    }
    assert_eq!(fs::read_dir(project.path(".translations-local/locks")).unwrap().count(), 0);
}

#[test]
fn only_an_expired_lock_of_ours_is_taken_over() {
    let project = Fixture::new(sentences(1), json!({}));
    let verbatras = r#"{"pid":1,"acquiredAt":"2020-01-01T00:00:00.000Z"}"#;
    for held in [verbatras, &claim(SystemTime::now() + Duration::from_secs(59))] {
        project.write(LOCALE_LOCK, held);
        assert_eq!(
            project.failure("translation_edit_entry", edit_of("key0")).code,
            "LOCK_CONTENDED"
        );
        assert_eq!(project.read(LOCALE_LOCK), held);
    }
    project.write(LOCALE_LOCK, claim(SystemTime::UNIX_EPOCH));
    assert_eq!(project.edit("key0", "Neu")["accepted"], true);
}

#[test]
fn a_holder_notices_that_its_lock_was_taken_and_leaves_it_alone() -> Result<(), ProjectError> {
    let project = Fixture::new(sentences(1), json!({}));
    let lease = Lease::try_acquire(&Project::open(&project.settings(""))?, "de")?.unwrap();
    assert!(lease.renew()?);
    project.write(LOCALE_LOCK, claim(SystemTime::now()));
    assert!(!lease.renew()?);
    drop(lease);
    assert!(project.path(LOCALE_LOCK).exists());
    Ok(())
}

#[test]
fn a_run_leaves_what_changed_while_it_waited() {
    let project = Fixture::new(json!({ "a": "One", "b": "Three" }), json!({}));
    project.write_json("de.json", json!({ "b": "Drei" }));
    project.write_json(LOCK, json!({ "version": 1, "locales": { "de": { "b": "1" } } }));
    let (settings, target) = (project.settings(""), project.path("de.json"));
    let host = FakeHost::translating(move |text| {
        write(&target, r#"{"a": "Eins", "b": "Drei"}"#);
        let approval = json!({ "locale": "de", "key": "b", "value": "Drei" });
        german().call_tool(&settings, "translation_edit_entry", approval).unwrap();
        umlauts(text)
    });
    assert_eq!(project.run(&host)["locales"][0]["unchanged"], json!(["a", "b"]));
    assert_eq!(project.read("de.json"), r#"{"a": "Eins", "b": "Drei"}"#);
}

/// A save asks whether it still holds its locks just before each rename. Failing there leaves the
/// files as a kill or a failed write would.
#[test]
fn a_save_cut_off_before_any_rename_leaves_every_value_its_own_record() -> Result<(), ProjectError>
{
    use crate::project::edit::change::{self, EntryAction, EntryChange};
    use crate::project::lock::Lock;
    use crate::project::save::{Save, SaveScope};

    for renames in 0.. {
        let fixture =
            Fixture::of(&[("en/a.json", r#"{"new": "One"}"#), ("en/b.json", r#"{"old": "Two"}"#)]);
        fixture.configure(json!({ "files": { "pattern": "{locale}/*.json" } }));
        fixture.edit("old", "Alt");
        fixture.write_json("en/b.json", json!({ "old": "Three" }));
        let project = &Project::open(&fixture.settings(""))?;
        let (sources, lock) = (Sources::read(project, None)?, Lock::open(project)?);
        let save = Save {
            project,
            sources: sources.iter().collect(),
            locale: "de",
            scope: SaveScope::Entries,
        };
        let translations = save.read(&lock)?;
        let action = || EntryAction::Translate {
            text: "Neu".into(),
            reasons: Vec::new(),
            is_second_try: false,
        };
        let changes: Vec<_> = translations
            .slots()
            .map(|slot| EntryChange { slot: slot.clone(), action: action() })
            .collect();
        let allowed = std::cell::Cell::new(renames);
        let is_held = || Ok(allowed.replace(allowed.get() - 1) > 0);
        let (plan, _) = change::plan(&changes, &translations);
        let is_whole = save.attempt(&lock, &translations, &plan, &is_held)?.is_some();

        let is_replaced = fixture.json("de/b.json")["old"] == "Neu";
        let origins = fixture.origins();
        assert_eq!(origins["en/b.json#old"], if is_replaced { "machine" } else { "person" });
        assert_eq!(origins["en/a.json#new"] == "machine", fixture.path("de/a.json").exists());
        assert_eq!(fixture.counts()[1], u64::from(!is_replaced));
        assert!(!is_replaced || fixture.queue()[0]["previous"] == "Alt");
        fixture.run(&german());
        assert_eq!(fixture.counts(), [0, 0, 2]);
        assert_eq!(fixture.read(GERMAN_LOCK).matches("\tmachine\t").count(), 2);
        if is_whole {
            assert_eq!((renames, is_replaced), (4, true));
            break;
        }
    }
    Ok(())
}

#[test]
fn a_write_to_a_blank_target_waits_for_the_editor_that_is_saving_it() {
    let project = Fixture::new(sentences(3), json!({}));
    project.write("de.json", "");
    let (settings, host) = (project.settings(""), Waiting(Instant::now(), german()));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !project.path(".translations-local").exists() {
                std::thread::sleep(Duration::from_millis(5));
            }
            std::thread::sleep(Duration::from_millis(100));
            project.write_json("de.json", json!({ "key1": "Eins", "key2": "Zwei" }));
        });
        crate::project::edit(Call::new(&host, &settings), "de", "key0", "Null").unwrap();
    });
    assert_eq!(keys(&project.json("de.json")), ["key1", "key2", "key0"]);
}

#[test]
fn a_target_that_cannot_be_written_costs_no_request_and_no_lock_entry() {
    let project = Fixture::of(&[("en/a.json", r#"{"key0": "One"}"#), ("de", "in the way")]);
    project.configure(json!({ "files": { "pattern": "{locale}/a.json" } }));
    assert_eq!(
        project.failure("translation_edit_entry", edit_of("key0")).code,
        "TARGET_UNWRITABLE"
    );
    let host = german();
    assert_eq!(project.run(&host)["locales"][0]["error"]["code"], "TARGET_UNWRITABLE");
    assert!(host.seen.borrow().is_empty() && !project.path(LOCK).exists());
}

#[cfg(unix)]
#[test]
fn a_state_file_that_links_elsewhere_is_not_written() {
    let project = Fixture::new(json!({ "a": "Login" }), json!({}));
    project.write("main.rs", "fn main() {}");
    fs::create_dir(project.path(".translations-local")).unwrap();
    std::os::unix::fs::symlink("../main.rs", project.path(".translations-local/run-status.json"))
        .unwrap();
    assert_eq!(project.sync()["notices"][0]["code"], "RUN_STATUS_NOT_SAVED");
    assert_eq!(project.read("main.rs"), "fn main() {}");
}

#[test]
fn a_key_that_the_file_cannot_hold_does_not_block_the_others() {
    let project =
        Fixture::new(json!({ "a": "One", "menu": { "b": "Three" }, "c": "Five" }), json!({}));
    project.write_json("de.json", json!({ "menu": "Menü" }));
    assert_eq!(project.edit("menu.b", "Drei")["reason"], "format");
    assert_eq!(project.run(&german())["locales"][0]["integrityMismatches"], json!(["menu.b"]));
    assert_eq!(project.json("de.json"), json!({ "menu": "Menü", "a": "Onä", "c": "Fivä" }));
}
