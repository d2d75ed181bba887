//! The project's glossary: inline in the config, or a file of its own that the tools can write.

use super::config::GlossarySetting;
use super::error::Mistake;
use super::lease::Lease;
use super::save::MAX_TRIES;
use super::{Project, ProjectError};
use crate::catalog::splice;
use crate::folder::{Inside, Text};
use crate::runtime::redact::REDACTED;
use crate::runtime::{Call, Coded};
use crate::translate::Glossary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Map, Value};
use std::collections::HashMap;

/// verbatra's limit.
const MAX_GLOSSARY_BYTES: usize = 1 << 20;

/// Translations by term, in the order in which they were written.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Terms(Map<String, Value>);

/// Where the glossary is.
#[derive(Serialize, JsonSchema)]
pub struct Indicator {
    /// none, inline or file.
    source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

impl Terms {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(term, translation)| Some((term.as_str(), translation.as_str()?)))
    }
}

impl TryFrom<Map<String, Value>> for Terms {
    type Error = &'static str;

    fn try_from(terms: Map<String, Value>) -> Result<Self, Self::Error> {
        terms.values().all(Value::is_string).then_some(Self(terms)).ok_or("expected strings only")
    }
}

pub fn indicator(project: &Project) -> Indicator {
    let source = match project.config.glossary {
        GlossarySetting::None => "none",
        GlossarySetting::Inline(_) => "inline",
        GlossarySetting::File(_) => "file",
    };
    Indicator { source, path: project.paths.glossary.as_ref().map(Inside::to_string) }
}

pub fn read(project: &Project) -> Result<Terms, ProjectError> {
    match (&project.paths.glossary, &project.config.glossary) {
        (Some(file), _) => parse(file, &read_text(file)?.text),
        (None, GlossarySetting::Inline(terms)) => Ok(terms.clone()),
        (None, _) => Ok(Terms::default()),
    }
}

pub(super) fn in_force(project: &Project) -> Result<Glossary, ProjectError> {
    let terms = read(project)?;
    let filled = terms.iter().filter(|(term, text)| !is_blank(term) && !is_blank(text));
    Ok(Glossary::new(filled.map(|(term, text)| (term.to_owned(), Some(text.to_owned())))))
}

/// Sets a term, or with no `translation` deletes it. Returns the glossary as it then is.
pub fn write(
    project: &Project,
    call: Call,
    term: &str,
    translation: Option<&str>,
) -> Result<Terms, ProjectError> {
    let not_a_file = || ProjectError::GlossaryNotFileBacked(project.config.path.clone());
    let file = project.paths.glossary.as_ref().ok_or_else(not_a_file)?;
    for text in [term].into_iter().chain(translation) {
        if is_blank(text) {
            let cause = "A glossary's terms and translations cannot be blank. To remove a term, \
                         pass delete: true.";
            return Err(ProjectError::Config(cause.into()));
        } else if text.contains(REDACTED) {
            let cause = format!("{REDACTED} stands for a hidden secret. Edit this term in {file}.");
            return Err(ProjectError::Config(cause));
        }
    }
    change(project, call, file, term, translation).map_err(|error| match error.code() {
        "TARGET_UNWRITABLE" => ProjectError::GlossaryUnwritable(error.to_string()),
        _ => error,
    })
}

fn change(
    project: &Project,
    call: Call,
    file: &Inside,
    term: &str,
    translation: Option<&str>,
) -> Result<Terms, ProjectError> {
    for _ in 0..MAX_TRIES {
        let lease = Lease::acquire(project, "_glossary", call)?;
        let old = read_text(file)?;
        let mut terms = parse(file, &old.text)?;
        let replaced = match translation {
            Some(translation) => terms.0.insert(term.into(), translation.into()),
            None => terms.0.shift_remove(term),
        };
        if replaced.as_ref().and_then(Value::as_str) == translation {
            return Ok(terms);
        }
        let bytes = old.encoding.encode(&shaped_like(&old.text, &terms));
        if bytes.len() > MAX_GLOSSARY_BYTES {
            let cause = format!("{file} would grow past the limit of {MAX_GLOSSARY_BYTES} bytes.");
            return Err(ProjectError::Config(cause));
        }
        let may_rename = || Ok::<_, ProjectError>(lease.renew()? && read_text(file)? == old);
        if file.write_if(&bytes, may_rename)? {
            return Ok(terms);
        }
    }
    Err(ProjectError::Unsettled(file.to_string()))
}

fn read_text(file: &Inside) -> Result<Text, ProjectError> {
    let absent = || format!("The glossary file {file} does not exist. Create it, holding {{}}.");
    let text = file.read_text(MAX_GLOSSARY_BYTES).map_err(ProjectError::unreadable_config)?;
    text.ok_or_else(|| ProjectError::Config(absent()))
}

fn parse(file: &Inside, text: &str) -> Result<Terms, ProjectError> {
    if is_blank(text) {
        return Ok(Terms::default());
    }
    // The first reading stops at the line of a value that is no string.
    serde_json::from_str::<HashMap<String, String>>(text)
        .and_then(|_| serde_json::from_str(text))
        .map_err(|error| ProjectError::ConfigMistake(Mistake::of_json(file.as_str(), &error)))
}

/// `terms` as JSON, with the indent, the line ends and the ending of `old`.
fn shaped_like(old: &str, terms: &Terms) -> String {
    let indent = old.find('"').map(|first| splice::indent_at(old, first));
    let indent = indent.filter(|indent| !indent.is_empty()).unwrap_or("  ");
    let mut json =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(indent.as_bytes()));
    // A map of strings always serialises.
    let _ = terms.0.serialize(&mut json);
    let json = String::from_utf8_lossy(&json.into_inner()).replace('\n', splice::line_end(old));
    json + old.rsplit_once('}').map_or("\n", |(_, ending)| ending)
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}
