//! The one folder that the user granted. `Folder::resolve` turns a path that a caller gave into an
//! `Inside`, which cannot lead out of the folder. Every file is read and written through one.

mod charset;
mod error;
mod granted;
mod inside;
mod syntax;
mod text;
mod write;

#[cfg(test)]
mod tests;

pub use charset::Charset;
pub use error::FolderError;
pub use granted::{Folder, file_name};
pub use inside::{Child, FileKind, Inside};
pub use text::{Encoding, Text};
