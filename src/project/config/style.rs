//! How a locale is spelled in a path.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
        let spelled = match self {
            Self::Literal => locale.into(),
            Self::Posix => is_simple(&language_of(locale)?).then(|| locale.replace('-', "_"))?,
            Self::Android if is_source => "values".into(),
            Self::Android => android(&language_of(locale)?),
        };
        let is_one_name = !locale.contains(['/', '\\', '\0']) && ![".", ".."].contains(&locale);
        is_one_name.then_some(spelled)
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
        (self.spell(&locale, false)? == spelled).then_some(locale)
    }
}

pub fn language_of(locale: &str) -> Option<LanguageIdentifier> {
    LanguageIdentifier::try_from_str(&locale.replace('_', "-")).ok()
}

/// Whether the part of CLDR that is built in covers the locale's language.
pub fn has_cldr_data(locale: &str) -> bool {
    language_of(locale).filter(|tag| !tag.language.is_unknown()).is_some_and(|tag| {
        let mut likely = tag.language.into();
        LocaleExpander::new_common().maximize(&mut likely);
        likely.script.is_some()
    })
}

/// A language, with at most a country.
fn is_simple(tag: &LanguageIdentifier) -> bool {
    tag.script.is_none()
        && tag.variants.is_empty()
        && tag.region.is_none_or(|region| region.is_alphabetic())
}

fn android(tag: &LanguageIdentifier) -> String {
    // `values-car` is the folder of a screen mode.
    match is_simple(tag) && tag.language.as_str() != "car" {
        true => format!("values-{}", tag.to_string().replace('-', "-r")),
        false => format!("values-b+{}", tag.to_string().replace('-', "+")),
    }
}
