//! What a translation's file is called.

use crate::project::{base_language, is_locale};

const LOCALE_TOKEN: &str = "{locale}";
/// These are languages' codes, but in `index.ts.md` they are far more often a file's ending.
const ALSO_FILE_ENDINGS: [&str; 6] = ["cs", "ml", "pl", "ps", "so", "ts"];

/// The rule by which one call names its outputs. Paths are joined by `/`.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    /// The file or folder that the caller asked for.
    pub output: Option<&'a str>,
    /// `None` where it is to be detected.
    pub source_language: Option<&'a str>,
    pub has_several_targets: bool,
}

impl Naming<'_> {
    /// The output for a file that was named by itself.
    pub fn of_file(self, path: &str, target: &str) -> String {
        match self.output {
            None => self.beside(path, target),
            Some(output) if output.contains(LOCALE_TOKEN) => output.replace(LOCALE_TOKEN, target),
            Some(output) if !self.has_several_targets => output.into(),
            Some(output) if FileName::of(output).ending.is_some() => self.beside(output, target),
            Some(folder) => {
                let name = path.rsplit('/').next().unwrap_or(path);
                self.beside(&joined(folder, name), target)
            }
        }
    }

    /// The folder that takes a folder's translations, or `None` where each goes beside its source.
    pub fn output_folder(self, target: &str) -> Option<String> {
        let output = self.output?;
        Some(if self.has_several_targets && !output.contains(LOCALE_TOKEN) {
            joined(output, target)
        } else {
            output.replace(LOCALE_TOKEN, target)
        })
    }

    /// The output for the file at `relative` in `folder`.
    pub(super) fn in_folder(self, folder: &str, relative: &str, target: &str) -> String {
        match self.output_folder(target) {
            None => self.beside(&joined(folder, relative), target),
            Some(output) if self.names_its_language(&FileName::of(relative)) => {
                self.beside(&joined(&output, relative), target)
            }
            Some(output) => joined(&output, relative),
        }
    }

    /// `guide.md` and `guide.en.md` both become `guide.de.md`.
    fn beside(self, path: &str, target: &str) -> String {
        let name = FileName::of(path);
        let is_replaced = self.names_its_language(&name) && name.locale() != Some(target);
        let stem = if is_replaced { name.neutral_stem() } else { name.stem };
        match name.ending {
            Some(ending) => format!("{stem}.{target}.{ending}"),
            None => format!("{stem}.{target}"),
        }
    }

    /// Whether the name holds the code of the language that the file is translated from.
    pub(super) fn names_its_language(self, name: &FileName) -> bool {
        let Some(locale) = name.locale() else { return false };
        match self.source_language.filter(|language| is_locale(language)) {
            Some(source) => is_same_language(source, locale),
            None => !ALSO_FILE_ENDINGS.contains(&locale),
        }
    }
}

/// A path, cut before its last dot.
pub(super) struct FileName<'p> {
    stem: &'p str,
    ending: Option<&'p str>,
}

impl<'p> FileName<'p> {
    pub fn of(path: &'p str) -> Self {
        match split_at_last_dot(path) {
            Some((stem, ending)) => Self { stem, ending: Some(ending) },
            None => Self { stem: path, ending: None },
        }
    }

    /// What stands before the ending, as `en` does in `post.en.md`.
    pub fn infix(&self) -> Option<&'p str> {
        split_at_last_dot(self.stem).map(|(_, infix)| infix)
    }

    /// The infix, if it is a locale's code.
    pub fn locale(&self) -> Option<&'p str> {
        self.infix().filter(|infix| is_locale(infix))
    }

    /// The path without its infix, which all translations of one file share.
    pub fn without_infix(&self) -> String {
        format!("{}.{}", self.neutral_stem(), self.ending.unwrap_or_default())
    }

    fn neutral_stem(&self) -> &'p str {
        split_at_last_dot(self.stem).map_or(self.stem, |(stem, _)| stem)
    }
}

/// Only a dot inside the last name counts.
fn split_at_last_dot(path: &str) -> Option<(&str, &str)> {
    let (before, after) = path.rsplit_once('.')?;
    let is_inside_name = !before.is_empty() && !before.ends_with('/') && !after.contains('/');
    if is_inside_name && !after.is_empty() { Some((before, after)) } else { None }
}

fn is_same_language(one: &str, other: &str) -> bool {
    base_language(one) == base_language(other)
}

/// The path of `name` in `folder`.
pub(super) fn joined(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

/// The languages in `lists`, each once. A list may hold several, as `German,French` does.
pub fn split_targets<'t>(lists: impl IntoIterator<Item = &'t String>) -> Vec<&'t str> {
    let mut targets: Vec<&str> = Vec::new();
    for target in lists.into_iter().flat_map(|list| list.split(',')).map(str::trim) {
        if !target.is_empty() && !targets.iter().any(|known| known.eq_ignore_ascii_case(target)) {
            targets.push(target);
        }
    }
    targets
}
