//! verbatra's provenance file: for each translation, who wrote it and whether it was reviewed.

use super::fnv::{Fnv, VerbatraHash, normalized};
use super::javascript_order;
use crate::folder::Inside;
use crate::project::ProjectError;
use crate::project::error::LineError;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

const VERSION: u32 = 1;
/// verbatra's limit, so that it can read what is written here.
const MAX_PROVENANCE_BYTES: usize = 32 << 20;
const APPROVED: &str = "approved";
const REJECTED: &str = "rejected";

/// Records by locale, then by key.
type Locales = HashMap<String, HashMap<String, ProvenanceRecord>>;

/// The whole file, which may not exist yet.
pub struct Provenance {
    locales: Locales,
    text_as_read: Option<String>,
}

/// Who wrote a value, in verbatra's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    Machine,
    /// It was reused from another string.
    Memory,
    /// An agent's edit, which verbatra leaves to be reviewed and does not protect.
    Agent,
    /// A person's edit, or an import from a translator.
    Human,
    Unknown,
}

/// What is known of one translation. The fields are in verbatra's order.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceRecord {
    origin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    value_hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    review_state: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reviewer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reviewed_source_hash: Option<String>,
    /// What a later verbatra adds is kept.
    #[serde(flatten)]
    other_fields: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a version and locales")]
struct Contents {
    version: u32,
    locales: Locales,
}

impl Provenance {
    /// A file that cannot be understood is an error, since it may mark values as people's.
    pub fn read(file: &Inside) -> Result<Self, ProjectError> {
        let text_as_read = read_text(file)?;
        let Some(text) = &text_as_read else {
            return Ok(Self { locales: Locales::new(), text_as_read });
        };
        let contents: Contents = serde_json::from_str(text).map_err(|error| {
            let invalid = LineError::of_json(file.as_str(), &error);
            ProjectError::Provenance(format!("{invalid} Restore it from version control."))
        })?;
        if contents.version != VERSION {
            let cause = format!("has version {}, and only {VERSION} is known", contents.version);
            return Err(ProjectError::Provenance(format!("{file} {cause}.")));
        }
        Ok(Self { locales: contents.locales, text_as_read })
    }

    /// Whether nobody has changed `file` since it was read.
    pub fn is_as_read(&self, file: &Inside) -> Result<bool, ProjectError> {
        Ok(read_text(file)? == self.text_as_read)
    }

    /// What is known of one translation.
    pub fn record(&self, locale: &str, key: &str) -> Option<&ProvenanceRecord> {
        self.locales.get(locale)?.get(key)
    }

    /// A locale's keys and records, in no order.
    pub fn records(&self, locale: &str) -> impl Iterator<Item = (&str, &ProvenanceRecord)> {
        self.locales.get(locale).into_iter().flatten().map(|(key, record)| (key.as_str(), record))
    }

    /// `None` removes the key's record.
    pub fn set(&mut self, locale: &str, key: &str, record: Option<ProvenanceRecord>) {
        let records = self.locales.entry(locale.into()).or_default();
        match record {
            Some(record) => records.insert(key.into(), record),
            None => records.remove(key),
        };
    }

    /// The bytes that verbatra would write: sorted, and one record a line.
    pub fn bytes(&self) -> Result<Vec<u8>, ProjectError> {
        let mut blocks = Vec::new();
        for (locale, records) in sorted(&self.locales) {
            let line = |(key, record)| format!("      {}: {}", json(key), json(record));
            let lines: Vec<_> = sorted(records).into_iter().map(line).collect();
            if !lines.is_empty() {
                blocks.push(format!("    {}: {{\n{}\n    }}", json(locale), lines.join(",\n")));
            }
        }
        let locales = if blocks.is_empty() {
            "{}".into()
        } else {
            format!("{{\n{}\n  }}", blocks.join(",\n"))
        };
        let text = format!("{{\n  \"version\": {VERSION},\n  \"locales\": {locales}\n}}\n");
        if text.len() > MAX_PROVENANCE_BYTES {
            let path = super::files::PROVENANCE.into();
            return Err(ProjectError::LockFull { path, max_bytes: MAX_PROVENANCE_BYTES });
        }
        Ok(text.into_bytes())
    }
}

impl ProvenanceRecord {
    /// The record of a value that `author` has just written, by its `value_hash`.
    pub fn new(author: Author, value: VerbatraHash) -> Self {
        let origin = match author {
            Author::Machine => "machine",
            Author::Memory => "memory",
            Author::Agent => "agent",
            Author::Human => "human",
            Author::Unknown => "unknown",
        };
        Self {
            origin: origin.into(),
            provider: if author == Author::Machine { Some("libretranslate".into()) } else { None },
            value_hash: value.as_str().into(),
            ..Self::default()
        }
    }

    /// The approval holds for as long as the lock has `source_hash` for the key.
    #[must_use]
    pub fn approved(self, source_hash: VerbatraHash) -> Self {
        let reviewed_source_hash = Some(source_hash.as_str().into());
        Self { review_state: Some(APPROVED.into()), reviewer: None, reviewed_source_hash, ..self }
    }

    /// The same record, after a reviewer has rejected its value.
    #[must_use]
    pub fn rejected(self) -> Self {
        let review_state = Some(REJECTED.into());
        Self { review_state, reviewer: None, reviewed_source_hash: None, ..self }
    }

    /// The hash of the value that it is about. A value with another was changed in its file, which
    /// verbatra takes for a person's edit.
    pub fn value_hash(&self) -> &str {
        &self.value_hash
    }

    /// Who wrote the value.
    pub fn author(&self) -> Author {
        match self.origin.as_str() {
            "machine" => Author::Machine,
            "memory" | "fuzzy" => Author::Memory,
            "agent" => Author::Agent,
            "human" | "import" => Author::Human,
            _ => Author::Unknown,
        }
    }

    /// Whether a reviewer has approved the value for the source whose hash is `locked`.
    pub fn is_approved(&self, locked: Option<VerbatraHash>) -> bool {
        let is_for_this_source = match (&self.reviewed_source_hash, locked) {
            (Some(reviewed), Some(locked)) => reviewed == locked.as_str(),
            _ => true,
        };
        self.review_state.as_deref() == Some(APPROVED) && is_for_this_source
    }

    /// Whether a reviewer has rejected the value.
    pub fn is_rejected(&self) -> bool {
        self.review_state.as_deref() == Some(REJECTED)
    }
}

/// The hash by which the provenance file knows a value.
pub fn value_hash(value: &str) -> VerbatraHash {
    let mut hasher = Fnv::new();
    hasher.text(&normalized(value));
    hasher.finish()
}

fn read_text(file: &Inside) -> Result<Option<String>, ProjectError> {
    let text = file.read_text(MAX_PROVENANCE_BYTES);
    Ok(text.map_err(|error| ProjectError::Provenance(error.to_string()))?.map(|text| text.text))
}

fn sorted<V>(object: &HashMap<String, V>) -> Vec<(&String, &V)> {
    let mut members: Vec<_> = object.iter().collect();
    members.sort_by(|(one, _), (other, _)| javascript_order(one, other));
    members
}

/// Strings and records always serialise.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
