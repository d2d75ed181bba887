//! Catalogs in which each message is a record: an object that holds its text beside notes about it.

mod formatjs;
mod go_i18n;
mod keys;
mod record;
#[cfg(test)]
mod tests;
mod webextension;
mod write;

use std::collections::HashMap;

pub use formatjs::FormatJs;
pub use go_i18n::GoI18n;
use record::{Record, Records};
pub use webextension::WebExtension;

use super::node::{Id, Tree};
use super::syntax::Syntax;
use crate::catalog::{CatalogError, Entry, File};

/// What one format's records are made of.
struct Schema {
    /// The members that may hold a record's text. A new record gets the first.
    text_fields: &'static [&'static str],
    /// Whether a plain text may stand in place of a record.
    allows_plain_texts: bool,
    /// go-i18n's way: a record may hold plural forms, and records may stand in nested groups.
    has_plural_forms: bool,
    /// The members that a new translation takes over from the source's record.
    copied_fields: &'static [&'static str],
    /// What else an existing translation needs of the source's record when its text changes.
    updates: fn(own: Located, original: Located) -> Vec<write::PathEdit>,
}

/// A node, with its tree.
#[derive(Clone, Copy)]
struct Located<'a> {
    tree: &'a Tree<'a>,
    id: Id,
}

impl Schema {
    /// The entries of `file`, each message shaped as it is there.
    fn read(&self, syntax: &dyn Syntax, file: File) -> Result<Vec<Entry>, CatalogError> {
        let records = Records::parse(self, syntax, file)?;
        Ok(records.list.iter().flat_map(|it| it.entries(&records.tree, it.is_plural)).collect())
    }

    /// The entries of `target`, where a message is a plural if it is one in `source`.
    fn read_target(
        &self,
        syntax: &dyn Syntax,
        target: File,
        source: File,
    ) -> Result<Vec<Entry>, CatalogError> {
        let originals = Records::parse(self, syntax, source)?;
        let plurals: HashMap<&str, bool> =
            originals.list.iter().map(|it| (&*it.name, it.is_plural)).collect();
        let records = Records::parse(self, syntax, target)?;
        let entries = |record: &Record| {
            record.entries(&records.tree, *plurals.get(&*record.name).unwrap_or(&record.is_plural))
        };
        Ok(records.list.iter().flat_map(entries).collect())
    }
}
