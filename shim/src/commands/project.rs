//! The project that a command works on.

use super::Tools;
use crate::Error;
use crate::cli::Flags;

/// The tools of the project in the current folder, unless another is named.
pub fn tools(flags: Flags, allow_spend: bool) -> Result<Tools, Error> {
    Tools::new(&Flags { project: flags.project.or(Some(".".into())), allow_spend, ..flags })
}
