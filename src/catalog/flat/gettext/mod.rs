//! Gettext's `.po` and `.pot` files.

mod expression;
mod header;
mod plural_rule;
mod scan;
mod string;
#[cfg(test)]
mod tests;
mod write;

use self::header::Header;
use self::plural_rule::PluralRule;
use self::scan::Message;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, Plural, PluralForm, PluralForms};
use crate::message::Dialect;

/// GTK shows the translation of these as the translators' names, unless it is the msgid itself.
const CREDITS: [&str; 2] = ["translator-credits", "translator_credits"];

pub struct Gettext;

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

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let catalog = Catalog::open(file)?;
        let mut entries = Vec::new();
        for message in catalog.messages.iter().filter(|message| !message.is_header()) {
            let (group, description) = (&message.key, message.description(file.text));
            let is_plural = message.id_plural.is_some();
            let values = message.values(file.is_source);
            for (index, &value) in values.iter().enumerate() {
                // Named as in CLDR, since a target's index says nothing of the source's.
                let form = || match index {
                    _ if index + 1 == values.len() => "other".into(),
                    0 => "one".into(),
                    _ => index.to_string(),
                };
                entries.push(Entry {
                    key: if is_plural { form_key(group, index) } else { group.clone() },
                    value: value.into(),
                    description: description.clone(),
                    meaning: message.id_plural.as_ref().map(|field| field.value.clone()),
                    is_plural,
                    plural: is_plural.then(|| Plural { group: group.clone(), form: form() }),
                    is_not_prose: CREDITS.contains(&value),
                    ..Entry::default()
                });
            }
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::write(target, source, edits)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        let rule =
            Catalog::open(target).map_or_else(|_| PluralRule::of(target.locale), |it| it.rule);
        let uses = rule.uses();
        Box::new(move |group| {
            let form = |(index, usage): (usize, &plural_rule::Use)| PluralForm {
                key: form_key(group, index),
                source_form: usage.source_form.into(),
                may_drop_count: usage.may_drop_count,
                sample: usage.sample,
            };
            uses.iter().enumerate().map(form).collect()
        })
    }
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

/// The key of a message. With `[` escaped, no msgid looks like a plural form's key.
fn message_key(context: Option<&str>, id: &str) -> String {
    let key = context.map_or_else(|| id.into(), |context| format!("{context}\u{e000}{id}"));
    key.replace('\\', r"\\").replace('[', r"\[")
}

fn form_key(group: &str, index: usize) -> String {
    format!("{group}[{index}]")
}

/// A key's message, and its plural form if it names one.
fn split_key(key: &str) -> (&str, Option<usize>) {
    let form =
        key.strip_suffix(']').and_then(|key| key.rsplit_once('[')).and_then(|(group, index)| {
            let is_escaped = (group.len() - group.trim_end_matches('\\').len()) % 2 == 1;
            Some((group, Some(index.parse().ok().filter(|_| !is_escaped)?)))
        });
    form.unwrap_or((key, None))
}
