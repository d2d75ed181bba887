//! `doctor`: tries each thing that a server needs, through the sandbox as a server would.

use super::json::{items, text};
use super::output::{exit_code, say};
use super::tools::Tools;
use crate::Error;
use crate::cli::Flags;
use crate::setup::Setup;
use libretranslate_mcp_component::runtime::settings::Caller;
use serde_json::{Value, json};
use std::fmt::Display;
use std::process::ExitCode;

pub async fn run(flags: &Flags) -> Result<ExitCode, Error> {
    let is_granted = flags.project.is_some();
    let flags = &flags.clone().in_a_folder();
    let setup = Setup::read(flags, Caller::Http)?;
    pass("settings", &setup.describe())?;
    let tools = Tools::new(flags)?;
    let upstream_is_well = check_upstream(&tools, setup.settings.api_key.is_some()).await?;
    let project_is_well = check_project(&tools, is_granted).await?;
    Ok(exit_code(upstream_is_well && project_is_well))
}

/// Prints whether LibreTranslate answers, has a model and translates. It stops at the first fault.
async fn check_upstream(tools: &Tools, has_key: bool) -> Result<bool, Error> {
    let listing = match tools.call("languages", json!({})).await {
        Ok(listing) => listing,
        Err(error) => return fail("reachable", error),
    };
    pass("reachable", "LibreTranslate answers")?;

    let languages = items(&listing["languages"]);
    let Some(Pair { source, target }) = first_pair(languages) else {
        let advice = "It has no model. Start it with --load-only and the languages that you need.";
        return fail("languages", advice);
    };
    let codes: Vec<_> = languages.iter().map(|language| text(&language["code"])).collect();
    pass("languages", &codes.join(", "))?;

    let arguments = json!({ "q": "Good morning.", "source": source, "target": target });
    if let Err(error) = tools.call("translate", arguments).await {
        return fail("key", error);
    }
    let key = if has_key { "the key is accepted" } else { "no key is needed" };
    pass("key", &format!("{key}, and {source} to {target} translates"))
}

/// Two languages that LibreTranslate translates between.
struct Pair<'a> {
    source: &'a str,
    target: &'a str,
}

fn first_pair(languages: &[Value]) -> Option<Pair<'_>> {
    languages.iter().find_map(|language| {
        let source = text(&language["code"]);
        let target = items(&language["targets"]).iter().map(text).find(|code| *code != source)?;
        Some(Pair { source, target })
    })
}

/// Prints what the component finds in the folder, and says whether all is well.
async fn check_project(tools: &Tools, is_granted: bool) -> Result<bool, Error> {
    let diagnosis = tools.call("project_doctor", json!({})).await?;
    let mut is_well = true;
    for finding in items(&diagnosis["findings"]) {
        let subject = match text(&finding["subject"]) {
            // `check_upstream` has reported this one.
            "reachable" => continue,
            "config" => "project",
            subject => subject,
        };
        let message = text(&finding["message"]);
        is_well &= if finding["ok"] == true {
            pass(subject, message)?
        } else if finding["code"] != "CONFIG_NOT_FOUND" {
            fail(subject, message)?
        } else if is_granted {
            pass(subject, "the folder has no locale config. If it holds catalogs, run init")?
        } else {
            pass(
                subject,
                "no config here. A server's --project DIR adds the file and locale tools",
            )?
        };
    }
    Ok(is_well)
}

/// Prints a good finding, and gives `true`.
fn pass(subject: &str, words: &str) -> Result<bool, Error> {
    say(format_args!("ok    {subject:<10} {words}"))?;
    Ok(true)
}

/// Prints a fault, and gives `false`.
fn fail(subject: &str, fault: impl Display) -> Result<bool, Error> {
    say(format_args!("FAIL  {subject:<10} {fault}"))?;
    Ok(false)
}
