//! Random histories of a repository, with real git. Under `protect`, no value that a person wrote
//! is ever lost, and no merge of catalogs leaves the lock in need of hand work.

use super::*;
use std::collections::BTreeSet;
use std::process::Command;

/// `HISTORIES` in the environment plays more of them.
const USUAL_HISTORIES: u64 = 10;
const ROUNDS: usize = 4;
const CATALOGS: [&str; 2] = ["a.json", "b.json"];
const STEPS: &str = "steps";

struct History {
    project: Fixture,
    random: fastrand::Rng,
    /// Makes every key and text unique.
    serial: usize,
    /// What people wrote or approved, and have not overwritten themselves.
    peoples: BTreeSet<String>,
    log: Vec<String>,
    merges: usize,
}

#[test]
fn no_history_loses_a_persons_value() {
    let histories =
        std::env::var("HISTORIES").map_or(USUAL_HISTORIES, |count| count.parse().unwrap());
    let mut merges = 0;
    for seed in 0..histories {
        let mut history = History::new(seed);
        for _ in 0..ROUNDS {
            history.work(true);
            history.fork_and_merge();
        }
        history.sync();
        let settled = history.project.read(GERMAN_LOCK);
        history.project.sync_offline();
        assert_eq!(history.project.read(GERMAN_LOCK), settled, "{:#?}", history.log);
        merges += history.merges;
    }
    assert!(merges as u64 >= histories, "only {merges} branches merged cleanly");
}

impl History {
    fn new(seed: u64) -> Self {
        let project = Fixture::of(&[]);
        let files = json!({ "pattern": "{locale}/*.json" });
        project.configure(
            json!({ "files": files, "humanEdits": "protect", "prune": !seed.is_multiple_of(3) }),
        );
        let (random, log) = (fastrand::Rng::with_seed(seed), vec![format!("seed {seed}")]);
        let mut history =
            Self { project, random, serial: 0, peoples: BTreeSet::new(), log, merges: 0 };
        for catalog in CATALOGS {
            let mut source = json!({ STEPS: [history.words(), history.words(), history.words()] });
            for _ in 0..6 {
                let key = history.unique("key");
                source[key] = history.words().into();
            }
            history.project.write_json(&format!("en/{catalog}"), source);
        }
        history.git(&["init", "-q", "-b", "main"]);
        // Not every place that merges knows the union driver, and the others leave markers.
        if seed % 2 == 1 {
            history.project.write(".git/info/attributes", "* merge=text\n");
        }
        history.sync();
        history
    }

    fn unique(&mut self, prefix: &str) -> String {
        self.serial += 1;
        format!("{prefix}{}", self.serial)
    }

    /// Now and then, words that another key has or had too.
    fn words(&mut self) -> String {
        if self.random.u8(..8) == 0 {
            "Open the door".into()
        } else {
            self.unique("Open the gate ")
        }
    }

    fn work(&mut self, may_approve: bool) {
        for _ in 0..self.random.usize(1..5) {
            let catalog = self.random.choice(CATALOGS).unwrap();
            match self.random.u8(..12) {
                0..4 => self.edit_source(catalog),
                4 => self.move_key(catalog),
                5..8 => self.edit_by_hand(catalog),
                8 if may_approve => self.approve(catalog),
                8 | 9 => self.edit_by_tool(catalog),
                _ => self.sync(),
            }
        }
    }

    fn plain_key(&mut self, catalog: &Value) -> Option<String> {
        let plain: Vec<_> = keys(catalog).into_iter().filter(|key| *key != STEPS).collect();
        self.random.choice(plain).map(Into::into)
    }

    fn edit_source(&mut self, catalog: &str) {
        let path = format!("en/{catalog}");
        let mut source = self.project.json(&path);
        let (key, new_key, words) = (self.plain_key(&source), self.unique("key"), self.words());
        let entries = source.as_object_mut().unwrap();
        let steps = entries[STEPS].as_array().unwrap().len();
        let step = self.random.usize(..steps);
        match (self.random.u8(..8), key) {
            (0, Some(key)) => entries[&key] = words.into(),
            (1, Some(key)) => _ = entries.shift_remove(&key),
            (2, Some(key)) => rename(entries, &key, &new_key),
            (3, Some(key)) => {
                rename(entries, &key, &new_key);
                let mut target = self.project.json(&format!("de/{catalog}"));
                rename(target.as_object_mut().unwrap(), &key, &new_key);
                self.project.write_json(&format!("de/{catalog}"), target);
            }
            (4, _) => entries[STEPS].as_array_mut().unwrap().insert(step, words.into()),
            (5, _) if steps > 2 => _ = entries[STEPS].as_array_mut().unwrap().remove(step),
            (6, _) => entries[STEPS].as_array_mut().unwrap().swap(0, step),
            _ => {
                _ = entries.shift_insert(self.random.usize(..entries.len()), new_key, words.into())
            }
        }
        self.log.push(format!("{path} is now {source}"));
        self.project.write_json(&path, source);
    }

    fn move_key(&mut self, from: &str) {
        let to = CATALOGS.into_iter().find(|catalog| *catalog != from).unwrap();
        let [from, to] = [from, to].map(|catalog| format!("en/{catalog}"));
        let (mut old, mut new) = (self.project.json(&from), self.project.json(&to));
        let Some(key) = self.plain_key(&old) else { return };
        new[&key] = old.as_object_mut().unwrap().shift_remove(&key).unwrap();
        self.log.push(format!("{key} moves to {to}"));
        self.project.write_json(&from, old);
        self.project.write_json(&to, new);
    }

