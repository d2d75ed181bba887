//! A set: catalogs of one format and one pattern, with the rules that hold for them.

use super::{KeyPatterns, SetFiles, SetFormat};
use crate::message::planner::NewCategories;
use crate::project::locale::is_same_locale;
use std::collections::HashMap;

/// Catalogs that share a format and a pattern. What a set does not say, it takes from the top
/// level.
pub struct Set {
    pub name: Option<String>,
    pub source_locale: String,
    pub target_locales: Vec<String>,
    pub format: SetFormat,
    pub files: SetFiles,
    pub human_edits: HumanEdits,
    pub pinned_keys: KeyPatterns,
    pub ignore_keys: KeyPatterns,
    pub check_only_locales: Vec<String>,
    /// Whether a target gets the plural forms of its language that the source lacks.
    pub generate_plurals: bool,
    /// Whether machine text gets the format's own mark.
    pub mark_for_review: bool,
    pub(super) locale_map: HashMap<String, String>,
    /// Whether it is made of the config's own `format` and `files`, and is not one of its `sets`.
    pub(super) is_top_level: bool,
    /// Whether it is written in a config of verbatra's, whose way of naming files then holds.
    pub(super) is_verbatra_config: bool,
}

/// What a run does with a person's translation once its source has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HumanEdits {
    /// It is kept, and so is a translation whose author is not known.
    Protect,
    /// verbatra's default, which keeps only what is known to be a person's.
    ProtectByDefault,
    Overwrite,
}

impl Set {
    /// This set's spelling of a target locale, if it has that target.
    pub fn target(&self, locale: &str) -> Option<&str> {
        self.target_locales.iter().map(String::as_str).find(|own| is_same_locale(own, locale))
    }

    /// Whether `locale` is checked and edited, but never sent.
    pub fn is_check_only(&self, locale: &str) -> bool {
        self.check_only_locales.iter().any(|own| is_same_locale(own, locale))
    }

    /// What LibreTranslate is asked for in the place of `locale`.
    pub fn instance_code<'a>(&'a self, locale: &'a str) -> &'a str {
        let mapped = self.locale_map.iter().find(|(own, _)| is_same_locale(own, locale));
        mapped.map_or(locale, |(_, code)| code)
    }

    /// What `generatePlurals` means for the plurals inside a string.
    pub fn new_categories(&self) -> NewCategories {
        if self.generate_plurals { NewCategories::Add } else { NewCategories::LeaveOut }
    }

    /// How a message names it.
    pub fn label(&self) -> String {
        format!("the set \"{}\"", self.name.as_deref().unwrap_or(self.files.pattern.as_str()))
    }
}
