//! Turns our own lock of version 1 into version 2, before the first write.
//!
//! Version 1 stays in the root file until every locale has a file of its own, so a migration that
//! is cut off is simply made again.

use super::leases::STATE_LOCK;
use super::prepared::PreparedTarget;
use super::records;
use super::update::SaveScope;
use crate::project::local::{IsHeld, Lease, MAX_TRIES};
use crate::project::lock::Lock;
use crate::project::state::Sources;
use crate::project::{Project, ProjectError};
use crate::runtime::Call;

/// Does nothing where there is nothing to migrate.
pub fn migrate(project: &Project, call: Call) -> Result<(), ProjectError> {
    if project.uses_verbatra_files() || Lock::open(project)?.locales_to_migrate().is_none() {
        return Ok(());
    }
    for _ in 0..MAX_TRIES {
        let lease = Lease::acquire(project, STATE_LOCK, call)?;
        if attempt(project, &|| Ok(lease.renew()?))? {
            return Ok(());
        }
    }
    Err(ProjectError::KeptChanging(project.state_files.lock.to_string()))
}

/// The hashes of a file that cannot be read, or of a locale that the config has lost, are kept as
/// they are.
fn attempt(project: &Project, is_held: IsHeld) -> Result<bool, ProjectError> {
    let lock = Lock::open(project)?;
    let Some(locales) = lock.locales_to_migrate() else { return Ok(true) };
    let sources = Sources::of(project, project.catalogs().iter().collect());
    for locale in locales {
        let mut stored = lock.read(locale)?;
        let mut migrated = stored.clone();
        for target in sources.translations_with_lock(&lock, locale).targets {
            let old = stored.of(&target.path);
            migrated.set(
                &target.path,
                records::after(&target, old, &PreparedTarget::default(), SaveScope::Locale),
            );
        }
        if !lock.write(locale, &mut stored, migrated, is_held)? {
            return Ok(false);
        }
    }
    lock.end_migration(is_held)
}
