//! The instance's languages, and the codes that people write for them.

use super::client::Ask;
use super::{Client, UpstreamError};
use crate::language::parse_code;
use crate::runtime::{Warning, excerpt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const ROUTE: &str = "/languages";
/// Enough of an unknown language's name to recognise it.
const MAX_QUOTED_CHARS: usize = 40;
/// Common names that instances do not list.
const NAMES: [(&str, &str); 20] = [
    ("ar", "العربية"),
    ("de", "deutsch"),
    ("es", "español, castellano"),
    ("fa", "farsi, فارسی"),
    ("fr", "français"),
    ("it", "italiano"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("nl", "nederlands"),
    ("pl", "polski"),
    ("pt", "portuguese, português"),
    ("pt-BR", "brazilian portuguese, portuguese brazil, português brasil"),
    ("ro", "română"),
    ("ru", "русский"),
    ("sv", "svenska"),
    ("tl", "filipino"),
    ("tr", "türkçe"),
    ("uk", "українська"),
    ("zh-Hans", "chinese, simplified chinese, mandarin, mandarin chinese, 中文, 简体中文"),
    ("zh-Hant", "traditional chinese, chinese taiwan, 繁體中文"),
];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OfferedLanguage {
    pub code: String,
    #[serde(default)]
    pub name: String,
    /// The codes that it can be translated to.
    #[serde(default)]
    pub targets: Vec<String>,
}

/// A direction of translation, in the codes that are sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// `None` has the instance detect it.
    pub source: Option<String>,
    pub target: String,
    pub warnings: Vec<Warning>,
}

impl Client<'_> {
    pub fn languages(&mut self) -> Result<&[OfferedLanguage], UpstreamError> {
        if self.languages.is_none() {
            let body = self.ask(&Ask { route: ROUTE.into(), body: None, units: 0 })?;
            let unknown = |_| UpstreamError::unknown_shape(ROUTE, &body, self.call.settings);
            self.languages = Some(serde_json::from_slice(&body).map_err(unknown)?);
        }
        Ok(self.languages.as_deref().unwrap_or_default())
    }

    /// The codes to send first: as written, until a refusal has made us read the list.
    pub fn pair(&self, source: Option<&str>, target: &str) -> Pair {
        let (source, target) = (source.map(|code| code.trim().into()), target.trim().into());
        let written = Pair { source, target, warnings: Vec::new() };
        let resolved = self.languages.as_deref().and_then(|all| written.resolved(all).ok());
        resolved.unwrap_or(written)
    }

    /// After a 400: mends `pair`'s codes if they were the cause, and else passes the error on.
    pub(super) fn mend(
        &mut self,
        pair: &mut Pair,
        error: UpstreamError,
    ) -> Result<(), UpstreamError> {
        let resolved = match self.languages() {
            Ok(languages) if !languages.is_empty() => pair.resolved(languages)?,
            _ => return Err(error),
        };
        if (&resolved.source, &resolved.target) == (&pair.source, &pair.target) {
            return Err(error);
        }
        *pair = resolved;
        Ok(())
    }
}

impl Pair {
    /// Whether the source is known, and is the target.
    pub fn is_one_language(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.eq_ignore_ascii_case(&self.target))
    }

    fn resolved(&self, all: &[OfferedLanguage]) -> Result<Self, UpstreamError> {
        let mut warnings = self.warnings.clone();
        let mut resolve = |side, asked: &str| {
            let (language, is_exact) = find(asked, all).ok_or_else(|| {
                let offered = all.iter().map(|l| format!("{} ({})", l.code, l.name));
                let offered = offered.collect::<Vec<_>>().join(", ");
                UpstreamError::UnknownLanguage {
                    side,
                    asked: excerpt(asked, MAX_QUOTED_CHARS),
                    offered,
                }
            })?;
            if !is_exact {
                let message =
                    format!("This LibreTranslate has no {asked}, so {} was used.", language.code);
                warnings.push(Warning::new("LANGUAGE_FALLBACK", message));
            }
            Ok(language)
        };
        let target = resolve("target", &self.target)?;
        let source = self.source.as_deref().map(|source| resolve("source", source)).transpose()?;
        if let Some(source) = source
            && source.code != target.code
            && !source.targets.contains(&target.code)
        {
            let offered = Some(source.targets.join(", ")).filter(|list| !list.is_empty());
            let (from, to) = (source.code.clone(), target.code.clone());
            return Err(UpstreamError::UnknownPair {
                from,
                to,
                offered: offered.unwrap_or("none".into()),
            });
        }
        Ok(Self { source: source.map(|l| l.code.clone()), target: target.code.clone(), warnings })
    }
}

