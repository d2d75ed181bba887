//! The source of a family of files: which file it is, its language and its format.

use super::InitOptions;
use super::family::{Family, ending, formats_of};
use super::names::{self, CatalogPattern};
use crate::catalog::{self, File, Format, Identified};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::config::LocaleStyle;
use crate::project::layout::{MAX_CATALOG_BYTES, most_recent};
use crate::project::locale::{self, base_language, is_same_locale, plain_locale};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, HashSet};

/// The source language, unless the user or a file says otherwise.
pub const DEFAULT_SOURCE: &str = "en";
/// Files of these kinds mostly hold settings, and `tsconfig.es.json` is no Spanish.
const GENERIC_ENDINGS: [&str; 8] =
    ["json", "yaml", "yml", "toml", "ini", "properties", "php", "ts"];
/// Made-up locales for testing layouts, which a build generates.
const PSEUDO_LOCALES: [&str; 4] = ["en-XA", "ar-XB", "en@quot", "en@boldquot"];

/// One catalog, as it was found.
pub struct FoundCatalog {
    pub naming: CatalogPattern,
    pub format: &'static dyn Format,
    pub source_path: String,
    pub source_kind: SourceKind,
    pub source_locale: String,
    /// Nothing said which language the source is in.
    pub is_source_assumed: bool,
    /// The locales that have a file.
    pub targets: Vec<String>,
    /// How many entries the source has, or why it cannot be read.
    pub entries: Result<usize, ProjectError>,
}

/// How a source's path comes about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SourceKind {
    /// The pattern gives it, as it gives those of the targets.
    InPattern,
    /// As `InPattern`, but there is no such file, and a translation stands in for it.
    Derived,
    /// It names no locale.
    Bare,
}

/// Why files that look like a catalog cannot be covered.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("is {0}, which is none of the formats that can be read")]
    Unsupported(&'static str),
    #[error("has no file for {language}. Name the source locale with --source, one of: {found}")]
    NoSource { language: String, found: String },
}

/// Finds the source of each family.
pub struct SourceFinder<'a> {
    folder: &'a Folder,
    options: &'a InitOptions,
    /// Sorted.
    files: &'a [String],
    templates: Vec<&'a str>,
}

/// A file that may be a family's source.
struct PossibleSource<'a> {
    family: &'a Family,
    path: String,
    kind: SourceKind,
    locale: &'a str,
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

impl FoundCatalog {
    /// A source that cannot be read counts as having entries, since mending it will show them.
    pub fn has_entries(&self) -> bool {
        !matches!(self.entries, Ok(0))
    }

    /// A lone file in another language is more often a name that only looks like a locale.
    pub fn is_doubtful(&self) -> bool {
        self.is_source_assumed && self.source_locale != DEFAULT_SOURCE
    }

    /// Decides between two files that could be the source. The smaller is empty, or holds a few
    /// overrides.
    fn size(&self) -> usize {
        *self.entries.as_ref().unwrap_or(&1)
    }
}

impl<'a> SourceFinder<'a> {
    pub fn new(folder: &'a Folder, files: &'a [String], options: &'a InitOptions) -> Self {
        let templates = files.iter().map(String::as_str).filter(|path| path.ends_with(".pot"));
        Self { folder, options, files, templates: templates.collect() }
    }

    /// The catalog that `family` is, or `None` if its files are no catalog.
    pub fn find(&self, family: &Family) -> Result<Option<FoundCatalog>, Obstacle> {
        let pattern = &family.naming.pattern;
        if let Some(named) = self.options.catalog_format()
            && self.options.pattern.is_none()
            && !named.extensions().contains(&ending(pattern))
        {
            return Ok(None);
        }
        if formats_of(pattern).any(Format::holds_all_locales) {
            return self.string_catalog(family);
        }
        if let Some(found) = self.own_or_bare(family)? {
            return Ok(Some(found));
        }
        if family.naming.style == LocaleStyle::Android || family.files.is_empty() {
            return Ok(None);
        }
        self.without_own_file(family)
    }

