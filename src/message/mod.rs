//! The syntax inside a string: placeholders, tags and ICU. It serves both masking and the gate.

pub mod dialect;
pub mod icu;
mod layout;
pub mod markup;
pub mod plural;
pub mod protect;

pub use dialect::Dialect;
pub use layout::{Inline, Layout, Part, Passage, Piece, Place, Role, Token};
