//! Nothing is lost: not to another writer, and not to a write that fails.

use super::*;
use crate::project::lease::{Lease, timestamp};
use crate::project::{Project, ProjectError};
use crate::runtime::Call;
use crate::runtime::host::{Flights, Host};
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

    fn flights(&self, max_bytes: usize) -> Box<dyn Flights + '_> {
        self.1.flights(max_bytes)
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
        assert_eq!(keys(&project.json(LOCK)["locales"][locale]).len(), 24);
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

#[test]
fn a_translation_of_a_source_that_changed_meanwhile_is_stale() {
    let project = Fixture::new(json!({ "a": "One" }), json!({}));
    let source = project.path("en.json");
    project.run(&FakeHost::translating(move |text| {
        write(&source, r#"{"a": "Two"}"#);
        umlauts(text)
    }));
    assert_eq!(project.counts(), [0, 1, 0]);
}

/// A save asks whether it still holds its locks just before each rename. Failing there leaves the
/// files as a kill or a failed write would.
#[test]
fn a_save_cut_off_before_any_rename_hides_no_stale_entry() -> Result<(), ProjectError> {
    use crate::project::save::{Author, Change, Save};
    use crate::project::verbatra::LockText;
    use crate::project::{Target, source::Source};

    let mut renames = 0;
    loop {
        let fixture = Fixture::new(json!({ "new": "One", "old": "Three" }), json!({}));
        fixture.write_json("de.json", json!({ "old": "Alt" }));
        fixture.write_json(LOCK, json!({ "version": 1, "locales": { "de": { "old": "1" } } }));
        let project = &Project::open(&fixture.settings(""))?;
        let (source, lock) = (&Source::read(project)?, LockText::read(&project.paths.lock)?);
        let slots = Target::read(project, source, "de", &lock.parse()?)?.slots;
        let change = |slot| Change { slot, value: "Neu".into(), author: Author::Run(Vec::new()) };
        let changes = &slots.into_iter().map(change).collect::<Vec<_>>();
        let save =
            Save { project, source, locale: "de", changes, pruned: &[], rebuilds_lock: true };
        let allowed = std::cell::Cell::new(renames);
        let is_whole = save.attempt(&|| Ok(allowed.replace(allowed.get() - 1) > 0))?.is_some();

        let is_replaced = fixture.json("de.json")["old"] == "Neu";
        let stale = fixture.call("status_diff", json!({}))["locales"][0]["changed"].clone();
        assert_eq!(stale, if is_whole { json!([]) } else { json!(["old"]) });
        assert!(!is_replaced || fixture.queue()[0]["previous"] == "Alt");
        fixture.write_json("en.json", json!({ "new": "Five", "old": "Seven" }));
        assert_eq!(fixture.counts()[2], 0);
        fixture.run(&german());
        assert_eq!(fixture.json("de.json"), json!({ "old": "Sävän", "new": "Fivä" }));
        if is_whole {
            assert_eq!((renames, is_replaced), (4, true));
            return Ok(());
        }
        renames += 1;
    }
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
    assert_eq!(project.run(&german())["failed"], json!(["de"]));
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
