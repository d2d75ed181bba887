//! What a format knows about adding, renaming and removing its keys.
//!
//! Most of that is done by [`super::Format::write`]. A format answers here only where it can do
//! better, or where it cannot be done at all.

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
    /// What to do instead, if `key` is its own text or is generated from code.
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        None
    }

    /// The platform's rule for names, if `key` breaks it.
    fn broken_naming_rule(&self, _key: &str) -> Option<&'static str> {
        None
    }

    /// Whether a key that ends in `suffix` is a part of the message that the rest of it names, as
    /// an array's item is. Plural forms need not be named here.
    fn is_part(&self, _suffix: &str) -> bool {
        false
    }

    /// The comments in which a description is written, where entries have no field for one.
    fn comment_style(&self) -> Option<CommentStyle> {
        None
    }

    /// `source` with `entry` and its description.
    fn add_described(&self, _source: File, _entry: &NewEntry) -> Rewritten {
        Ok(None)
    }

    /// `file` with only the message's name changed, so that all its notes and marks stay. The
    /// caller reads the result back, and does without it if that shows any other change.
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
