//! Gettext's `.po` and `.pot` files.

mod expression;
mod header;
mod marks;
mod plural_rule;
mod scan;
mod string;
#[cfg(test)]
mod tests;
mod write;

use self::header::Header;
use self::plural_rule::PluralRule;
use self::scan::Message;
use crate::catalog::encoding::LegacyCharset;
use crate::catalog::key_editing::KeyEditing;
use crate::catalog::text_keys::{form_key, message_key, split_key};
use crate::catalog::{
    CatalogError, Edit, Entry, File, Format, Mark, Plural, PluralForm, PluralForms,
};
use crate::message::Dialect;

/// GTK shows the translation of these as the translators' names, unless it is the msgid itself.
const CREDITS: [&str; 2] = ["translator-credits", "translator_credits"];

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
        let catalog = Catalog::open(file)?;
        let mut entries = Vec::new();
        for message in catalog.messages.iter().filter(|message| !message.is_header()) {
            if file.is_source {
                entries.extend(entries_of(message, &message.values(true), file.text));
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
        let rule =
            Catalog::open(target).map_or_else(|_| PluralRule::of(target.locale), |it| it.rule);
        let uses = rule.uses();
        Box::new(move |plural| {
            let keyed = |(index, &form)| PluralForm { key: form_key(&plural.group, index), form };
            uses.iter().enumerate().map(keyed).collect()
        })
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
        let catalog = Catalog::open(file)?;
        let messages = catalog.messages.iter().filter(|message| !message.is_header());
        Ok(messages.flat_map(|message| entries_of(message, &message.ids(), file.text)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        Gettext.write(target, source, edits)
    }
}

/// An entry for each of a message's `values`. `text` is the file.
fn entries_of(message: &Message, values: &[&str], text: &str) -> Vec<Entry> {
    let (group, description) = (&message.key, message.description(text));
    let is_plural = message.id_plural.is_some();
    let entry = |(index, value): (usize, &&str)| Entry {
        key: if is_plural { form_key(group, index) } else { group.clone() },
        value: (*value).into(),
        offset: message.strings.get(index).unwrap_or(&message.id).span.start,
        description: description.clone(),
        meaning: message.id_plural.as_ref().map(|field| field.value.clone()),
        is_plural,
        plural: is_plural.then(|| Plural::numbered(group, index, values.len())),
        dialect: Some(Dialect::of_gettext_flags(message.flags.iter().map(String::as_str))),
        is_not_prose: CREDITS.contains(value),
        ..Entry::default()
    };
    values.iter().enumerate().map(entry).collect()
}

struct Catalog<'a> {
    file: File<'a>,
    messages: Vec<Message>,
    header: Header,
    /// The header's, or the language's own where the header leaves it open.
    rule: PluralRule,
}

impl<'a> Catalog<'a> {
    fn open(file: File<'a>) -> Result<Self, CatalogError> {
        let messages = scan::messages(file.text)?;
        let header = Header::of(&messages);
        header.check_charset(file.text)?;
        let declared = if file.is_source { None } else { header.plural_rule(file.text)? };
        let rule = declared.unwrap_or_else(|| PluralRule::of(file.locale));
        Ok(Self { file, messages, header, rule })
    }
}
