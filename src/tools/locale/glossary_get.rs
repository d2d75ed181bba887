//! The tool `glossary_get`: read the glossary.

use super::page::{CURSOR, LIMIT, PageInfo, Pager};
use crate::project::Project;
use crate::project::glossary::{self, GlossaryLocation, Terms};
use crate::runtime::redact::Redactor;
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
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
    params: &[
        Param::optional(
            "locale",
            ParamKind::Name,
            "Gives the translations for this target locale.",
        ),
        LIMIT,
        CURSOR,
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    locale: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    indicator: GlossaryLocation,
    /// Translations by term: the locale's, or with no locale those that all share.
    #[schemars(with = "BTreeMap<String, String>")]
    entries: Map<String, Value>,
    /// With no locale: by term, the translations that locales have of their own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    targets: BTreeMap<String, BTreeMap<String, String>>,
    /// By term, words that the locale must not use for it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    forbidden: BTreeMap<String, Vec<String>>,
    /// Names that stay as they are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    do_not_translate: Vec<String>,
    redacted_terms: Vec<String>,
    #[serde(flatten)]
    page: PageInfo,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale } = arguments.parse()?;
    let pager = Pager::new(arguments)?;
    let project = Project::open(call.settings)?;
    if let Some(locale) = locale {
        glossary::check_locale(&project, locale)?;
    }
    result(Output::new(call, &project, &glossary::read(&project)?, locale, pager))
}

impl Output {
    /// One page of `glossary`, as it is for `locale` or for all.
    pub fn new(
        call: Call,
        project: &Project,
        glossary: &Terms,
        locale: Option<&str>,
        mut pager: Pager,
    ) -> Self {
        let mut terms = glossary.terms();
        if let Some(locale) = locale {
            terms.retain(|term| {
                term.translation(Some(locale)).is_some() || !term.forbidden_in(locale).is_empty()
            });
        }
        let terms = pager.take(terms);
        let mut output = Self {
            indicator: glossary::indicator(project),
            entries: Map::new(),
            targets: BTreeMap::new(),
            forbidden: BTreeMap::new(),
            do_not_translate: owned(pager.take(glossary.kept_names())),
            redacted_terms: Vec::new(),
            page: pager.finish(),
        };
        let redactor = Redactor::for_users_text(call.settings);
        for term in &terms {
            output.add(term, locale, &redactor);
        }
        output
    }

    /// Adds one term. Results are redacted only in their values, and a term is a field's name here,
    /// so this redacts it itself.
    fn add(&mut self, term: &glossary::StoredTerm, locale: Option<&str>, redactor: &Redactor) {
        let shown = redactor.text(&term.source).into_owned();
        let translation = term.translation(locale);
        let own_translations = term.targets.iter().map(|(_, text)| text);
        let mut texts =
            [term.source.as_str()].into_iter().chain(translation).chain(own_translations);
        if texts.any(|text| redactor.text(text) != text) {
            self.redacted_terms.push(shown.clone());
        }
        if let Some(translation) = translation {
            self.entries.insert(shown.clone(), redactor.text(translation).into());
        }
        let forbidden = locale.map(|locale| term.forbidden_in(locale)).unwrap_or_default();
        if !forbidden.is_empty() {
            self.forbidden.insert(shown, owned(forbidden));
        } else if locale.is_none() && !term.targets.is_empty() {
            let targets = term.targets.iter().map(|(locale, text)| (locale.into(), text.into()));
            self.targets.insert(shown, targets.collect());
        }
    }
}

fn owned(texts: Vec<&str>) -> Vec<String> {
    texts.into_iter().map(String::from).collect()
}
