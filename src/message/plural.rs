//! The plural categories of a language, from CLDR.

use icu_locale::{Locale, LocaleCanonicalizer};
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// The categories that are named for a number, each at that number's place.
pub const NUMBERED: [&str; 3] = ["zero", "one", "two"];

/// Rules look at the last two digits, so by here each form has shown, and returned if it does.
/// Only the forms for fractions and millions have not.
const LAST_TELLING_NUMBER: u8 = 102;

pub struct Rules(Option<PluralRules>);

impl Rules {
    /// For counts. `locale` may be written as `pt-BR` or `pt_BR`.
    pub fn cardinal(locale: &str) -> Self {
        Self::new(locale, PluralRuleType::Cardinal)
    }

    /// For positions: first, second, third.
    pub fn ordinal(locale: &str) -> Self {
        Self::new(locale, PluralRuleType::Ordinal)
    }

    fn new(locale: &str, kind: PluralRuleType) -> Self {
        // gettext adds a variant, as in `sr@latin`, and Android has old codes such as `iw`.
        let tag = locale.split(['@', '.']).next().unwrap_or_default().replace('_', "-");
        let mut locale = Locale::try_from_str(&tag).ok();
        if let Some(locale) = &mut locale {
            LocaleCanonicalizer::new_common().canonicalize(locale);
            // With a script, as in `sr-Latn`, CLDR's fallback would skip the language's own rules.
            locale.id.script = None;
        }
        Self(locale.and_then(|locale| PluralRules::try_new((&locale).into(), kind.into()).ok()))
    }

    /// The language's categories, in CLDR's order. An unknown language has only `other`.
    pub fn categories(&self) -> Vec<&'static str> {
        self.0.as_ref().map_or(vec!["other"], |rules| rules.categories().map(name).collect())
    }

    /// Whether `category` says the count by itself. Russian's `one` does not: it also serves 21.
    pub fn may_drop_count(&self, category: &str) -> bool {
        NUMBERED.contains(&category) && self.returns_at(category).is_none()
    }

    /// The first count past two that takes `category`: 21 for Russian's `one`, 101 for Slovenian's.
    pub fn returns_at(&self, category: &str) -> Option<u8> {
        self.counts(category).find(|&count| count > 2)
    }

    /// The small counts that take `category`.
    pub fn counts(&self, category: &str) -> impl Iterator<Item = u8> {
        (0..=LAST_TELLING_NUMBER).filter(move |&count| self.category_of(count.into()) == category)
    }

    /// A count that takes `category` in this language.
    pub fn sample(&self, category: &str) -> u8 {
        sample_where(category, |count| self.category_of(count.into()) == category)
    }

    pub fn category_of(&self, number: u32) -> &'static str {
        self.0.as_ref().map_or("other", |rules| name(rules.category_for(number)))
    }
}

/// The language of a locale such as `pt-BR`, `pt_BR.UTF-8` or `sr@latin`, in lower case.
pub fn language(locale: &str) -> String {
    locale.split(['-', '_', '@', '.']).next().unwrap_or_default().to_ascii_lowercase()
}

/// A number that takes `form`, which is a category, `=N`, or a place among forms such as `0/2`.
pub fn sample(form: &str) -> u8 {
    match form {
        "one" | "0/2" | "1/3" => 1,
        "two" => 2,
        "few" => 3,
        // 25 takes the usual plural in Slavic languages, Romanian and Arabic too.
        _ => form.strip_prefix('=').and_then(|exact| exact.parse().ok()).unwrap_or(25),
    }
}

/// The usual sample of `form` if a language `takes` it, or else a count that it does take.
pub fn sample_where(form: &str, takes: impl Fn(u8) -> bool) -> u8 {
    let usual = sample(form);
    // Zero and one come last: they would not fit a sentence that is worded for several.
    let mut counts = [usual].into_iter().chain(2..=u8::MAX).chain([0, 1]);
    counts.find(|&count| takes(count)).unwrap_or(usual)
}

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

#[cfg(test)]
mod tests {
    use super::Rules;

    #[test]
    fn old_codes_and_variants_have_their_languages_forms() {
        assert_eq!(Rules::cardinal("iw").categories(), ["one", "two", "other"]);
        assert_eq!(Rules::cardinal("sr-Latn").categories(), ["one", "few", "other"]);
        assert_eq!(Rules::cardinal("sr@latin").categories(), ["one", "few", "other"]);
    }

    #[test]
    fn a_sample_takes_its_form_in_that_language() {
        let samples = |locale| {
            let rules = Rules::cardinal(locale);
            rules.categories().into_iter().map(|form| rules.sample(form)).collect::<Vec<_>>()
        };
        assert_eq!(samples("ro"), [1, 3, 25]);
        assert_eq!(samples("ar"), [0, 1, 2, 3, 25, 100]);
        // Lithuanian's `many` is for fractions, and its 25 is `few`.
        assert_eq!(samples("lt"), [1, 3, 25, 10]);
    }

    #[test]
    fn only_a_form_for_one_number_may_drop_it() {
        let may = |locale, category| Rules::cardinal(locale).may_drop_count(category);
        assert!(may("de", "one") && may("fr", "one") && may("ar", "two"));
        assert!(!may("ru", "one") && !may("sl", "two") && !may("ja", "other"));
    }
}
