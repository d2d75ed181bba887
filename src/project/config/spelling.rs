//! What takes the place of `{locale}` in a set's paths. Android and gettext have conventions beyond
//! their `LocaleStyle`, and projects differ in whether they follow them.

use super::Set;
use super::style::{LocaleStyle, android_bcp47};
use crate::project::locale::{self, language_of};
use icu_locale::subtags::Script;

/// The scripts that gettext writes after an `@`.
const MODIFIERS: [(&str, &str); 3] =
    [("Latn", "latin"), ("Cyrl", "cyrillic"), ("Deva", "devanagari")];

/// How a set spells one locale.
pub struct LocaleSpelling {
    /// What a new file gets.
    pub usual: String,
    /// A spelling that is also in use, and that a catalog keeps if it has such a file.
    pub if_present: Option<String>,
}

impl Set {
    /// What takes the place of `{locale}`. `None` where the set's style has no spelling for it.
    pub fn spelling(&self, locale: &str) -> Option<LocaleSpelling> {
        let (style, is_source) = (self.files.locale_style, locale == self.source_locale);
        let plain = style.spell(locale, is_source)?;
        if self.format.holds_all_locales() {
            return Some(LocaleSpelling::only(String::new()));
        }
        if style == LocaleStyle::Android && !is_source {
            return Some(self.android_spelling(locale, plain));
        }
        if style == LocaleStyle::Posix
            && self.format.id() == "gettext-po"
            && let Some(usual) = self.gettext_name(locale)
        {
            return Some(LocaleSpelling { usual, if_present: Some(plain) });
        }
        Some(LocaleSpelling::only(plain))
    }

    fn android_spelling(&self, locale: &str, plain: String) -> LocaleSpelling {
        if self.format.id() == "android-xml"
            && let Some(usual) = self.withdrawn_folder(locale)
        {
            return LocaleSpelling { usual, if_present: Some(plain) };
        }
        LocaleSpelling {
            usual: plain,
            if_present: language_of(locale).map(|tag| android_bcp47(&tag)),
        }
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
            return if self.is_verbatra_config { Some(base) } else { None };
        }
        Some(format!("{base}@{}", modifier(script)?))
    }
}

impl LocaleSpelling {
    /// A locale that has just one spelling.
    pub fn only(usual: String) -> Self {
        Self { usual, if_present: None }
    }
}

fn modifier(script: Script) -> Option<&'static str> {
    MODIFIERS.iter().find(|(code, _)| *code == script.as_str()).map(|(_, name)| *name)
}
