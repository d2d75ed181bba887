//! The arguments of `translate_file`.

use crate::tools::text::{MarkdownArguments, TermArgument};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileArguments {
    pub path: String,
    pub target: Option<String>,
    #[serde(default)]
    pub targets: Vec<String>,
    pub source: Option<String>,
    pub output: Option<String>,
    #[serde(default)]
    pub overwrite: bool,
    #[serde(default)]
    pub glossary: Vec<TermArgument>,
    pub glossary_file: Option<String>,
    #[serde(flatten)]
    pub markdown: MarkdownArguments,
}
