//! A path with `{locale}`, `*` and `**` in it, which both matches files and names them.

use serde::Deserialize;
use std::collections::HashSet;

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
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Locale,
    Wildcard(Wildcard),
}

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
pub struct Match {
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

fn parts_of(mut text: &str) -> Vec<Part> {
    let tokens = [
        ("**/", Part::Wildcard(Wildcard::Folders)),
        ("**", Part::Wildcard(Wildcard::Rest)),
        ("*", Part::Wildcard(Wildcard::Name)),
        (LOCALE_TOKEN, Part::Locale),
    ];
    let mut parts = Vec::new();
    while let Some(character) = text.chars().next() {
        if let Some((token, part)) = tokens.iter().find(|(token, _)| text.starts_with(token)) {
            parts.push(part.clone());
            text = &text[token.len()..];
            continue;
        }
        match parts.last_mut() {
            Some(Part::Text(last)) => last.push(character),
            _ => parts.push(Part::Text(character.into())),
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

    pub fn has_locale(&self) -> bool {
        self.parts.contains(&Part::Locale)
    }

    /// In their order.
    pub fn wildcards(&self) -> Vec<Wildcard> {
        let wildcard = |part: &Part| match part {
            Part::Wildcard(wildcard) => Some(*wildcard),
            _ => None,
        };
        self.parts.iter().filter_map(wildcard).collect()
    }

    /// The path that has `wildcards` and `locale` in their places. A wildcard for which nothing is
    /// given stays as it is.
    pub fn fill(&self, wildcards: &[String], locale: &str) -> String {
        let mut given = wildcards.iter().map(String::as_str);
        let filled = self.parts.iter().map(|part| match part {
            Part::Text(text) => text.as_str(),
            Part::Locale => locale,
            Part::Wildcard(Wildcard::Name) => given.next().unwrap_or("*"),
            Part::Wildcard(Wildcard::Folders) => given.next().unwrap_or("**/"),
            Part::Wildcard(Wildcard::Rest) => given.next().unwrap_or("**"),
        });
        filled.collect()
    }

    /// Matches `path` with any spelling that `is_locale` accepts in the place of `{locale}`.
    pub fn find(&self, path: &str, is_locale: &dyn Fn(&str) -> bool) -> Option<Match> {
        let mut search = Search { is_locale, found: Match::default(), failed: HashSet::new() };
        if !search.matches(&self.parts, path) {
            return None;
        }
        search.found.wildcards.reverse();
        // A pattern may name the locale twice, and both must then agree.
        (self.fill(&search.found.wildcards, &search.found.locale) == path).then_some(search.found)
    }
}

struct Search<'a> {
    is_locale: &'a dyn Fn(&str) -> bool,
    /// Filled from the last part to the first.
    found: Match,
    failed: HashSet<Position>,
}

/// How much of a pattern and of a path is left. Trying each once keeps a search polynomial.
#[derive(PartialEq, Eq, Hash)]
struct Position {
    parts: usize,
    bytes: usize,
}

impl Search<'_> {
    fn matches(&mut self, parts: &[Part], path: &str) -> bool {
        let Some((part, later)) = parts.split_first() else { return path.is_empty() };
        if let Part::Text(text) = part {
            return path.strip_prefix(text).is_some_and(|rest| self.matches(later, rest));
        }
        let position = Position { parts: parts.len(), bytes: path.len() };
        if self.failed.contains(&position) {
            return false;
        }
        for end in possible_ends(part, path) {
            let (taken, rest) = path.split_at(end);
            let fits_next = match later.first() {
                Some(Part::Text(text)) => rest.starts_with(text),
                _ => true,
            };
            let fits = fits_next && (*part != Part::Locale || (self.is_locale)(taken));
            if fits && self.matches(later, rest) {
                match part {
                    Part::Locale => self.found.locale = taken.into(),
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
fn possible_ends(part: &Part, path: &str) -> Vec<usize> {
    match part {
        Part::Wildcard(Wildcard::Rest) => vec![path.len()],
        Part::Wildcard(Wildcard::Folders) => {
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
