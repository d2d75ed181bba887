//! A path with `{locale}`, `*` and `**` in it, which both matches files and names them.

use serde::Deserialize;
use std::collections::HashSet;

/// What a pattern has in the place of a locale.
pub const LOCALE_TOKEN: &str = "{locale}";
/// Linux's limit for a path.
const MAX_PATTERN_BYTES: usize = 4096;
/// Real patterns have up to four, and matching recurses once for each.
const MAX_PARTS: usize = 32;

/// `*` stands for part of one name. `**` stands for any number of folders, or at the end for all
/// that lies below.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct PathPattern {
    text: String,
    parts: Vec<PatternPart>,
}

#[derive(Clone, Debug, PartialEq)]
enum PatternPart {
    Text(String),
    Locale,
    Wildcard(Wildcard),
}

/// What can stand for part of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wildcard {
    /// `*`.
    Name,
    /// `**/`.
    Folders,
    /// `**` at the end.
    Rest,
}

/// What stood in a path where a pattern has its wildcards and its `{locale}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PathMatch {
    pub wildcards: Vec<String>,
    /// As the path spells it.
    pub locale: String,
}

/// Why a text is no pattern.
#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    #[error("it is longer than a path can be")]
    TooLong,
    #[error("it has too many wildcards")]
    TooManyParts,
    #[error("** must be a whole name, as in docs/**/*.md")]
    PartialGlobstar,
}

impl TryFrom<String> for PathPattern {
    type Error = PatternError;

    fn try_from(text: String) -> Result<Self, PatternError> {
        if text.len() > MAX_PATTERN_BYTES {
            return Err(PatternError::TooLong);
        }
        let names: Vec<_> = text.split('/').filter(|name| !["", "."].contains(name)).collect();
        if names.iter().any(|name| name.contains("**") && *name != "**") {
            return Err(PatternError::PartialGlobstar);
        }
        let root = if text.starts_with('/') { "/" } else { "" };
        let parts = parts_of(&format!("{root}{}", names.join("/")));
        if parts.len() > MAX_PARTS {
            return Err(PatternError::TooManyParts);
        }
        Ok(Self { text, parts })
    }
}

fn parts_of(mut text: &str) -> Vec<PatternPart> {
    let tokens = [
        ("**/", PatternPart::Wildcard(Wildcard::Folders)),
        ("**", PatternPart::Wildcard(Wildcard::Rest)),
        ("*", PatternPart::Wildcard(Wildcard::Name)),
        (LOCALE_TOKEN, PatternPart::Locale),
    ];
    let mut parts = Vec::new();
    while let Some(character) = text.chars().next() {
        if let Some((token, part)) = tokens.iter().find(|(token, _)| text.starts_with(token)) {
            parts.push(part.clone());
            text = &text[token.len()..];
            continue;
        }
        match parts.last_mut() {
            Some(PatternPart::Text(last)) => last.push(character),
            _ => parts.push(PatternPart::Text(character.into())),
        }
        text = &text[character.len_utf8()..];
    }
    parts
}

impl PathPattern {
    /// As its author wrote it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether `{locale}` is in it.
    pub fn has_locale(&self) -> bool {
        self.parts.contains(&PatternPart::Locale)
    }

    /// Its wildcards, in their order.
    pub fn wildcards(&self) -> Vec<Wildcard> {
        let wildcard = |part: &PatternPart| match part {
            PatternPart::Wildcard(wildcard) => Some(*wildcard),
            _ => None,
        };
        self.parts.iter().filter_map(wildcard).collect()
    }

    /// The path that has `wildcards` and `locale` in their places. A wildcard for which nothing is
    /// given stays as it is.
    pub fn fill(&self, wildcards: &[String], locale: &str) -> String {
        let mut given = wildcards.iter().map(String::as_str);
        let filled = self.parts.iter().map(|part| match part {
            PatternPart::Text(text) => text.as_str(),
            PatternPart::Locale => locale,
            PatternPart::Wildcard(Wildcard::Name) => given.next().unwrap_or("*"),
            PatternPart::Wildcard(Wildcard::Folders) => given.next().unwrap_or("**/"),
            PatternPart::Wildcard(Wildcard::Rest) => given.next().unwrap_or("**"),
        });
        filled.collect()
    }

