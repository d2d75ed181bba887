//! What we must do exactly as verbatra does, so that a team can use both tools in one folder.
//!
//! Nothing here is the best way to do a thing, only verbatra's way, gaps included. The cases in
//! `tests.rs` pin it. Product logic, such as the gate, must not build on it.

pub mod files;
mod fnv;
mod hash;
mod limits;
mod lock;
mod network;
mod order;
mod placeholders;
mod provenance;
mod safety;
#[cfg(test)]
mod tests;

pub use fnv::VerbatraHash;
pub use hash::{is_hash_of, source_hash};
pub use limits::length_limits;
pub use lock::{LOCK_VERSION, LockChanges, LockFile, LockText};
pub use network::NetworkRule;
pub use order::{javascript_order, utf16_order};
pub use provenance::{Author, Provenance, ProvenanceRecord, value_hash};
pub use safety::{Provider, Safety, ScanMode, SendingRefused, SensitiveData};

#[cfg(test)]
pub use hash::hash_of_value;
