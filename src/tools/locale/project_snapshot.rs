//! The tool `project_snapshot`: describe the locale project.

use crate::project::{Project, Set, glossary};
use crate::runtime::{Call, Failure, Warning};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "project_snapshot",
    alias: Some("project.snapshot"),
    title: "Describe the locale project",
    description: "Start here for work on the project's locale files. Returns the source and target \
                  locales, the file format and pattern, and where the config and the glossary are. \
                  It fails if the config is absent or wrong, and says how to mend it.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[],
    output: schema::of::<Snapshot>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot<'a> {
    source_locale: &'a str,
    target_locales: &'a [String],
    /// The first set's, if there are several.
    format: &'a str,
    /// The first set's, if there are several.
    files: FilesSummary<'a>,
    /// Absent where the config is one pattern for one catalog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sets: Vec<SetSummary<'a>>,
    provider: ProviderSummary,
    config_source: &'a str,
    glossary: glossary::GlossaryLocation,
    /// About fields of the config that have no effect.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notices: &'a [Warning],
}

#[derive(Serialize, JsonSchema)]
struct FilesSummary<'a> {
    pattern: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SetSummary<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    format: &'a str,
    files: FilesSummary<'a>,
    /// How many source files it has.
    catalogs: usize,
    /// Only where it is not the project's.
    #[serde(skip_serializing_if = "Option::is_none")]
    source_locale: Option<&'a str>,
    /// Only where they are not the project's.
    #[serde(skip_serializing_if = "Option::is_none")]
    target_locales: Option<&'a [String]>,
}

#[derive(Serialize, JsonSchema)]
struct ProviderSummary {
    id: &'static str,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let project = Project::open(call.settings)?;
    // The shim checks the config through this tool, and a bad glossary is part of that.
    glossary::read(&project)?;
    project.check_links()?;
    result(Snapshot::of(&project))
}

impl<'a> Snapshot<'a> {
    /// What the config of `project` says.
    pub fn of(project: &'a Project) -> Self {
        let config = &project.config;
        let first = &project.catalogs()[0].set;
        let mut sets = Vec::new();
        if !config.is_one_catalog() {
            sets.extend(config.sets.iter().map(|set| SetSummary::new(project, set)));
        }
        Self {
            source_locale: &config.source_locale,
            target_locales: &config.target_locales,
            format: first.format.id(),
            files: FilesSummary::of(first),
            sets,
            provider: ProviderSummary { id: "libretranslate" },
            config_source: &config.path,
            glossary: glossary::indicator(project),
            notices: &config.notices,
        }
    }
}

impl<'a> FilesSummary<'a> {
    fn of(set: &'a Set) -> Self {
        let source = set.files.source.as_ref().map(|source| source.as_str());
        Self { pattern: set.files.pattern.as_str(), source }
    }
}

impl<'a> SetSummary<'a> {
    fn new(project: &Project, set: &'a Rc<Set>) -> Self {
        let has_own_source = set.source_locale != project.config.source_locale;
        let has_own_targets = set.target_locales != project.config.target_locales;
        Self {
            name: set.name.as_deref(),
            format: set.format.id(),
            files: FilesSummary::of(set),
            catalogs: project.catalogs().iter().filter(|one| Rc::ptr_eq(&one.set, set)).count(),
            source_locale: if has_own_source { Some(&set.source_locale) } else { None },
            target_locales: if has_own_targets { Some(&set.target_locales) } else { None },
        }
    }
}
