//! The short hashes by which the lock knows a source's words and a translation.

use crate::project::hash::Hash;
use serde::{Deserialize, Serialize};
use std::fmt;
use xxhash_rust::xxh64::xxh64;

/// Twelve hex digits keep the lock small. Among 20,000 keys, two share one in a million projects.
const OWN_BITS: u32 = 48;

/// A hash of a text. verbatra's hashes, which version 1 of our lock also held, fit in it too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u64);

impl Digest {
    /// Stands for whatever the source says today, where verbatra's lock has no hash for a key.
    pub(crate) const CURRENT_SOURCE: Self = Self(u64::MAX);

    /// It is blind to line ends, which git may change between two clones.
    pub fn of(text: &str) -> Self {
        let hash = if text.contains('\r') {
            xxh64(text.replace("\r\n", "\n").as_bytes(), 0)
        } else {
            xxh64(text.as_bytes(), 0)
        };
        Self(hash >> (u64::BITS - OWN_BITS))
    }

    /// For a hash that may be shorter still. Any of the low bits will do.
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }

    /// One of verbatra's files may hold any string for a hash. One that is no hash matches nothing.
    pub(crate) fn from_verbatra(written: &str) -> Self {
        Self::parse(written).unwrap_or_default()
    }

    /// Whether it is too long to be one of ours.
    pub(crate) fn is_verbatras(self) -> bool {
        self.0 >> OWN_BITS != 0
    }

    pub(crate) fn to_verbatra(self) -> Hash {
        Hash::written(&format!("{:016x}", self.0))
    }
}

impl From<Hash> for Digest {
    fn from(hash: Hash) -> Self {
        Self::from_verbatra(hash.as_str())
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        Self::parse(&hex).ok_or("expected hex digits")
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:012x}", self.0)
    }
}