    /// The key and the text of a random value of a target.
    fn pick(&mut self, catalog: &str) -> (String, String) {
        let entries = entries_of(&self.project.json(&format!("de/{catalog}")));
        self.random.choice(entries).unwrap()
    }

    fn edit_by_hand(&mut self, catalog: &str) {
        let ((key, old), new) = (self.pick(catalog), self.unique("Von Hand "));
        let path = format!("de/{catalog}");
        let mut target = self.project.json(&path);
        *target.pointer_mut(&format!("/{}", key.replace('.', "/"))).unwrap() = new.clone().into();
        self.project.write_json(&path, target);
        self.note_edit(&key, &old, new);
    }

    fn edit_by_tool(&mut self, catalog: &str) {
        let ((key, old), new) = (self.pick(catalog), self.unique("Vom Agenten "));
        let edit = json!({ "locale": "de", "key": format!("en/{catalog}#{key}"), "value": new });
        match self.project.call_on(&german(), "translation_edit_entry", edit) {
            Ok(verdict) => assert_eq!(verdict["accepted"], true),
            Err(failure) => return assert_eq!(failure.code, "UNKNOWN_KEY"),
        }
        self.note_edit(&key, &old, new);
    }

    fn note_edit(&mut self, key: &str, old: &str, new: String) {
        self.log.push(format!("{key}: {old} becomes {new}"));
        self.peoples.remove(old);
        self.peoples.insert(new);
    }

    fn approve(&mut self, catalog: &str) {
        let (key, text) = self.pick(catalog);
        if self.project.decide(&[&format!("en/{catalog}#{key}")], APPROVE) == [""] {
            self.log.push(format!("{key}: {text} is approved"));
            self.peoples.insert(text);
        }
    }

    fn values(&self) -> BTreeSet<String> {
        let paths = CATALOGS.map(|catalog| format!("de/{catalog}"));
        let present = paths.iter().filter(|path| self.project.path(path).exists());
        present
            .flat_map(|path| entries_of(&self.project.json(path)))
            .map(|(_, text)| text)
            .collect()
    }

    fn sync(&mut self) {
        let before = self.values();
        let run = self.project.sync();
        let after = self.values();
        for catalog in CATALOGS {
            self.log.push(format!("after a sync: {}", self.project.json(&format!("de/{catalog}"))));
        }
        let lost: Vec<_> =
            before.difference(&after).filter(|text| self.peoples.contains(*text)).collect();
        assert!(lost.is_empty(), "{lost:?} was lost: {:#?}", self.log);
        assert_eq!(
            [&run["status"], &run["notices"]],
            [&json!("succeeded"), &json!([])],
            "{:#?}",
            self.log
        );

        let diff = self.project.call("status_diff", json!({}))["locales"][0].clone();
        let is_protected = |key: &Value| run["protected"].as_array().unwrap().contains(key);
        let is_done = diff["missing"] == json!([])
            && diff["changed"].as_array().unwrap().iter().all(is_protected);
        assert!(is_done, "{diff} after {run}: {:#?}", self.log);
    }

    /// Where the catalogs themselves conflict, the side branch is given up.
    fn fork_and_merge(&mut self) {
        self.commit();
        self.git(&["checkout", "-q", "-B", "side"]);
        self.work(false);
        self.commit();
        self.git(&["checkout", "-q", "main"]);
        self.work(false);
        self.commit();
        let style = self.random.choice(["merge", "diff3"]).unwrap();
        self.git(&["-c", &format!("merge.conflictStyle={style}"), "merge", "--no-commit", "side"]);
        let conflicts = self.git(&["diff", "--name-only", "--diff-filter=U"]);
        let paths =
            ["en", "de"].iter().flat_map(|locale| CATALOGS.map(|one| format!("{locale}/{one}")));
        if paths.into_iter().any(|path| self.project.read(&path).parse::<Value>().is_err()) {
            self.git(&["reset", "-q", "--hard"]);
            return;
        }
        assert!(
            conflicts.is_empty() || self.project.path(".git/info/attributes").exists(),
            "{conflicts}"
        );
        self.merges += 1;
        self.sync();
    }

    fn commit(&mut self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Work"]);
    }

    /// Its standard output. Only a merge may fail.
    fn git(&mut self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        let output = git.current_dir(self.project.path("")).output().expect("this test needs git");
        assert!(output.status.success() || arguments.contains(&"merge"), "{output:?}");
        self.log.push(format!("git {}", arguments.join(" ")));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn rename(entries: &mut serde_json::Map<String, Value>, key: &str, new_key: &str) {
    if let Some(position) = entries.keys().position(|one| one == key) {
        let value = entries.shift_remove(key).unwrap();
        entries.shift_insert(position, new_key.into(), value);
    }
}

/// Each key of a catalog with its text.
fn entries_of(catalog: &Value) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for (key, value) in catalog.as_object().unwrap() {
        match value {
            Value::Array(items) => entries.extend(
                items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| (format!("{key}.{at}"), item.as_str().unwrap().into())),
            ),
            text => entries.push((key.clone(), text.as_str().unwrap().into())),
        }
    }
    entries
}
