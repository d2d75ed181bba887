//! Where a project's files are: each set resolved to its catalogs, and the files that hold state.
//!
//! Paths are compared as they are spelled when a project opens, which costs no look at the disk.
//! Links are followed only when a file is asked for, so that an edit does not pay for the other
//! locales. The first link that is met has all files compared by where they really are.

mod catalog;
mod catalogs;
mod claims;
mod derived_source;
mod project_files;
mod sources;
mod state_files;
mod walk;

pub use catalog::{Catalog, FormatFile, MAX_CATALOG_BYTES};
pub use catalogs::{find_catalogs, source_paths};
pub use derived_source::most_recent;
pub use state_files::StateFiles;
pub use walk::{WalkRoute, WalkedFiles};
