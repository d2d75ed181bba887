//! Where a locale stands in a path, by the conventions of each platform.

use crate::folder::file_name;
use crate::project::config::{LOCALE_TOKEN, LocaleStyle};
use crate::project::locale::is_locale;
use std::ops::Range;

/// What stands between a file's name and its locale.
pub const SEPARATORS: [char; 3] = ['_', '.', '-'];
/// A path with one of these words in it is about text, where most files are about settings.
const TEXT_WORDS: [&str; 12] = [
    "message",
    "label",
    "string",
    "text",
    "bundle",
    "resource",
    "i18n",
    "l10n",
    "translation",
    "locale",
    "lang",
    "nls",
];
/// Catalogs below these are not the product's own, and count only where there are no others.
const SIDE_FOLDERS: [&str; 18] = [
    "test",
    "tests",
    "__tests__",
    "androidtest",
    "spec",
    "e2e",
    "fixtures",
    "__fixtures__",
    "__mocks__",
    "mocks",
    "testdata",
    "example",
    "examples",
    "sample",
    "samples",
    "demo",
    "examplesite",
    // Hugo keeps settings here, in a file for each language.
    "_default",
];

/// The paths of one catalog's files, with `{locale}` and no wildcard.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CatalogPattern {
    pub pattern: String,
    /// Android, or else literal.
    pub style: LocaleStyle,
}

/// One way to read a path as a locale's file.
pub struct LocaleInPath {
    pub naming: CatalogPattern,
    pub locale: String,
}

impl CatalogPattern {
    pub fn literal(pattern: String) -> Self {
        Self { pattern, style: LocaleStyle::Literal }
    }

    /// The path that has `spelled` in the place of `{locale}`.
    pub fn path(&self, spelled: &str) -> String {
        self.pattern.replace(LOCALE_TOKEN, spelled)
    }

