//! The write locks that a change to some locales needs.

use crate::project::local::Lease;
use crate::project::state::Source;
use crate::project::{Project, ProjectError};
use crate::runtime::Call;

/// Guards the files that all locales share: the run status, and a lock of version 1.
pub const STATE_LOCK: &str = "_lockfile";
/// Guards the catalogs that hold every locale in one file.
const SHARED_CATALOG_LOCK: &str = "_catalogue";

/// Several write locks, held together.
pub struct Leases(Vec<Lease>);

impl Leases {
    /// Waits for all the locks that a change to `locales` of `sources` needs. Every process takes
    /// them in one order, which is also verbatra's, so that no two wait for each other.
    pub fn acquire(
        project: &Project,
        sources: &[&Source],
        locales: &[&str],
        call: Call,
    ) -> Result<Self, ProjectError> {
        let mut names = locales.to_vec();
        names.sort_unstable();
        let mut formats = sources.iter().filter_map(|source| source.files[0].format);
        if formats.any(|format| format.holds_all_locales()) {
            names.push(SHARED_CATALOG_LOCK);
        }
        if project.uses_verbatra_files() {
            names.push(STATE_LOCK);
        }
        let leases = names.into_iter().map(|name| Lease::acquire(project, name, call));
        Ok(Self(leases.collect::<Result<_, _>>()?))
    }

    /// Renews them, and says whether all are still held.
    pub fn are_held(&self) -> Result<bool, ProjectError> {
        for lease in &self.0 {
            if !lease.renew()? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
