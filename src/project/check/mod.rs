//! `check`: how complete and how sound each locale is, with the place of each finding.

pub mod doctor;
mod inspection;
pub mod notices;
mod report;

pub use inspection::problems_of;
pub use report::{CheckReport, DEFAULT_FAULTS, FindingKind, Problem};

use super::lock::Lock;
use super::state::{Slot, SlotState, Source, Sources, Target, Translations};
use super::verbatra::utf16_order;
use super::{Project, ProjectError, Selection};
use crate::runtime::{NAME, Warning};
use inspection::{Inspection, locate};
use report::{Coverage, FileLine, Finding, LocaleReport, SetReport};

/// Of each kind in each locale. A new locale can lack every key.
const MAX_FINDINGS: usize = 200;

/// Reports every locale and set of `selection`, also where files are broken.
pub fn check(
    project: &Project,
    selection: &Selection,
    fail_on: &[FindingKind],
) -> Result<CheckReport, ProjectError> {
    let sources = Sources::of(project, project.catalogs_in(selection.sets.as_deref())?);
    let lock = Lock::open(project)?;
    let (mut locales, mut sets) = (Vec::new(), Vec::new());
    let mut notices = project.config.notices.clone();
    notices.extend(notices::empty_sources(sources.iter()));
    for locale in sources.locales(selection.locales.as_deref())? {
        let translations = sources.translations_with_lock(&lock, locale);
        notices.extend(notices::forms_left_out(&translations));
        locales.push(check_locale(&sources, &translations, fail_on, &mut sets, &mut notices));
    }
    notices.extend(without_baseline(&locales));
    let has = |fault: &FindingKind| locales.iter().any(|report| report.coverage.count(*fault) > 0);
    let (in_sync, passed) = (!DEFAULT_FAULTS.iter().any(has), !fail_on.iter().any(has));
    Ok(CheckReport { in_sync, passed, fail_on: fail_on.into(), locales, sets, notices })
}

fn without_baseline(locales: &[LocaleReport]) -> Option<Warning> {
    let unrecorded = locales.iter().filter(|report| !report.has_baseline);
    let names: Vec<_> = unrecorded.map(|report| report.coverage.locale.as_str()).collect();
    if names.is_empty() {
        return None;
    }
    let message = format!(
        "No baseline for {}, so a change of the source cannot show as stale there. Run \
         `{NAME} baseline`, and commit the lock.",
        names.join(", ")
    );
    Some(Warning::new("NO_BASELINE", message))
}

/// Reports one locale, and adds its share to `sets` and `notices`.
fn check_locale(
    sources: &Sources,
    translations: &Translations,
    fail_on: &[FindingKind],
    sets: &mut Vec<SetReport>,
    notices: &mut Vec<Warning>,
) -> LocaleReport {
    let mut coverage = Coverage { locale: translations.locale.into(), ..Coverage::default() };
    let mut add = |set: Option<&String>, part: Coverage| {
        coverage += &part;
        *set_coverage(sets, set, translations.locale) += &part;
    };
    let mut problems = Vec::new();
    let mut copies = Vec::new();
    for target in &translations.targets {
        let mut found = Inspection::of(target);
        found.problems.extend(emptied_source(sources, target));
        add(target.source.set().name.as_ref(), found.coverage(target));
        problems.extend(found.problems);
        copies.extend(found.copies);
    }
    for failure in &translations.failures {
        let source = sources.iter().find(|source| source.catalog.name == failure.catalog);
        let total = source.map_or(0, |source| source.entries.len());
        let catalog = sources.project.catalogs().iter().find(|one| one.name == failure.catalog);
        // A broken lock fails all of a locale's catalogs, and is listed only once.
        let is_new =
            problems.iter().all(|one| one.location.file != failure.file || !one.key.is_empty());
        let part = Coverage { total, broken: usize::from(is_new), ..Coverage::default() };
        add(catalog.and_then(|catalog| catalog.set.name.as_ref()), part);
        if is_new {
            problems.push(Problem::of_file(failure));
        }
    }
    problems.sort_by(|one, other| utf16_order(&one.key, &other.key));

    if let Some(keys) = notices::named(copies.iter().map(|slot| slot.qualified_key())) {
        let message =
            format!("In {}, these are only copies of the source: {keys}.", coverage.locale);
        notices.push(Warning::new("COPIES_OF_SOURCE", message));
    }
    let found = fail_on.iter().filter(|fault| coverage.count(**fault) > 0);
    LocaleReport {
        has_baseline: translations.targets.iter().all(has_baseline),
        copies: copies.len(),
        problems,
        findings: found.flat_map(|fault| findings(translations, *fault)).collect(),
        coverage,
    }
}

/// Reports a source that seems to have been emptied by mistake: its target still has keys, or the
/// whole project has none. Any other may well be an empty namespace.
fn emptied_source(sources: &Sources, target: &Target) -> Option<Problem> {
    let is_empty = |source: &Source| source.entries.is_empty() && source.document.is_none();
    let is_suspect = || target.orphans().next().is_some() || sources.iter().all(is_empty);
    if !is_empty(target.source) || !is_suspect() {
        return None;
    }
    let file = target.source.catalog.name.clone();
    let details = vec![format!("The source {file} is empty.")];
    Some(Problem {
        key: String::new(),
        reason: "file",
        details,
        location: FileLine { file, line: 1 },
    })
}

/// The first entries that are missing, stale or unreviewed. Broken ones are listed as problems.
fn findings(translations: &Translations, fault: FindingKind) -> Vec<Finding> {
    let applies = |slot: &&Slot| match fault {
        FindingKind::Missing => slot.state() == SlotState::Missing,
        FindingKind::Stale => slot.state() == SlotState::Stale,
        FindingKind::Unreviewed => slot.is_unreviewed(),
        FindingKind::Broken => false,
    };
    let is_pending = |slot: &Slot| matches!(slot.state(), SlotState::Missing | SlotState::Stale);
    let mut findings = Vec::new();
    for target in &translations.targets {
        // An outdated page is named as a whole where none of its paragraphs can be.
        if fault == FindingKind::Stale && target.is_outdated && !target.slots().any(is_pending) {
            let location = FileLine { file: target.path.clone(), line: 1 };
            findings.push(Finding {
                state: fault,
                key: target.source.catalog.name.clone(),
                location,
            });
        }
        let room = MAX_FINDINGS.saturating_sub(findings.len());
        for slot in target.slots().filter(applies).take(room) {
            let location = locate(target, slot);
            findings.push(Finding { state: fault, key: slot.qualified_key(), location });
        }
    }
    findings.truncate(MAX_FINDINGS);
    findings
}

/// Whether the lock knows any of the target's translations, or it has none.
fn has_baseline(target: &Target) -> bool {
    target.slots().any(|slot| slot.is_recorded) || target.slots().all(|slot| slot.text().is_none())
}

/// The figures of the set `name` in `locale`, which are added to `sets` if they are not there.
fn set_coverage<'s>(
    sets: &'s mut Vec<SetReport>,
    name: Option<&String>,
    locale: &str,
) -> &'s mut Coverage {
    let position = sets.iter().position(|set| set.name.as_ref() == name).unwrap_or_else(|| {
        sets.push(SetReport { name: name.cloned(), locales: Vec::new() });
        sets.len() - 1
    });
    let locales = &mut sets[position].locales;
    if locales.last().is_none_or(|last| last.locale != locale) {
        locales.push(Coverage { locale: locale.into(), ..Coverage::default() });
    }
    let last = locales.len() - 1;
    &mut locales[last]
}
