//! Write locks. Instances share no memory and WASI has neither process ids nor `flock`, so a lock
//! is a file that names its owner and expires by itself.

use crate::folder::{FolderError, Inside};
use crate::project::{Project, ProjectError};
use crate::runtime::Call;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

/// How long a killed process keeps the others waiting.
const LIFETIME: Duration = Duration::from_secs(5);
const RENEWAL_AFTER: Duration = Duration::from_secs(1);
/// An expiry further off than this was written before the clock was set back.
const MAX_LIFETIME: Duration = Duration::from_secs(60);
/// A call's last save comes after its deadline, and must still outwait a killed process.
const MIN_WAIT: Duration = Duration::from_secs(7);
/// verbatra holds its locks for a whole run, which no client would wait for.
const MAX_WAIT: Duration = Duration::from_secs(30);
const MIN_POLL_MS: u64 = 10;
const POLL_SPREAD_MS: u64 = 40;
/// A lock is a line of JSON.
const MAX_LEASE_BYTES: usize = 64 << 10;

/// Only an editor's save or a lost lock forces a writer to try again.
pub const MAX_TRIES: usize = 8;

/// Renews a writer's locks, and says whether it still holds them.
pub type IsHeld<'a> = &'a dyn Fn() -> Result<bool, ProjectError>;

/// A lock that is held until it is dropped or, unrenewed, taken over.
pub struct Lease {
    file: Inside,
    owner: String,
    renewed: Cell<SystemTime>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Claim {
    owner: String,
    acquired_at: String,
    expires_at: String,
}

#[derive(PartialEq)]
enum Holder {
    Nobody,
    Live,
    Expired,
    /// verbatra, whose locks never expire.
    Foreign,
}

impl Lease {
    /// Waits for the lock `name`.
    pub fn acquire(project: &Project, name: &str, call: Call) -> Result<Self, ProjectError> {
        let start = call.host.now();
        loop {
            if let Some(lease) = Self::try_acquire(project, name)? {
                return Ok(lease);
            }
            let (file, waited) = (lock_file(project, name)?, call.host.now().saturating_sub(start));
            let is_futile = waited >= MIN_WAIT || holder(&file)? == Holder::Foreign;
            if (call.time_left().is_zero() && is_futile) || waited >= MAX_WAIT {
                return Err(ProjectError::Contended(file.to_string()));
            }
            call.host.sleep(Duration::from_millis(MIN_POLL_MS + random() % POLL_SPREAD_MS));
        }
    }

    /// Takes the lock `name`, unless someone holds it.
    pub fn try_acquire(project: &Project, name: &str) -> Result<Option<Self>, ProjectError> {
        project.local_file(".gitignore")?.create(b"*\n")?;
        let file = lock_file(project, name)?;
        if holder(&file)? == Holder::Expired {
            // Two processes may find it expired at once. They take turns, or the second would
            // delete the lock that the first has just made.
            let turn = lock_file(project, &format!("{name}.takeover"))?;
            remove_if_expired(&turn)?;
            if let Some(_turn) = Self::create(turn)? {
                remove_if_expired(&file)?;
            }
        }
        Ok(Self::create(file)?)
    }

    fn create(file: Inside) -> Result<Option<Self>, FolderError> {
        let owner = format!("{:016x}{:016x}", random(), random());
        let renewed = Cell::new(SystemTime::now());
        if !file.create(&claim(&owner))? {
            return Ok(None);
        }
        Ok(Some(Self { file, owner, renewed }))
    }

    /// Extends the lease when that is due, and says whether it is still held.
    pub fn renew(&self) -> Result<bool, FolderError> {
        if self.renewed.get().elapsed().is_ok_and(|age| age < RENEWAL_AFTER) {
            return self.is_held();
        }
        self.renewed.set(SystemTime::now());
        self.file.write_if(&claim(&self.owner), || self.is_held())
    }

    fn is_held(&self) -> Result<bool, FolderError> {
        let bytes = self.file.read(MAX_LEASE_BYTES)?.unwrap_or_default();
        Ok(serde_json::from_slice(&bytes).is_ok_and(|claim: Claim| claim.owner == self.owner))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // A lock that cannot be deleted expires.
        if self.is_held().unwrap_or(false) {
            let _ = self.file.remove();
        }
    }
}

fn lock_file(project: &Project, name: &str) -> Result<Inside, ProjectError> {
    project.local_file(&format!("locks/{name}.lock"))
}

fn claim(owner: &str) -> Vec<u8> {
    let now = SystemTime::now();
    let (acquired_at, expires_at) = (timestamp(now), timestamp(now + LIFETIME));
    serde_json::to_vec(&Claim { owner: owner.into(), acquired_at, expires_at }).unwrap_or_default()
}

fn holder(file: &Inside) -> Result<Holder, FolderError> {
    let Some(bytes) = file.read(MAX_LEASE_BYTES)? else { return Ok(Holder::Nobody) };
    let claim = serde_json::from_slice::<Claim>(&bytes).ok();
    let expiry = claim.and_then(|claim| humantime::parse_rfc3339(&claim.expires_at).ok());
    Ok(match expiry.map(|expiry| expiry.duration_since(SystemTime::now())) {
        None => Holder::Foreign,
        Some(Ok(left)) if left <= MAX_LIFETIME => Holder::Live,
        Some(_) => Holder::Expired,
    })
}

fn remove_if_expired(file: &Inside) -> Result<bool, FolderError> {
    Ok(holder(file)? == Holder::Expired && file.remove()?)
}

/// `time` as the lock files and the run status write it.
pub fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_millis(time).to_string()
}

/// std seeds its hashers from the host's random source, under WASI too.
fn random() -> u64 {
    RandomState::new().hash_one(())
}
