//! The plural forms that a language has, and the counts that take each.

mod cldr;
mod form;
mod platforms;
mod scheme;

pub use cldr::{CldrRules, has_one_form, language};
pub use form::{CATEGORIES, Counts, Form, KeyedForm, NUMBERED, sample};
pub use scheme::{LocaleForms, Scheme};
