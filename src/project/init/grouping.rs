//! Catalogs gathered into few sets, by wildcards that match them and nothing else.

use super::choice::{ChosenCatalogs, holds_main_strings};
use super::family::ending;
use super::names::{self, SEPARATORS};
use super::new_config::{NewFiles, NewSet};
use super::source::{FoundCatalog, SourceKind};
use crate::folder::{Folder, file_name};
use crate::project::config::{LOCALE_TOKEN, LocaleStyle, PathPattern};
use crate::project::layout;
use crate::project::locale::plain_locale;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Up to this many folders each get a set, with a name and languages of their own. More than that
/// are taken for the modules of one app, and share a set.
const MAX_SEPARATE_HOMES: usize = 6;
/// A wildcard that needs more exceptions is the wrong one.
const MAX_EXCLUSIONS: usize = 40;

/// What catalogs must have in common to share a set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SetTraits<'f> {
    format: &'static str,
    ending: &'f str,
    style: LocaleStyle,
    source_locale: &'f str,
    has_bare_source: bool,
    /// The pattern's names that hold the locale, with `*` for their other words.
    locale_names: Vec<String>,
    /// Android's `strings` and `arrays` cannot share `*.xml`, which also matches `colors.xml`.
    first_word: &'f str,
}

/// A set, and the sources that it covers.
pub struct PlannedSet {
    pub set: NewSet,
    pub sources: Vec<String>,
}

/// Makes sets of catalogs that are alike.
struct Grouping<'a> {
    folder: &'a Folder,
    /// Untranslated sources that a wildcard may take in.
    welcome: HashSet<&'a str>,
}

/// Sets that together cover each chosen catalog once.
pub fn groups(folder: &Folder, choice: &ChosenCatalogs) -> Vec<PlannedSet> {
    let mut alike: BTreeMap<_, Vec<&FoundCatalog>> = BTreeMap::new();
    for found in &choice.chosen {
        alike.entry(SetTraits::of(found)).or_default().push(found);
    }
    let mut groups = Vec::new();
    for (likeness, members) in alike {
        let is_welcome = |other: &&FoundCatalog| {
            other.has_entries()
                && holds_main_strings(other)
                && names::side_folder(&other.source_path).is_none()
                && SetTraits::of(other) == likeness
        };
        let welcome = choice.others.iter().filter(is_welcome).map(|one| one.source_path.as_str());
        groups.extend(Grouping { folder, welcome: welcome.collect() }.split(&members));
    }
    groups.sort_by(|one, other| one.set.files.pattern.cmp(&other.set.files.pattern));
    groups
}

impl<'f> SetTraits<'f> {
    fn of(found: &'f FoundCatalog) -> Self {
        let pattern = &found.naming.pattern;
        let locale_names = pattern.split('/').filter(|name| name.contains(LOCALE_TOKEN));
        Self {
            format: found.format.id(),
            ending: ending(pattern),
            style: found.naming.style,
            source_locale: &found.source_locale,
            has_bare_source: found.source_kind == SourceKind::Bare,
            locale_names: locale_names.map(|name| any_name_like(name, "")).collect(),
            first_word: first_word(found),
        }
    }
}

impl Grouping<'_> {
    /// The sets for `members`: one for each folder, or one for all where the folders are many.
    fn split(&self, members: &[&FoundCatalog]) -> Vec<PlannedSet> {
        let mut by_home: BTreeMap<_, Vec<&FoundCatalog>> = BTreeMap::new();
        for found in members {
            by_home.entry(found.naming.home()).or_default().push(found);
        }
        if by_home.len() > MAX_SEPARATE_HOMES
            && let Some(group) = self.merged(members)
        {
            return vec![group];
        }
        let mut groups = Vec::new();
        for neighbours in by_home.values() {
            match self.merged(neighbours) {
                Some(group) => groups.push(group),
                None => groups.extend(neighbours.iter().map(|found| alone(found))),
            }
        }
        groups
    }

    /// One set with wildcards for all `members`, if there is one that serves.
    fn merged(&self, members: &[&FoundCatalog]) -> Option<PlannedSet> {
        let [first, _, ..] = members else { return None };
        let patterns: Vec<_> = members.iter().map(|found| &*found.naming.pattern).collect();
        let pattern = generalised(&patterns, first_word(first));
        let mut set = NewSet { target_locales: all_targets(members)?, ..alone(first).set };
        set.files.source = match first.source_kind {
            SourceKind::Bare => Some(source_pattern(&pattern, members)?),
            SourceKind::InPattern | SourceKind::Derived => None,
        };
        set.files.pattern = pattern;

        // What the wildcards really match is asked of the code that will read the config.
        let matched = layout::source_paths(self.folder, &set.resolvable()?)?;
        let wanted: HashSet<_> = members.iter().map(|found| found.source_path.as_str()).collect();
        let (sources, strays): (Vec<_>, Vec<_>) = matched.into_iter().partition(|path| {
            wanted.contains(path.as_str()) || self.welcome.contains(path.as_str())
        });
        let covered = sources.iter().filter(|path| wanted.contains(path.as_str())).count();
        set.files.exclude = exclusions(&strays, &sources);
        let serves = covered == wanted.len() && set.files.exclude.len() <= MAX_EXCLUSIONS;
        if serves { Some(PlannedSet { set, sources }) } else { None }
    }
}

