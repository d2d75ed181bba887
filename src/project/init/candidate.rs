//! Sets of files that could be the project's catalogs, and the likeliest of them.

use super::names::{self, Shape};
use super::{Wishes, json_format, walk};
use crate::catalog::{self, File, Format};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::catalogs::MAX_CATALOG_BYTES;
use crate::project::config::{LocaleStyle, is_same_locale};
use crate::project::path_pattern::LOCALE_TOKEN;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const DEFAULT_SOURCE: &str = "en";
/// Each is judged by reading its source. Those with the most files go first.
const MAX_SHAPES: usize = 200;

/// Catalogs in these are taken only when there are no others.
const SIDE_FOLDERS: [&str; 10] = [
    "test",
    "tests",
    "__tests__",
    "spec",
    "e2e",
    "fixtures",
    "__fixtures__",
    "testdata",
    "example",
    "examples",
];

pub struct Search<'a> {
    pub folder: &'a Folder,
    pub files: &'a [String],
    pub wishes: &'a Wishes,
    pub format: Option<&'static dyn Format>,
}

pub struct Candidate {
    pub pattern: String,
    pub style: LocaleStyle,
    pub format: &'static dyn Format,
    pub source_path: String,
    pub source_locale: String,
    /// Nothing said which language the source is in.
    pub is_source_assumed: bool,
    pub targets: Vec<String>,
    entries: usize,
}

/// The locales of an `.xcstrings` file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StringCatalog {
    source_language: String,
    strings: BTreeMap<String, Localized>,
}

#[derive(Deserialize)]
struct Localized {
    #[serde(default)]
    localizations: BTreeMap<String, IgnoredAny>,
}