/// The language that `asked` means, and whether nothing of it was given up.
fn find<'l>(asked: &str, all: &'l [OfferedLanguage]) -> Option<(&'l OfferedLanguage, bool)> {
    let words = |name: &str| {
        let name = name.to_lowercase();
        let mut words: Vec<_> =
            name.split(|c: char| !c.is_alphabetic()).map(String::from).collect();
        words.retain(|word| !word.is_empty());
        words.sort();
        words
    };
    let name = words(asked);
    let by_code = all.iter().find(|l| l.code.eq_ignore_ascii_case(asked));
    if let Some(language) =
        by_code.or(all.iter().find(|l| !name.is_empty() && words(&l.name) == name))
    {
        return Some((language, true));
    }
    let known = NAMES.iter().find(|(_, names)| names.split(", ").any(|known| words(known) == name));
    LanguageCode::read(known.map_or(asked, |(code, _)| code))
        .and_then(|tag| nearest(&tag, all))
        .or_else(|| {
            // "Swiss German" is German, while "Chinese (Taiwan)" is not what is listed as Chinese.
            let is_named = |l: &&OfferedLanguage| name.contains(&l.name.to_lowercase());
            Some((all.iter().filter(is_named).find(|l| !l.code.starts_with("zh"))?, false))
        })
}

fn nearest<'l>(
    tag: &LanguageCode,
    all: &'l [OfferedLanguage],
) -> Option<(&'l OfferedLanguage, bool)> {
    let kin =
        all.iter().filter_map(|language| Some((language, LanguageCode::read(&language.code)?)));
    let kin = kin.filter(|(_, other)| other.language == tag.language);
    let (language, other) = kin.min_by_key(|(_, other)| (other != tag, !other.rest.is_empty()))?;
    Some((language, other == *tag))
}

#[derive(PartialEq)]
struct LanguageCode {
    /// Chinese counts as two languages here, so that its scripts are never swapped.
    language: String,
    rest: String,
}

impl LanguageCode {
    fn read(code: &str) -> Option<Self> {
        let id = parse_code(code)?.to_string();
        let (language, rest) = id.split_once('-').unwrap_or((&id, ""));
        let (language, rest) = match language {
            "zh" if rest.starts_with("Hant") || ["TW", "HK", "MO"].contains(&rest) => ("zt", ""),
            "zh" => ("zh", ""),
            "no" => ("nb", rest),
            _ => (language, rest),
        };
        Some(Self { language: language.into(), rest: rest.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(asked: &str, codes: &[&str]) -> Option<(String, bool)> {
        let language = |code: &&str| OfferedLanguage {
            code: (*code).into(),
            name: if *code == "de" { "German" } else { "Other" }.into(),
            targets: Vec::new(),
        };
        let all: Vec<_> = codes.iter().map(language).collect();
        find(asked, &all).map(|(language, is_exact)| (language.code.clone(), is_exact))
    }

    #[test]
    fn codes_as_people_write_them() {
        let old = ["de", "he", "nb", "pt", "pb", "tl", "zh", "zt"];
        let new = ["de", "pt-BR", "pt", "zh-Hans", "zh-Hant"];
        for (asked, codes, code, is_exact) in [
            ("german", &old[..], "de", true),
            ("Deutsch", &old, "de", true),
            ("German (Austria)", &old, "de", false),
            ("Chinese (Taiwan)", &old, "zt", true),
            ("deu", &old, "de", true),
            ("de-AT", &old, "de", false),
            ("de_DE.UTF-8", &old, "de", false),
            ("iw", &old, "he", true),
            ("no", &old, "nb", true),
            ("fil", &old, "tl", true),
            ("pt_BR", &old, "pb", true),
            ("zh-TW", &old, "zt", true),
            ("zh-Hans-HK", &old, "zh", true),
            ("pt-PT", &new, "pt", false),
            ("pb", &new, "pt-BR", true),
            ("zh", &new, "zh-Hans", true),
            ("Traditional Chinese", &new, "zh-Hant", true),
            ("pt-BR", &["pt"], "pt", false),
            ("sr-Latn", &["sr"], "sr", false),
            ("sr@latin", &["sr"], "sr", false),
        ] {
            assert_eq!(found(asked, codes), Some((code.into(), is_exact)), "{asked}");
        }
    }

    #[test]
    fn chinese_scripts_are_never_swapped() {
        assert_eq!(found("zh-TW", &["zh", "zh-Hans"]), None);
        assert_eq!(found("zh-CN", &["zt", "zh-Hant"]), None);
    }
}
