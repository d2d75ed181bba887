//! The keys of plural forms, such as `files_one`, `files.one` and `files[0]`.

use super::Plural;
use crate::message::plural::{CATEGORIES, Form, KeyedForm, Scheme};

/// A form that a target needs in a plural group.
pub type PluralForm = KeyedForm;

/// From any form of a plural in the source, to the forms that one target needs for it.
pub type PluralForms = Box<dyn Fn(&Plural) -> Vec<PluralForm>>;

/// The two parts of a key such as `files_one`.
#[derive(Clone, Copy)]
pub struct FormKey<'a> {
    pub group: &'a str,
    /// One of CLDR's [`CATEGORIES`].
    pub category: &'static str,
}

impl<'a> FormKey<'a> {
    /// The parts of `key`, if it ends in `separator` and a category. The separator is ASCII.
    pub fn split(key: &'a str, separator: char) -> Option<Self> {
        // Every key of a catalog comes here, and one byte rules out most categories.
        for category in CATEGORIES {
            if let Some(at) = key.len().checked_sub(category.len() + 1)
                && char::from(key.as_bytes()[at]) == separator
                && key.ends_with(category)
            {
                return Some(Self { group: &key[..at], category });
            }
        }
        None
    }
}

impl From<FormKey<'_>> for Plural {
    fn from(form: FormKey) -> Self {
        Self::new(form.group, form.category)
    }
}

/// Where `category` stands in CLDR's order, from 0 for `zero`. `None` if it is no category.
pub fn category_rank(category: &str) -> Option<usize> {
    CATEGORIES.iter().position(|known| *known == category)
}

/// One form for each of the locale's CLDR categories, keyed by `key(group, category)`.
pub fn cldr_forms(locale: &str, key: fn(&str, &str) -> String) -> PluralForms {
    let forms = Scheme::Cardinal.forms(locale);
    Box::new(move |plural| {
        let keyed = |&form: &Form| PluralForm { key: key(&plural.group, form.category), form };
        forms.iter().map(keyed).collect()
    })
}

/// One form for each of the locale's CLDR categories, keyed as `files.one`.
pub fn nested_forms(locale: &str) -> PluralForms {
    cldr_forms(locale, |group, category| format!("{group}.{category}"))
}
