//! The keys of formats in which a message is known by its source text: gettext and Qt.

use super::edits::PartEdit;
use super::{PluralForm, PluralForms};
use crate::message::plural::Form;

/// Joins a message's context to its text. It is a private-use character, so no real text has it.
pub const SEPARATOR: char = '\u{e000}';

/// An edit of the plural form that its `part` numbers, or of a message that is no plural.
pub type FormEdit<'a> = PartEdit<'a, Option<usize>>;

/// The key of a message. With `[` escaped, no text looks like a plural form's key.
pub fn message_key(context: Option<&str>, text: &str) -> String {
    let key = context.map_or_else(|| text.into(), |context| format!("{context}{SEPARATOR}{text}"));
    key.replace('\\', r"\\").replace('[', r"\[")
}

/// The key of the plural form at `index`.
pub fn form_key(group: &str, index: usize) -> String {
    format!("{group}[{index}]")
}

/// Splits a key into the key of its message and, if it names a plural form, that form's index.
pub fn split_key(key: &str) -> (&str, Option<usize>) {
    if let Some((group, index)) = key.strip_suffix(']').and_then(|key| key.rsplit_once('['))
        && let Ok(index) = index.parse()
    {
        let backslashes = group.len() - group.trim_end_matches('\\').len();
        if backslashes % 2 == 0 {
            return (group, Some(index));
        }
    }
    (key, None)
}

/// `forms`, keyed by their indexes.
pub fn indexed_forms(forms: Vec<Form>) -> PluralForms {
    Box::new(move |plural| {
        let keyed = |(index, &form)| PluralForm { key: form_key(&plural.group, index), form };
        forms.iter().enumerate().map(keyed).collect()
    })
}
