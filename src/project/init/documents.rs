//! The sets of documents that go into a new config.

use super::InitOptions;
use super::grouping::PlannedSet;
use super::new_config::{NewFiles, NewSet};
use super::source::DEFAULT_SOURCE;
use crate::folder::Folder;
use crate::project::config::LocaleStyle;
use crate::project::pages::{self, FoundPages};

/// One group for each set of pages among `files`. `--format` and `--pattern` name a catalog, so
/// with either, pages count only on request.
pub fn groups(folder: &Folder, files: &[String], options: &InitOptions) -> Vec<PlannedSet> {
    if !options.docs && (options.format.is_some() || options.pattern.is_some()) {
        return Vec::new();
    }
    let source_locale = options.source.as_deref().unwrap_or(DEFAULT_SOURCE);
    let group = |FoundPages { format, source, pattern, flavor, locales }| {
        let files = NewFiles {
            pattern,
            locale_style: LocaleStyle::Literal,
            source: Some(source),
            exclude: Vec::new(),
        };
        let sources = files.source.iter().cloned().collect();
        let flavor = flavor.map(|flavor| flavor.name().into());
        PlannedSet {
            set: NewSet { flavor, ..NewSet::new(format, files, source_locale, locales) },
            sources,
        }
    };
    pages::find(folder, files, options.docs, source_locale).into_iter().map(group).collect()
}

/// A site that has no translations yet gets the languages of the rest of the project.
pub fn share_targets(pages: &mut [PlannedSet], catalogs: &[PlannedSet]) {
    let all = catalogs.iter().chain(&*pages).map(|group| &group.set.target_locales);
    let most = all.max_by_key(|locales| locales.len()).cloned().unwrap_or_default();
    for PlannedSet { set, .. } in
        pages.iter_mut().filter(|group| group.set.target_locales.is_empty())
    {
        set.target_locales =
            most.iter().filter(|one| **one != set.source_locale).cloned().collect();
    }
}
