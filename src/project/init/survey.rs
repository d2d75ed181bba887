//! Which of a folder's files are catalogs, and which are translations of which.

use super::Wishes;
use super::names::{self, Naming};
use super::source::{Found, Obstacle, SourceFinder};
use crate::catalog::{self, Format};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::config::{LOCALE_TOKEN, LocaleStyle, PathPattern};
use crate::project::layout::{Route, Walk};
use crate::project::locale::{base_language, is_locale, language_of};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// A folder may by chance have this many names that are also languages.
const MAX_CHANCE_LOCALES: usize = 4;

/// Files whose paths differ only in a locale.
pub struct Family {
    pub naming: Naming,
    /// By locale, the file's path.
    pub files: BTreeMap<String, String>,
}

/// What a folder holds.
#[derive(Default)]
pub struct Survey {
    /// The most translated first.
    pub found: Vec<Found>,
    /// Families that cannot be covered, the most translated first.
    pub obstacles: Vec<Blocked>,
    /// Names that stand where a locale does, but are no language that we know.
    pub unknown_locales: Vec<String>,
    /// Every file that the walk met.
    pub walk: Walk,
}

/// A family that cannot be covered.
pub struct Blocked {
    pub pattern: String,
    /// Whether the files look like translations, where `id.ts` and `is.ts` are only two modules.
    pub is_likely: bool,
    pub obstacle: Obstacle,
}

impl Family {
    fn is_likely_translated(&self) -> bool {
        let has_english = self.files.keys().any(|locale| base_language(locale) == "en");
        self.files.len() > MAX_CHANCE_LOCALES
            || (self.files.len() > 1 && (has_english || names::is_about_text(&self.naming.pattern)))
    }
}

impl Survey {
    pub fn of(folder: &Folder, wishes: &Wishes) -> Result<Self, ProjectError> {
        let pattern = wishes.path_pattern()?;
        let route = match &pattern {
            Some(pattern) if wishes.has_wildcards() => Route::along(pattern, "*", false),
            Some(pattern) => Route::below(Naming::literal(pattern.fill(&[], LOCALE_TOKEN)).home()),
            None => Route::below(""),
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
        let finder = SourceFinder::new(folder, &files, wishes);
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

/// The formats whose files may end as `path` does.
pub fn formats_of(path: &str) -> impl Iterator<Item = &'static dyn Format> {
    let ending = ending(path);
    catalog::formats().filter(move |format| format.extensions().contains(&ending))
}

pub fn ending(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// A companion stands for its catalog, since it may be there alone.
fn main_file(path: &str) -> String {
    match path.strip_suffix(".stringsdict") {
        Some(stem) => format!("{stem}.strings"),
        None => path.into(),
    }
}

fn families_by_convention(files: &[String]) -> Vec<Family> {
    let mut families: BTreeMap<Naming, BTreeMap<String, String>> = BTreeMap::new();
    for path in files {
        let is_known = formats_of(path).next().is_some();
        // No pattern could spell a name with a star in it.
        if path.contains('*') || !(is_known || crate::catalog::unsupported_format(path).is_some()) {
            continue;
        }
        if let Some(naming) = names::naming_around(path) {
            families.entry(naming).or_default();
        }
        if !formats_of(path).any(Format::holds_all_locales) {
            for reading in names::readings(path) {
                families.entry(reading.naming).or_default().insert(reading.locale, path.clone());
            }
        }
    }
    families.into_iter().map(|(naming, files)| Family { naming, files }).collect()
}

fn families_of_pattern(pattern: &PathPattern, files: &[String]) -> Vec<Family> {
    let text = pattern.as_str();
    let is_android = text.ends_with(".xml") && text.split('/').any(|name| name == LOCALE_TOKEN);
    let style = if is_android { LocaleStyle::Android } else { LocaleStyle::Literal };
    let locale_of = |name: &str| style.read(name).filter(|locale| is_locale(locale));
    let mut families: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    if pattern.wildcards().is_empty() {
        families.entry(pattern.fill(&[], LOCALE_TOKEN)).or_default();
    }
    for path in files {
        if let Some(found) = pattern.find(path, &|name| locale_of(name).is_some()) {
            let family = families.entry(pattern.fill(&found.wildcards, LOCALE_TOKEN)).or_default();
            family.extend(locale_of(&found.locale).map(|locale| (locale, path.clone())));
        }
    }
    let family = |(pattern, files)| Family { naming: Naming { pattern, style }, files };
    families.into_iter().map(family).collect()
}
