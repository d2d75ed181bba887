//! What a format knows about adding, renaming and removing its keys.
//!
//! Most of that is done by [`super::Format::write`], so every method has a default. A format
//! overrides one where it can do better, or where the change cannot be made at all.

use super::{CatalogError, File};

/// A text for the source, with the note for its translators.
pub struct NewEntry<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub description: Option<&'a str>,
}

/// One entry's key before and after a renaming.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyMove {
    pub from: String,
    pub to: String,
}

/// A message's old and new name, and what that does to the keys of its entries in one file.
pub struct Renaming<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub moves: &'a [KeyMove],
}

/// What stands around the text of a comment.
#[derive(Clone, Copy)]
pub struct CommentStyle {
    pub open: &'static str,
    /// Empty for a comment that ends with its line.
    pub close: &'static str,
}

impl CommentStyle {
    pub const HASH: Self = Self { open: "#", close: "" };
    pub const SEMICOLON: Self = Self { open: ";", close: "" };
    pub const SLASHES: Self = Self { open: "//", close: "" };
    pub const BLOCK: Self = Self { open: "/*", close: "*/" };
    pub const XML: Self = Self { open: "<!--", close: "-->" };
}

/// A new text for a file, or `None` where the format leaves the job to `write`.
pub type Rewritten = Result<Option<String>, CatalogError>;

/// The part of a [`super::Format`] that is about changing keys.
pub trait KeyEditing {
    /// Some keys cannot be changed in the catalog, since they are their own text or are generated
    /// from code. For such a key, this says what to do instead.
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        None
    }

    /// The platform's rule for names, if `key` breaks it.
    fn broken_naming_rule(&self, _key: &str) -> Option<&'static str> {
        None
    }

    /// Whether the entry `name` + `suffix` belongs to the message `name`, as the item `days.0`
    /// belongs to `days`. Plural forms need not be named here.
    fn is_message_part(&self, _suffix: &str) -> bool {
        false
    }

    /// The comments in which a description is written, where entries have no field for one.
    fn comment_style(&self) -> Option<CommentStyle> {
        None
    }

    /// `source` with `entry` added, for a format that has a field for its description.
    fn add_described(&self, _source: File, _entry: &NewEntry) -> Rewritten {
        Ok(None)
    }

    /// `file` with only the message's name changed, so that all its notes and marks stay. The
    /// caller reads the result back, and falls back on `write` if anything else has changed.
    fn rename_in_place(&self, _file: File, _renaming: &Renaming) -> Rewritten {
        Ok(None)
    }

    /// `file` without the message `name`, where removing its entries would leave some of it.
    fn remove_message(&self, _file: File, _name: &str) -> Rewritten {
        Ok(None)
    }
}

/// Whether `suffix` is `.0`, or a path below such an item of a list.
pub fn is_list_item(suffix: &str) -> bool {
    let index = suffix.strip_prefix('.').and_then(|rest| rest.split('.').next());
    index.is_some_and(|index| index.parse::<usize>().is_ok())
}

/// Whether `name` starts with a letter, and has only letters, digits and `signs`.
pub fn is_identifier(name: &str, signs: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || signs.contains(it))
}
