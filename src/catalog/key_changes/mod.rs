//! Adding a key to a source, and renaming or removing one in any file, plural forms included.

mod comments;
mod message;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use super::key_editing::{KeyMove, NewEntry, Renaming, is_list_item};
use super::{CatalogError, Edit, Entry, File, Format};
use crate::runtime::Coded;
use comments::TakenComment;
use message::MessageKeys;

/// Why a key cannot be added, renamed or removed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum KeyError {
    /// With what to do instead.
    #[error("{0}")]
    NotEditable(&'static str),
    #[error("The key {0:?} is already there.")]
    Taken(String),
    #[error(transparent)]
    Catalog(#[from] CatalogError),
}

impl Coded for KeyError {
    fn code(&self) -> &'static str {
        match self {
            Self::NotEditable(_) => "KEY_NOT_EDITABLE",
            Self::Taken(_) => "KEY_EXISTS",
            Self::Catalog(error) => error.code,
        }
    }
}

/// A source with a new key.
#[derive(Debug)]
pub struct KeyAdded {
    pub text: String,
    /// False if the file has no place for the description that was given.
    pub has_description: bool,
}

/// A file after a renaming. It has no moves if it lacks the key.
#[derive(Debug)]
pub struct KeyRenamed {
    pub text: String,
    pub moves: Vec<KeyMove>,
}

/// A file after a removal, and the entries that it lost.
#[derive(Debug)]
pub struct KeyRemoved {
    pub text: String,
    pub entries: Vec<Entry>,
}

/// Adds `key` to `source`. The description goes in the format's own field, or else in a comment.
pub fn add_key(
    format: &dyn Format,
    source: File,
    key: &str,
    value: &str,
    description: Option<&str>,
) -> Result<KeyAdded, KeyError> {
    check_is_editable(format, source, key)?;
    check_name(format, source, key)?;
    let before = format.read(source)?;
    if MessageKeys::is_in(&before, key) {
        return Err(KeyError::Taken(key.into()));
    }
    let described = format.add_described(source, &NewEntry { key, value, description })?;
    let has_description = described.is_some() && description.is_some();
    let text = match described {
        Some(text) => text,
        None => format.write(source, source, &[Edit { key, value: Some(value) }])?,
    };
    let added = File { text: &text, ..source };
    let after = format.read(added)?;
    if after.len() != before.len() + 1 || !after.iter().any(|entry| entry.value == value) {
        return Err(no_place_for(key, source).into());
    }
    if !has_description
        && let Some(description) = description
        && let Some(text) = comments::describe(format, added, key, description)
    {
        return Ok(KeyAdded { text, has_description: true });
    }
    Ok(KeyAdded { text, has_description })
}

/// Renames `key` in `file`, which is `source` or one of its targets. `key` names an entry, a
/// plural or one of its forms. `source` is as it was before the renaming.
pub fn rename_key(
    format: &dyn Format,
    file: File,
    source: File,
    key: &str,
    new_key: &str,
) -> Result<KeyRenamed, KeyError> {
    check_is_editable(format, source, key)?;
    let message = MessageKeys::named(format, source, key)?;
    let new_name = new_key.strip_suffix(&key[message.name.len()..]).unwrap_or(new_key);
    check_name(format, source, new_name)?;
    let (moved, others): (Vec<_>, Vec<_>) =
        format.read(file)?.into_iter().partition(|it| message.has(&it.key));
    let to_move = |entry: &Entry| KeyMove {
        from: entry.key.clone(),
        to: format!("{new_name}{}", &entry.key[message.name.len()..]),
    };
    let moves: Vec<KeyMove> = moved.iter().map(to_move).collect();
    if moves.is_empty() || new_name == message.name {
        return Ok(KeyRenamed { text: file.text.into(), moves });
    }
    let new_keys: HashSet<&str> = moves.iter().map(|it| &*it.to).collect();
    if MessageKeys::is_in(&others, new_name) || others.iter().any(|it| new_keys.contains(&*it.key))
    {
        return Err(KeyError::Taken(new_name.into()));
    }

    let mut expected = texts(&others);
    for (key_move, entry) in moves.iter().zip(&moved) {
        expected.insert(key_move.to.clone(), entry.text().into());
    }
    let reads_back = |text: &str| {
        format.read(File { text, ..file }).is_ok_and(|entries| texts(&entries) == expected)
    };
    let renaming = Renaming { from: &message.name, to: new_name, moves: &moves };
    if let Some(text) = format.rename_in_place(file, &renaming)?
        && reads_back(&text)
    {
        return Ok(KeyRenamed { text, moves });
    }
    let text = rewritten(format, file, &renaming, &moved)?;
    if !reads_back(&text) {
        return Err(no_place_for(new_name, file).into());
    }
    Ok(KeyRenamed { text, moves })
}

