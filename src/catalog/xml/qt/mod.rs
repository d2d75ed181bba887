//! Qt Linguist's `.ts` files. A message is keyed by its `id`, or by its context, its source text and
//! its disambiguation. A numerus form is `key[0]`.

mod messages;
#[cfg(test)]
mod tests;
mod text;
mod write;

use super::parse;
use crate::catalog::key_editing::KeyEditing;
use crate::catalog::text_keys::form_key;
use crate::catalog::{
    CatalogError, Edit, Entry, File, Format, Mark, Plural, PluralForm, PluralForms,
};
use crate::message::Dialect;
use crate::message::plural::Scheme;
use messages::{Message, Messages};

const EMPTY: &str =
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!DOCTYPE TS>\n<TS version=\"2.1\">\n</TS>\n";

pub struct Qt {
    /// Whether only `<source>` is read, for a translation that serves as the source.
    pub reads_sources: bool,
}

impl Format for Qt {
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
        let document = open(file.text)?;
        let entries = |message: &Message| {
            if self.reads_sources {
                entries_of(message, vec![message.source_text()])
            } else if file.is_source {
                entries_of(message, message.originals())
            } else {
                translations_of(message)
            }
        };
        let messages = Messages::of(document.root_element())?;
        Ok(messages.list.iter().filter(|it| !it.is_obsolete()).flat_map(entries).collect())
    }

    /// A message that has vanished from a target but is in the source again is unfinished, as
    /// lupdate would have it. So its text is not replaced unseen.
    fn read_target(&self, target: File, source: File) -> Result<Vec<Entry>, CatalogError> {
        let (target, source) = (open(target.text)?, open(source.text)?);
        let originals = Messages::of(source.root_element())?;
        let counts = |message: &&Message| {
            !message.is_obsolete() || originals.current(&message.key).is_some()
        };
        let messages = Messages::of(target.root_element())?;
        Ok(messages.list.iter().filter(counts).flat_map(translations_of).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::edited(target, source, edits)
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
        let forms = Scheme::Qt.forms(target.locale);
        Box::new(move |plural| {
            let keyed = |(index, &form)| PluralForm { key: form_key(&plural.group, index), form };
            forms.iter().enumerate().map(keyed).collect()
        })
    }
}

impl KeyEditing for Qt {
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        Some(
            "In Qt the messages are extracted from the code. Change the text there, run lupdate, then sync.",
        )
    }
}

fn open(text: &str) -> Result<roxmltree::Document<'_>, CatalogError> {
    parse::document(parse::or_new(text, EMPTY), "TS")
}

fn translations_of(message: &Message) -> Vec<Entry> {
    let forms = message.forms();
    let entries = entries_of(message, forms.iter().map(|form| form.text.clone()).collect());
    let marked = |(entry, form): (Entry, &messages::Translation)| {
        let offset = form.element.map_or(entry.offset, |element| element.range().start);
        Entry { offset, ..entry }.marked(form.is_unfinished.then_some(Mark::Fuzzy))
    };
    entries.into_iter().zip(&forms).map(marked).collect()
}

fn entries_of(message: &Message, values: Vec<String>) -> Vec<Entry> {
    let (description, is_plural, count) =
        (message.description(), message.is_numerus(), values.len());
    let entry = |(index, value)| Entry {
        key: if is_plural { form_key(&message.key, index) } else { message.key.clone() },
        value,
        offset: message.offset(),
        description: description.clone(),
        is_plural,
        plural: is_plural.then(|| Plural::numbered(&message.key, index, count)),
        ..Entry::default()
    };
    values.into_iter().enumerate().map(entry).collect()
}
