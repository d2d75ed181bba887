//! Catalogs in which each message is a record: an object that holds its text beside notes about it.
//!
//! A format describes its records in a `RecordSchema`, which then reads and writes them in any
//! syntax.

mod formatjs;
mod go_i18n;
mod keys;
mod record;
mod schema;
#[cfg(test)]
mod tests;
mod webextension;
mod write;

pub use formatjs::FormatJs;
pub use go_i18n::GoI18n;
pub use webextension::WebExtension;