/// Removes `key` from `file`, which is `source` or one of its targets. `key` names an entry, a
/// plural or one of its forms. `source` is as it was before the removal.
pub fn remove_key(
    format: &dyn Format,
    file: File,
    source: File,
    key: &str,
) -> Result<KeyRemoved, KeyError> {
    check_is_editable(format, source, key)?;
    let message = MessageKeys::named(format, source, key)?;
    let (entries, others): (Vec<_>, Vec<_>) =
        format.read(file)?.into_iter().partition(|it| message.has(&it.key));
    if entries.is_empty() {
        return Ok(KeyRemoved { text: file.text.into(), entries });
    }
    let removals: Vec<Edit> = entries.iter().map(|it| Edit { key: &it.key, value: None }).collect();
    let text = match format.remove_message(file, &message.name)? {
        Some(text) => text,
        None => format.write(file, file, &removals)?,
    };
    if texts(&format.read(File { text: &text, ..file })?) != texts(&others) {
        return Err(KeyError::NotEditable(
            "This text is a part of a message, and cannot go by itself. Name the whole message, or edit the file.",
        ));
    }
    Ok(KeyRemoved { text, entries })
}

/// Renames by removing the `moved` entries and writing them under their new keys, which is the only
/// way to move them to another parent. The comment above them goes along.
fn rewritten(
    format: &dyn Format,
    file: File,
    renaming: &Renaming,
    moved: &[Entry],
) -> Result<String, KeyError> {
    if renaming.moves.iter().any(|it| is_list_item(&it.from[renaming.from.len()..])) {
        return Err(KeyError::NotEditable(
            "A list can be renamed only within its parent. Move it in the files.",
        ));
    }
    let (Some(first), Some(first_move)) = (moved.first(), renaming.moves.first()) else {
        return Ok(file.text.into());
    };
    let TakenComment { rest: text, comment } =
        comments::take_above(format, file.text, first.offset);
    let file = File { text: &text, ..file };
    let removals = renaming.moves.iter().map(|it| Edit { key: &it.from, value: None });
    let additions = renaming
        .moves
        .iter()
        .zip(moved)
        .map(|(it, entry)| Edit { key: &it.to, value: Some(entry.text()) });
    let text = format.write(file, file, &removals.chain(additions).collect::<Vec<_>>())?;
    if comment.is_empty() {
        return Ok(text);
    }
    let described =
        comments::describe(format, File { text: &text, ..file }, &first_move.to, &comment);
    described.ok_or(KeyError::NotEditable(
        "The key's comment has no place at the new key. Move it in the files.",
    ))
}

fn check_is_editable(format: &dyn Format, source: File, key: &str) -> Result<(), KeyError> {
    match format.fixed_key_advice(source, key) {
        Some(advice) => Err(KeyError::NotEditable(advice)),
        None => Ok(()),
    }
}

fn check_name(format: &dyn Format, source: File, key: &str) -> Result<(), CatalogError> {
    let broken_rule = if key.trim().is_empty() {
        Some("a key cannot be blank")
    } else {
        format.broken_naming_rule(key)
    };
    let Some(rule) = broken_rule else { return Ok(()) };
    Err(CatalogError::invalid(source.text, 0, format!("{key:?} is no valid key: {rule}")))
}

/// All that the entries hold, by key.
fn texts(entries: &[Entry]) -> BTreeMap<String, String> {
    entries.iter().map(|entry| (entry.key.clone(), entry.text().into())).collect()
}

fn no_place_for(key: &str, file: File) -> CatalogError {
    CatalogError::invalid(file.text, 0, format!("the file has no place for the key {key:?}"))
}
