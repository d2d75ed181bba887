//! The short hashes by which the lock knows a source's words and a translation.

use crate::project::verbatra::VerbatraHash;
use serde::{Deserialize, Serialize};
use std::fmt;
use xxhash_rust::xxh64::xxh64;

/// Twelve hex digits keep the lock small. With 20,000 keys, two texts share a digest in about one
/// project in a million.
const OWN_DIGITS: usize = 12;
const OWN_BITS: u32 = 4 * OWN_DIGITS as u32;

const NO_DIGIT: u8 = 0xff;
/// For each byte, its value as a hex digit.
static DIGIT_VALUES: [u8; 256] = {
    let mut values = [NO_DIGIT; 256];
    let mut value = 0;
    while value < 16 {
        values[b"0123456789abcdef"[value] as usize] = value as u8;
        value += 1;
    }
    values
};

/// A hash of a text. verbatra's hashes, which version 1 of our lock also held, fit in it too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u64);

impl Digest {
    /// Stands for whatever the source says today, where verbatra's lock has no hash for a key.
    pub(crate) const CURRENT_SOURCE: Self = Self(u64::MAX);

    /// The digest of `text`, whatever its line ends, which git may change between two clones.
    pub fn of(text: &str) -> Self {
        let hash = if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            xxh64(text.replace("\r\n", "\n").as_bytes(), 0)
        } else {
            xxh64(text.as_bytes(), 0)
        };
        Self(hash >> (u64::BITS - OWN_BITS))
    }

    /// Its value as a number, from which a shorter hash can be cut.
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// Reads hex digits, as `Display` writes them.
    pub(crate) fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }

    /// The digest of our own that `text` starts with, and the text after it. A large project's lock
    /// has millions, and a loop of a fixed length reads them several times faster than `parse`.
    pub(super) fn split_own(text: &str) -> Option<(Self, &str)> {
        let (mut bits, mut all_values) = (0, 0);
        for &digit in text.as_bytes().first_chunk::<OWN_DIGITS>()? {
            let value = DIGIT_VALUES[usize::from(digit)];
            bits = (bits << 4) | u64::from(value);
            all_values |= value;
        }
        if all_values == NO_DIGIT { None } else { Some((Self(bits), text.get(OWN_DIGITS..)?)) }
    }

    /// One of verbatra's files may hold any string for a hash. One that is no hash matches nothing.
    pub(crate) fn from_verbatra(written: &str) -> Self {
        Self::parse(written).unwrap_or_default()
    }

    /// Whether it is too long to be one of ours.
    pub(crate) fn is_verbatra_hash(self) -> bool {
        self.0 >> OWN_BITS != 0
    }

    /// The same hash, as verbatra's files write it.
    pub(crate) fn to_verbatra(self) -> VerbatraHash {
        VerbatraHash::written(&format!("{:016x}", self.0))
    }
}

impl From<VerbatraHash> for Digest {
    fn from(hash: VerbatraHash) -> Self {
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