impl Search<'_> {
    /// The best candidate and the others, or what stood in the way of the most promising files.
    pub fn best(&self) -> Result<(Candidate, Vec<Candidate>), ProjectError> {
        let templates: Vec<_> =
            self.files.iter().map(String::as_str).filter(|path| path.ends_with(".pot")).collect();
        let (mut candidates, mut obstacle) = (Vec::new(), None);
        for (shape, locales) in self.shapes() {
            match self.judge(&shape, &locales, &templates) {
                Ok(found) => candidates.extend(found),
                Err(error) => obstacle = obstacle.or(Some((locales.len(), error))),
            }
        }
        candidates.sort_by_key(|found| {
            let is_sure = !found.is_source_assumed || found.source_locale == DEFAULT_SOURCE;
            let is_shipped = !found.pattern.split('/').any(|name| SIDE_FOLDERS.contains(&name));
            let size = found.entries * (1 + found.targets.len());
            Reverse((!found.targets.is_empty(), is_shipped, is_sure, size))
        });
        let mut candidates = candidates.into_iter();
        match (candidates.next(), obstacle) {
            (Some(best), Some((locales, error))) if best.targets.is_empty() && locales > 1 => {
                Err(error)
            }
            (Some(best), _) => Ok((best, candidates.collect())),
            (None, Some((_, error))) => Err(error),
            (None, None) => Err(ProjectError::Undetermined(format!(
                "Found no source catalog with entries. Give the files' path and the source's \
                 language, as in --pattern 'locales/{LOCALE_TOKEN}.json' --source en."
            ))),
        }
    }

    /// Each with the locales that have a file.
    fn shapes(&self) -> Vec<(Shape, Vec<String>)> {
        let mut shapes: BTreeMap<Shape, Vec<String>> = BTreeMap::new();
        if let Some(pattern) = &self.wishes.pattern {
            let pattern = pattern.trim_start_matches("./");
            let is_android =
                pattern.ends_with(".xml") && pattern.split('/').any(|n| n == LOCALE_TOKEN);
            let style = if is_android { LocaleStyle::Android } else { LocaleStyle::Literal };
            let shape = Shape { pattern: pattern.into(), style };
            let locales = self.files.iter().filter_map(|path| names::locale_in(&shape, path));
            let locales = locales.filter(|locale| names::is_locale(locale));
            return vec![(shape.clone(), locales.collect())];
        }
        for path in self.files {
            let readings =
                if path.ends_with(".xcstrings") { Vec::new() } else { names::readings(path) };
            if let Some(shape) = names::shape_around(path) {
                shapes.entry(shape).or_default();
            }
            for (shape, locale) in readings {
                shapes.entry(shape).or_default().push(locale);
            }
        }
        let mut shapes: Vec<_> = shapes.into_iter().collect();
        shapes.sort_by_key(|(_, locales)| Reverse(locales.len()));
        shapes.truncate(MAX_SHAPES);
        shapes
    }

    fn judge(
        &self,
        shape: &Shape,
        locales: &[String],
        templates: &[&str],
    ) -> Result<Option<Candidate>, ProjectError> {
        let by_name = walk::formats_of(&shape.pattern).next();
        let fits = |format: &&dyn Format| {
            self.wishes.pattern.is_some()
                || walk::formats_of(&shape.pattern).any(|f| f.id() == format.id())
        };
        let Some(format) = self.format.or(by_name).filter(fits) else { return Ok(None) };
        if format.holds_all_locales() {
            return self.judge_string_catalog(shape, format);
        }
        let wished = self.wishes.source.as_deref();
        let language = wished.unwrap_or(DEFAULT_SOURCE);
        let named = |locale: &str| (shape.pattern.replace(LOCALE_TOKEN, locale), locale.to_owned());
        let own = locales.iter().find(|locale| is_same_locale(locale, language));
        let own = own.map_or(language, String::as_str);

        // Of a bare file and the language's own, the one with more entries is the real source.
        let mut best: Option<Candidate> = None;
        let bare = names::bare_sources(shape, templates).into_iter().map(|path| (path, own.into()));
        for (index, (path, locale)) in [named(own)].into_iter().chain(bare).enumerate() {
            let found = self.read(shape, format, path, locale, locales)?;
            if let Some(found) =
                found.filter(|new| best.as_ref().is_none_or(|b| new.entries > b.entries))
            {
                best =
                    Some(Candidate { is_source_assumed: index > 0 && wished.is_none(), ..found });
            }
        }
        if best.is_some() || shape.style == LocaleStyle::Android {
            return Ok(best);
        }
        let is_regional = |locale: &&String| locale.split(['-', '_']).next() == Some(language);
        let regional =
            locales.iter().filter(is_regional).min_by_key(|l| !is_same_locale(l, "en-US"));
        let (path, locale) = match (regional, locales) {
            (Some(locale), _) => named(locale),
            (None, [_, ..]) if shape.pattern.ends_with(".po") => {
                return Err(ProjectError::Undetermined(format!(
                    "{} has only translations. The source is a .pot template, or an untranslated \
                     file for {language}: make one with xgettext, or with Django's makemessages -l \
                     {language}.",
                    shape.pattern
                )));
            }
            (None, [only]) if wished.is_none() => named(only),
            (None, []) => return Ok(None),
            (None, _) => {
                return Err(ProjectError::Undetermined(format!(
                    "{} has no file for {language}. Name the source locale with --source, one of: {}.",
                    shape.pattern,
                    locales.join(", ")
                )));
            }
        };
        let found = self.read(shape, format, path, locale, locales)?;
        Ok(found.map(|found| Candidate { is_source_assumed: regional.is_none(), ..found }))
    }

    fn judge_string_catalog(
        &self,
        shape: &Shape,
        format: &'static dyn Format,
    ) -> Result<Option<Candidate>, ProjectError> {
        let path = shape.pattern.replace(LOCALE_TOKEN, "");
        // The format's own reader says what is wrong with a file that does not parse.
        let catalog = self.text(&path)?.and_then(|text| serde_json::from_str(&text).ok());
        let (language, strings) = catalog
            .map_or((DEFAULT_SOURCE.into(), BTreeMap::new()), |c: StringCatalog| {
                (c.source_language, c.strings)
            });
        let locales: BTreeSet<_> =
            strings.into_values().flat_map(|s| s.localizations.into_keys()).collect();
        let source = self.wishes.source.clone().unwrap_or(language);
        self.read(shape, format, path, source, &Vec::from_iter(locales))
    }

    /// The candidate that has `source_path` for its source, if that file has entries.
    fn read(
        &self,
        shape: &Shape,
        mut format: &'static dyn Format,
        source_path: String,
        source_locale: String,
        locales: &[String],
    ) -> Result<Option<Candidate>, ProjectError> {
        let Some(text) = self.text(&source_path)? else { return Ok(None) };
        let entries = format.read(File { text: &text, locale: &source_locale, is_source: true });
        let named =
            |error| ProjectError::Catalog { path: source_path.clone(), error, is_source: true };
        let entries = entries.map_err(named)?;
        if self.format.is_none() && source_path.ends_with(".json") {
            let id = json_format::judge(self.folder, &source_path, &entries);
            format = catalog::format(id).unwrap_or(format);
        }
        let targets = locales.iter().filter(|locale| !is_same_locale(locale, &source_locale));
        let mut targets: Vec<_> = targets.cloned().collect();
        targets.sort();
        Ok((!entries.is_empty()).then(|| Candidate {
            pattern: shape.pattern.clone(),
            style: shape.style,
            format,
            source_path,
            source_locale,
            is_source_assumed: false,
            targets,
            entries: entries.len(),
        }))
    }

    fn text(&self, path: &str) -> Result<Option<String>, ProjectError> {
        let text = self.folder.resolve(path).and_then(|file| file.read_text(MAX_CATALOG_BYTES));
        Ok(text.map_err(ProjectError::SourceUnreadable)?.map(|text| text.text))
    }
}
