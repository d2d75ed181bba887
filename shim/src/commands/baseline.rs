//! `baseline`: records the translations that a project already has.

use super::json::{count, items, text};
use super::output::{exit_code, print_table, say, say_messages};
use super::tools::Tools;
use crate::Error;
use crate::cli::{Flags, ReportOptions};
use serde_json::{Value, json};
use std::process::ExitCode;

pub async fn run(report: ReportOptions, flags: Flags) -> Result<ExitCode, Error> {
    let arguments = json!({ "locales": report.locales, "sets": report.sets });
    let baseline = Tools::of_project(flags)?.call("project_baseline", arguments).await?;
    if report.json {
        say(format_args!("{baseline:#}"))?;
    } else {
        let row = |locale: &Value| {
            vec![text(&locale["locale"]).into(), count(&locale["recorded"]).to_string()]
        };
        print_table(&["locale", "recorded"], items(&baseline["locales"]).iter().map(row))?;
        say_messages(&baseline["brokenFiles"])?;
    }
    Ok(exit_code(items(&baseline["brokenFiles"]).is_empty()))
}
