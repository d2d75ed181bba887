//! A set's `files`: where its sources and their translations are.

use super::path_pattern::{LOCALE_TOKEN, PathPattern};
use super::text::BrokenRule;
use super::{LocaleStyle, SetFormat};
use serde::Deserialize;

/// The `files` of a config or a set, as they are written.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with a pattern")]
pub struct SetFiles {
    pub pattern: PathPattern,
    #[serde(default)]
    pub locale_style: LocaleStyle,
    /// The sources' paths, where the pattern does not give them.
    pub source: Option<PathPattern>,
    /// Sources to leave out.
    #[serde(default)]
    pub exclude: Vec<PathPattern>,
}

impl SetFiles {
    /// Whether the pattern can match several catalogs.
    pub fn has_wildcards(&self) -> bool {
        !self.pattern.wildcards().is_empty()
    }

    /// What a source's path must match, once `{locale}` is the source's.
    pub fn source_pattern(&self) -> &PathPattern {
        self.source.as_ref().unwrap_or(&self.pattern)
    }

    /// Fails where the patterns do not suit `format`, or each other.
    pub(super) fn check(&self, format: &SetFormat) -> Result<(), BrokenRule> {
        if !self.pattern.has_locale() && !format.holds_all_locales() {
            return Err(BrokenRule::new("files.pattern", format!("it must hold {LOCALE_TOKEN}")));
        }
        let Some(source) = &self.source else { return Ok(()) };
        if format.holds_all_locales() {
            let cause = "this format keeps every locale in one file";
            return Err(BrokenRule::new("files.source", cause));
        }
        if source.wildcards() != self.pattern.wildcards() {
            let cause = "its wildcards fill those of files.pattern, so both need the same * and \
                         ** in the same order";
            return Err(BrokenRule::new("files.source", cause));
        }
        Ok(())
    }
}
