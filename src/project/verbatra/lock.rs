//! verbatra's lock file, which was also our version 1: for each translation, the hash of the source
//! that it was made from.

use super::fnv::VerbatraHash;
use super::javascript_order;
use crate::folder::Inside;
use crate::project::ProjectError;
use crate::project::error::LineError;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::collections::HashMap;
use std::marker::PhantomData;

/// The only version that verbatra's lock has had.
pub const LOCK_VERSION: u32 = 1;
/// verbatra's limit, so that it can read what is written here.
const MAX_LOCK_BYTES: usize = 16 << 20;

/// The file's text, which a `LockFile` borrows its strings from.
pub struct LockText<'a> {
    file: &'a Inside,
    text: Option<String>,
}

/// The parsed file.
#[derive(Deserialize, Serialize)]
#[serde(expecting = "an object with a version and locales")]
pub struct LockFile<'t> {
    version: LockVersion,
    #[serde(borrow)]
    locales: JsonObject<'t, JsonObject<'t, JsonString<'t>>>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "u32")]
struct LockVersion(u32);

/// serde borrows a `Cow` only where a field asks for it.
#[derive(Deserialize, Serialize)]
struct JsonString<'t>(#[serde(borrow)] Cow<'t, str>);

/// An object's members as they stand, which is much cheaper to read than a map.
struct JsonObject<'t, V>(Vec<(JsonString<'t>, V)>);

/// New hashes by key. `None` removes the entry.
pub type LockChanges<'a> = HashMap<&'a str, Option<VerbatraHash>>;

impl<'a> LockText<'a> {
    /// Reads the file, which need not exist.
    pub fn read(file: &'a Inside) -> Result<Self, ProjectError> {
        let text = file.read_text(MAX_LOCK_BYTES).map_err(ProjectError::LockUnreadable)?;
        Ok(Self { file, text: text.map(|text| text.text) })
    }

    /// Whether nobody has changed the file since.
    pub fn is_as_read(&self) -> Result<bool, ProjectError> {
        Ok(Self::read(self.file)?.text == self.text)
    }

    /// The lock that it holds. That of an absent file is empty.
    pub fn parse(&self) -> Result<LockFile<'_>, ProjectError> {
        let Some(text) = &self.text else {
            return Ok(LockFile {
                version: LockVersion(LOCK_VERSION),
                locales: JsonObject(Vec::new()),
            });
        };
        LockFile::parse(text, self.file.as_str())
    }
}

impl<'t> LockFile<'t> {
    /// `path` names the file in an error.
    pub fn parse(text: &'t str, path: &str) -> Result<Self, ProjectError> {
        serde_json::from_str(text)
            .map_err(|error| ProjectError::InvalidLockLine(LineError::of_json(path, &error)))
    }

    /// The locales, as the file spells them.
    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.locales.0.iter().map(|(name, _)| &*name.0)
    }

    /// Keys and their hashes. Of two with one key, the later counts.
    pub fn entries(&self, locale: &str) -> impl Iterator<Item = (&str, &str)> {
        let found = self.locales.0.iter().rfind(|(name, _)| name.0 == locale);
        let entries = found.map_or(&[][..], |(_, entries)| &entries.0);
        entries.iter().map(|(key, hash)| (&*key.0, &*hash.0))
    }

    /// Makes `changes` to one locale's entries.
    pub fn change(&mut self, locale: &str, changes: &LockChanges) {
        let owned = |text: &str| JsonString(text.to_owned().into());
        let locales = &mut self.locales.0;
        let found = locales.iter().rposition(|(name, _)| name.0 == locale);
        let mut entries = found.map_or(Vec::new(), |at| locales.remove(at).1.0);
        entries.retain(|(key, _)| !changes.contains_key(&*key.0));
        let hashes = changes.iter().filter_map(|(key, hash)| Some((key, hash.as_ref()?)));
        entries.extend(hashes.map(|(key, hash)| (owned(key), owned(hash.as_str()))));
        locales.push((owned(locale), JsonObject(entries)));
    }

    /// The bytes that verbatra would write to `file`.
    pub fn bytes(&mut self, file: &Inside) -> Result<Vec<u8>, ProjectError> {
        self.locales.sort();
        for (_, entries) in &mut self.locales.0 {
            entries.sort();
        }
        let bytes = serde_json::to_vec_pretty(self).ok().filter(|all| all.len() < MAX_LOCK_BYTES);
        let full = || ProjectError::LockFull { path: file.to_string(), max_bytes: MAX_LOCK_BYTES };
        let mut bytes = bytes.ok_or_else(full)?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}

impl<V> JsonObject<'_, V> {
    /// Sorts the members as JavaScript would. Of two with one name, the later stays.
    fn sort(&mut self) {
        self.0.sort_by(|(one, _), (other, _)| javascript_order(&one.0, &other.0));
        self.0.reverse();
        self.0.dedup_by(|(one, _), (other, _)| one.0 == other.0);
        self.0.reverse();
    }
}

impl TryFrom<u32> for LockVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == LOCK_VERSION {
            return Ok(Self(version));
        }
        Err(format!("its version is {version}, and only {LOCK_VERSION} is known"))
    }
}

impl<V: Serialize> Serialize for JsonObject<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de: 't, 't, V: Deserialize<'de>> Deserialize<'de> for JsonObject<'t, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(PhantomData))
    }
}

struct Members<'t, V>(PhantomData<JsonObject<'t, V>>);

impl<'de: 't, 't, V: Deserialize<'de>> Visitor<'de> for Members<'t, V> {
    type Value = JsonObject<'t, V>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(JsonObject(members))
    }
}
