//! `sync`: translates what is pending, and names all of people's work that it touches or keeps.

use super::table::{MAX_LISTED_KEYS, count, print_table, say_unlisted};
use super::{exit_code, items, project, say, text};
use crate::Error;
use crate::cli::{Flags, SyncOptions};
use serde_json::{Value, json};
use std::process::ExitCode;

/// The most keys that a result can name in one list.
const ALL_KEYS: usize = 100_000;

/// One of a locale's lists of keys.
struct List {
    field: &'static str,
    label: &'static str,
    /// Whether the table has it even when it is empty in every locale.
    is_always_counted: bool,
    most_named: usize,
}

const fn list(
    field: &'static str,
    label: &'static str,
    is_always_counted: bool,
    most_named: usize,
) -> List {
    List { field, label, is_always_counted, most_named }
}

const TRANSLATED: List = list("translated", "translated", true, 0);
const TO_TRANSLATE: List = list("translated", "to translate", true, MAX_LISTED_KEYS);
const OTHER_LISTS: [List; 13] = [
    list("cacheHits", "reused", true, 0),
    list("unchanged", "unchanged", true, 0),
    list("needsReview", "to review", true, 0),
    list("integrityMismatches", "refused", true, MAX_LISTED_KEYS),
    list("providerFailures", "failed", true, MAX_LISTED_KEYS),
    list("invalidIcuSource", "invalid in the source", false, MAX_LISTED_KEYS),
    list("moved", "moved", false, MAX_LISTED_KEYS),
    list("replaced", "replaced", false, ALL_KEYS),
    list("protected", "protected", false, ALL_KEYS),
    list("pruned", "pruned", false, ALL_KEYS),
    list("pinned", "pinned", false, MAX_LISTED_KEYS),
    list("rejected", "rejected", false, MAX_LISTED_KEYS),
    list("checkOnly", "check only", false, 0),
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
    let run = project::tools(flags, true)?.call("translation_translate_pending", arguments).await?;
    if report.json {
        say(format_args!("{run:#}"))?;
    } else {
        let first = if dry_run { &TO_TRANSLATE } else { &TRANSLATED };
        let lists: Vec<_> = [first].into_iter().chain(&OTHER_LISTS).collect();
        let locales = items(&run["locales"]);
        print_counts(locales, &lists)?;
        locales.iter().try_for_each(|locale| print_locale(locale, &lists))?;
    }
    let has_failures = !items(&run["partial"]).is_empty() || !items(&run["failed"]).is_empty();
    Ok(exit_code(run["remaining"].is_null() && !has_failures))
}

/// A gettext key is a sentence, which can hold a comma of its own.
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

fn print_counts(locales: &[Value], lists: &[&List]) -> Result<(), Error> {
    let size = |locale: &Value, list: &List| count(&locale["counts"][list.field]);
    let is_shown =
        |list: &&&List| list.is_always_counted || locales.iter().any(|one| size(one, list) > 0);
    let shown: Vec<_> = lists.iter().filter(is_shown).collect();
    let headings: Vec<_> =
        ["locale"].into_iter().chain(shown.iter().map(|list| list.label)).collect();
    let row = |locale: &Value| {
        let sizes = shown.iter().map(|list| size(locale, list).to_string());
        [text(&locale["locale"]).into()].into_iter().chain(sizes).collect()
    };
    print_table(&headings, locales.iter().map(row))
}

fn print_locale(locale: &Value, lists: &[&List]) -> Result<(), Error> {
    let name = text(&locale["locale"]);
    let broken_files = items(&locale["brokenFiles"]);
    let is_named =
        |error: &&Value| broken_files.iter().any(|file| file["message"] == error["message"]);
    let error = locale.get("error").filter(|error| !is_named(error));
    for notice in items(&locale["notices"]).iter().chain(broken_files).chain(error) {
        say(format_args!("{name}: {}", text(&notice["message"])))?;
    }
    for list in lists.iter().filter(|list| list.most_named > 0) {
        let keys = items(&locale[list.field]);
        for key in keys.iter().take(list.most_named) {
            say(format_args!("{name}: {}: {key}", list.label))?;
        }
        say_unlisted(name, count(&locale["counts"][list.field]), keys.len().min(list.most_named))?;
    }
    let flagged = items(&locale["needsReview"]).iter();
    for entry in flagged.filter(|entry| entry["reasons"][0] == "CHANGED_WITH_SOURCE") {
        say(format_args!("{name}: to review: {} CHANGED_WITH_SOURCE", entry["key"]))?;
    }
    Ok(())
}
