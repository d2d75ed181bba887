//! What a project keeps on one machine, out of git: the write locks and the last run's status.

mod lease;
mod run_status;
pub mod usage;

pub use lease::{IsHeld, Lease, MAX_TRIES, timestamp};
pub use run_status::{Completion, FuzzyHit, Penalties, QueuedReview, RunStatus};
