//! The plural categories of a language, from CLDR.

use super::form::{Counts, Form};
use icu_locale::{Locale, LocaleCanonicalizer};
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

/// The languages that have only `other`. CLDR gives the same for a language that it does not know,
/// so they are listed here to tell the two apart.
const ONE_FORM_LANGUAGES: &str = "bm bo dz hnj id ig ii in ja jbo jv jw kde kea km ko lkt lo ms my \
    nqo osa sah ses sg su th to tpi vi wo yo yue zh";

/// How CLDR sorts numbers into categories for one locale.
pub struct CldrRules(Option<PluralRules>);

impl CldrRules {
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

    /// The category that `number` takes.
    pub fn category_of(&self, number: u32) -> &'static str {
        self.0.as_ref().map_or("other", |rules| name(rules.category_for(number)))
    }

    /// A form for each category.
    pub fn forms(&self) -> Vec<Form> {
        let taken: Vec<_> = (0..=Counts::LAST).map(|n| self.category_of(n.into())).collect();
        let form = |category| Form {
            category,
            counts: Counts::matching(|count| taken[count as usize] == category),
        };
        self.categories().into_iter().map(form).collect()
    }
}

/// The language of a locale such as `pt-BR`, `pt_BR.UTF-8` or `sr@latin`, in lower case.
pub fn language(locale: &str) -> String {
    locale.split(['-', '_', '@', '.']).next().unwrap_or_default().to_ascii_lowercase()
}

/// Whether the locale's language is known to have one form for all counts.
pub fn has_one_form(locale: &str) -> bool {
    let language = language(locale);
    ONE_FORM_LANGUAGES.split(' ').any(|known| known == language)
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
    use super::{CldrRules, Form};

    #[test]
    fn old_codes_and_variants_have_their_languages_forms() {
        assert_eq!(CldrRules::cardinal("iw").categories(), ["one", "two", "other"]);
        assert_eq!(CldrRules::cardinal("sr-Latn").categories(), ["one", "few", "other"]);
        assert_eq!(CldrRules::cardinal("sr@latin").categories(), ["one", "few", "other"]);
    }

    #[test]
    fn a_sample_takes_its_form_in_that_language() {
        let samples =
            |locale| Vec::from_iter(CldrRules::cardinal(locale).forms().iter().map(Form::sample));
        assert_eq!(samples("ro"), [1, 3, 25]);
        assert_eq!(samples("ar"), [0, 1, 2, 3, 25, 100]);
        // Lithuanian's `many` is for fractions, and its 25 is `few`.
        assert_eq!(samples("lt"), [1, 3, 25, 10]);
    }

    #[test]
    fn only_a_form_for_one_number_may_drop_it() {
        let may = |locale, category| {
            let forms = CldrRules::cardinal(locale).forms();
            forms.iter().find(|form| form.category == category).unwrap().may_drop_count()
        };
        assert!(may("de", "one") && may("fr", "one") && may("ar", "two"));
        assert!(!may("ru", "one") && !may("sl", "two") && !may("ja", "other"));
    }
}