/// A set without wildcards, for one catalog.
fn alone(found: &FoundCatalog) -> PlannedSet {
    let has_bare_source = found.source_kind == SourceKind::Bare;
    let files = NewFiles {
        pattern: found.naming.pattern.clone(),
        locale_style: found.naming.style,
        source: if has_bare_source { Some(found.source_path.clone()) } else { None },
        exclude: Vec::new(),
    };
    let set = NewSet::new(found.format.id(), files, &found.source_locale, found.targets.clone());
    PlannedSet { set, sources: vec![found.source_path.clone()] }
}

/// `None` where two catalogs spell one locale differently, which one set cannot do.
fn all_targets(members: &[&FoundCatalog]) -> Option<Vec<String>> {
    let all: BTreeSet<_> = members.iter().flat_map(|found| &found.targets).collect();
    let languages: HashSet<_> = all.iter().map(|locale| plain_locale(locale)).collect();
    if languages.len() < all.len() {
        return None;
    }
    Some(all.into_iter().cloned().collect())
}

/// The `files.exclude` that leaves out `strays`, the files that a wildcard matches unwanted. A
/// folder of tests is named once for all that is in it.
fn exclusions(strays: &[String], sources: &[String]) -> Vec<String> {
    let holds_a_source =
        |folder: &str| sources.iter().any(|path| path.starts_with(&format!("{folder}/")));
    let exclusion = |path: &'_ String| -> String {
        names::side_folder(path).filter(|folder| !holds_a_source(folder)).unwrap_or(path).into()
    };
    strays.iter().map(exclusion).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The `files.source` whose wildcards, filled as those of `pattern` are, give each member's source.
fn source_pattern(pattern: &str, members: &[&FoundCatalog]) -> Option<String> {
    let targets = PathPattern::try_from(pattern.to_owned()).ok()?;
    let gives_every_source = |text: &String| {
        let Ok(sources) = PathPattern::try_from(text.clone()) else { return false };
        members.iter().all(|found| {
            let filled = targets.find(&found.naming.pattern, &|name| name == LOCALE_TOKEN);
            filled.is_some_and(|filled| sources.fill(&filled.wildcards, "") == found.source_path)
        })
    };
    let paths: Vec<_> = members.iter().map(|found| found.source_path.as_str()).collect();
    let mut candidates = names::without_locale(pattern);
    candidates.push(generalised(&paths, ""));
    candidates.into_iter().find(gives_every_source)
}

/// A pattern that matches all `paths`, and keeps what they have in common.
fn generalised(paths: &[&str], first_word: &str) -> String {
    let (mut above, mut locale_folders, mut below, mut files) = (vec![], vec![], vec![], vec![]);
    for path in paths {
        let mut folders: Vec<_> = path.split('/').collect();
        files.extend(folders.pop());
        if let Some(at) = folders.iter().position(|name| name.contains(LOCALE_TOKEN)) {
            below.push(folders.split_off(at + 1));
            locale_folders.extend(folders.pop());
        }
        above.push(folders);
    }
    let mut names = common_folders(&above);
    names.extend(locale_folders.first());
    names.extend(common_folders(&below));
    let file = match files.split_first() {
        Some((first, others)) if others.iter().all(|other| other == first) => first.to_string(),
        Some((first, _)) => any_name_like(first, first_word),
        None => String::new(),
    };
    names.push(&file);
    names.join("/")
}

/// The folders with which all `paths` start and end, with `**` between them where they differ.
fn common_folders<'p>(paths: &[Vec<&'p str>]) -> Vec<&'p str> {
    let Some(first) = paths.first() else { return Vec::new() };
    if paths.iter().all(|path| path == first) {
        return first.clone();
    }
    let shortest = paths.iter().map(Vec::len).min().unwrap_or(0);
    let is_shared_start = |length: &usize| paths.iter().all(|p| p.starts_with(&first[..*length]));
    let start = (0..=shortest).rfind(is_shared_start).unwrap_or(0);
    let end_of = |length: usize| &first[first.len() - length..];
    let is_shared_end = |length: &usize| paths.iter().all(|path| path.ends_with(end_of(*length)));
    let end = (0..=shortest - start).rfind(is_shared_end).unwrap_or(0);
    [&first[..start], &["**"], end_of(end)].concat()
}

/// `name` with `*` for its words. It keeps its locale with the marks around it, and its ending.
fn any_name_like(name: &str, first_word: &str) -> String {
    let (stem, dot_and_ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let Some((before, after)) = stem.split_once(LOCALE_TOKEN) else {
        return format!("{first_word}*{dot_and_ending}");
    };
    let before = match before.chars().last() {
        Some(mark) => format!("*{mark}"),
        None => String::new(),
    };
    let after = match after.chars().next() {
        Some(mark) if SEPARATORS.contains(&mark) => format!("{mark}*"),
        _ => after.into(),
    };
    format!("{before}{LOCALE_TOKEN}{after}{dot_and_ending}")
}

/// The word that an Android file's name starts with, which its wildcard keeps. Other platforms need
/// none.
fn first_word(found: &FoundCatalog) -> &str {
    if found.naming.style != LocaleStyle::Android {
        return "";
    }
    file_name(&found.source_path).split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or("")
}
