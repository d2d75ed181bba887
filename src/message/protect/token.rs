//! What each finder gives for a token.

use crate::message::Role;

/// A token at the start of some text.
pub struct FoundToken<'t> {
    /// In bytes.
    pub len: usize,
    pub role: Role,
    /// What an `Open` and its `Close` have in common, such as a tag's name.
    pub pair: &'t str,
}

impl<'t> FoundToken<'t> {
    /// A token that is no end of a pair.
    pub fn new(len: usize, role: Role) -> Self {
        Self { len, role, pair: "" }
    }

    /// One end of the `pair`.
    pub fn of_pair(len: usize, role: Role, pair: &'t str) -> Self {
        Self { len, role, pair }
    }
}

/// Whether `character` may be in the name of a variable.
pub fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
