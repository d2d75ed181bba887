//! Catalogs in XML, and the reading and editing that they share with Apple's property lists.
//!
//! `parse` makes a tree of a file, `node` reads its elements, and `editor` changes them in place.

pub mod android;
pub mod editor;
pub mod markup;
pub mod node;
pub mod parse;
pub mod qt;
pub mod resx;
#[cfg(test)]
pub mod tests;
pub mod xliff;
