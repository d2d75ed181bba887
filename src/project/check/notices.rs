//! What a run and `check` say about a project that is no failure.

use crate::message::plural::LocaleForms;
use crate::project::state::{Slot, Source, Target, Translations};
use crate::runtime::Warning;

/// Enough names to see what is meant.
const MAX_NAMED: usize = 10;

/// The notices that a run gives for one locale.
pub fn of_locale(translations: &Translations) -> Vec<Warning> {
    let sources = translations.targets.iter().map(|target| target.source);
    let notices =
        [empty_sources(sources.clone()), skipped_prose(sources), forms_left_out(translations)];
    notices.into_iter().flatten().collect()
}

/// The first page's warning in full, and the names of the other pages that have one.
fn skipped_prose<'a>(sources: impl Iterator<Item = &'a Source<'a>>) -> Option<Warning> {
    let mut warned = sources.filter_map(|source| {
        Some((&source.catalog.name, source.document.as_ref()?.warnings().first()?))
    });
    let (page, first) = warned.next()?;
    let others = named(warned.map(|(page, _)| page.clone()));
    let others = others.map(|names| format!(" The same holds for {names}.")).unwrap_or_default();
    Some(Warning::new(&first.code, format!("{page}: {}{others}", first.message)))
}

/// Names the sources that have no entry.
pub fn empty_sources<'a>(sources: impl Iterator<Item = &'a Source<'a>>) -> Option<Warning> {
    let empty = sources.filter(|source| source.entries.is_empty() && source.document.is_none());
    let names = named(empty.map(|source| source.catalog.name.clone()))?;
    Some(Warning::new(
        "SOURCE_EMPTY",
        format!("An empty source has nothing to translate: {names}."),
    ))
}

/// Names the plural forms that a locale lacks because `generatePlurals` is false.
pub fn forms_left_out(translations: &Translations) -> Option<Warning> {
    let mut slots = Vec::new();
    for target in &translations.targets {
        if !target.source.set().generate_plurals {
            slots.extend(target.slots.left_out());
            slots.extend(with_branches_left_out(target));
        }
    }
    let names = named(slots.into_iter().map(Slot::qualified_key))?;
    let message = format!(
        "generatePlurals is false, so plural forms that {} needs are left out: {names}.",
        translations.locale
    );
    Some(Warning::new("PLURAL_FORMS_LEFT_OUT", message))
}

/// The entries that hold a plural inside their string, to which a run adds no branches. A person
/// may have added them, so people's values are not named.
fn with_branches_left_out<'t, 's>(target: &'t Target<'s>) -> impl Iterator<Item = &'t Slot<'s>> {
    let forms = LocaleForms::new(target.locale);
    target.slots().filter(move |slot| {
        slot.text_by_person().is_none() && slot.translated_from.message.lacks_categories_of(&forms)
    })
}

/// The first few of `names` and the number of the others, or `None` where there are none.
pub fn named(mut names: impl Iterator<Item = String>) -> Option<String> {
    let first: Vec<_> = names.by_ref().take(MAX_NAMED).collect();
    if first.is_empty() {
        return None;
    }
    match names.count() {
        0 => Some(first.join(", ")),
        more => Some(format!("{} and {more} more", first.join(", "))),
    }
}
