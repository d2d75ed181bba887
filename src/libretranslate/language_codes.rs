//! Finds the instance's language for a code or a name as people write it.

use crate::language::parse_code;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

/// A language that the instance has.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OfferedLanguage {
    pub code: String,
    #[serde(default)]
    pub name: String,
    /// The codes that it can be translated to.
    #[serde(default)]
    pub targets: Vec<String>,
}

/// One of the instance's languages, for one that was asked for.
pub struct Found<'l> {
    pub language: &'l OfferedLanguage,
    /// False when something was given up, as in `pt` for `pt-BR`.
    pub is_exact: bool,
}

/// The language that `asked` means.
pub fn find<'l>(asked: &str, all: &'l [OfferedLanguage]) -> Option<Found<'l>> {
    let words = sorted_words(asked);
    let by_code = all.iter().find(|offered| offered.code.eq_ignore_ascii_case(asked));
    let by_name =
        all.iter().find(|offered| !words.is_empty() && sorted_words(&offered.name) == words);
    if let Some(language) = by_code.or(by_name) {
        return Some(Found { language, is_exact: true });
    }
    let is_asked = |name: &str| sorted_words(name) == words;
    let common = NAMES.iter().find(|(_, names)| names.split(", ").any(is_asked));
    if let Some(code) = LanguageCode::read(common.map_or(asked, |(code, _)| code))
        && let Some(found) = nearest(&code, all)
    {
        return Some(found);
    }
    // "Swiss German" is German, while "Chinese (Taiwan)" is not what is listed as Chinese.
    let language = all.iter().find(|offered| {
        words.contains(&offered.name.to_lowercase()) && !offered.code.starts_with("zh")
    })?;
    Some(Found { language, is_exact: false })
}

/// So that "Chinese (Traditional)" equals "traditional Chinese".
fn sorted_words(name: &str) -> Vec<String> {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(String::from).collect();
    words.sort();
    words
}

/// Of the variants of `code`'s language: itself, or else the plain one, or else the first.
fn nearest<'l>(code: &LanguageCode, all: &'l [OfferedLanguage]) -> Option<Found<'l>> {
    let codes =
        all.iter().filter_map(|offered| Some((offered, LanguageCode::read(&offered.code)?)));
    let variants = codes.filter(|(_, other)| other.language == code.language);
    let (language, other) =
        variants.min_by_key(|(_, other)| (other != code, !other.rest.is_empty()))?;
    Some(Found { language, is_exact: other == *code })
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
        find(asked, &all).map(|found| (found.language.code.clone(), found.is_exact))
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
