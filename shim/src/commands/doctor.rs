//! `doctor`: tries each thing that a server needs, through the sandbox as a server would.

use super::{Tools, exit_code, items, say, text};
use crate::Error;
use crate::cli::Flags;
use crate::setup::Setup;
use libretranslate_mcp_component::runtime::settings::Caller;
use serde_json::{Value, json};
use std::process::ExitCode;

pub async fn run(flags: &Flags) -> Result<ExitCode, Error> {
    let is_granted = flags.project.is_some();
    let flags = &flags.clone().in_a_folder();
    let setup = Setup::read(flags, Caller::Http)?;
    report("settings", Ok(setup.describe()))?;
    let tools = Tools::new(flags)?;

    let languages = tools.call("languages", json!({})).await;
    let all = languages.as_ref().map_or(Vec::new(), |found| items(&found["languages"]).to_vec());
    let mut is_well = report("reachable", languages.map(|_| "LibreTranslate answers".into()))?;
    if is_well {
        let codes =
            all.iter().map(|language| text(&language["code"])).collect::<Vec<_>>().join(", ");
        let no_models = Error::Usage(
            "It has no model. Start it with --load-only and the languages that you need.".into(),
        );
        let pair = first_pair(&all);
        is_well &= report("languages", pair.map(|_| codes).ok_or(no_models))?;
        if let Some((source, target)) = pair {
            let tried = tools
                .call(
                    "translate",
                    json!({ "q": "Good morning.", "source": source, "target": target }),
                )
                .await;
            let key = if setup.settings.api_key.is_some() {
                "the key is accepted"
            } else {
                "no key is needed"
            };
            is_well &= report(
                "key",
                tried.map(|_| format!("{key}, and {source} to {target} translates")),
            )?;
        }
    }
    Ok(exit_code(project(&tools, is_granted).await? && is_well))
}

fn first_pair(languages: &[Value]) -> Option<(&str, &str)> {
    languages.iter().find_map(|language| {
        let source = text(&language["code"]);
        Some((
            source,
            items(&language["targets"]).iter().map(text).find(|target| *target != source)?,
        ))
    })
}

/// Prints what the component finds, and says whether all is good.
async fn project(tools: &Tools, is_granted: bool) -> Result<bool, Error> {
    let diagnosis = tools.call("project_doctor", json!({})).await?;
    let mut is_well = true;
    // Whether LibreTranslate answers is known by now.
    for finding in items(&diagnosis["findings"]).iter().filter(|f| f["subject"] != "reachable") {
        let message = text(&finding["message"]).to_owned();
        let outcome = if finding["ok"] == true {
            Ok(message)
        } else if finding["code"] != "CONFIG_NOT_FOUND" {
            Err(Error::Usage(message))
        } else if is_granted {
            Ok("the folder has no locale config. If it holds catalogs, run init".into())
        } else {
            Ok("no config here. A server's --project DIR adds the file and locale tools".into())
        };
        let subject = text(&finding["subject"]);
        is_well &= report(if subject == "config" { "project" } else { subject }, outcome)?;
    }
    Ok(is_well)
}

/// Prints one finding, and says whether it is good.
fn report(subject: &str, finding: Result<String, Error>) -> Result<bool, Error> {
    match &finding {
        Ok(words) => say(format_args!("ok    {subject:<10} {words}"))?,
        Err(error) => say(format_args!("FAIL  {subject:<10} {error}"))?,
    }
    Ok(finding.is_ok())
}
