//! `status_check` on a large project, beside Node.js merely reading and parsing the same files.

use bench::{medians, milliseconds, node, table};
use host_test::{Client, Process, Stdio, Upstream, command, healthy};
use serde_json::{Map, Value, json};
use std::fs;
use std::path::Path;

const ROUNDS: usize = 7;
const TARGETS: [&str; 10] = ["de", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "sv"];
const KEYS_A_SECTION: usize = 100;

fn main() {
    let upstream = Upstream::start(healthy);
    table(&[
        "Keys in each of 10 locales",
        "Lock file",
        "`status_check`, with the start",
        "Node.js",
        "Ratio",
    ]);
    // A million lock entries are past the lock file's limit.
    for (keys, is_locked) in [(10_000, true), (10_000, false), (100_000, false)] {
        let folder = tempfile::tempdir().unwrap();
        write_project(folder.path(), keys);
        let ours = || {
            let mut ours = command(&upstream.url());
            ours.arg("--project").arg(folder.path());
            ours
        };
        if is_locked {
            // With nothing to translate, it only records each key.
            assert_eq!(Process::run(ours().arg("sync"), b"").code, Some(0));
        }
        let check = || {
            let status = Stdio::start(&mut ours()).call("status_check", json!({})).unwrap();
            let counts: Vec<_> =
                status["locales"].as_array().unwrap().iter().map(|l| &l["upToDate"]).collect();
            assert_eq!(counts, [keys; TARGETS.len()]);
        };
        let parse =
            || assert!(node("parse-json.js").arg(folder.path()).status().unwrap().success());
        let [ours, peer] = medians(ROUNDS, || [milliseconds(check), milliseconds(parse)]);
        let lock = if is_locked { "full" } else { "none" };
        println!("| {keys} | {lock} | {ours:.0} ms | {peer:.0} ms | {:.2} |", ours / peer);
    }
}

fn write_project(folder: &Path, keys: usize) {
    let write = |name: &str, content: Value| {
        fs::write(folder.join(name), format!("{content:#}\n")).unwrap()
    };
    for locale in TARGETS.into_iter().chain(["en"]) {
        let entry = |n| {
            (format!("message{n}"), format!("Message {n} in {locale} for {{{{name}}}}.").into())
        };
        let section = |start| {
            (
                format!("section{start}"),
                Map::from_iter((start..start + KEYS_A_SECTION).map(entry)).into(),
            )
        };
        write(
            &format!("{locale}.json"),
            Map::from_iter((0..keys).step_by(KEYS_A_SECTION).map(section)).into(),
        );
    }
    let files = json!({ "pattern": "{locale}.json" });
    let config = json!({ "sourceLocale": "en", "targetLocales": TARGETS, "format": "i18next-json", "files": files });
    write("translations.config.json", config);
}
