//! Changes to single entries: a caller's values and decisions, and the machine's translations.

pub mod change;
mod entries;
mod refusal;
pub mod review;
mod single_entry;

pub use change::{Action, Change, ChangeOutcome, save_changes};
pub use entries::{Decision, NewValue, decide, write_entries};
pub use refusal::EntryRefusal;
pub use single_entry::{Verdict, edit, retranslate};
