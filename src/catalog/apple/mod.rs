//! Apple's catalogs.
//!
//! Where one string has several texts, a plural form is keyed `key_one`, and any other variant
//! `key[name]`, so that `key[files]_one` is a form of the variable `files`.

pub mod strings;
mod stringsdict;
pub mod xcstrings;