    /// The folder that holds the files of all locales, with a slash at its end.
    pub fn home(&self) -> &str {
        let before = self.pattern.split(LOCALE_TOKEN).next().unwrap_or_default();
        &before[..before.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// Where the source may be, if its path names no locale. `templates` are the `.pot` files.
    pub fn bare_sources(&self, templates: &[&str]) -> Vec<String> {
        if self.style == LocaleStyle::Android {
            return vec![self.path("values")];
        }
        let mut paths = without_locale(&self.pattern);
        // Angular extracts its source into the app's folder, above those of the translations.
        if let Some(name) = paths.first().filter(|path| path.ends_with(".xlf")).cloned() {
            let above = [parent(self.home()), parent(parent(self.home()))];
            paths.extend(above.map(|folder| format!("{folder}{}", file_name(&name))));
        }
        if let Some(stem) = self.pattern.strip_suffix(".po") {
            let domain = file_name(stem).replace(LOCALE_TOKEN, "");
            let domain = domain.trim_matches(SEPARATORS);
            let belongs = |template: &&&str| match domain {
                "" => template.strip_suffix(file_name(template)) == Some(self.home()),
                _ => file_name(template).strip_suffix(".pot") == Some(domain),
            };
            // A template belongs to the translations beside it, or in a sibling or child folder.
            let above = parent(self.home());
            let nearby = templates.iter().filter(belongs).filter(|path| path.starts_with(above));
            let nearest = nearby.min_by_key(|path| !path.starts_with(self.home()));
            paths.extend(nearest.map(|path| path.to_string()));
        }
        paths
    }
}

/// The patterns that a platform makes of `pattern` for its default language.
pub fn without_locale(pattern: &str) -> Vec<String> {
    let dropped = SEPARATORS.map(|mark| pattern.replace(&format!("{mark}{LOCALE_TOKEN}."), "."));
    let base = pattern.replace(&format!("{LOCALE_TOKEN}.lproj"), "Base.lproj");
    dropped.into_iter().chain([base]).filter(|path| !path.contains(LOCALE_TOKEN)).collect()
}

/// Each way to read `path` as one locale's file.
pub fn readings(path: &str) -> Vec<LocaleInPath> {
    let (mut found, mut start) = (Vec::new(), 0);
    for name in path.split('/') {
        let is_file = start + name.len() == path.len();
        for (style, span) in possible_locales(name, is_file) {
            let Some(locale) = style.read(&name[span.clone()]).filter(|one| is_locale(one)) else {
                continue;
            };
            let (before, after) = (&path[..start + span.start], &path[start + span.end..]);
            let pattern = format!("{before}{LOCALE_TOKEN}{}", with_token(after, &locale));
            found.push(LocaleInPath { naming: CatalogPattern { pattern, style }, locale });
        }
        start += name.len() + 1;
    }
    found
}

/// Where in a name a locale may stand, and in which style.
fn possible_locales(name: &str, is_file: bool) -> Vec<(LocaleStyle, Range<usize>)> {
    if !is_file {
        let end = name.strip_suffix(".lproj").unwrap_or(name).len();
        return vec![(LocaleStyle::Literal, 0..end), (LocaleStyle::Android, 0..name.len())];
    }
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut spans = Vec::new();
    spans.push(0..stem.len());
    for (at, separator) in stem.match_indices(SEPARATORS) {
        spans.push(at + 1..stem.len());
        if separator == "." {
            spans.push(0..at);
        }
    }
    spans.into_iter().map(|span| (LocaleStyle::Literal, span)).collect()
}

/// `rest`, with `{locale}` where its file's name has the locale again, as in `de-DE/de-DE.app.ini`
/// or `de/app.de.json`.
fn with_token(rest: &str, locale: &str) -> String {
    let name = file_name(rest);
    if name.len() == rest.len() {
        return rest.into();
    }
    let folders = &rest[..rest.len() - name.len()];
    if let Some(after) = name.strip_prefix(locale).filter(|after| after.starts_with('.')) {
        return format!("{folders}{LOCALE_TOKEN}{after}");
    }
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    match stem.strip_suffix(locale).filter(|before| before.ends_with(SEPARATORS)) {
        Some(before) => format!("{folders}{before}{LOCALE_TOKEN}.{ending}"),
        None => rest.into(),
    }
}

/// Where the translations would go, if `path` is a source that names no locale.
pub fn naming_around(path: &str) -> Option<CatalogPattern> {
    let (stem, ending) = path.rsplit_once('.')?;
    let name = file_name(stem);
    let folder = stem.strip_suffix(name)?;
    let pattern = match ending {
        "xml" => {
            let pattern = format!("{}{LOCALE_TOKEN}/{name}.xml", folder.strip_suffix("values/")?);
            return Some(CatalogPattern { pattern, style: LocaleStyle::Android });
        }
        "strings" => {
            format!("{}{LOCALE_TOKEN}.lproj/{name}.strings", folder.strip_suffix("Base.lproj/")?)
        }
        "xcstrings" => path.into(),
        "pot" if folder.ends_with("po/") => format!("{folder}{LOCALE_TOKEN}.po"),
        "pot" => format!("{folder}{LOCALE_TOKEN}/LC_MESSAGES/{name}.po"),
        "properties" if is_about_text(name) => format!("{stem}_{LOCALE_TOKEN}.properties"),
        "resx" | "xlf" | "xliff" => format!("{stem}.{LOCALE_TOKEN}.{ending}"),
        _ => return None,
    };
    Some(CatalogPattern::literal(pattern))
}

/// Whether a word in `path` says that the file holds text. Java keeps all its files in `resources`.
pub fn is_about_text(path: &str) -> bool {
    let path = path.to_lowercase().replace(LOCALE_TOKEN, "").replace("/resources/", "/");
    TEXT_WORDS.iter().any(|word| path.contains(word))
}

/// The start of `path` up to a folder of tests or examples, if it has one.
pub fn side_folder(path: &str) -> Option<&str> {
    let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    folders.find(|folder| {
        let name = file_name(folder);
        // .NET and Xcode put tests in `App.Tests` and `AppTests`.
        SIDE_FOLDERS.contains(&name.to_lowercase().as_str()) || name.ends_with("Tests")
    })
}

/// The `a/` of `a/b/`.
pub fn parent(folder: &str) -> &str {
    let trimmed = folder.trim_end_matches('/');
    &folder[..trimmed.rfind('/').map_or(0, |slash| slash + 1)]
}
