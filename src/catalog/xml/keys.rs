//! Keys of edits and of entries, for formats whose entries nest.

use crate::catalog::{Edit, Entry, Plural, edits};
use crate::message::plural::CATEGORIES;

/// Four times the largest file. A group's name is repeated in each of its keys, so a long name
/// over many items could take far more memory than the file.
const MAX_KEY_BYTES: usize = 64 << 20;

/// Counts the bytes of a file's keys as they are made.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, length: usize, copies: usize) -> Result<(), String> {
        self.0 = self.0.saturating_add(length.saturating_mul(copies));
        match self.0 > MAX_KEY_BYTES {
            true => Err(format!("the keys add up to more than {} MiB", MAX_KEY_BYTES >> 20)),
            false => Ok(()),
        }
    }
}

/// Each key once, where it first came, with its last value.
pub fn distinct<'a>(edits: &[Edit<'a>]) -> Vec<Edit<'a>> {
    edits::latest(edits).map(|(key, value)| Edit { key, value }).collect()
}

/// A category's place in CLDR's order.
pub fn rank(category: &str) -> Option<usize> {
    CATEGORIES.iter().position(|known| *known == category)
}

/// The group and category of a key such as `files_one`.
pub fn split_form(key: &str) -> Option<(&str, &str)> {
    key.rsplit_once('_').filter(|(_, form)| rank(form).is_some())
}

/// An entry, which is a plural form if `form` gives its group and category.
pub fn entry(key: &str, value: String, form: Option<(&str, &str)>) -> Entry {
    let plural = form.map(|(group, form)| Plural::new(group, form));
    Entry { key: key.into(), value, is_plural: plural.is_some(), plural, ..Entry::default() }
}
