//! The tool that translates a file, or every file in a folder.

mod arguments;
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

use super::text::{FLAVOR, FRONT_MATTER, GLOSSARY, MAX_TARGETS, SOURCE};
use super::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use crate::folder::Folder;
use crate::runtime::{Call, Failure};
use arguments::FileArguments;
use plan::FilePlan;
use report::TranslatedFiles;
use run::FileRun;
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
            ParamKind::Name,
            "A file or folder in the project folder: Markdown, HTML, text, Office, OpenDocument, \
             EPUB, notebook, subtitles or PDF.",
        ),
        Param::optional(
            "target",
            ParamKind::Name,
            "The language to translate to: de, pt-BR, German.",
        ),
        TARGETS,
        SOURCE,
        Param::optional(
            "output",
            ParamKind::Name,
            "The file or folder to write. It may hold {locale}.",
        ),
        Param::optional("overwrite", ParamKind::Switch, "Replace an output that exists."),
        GLOSSARY,
        Param::optional(
            "glossaryFile",
            ParamKind::Name,
            "A glossary file, in place of the project's.",
        ),
        FLAVOR,
        FRONT_MATTER,
    ],
    output: schema::of::<TranslatedFiles>,
    text_part: None,
    run,
};

const TARGETS: Param = Param::optional(
    "targets",
    ParamKind::Names { max: MAX_TARGETS },
    "Several languages, in place of `target`.",
);

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut request: FileArguments = arguments.parse()?;
    let folder = Folder::granted(call.settings)?;
    request.path = folder.with_slashes(&request.path).into_owned();
    request.output = request.output.map(|output| folder.with_slashes(&output).into_owned());
    let paths = paths::VisiblePaths::new(&folder, call.settings);
    let plan = FilePlan::new(paths, &request)?;
    result(FileRun::new(call, paths, &request, &plan).finish()?)
}
