//! `sync`: translates what is pending, and names all of people's work that it touches or keeps.

use super::json::{count, items, text};
use super::output::{MAX_LISTED_KEYS, exit_code, print_table, say, say_unlisted};
use super::tools::Tools;
use crate::Error;
use crate::cli::{Flags, SyncOptions};
use serde_json::{Value, json};
use std::process::ExitCode;

/// The most keys that a result can name in one list.
const ALL_KEYS: usize = 100_000;

/// One of the lists of keys that a result has for each locale, and how it is shown.
struct KeyList {
    field: &'static str,
    label: &'static str,
    /// Whether the table has its column even when it is empty in every locale.
    is_always_counted: bool,
    /// How many of its keys are named below the table.
    max_named: usize,
}

impl KeyList {
    const fn always(field: &'static str, label: &'static str) -> Self {
        Self { field, label, is_always_counted: true, max_named: 0 }
    }

    const fn unless_empty(field: &'static str, label: &'static str) -> Self {
        Self { field, label, is_always_counted: false, max_named: 0 }
    }

    const fn naming(self, max_named: usize) -> Self {
        Self { max_named, ..self }
    }
}

const TRANSLATED: KeyList = KeyList::always("translated", "translated");
/// It stands for `TRANSLATED` in a dry run.
const TO_TRANSLATE: KeyList = KeyList::always("translated", "to translate").naming(MAX_LISTED_KEYS);
const OTHER_LISTS: [KeyList; 13] = [
    KeyList::always("cacheHits", "reused"),
    KeyList::always("unchanged", "unchanged"),
    KeyList::always("needsReview", "to review"),
    KeyList::always("integrityMismatches", "refused").naming(MAX_LISTED_KEYS),
    KeyList::always("providerFailures", "failed").naming(MAX_LISTED_KEYS),
    KeyList::unless_empty("invalidIcuSource", "invalid in the source").naming(MAX_LISTED_KEYS),
    KeyList::unless_empty("moved", "moved").naming(MAX_LISTED_KEYS),
    KeyList::unless_empty("replaced", "replaced").naming(ALL_KEYS),
    KeyList::unless_empty("protected", "protected").naming(ALL_KEYS),
    KeyList::unless_empty("pruned", "pruned").naming(ALL_KEYS),
    KeyList::unless_empty("pinned", "pinned").naming(MAX_LISTED_KEYS),
    KeyList::unless_empty("rejected", "rejected").naming(MAX_LISTED_KEYS),
    KeyList::unless_empty("checkOnly", "check only"),
];

pub async fn run(options: SyncOptions, flags: Flags) -> Result<ExitCode, Error> {
    let SyncOptions { dry_run, keys, missing_only, report } = options;
    let arguments = json!({
        "locales": report.locales,
        "sets": report.sets,
        "keys": keys.map(|lists| lists.iter().flat_map(|keys| split_keys(keys)).collect::<Vec<_>>()),
        "missingOnly": missing_only,
        "dryRun": dry_run,
        "limit": ALL_KEYS,
    });
    let tools = Tools::of_project(Flags { allow_spend: true, ..flags })?;
    let run = tools.call("translation_translate_pending", arguments).await?;
    if report.json {
        say(format_args!("{run:#}"))?;
    } else {
        let first = if dry_run { TO_TRANSLATE } else { TRANSLATED };
        let lists: Vec<_> = [first].into_iter().chain(OTHER_LISTS).collect();
        let locales = items(&run["locales"]);
        print_counts(locales, &lists)?;
        locales.iter().try_for_each(|locale| print_locale(locale, &lists))?;
    }
    let has_failures = !items(&run["partial"]).is_empty() || !items(&run["failed"]).is_empty();
    Ok(exit_code(run["remaining"].is_null() && !has_failures))
}

/// Splits at each comma but `\,`. A gettext key is a sentence, which can hold a comma of its own.
fn split_keys(list: &str) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for part in list.split(',') {
        match keys.last_mut() {
            Some(key) if key.ends_with('\\') => {
                key.pop();
                key.push(',');
                key.push_str(part);
            }
            _ => keys.push(part.into()),
        }
    }
    keys
}

fn print_counts(locales: &[Value], lists: &[KeyList]) -> Result<(), Error> {
    let size = |locale: &Value, list: &KeyList| count(&locale["counts"][list.field]);
    let is_shown =
        |list: &&KeyList| list.is_always_counted || locales.iter().any(|one| size(one, list) > 0);
    let shown: Vec<_> = lists.iter().filter(is_shown).collect();
    let headings: Vec<_> =
        ["locale"].into_iter().chain(shown.iter().map(|list| list.label)).collect();
    let row = |locale: &Value| {
        let sizes = shown.iter().map(|list| size(locale, list).to_string());
        [text(&locale["locale"]).into()].into_iter().chain(sizes).collect()
    };
    print_table(&headings, locales.iter().map(row))
}

fn print_locale(locale: &Value, lists: &[KeyList]) -> Result<(), Error> {
    let name = text(&locale["locale"]);
    let broken_files = items(&locale["brokenFiles"]);
    let repeats_a_file =
        |error: &Value| broken_files.iter().any(|file| file["message"] == error["message"]);
    let error = locale.get("error").filter(|error| !repeats_a_file(error));
    for notice in items(&locale["notices"]).iter().chain(broken_files).chain(error) {
        say(format_args!("{name}: {}", text(&notice["message"])))?;
    }
    for list in lists.iter().filter(|list| list.max_named > 0) {
        let keys = items(&locale[list.field]);
        for key in keys.iter().take(list.max_named) {
            say(format_args!("{name}: {}: {key}", list.label))?;
        }
        say_unlisted(name, count(&locale["counts"][list.field]), keys.len().min(list.max_named))?;
    }
    let flagged = items(&locale["needsReview"]).iter();
    for entry in flagged.filter(|entry| entry["reasons"][0] == "CHANGED_WITH_SOURCE") {
        say(format_args!("{name}: to review: {} CHANGED_WITH_SOURCE", entry["key"]))?;
    }
    Ok(())
}
