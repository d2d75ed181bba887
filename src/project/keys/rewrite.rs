//! Replaces several files in order, and puts them back if one cannot be replaced.

use super::rekey::Rekeying;
use crate::project::{CatalogFile, ProjectError};

/// One file's step from one text to the next.
pub struct Rewrite<'a> {
    pub file: &'a CatalogFile<'a>,
    pub from: &'a str,
    pub to: &'a str,
}

impl<'a> Rewrite<'a> {
    /// From the text that was read.
    pub fn new(file: &'a CatalogFile<'a>, to: &'a str) -> Self {
        Self { file, from: file.file().text, to }
    }

    /// Fails if the file no longer holds `from`, as when an editor saved it meanwhile.
    fn apply(&self, rekeying: &Rekeying) -> Result<(), ProjectError> {
        if self.from == self.to {
            return Ok(());
        }
        let path = &self.file.path;
        let is_unchanged = || -> Result<bool, ProjectError> {
            Ok(rekeying.is_held()? && self.file.holds(self.from)?)
        };
        path.discard_temporary_files();
        if !path.write_if(&self.file.encoded(self.to)?, is_unchanged)? {
            return Err(ProjectError::KeptChanging(path.to_string()));
        }
        Ok(())
    }
}

/// Takes every step, or after a failure takes back those that it took.
pub fn apply_all(steps: &[Rewrite], rekeying: &Rekeying) -> Result<(), ProjectError> {
    for (taken, step) in steps.iter().enumerate() {
        if let Err(error) = step.apply(rekeying) {
            // The files are in a safe state after any number of steps, so an undo that fails can
            // stop there.
            let undo = |step: &Rewrite| {
                Rewrite { file: step.file, from: step.to, to: step.from }.apply(rekeying)
            };
            let _ = steps[..taken].iter().rev().try_for_each(undo);
            return Err(error);
        }
    }
    Ok(())
}
