//! A large project: `check` beside Node.js merely reading and parsing the same catalogs, an edit
//! among many locales, and how a sync grows with the keys. All figures are CPU time.

use bench::{child_cpu_milliseconds, medians, node, table};
use host_test::{Client, Stdio, Upstream, command, healthy};
use serde_json::{Map, Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const ROUNDS: usize = 5;
const KEYS: usize = 20_000;
const KEYS_A_SECTION: usize = 100;
const EDITS: usize = 10;
const LOCALES: &str = "de fr af ar az be bg bn ca cs cy da el eo es et eu fa fi ga gl he hi hr hu \
                       hy id is it ja ka kk ko lt lv mk mn ms nb nl pl pt ro ru sk sl sq sr sv sw \
                       ta te th tr uk ur uz vi zh zu";

struct Project<'a> {
    folder: TempDir,
    upstream: &'a Upstream,
}

fn main() {
    let upstream = Upstream::start(healthy);
    let locales: Vec<_> = LOCALES.split(' ').collect();
    let many = Project::translated(&upstream, &locales);
    let one = Project::translated(&upstream, &locales[..1]);
    many.assert_all_are_tracked(locales.len());

    table(&["Measure", "Ours", "Beside", "Ratio"]);
    let check = || assert_eq!(many.json(&["check", "--json"])["locales"][0]["upToDate"], KEYS);
    let parse = || {
        let folder = many.folder.path().join("locales");
        assert!(node("parse-json.js").arg(folder).status().unwrap().success());
    };
    let times = medians(ROUNDS, || [child_cpu_milliseconds(check), child_cpu_milliseconds(parse)]);
    row("`check`, beside Node.js", times);
    let times = medians(ROUNDS, || [many.edit_time(), one.edit_time()]);
    row("An edit among 60 locales, beside one", times);
    let times = medians(ROUNDS, || [KEYS, KEYS / 10].map(|keys| sync_time(&upstream, keys)));
    row("`sync` of 20,000 keys, beside 2,000", times);
}

fn row(measure: &str, [ours, beside]: [f64; 2]) {
    println!("| {measure} | {ours:.0} ms | {beside:.0} ms | {:.2} |", ours / beside);
}

/// Into French, which needs a plural form that the source lacks.
fn sync_time(upstream: &Upstream, keys: usize) -> f64 {
    let project = Project::new(upstream, keys, &["fr"]);
    child_cpu_milliseconds(|| {
        let run = project.json(&["sync", "--json"]);
        assert_eq!(run["locales"][0]["counts"]["translated"], keys + keys / 20);
    })
}

impl<'a> Project<'a> {
    fn new(upstream: &'a Upstream, keys: usize, targets: &[&str]) -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), upstream };
        let config = json!({
            "sourceLocale": "en",
            "targetLocales": targets,
            "format": "i18next-json",
            "files": { "pattern": "locales/{locale}.json" },
        });
        fs::create_dir(project.folder.path().join("locales")).unwrap();
        project.write("translations.config.json", &config);
        project.write("locales/en.json", &catalog("en", keys));
        project
    }

    fn translated(upstream: &'a Upstream, targets: &[&str]) -> Self {
        let project = Self::new(upstream, KEYS, targets);
        for locale in targets {
            project.write(&format!("locales/{locale}.json"), &catalog(locale, KEYS));
        }
        assert_eq!(project.json(&["baseline", "--json"])["recorded"], KEYS * targets.len());
        project
    }

    fn write(&self, path: &str, content: &Value) {
        fs::write(self.folder.path().join(path), format!("{content:#}\n")).unwrap();
    }

    fn command(&self) -> Command {
        let mut command = command(&self.upstream.url());
        command.arg("--project").arg(self.folder.path());
        command
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_slice(&self.command().args(arguments).output().unwrap().stdout).unwrap()
    }

    /// A change of one source string must show in every locale.
    fn assert_all_are_tracked(&self, locales: usize) {
        let mut source = catalog("en", KEYS);
        source["section0"]["message0"] = "Other words".into();
        self.write("locales/en.json", &source);
        let report = self.json(&["check", "--json"]);
        let stale: Vec<_> =
            report["locales"].as_array().unwrap().iter().map(|l| &l["stale"]).collect();
        assert_eq!(stale, vec![1; locales]);
        self.write("locales/en.json", &catalog("en", KEYS));
    }

    /// Of one edit, with its share of the server's start.
    fn edit_time(&self) -> f64 {
        let edits = || {
            let mut client = Stdio::start(&mut self.command());
            for edit in 0..EDITS {
                let value = format!("Von Hand {edit}");
                let edit = json!({ "locale": "de", "key": "section0.message0", "value": value });
                assert_eq!(client.call("translation_edit_entry", edit).unwrap()["accepted"], true);
            }
        };
        child_cpu_milliseconds(edits) / EDITS as f64
    }
}

fn catalog(locale: &str, keys: usize) -> Value {
    let section = |start| {
        let entries = (start..start + KEYS_A_SECTION).map(|number| entry(locale, number));
        (format!("section{start}"), Value::from(Map::from_iter(entries)))
    };
    Map::from_iter((0..keys).step_by(KEYS_A_SECTION).map(section)).into()
}

/// Of twenty entries, ten are plain, seven have a placeholder, one has a tag, and two are a plural.
fn entry(locale: &str, number: usize) -> (String, Value) {
    let (group, words) = (number / 20, format!("Message {number} in {locale}"));
    let (key, text) = match number % 20 {
        0..10 => (format!("message{number}"), format!("{words} is saved.")),
        10..17 => (format!("message{number}"), format!("{words} for {{{{name}}}}.")),
        17 => (format!("message{number}"), format!("{words} is <b>important</b>.")),
        18 => (format!("files{group}_one"), format!("{words} has {{{{count}}}} file.")),
        _ => (format!("files{group}_other"), format!("{words} has {{{{count}}}} files.")),
    };
    (key, text.into())
}
