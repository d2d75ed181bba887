//! What `init` assumed and what it left out, in sentences.

use super::choice::ChosenCatalogs;
use super::grouping::PlannedSet;
use super::source::{FoundCatalog, SourceKind};
use super::survey::Survey;
use super::{InitOptions, names};
use std::collections::{BTreeSet, HashSet};

/// Enough to see what kind of files a note is about.
const MAX_LISTED: usize = 12;
const AGAIN: &str = "run init again with --force";

/// The notes for the user. The catalogs that `survey` found are in `choice` by now.
pub fn notes(
    survey: &Survey,
    choice: &ChosenCatalogs,
    groups: &[PlannedSet],
    options: &InitOptions,
) -> Vec<String> {
    let mut notes = assumptions(&choice.chosen, options);
    for error in choice.chosen.iter().filter_map(|found| found.entries.as_ref().err()) {
        notes.push(format!("This source is in the config, but cannot be read yet: {error}"));
    }
    let covered: HashSet<_> = groups.iter().flat_map(|group| &group.sources).collect();
    let left_out = choice.others.iter().filter(|found| !covered.contains(&found.source_path));
    notes.extend(omissions(&left_out.collect::<Vec<_>>()));
    let blocked = survey.obstacles.iter().filter(|blocked| blocked.is_likely);
    for blocked in blocked.take(MAX_LISTED) {
        notes.push(format!("Left out {}, which {}.", blocked.pattern, blocked.obstacle));
    }
    if options.targets.is_none()
        && let Some(names) = listed(survey.unknown_locales.iter().map(String::as_str))
    {
        notes.push(format!("Left out {names}. Add to targetLocales those that are languages."));
    }
    if survey.walk.is_cut_short {
        notes.push("The folder is too large to search in full. Pass --pattern for more.".into());
    }
    notes
}

fn assumptions(chosen: &[FoundCatalog], options: &InitOptions) -> Vec<String> {
    let mut notes = Vec::new();
    let assumed: Vec<_> = chosen.iter().filter(|found| found.is_source_assumed).collect();
    if let Some(first) = assumed.first() {
        let more = if assumed.len() > 1 { " and its like" } else { "" };
        notes.push(format!(
            "Took {}{more} as the source, in the language {}. If that is wrong, {AGAIN} and \
             --source.",
            first.source_path, first.source_locale
        ));
    }
    if let Some(derived) = chosen.iter().find(|found| found.source_kind == SourceKind::Derived) {
        notes.push(format!(
            "There is no {}, so the source is the original text in the translations, taken to be \
             in {}.",
            derived.source_path, derived.source_locale
        ));
    }
    let json = chosen.iter().filter(|found| found.source_path.ends_with(".json"));
    if options.format.is_none()
        && let Some(formats) = listed(json.map(|found| found.format.id()))
    {
        notes.push(format!(
            "Judged the JSON to be {formats}. If another library reads it, change the config's \
             format, or {AGAIN} and --format."
        ));
    }
    notes
}

fn omissions(left_out: &[&FoundCatalog]) -> Vec<String> {
    let (mut aside, mut empty, mut untranslated) = (Vec::new(), Vec::new(), Vec::new());
    for found in left_out {
        let path = found.source_path.as_str();
        if !found.has_entries() {
            if !found.targets.is_empty() {
                empty.push(path);
            }
        } else if let Some(folder) = names::side_folder(path) {
            aside.push(folder);
        } else if !found.is_doubtful() {
            untranslated.push(path);
        }
    }
    let kinds = [
        (untranslated, "no translations were found. Add a set where one is needed"),
        (aside, "tests, examples or settings"),
        (empty, "no strings were found"),
    ];
    let note = |(paths, why): (Vec<&str>, _)| Some(format!("Left out {}: {why}.", listed(paths)?));
    kinds.into_iter().filter_map(note).collect()
}

/// Each once, in order. `None` where there is nothing to list.
fn listed<'a>(items: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let items: Vec<_> = BTreeSet::from_iter(items).into_iter().collect();
    match items.len() {
        0 => None,
        1..=MAX_LISTED => Some(items.join(", ")),
        all => Some(format!("{} and {} more", items[..MAX_LISTED].join(", "), all - MAX_LISTED)),
    }
}
