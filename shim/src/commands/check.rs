//! `check`: each locale's coverage, and each finding with its `file:line`.

use super::json::{count, items, joined, text};
use super::output::{MAX_LISTED_KEYS, exit_code, print_table, say, say_messages, say_unlisted};
use super::tools::Tools;
use crate::Error;
use crate::cli::{Check, Flags};
use serde_json::{Value, json};
use std::process::ExitCode;
use std::slice;

/// Each count's field in a result, and its heading.
const COLUMNS: [(&str, &str); 6] = [
    ("upToDate", "up to date"),
    ("missing", "missing"),
    ("stale", "stale"),
    ("broken", "broken"),
    ("orphaned", "orphaned"),
    ("unreviewed", "unreviewed"),
];

pub async fn run(Check { fail_on, report }: Check, flags: Flags) -> Result<ExitCode, Error> {
    let arguments = json!({ "locales": report.locales, "sets": report.sets, "failOn": fail_on });
    let checked = Tools::of_project(flags)?.call("project_check", arguments).await?;
    if report.json {
        say(format_args!("{checked:#}"))?;
    } else {
        print_report(&checked)?;
    }
    Ok(exit_code(checked["passed"] == true))
}

fn print_report(checked: &Value) -> Result<(), Error> {
    let (locales, sets) = (items(&checked["locales"]), items(&checked["sets"]));
    let locale_row = |locale: &Value| row(text(&locale["locale"]), slice::from_ref(locale));
    print_coverage("locale", locales.iter().map(locale_row))?;
    if sets.len() > 1 {
        let set_row = |set: &Value| row(text(&set["name"]), items(&set["locales"]));
        say("")?;
        print_coverage("set", sets.iter().map(set_row))?;
    }
    for locale in locales {
        print_problems(locale)?;
        for state in items(&checked["failOn"]).iter().map(text).filter(|state| *state != "broken") {
            print_findings(locale, state)?;
        }
    }
    say_messages(&checked["notices"])
}

fn print_coverage(heading: &str, rows: impl Iterator<Item = Vec<String>>) -> Result<(), Error> {
    let headings = [heading, "coverage"].into_iter().chain(COLUMNS.map(|(_, heading)| heading));
    print_table(&headings.collect::<Vec<_>>(), rows)
}

/// One row of the table, which adds up the counts of `locales`.
fn row(name: &str, locales: &[Value]) -> Vec<String> {
    let sum = |field: &str| locales.iter().map(|locale| count(&locale[field])).sum::<usize>();
    let coverage = match (100 * sum("upToDate")).checked_div(sum("total")) {
        Some(percent) => format!("{percent}%"),
        None => "-".into(),
    };
    let counts = COLUMNS.map(|(field, _)| sum(field).to_string());
    [name.into(), coverage].into_iter().chain(counts).collect()
}

/// Prints what is broken in a locale: every file, however many there are, and the first values.
fn print_problems(locale: &Value) -> Result<(), Error> {
    let name = text(&locale["locale"]);
    let problems = items(&locale["problems"]).iter();
    let (files, values): (Vec<_>, Vec<_>) = problems.partition(|one| one["reason"] == "file");
    for file in files {
        say(format_args!("{}: {name}: {}", location(file), joined(&file["details"])))?;
    }
    for value in values.iter().take(MAX_LISTED_KEYS) {
        let (key, reason) = (&value["key"], text(&value["reason"]));
        say(format_args!(
            "{}: {name}: {key} fails on {reason}: {}",
            location(value),
            joined(&value["details"])
        ))?;
    }
    say_unlisted(name, values.len(), MAX_LISTED_KEYS)
}

/// Prints the first of a locale's keys that are in `state`.
fn print_findings(locale: &Value, state: &str) -> Result<(), Error> {
    let name = text(&locale["locale"]);
    let findings = items(&locale["findings"]).iter().filter(|finding| finding["state"] == state);
    for finding in findings.take(MAX_LISTED_KEYS) {
        say(format_args!("{}: {name}: {} is {state}", location(finding), finding["key"]))?;
    }
    say_unlisted(name, count(&locale[state]), MAX_LISTED_KEYS)
}

fn location(finding: &Value) -> String {
    format!("{}:{}", text(&finding["file"]), finding["line"])
}
