//! `check` and `sync`, on the current folder unless another is named.

use super::{Tools, exit_code, items, say, text};
use crate::Error;
use crate::cli::{Flags, Report};
use serde_json::{Value, json};
use std::process::ExitCode;

/// Enough keys to start on. `--json` has more.
const MAX_LISTED_KEYS: usize = 20;

fn tools(flags: Flags, allow_spend: bool) -> Result<Tools, Error> {
    Tools::new(&Flags { project: flags.project.or(Some(".".into())), allow_spend, ..flags })
}

pub async fn check(report: Report, flags: Flags) -> Result<ExitCode, Error> {
    let checked =
        tools(flags, false)?.call("project_check", json!({ "locales": report.locales })).await?;
    if report.json {
        say(format_args!("{checked:#}"))?;
        return Ok(exit_code(checked["inSync"] == true));
    }
    let row = |locale: &Value| {
        let count = |name| locale[name].as_u64().unwrap_or_default();
        let coverage = (100 * count("upToDate")).checked_div(count("total")).unwrap_or(100);
        let counts = ["upToDate", "missing", "stale", "broken", "orphaned"]
            .map(|name| count(name).to_string());
        [text(&locale["locale"]).into(), format!("{coverage}%")].into_iter().chain(counts).collect()
    };
    let locales = items(&checked["locales"]);
    table(
        &["locale", "coverage", "up to date", "missing", "stale", "broken", "orphaned"],
        locales.iter().map(row),
    )?;
    for locale in locales {
        for problem in items(&locale["problems"]).iter().take(MAX_LISTED_KEYS) {
            let details =
                items(&problem["details"]).iter().map(text).collect::<Vec<_>>().join(", ");
            say(format_args!(
                "{}: {} fails on {}: {details}",
                text(&locale["locale"]),
                problem["key"],
                text(&problem["reason"])
            ))?;
        }
        count_unlisted(locale, &locale["broken"])?;
    }
    Ok(exit_code(checked["inSync"] == true))
}

pub async fn sync(dry_run: bool, report: Report, flags: Flags) -> Result<ExitCode, Error> {
    let arguments = json!({ "locales": report.locales, "dryRun": dry_run });
    let run = tools(flags, true)?.call("translation_translate_pending", arguments).await?;
    let is_done = run["remaining"].is_null()
        && items(&run["partial"]).is_empty()
        && items(&run["failed"]).is_empty();
    if report.json {
        say(format_args!("{run:#}"))?;
        return Ok(exit_code(is_done));
    }
    let lists = [
        "translated",
        "cacheHits",
        "unchanged",
        "needsReview",
        "integrityMismatches",
        "providerFailures",
    ];
    let row = |locale: &Value| {
        let counts =
            lists.map(|list| locale["counts"][list].as_u64().unwrap_or_default().to_string());
        [text(&locale["locale"]).into()].into_iter().chain(counts).collect()
    };
    let (locales, first) =
        (items(&run["locales"]), if dry_run { "to translate" } else { "translated" });
    table(
        &["locale", first, "reused", "unchanged", "to review", "refused", "failed"],
        locales.iter().map(row),
    )?;
    for locale in locales {
        let name = text(&locale["locale"]);
        for notice in items(&locale["notices"]).iter().chain(locale.get("error")) {
            say(format_args!("{name}: {}", text(&notice["message"])))?;
        }
        let listed = [
            ("translated", first),
            ("integrityMismatches", "refused"),
            ("providerFailures", "failed"),
            ("invalidIcuSource", "invalid in the source"),
        ];
        for (list, label) in listed.into_iter().skip(usize::from(!dry_run)) {
            for key in items(&locale[list]).iter().take(MAX_LISTED_KEYS) {
                say(format_args!("{name}: {label}: {key}"))?;
            }
            count_unlisted(locale, &locale["counts"][list])?;
        }
    }
    Ok(exit_code(is_done))
}

fn count_unlisted(locale: &Value, total: &Value) -> Result<(), Error> {
    match total.as_u64().unwrap_or_default().saturating_sub(MAX_LISTED_KEYS as u64) {
        0 => Ok(()),
        more => say(format_args!("{}: and {more} more", text(&locale["locale"]))),
    }
}

fn table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<(), Error> {
    let rows: Vec<Vec<String>> =
        [head.iter().map(|&name| name.into()).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0)
    };
    rows.iter().try_for_each(|row| {
        let cell = |(column, cell): (usize, &String)| match column {
            0 => format!("{cell:<0$}", width(0)),
            _ => format!("{cell:>0$}", width(column)),
        };
        say(row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  "))
    })
}
