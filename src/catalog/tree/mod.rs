//! Catalogs that are trees of strings: JSON, YAML, TOML and PHP arrays.
//!
//! Each syntax parses to a [`node::Tree`] whose nodes know their bytes, and `entries` lists the
//! texts in it. To write, `plan` turns edits into [`change::Changes`] to that tree, and the syntax
//! splices those into the text.

pub mod arb;
pub mod change;
mod date_pattern;
mod entries;
mod flow;
pub mod i18next;
pub mod json;
pub mod key;
pub mod laravel_json;
pub mod next_intl;
pub mod ngx_translate;
pub mod node;
pub mod php;
mod plan;
mod plural_arrays;
mod plurals;
pub mod records;
mod rename;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod toml;
pub mod vue_i18n;
pub mod yaml;
