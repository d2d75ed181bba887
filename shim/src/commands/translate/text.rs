//! Translates a text that was given as an argument. Files share its options and its printing.

use crate::Error;
use crate::cli::{Flags, Translate};
use crate::commands::json::{items, text};
use crate::commands::output::{print, say, tell};
use crate::commands::tools::Tools;
use serde_json::{Value, json};
use std::process::ExitCode;

/// Prints the translation of `given` into each of the `targets`.
pub async fn translate(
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
pub fn shared_arguments(arguments: &Translate) -> Value {
    let Translate { from, flavor, front_matter, .. } = arguments;
    json!({ "source": from, "flavor": flavor, "frontMatter": front_matter })
}

/// Among several targets, each translation gets a heading, as `head` gives each file.
pub fn print_translation(bytes: &[u8], target: &str, targets: &[&str]) -> Result<(), Error> {
    if targets.len() == 1 {
        return print(bytes);
    }
    say(format_args!("==> {target} <=="))?;
    print(bytes)?;
    if bytes.ends_with(b"\n") { Ok(()) } else { print("\n") }
}
