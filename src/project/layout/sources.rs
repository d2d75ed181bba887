//! The catalogs of one set: which sources its wildcards match.

use super::catalog::{companion_of, with_ending_of};
use super::walk::{MAX_WALKED_NAMES, WalkRoute};
use super::{Catalog, derived_source};
use crate::folder::Folder;
use crate::project::config::{
    LOCALE_TOKEN, LocaleSpelling, LocaleStyle, PathMatch, PathPattern, Set, SetFormat,
};
use crate::project::error::shortened;
use crate::project::locale::is_locale;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// What the wildcards stand for, by the source's path.
type Matched = BTreeMap<String, Vec<String>>;

/// The catalogs of `set`, by name. The error is a sentence on what is wrong with its `files`.
pub fn catalogs_of(folder: &Folder, set: &Rc<Set>) -> Result<Vec<Catalog>, String> {
    check_patterns(set)?;
    let source = spelling(set, &set.source_locale)?;
    let mut targets = Vec::new();
    for locale in &set.target_locales {
        targets.push((locale, spelling(set, locale)?));
    }
    let source_pattern = set.files.source_pattern();
    let mut matched = Matched::new();
    if set.files.has_wildcards() {
        matched = matched_sources(folder, set, &source.usual)?;
    }
    // A set that matches nothing gets one catalog with no source, which then fails alone.
    if matched.is_empty() {
        let spelled = in_use(folder, source_pattern, &[], &source);
        matched.insert(source_pattern.fill(&[], spelled), Vec::new());
    }

    let usual =
        targets.iter().map(|(locale, spelling)| (locale.to_string(), spelling.usual.clone()));
    let usual: Rc<HashMap<_, _>> = Rc::new(usual.collect());
    let catalog = |(name, wildcards): (String, Vec<String>)| {
        let mut spellings = usual.clone();
        for (locale, spelling) in &targets {
            let spelled = in_use(folder, &set.files.pattern, &wildcards, spelling);
            if spelled != spelling.usual {
                Rc::make_mut(&mut spellings).insert(locale.to_string(), spelled.into());
            }
        }
        Catalog { set: set.clone(), name, wildcards, spellings }
    };
    Ok(matched.into_iter().map(catalog).collect())
}

/// Each file that the set's pattern matches with any locale, whether that is a target or not.
pub fn translations_on_disk(folder: &Folder, set: &Set) -> Result<Vec<PathMatch>, String> {
    let is_spelled_locale = |name: &str| is_spelled_locale(set, name);
    let files = walk(folder, set, &set.files.pattern, "*")?;
    Ok(files.iter().filter_map(|path| set.files.pattern.find(path, &is_spelled_locale)).collect())
}

fn check_patterns(set: &Set) -> Result<(), String> {
    let files = &set.files;
    let shares_a_name = |name: &str| name.contains(LOCALE_TOKEN) && name != LOCALE_TOKEN;
    if files.locale_style == LocaleStyle::Android
        && files.pattern.as_str().split('/').any(shares_a_name)
    {
        return Err(format!(
            "in the android style, {LOCALE_TOKEN} is a whole folder name, as in \
             res/{LOCALE_TOKEN}/strings.xml."
        ));
    }
    for pattern in [&files.pattern].into_iter().chain(&files.source) {
        let text = pattern.as_str();
        if files.has_wildcards() && (text.starts_with('/') || text.split('/').any(|n| n == "..")) {
            return Err(format!(
                "{} may lead out of the granted folder. A pattern with wildcards starts at the \
                 top of the folder, and takes no \"..\".",
                shortened(text)
            ));
        }
    }
    Ok(())
}

fn spelling(set: &Set, locale: &str) -> Result<LocaleSpelling, String> {
    // A source that has a path of its own needs no spelling.
    if locale == set.source_locale && set.files.source.as_ref().is_some_and(|s| !s.has_locale()) {
        return Ok(LocaleSpelling::only(String::new()));
    }
    set.spelling(locale).ok_or_else(|| {
        let locale = shortened(locale);
        let style = format!("{:?}", set.files.locale_style).to_lowercase();
        format!("the locale \"{locale}\" has no spelling as a file name in the {style} style.")
    })
}

