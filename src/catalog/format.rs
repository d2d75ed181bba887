//! What a format must be able to do.

use super::CatalogError;
use crate::message::{Dialect, plural};

/// One locale's catalog, decoded and without a BOM. A missing file has the empty text.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub text: &'a str,
    pub locale: &'a str,
    pub is_source: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub key: String,
    /// Unescaped. Empty where the format marks an entry as not yet translated.
    pub value: String,
    /// The value as verbatra reads it for the lock's hash, where that is not `value`.
    pub hashed_value: Option<String>,
    pub description: Option<String>,
    pub meaning: Option<String>,
    /// As the lock's hash counts it, which is not always the same as having a `plural`.
    pub is_plural: bool,
    /// Set when this entry is one form of a group of entries.
    pub plural: Option<Plural>,
    /// A date pattern or a symbol: a target needs it, but as a copy.
    pub is_not_prose: bool,
    /// An ICU message in which `'{name}'` is an argument between apostrophes, not quoted text.
    pub has_plain_apostrophes: bool,
}

impl Entry {
    #[must_use]
    pub fn hashed_as(self, value: Option<String>) -> Self {
        Self { hashed_value: value.filter(|value| *value != self.value), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plural {
    pub group: String,
    /// A CLDR category. gettext's first and last forms are `one` and `other`.
    pub form: String,
}

/// A form that a target needs in a plural group.
#[derive(Clone, Debug, PartialEq)]
pub struct PluralForm {
    pub key: String,
    /// The source's form to translate it from. Where the source lacks that one, its last serves.
    pub source_form: String,
    /// Whether the language may leave the count out here, as in "one file".
    pub may_drop_count: bool,
    /// A count that takes this form.
    pub sample: u8,
}

pub struct Edit<'a> {
    pub key: &'a str,
    /// `None` removes the entry.
    pub value: Option<&'a str>,
}

pub trait Format: Sync {
    /// Its name in a config.
    fn id(&self) -> &'static str;

    /// File name endings, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    fn dialect(&self) -> Dialect;

    /// The entries in file order, less those marked as not to be translated. A blank text has none.
    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError>;

    /// A target's entries under the keys that `source` has for them, which `write` also takes. It
    /// differs from `read` where a format lets each locale shape a message in its own way.
    fn read_target(&self, target: File, _source: File) -> Result<Vec<Entry>, CatalogError> {
        self.read(target)
    }

    /// `target` with `edits` made and no other byte changed. New keys are appended in the order
    /// given, shaped after `source`; a blank target becomes a new file.
    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError>;

    /// The forms that `target` needs, as a function of a plural group's name.
    fn plural_forms(&self, target: File) -> PluralForms {
        cldr_forms(target.locale, |group, category| format!("{group}_{category}"))
    }

    /// A second file beside each catalog, with the same name but for the format's first extension.
    fn companion(&self) -> Option<&'static dyn Format> {
        None
    }

    /// Whether one file holds every locale.
    fn holds_all_locales(&self) -> bool {
        false
    }
}

pub type PluralForms = Box<dyn Fn(&str) -> Vec<PluralForm>>;

/// One form for each of the locale's CLDR categories, keyed by `key(group, category)`.
pub fn cldr_forms(locale: &str, key: fn(&str, &str) -> String) -> PluralForms {
    forms_by(&plural::Rules::cardinal(locale), key)
}

/// As `cldr_forms`, for any `rules`.
pub fn forms_by(rules: &plural::Rules, key: fn(&str, &str) -> String) -> PluralForms {
    let describe = |category| (category, rules.may_drop_count(category), rules.sample(category));
    let categories: Vec<_> = rules.categories().into_iter().map(describe).collect();
    Box::new(move |group| {
        let form = |&(category, may_drop_count, sample): &(&str, bool, u8)| PluralForm {
            key: key(group, category),
            source_form: category.into(),
            may_drop_count,
            sample,
        };
        categories.iter().map(form).collect()
    })
}
