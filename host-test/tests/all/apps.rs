//! Real repositories, from `init` to a new language. They are not part of this one.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// A language that none of them has. The config maps it to one that the upstream knows.
const NEW_LANGUAGE: &str = "sw";

/// A folder of `APPS_DIR`, and how many catalogs its `SOURCES.md` counts.
struct App {
    name: &'static str,
    catalogs: usize,
}

const APPS: [App; 13] = [
    App { name: "babybuddy", catalogs: 1 },
    App { name: "bookstack", catalogs: 13 },
    App { name: "ente", catalogs: 6 },
    App { name: "flameshot", catalogs: 1 },
    App { name: "frigate", catalogs: 28 },
    App { name: "ghostfolio", catalogs: 1 },
    App { name: "icecubes", catalogs: 2 },
    App { name: "miniflux", catalogs: 1 },
    App { name: "monitorcontrol", catalogs: 3 },
    App { name: "papermod", catalogs: 1 },
    App { name: "privacybadger", catalogs: 1 },
    App { name: "send", catalogs: 1 },
    App { name: "sharex", catalogs: 28 },
];

#[test]
#[ignore = "needs APPS_DIR"]
fn each_app_goes_from_init_to_a_new_language_and_keeps_its_translations() {
    let apps = PathBuf::from(std::env::var("APPS_DIR").expect("APPS_DIR is unset"));
    let upstream = Upstream::start(healthy);
    for App { name, catalogs } in APPS {
        println!("{name}");
        let (original, folder) = (apps.join(name), Folder::with(&[]));
        let paths = files_in(&original);
        for path in &paths {
            folder.write(path, fs::read(original.join(path)).unwrap());
        }
        let made = folder.server(&upstream.url()).call("project_init", json!({})).unwrap();
        assert_eq!(made["catalogs"], catalogs, "{made:#}");

        add_the_new_language(&folder);
        let run = |arguments: &[&str]| {
            let mut command = folder.command(&upstream.url(), arguments);
            succeeds(command.args(["--locales", NEW_LANGUAGE]))
        };
        run(&["sync"]);
        let report: Value = run(&["check", "--json"]).parse().unwrap();
        assert!(report["locales"][0]["upToDate"].as_u64() > Some(0), "{report:#}");
        for path in &paths {
            assert_kept(&original.join(path), &folder.path(path));
        }
    }
}

fn add_the_new_language(folder: &Folder) {
    let mut config = folder.json(CONFIG);
    let add = |level: &mut Value| {
        if let Some(Value::Array(targets)) = level.get_mut("targetLocales") {
            targets.push(NEW_LANGUAGE.into());
        }
    };
    add(&mut config);
    if let Some(Value::Array(sets)) = config.get_mut("sets") {
        sets.iter_mut().for_each(add);
    }
    config["localeMap"] = json!({ NEW_LANGUAGE: "de" });
    folder.write(CONFIG, config.to_string());
}

/// A string catalog holds every language, so it gains lines. It must lose none.
fn assert_kept(before: &Path, after: &Path) {
    if before.extension().is_none_or(|ending| ending != "xcstrings") {
        assert!(fs::read(before).unwrap() == fs::read(after).unwrap(), "{after:?} changed");
        return;
    }
    let [before, after] = [before, after].map(|path| fs::read_to_string(path).unwrap());
    let mut new_lines = after.lines().map(|line| line.trim_end_matches(','));
    for line in before.lines().filter(|line| line.contains("\"value\"")) {
        assert!(new_lines.any(|new| new == line.trim_end_matches(',')), "{line} is gone");
    }
    let mut catalog: Value = after.parse().unwrap();
    let original: Value = before.parse().unwrap();
    for (key, string) in catalog["strings"].as_object_mut().unwrap() {
        let Some(localizations) = original["strings"][key].get("localizations") else { continue };
        string["localizations"].as_object_mut().unwrap().remove(NEW_LANGUAGE);
        assert_eq!(&string["localizations"], localizations, "{key}");
    }
}

/// Their paths from `root`.
fn files_in(root: &Path) -> Vec<String> {
    let (mut files, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.push(path.strip_prefix(root).unwrap().to_str().unwrap().to_owned());
            }
        }
    }
    files
}
