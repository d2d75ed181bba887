//! A catalog, and the paths of its files.

use crate::catalog::Format;
use crate::folder::Inside;
use crate::project::config::{Set, SetFormat};
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

/// verbatra's limit. The largest real catalogs are a few megabytes.
pub const MAX_CATALOG_BYTES: usize = 16 << 20;

/// One source file and its translations.
pub struct Catalog {
    pub set: Rc<Set>,
    /// The source's path, as keys spell it in `source/path#key`.
    pub name: String,
    /// What the wildcards of the set's pattern stand for.
    pub(super) wildcards: Vec<String>,
    /// What takes the place of `{locale}`, by locale. Most catalogs share their set's.
    pub(super) spellings: Rc<HashMap<String, String>>,
}

/// A file, and the format in which to read it.
pub struct FormatFile {
    pub format: &'static dyn Format,
    pub path: Inside,
}

impl Catalog {
    /// Whether LibreTranslate must never write `key`.
    pub fn is_pinned(&self, key: &str) -> bool {
        self.set.pinned_keys.matches(&self.name, key)
    }

    /// Whether `key` is neither counted, checked nor written.
    pub fn is_ignored(&self, key: &str) -> bool {
        self.set.ignore_keys.matches(&self.name, key)
    }

    /// The path of the source's or a target's file, as the pattern spells it.
    pub fn path(&self, locale: &str) -> String {
        if locale == self.set.source_locale {
            return self.name.clone();
        }
        let own = || self.spellings.get(self.set.target(locale)?);
        let spelled = self.spellings.get(locale).or_else(own).map_or(locale, String::as_str);
        self.set.files.pattern.fill(&self.wildcards, spelled)
    }

    /// The locales that have a file of their own, the source first.
    pub(super) fn locales_with_a_file(&self) -> impl Iterator<Item = &str> {
        let targets: &[String] =
            if self.set.format.holds_all_locales() { &[] } else { &self.set.target_locales };
        [&self.set.source_locale].into_iter().chain(targets).map(String::as_str)
    }

    /// `path(locale)`, then the path of its companion if the format has one.
    pub(super) fn paths(&self, locale: &str) -> impl Iterator<Item = String> {
        let path = self.path(locale);
        let companion = companion_of(&self.set).and_then(|format| with_ending_of(&path, format));
        [path].into_iter().chain(companion)
    }
}

/// The format of the second file that a set's catalogs may have, as a `.stringsdict` beside its
/// `.strings`.
pub(super) fn companion_of(set: &Set) -> Option<&'static dyn Format> {
    match set.format {
        SetFormat::Catalog(format) => format.companion(),
        SetFormat::Document(_) => None,
    }
}

/// `path` with the file ending of `format`.
pub(super) fn with_ending_of(path: &str, format: &dyn Format) -> Option<String> {
    let path = Path::new(path).with_extension(format.extensions().first()?);
    Some(path.to_string_lossy().into_owned())
}
