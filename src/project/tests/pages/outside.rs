//! Checks on real sites, which are not part of the repository. `SITES_DIR` holds a folder for each.

use super::{CONFIG, Fixture};
use crate::testing::FakeHost;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Every file below `root`, by its path from there.
fn files_in(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_str().unwrap().to_owned();
                files.insert(name, fs::read(&path).unwrap());
            }
        }
    }
    files
}

/// A project with the pages of `site` in `folder`.
fn copy_of(site: &str, folder: &str) -> Fixture {
    let sites = PathBuf::from(std::env::var("SITES_DIR").expect("SITES_DIR is unset"));
    let project = Fixture::of(&[]);
    for (name, bytes) in files_in(&sites.join(site)) {
        project.write(&format!("{folder}/{name}"), bytes);
    }
    project
}

/// A model that changes every word with a letter that is not ASCII. Markers hold digits, and stay.
fn garbling() -> FakeHost {
    FakeHost::translating(|text| {
        let mut garbled = String::new();
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            let is_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
            garbled.extend([word, if is_word { "ŵ" } else { "" }, &piece[word.len()..]]);
        }
        garbled
    })
}

/// Asserts that one sync translates the `pages` that have prose, and that a second one sends and
/// changes nothing.
fn assert_one_sync_is_enough(project: &Fixture, pages: usize) {
    let translations = || {
        let mut files = files_in(&project.path(""));
        files.retain(|name, _| !name.starts_with(".translations-local/"));
        files
    };
    let summary = project.run(&garbling());
    assert_eq!(summary["succeeded"], json!(["de"]), "{summary:#}");
    let first = translations();
    let is_translated = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains('ŵ');
    let outside_lock = first.iter().filter(|(name, _)| !name.starts_with("translations.lock"));
    assert_eq!(outside_lock.filter(|(_, bytes)| is_translated(bytes)).count(), pages);
    project.assert_in_sync();

    assert_eq!(project.sent_by_sync(), [""; 0]);
    let second = translations();
    let changed: Vec<_> =
        second.keys().filter(|name| first.get(*name) != second.get(*name)).collect();
    assert_eq!(changed, [""; 0]);
}

/// A site of Markdown in `folder`, which `init` knows by the file `generator_config`.
fn check_site(site: &str, folder: &str, generator_config: &str, flavor: &str, pages: usize) {
    let project = copy_of(site, folder);
    project.write(generator_config, "");
    let made = project.call("project_init", json!({ "docs": true, "targets": ["de"] }));
    let sets = made["config"]["sets"].as_array().cloned().unwrap_or(vec![made["config"].clone()]);
    assert!(sets.iter().all(|set| set["flavor"] == flavor), "{made:#}");
    assert_one_sync_is_enough(&project, pages);
}

fn check_set(site: &str, format: &str, ending: &str, pages: usize) {
    let project = copy_of(site, "en");
    let files = json!({ "pattern": format!("{{locale}}/*.{ending}") });
    let sets = [json!({ "name": site, "format": format, "files": files })];
    project
        .write_json(CONFIG, json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": sets }));
    assert_one_sync_is_enough(&project, pages);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn docusaurus() {
    check_site("docusaurus", "docs", "docusaurus.config.js", "mdx", 67);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn hugo() {
    check_site("hugo-docsy", "content/en", "hugo.toml", "hugo", 37);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn jekyll() {
    check_site("jekyll", "_docs", "_config.yml", "jekyll", 77);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn mdbook() {
    check_site("mdbook", "src", "book.toml", "gfm", 32);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn mkdocs() {
    check_site("mkdocs", "docs", "mkdocs.yml", "mkdocs", 66);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn myst() {
    check_site("myst", "docs", "docs/conf.py", "myst", 23);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn notebooks() {
    check_set("notebooks", "notebook", "ipynb", 5);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn srt() {
    check_set("srt", "subtitles", "srt", 10);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn srt_in_two_languages() {
    check_set("srt-zh", "subtitles", "srt", 5);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn substation() {
    // Its only cue is empty, and the rest is pictures.
    check_set("ass", "subtitles", "ass", 0);
}

#[test]
#[ignore = "needs SITES_DIR"]
fn substation_with_styles() {
    check_set("ass-styled", "subtitles", "ass", 1);
}