    fn language(&self) -> &'a str {
        self.options.source.as_deref().unwrap_or(DEFAULT_SOURCE)
    }

    /// The catalog whose source is the source language's own file, or a file that names no locale.
    fn own_or_bare(&self, family: &Family) -> Result<Option<FoundCatalog>, Obstacle> {
        let own = family.files.iter().find(|(locale, _)| is_same_locale(locale, self.language()));
        let locale = own.map_or(self.language(), |(locale, _)| locale);
        let attempt = |path, kind| PossibleSource { family, path, kind, locale };
        let is_android = family.naming.style == LocaleStyle::Android;
        let mut attempts = Vec::new();
        if !is_android && let Some((_, path)) = own {
            attempts.push(attempt(path.clone(), SourceKind::InPattern));
        }
        if own.is_some() || self.may_have_bare_source(family) {
            let kind = if is_android { SourceKind::InPattern } else { SourceKind::Bare };
            let bare = family.naming.bare_sources(&self.templates);
            attempts.extend(bare.into_iter().map(|path| attempt(path, kind)));
        }
        let mut best: Option<FoundCatalog> = None;
        for attempt in attempts {
            let is_named = own.is_some_and(|(_, path)| *path == attempt.path);
            let Some(mut found) = self.read(attempt)? else { continue };
            found.is_source_assumed = !is_named && self.options.source.is_none();
            if best.as_ref().is_none_or(|best| found.size() > best.size()) {
                best = Some(found);
            }
        }
        Ok(best)
    }

    /// Whether a file without a locale may be the source. `tsconfig.json` is not the source of
    /// `tsconfig.es.json`.
    fn may_have_bare_source(&self, family: &Family) -> bool {
        let pattern = &family.naming.pattern;
        self.options.pattern.is_some()
            || family.files.len() > 2
            || !GENERIC_ENDINGS.contains(&ending(pattern))
            || pattern.ends_with("_{locale}.properties")
            || names::is_about_text(pattern)
    }

    /// The catalog of a family that has no file for the source language. A regional variant or a
    /// translation may stand in.
    fn without_own_file(&self, family: &Family) -> Result<Option<FoundCatalog>, Obstacle> {
        let language = self.language();
        let regional = family.files.iter().filter(|(locale, _)| base_language(locale) == language);
        let regional = regional.min_by_key(|(locale, _)| !is_same_locale(locale, "en-US"));
        // Where every translation holds the source's text, `en_GB` is one of them.
        let is_american = regional.is_some_and(|(locale, _)| is_same_locale(locale, "en-US"));
        if !is_american && let Some(found) = self.derived(family) {
            return Ok(Some(found));
        }
        let is_alone = family.files.len() == 1 && self.options.source.is_none();
        let Some((locale, path)) = regional.or(family.files.first_key_value()) else {
            return Ok(None);
        };
        let attempt =
            PossibleSource { family, path: path.clone(), kind: SourceKind::InPattern, locale };
        let Some(found) = self.read(attempt)? else { return Ok(None) };
        if regional.is_some() || is_alone {
            return Ok(Some(FoundCatalog { is_source_assumed: regional.is_none(), ..found }));
        }
        let found: Vec<_> = family.files.keys().map(String::as_str).collect();
        Err(Obstacle::NoSource { language: language.into(), found: found.join(", ") })
    }

    /// The catalog whose source is read from its translations, as gettext and Qt allow.
    fn derived(&self, family: &Family) -> Option<FoundCatalog> {
        let first = family.files.values().next()?;
        let format = self.format_of(first, &self.text(first).ok()??).ok()??;
        let reader = format.source_reader()?;
        let files = family.files.values().filter_map(|path| self.folder.resolve(path).ok());
        let stand_in = most_recent(files.collect(), reader)?;
        let locale = self.language();
        let text = self.text(stand_in.as_str()).ok()??;
        let entries = count_entries(reader, stand_in.as_str(), &text, locale);
        let path = family.naming.path(locale);
        Some(
            PossibleSource { family, path, kind: SourceKind::Derived, locale }
                .found(format, entries),
        )
    }

    fn string_catalog(&self, family: &Family) -> Result<Option<FoundCatalog>, Obstacle> {
        let path = family.naming.path("");
        // The format's own reader says what is wrong with a file that does not parse.
        let text = self.text(&path).ok().flatten().unwrap_or_default();
        let StringCatalog { source_language, strings } =
            serde_json::from_str(&text).unwrap_or(StringCatalog {
                source_language: DEFAULT_SOURCE.into(),
                strings: [].into(),
            });
        let locales = strings.into_values().flat_map(|string| string.localizations.into_keys());
        let files = locales.map(|locale| (locale, path.clone())).collect();
        let family = &Family { naming: family.naming.clone(), files };
        let locale = self.options.source.as_ref().unwrap_or(&source_language);
        self.read(PossibleSource { family, path, kind: SourceKind::InPattern, locale })
    }

    /// `None` where there is no such file, or it is no catalog.
    fn read(&self, attempt: PossibleSource) -> Result<Option<FoundCatalog>, Obstacle> {
        let path = &attempt.path;
        if self.files.binary_search(path).is_err() && self.options.pattern.is_none() {
            return Ok(None);
        }
        let text = match self.text(path) {
            Ok(text) => text,
            Err(error) => {
                let format = self.options.catalog_format().or(formats_of(path).next());
                return Ok(format.map(|format| attempt.found(format, Err(error))));
            }
        };
        let companion = self.companion_entries(path, attempt.locale);
        if text.is_none() && companion == 0 {
            return Ok(None);
        }
        let text = text.unwrap_or_default();
        let Some(format) = self.format_of(path, &text)? else { return Ok(None) };
        let entries = count_entries(format, path, &text, attempt.locale);
        Ok(Some(attempt.found(format, entries.map(|own| own + companion))))
    }

    fn companion_entries(&self, path: &str, locale: &str) -> usize {
        let count = |format: &dyn Format| {
            let companion = format.companion()?;
            let path = format!("{}.{}", path.rsplit_once('.')?.0, companion.extensions().first()?);
            count_entries(companion, &path, &self.text(&path).ok()??, locale).ok()
        };
        formats_of(path).find_map(count).unwrap_or(0)
    }

    fn format_of(&self, path: &str, text: &str) -> Result<Option<&'static dyn Format>, Obstacle> {
        if let Some(named) = self.options.catalog_format() {
            return Ok(Some(named));
        }
        match catalog::identify(path, text, &|manifest| self.text(manifest).ok().flatten()) {
            Identified::Format(format) => Ok(Some(format)),
            Identified::Unsupported(name) => Err(Obstacle::Unsupported(name)),
            Identified::NotACatalog => Ok(None),
        }
    }

    fn text(&self, path: &str) -> Result<Option<String>, ProjectError> {
        let text = self.folder.resolve(path).and_then(|file| match formats_of(path).next() {
            Some(format) => catalog::read_text(&file, format, MAX_CATALOG_BYTES),
            None => file.read_text(MAX_CATALOG_BYTES),
        });
        Ok(text.map_err(ProjectError::SourceUnreadable)?.map(|text| text.text))
    }
}

