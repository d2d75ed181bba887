//! Adds, renames and removes keys, in a catalog's source and all its targets together.
//!
//! Every new text is made before any file is written, so a change that one file refuses changes
//! none. Several files cannot be replaced at once, so `rename` and `remove` each write in an order
//! that is safe wherever it is cut off, and that the same call finishes when it is made again.

mod add;
mod error;
mod files;
mod locate;
mod rekey;
mod remove;
mod rename;
mod rewrite;

pub use add::{AddedKey, add};
pub use remove::{RemovedKey, remove};
pub use rename::{RenamedKey, rename};