/// The spelling of a locale that one catalog uses.
fn in_use<'s>(
    folder: &Folder,
    pattern: &PathPattern,
    wildcards: &[String],
    spelling: &'s LocaleSpelling,
) -> &'s str {
    let exists = |spelled: &str| {
        let path = pattern.fill(wildcards, spelled);
        folder.resolve(&path).is_ok_and(|file| matches!(file.kind(), Ok(Some(_))))
    };
    match &spelling.if_present {
        Some(other) if *other != spelling.usual && exists(other) => other,
        _ => &spelling.usual,
    }
}

/// The sources that the set's wildcards match. `source` is how their paths spell the source locale.
fn matched_sources(folder: &Folder, set: &Set, source: &str) -> Result<Matched, String> {
    let pattern = set.files.source_pattern();
    let mut matched = Matched::new();
    for path in walk(folder, set, pattern, source)? {
        if let Some(found) = pattern.find(&path, &|name| name == source) {
            matched.insert(path, found.wildcards);
        }
    }
    if set.files.source.is_none() && derived_source::reader_of(set).is_some() {
        for found in translations_on_disk(folder, set)? {
            matched.insert(pattern.fill(&found.wildcards, source), found.wildcards);
        }
    }
    if !set.format.holds_all_locales() {
        drop_translations(&mut matched, set, source);
    }
    matched.retain(|path, _| !is_excluded(path, set, source));
    Ok(matched)
}

/// The files where `pattern` can match. A companion is listed as its catalog's main file, which may
/// not exist.
fn walk(
    folder: &Folder,
    set: &Set,
    pattern: &PathPattern,
    locale: &str,
) -> Result<Vec<String>, String> {
    let route = WalkRoute::along(pattern, locale, matches!(set.format, SetFormat::Document(_)));
    let mut walk = route.walk(folder).map_err(|error| error.to_string())?;
    if walk.is_cut_short {
        return Err(format!(
            "{} would search more than the limit of {MAX_WALKED_NAMES} files and folders. Start \
             it with the folder that holds the catalogs.",
            pattern.as_str()
        ));
    }
    if let (SetFormat::Catalog(format), Some(companion)) = (&set.format, companion_of(set)) {
        for path in &mut walk.files {
            if with_ending_of(path, companion).as_ref() == Some(path)
                && let Some(main) = with_ending_of(path, *format)
            {
                *path = main;
            }
        }
    }
    Ok(walk.files)
}

/// `**/*.resx` also matches `Form.de.resx`, and `docs/**/*.md` may match `docs/de/index.md`. Such
/// a file is a translation if its locale is a target, or one in which some source is translated.
fn drop_translations(matched: &mut Matched, set: &Set, source: &str) {
    let pattern = &set.files.pattern;
    let mut locales = HashSet::new();
    for spelling in set.target_locales.iter().filter_map(|locale| set.spelling(locale)) {
        locales.insert(spelling.usual);
        locales.extend(spelling.if_present);
    }
    let is_other_locale = |name: &str| name != source && is_spelled_locale(set, name);
    for path in matched.keys() {
        let Some(found) = pattern.find(path, &is_other_locale) else { continue };
        // A source under `en/` fits the pattern too, and is no translation of itself.
        let original = set.files.source_pattern().fill(&found.wildcards, source);
        if original != *path && matched.contains_key(&original) {
            locales.insert(found.locale);
        }
    }
    matched.retain(|path, _| pattern.find(path, &|name| locales.contains(name)).is_none());
}

/// A pattern that matches a folder leaves out all that is in it.
fn is_excluded(path: &str, set: &Set, source: &str) -> bool {
    let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    let is_source = |name: &str| name == source || name == set.source_locale;
    folders.chain([path]).any(|place| {
        set.files.exclude.iter().any(|pattern| pattern.find(place, &is_source).is_some())
    })
}

fn is_spelled_locale(set: &Set, name: &str) -> bool {
    match set.files.locale_style {
        LocaleStyle::Android => LocaleStyle::Android.read(name).is_some_and(|one| is_locale(&one)),
        _ => is_locale(name) || set.target(name).is_some(),
    }
}
