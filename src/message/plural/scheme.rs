//! The ways in which platforms sort counts into forms.

use super::cldr::{CldrRules, has_one_form};
use super::form::Form;
use super::platforms;
use std::cell::OnceCell;

/// Whose plural rules apply. Several platforms keep a table that is older than CLDR's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// CLDR's rules for counts.
    Cardinal,
    /// CLDR's rules for positions.
    Ordinal,
    Symfony,
    Laravel,
    Qt,
    /// i18next's JSON format 3 and older.
    I18nextV3,
}

const SCHEMES: usize = Scheme::I18nextV3 as usize + 1;

impl Scheme {
    /// The forms of `locale`, in the order in which the platform lists them.
    pub fn forms(self, locale: &str) -> Vec<Form> {
        match self {
            Self::Cardinal => CldrRules::cardinal(locale).forms(),
            Self::Ordinal => CldrRules::ordinal(locale).forms(),
            Self::Symfony => platforms::SYMFONY.forms(locale),
            Self::Laravel => platforms::LARAVEL.forms(locale),
            Self::Qt => platforms::QT.forms(locale),
            Self::I18nextV3 => platforms::I18NEXT_V3.forms(locale),
        }
    }
}

/// One locale's forms in each scheme. They are worked out once, when first needed.
pub struct LocaleForms {
    locale: String,
    by_scheme: [OnceCell<Vec<Form>>; SCHEMES],
}

impl LocaleForms {
    /// It is cheap to make, since it looks up no rule yet.
    pub fn new(locale: &str) -> Self {
        Self { locale: locale.into(), by_scheme: Default::default() }
    }

    /// The locale's forms in `scheme`.
    pub fn get(&self, scheme: Scheme) -> &[Form] {
        self.by_scheme[scheme as usize].get_or_init(|| scheme.forms(&self.locale))
    }

    /// Whether CLDR's data has the language. Without it, no form can be ruled out.
    pub fn is_in_cldr(&self) -> bool {
        self.get(Scheme::Cardinal).len() > 1 || has_one_form(&self.locale)
    }
}
