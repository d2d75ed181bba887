//! The locale tools, called as a client calls them, on projects in temporary folders.

mod batches;
mod config;
mod edits;
mod formats;
mod glossary;
mod histories;
mod init;
mod keys;
mod lock;
mod many_catalogs;
mod outside;
mod pages;
mod peoples_work;
mod plural_forms;
mod runs;
mod safety;
mod sets;
mod states;
mod verbatra_safety;
mod wording;

use crate::project::{Decision, EntryRefusal, Project, Sources};
use crate::runtime::settings::CALLER;
use crate::runtime::{Call, Failure, Settings};
use crate::testing::{FakeHost, settings};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const CONFIG: &str = "translations.config.json";
const LOCK: &str = "translations.lock.json";
const VERBATRAS_LOCK: &str = "verbatra.lock.json";
const GERMAN_LOCK: &str = "translations.lock.d/de.tsv";
const APPROVE: Decision = Decision::Approve { accepts_finding: false };
const RUN: &str = "translation_translate_pending";

struct Fixture {
    folder: TempDir,
    variables: Vec<(&'static str, &'static str)>,
}

impl Fixture {
    fn of(files: &[(&str, &str)]) -> Self {
        let fixture = Self { folder: TempDir::new().unwrap(), variables: Vec::new() };
        files.iter().for_each(|(path, text)| fixture.write(path, text));
        fixture
    }

    /// An i18next project from `en.json` to `de.json`, with `changes` to that config.
    fn new(source: Value, changes: Value) -> Self {
        let fixture = Self::of(&[]);
        fixture.configure(changes);
        fixture.write_json("en.json", source);
        fixture
    }

    fn configure(&self, changes: Value) {
        let mut config = json!({
            "sourceLocale": "en",
            "targetLocales": ["de"],
            "format": "i18next-json",
            "files": { "pattern": "{locale}.json" },
        });
        config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.write_json(CONFIG, config);
    }

    fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        write(&self.path(path), text);
    }

    fn write_json(&self, path: &str, value: Value) {
        self.write(path, format!("{value:#}\n"));
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    fn settings(&self, tool: &str) -> Settings {
        let caller = if ["project_init", "project_check", "project_baseline"].contains(&tool) {
            "terminal"
        } else {
            ""
        };
        let folder = self.folder.path().to_str().unwrap();
        let fixed = [("PROJECT_DIR", folder), ("ALLOW_SPEND", "1"), (CALLER, caller)];
        settings(&[&self.variables[..], &fixed].concat())
    }

    fn call_on(&self, host: &FakeHost, tool: &str, arguments: Value) -> Result<Value, Failure> {
        host.call_tool(&self.settings(tool), tool, arguments)
    }

    fn call(&self, tool: &str, arguments: Value) -> Value {
        self.call_on(&german(), tool, arguments).unwrap()
    }

    fn failure(&self, tool: &str, arguments: Value) -> Failure {
        self.call_on(&german(), tool, arguments).unwrap_err()
    }

    fn edit(&self, key: &str, value: &str) -> Value {
        self.call("translation_edit_entry", json!({ "locale": "de", "key": key, "value": value }))
    }

    fn run(&self, host: &FakeHost) -> Value {
        self.call_on(host, RUN, json!({})).unwrap()
    }

    /// The first locale's part of a run.
    fn sync(&self) -> Value {
        self.run(&german())["locales"][0].take()
    }

    /// As `sync`, for a run that must send nothing.
    fn sync_offline(&self) -> Value {
        let host = german();
        let summary = self.run(&host)["locales"][0].take();
        assert_eq!(host.texts_sent(), [""; 0]);
        summary
    }

    fn dry_run(&self) -> Value {
        self.call(RUN, json!({ "dryRun": true }))["locales"][0].take()
    }

    fn baseline(&self) -> Value {
        self.call("project_baseline", json!({}))
    }

    fn check(&self) -> Value {
        self.call("project_check", json!({}))
    }

    /// The `reasons` for a decision on German keys.
    fn decide(&self, keys: &[&str], decision: Decision) -> Vec<&'static str> {
        let keys: Vec<_> = keys.iter().map(|&key| key.into()).collect();
        let (host, settings) = (german(), self.settings(""));
        reasons(crate::project::decide(Call::new(&host, &settings), "de", &keys, decision).unwrap())
    }

    /// Who wrote each German value, by key.
    fn origins(&self) -> Value {
        let project = Project::open(&self.settings("")).unwrap();
        let sources = Sources::read(&project, None).unwrap();
        let german = sources.translations("de").unwrap();
        german
            .slots()
            .filter_map(|slot| Some((slot.qualified_key(), slot.origin()?.as_str())))
            .collect()
    }

    /// The first locale's missing, stale and up-to-date keys.
    fn counts(&self) -> [u64; 3] {
        let locale = &self.call("status_check", json!({}))["locales"][0];
        ["missing", "stale", "upToDate"].map(|count| locale[count].as_u64().unwrap())
    }

    fn queue(&self) -> Value {
        self.call("review_queue", json!({}))["locales"][0]["needsReview"].clone()
    }
}

/// Why each entry was refused, or the empty text where it was not.
fn reasons(outcomes: Vec<Result<(), EntryRefusal>>) -> Vec<&'static str> {
    outcomes.iter().map(|outcome| outcome.as_ref().err().map_or("", EntryRefusal::reason)).collect()
}

fn write(path: &Path, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A model that changes every sentence with an `e`, and leaves markers alone.
fn umlauts(text: &str) -> String {
    text.replace('e', "ä")
}

fn german() -> FakeHost {
    FakeHost::translating(umlauts)
}

/// `key0` and on, each with a sentence of its own.
fn sentences(count: usize) -> Value {
    (0..count).map(|n| (format!("key{n}"), format!("Open the door {n}"))).collect()
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}
