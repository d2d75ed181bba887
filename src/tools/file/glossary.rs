//! The glossary for a document: the call's own terms, over those of a file or of the project.

use super::arguments::FileArguments;
use super::paths::VisiblePaths;
use crate::libretranslate::Client;
use crate::project::glossary::{self, Terms};
use crate::project::{Project, ProjectError, base_language, is_locale};
use crate::runtime::{Call, Failure, Settings, Warning};
use crate::tools::text::TermArgument;
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use crate::translate::Glossary;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

pub const EXPORT: Tool = Tool {
    name: "glossary_export",
    alias: None,
    title: "Export the glossary",
    description: "Returns the project's glossary as the text of a file. The translate command \
                  hands it to a sandbox that sees nothing of the project.",
    needs: Needs::Terminal,
    effect: Effect::ReadsFiles,
    params: &[],
    output: schema::of::<Exported>,
    text_part: None,
    run: export,
};

#[derive(Serialize, JsonSchema)]
struct Exported {
    /// Absent where there is no project.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

fn export(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let terms = project_terms(call.settings)?;
    result(Exported { text: terms.and_then(|terms| serde_json::to_string(&terms).ok()) })
}

/// The terms that a call has, before they are narrowed to one target language.
pub struct Glossaries<'r> {
    /// From a glossary file, or from the project.
    stored: Terms,
    /// From the call's arguments.
    given: &'r [TermArgument],
    /// Why the project's glossary does not apply.
    pub warning: Option<Warning>,
}

impl<'r> Glossaries<'r> {
    pub(super) fn read(
        call: Call,
        paths: VisiblePaths,
        request: &'r FileArguments,
    ) -> Result<Self, Failure> {
        let mut glossaries =
            Self { stored: Terms::default(), given: &request.glossary, warning: None };
        if let Some(path) = &request.glossary_file {
            glossaries.stored = glossary::read_file(&paths.visible(path)?)?;
            return Ok(glossaries);
        }
        // A document needs no project, so a broken one does not stop it.
        match project_terms(call.settings) {
            Ok(terms) => glossaries.stored = terms.unwrap_or_default(),
            Err(error) => {
                let message = format!("The project's glossary was not applied. {error}");
                glossaries.warning = Some(Warning::new("GLOSSARY_NOT_APPLIED", message));
            }
        }
        Ok(glossaries)
    }

    /// The glossary for one language, or `None` where there is no term at all.
    pub fn for_target(&self, call: Call, target: &str) -> Option<Glossary> {
        let given = self.given.iter().filter_map(TermArgument::to_term);
        if self.stored.terms().is_empty() && self.stored.kept_names().is_empty() {
            return if self.given.is_empty() { None } else { Some(Glossary::new(given)) };
        }
        let mut glossary = self.stored.for_locale(&locale_of(call, target));
        for term in given {
            glossary.add_overriding(term);
        }
        Some(glossary)
    }
}

/// A glossary lists its translations by code, and a target may be a name such as "German".
fn locale_of(call: Call, target: &str) -> String {
    let mut client = Client::new(call);
    if is_locale(target) || client.languages().is_err() {
        return target.into();
    }
    client.pair(None, target).target
}

/// The project's glossary, or `None` where the folder is no project.
fn project_terms(settings: &Settings) -> Result<Option<Terms>, ProjectError> {
    let project = match Project::open(settings) {
        Err(ProjectError::ConfigNotFound) => return Ok(None),
        opened => opened?,
    };
    let terms = glossary::read(&project)?;
    Ok(Some(tied_to_locales(&terms, &project.config.target_locales).unwrap_or(terms)))
}

/// A flat glossary names no language, but its translations are meant for the project's targets, and
/// a document may go into another. This gives the same glossary in the form that names `locales`,
/// or `None` if it has that form already.
fn tied_to_locales(terms: &Terms, locales: &[String]) -> Option<Terms> {
    let Terms::Flat(translations) = terms else { return None };
    let tied = |(source, target): (&str, &str)| {
        if source == target {
            return json!({ "source": source, "target": target });
        }
        let targets: Value = locales.iter().map(|locale| (base_language(locale), target)).collect();
        json!({ "source": source, "targets": targets })
    };
    let terms: Vec<_> = translations.iter().map(tied).collect();
    Terms::parse(&json!({ "version": 2, "terms": terms }).to_string()).ok()
}
