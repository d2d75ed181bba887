//! A config's text, and mistakes that name the line on which its author wrote a field.

use crate::project::ProjectError;
use crate::project::error::{LineError, shortened};
use crate::project::verbatra::files::is_package;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess};
use serde_json::Value;

/// A config file as JSON. YAML is rewritten so that each value keeps its line.
#[derive(Clone, Copy)]
pub struct ConfigText<'a> {
    pub path: &'a str,
    pub json: &'a str,
}

/// A rule that a field breaks.
pub struct BrokenRule {
    /// Its path, such as `files.pattern` or `sets[1].name`.
    pub field: String,
    pub cause: String,
}

impl BrokenRule {
    pub fn new(field: &str, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }

    pub fn missing(field: &str) -> Self {
        Self::new(field, "the field is missing")
    }
}

impl ConfigText<'_> {
    /// Reads it as a `T`. An error names the line and the field.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, ProjectError> {
        let syntax = serde_json::from_str::<Value>(self.json);
        syntax.map_err(|error| {
            ProjectError::InvalidConfigLine(LineError::of_edited_json(self.path, self.json, &error))
        })?;
        let mut json = serde_json::Deserializer::from_str(self.json);
        serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let mut invalid = LineError::of_json(self.path, error.inner());
            if error.path().iter().next().is_some() {
                let field = shortened(&error.path().to_string());
                invalid.cause = format!("{field}: {}", invalid.cause);
            }
            ProjectError::InvalidConfigLine(invalid)
        })
    }

    /// The broken rule, with the line of its field.
    pub fn locate(self, BrokenRule { field, cause }: BrokenRule) -> LineError {
        let mut steps = if is_package(self.path) { vec!["verbatra"] } else { Vec::new() };
        steps.extend(field.split(['.', '[', ']']).filter(|step| !step.is_empty()));
        // A field that is missing has no line, so the nearest object that should hold it is named.
        let line = (1..=steps.len()).rev().find_map(|length| self.line_of(&steps[..length]));
        let cause = format!("{field}: {cause}");
        LineError { path: self.path.into(), line: line.unwrap_or(1), cause }
    }

    fn line_of(self, steps: &[&str]) -> Option<usize> {
        let mut json = serde_json::Deserializer::from_str(self.json);
        StopAt(steps).deserialize(&mut json).err().map(|error| error.line().max(1))
    }
}

/// Finds the line of a field. serde_json tells its position only in an error, so this reads up to
/// the field and then fails on purpose.
struct StopAt<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for StopAt<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for StopAt<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Some((step, rest)) = self.0.split_first() else { return Err(arrived()) };
        while let Some(key) = map.next_key::<String>()? {
            if key != *step {
                map.next_value::<IgnoredAny>()?;
            } else if rest.is_empty() {
                return Err(arrived());
            } else {
                map.next_value_seed(StopAt(rest))?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Some((step, rest)) = self.0.split_first() else { return Err(arrived()) };
        for _ in 0..step.parse().unwrap_or(0) {
            list.next_element::<IgnoredAny>()?;
        }
        list.next_element_seed(StopAt(rest))?;
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}

fn arrived<E: de::Error>() -> E {
    E::custom("arrived")
}
