//! Reads settings from named values, and names the one that is wrong.

use std::ops::RangeInclusive;

/// It leaves the value out, which may be a secret.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be {expected}")]
pub struct BadSetting {
    pub name: &'static str,
    pub expected: String,
}

impl BadSetting {
    /// `expected` completes the sentence "NAME must be".
    pub fn new(name: &'static str, expected: impl Into<String>) -> Self {
        Self { name, expected: expected.into() }
    }
}

/// Named values, of which an empty one counts as unset.
pub struct Variables<F>(pub F);

impl<F: Fn(&str) -> Option<String>> Variables<F> {
    /// The value without the white space around it.
    pub fn text(&self, name: &str) -> Option<String> {
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// The value as `parse` reads it. One that it cannot read is an error that says `expected`.
    pub fn parsed<T>(
        &self,
        name: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, BadSetting> {
        let Some(value) = self.text(name) else { return Ok(None) };
        parse(&value).map(Some).ok_or_else(|| BadSetting::new(name, expected))
    }

    /// A whole number within `range`.
    pub fn number(
        &self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, BadSetting> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(name, &expected, |value| value.parse().ok().filter(|n| range.contains(n)))
    }

    /// Of a setting's two names, the one in force.
    pub fn either(&self, first: &'static str, second: &'static str) -> &'static str {
        if self.text(first).is_some() { first } else { second }
    }
}