    /// Matches `path` with any spelling that `is_locale` accepts in the place of `{locale}`.
    pub fn find(&self, path: &str, is_locale: &dyn Fn(&str) -> bool) -> Option<PathMatch> {
        let mut search =
            PatternSearch { is_locale, found: PathMatch::default(), failed: HashSet::new() };
        if !search.matches(&self.parts, path) {
            return None;
        }
        search.found.wildcards.reverse();
        // A pattern may name the locale twice, and both must then agree.
        let is_consistent = self.fill(&search.found.wildcards, &search.found.locale) == path;
        if is_consistent { Some(search.found) } else { None }
    }
}

/// Matches a path by backtracking.
struct PatternSearch<'a> {
    is_locale: &'a dyn Fn(&str) -> bool,
    /// Filled from the last part to the first.
    found: PathMatch,
    failed: HashSet<SearchState>,
}

/// How much of a pattern and of a path is left. Each such state is tried only once, or a pattern
/// with many wildcards would take exponential time.
#[derive(PartialEq, Eq, Hash)]
struct SearchState {
    parts: usize,
    bytes: usize,
}

impl PatternSearch<'_> {
    fn matches(&mut self, parts: &[PatternPart], path: &str) -> bool {
        let Some((part, later)) = parts.split_first() else { return path.is_empty() };
        if let PatternPart::Text(text) = part {
            return path.strip_prefix(text).is_some_and(|rest| self.matches(later, rest));
        }
        let position = SearchState { parts: parts.len(), bytes: path.len() };
        if self.failed.contains(&position) {
            return false;
        }
        for end in possible_ends(part, path) {
            let (taken, rest) = path.split_at(end);
            let fits_next = match later.first() {
                Some(PatternPart::Text(text)) => rest.starts_with(text),
                _ => true,
            };
            let fits = fits_next && (*part != PatternPart::Locale || (self.is_locale)(taken));
            if fits && self.matches(later, rest) {
                match part {
                    PatternPart::Locale => self.found.locale = taken.into(),
                    _ => self.found.wildcards.push(taken.into()),
                }
                return true;
            }
        }
        self.failed.insert(position);
        false
    }
}

/// Where in `path` the stretch that `part` stands for may end, shortest first.
fn possible_ends(part: &PatternPart, path: &str) -> Vec<usize> {
    match part {
        PatternPart::Wildcard(Wildcard::Rest) => vec![path.len()],
        PatternPart::Wildcard(Wildcard::Folders) => {
            [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1)).collect()
        }
        _ => {
            let name_end = path.find('/').unwrap_or(path.len());
            (0..=name_end).filter(|end| path.is_char_boundary(*end)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(pattern: &str, path: &str) -> Option<String> {
        let pattern = PathPattern::try_from(pattern.to_owned()).unwrap();
        let found = pattern.find(path, &|name| ["de", "pt_BR"].contains(&name))?;
        Some(format!("{} {}", found.wildcards.join("|"), found.locale))
    }

    #[test]
    fn says_what_each_wildcard_stood_for() {
        for (pattern, path, expected) in [
            ("l/{locale}/**/*.json", "l/de/a.json", Some("|a de")),
            ("./l//{locale}/**/*.json", "l/de/x/y/é.b.json", Some("x/y/|é.b de")),
            ("**/*.{locale}.resx", "a/Form.Designer.de.resx", Some("a/|Form.Designer de")),
            ("*_{locale}.arb", "my_app_pt_BR.arb", Some("my_app pt_BR")),
            ("docs/**", "docs/a/b.md", Some("a/b.md ")),
            ("{locale}/{locale}.ini", "de/de.ini", Some(" de")),
            ("{locale}/{locale}.ini", "de/pt_BR.ini", None),
            ("l/{locale}/*.json", "l/de/x/a.json", None),
            ("l/{locale}/*.json", "l/xx/a.json", None),
        ] {
            assert_eq!(find(pattern, path).as_deref(), expected, "{pattern} on {path}");
        }
    }

    #[test]
    fn many_wildcards_do_not_make_a_search_explode() {
        assert_eq!(find(&("*a".repeat(15) + "b"), &"a".repeat(250)), None);
    }
}
