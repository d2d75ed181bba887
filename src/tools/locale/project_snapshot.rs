use crate::project::{Project, glossary};
use crate::runtime::Warning;
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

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
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output<'a> {
    source_locale: &'a str,
    target_locales: &'a [String],
    format: &'a str,
    files: Files<'a>,
    provider: Provider,
    config_source: &'a str,
    glossary: glossary::Indicator,
    /// About fields of the config that have no effect.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notices: &'a [Warning],
}

#[derive(Serialize, JsonSchema)]
struct Files<'a> {
    pattern: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct Provider {
    id: &'static str,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let project = Project::open(call.settings)?;
    // The shim checks the config through this tool, and a bad glossary is part of that.
    glossary::read(&project)?;
    let config = &project.config;
    result(Output {
        source_locale: &config.source_locale,
        target_locales: &config.target_locales,
        format: config.format.id(),
        files: Files { pattern: &config.files.pattern, source: config.files.source.as_deref() },
        provider: Provider { id: "libretranslate" },
        config_source: &config.path,
        glossary: glossary::indicator(&project),
        notices: &config.notices,
    })
}
