//! The syntax inside a string: placeholders, tags and plurals. It serves both masking and the gate.
//!
//! A catalog's string is read in its [`Dialect`] into a [`tree`]. The [`planner`] gives its plurals
//! the forms of the target language, and `passage` turns the tree into the [`Layout`] that the
//! pipeline translates.
//!
//! The modules are listed below so that each imports only from those after it.

#[cfg(test)]
pub mod tests;

mod prepare;

pub mod planner;

mod passage;

mod source;

pub mod dialect;

mod rules;

pub mod syntax;

pub mod protect;

pub mod count;

pub mod tree;

pub mod tag;

pub mod plural;

pub mod entity;

mod dates;

mod layout;

pub mod scan;

pub use dialect::Dialect;
pub use layout::{Inline, Layout, Part, Passage, Piece, Place, Role, Token};
pub use passage::plain_text_layout;
pub use prepare::Prepared;
pub use source::{ParsedSource, SourceMessage};
