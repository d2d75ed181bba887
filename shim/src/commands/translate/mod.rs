//! `translate`: a text, standard input, a file or a folder.

mod copies;
mod disk;
mod files;
mod text;

use crate::Error;
use crate::cli::{Flags, Translate};
use libretranslate_mcp_component::tools::file::split_targets;
use std::process::ExitCode;

pub async fn run(arguments: Translate, flags: Flags) -> Result<ExitCode, Error> {
    let targets = split_targets(&arguments.to);
    if targets.is_empty() {
        return Err(Error::Usage("--to needs a language, such as de or pt-BR.".into()));
    }
    let needs_files = arguments.output.is_some() || arguments.glossary.is_some();
    match &arguments.text {
        Some(given) if !needs_files => text::translate(given, &targets, &arguments).await,
        _ => files::translate(&arguments, &targets, flags).await,
    }
}
