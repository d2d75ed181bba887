//! Why a sandbox did not start, and why it ended a call.

use std::path::PathBuf;
use std::time::Duration;

/// Why there is no sandbox.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("Cannot open the project folder {}: {cause}.", .path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("The component cannot be loaded: {0:#}")]
    Load(#[from] wasmtime::Error),
}

/// The end of one call. The others go on.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("The sandbox stopped this call at its memory limit of {} MiB. Send less at a time.", .0 >> 20)]
    Memory(usize),
    #[error(
        "This call ran out of time while others held the memory. Try again, or raise MEMORY_BUDGET_MB."
    )]
    Busy,
    #[error("The sandbox stopped this call after {} s of CPU time. Send less at a time.", .0.as_secs_f32())]
    CpuTime(Duration),
    #[error("The sandbox stopped this call: {}.", .0.root_cause())]
    Trap(#[from] wasmtime::Error),
    #[error("The component gave no whole answer.")]
    NoAnswer,
}
