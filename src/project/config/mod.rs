//! The config: which file it is, what it may say, and what that means for each set.

mod fields;
mod files;
mod find;
mod format;
mod key_patterns;
mod names;
mod path_pattern;
mod set;
mod spelling;
mod style;
mod text;
mod yaml;

pub use files::SetFiles;
pub use find::{MAX_CONFIG_BYTES, existing, find, has_verbatra_config, verbatra_config};
pub use format::{DocumentSettings, SetFormat, format_ids};
pub use key_patterns::KeyPatterns;
pub use names::{OWN_NAME, bundle_name, is_code};
pub use path_pattern::{LOCALE_TOKEN, PathMatch, PathPattern};
pub use set::{HumanEdits, Set};
pub use spelling::LocaleSpelling;
pub use style::LocaleStyle;

use super::glossary::Terms;
use super::verbatra::Safety;
use crate::runtime::Warning;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::rc::Rc;

/// The most target locales of a project, which is more than CLDR knows.
pub const MAX_TARGETS: usize = 1000;
/// The most sets of a project. Each may walk the folder on every call, and one with wildcards
/// covers any number of catalogs.
pub const MAX_SETS: usize = 500;

/// A config that has passed every check that needs no other file.
pub struct Config {
    /// The config's own path.
    pub path: String,
    /// That of the top level. A set may have another.
    pub source_locale: String,
    /// The targets of all sets, each once.
    pub target_locales: Vec<String>,
    /// Never empty. A top-level `format` and `files` are the first.
    pub sets: Vec<Rc<Set>>,
    /// Whether people's translations are offered to the translator as examples.
    pub use_memory: bool,
    pub(super) glossary: GlossarySetting,
    /// Whether a run removes the keys that the source no longer has.
    pub(super) prune: bool,
    pub(super) max_batch_size: usize,
    /// By key, the most characters that a translation should have.
    pub(super) max_length: HashMap<String, NonZeroUsize>,
    pub(super) max_tokens: Option<NonZeroUsize>,
    pub(super) budget_behavior: BudgetBehavior,
    pub(super) safety: Safety,
    /// Warnings about the fields that have no effect.
    pub notices: Vec<Warning>,
}

// What a run does when it reaches `maxTokens`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BudgetBehavior {
    #[default]
    Warn,
    Stop,
}

/// Where the config has its glossary.
pub(super) enum GlossarySetting {
    None,
    File(String),
    Inline(Terms),
}

impl Config {
    /// Adds the limits of verbatra's file, or a notice that it could not be read. The config's own
    /// limits win.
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
