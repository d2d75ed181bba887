//! `baseline`: records the translations that a project already has.

use super::table::{count, print_table};
use super::{exit_code, items, project, say, text};
use crate::Error;
use crate::cli::{Flags, Report};
use serde_json::{Value, json};
use std::process::ExitCode;

pub async fn run(report: Report, flags: Flags) -> Result<ExitCode, Error> {
    let arguments = json!({ "locales": report.locales, "sets": report.sets });
    let baseline = project::tools(flags, false)?.call("project_baseline", arguments).await?;
    let broken_files = items(&baseline["brokenFiles"]);
    if report.json {
        say(format_args!("{baseline:#}"))?;
    } else {
        let row = |locale: &Value| {
            vec![text(&locale["locale"]).into(), count(&locale["recorded"]).to_string()]
        };
        print_table(&["locale", "recorded"], items(&baseline["locales"]).iter().map(row))?;
        broken_files.iter().try_for_each(|file| say(text(&file["message"])))?;
    }
    Ok(exit_code(broken_files.is_empty()))
}
