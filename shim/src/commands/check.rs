//! `check`: each locale's coverage, and each finding with its `file:line`.

use super::table::{MAX_LISTED_KEYS, count, print_table, say_unlisted};
use super::{exit_code, items, project, say, text};
use crate::Error;
use crate::cli::{Check, Flags};
use serde_json::{Value, json};
use std::process::ExitCode;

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
    let checked = project::tools(flags, false)?.call("project_check", arguments).await?;
    if report.json {
        say(format_args!("{checked:#}"))?;
    } else {
        print_report(&checked)?;
    }
    Ok(exit_code(checked["passed"] == true))
}

fn print_report(checked: &Value) -> Result<(), Error> {
    let (locales, sets) = (items(&checked["locales"]), items(&checked["sets"]));
    print_coverage("locale", locales.iter().map(|one| row(text(&one["locale"]), &[one])))?;
    if sets.len() > 1 {
        let set_row = |set: &Value| {
            row(text(&set["name"]), &items(&set["locales"]).iter().collect::<Vec<_>>())
        };
        say("")?;
        print_coverage("set", sets.iter().map(set_row))?;
    }
    for locale in locales {
        print_problems(locale)?;
        for state in items(&checked["failOn"]).iter().map(text).filter(|state| *state != "broken") {
            print_findings(locale, state)?;
        }
    }
    items(&checked["notices"]).iter().try_for_each(|notice| say(text(&notice["message"])))
}

fn print_coverage(heading: &str, rows: impl Iterator<Item = Vec<String>>) -> Result<(), Error> {
    let headings = [heading, "coverage"].into_iter().chain(COLUMNS.map(|(_, heading)| heading));
    print_table(&headings.collect::<Vec<_>>(), rows)
}

/// The sums of `parts`.
fn row(name: &str, parts: &[&Value]) -> Vec<String> {
    let sum = |field: &str| parts.iter().map(|part| count(&part[field])).sum::<usize>();
    let coverage = match (100 * sum("upToDate")).checked_div(sum("total")) {
        Some(percent) => format!("{percent}%"),
        None => "-".into(),
    };
    let counts = COLUMNS.map(|(field, _)| sum(field).to_string());
    [name.into(), coverage].into_iter().chain(counts).collect()
}

/// Every broken file is named, however many there are.
fn print_problems(locale: &Value) -> Result<(), Error> {
    let name = text(&locale["locale"]);
    let problems = items(&locale["problems"]).iter();
    let (files, values): (Vec<_>, Vec<_>) = problems.partition(|one| one["reason"] == "file");
    let details = |problem: &Value| {
        items(&problem["details"]).iter().map(text).collect::<Vec<_>>().join(", ")
    };
    for file in files {
        say(format_args!("{}: {name}: {}", location(file), details(file)))?;
    }
    for value in values.iter().take(MAX_LISTED_KEYS) {
        let (key, reason) = (&value["key"], text(&value["reason"]));
        say(format_args!(
            "{}: {name}: {key} fails on {reason}: {}",
            location(value),
            details(value)
        ))?;
    }
    say_unlisted(name, values.len(), MAX_LISTED_KEYS)
}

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
