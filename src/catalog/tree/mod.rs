//! Catalogs that are trees of strings: JSON and YAML.
//!
//! Both parse to a `node::Tree` of byte ranges. `plan` turns edits into `change::Changes` to that
//! tree, and each syntax writes those back into the text.

mod arb;
pub(in crate::catalog) mod change;
mod entries;
mod flow;
mod i18next;
pub(in crate::catalog) mod json;
pub(in crate::catalog) mod key;
mod next_intl;
mod ngx_translate;
pub(in crate::catalog) mod node;
mod pattern;
mod plan;
mod plurals;
#[cfg(test)]
mod tests;
mod vue_i18n;
mod yaml;

use super::Format;

pub static FORMATS: &[&dyn Format] = &[
    &i18next::I18next,
    &next_intl::NextIntl,
    &vue_i18n::VueI18n,
    &ngx_translate::NgxTranslate,
    &arb::Arb,
    &yaml::Yaml,
];
