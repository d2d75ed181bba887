//! Where a locale stands in a path, by the conventions of each platform.

use crate::project::config::LocaleStyle;
pub use crate::project::locale::is_locale;
use crate::project::locale::language_of;
use crate::project::path_pattern::LOCALE_TOKEN;

const SEPARATORS: [char; 3] = ['_', '.', '-'];
/// Most `.properties` files are settings. These words in a name mark the ones that hold text.
const BUNDLE_WORDS: [&str; 8] =
    ["message", "label", "string", "text", "bundle", "resource", "i18n", "translation"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub pattern: String,
    /// Android, or else literal.
    pub style: LocaleStyle,
}

/// Each way to read `path` as one locale's file.
pub fn readings(path: &str) -> Vec<(Shape, String)> {
    let (mut found, mut start) = (Vec::new(), 0);
    for name in path.split('/') {
        let is_file = start + name.len() == path.len();
        let mut read = |style: LocaleStyle, from: usize, to: usize| {
            let pattern = format!("{}{LOCALE_TOKEN}{}", &path[..start + from], &path[start + to..]);
            let locale = style.read(&name[from..to]).filter(|locale| is_locale(locale));
            found.extend(locale.map(|locale| (Shape { pattern, style }, locale)));
        };
        if is_file {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            read(LocaleStyle::Literal, 0, stem.len());
            for (at, separator) in stem.match_indices(SEPARATORS) {
                read(LocaleStyle::Literal, at + 1, stem.len());
                if separator == "." {
                    read(LocaleStyle::Literal, 0, at);
                }
            }
        } else {
            read(LocaleStyle::Literal, 0, name.strip_suffix(".lproj").unwrap_or(name).len());
            read(LocaleStyle::Android, 0, name.len());
        }
        start += name.len() + 1;
    }
    // Some name the locale twice, as in `de-DE/de-DE.app.ini`.
    for (shape, locale) in &mut found {
        let twice = format!("{LOCALE_TOKEN}/{LOCALE_TOKEN}.");
        shape.pattern = shape.pattern.replace(&format!("{LOCALE_TOKEN}/{locale}."), &twice);
    }
    found
}

/// The locale whose file `path` is under `shape`, even if its language is not known here.
pub fn locale_in(shape: &Shape, path: &str) -> Option<String> {
    let (before, after) = shape.pattern.split_once(LOCALE_TOKEN)?;
    let rest = path.strip_prefix(before)?;
    let fits = |spelled: &&str| rest[spelled.len()..] == after.replace(LOCALE_TOKEN, spelled);
    let spelled = rest.char_indices().map(|(end, _)| &rest[..end]).find(fits)?;
    shape.style.read(spelled).filter(|locale| is_locale(locale) || language_of(locale).is_some())
}

/// Where the translations would go, if `path` is a source that names no locale.
pub fn shape_around(path: &str) -> Option<Shape> {
    let (stem, extension) = path.rsplit_once('.')?;
    let (folder, name) = stem.split_at(stem.rfind('/').map_or(0, |slash| slash + 1));
    let is_bundle = || BUNDLE_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    let pattern = match extension {
        "xml" => {
            let pattern = format!("{}{LOCALE_TOKEN}/{name}.xml", folder.strip_suffix("values/")?);
            return Some(Shape { pattern, style: LocaleStyle::Android });
        }
        "strings" => {
            format!("{}{LOCALE_TOKEN}.lproj/{name}.strings", folder.strip_suffix("Base.lproj/")?)
        }
        "xcstrings" => path.into(),
        "pot" if folder.ends_with("po/") => format!("{folder}{LOCALE_TOKEN}.po"),
        "pot" => format!("{folder}{LOCALE_TOKEN}/LC_MESSAGES/{name}.po"),
        "properties" if is_bundle() => format!("{stem}_{LOCALE_TOKEN}.properties"),
        "resx" | "xlf" | "xliff" => format!("{stem}.{LOCALE_TOKEN}.{extension}"),
        _ => return None,
    };
    Some(Shape { pattern, style: LocaleStyle::Literal })
}

/// Where the source of `shape` may be, if it names no locale. `templates` are the `.pot` files.
pub fn bare_sources(shape: &Shape, templates: &[&str]) -> Vec<String> {
    let pattern = &shape.pattern;
    if shape.style == LocaleStyle::Android {
        return vec![pattern.replace(LOCALE_TOKEN, "values")];
    }
    let mut paths: Vec<_> = SEPARATORS
        .iter()
        .map(|separator| pattern.replace(&format!("{separator}{LOCALE_TOKEN}."), "."))
        .chain([pattern.replace(&format!("{LOCALE_TOKEN}.lproj"), "Base.lproj")])
        .filter(|path| !path.contains(LOCALE_TOKEN))
        .collect();
    if let Some(stem) = pattern.strip_suffix(".po") {
        let (before, _) = pattern.split_once(LOCALE_TOKEN).unwrap_or_default();
        let home = before.rsplit_once('/').map_or("", |(home, _)| home);
        let domain = stem.rsplit('/').next().filter(|name| !name.contains(LOCALE_TOKEN));
        let belongs = |template: &&&str| match domain {
            Some(domain) => template.rsplit('/').next() == Some(&format!("{domain}.pot")),
            None => template.rsplit_once('/').map_or("", |(folder, _)| folder) == home,
        };
        let nearest = templates.iter().filter(belongs).min_by_key(|path| !path.starts_with(home));
        paths.extend(nearest.map(|path| path.to_string()));
    }
    paths
}
