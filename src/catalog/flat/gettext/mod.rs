//! Gettext's `.po` and `.pot` files.

mod expression;
mod file;
mod header;
mod marks;
mod plural_rule;
mod scan;
mod string;
#[cfg(test)]
mod tests;
mod write;

use self::plural_rule::PluralRule;
use self::scan::PoMessage;
use crate::catalog::format::LegacyCharset;
use crate::catalog::key_editing::KeyEditing;
use crate::catalog::text_keys::{form_key, indexed_forms};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, Mark, Plural, PluralForms};
use crate::message::Dialect;
use file::PoFile;

/// GTK shows the translation of these as the translators' names, unless it is the msgid itself.
const CREDITS: [&str; 2] = ["translator-credits", "translator_credits"];

/// The format `gettext-po`.
pub struct Gettext;

/// Reads only the msgids, of a translation that serves as the source.
struct Msgids;

impl Format for Gettext {
    fn id(&self) -> &'static str {
        "gettext-po"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["po", "pot"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gettext
    }

    fn legacy_charset(&self) -> LegacyCharset {
        LegacyCharset::Declared(header::legacy_charset_in)
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = Vec::new();
        for message in PoFile::parse(file)?.body() {
            if file.is_source {
                entries.extend(entries_of(message, &marks::final_texts(message, true), file.text));
                continue;
            }
            let forms = entries_of(message, &message.texts(), file.text);
            for (entry, is_fuzzy) in forms.into_iter().zip(marks::fuzzy_forms(message)) {
                entries.push(entry.marked(is_fuzzy.then_some(Mark::Fuzzy)));
            }
        }
        Ok(entries)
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
        write::set_fuzzy(target, keys, is_marked)
    }

    fn source_reader(&self) -> Option<&'static dyn Format> {
        Some(&Msgids)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        let rule = match PoFile::parse(target) {
            Ok(po) => po.rule,
            Err(_) => PluralRule::of(target.locale),
        };
        indexed_forms(rule.uses())
    }
}

impl KeyEditing for Gettext {
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        Some(
            "In gettext the key is the text, which is extracted from the code. Change it there, run xgettext or makemessages, then sync.",
        )
    }
}

impl KeyEditing for Msgids {
    fn fixed_key_advice(&self, source: File, key: &str) -> Option<&'static str> {
        Gettext.fixed_key_advice(source, key)
    }
}

impl Format for Msgids {
    fn id(&self) -> &'static str {
        Gettext.id()
    }

    fn extensions(&self) -> &'static [&'static str] {
        Gettext.extensions()
    }

    fn dialect(&self) -> Dialect {
        Gettext.dialect()
    }

    fn legacy_charset(&self) -> LegacyCharset {
        LegacyCharset::Declared(header::legacy_charset_in)
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let po = PoFile::parse(file)?;
        Ok(po.body().flat_map(|message| entries_of(message, &message.ids(), file.text)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        Gettext.write(target, source, edits)
    }
}

/// An entry for each of a message's `values`. `text` is the file.
fn entries_of(message: &PoMessage, values: &[&str], text: &str) -> Vec<Entry> {
    let description = message.description(text);
    let dialect = Dialect::of_gettext_flags(message.flags.iter().map(String::as_str));
    let mut entries = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let offset = message.strings.get(index).unwrap_or(&message.id).span.start;
        let mut entry = Entry::new(&message.key, value, offset);
        if let Some(id_plural) = &message.id_plural {
            entry = entry.in_plural(Some(Plural::numbered(&message.key, index, values.len())));
            entry.key = form_key(&message.key, index);
            entry.meaning = Some(id_plural.value.clone());
        }
        entry.description = description.clone();
        entry.dialect = Some(dialect);
        entry.is_not_prose = CREDITS.contains(&value);
        entries.push(entry);
    }
    entries
}
