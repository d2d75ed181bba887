//! The tool that translates a file.

mod error;
mod paths;
mod route;

#[cfg(test)]
mod tests;

use super::text::{self, GLOSSARY, SOURCE, TARGET, Term};
use super::{Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
use crate::document::{self, MAX_DOCUMENT_BYTES};
use crate::folder::{Folder, Inside};
use crate::libretranslate::Client;
use crate::runtime::{Call, Failure, Warning};
use crate::translate::{Job, Translator};
use error::FileError;
use paths::Paths;
use route::Route;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// An upload and its answer are both held in memory, which is capped.
const MAX_UPLOAD_BYTES: usize = 16 << 20;

pub static TOOLS: &[Tool] = &[Tool {
    name: "translate_file",
    alias: None,
    title: "Translate a file",
    description: "Translates a file in the project folder and writes the translation beside it, as \
        name.TARGET.ext. In Markdown, HTML, plain text, SRT and WebVTT only the prose changes: \
        markup, code, links, placeholders and timings stay. docx, odt, odp, pptx, epub and pdf \
        go whole to LibreTranslate. Hidden files are refused, and the source is never changed.",
    needs: Needs::FolderAndSpend,
    effect: Effect::AsksUpstreamAndWrites { destructive: true },
    params: &[
        Param::required("path", Kind::Name, "The file to translate, from the project folder."),
        TARGET,
        SOURCE,
        Param::optional("output", Kind::Name, "The file to write, from the project folder."),
        Param::optional("overwrite", Kind::Switch, "Replace the output if it exists."),
        GLOSSARY,
    ],
    output: schema::of::<Translated>,
    text_part: None,
    run,
}];

#[derive(Deserialize)]
struct Request {
    path: String,
    target: String,
    source: Option<String>,
    output: Option<String>,
    #[serde(default)]
    overwrite: bool,
    #[serde(default)]
    glossary: Vec<Term>,
}

#[derive(Serialize, JsonSchema)]
struct Translated {
    /// The file that was written, from the project folder.
    output: String,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    warnings: Vec<Warning>,
}

type Content = (Vec<u8>, Vec<Warning>);

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut request: Request = arguments.parse()?;
    let terms = std::mem::take(&mut request.glossary);
    let folder = Folder::granted(call.settings)?;
    let paths = Paths::check(&folder, &request)?;
    let (bytes, warnings) = match paths.route {
        Route::Here(kind) => translate_here(call, &request, &paths.source, kind, terms)?,
        Route::Upload => upload(call, &request, &paths.source, &terms)?,
    };
    // Minutes may have passed, in which a link could be made or changed.
    let output = paths::output(&folder, &request, &paths.source)?;
    if request.overwrite {
        output.write(&bytes)?;
    } else if !output.create(&bytes)? {
        return Err(FileError::Exists(output).into());
    }
    result(Translated { output: output.to_string(), warnings })
}

fn translate_here(
    call: Call,
    request: &Request,
    file: &Inside,
    kind: document::Kind,
    terms: Vec<Term>,
) -> Result<Content, Failure> {
    let read =
        file.read_text(MAX_DOCUMENT_BYTES)?.ok_or_else(|| FileError::Absent(file.clone()))?;
    if read.text.contains('\0') {
        return Err(FileError::NotText(file.clone()).into());
    }
    let layout =
        kind.layout(&read.text).map_err(|cause| FileError::Document(file.clone(), cause))?;
    let job = Job {
        source: text::source(request.source.as_deref()),
        target: &request.target,
        glossary: &text::glossary(terms),
        alternatives: 0,
    };
    let (translation, mut warnings) =
        Translator::new(call).unescaped(kind.is_plain()).translate(&job, &[layout]).into_whole()?;
    warnings.extend(kind.warning(&read.text, &translation.text));
    Ok((read.encoding.encode(&translation.text), warnings))
}

fn upload(
    call: Call,
    request: &Request,
    file: &Inside,
    terms: &[Term],
) -> Result<Content, Failure> {
    let bytes = file.read(MAX_UPLOAD_BYTES)?.ok_or_else(|| FileError::Absent(file.clone()))?;
    let source = text::source(request.source.as_deref());
    let (bytes, mut warnings) =
        Client::new(call).translate_file(file.as_str(), &bytes, source, &request.target)?;
    if !terms.is_empty() {
        let message =
            "LibreTranslate takes this kind of file whole, so the glossary was not applied.";
        warnings.push(Warning::new("GLOSSARY_NOT_APPLIED", message));
    }
    Ok((bytes, warnings))
}
