//! Qt Linguist's `.ts` files. A message is keyed by its `id`, or by its context, its source text
//! and its disambiguation. A numerus form is `key[0]`.

mod messages;
#[cfg(test)]
mod tests;
mod text;
mod write;

use crate::catalog::key_editing::KeyEditing;
use crate::catalog::text_keys::{form_key, indexed_forms};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, Mark, Plural, PluralForms};
use crate::message::Dialect;
use crate::message::plural::Scheme;
use messages::{QtMessage, QtMessages, parse_file};

/// The format `qt-ts`.
pub struct QtLinguist {
    /// Whether only `<source>` is read, for a translation that serves as the source.
    pub reads_sources: bool,
}

impl Format for QtLinguist {
    fn id(&self) -> &'static str {
        "qt-ts"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ts"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Qt
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = parse_file(file.text)?;
        let entries = |message: &QtMessage| {
            if self.reads_sources {
                entries_of(message, vec![message.source_text()])
            } else if file.is_source {
                entries_of(message, message.texts_as_source())
            } else {
                translations_of(message)
            }
        };
        let messages = QtMessages::of(document.root_element())?;
        Ok(messages.list.iter().filter(|it| !it.is_obsolete()).flat_map(entries).collect())
    }

    /// A message that has vanished from a target but is in the source again is unfinished, as
    /// lupdate would have it. So its text is not replaced unseen.
    fn read_target(&self, target: File, source: File) -> Result<Vec<Entry>, CatalogError> {
        let (target, source) = (parse_file(target.text)?, parse_file(source.text)?);
        let in_source = QtMessages::of(source.root_element())?;
        let is_wanted = |message: &&QtMessage| {
            !message.is_obsolete() || in_source.current(&message.key).is_some()
        };
        let messages = QtMessages::of(target.root_element())?;
        Ok(messages.list.iter().filter(is_wanted).flat_map(translations_of).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::write(target, source, edits)
    }

    fn has_review_marks(&self) -> bool {
        true
    }

    fn set_review_marks(
        &self,
        target: File,
        _source: File,
        keys: &[&str],
        is_marked: bool,
    ) -> Result<String, CatalogError> {
        write::set_unfinished(target, keys, is_marked)
    }

    fn source_reader(&self) -> Option<&'static dyn Format> {
        Some(&Self { reads_sources: true })
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        indexed_forms(Scheme::Qt.forms(target.locale))
    }
}

impl KeyEditing for QtLinguist {
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        Some(
            "In Qt the messages are extracted from the code. Change the text there, run lupdate, then sync.",
        )
    }
}

fn translations_of(message: &QtMessage) -> Vec<Entry> {
    let forms = message.forms();
    let texts = forms.iter().map(|form| form.text.clone()).collect();
    let mut entries = Vec::new();
    for (mut entry, form) in entries_of(message, texts).into_iter().zip(&forms) {
        if let Some(element) = form.element {
            entry.offset = element.range().start;
        }
        entries.push(entry.marked(form.is_unfinished.then_some(Mark::Fuzzy)));
    }
    entries
}

/// An entry for each of a message's `values`.
fn entries_of(message: &QtMessage, values: Vec<String>) -> Vec<Entry> {
    let description = message.description();
    let count = values.len();
    let mut entries = Vec::new();
    for (index, value) in values.into_iter().enumerate() {
        let entry = if message.is_numerus() {
            let entry = Entry::new(form_key(&message.key, index), value, message.offset());
            entry.in_plural(Some(Plural::numbered(&message.key, index, count)))
        } else {
            Entry::new(&message.key, value, message.offset())
        };
        entries.push(Entry { description: description.clone(), ..entry });
    }
    entries
}
