//! Catalogs that are trees of strings: JSON, YAML, TOML and PHP arrays.
//!
//! All parse to a `node::Tree` of byte ranges. `plan` turns edits into `change::Changes` to that
//! tree, and each syntax writes those back into the text.

mod arb;
pub(in crate::catalog) mod change;
mod entries;
mod flow;
mod i18next;
pub(in crate::catalog) mod json;
pub(in crate::catalog) mod key;
mod laravel_json;
mod next_intl;
mod ngx_translate;
pub(in crate::catalog) mod node;
mod pattern;
pub(in crate::catalog) mod php;
mod plan;
mod plural_arrays;
mod plurals;
mod records;
mod rename;
pub(in crate::catalog) mod syntax;
#[cfg(test)]
mod tests;
pub(in crate::catalog) mod toml;
mod vue_i18n;
pub(in crate::catalog) mod yaml;

use super::Format;

pub static FORMATS: &[&dyn Format] = &[
    &i18next::I18next,
    &next_intl::NextIntl,
    &vue_i18n::VueI18n,
    &ngx_translate::NgxTranslate,
    &arb::Arb,
    &yaml::Yaml,
    &toml::Toml,
    &php::PhpArray,
    &records::WebExtension,
    &records::FormatJs,
    &records::GoI18n,
    &laravel_json::LaravelJson { reads_keys: false },
];
