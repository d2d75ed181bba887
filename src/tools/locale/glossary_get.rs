use super::page::{CURSOR, LIMIT, Page, Pager};
use crate::project::Project;
use crate::project::glossary::{self, Indicator, Terms};
use crate::runtime::redact::Redactor;
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Map;
use serde_json::Value;
use std::collections::BTreeMap;

pub const TOOL: Tool = Tool {
    name: "glossary_get",
    alias: Some("glossary.get"),
    title: "Read the glossary",
    description: "Returns the project's glossary: terms, and the translation that each must get. \
                  Follow it when you write translations yourself. Terms in redactedTerms hold \
                  something that looks like a secret, and are not shown as they are stored.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LIMIT, CURSOR],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    indicator: Indicator,
    #[schemars(with = "BTreeMap<String, String>")]
    entries: Map<String, Value>,
    redacted_terms: Vec<String>,
    #[serde(flatten)]
    page: Page,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let pager = Pager::new(arguments)?;
    let project = Project::open(call.settings)?;
    result(Output::new(call, &project, &glossary::read(&project)?, pager))
}

impl Output {
    pub fn new(call: Call, project: &Project, terms: &Terms, mut pager: Pager) -> Self {
        // Terms are field names here, which the redaction of results leaves alone.
        let redactor = Redactor::new(call.settings);
        let (mut entries, mut redacted_terms) = (Map::new(), Vec::new());
        for (term, translation) in pager.take(terms.iter()) {
            let (safe_term, safe_translation) = (redactor.text(term), redactor.text(translation));
            if safe_term != term || safe_translation != translation {
                redacted_terms.push(safe_term.to_string());
            }
            entries.insert(safe_term.into(), safe_translation.into());
        }
        let indicator = glossary::indicator(project);
        Self { indicator, entries, redacted_terms, page: pager.finish() }
    }
}
