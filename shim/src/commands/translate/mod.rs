//! `translate`: a text, standard input, a file or a folder.

mod copies;
mod files;

use super::{Tools, items, print, say, tell, text};
use crate::Error;
use crate::cli::{Flags, Translate};
use libretranslate_mcp_component::tools::file::split_targets;
use serde_json::{Value, json};
use std::process::ExitCode;

pub async fn run(arguments: Translate, flags: Flags) -> Result<ExitCode, Error> {
    let targets = split_targets(&arguments.to);
    if targets.is_empty() {
        return Err(Error::Usage("--to needs a language, such as de or pt-BR.".into()));
    }
    let needs_files = arguments.output.is_some() || arguments.glossary.is_some();
    match &arguments.text {
        Some(given) if !needs_files => translate_text(given, &targets, &arguments).await,
        _ => files::translate(&arguments, &targets, flags).await,
    }
}

async fn translate_text(
    given: &str,
    targets: &[&str],
    arguments: &Translate,
) -> Result<ExitCode, Error> {
    let tools = Tools::new(&Flags::default())?;
    for target in targets {
        let mut call = shared_arguments(arguments);
        call["q"] = given.into();
        call["target"] = (*target).into();
        call["format"] = arguments.format.clone().into();
        let result = tools.call("translate", call).await?;
        for warning in items(&result["warnings"]) {
            tell(format_args!("warning: {}", text(&warning["message"])));
        }
        let translation = format!("{}\n", text(&result["translatedText"]));
        print_translation(translation.as_bytes(), target, targets)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// What `translate` and `translate_file` both take.
fn shared_arguments(arguments: &Translate) -> Value {
    let Translate { from, flavor, front_matter, .. } = arguments;
    json!({ "source": from, "flavor": flavor, "frontMatter": front_matter })
}

/// Among several targets, each translation gets a heading, as `head` gives each file.
fn print_translation(bytes: &[u8], target: &str, targets: &[&str]) -> Result<(), Error> {
    if targets.len() == 1 {
        return print(bytes);
    }
    say(format_args!("==> {target} <=="))?;
    print(bytes)?;
    if bytes.ends_with(b"\n") { Ok(()) } else { print("\n") }
}
