//! `init`: has the component write a config for the folder's catalogs, and shows it.

use super::json::{items, text};
use super::output::say;
use super::tools::Tools;
use crate::Error;
use crate::cli::{Flags, Init};
use serde_json::{Value, json};
use std::process::ExitCode;

/// A config that fits a screen is shown whole.
const MAX_SHOWN_LINES: usize = 40;

pub async fn run(options: Init, flags: Flags) -> Result<ExitCode, Error> {
    let Init { source, targets, format, pattern, docs, force } = options;
    let arguments = json!({
        "source": source,
        "targets": targets,
        "format": format,
        "pattern": pattern,
        "docs": docs,
        "force": force,
    });
    let made = Tools::of_project(flags)?.call("project_init", arguments).await?;
    let (path, config) = (text(&made["path"]), format!("{:#}", made["config"]));
    let sets = items(&made["config"]["sets"]);
    if sets.is_empty() || config.lines().count() <= MAX_SHOWN_LINES {
        say(format_args!("Wrote {path}:\n{config}"))?;
    } else {
        say(format_args!("Wrote {path}, for {} catalogs:", made["catalogs"]))?;
        list_sets(sets)?;
    }
    items(&made["notes"]).iter().try_for_each(|note| say(text(note)))?;
    say("Next: check shows what is missing, and sync translates it.")?;
    Ok(ExitCode::SUCCESS)
}

fn list_sets(sets: &[Value]) -> Result<(), Error> {
    let width = |field| sets.iter().map(|set| text(&set[field]).len()).max().unwrap_or(0);
    let (name_width, format_width) = (width("name"), width("format"));
    for set in sets {
        let (name, format) = (text(&set["name"]), text(&set["format"]));
        let pattern = text(&set["files"]["pattern"]);
        say(format_args!("  {name:name_width$}  {format:format_width$}  {pattern}"))?;
    }
    Ok(())
}
