//! `review`: shows each translation that needs a look, and approves, edits or rejects it.

use super::json::{items, joined, text};
use super::output::{print, say, say_messages};
use super::tools::Tools;
use crate::Error;
use crate::cli::{Flags, Review};
use serde_json::{Value, json};
use std::io;
use std::process::ExitCode;

const QUESTION: &str = "[a]pprove, [e]dit, [r]eject, [s]kip or [q]uit? ";
const EDIT_QUESTION: &str = "New text (end a line with \\ to go on; nothing goes back): ";
/// Each call reads the catalogs again, so few large pages are quickest.
const ENTRIES_A_CALL: usize = 10_000;
/// The fields of an entry that are shown, with their labels.
const SHOWN_FIELDS: [(&str, &str); 6] = [
    ("source", "source"),
    ("description", "note"),
    ("target", "translation"),
    ("previous", "before"),
    ("reasons", "reasons"),
    ("details", "details"),
];

/// What became of one entry.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Approved,
    Edited,
    Rejected,
    Skipped,
    Quit,
}

pub async fn run(review: Review, flags: Flags) -> Result<ExitCode, Error> {
    let tools = Tools::of_project(flags)?;
    let entries = list_entries(&tools, &review).await?;
    if entries.is_empty() {
        say(format_args!("Nothing is {}.", review.state))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut outcomes = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        let (locale, key) = (text(&entry["locale"]), text(&entry["key"]));
        say(format_args!("\n{number}/{}  {locale}  {key}", entries.len()))?;
        show(entry)?;
        match ask_and_save(&tools, entry).await? {
            Outcome::Quit => break,
            outcome => outcomes.push(outcome),
        }
    }
    let count = |wanted| outcomes.iter().filter(|outcome| **outcome == wanted).count();
    let [approved, edited, rejected] =
        [Outcome::Approved, Outcome::Edited, Outcome::Rejected].map(count);
    let left = entries.len() - approved - edited - rejected;
    say(format_args!("\n{approved} approved, {edited} edited, {rejected} rejected, {left} left."))?;
    Ok(ExitCode::SUCCESS)
}

/// Every entry to show, each with its `locale`.
async fn list_entries(tools: &Tools, review: &Review) -> Result<Vec<Value>, Error> {
    // Without a locale, the tool lists them all and names each entry's own.
    let locales = match &review.locales {
        Some(locales) => locales.iter().map(|locale| json!(locale)).collect(),
        None => vec![Value::Null],
    };
    let mut entries = Vec::new();
    for locale in locales {
        let mut arguments = json!({
            "locale": locale, "state": review.state, "sets": review.sets, "limit": ENTRIES_A_CALL,
        });
        loop {
            let page = tools.call("entries_list", arguments.clone()).await?;
            say_messages(&page["warnings"])?;
            for mut entry in items(&page["entries"]).iter().cloned() {
                if !locale.is_null() {
                    entry["locale"] = locale.clone();
                }
                entries.push(entry);
            }
            match page.get("nextCursor") {
                Some(cursor) => arguments["cursor"] = cursor.clone(),
                None => break,
            }
        }
    }
    Ok(entries)
}

fn show(entry: &Value) -> Result<(), Error> {
    for (field, label) in SHOWN_FIELDS {
        let words = match &entry[field] {
            Value::String(words) => words.replace('\n', &format!("\n{:15}", "")),
            list @ Value::Array(_) => joined(list),
            _ => continue,
        };
        say(format_args!("  {label:<12} {words}"))?;
    }
    Ok(())
}

/// Asks until the person's choice has been carried out. Each choice is saved at once.
async fn ask_and_save(tools: &Tools, entry: &Value) -> Result<Outcome, Error> {
    let (locale, key) = (&entry["locale"], &entry["key"]);
    let decide = |decision: &str| {
        let accepts_finding = decision == "approve" && entry["state"] == "broken";
        let arguments = json!({
            "locale": locale, "keys": [key], "decision": decision, "acceptFinding": accepts_finding,
        });
        tools.call("review_decide", arguments)
    };
    loop {
        let Some(choice) = ask(QUESTION).await? else { return Ok(Outcome::Quit) };
        let (outcome, result) = match choice.trim().to_lowercase().as_str() {
            "a" | "approve" => (Outcome::Approved, decide("approve").await?),
            "r" | "reject" => (Outcome::Rejected, decide("reject").await?),
            "e" | "edit" => {
                let Some(value) = ask_for_text().await? else { continue };
                let arguments =
                    json!({ "locale": locale, "entries": [{ "key": key, "value": value }] });
                (Outcome::Edited, tools.call("entries_write", arguments).await?)
            }
            "s" | "skip" | "" => return Ok(Outcome::Skipped),
            "q" | "quit" => return Ok(Outcome::Quit),
            _ => continue,
        };
        let Some(refusal) = items(&result["refused"]).first() else { return Ok(outcome) };
        say(format_args!(
            "Refused ({}): {}",
            text(&refusal["reason"]),
            joined(&refusal["details"])
        ))?;
    }
}

/// A translation of one or more lines, or `None` if the person gives none.
async fn ask_for_text() -> Result<Option<String>, Error> {
    let (mut value, mut question) = (String::new(), EDIT_QUESTION);
    while let Some(line) = ask(question).await? {
        let Some(start) = line.strip_suffix('\\') else {
            value += &line;
            return Ok(if value.is_empty() { None } else { Some(value) });
        };
        value += start;
        value.push('\n');
        question = "> ";
    }
    Ok(None)
}

/// The next line of standard input, or `None` at its end.
async fn ask(question: &str) -> Result<Option<String>, Error> {
    print(question)?;
    // It is read on a thread of its own, so that Ctrl-C is heard meanwhile.
    let line = tokio::task::spawn_blocking(|| io::stdin().lines().next().transpose()).await;
    line.map_err(io::Error::other).flatten().map_err(Error::io("read the answer"))
}