impl PossibleSource<'_> {
    fn found(
        &self,
        format: &'static dyn Format,
        entries: Result<usize, ProjectError>,
    ) -> FoundCatalog {
        FoundCatalog {
            naming: self.family.naming.clone(),
            format,
            source_path: self.path.clone(),
            source_kind: self.kind,
            source_locale: self.locale.into(),
            is_source_assumed: false,
            targets: self.targets(format),
            entries,
        }
    }

    fn targets(&self, format: &dyn Format) -> Vec<String> {
        let files = &self.family.files;
        let mut seen: HashSet<_> = PSEUDO_LOCALES.map(plain_locale).into();
        seen.insert(plain_locale(self.locale));
        let mut targets = Vec::new();
        for spelled in files.keys().filter(|spelled| *spelled != self.locale) {
            // Android's `values-iw` is Hebrew, unless `values-he` is there as well.
            let current = locale::with_current_code(spelled)
                .filter(|current| format.id() == "android-xml" && !files.contains_key(current));
            let target = current.unwrap_or_else(|| spelled.clone());
            if seen.insert(plain_locale(&target)) {
                targets.push(target);
            }
        }
        targets.sort();
        targets
    }
}

fn count_entries(
    format: &dyn Format,
    path: &str,
    text: &str,
    locale: &str,
) -> Result<usize, ProjectError> {
    match format.read(File { text, locale, is_source: true }) {
        Ok(entries) => Ok(entries.len()),
        Err(error) => Err(ProjectError::Catalog { path: path.into(), error, is_source: true }),
    }
}
