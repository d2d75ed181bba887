//! A page is written with the headings that the other pages have at that moment. When a heading is
//! translated or corrected later, the pages that link to it are written once more.

use crate::project::config::SetFormat;
use crate::project::file_failure::FileFailure;
use crate::project::save::{Save, SavePlan, SaveScope};
use crate::project::state::{Sources, Target};
use crate::project::{Project, ProjectError};
use crate::runtime::Call;

/// Mends the links to the headings that this call has changed in `locale`. Gives the pages that
/// could not be written.
pub fn mend_links(
    project: &Project,
    locale: &str,
    call: Call,
) -> Result<Vec<FileFailure>, ProjectError> {
    if !project.sites.has_new_headings(locale) {
        return Ok(Vec::new());
    }
    project.sites.expire(locale);
    let pages = project.catalogs().iter().filter(|page| {
        matches!(page.set.format, SetFormat::Document(_)) && page.set.target(locale).is_some()
    });
    let sources = Sources::of(project, pages.collect());
    let translations = sources.translations(locale)?;
    let due = translations.targets.iter().filter(|target| needs_only_mending(target));
    let sources: Vec<_> = due.map(|target| target.source).collect();
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let save = Save { project, sources, locale, scope: SaveScope::Locale };
    let saved = save.commit(call, |_| (SavePlan::default(), ()))?;
    Ok(saved.unsaved.into_failures())
}

/// As `mend_links`, after an edit. The edit is saved already, so a failure here is not reported,
/// and `check` shows the pages that are left.
pub fn mend_links_after_edit(project: &Project, locale: &str, call: Call) {
    let _ = mend_links(project, locale, call);
}

/// Whether `target` is outdated although its paragraphs are the same. A page that has gained or
/// lost some waits for a sync, which reports them.
fn needs_only_mending(target: &Target) -> bool {
    target.is_outdated
        && target.orphans.is_empty()
        && target.slots().all(|slot| slot.text().is_some())
}
