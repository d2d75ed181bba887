//! The tool that translates a file, or every file in a folder.

mod checkpoint;
mod content;
mod error;
mod glossary;
mod links;
mod naming;
mod paths;
mod plan;
mod report;
mod route;
mod run;
mod sources;

#[cfg(test)]
mod tests;

pub use naming::{Naming, split_targets};
pub use route::Route;
pub use sources::is_left_out;

use super::text::{FLAVOR, FRONT_MATTER, GLOSSARY, MAX_TARGETS, MarkdownArguments, SOURCE, Term};
use super::{Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
use crate::folder::Folder;
use crate::runtime::{Call, Failure};
use plan::Plan;
use report::Report;
use run::Run;
use serde::Deserialize;
use serde_json::Value;

pub static TOOLS: &[Tool] = &[TRANSLATE_FILE, glossary::EXPORT];

const TRANSLATE_FILE: Tool = Tool {
    name: "translate_file",
    alias: None,
    title: "Translate a file",
    description: "Translates a document, or a folder of them, and writes name.TARGET.ext beside \
        each. Only the prose changes, and the project's glossary applies. After TIMEOUT, or with \
        `remaining` in the result, call again with the same arguments: it goes on where it stopped.",
    needs: Needs::FolderAndSpend,
    effect: Effect::AsksUpstreamAndWrites { destructive: true },
    params: &[
        Param::required(
            "path",
            Kind::Name,
            "A file or folder in the project folder: Markdown, HTML, text, Office, OpenDocument, \
             EPUB, notebook, subtitles or PDF.",
        ),
        Param::optional("target", Kind::Name, "The language to translate to: de, pt-BR, German."),
        TARGETS,
        SOURCE,
        Param::optional("output", Kind::Name, "The file or folder to write. It may hold {locale}."),
        Param::optional("overwrite", Kind::Switch, "Replace an output that exists."),
        GLOSSARY,
        Param::optional("glossaryFile", Kind::Name, "A glossary file, in place of the project's."),
        FLAVOR,
        FRONT_MATTER,
    ],
    output: schema::of::<Report>,
    text_part: None,
    run,
};

const TARGETS: Param = Param::optional(
    "targets",
    Kind::Names { max: MAX_TARGETS },
    "Several languages, in place of `target`.",
);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    path: String,
    target: Option<String>,
    #[serde(default)]
    targets: Vec<String>,
    source: Option<String>,
    output: Option<String>,
    #[serde(default)]
    overwrite: bool,
    #[serde(default)]
    glossary: Vec<Term>,
    glossary_file: Option<String>,
    #[serde(flatten)]
    markdown: MarkdownArguments,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut request: Request = arguments.parse()?;
    let folder = Folder::granted(call.settings)?;
    request.path = folder.with_slashes(&request.path).into_owned();
    request.output = request.output.map(|output| folder.with_slashes(&output).into_owned());
    let paths = paths::Paths::new(&folder, call.settings);
    let plan = Plan::new(paths, &request)?;
    result(Run::new(call, paths, &request, &plan).finish()?)
}
