//! Arguments as clients really send them, checked against a tool's parameters.

use crate::runtime::{Coded, excerpt};
use serde::Deserialize;
use serde_json::{Map, Value};

/// A name, a code, a key or a path. gettext's keys are whole paragraphs.
const MAX_NAME_CHARS: usize = 20_000;
/// Enough of an unknown argument's name to recognise it.
const MAX_QUOTED_CHARS: usize = 60;

pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub description: &'static str,
}

pub enum Kind {
    /// A short string, of which `""` means absent.
    Name,
    /// Text to translate. It is never parsed: it may be `[1]` or `null`.
    Prose,
    /// A string of which `""` and null mean themselves. `max` counts UTF-16 units.
    Exact {
        max: usize,
    },
    Choice(&'static [&'static str]),
    Switch,
    Number {
        min: u64,
        max: u64,
    },
    Names {
        max: usize,
    },
    ProseList {
        max: usize,
    },
    Records {
        fields: &'static [Param],
        max: usize,
    },
}

impl Param {
    pub const fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, required: true, description }
    }

    pub const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, required: false, description }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Invalid input for field \"{field}\": {problem}.")]
pub struct ArgumentError {
    field: String,
    problem: String,
}

impl ArgumentError {
    pub fn new(field: &str, problem: impl Into<String>) -> Self {
        Self { field: field.into(), problem: problem.into() }
    }

    fn within(mut self, parent: &str) -> Self {
        self.field = format!("{parent}.{}", self.field);
        self
    }
}

impl Coded for ArgumentError {
    fn code(&self) -> &'static str {
        "INVALID_INPUT"
    }
}

/// Arguments in their plain types, with every absent one left out.
pub struct Arguments {
    params: &'static [Param],
    values: Value,
}

impl Arguments {
    pub fn check(params: &'static [Param], given: Value) -> Result<Self, ArgumentError> {
        let given = match unwrapped(given) {
            Value::Object(given) => given,
            absent if is_absent(&absent) => Map::new(),
            _ => return Err(ArgumentError::new("(root)", "the arguments must be an object")),
        };
        Ok(Self { params, values: check_fields(params, given)? })
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ArgumentError> {
        T::deserialize(&self.values)
            .map_err(|error| ArgumentError::new("(root)", error.to_string()))
    }

    /// Whether the caller gave `name`, even as the null that an `Exact` argument may be.
    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some()
    }

    /// The text that the caller passed in to be translated.
    pub(super) fn own_texts(&self) -> impl Iterator<Item = &str> {
        let prose =
            self.params.iter().filter(|p| matches!(p.kind, Kind::Prose | Kind::ProseList { .. }));
        let values = prose.filter_map(|param| self.values.get(param.name));
        let items =
            values.flat_map(|v| v.as_array().map_or(std::slice::from_ref(v), Vec::as_slice));
        items.filter_map(Value::as_str)
    }
}

fn check_fields(params: &[Param], mut given: Map<String, Value>) -> Result<Value, ArgumentError> {
    let is_unknown = |name: &str| params.iter().all(|param| param.name != name);
    if let Some((name, _)) =
        given.iter().find(|(name, value)| is_unknown(name) && !is_absent(value))
    {
        let known: Vec<_> = params.iter().map(|param| param.name).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        let problem = format!("it is unknown. The known fields are: {known}");
        return Err(ArgumentError::new(&excerpt(name, MAX_QUOTED_CHARS), problem));
    }
    let mut checked = Map::new();
    for param in params {
        let counts = |value: &Value| match param.kind {
            Kind::Exact { .. } => true,
            Kind::Prose => !value.is_null(),
            _ => !is_absent(value),
        };
        match given.swap_remove(param.name).filter(counts) {
            Some(value) => {
                _ = checked.insert(param.name.into(), param.kind.check(param.name, value)?)
            }
            None if param.required => return Err(ArgumentError::new(param.name, "it is required")),
            None => {}
        }
    }
    Ok(checked.into())
}

impl Kind {
    fn check(&self, name: &str, value: Value) -> Result<Value, ArgumentError> {
        let checked = match (self, value) {
            (Self::Prose, text @ Value::String(_)) | (Self::Exact { .. }, text @ Value::Null) => {
                Some(text)
            }
            (Self::Name, Value::String(text)) => {
                (!text.is_empty() && text.chars().count() <= MAX_NAME_CHARS).then(|| text.into())
            }
            (Self::Exact { max }, Value::String(text)) => {
                (text.encode_utf16().count() <= *max).then(|| text.into())
            }
            (Self::Choice(choices), Value::String(text)) => choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(text.trim()))
                .map(|&c| c.into()),
            (Self::Switch, value) => unwrapped(value).as_bool().map(Value::from),
            (Self::Number { min, max }, value) => unwrapped(value)
                .as_f64()
                .filter(|number| {
                    number.fract() == 0.0 && (*min as f64..=*max as f64).contains(number)
                })
                .map(|number| (number as u64).into()),
            (Self::Names { max }, value) => {
                check_items(name, strings(value), 1..=*max, |at, item| Self::Name.check(at, item))?
            }
            (Self::ProseList { max }, value) => {
                check_items(name, strings(value), 1..=*max, |at, item| Self::Prose.check(at, item))?
            }
            (Self::Records { fields, max }, value) => {
                check_items(name, unwrapped(value), 0..=*max, |at, item| match unwrapped(item) {
                    Value::Object(record) => {
                        check_fields(fields, record).map_err(|error| error.within(at))
                    }
                    _ => Err(ArgumentError::new(at, "expected an object")),
                })?
            }
            _ => None,
        };
        checked.ok_or_else(|| ArgumentError::new(name, format!("expected {}", self.expected())))
    }

    /// What a value of this kind must be, in words.
    pub fn expected(&self) -> String {
        match self {
            Self::Name => format!("a string of 1 to {MAX_NAME_CHARS} characters"),
            Self::Prose => "a string".into(),
            Self::Exact { max } => format!("a string of at most {max} characters"),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Switch => "true or false".into(),
            Self::Number { min, max } => format!("a whole number from {min} to {max}"),
            Self::Names { max } | Self::ProseList { max } => {
                format!("an array of 1 to {max} strings")
            }
            Self::Records { max, .. } => format!("an array of at most {max} objects"),
        }
    }
}

fn check_items(
    name: &str,
    list: Value,
    sizes: std::ops::RangeInclusive<usize>,
    check: impl Fn(&str, Value) -> Result<Value, ArgumentError>,
) -> Result<Option<Value>, ArgumentError> {
    let items = match list {
        Value::Array(items) if sizes.contains(&items.len()) => items,
        lone @ (Value::String(_) | Value::Object(_)) => vec![lone],
        _ => return Ok(None),
    };
    let checked =
        items.into_iter().enumerate().map(|(at, item)| check(&format!("{name}.{at}"), item));
    checked.collect::<Result<Value, _>>().map(Some)
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || value.as_str() == Some("")
}

/// A value that was sent as JSON inside a string.
fn unwrapped(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
}

/// Like `unwrapped`, but only for a list of strings, so that the text `[1]` stays text.
fn strings(value: Value) -> Value {
    let list = value.as_str().and_then(|text| serde_json::from_str::<Vec<String>>(text).ok());
    list.filter(|list| !list.is_empty()).map_or(value, Value::from)
}
