//! Changes to single entries: a caller's values and decisions, and the machine's translations.

pub mod candidate;
pub mod change;
mod entries;
mod refusal;
mod single_entry;

pub use change::{ChangeOutcome, EntryAction, EntryChange, save_changes};
pub use entries::{Decision, EntryValue, decide, write_entries};
pub use refusal::EntryRefusal;
pub use single_entry::{EntryResult, edit, retranslate};
