//! How a locale is spelled in a path.

use crate::project::locale::language_of;
use icu_locale::LanguageIdentifier;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `pt-BR`, `pt_BR` or `values-pt-rBR`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum LocaleStyle {
    #[default]
    Literal,
    Posix,
    Android,
}

impl LocaleStyle {
    /// `None` where this style has no spelling for the locale, or it would not be one name.
    pub fn spell(self, locale: &str, is_source: bool) -> Option<String> {
        if locale.contains(['/', '\\', '\0', '*']) || [".", ".."].contains(&locale) {
            return None;
        }
        match self {
            Self::Literal => Some(locale.into()),
            Self::Posix => {
                let has_variants = !language_of(locale)?.variants.is_empty();
                if has_variants { None } else { Some(locale.replace('-', "_")) }
            }
            Self::Android if is_source => Some("values".into()),
            Self::Android => Some(android(&language_of(locale)?)),
        }
    }

    /// The locale that `spell` turns into `spelled`.
    pub fn read(self, spelled: &str) -> Option<String> {
        let locale = match self {
            Self::Literal => spelled.into(),
            Self::Posix => spelled.replace('_', "-"),
            Self::Android => match spelled.strip_prefix("values-b+") {
                Some(subtags) => subtags.replace('+', "-"),
                None => spelled.strip_prefix("values-")?.replacen("-r", "-", 1),
            },
        };
        let is_spelled = self.spell(&locale, false)? == spelled
            || (self == Self::Android && android_bcp47(&language_of(&locale)?) == spelled);
        if is_spelled { Some(locale) } else { None }
    }
}

fn android(tag: &LanguageIdentifier) -> String {
    let is_simple = tag.script.is_none()
        && tag.variants.is_empty()
        && tag.region.is_none_or(|region| region.is_alphabetic());
    // `values-car` is the folder of a screen mode.
    if is_simple && tag.language.as_str() != "car" {
        return format!("values-{}", tag.to_string().replace('-', "-r"));
    }
    android_bcp47(tag)
}

/// The long form, which any locale may have.
pub(super) fn android_bcp47(tag: &LanguageIdentifier) -> String {
    format!("values-b+{}", tag.to_string().replace('-', "+"))
}
