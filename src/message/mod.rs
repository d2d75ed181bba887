//! The syntax inside a string: placeholders, tags and ICU. It serves both masking and the gate.

mod dialect;
mod layout;
pub mod plural;

pub use dialect::Dialect;
pub use layout::{Inline, Layout, Part, Passage, Piece, Place, Role, Token};
