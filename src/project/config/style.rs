//! How a locale is spelled in a path.

use super::Set;
use crate::project::locale::{self, language_of};
use icu_locale::LanguageIdentifier;
use icu_locale::subtags::Script;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The scripts that gettext writes after an `@`.
const MODIFIERS: [(&str, &str); 3] =
    [("Latn", "latin"), ("Cyrl", "cyrillic"), ("Deva", "devanagari")];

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

/// How a set spells one locale.
pub struct Spelling {
    pub usual: String,
    /// A spelling that is also in use, and that a catalog keeps if it has such a file.
    pub if_present: Option<String>,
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
                language_of(locale)?.variants.is_empty().then(|| locale.replace('-', "_"))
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
        is_spelled.then_some(locale)
    }
}

impl Set {
    /// What takes the place of `{locale}`. `None` where the set's style has no spelling for it.
    pub(in crate::project) fn spelling(&self, locale: &str) -> Option<Spelling> {
        let (style, is_source) = (self.files.locale_style, locale == self.source_locale);
        let plain = style.spell(locale, is_source)?;
        let platforms = match (style, self.format.id()) {
            _ if self.format.holds_all_locales() => return Some(Spelling::only(String::new())),
            (LocaleStyle::Android, _) if is_source => None,
            (LocaleStyle::Android, format) => match self.withdrawn_folder(locale) {
                Some(folder) if format == "android-xml" => Some(folder),
                _ => {
                    let long = language_of(locale).map(|tag| android_bcp47(&tag));
                    return Some(Spelling { usual: plain, if_present: long });
                }
            },
            (LocaleStyle::Posix, "gettext-po") => self.gettext_name(locale),
            _ => None,
        };
        Some(match platforms {
            Some(usual) => Spelling { usual, if_present: Some(plain) },
            None => Spelling::only(plain),
        })
    }

    /// Android looks for Hebrew, Indonesian and Yiddish under codes that ISO has withdrawn.
    fn withdrawn_folder(&self, locale: &str) -> Option<String> {
        let withdrawn = locale::with_withdrawn_code(locale)?;
        if self.target(&withdrawn).is_some() {
            return None;
        }
        LocaleStyle::Android.spell(&withdrawn, false)
    }

    /// gettext writes `sr-Latn` as `sr@latin`. verbatra also leaves out a script that the language
    /// implies, but Django's is `zh_Hans`, so we follow it in that only under its own config.
    fn gettext_name(&self, locale: &str) -> Option<String> {
        let mut tag = language_of(locale)?;
        let script = tag.script.take()?;
        let base = tag.to_string().replace('-', "_");
        if locale::likely_script(tag) == Some(script) {
            return self.is_verbatras.then_some(base);
        }
        Some(format!("{base}@{}", modifier(script)?))
    }
}

impl Spelling {
    pub fn only(usual: String) -> Self {
        Self { usual, if_present: None }
    }
}

fn modifier(script: Script) -> Option<&'static str> {
    MODIFIERS.iter().find(|(code, _)| *code == script.as_str()).map(|(_, name)| *name)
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
fn android_bcp47(tag: &LanguageIdentifier) -> String {
    format!("values-b+{}", tag.to_string().replace('-', "+"))
}
