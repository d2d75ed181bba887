//! The config: which file it is, what it may say, and what that means for each set.

mod document;
mod fields;
mod files;
mod find;
mod key_patterns;
mod path_pattern;
mod set;
mod style;
mod text;
mod yaml;

pub use document::DocumentSettings;
pub use files::Files;
pub use find::{
    MAX_CONFIG_BYTES, OWN_NAME, bundle_name, existing, find, has_verbatra_config, is_code,
    verbatra_config,
};
pub use key_patterns::KeyPatterns;
pub use path_pattern::{LOCALE_TOKEN, Match, PathPattern};
pub use set::{HumanEdits, Set, SetFormat};
pub use style::{LocaleStyle, Spelling};

pub use super::locale::is_same_locale;

use super::ProjectError;
use super::glossary::Terms;
use super::local::BudgetBehavior;
use super::verbatra::Safety;
use crate::catalog::{self, Format};
use crate::runtime::Warning;
use serde_json::json;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::rc::Rc;
use text::ConfigText;

/// More than CLDR knows.
pub const MAX_TARGETS: usize = 1000;
/// Each set may walk the folder on every call. Wildcards cover any number of catalogs in one.
pub const MAX_SETS: usize = 500;

/// A config that has passed every check that needs no other file.
pub struct Config {
    /// The config's own path.
    pub path: String,
    /// The top level's. A set may have another.
    pub source_locale: String,
    /// Those of all sets, each once.
    pub target_locales: Vec<String>,
    /// Never empty. A top-level `format` and `files` are the first.
    pub sets: Vec<Rc<Set>>,
    /// Whether people's translations are offered to the translator as examples.
    pub use_memory: bool,
    pub(super) glossary: GlossarySetting,
    pub(super) prune: bool,
    pub(super) max_batch_size: usize,
    pub(super) max_length: HashMap<String, NonZeroUsize>,
    pub(super) max_tokens: Option<NonZeroUsize>,
    pub(super) budget_behavior: BudgetBehavior,
    pub(super) safety: Safety,
    /// About the fields that have no effect.
    pub notices: Vec<Warning>,
}

pub(super) enum GlossarySetting {
    None,
    File(String),
    Inline(Terms),
}

impl Config {
    pub(super) fn from_json(path: &str, json: &str) -> Result<Self, ProjectError> {
        let text = ConfigText { path, json };
        text.parse::<fields::Fields>()?.into_config(text)
    }

    /// The config's own limits win over those of verbatra's file.
    pub(super) fn add_length_limits(
        &mut self,
        read: Result<HashMap<String, NonZeroUsize>, Warning>,
    ) {
        match read {
            Ok(mut limits) => {
                limits.extend(self.max_length.drain());
                self.max_length = limits;
            }
            Err(notice) => self.notices.push(notice),
        }
    }

    /// Whether it has the one form that verbatra knows: a top-level pattern for one catalog.
    pub fn is_one_catalog(&self) -> bool {
        matches!(&self.sets[..], [only] if only.is_top_level
            && !only.files.has_wildcards()
            && matches!(only.format, SetFormat::Catalog(_)))
    }
}

/// The way out for a config that needs code.
fn example(source: &str, targets: &[String], pattern: &str) -> String {
    let config = json!({
        "sourceLocale": source,
        "targetLocales": targets,
        "format": "i18next-json",
        "files": { "pattern": pattern },
    });
    format!(
        "Write the settings as plain data in .verbatrarc.json, like this: {config} The formats \
         are {}. `libretranslate-mcp init` can also write a config.",
        format_ids()
    )
}

/// Every value that `format` may have, for a message.
pub(super) fn format_ids() -> String {
    let ids: Vec<_> = catalog::formats().map(Format::id).chain(document::FORMATS).collect();
    ids.join(", ")
}
