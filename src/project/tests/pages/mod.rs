//! Sets of documents.

mod finding;
mod formats;
mod hand_edits;
mod histories;
mod links;
mod outside;
mod reviewing;

use super::{CONFIG, Fixture};
use crate::testing::FakeHost;
use serde_json::{Value, json};

const SOURCE: &str = "docs/a.md";
const TARGET: &str = "de/a.md";

/// A protected set from `docs/` to `de/`, with `changes` to its fields.
fn site(ending: &str, files: &[(&str, &str)], changes: Value) -> Fixture {
    let mut set = json!({
        "name": "docs",
        "format": "markdown",
        "files": { "source": format!("docs/**/*.{ending}"), "pattern": format!("{{locale}}/**/*.{ending}") },
        "humanEdits": "protect",
    });
    set.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let fixture = Fixture::of(files);
    fixture.write_json(
        CONFIG,
        json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": [set] }),
    );
    fixture
}

/// A set of one Markdown page, translated.
fn synced(page: &str) -> Fixture {
    let fixture = site("md", &[(SOURCE, page)], json!({}));
    fixture.sync();
    fixture
}

impl Fixture {
    fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}: {text}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Runs a sync that must succeed, and gives the texts that it sent.
    fn sent_by_sync(&self) -> Vec<String> {
        let host = FakeHost::translating(super::umlauts);
        let summary = self.run(&host);
        assert_eq!(summary["succeeded"], json!(["de"]), "{summary:#}");
        host.texts_sent()
    }

    /// The key of the source paragraph that starts with `words`.
    fn key_of(&self, words: &str) -> String {
        let project = crate::project::Project::open(&self.settings("")).unwrap();
        let sources = crate::project::Sources::read(&project, None).unwrap();
        let mut entries = sources.iter().flat_map(|source| &source.entries);
        entries.find(|one| one.entry.value.starts_with(words)).unwrap().entry.key.clone()
    }

    fn assert_in_sync(&self) {
        let checked = self.check();
        assert_eq!(checked["inSync"], true, "{checked:#}");
    }

    /// Asserts that a sync leaves `path` alone, and that `check` reports it at `line`.
    fn assert_reported(&self, path: &str, line: usize) {
        let before = self.read(path);
        assert!(self.sync().to_string().contains("NOT_ALIGNED"));
        assert_eq!(self.read(path), before);
        let checked = self.check();
        assert_eq!(checked["inSync"], false);
        assert!(checked.to_string().contains(&format!("{path}, line {line}:")), "{checked:#}");
    }
}
