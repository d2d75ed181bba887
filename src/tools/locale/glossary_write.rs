//! The tool `glossary_write`: set or delete a glossary term.

use super::glossary_get::Output;
use super::page::Pager;
use crate::project::Project;
use crate::project::glossary::{self, TermChange};
use crate::runtime::{Call, Failure};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "glossary_write",
    alias: Some("glossary.write"),
    title: "Set or delete a glossary term",
    description: "Sets one term in the project's glossary file, or deletes it. Give translation or \
                  delete: true. It holds from the next translation on. To keep a name \
                  untranslated, give it as its own translation. Returns the glossary's first page.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        Param::required(
            "term",
            ParamKind::Exact { max: MAX_TERM },
            "The term, in the source language.",
        ),
        Param::optional(
            "translation",
            ParamKind::Exact { max: MAX_TRANSLATION },
            "What it must become.",
        ),
        Param::optional("delete", ParamKind::Switch, "Removes the term."),
        Param::optional(
            "locale",
            ParamKind::Name,
            "Only for this target locale. Default: for all.",
        ),
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

/// verbatra's limits, in characters.
const MAX_TERM: usize = 200;
const MAX_TRANSLATION: usize = 2000;

#[derive(Deserialize)]
struct Input<'a> {
    term: Option<&'a str>,
    translation: Option<&'a str>,
    delete: Option<bool>,
    locale: Option<&'a str>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { term, translation, delete, locale } = arguments.parse()?;
    let term = term.filter(|term| !term.is_empty());
    let term = term.ok_or_else(|| ArgumentError::new("term", "it is required"))?;
    let refuse = |problem| Err(ArgumentError::new("translation", problem).into());
    let translation = match (translation, delete) {
        (None | Some(""), Some(true)) => None,
        (Some(_), Some(true)) => return refuse("leave it out when delete is true"),
        // verbatra removes a term that is given null for its translation.
        (None, None) if arguments.has("translation") => None,
        (None, _) => return refuse("give it, or pass delete: true"),
        (Some(translation), _) => Some(translation),
    };
    let project = Project::open(call.settings)?;
    if let Some(locale) = locale {
        glossary::check_locale(&project, locale)?;
    }
    let change = match (locale, delete) {
        (None, Some(true)) => TermChange::Remove,
        _ => TermChange::Translate { locale, translation },
    };
    let terms = glossary::write(&project, call, term, change)?;
    result(Output::new(call, &project, &terms, locale, Pager::new(arguments)?))
}
