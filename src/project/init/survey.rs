//! Which of a folder's files are catalogs, and which are translations of which.

use super::InitOptions;
use super::family::{Family, families_by_convention, families_of_pattern, main_file};
use super::names::CatalogPattern;
use super::source::{FoundCatalog, Obstacle, SourceFinder};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::config::{LOCALE_TOKEN, PathPattern};
use crate::project::layout::{WalkRoute, WalkedFiles};
use crate::project::locale::{is_locale, language_of};
use std::cmp::Reverse;
use std::collections::HashSet;

/// What a folder holds.
#[derive(Default)]
pub struct Survey {
    /// The most translated first.
    pub found: Vec<FoundCatalog>,
    /// Families that cannot be covered, the most translated first.
    pub obstacles: Vec<Blocked>,
    /// Names that stand where a locale does, but are no language that we know.
    pub unknown_locales: Vec<String>,
    /// Every file that the walk met.
    pub walk: WalkedFiles,
}

/// A family that cannot be covered.
pub struct Blocked {
    pub pattern: String,
    /// Whether the files look like translations, so that the user should hear of them.
    pub is_likely: bool,
    pub obstacle: Obstacle,
}

impl Survey {
    /// Walks the folder, and finds its catalogs.
    pub fn of(folder: &Folder, options: &InitOptions) -> Result<Self, ProjectError> {
        let pattern = options.path_pattern()?;
        let route = match &pattern {
            Some(pattern) if options.has_wildcards() => WalkRoute::along(pattern, "*", false),
            Some(pattern) => {
                WalkRoute::below(CatalogPattern::literal(pattern.fill(&[], LOCALE_TOKEN)).home())
            }
            None => WalkRoute::below(""),
        };
        let walk = route.walk(folder).map_err(|error| ProjectError::Layout(error.to_string()))?;
        let mut files: Vec<_> = walk.files.iter().map(|path| main_file(path)).collect();
        files.sort();
        files.dedup();
        let mut families = match &pattern {
            Some(pattern) => families_of_pattern(pattern, &files),
            None => families_by_convention(&files),
        };
        // A file can be read in several ways, as `de/no.json` can. The largest family takes it.
        families.sort_by_key(|family| Reverse(family.files.len()));

        let mut survey = Self { walk, ..Self::default() };
        let finder = SourceFinder::new(folder, &files, options);
        let mut taken = HashSet::new();
        for family in &families {
            if family.files.values().any(|path| taken.contains(path)) {
                continue;
            }
            match finder.find(family) {
                Ok(Some(found)) if !taken.contains(&found.source_path) => {
                    taken.insert(found.source_path.clone());
                    taken.extend(survey.files_named_like(family, &files));
                    survey.found.push(found);
                }
                Ok(_) => {}
                Err(obstacle) => survey.obstacles.push(Blocked {
                    pattern: family.naming.pattern.clone(),
                    is_likely: family.is_likely_translated(),
                    obstacle,
                }),
            }
        }
        survey.drop_false_obstacles(&families, &taken);
        Ok(survey)
    }

    /// The sorted `files` that have any language tag in the place of the locale, known or not.
    fn files_named_like(&mut self, family: &Family, files: &[String]) -> Vec<String> {
        let naming = &family.naming;
        let Ok(pattern) = PathPattern::try_from(naming.pattern.clone()) else { return Vec::new() };
        let is_tag = |name: &str| {
            naming
                .style
                .read(name)
                .is_some_and(|one| is_locale(&one) || language_of(&one).is_some())
        };
        let start = naming.pattern.split(LOCALE_TOKEN).next().unwrap_or_default();
        let first = files.partition_point(|path| path.as_str() < start);
        let mut named = Vec::new();
        for path in files[first..].iter().take_while(|path| path.starts_with(start)) {
            let Some(found) = pattern.find(path, &is_tag) else { continue };
            let locale = naming.style.read(&found.locale).filter(|locale| !is_locale(locale));
            // Beside a lone file, as `fade_out` is beside `fade_in`, it is only another word.
            if family.files.len() > 1 && pattern.has_locale() {
                self.unknown_locales.extend(locale);
            }
            named.push(path.clone());
        }
        named
    }

    /// A family whose files found a place in another was only a wrong reading of them.
    fn drop_false_obstacles(&mut self, families: &[Family], taken: &HashSet<String>) {
        let is_misread = |family: &&Family| family.files.values().any(|path| taken.contains(path));
        let misread: HashSet<_> =
            families.iter().filter(is_misread).map(|family| &family.naming.pattern).collect();
        self.obstacles.retain(|blocked| !misread.contains(&blocked.pattern));
    }
}
