//! The tool `entries_list`: list and search entries.

use super::listed_entry::{ListedEntry, WorkNeeded};
use super::page::EntryPage;
use super::query::SearchText;
use super::similar::SimilarityIndex;
use crate::project::{FileFailure, MAX_SETS, Project, Sources, Translations, glossary};
use crate::runtime::{Call, Failure, Warning};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use crate::translate::Glossary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};

/// For scripts, which have no ceiling on a result's size.
const MAX_LIMIT: u64 = 100_000;
/// Enough to show that files are broken. `status_check` names them all.
const MAX_WARNINGS: usize = 5;

pub const TOOL: Tool = Tool {
    name: "entries_list",
    alias: None,
    title: "List and search entries",
    description: "Lists entries with their source text and, for a locale, their translation, state \
                  and reasons for review. Pass nextCursor as cursor for more, also after a write.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[
        Param::optional(
            "locale",
            ParamKind::Name,
            "Default: the source alone, or with state all locales.",
        ),
        Param::optional("state", ParamKind::Choice(WorkNeeded::NAMES), "Default: any."),
        Param::optional("query", ParamKind::Prose, "Text to find in keys, sources or targets."),
        Param::optional("sets", ParamKind::Names { max: MAX_SETS }, "Default: all."),
        Param::optional(
            "context",
            ParamKind::Switch,
            "With locale: adds similar entries by people, and glossary terms.",
        ),
        Param::optional("limit", ParamKind::Number { min: 1, max: MAX_LIMIT }, "Default: 200."),
        Param::optional("cursor", ParamKind::Name, "From the page before."),
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    locale: Option<String>,
    state: Option<WorkNeeded>,
    query: Option<&'a str>,
    sets: Option<Vec<String>>,
    #[serde(default)]
    context: bool,
    limit: Option<usize>,
    cursor: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    entries: Vec<ListedEntry>,
    /// The terms that this page's sources use.
    #[serde(skip_serializing_if = "Option::is_none")]
    glossary: Option<Vec<UsedTerm>>,
    /// The matches on all pages.
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
    /// Files that could not be read, whose entries are not listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
struct UsedTerm {
    term: String,
    translation: String,
}

/// One search, and what it has found so far.
struct EntrySearch<'a> {
    input: &'a Input<'a>,
    query: SearchText,
    /// The names of the catalogs in the sets that were asked for.
    catalogs: HashSet<&'a str>,
    /// Present when context was asked for.
    glossary: Option<Glossary>,
    page: EntryPage<ListedEntry>,
    terms: BTreeSet<UsedTerm>,
    warnings: Vec<Warning>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let input: Input = arguments.parse()?;
    let project = Project::open(call.settings)?;
    let mut search = EntrySearch::new(&project, &input)?;
    // Similar entries come from all sets, whichever are listed.
    let sets = if search.glossary.is_some() { None } else { input.sets.as_deref() };
    let sources = Sources::read(&project, sets)?;
    if input.locale.is_none() && input.state.is_none() {
        search.add_sources(&sources);
    } else {
        let locales = input.locale.as_ref().map(std::slice::from_ref);
        sources.map_locales(locales, |translations| search.add_translations(translations))?;
    }
    result(search.finish())
}

impl<'a> EntrySearch<'a> {
    fn new(project: &'a Project, input: &'a Input<'a>) -> Result<Self, Failure> {
        let catalogs = project.catalogs_in(input.sets.as_deref())?;
        let glossary = match &input.locale {
            Some(locale) if input.context => {
                Some(glossary::in_force(project, project.locale(locale)?)?.terms)
            }
            _ => None,
        };
        Ok(Self {
            input,
            query: SearchText::new(input.query.unwrap_or_default()),
            catalogs: catalogs.into_iter().map(|catalog| catalog.name.as_str()).collect(),
            glossary,
            page: EntryPage::new(input.limit, input.cursor)?,
            terms: BTreeSet::new(),
            warnings: Vec::new(),
        })
    }

    fn add_sources(&mut self, sources: &Sources) {
        for failure in sources.failures() {
            self.warn_of(failure);
        }
        for source in sources.iter() {
            for entry in source.entries.iter().filter(|one| !one.is_ignored).map(|one| &one.entry) {
                if self.query.matches(source, &entry.key, &[&entry.value]) {
                    self.page.offer(|| {
                        ListedEntry::of_source(source.qualified(&entry.key).into(), entry)
                    });
                } else {
                    self.page.skip();
                }
            }
        }
    }

    fn add_translations(&mut self, translations: &Translations) {
        for failure in &translations.failures {
            self.warn_of(failure);
        }
        let has_context = self.glossary.is_some();
        let memory =
            if has_context { Some(SimilarityIndex::new(translations.memory())) } else { None };
        let Input { locale, state, .. } = self.input;
        for target in &translations.targets {
            if !self.catalogs.contains(target.source.catalog.name.as_str()) {
                continue;
            }
            for slot in target.slots() {
                let texts = [slot.source_entry().value.as_str(), slot.text().unwrap_or_default()];
                if !WorkNeeded::selects(*state, slot)
                    || !self.query.matches(target.source, &slot.key, &texts)
                {
                    self.page.skip();
                    continue;
                }
                let is_listed = self.page.offer(|| {
                    let mut entry = ListedEntry::of_slot(slot, *state, memory.as_ref());
                    if locale.is_none() {
                        entry.locale = Some(translations.locale.into());
                    }
                    entry
                });
                if is_listed {
                    self.note_terms(&slot.source_entry().value);
                }
            }
        }
    }

    fn note_terms(&mut self, source: &str) {
        let Some(glossary) = &self.glossary else { return };
        for term in glossary.found_in(source) {
            let used =
                UsedTerm { term: term.text().into(), translation: term.translation().into() };
            if !self.terms.contains(&used) {
                self.page.reserve(&used);
                self.terms.insert(used);
            }
        }
    }

    fn warn_of(&mut self, failure: &FileFailure) {
        let warning = Warning::new(failure.code, &failure.message);
        let is_new =
            self.catalogs.contains(failure.catalog.as_str()) && !self.warnings.contains(&warning);
        if is_new && self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    fn finish(self) -> Output {
        Output {
            glossary: if self.glossary.is_some() { Some(Vec::from_iter(self.terms)) } else { None },
            total: self.page.total,
            next_cursor: self.page.next_cursor(),
            entries: self.page.items,
            warnings: self.warnings,
        }
    }
}
