//! The plural categories of a language, from CLDR.

use icu_locale::Locale;
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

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
        let locale = Locale::try_from_str(&locale.replace('_', "-")).ok();
        Self(locale.and_then(|locale| PluralRules::try_new((&locale).into(), kind.into()).ok()))
    }

    /// The language's categories, in CLDR's order. An unknown language has only `other`.
    pub fn categories(&self) -> Vec<&'static str> {
        self.0.as_ref().map_or(vec!["other"], |rules| rules.categories().map(name).collect())
    }

    pub fn category_of(&self, number: u32) -> &'static str {
        self.0.as_ref().map_or("other", |rules| name(rules.category_for(number)))
    }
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
