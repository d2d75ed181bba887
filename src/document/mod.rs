//! Documents taken apart into prose and bytes to copy. `Kind::read` does it for text, and
//! `package::Package::open` for Office files and books. `Site` keeps the links between translated
//! pages working.

mod error;
mod front_matter;
mod html;
mod kind;
mod limits;
mod links;
mod markdown;
pub mod notebook;
pub mod package;
mod page;
mod prose;
mod read;
pub mod subtitles;
mod text_file;

#[cfg(test)]
mod tests;

pub use error::DocumentError;
pub use front_matter::{FrontMatter, USUAL_FRONT_MATTER};
pub use html::declare_language;
pub use kind::Kind;
pub use limits::{MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MARKS};
pub use links::{Site, Translated};
pub use markdown::Flavor;
pub use page::{Options, ParsedDocument};
pub use prose::{Span, ends_sentence};
