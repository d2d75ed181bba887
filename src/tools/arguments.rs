//! Checks arguments against a tool's parameters.
//!
//! Clients send numbers and lists inside strings, fill unused options with empty values, and add
//! fields of their own. All that is put right here, so that a tool sees only plain values.

use super::param::MAX_NAME_CHARS;
use super::spelling::looks_like_an_option;
use super::{Param, ParamKind};
use crate::runtime::{Coded, Warning, excerpt};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Enough of an unknown argument's name to recognise it.
const MAX_QUOTED_CHARS: usize = 60;
/// Enough ignored arguments to show what a client adds.
const MAX_IGNORED_NAMES: usize = 10;
/// Without this option a tool works on every key, so an empty list must not count as absent.
const NEVER_EMPTY: &str = "keys";

/// An argument that a tool cannot take.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Invalid input for field \"{field}\": {problem}.")]
pub struct ArgumentError {
    field: String,
    problem: String,
}

impl ArgumentError {
    /// `problem` completes the message, as "it is required" does.
    pub fn new(field: &str, problem: impl Into<String>) -> Self {
        Self { field: field.into(), problem: problem.into() }
    }

    /// The same error, for a field of the record `parent`.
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
    values: Value,
    ignored: BTreeSet<String>,
}

impl Arguments {
    /// Fails on the first argument that is missing, of the wrong kind, or misspelt.
    pub fn check(params: &[Param], given: Value) -> Result<Self, ArgumentError> {
        let given = match unwrapped(given) {
            Value::Object(given) => given,
            absent if is_blank(&absent) || is_empty_list(&absent) => Map::new(),
            _ => return Err(ArgumentError::new("(root)", "the arguments must be an object")),
        };
        let mut checker = Checker::default();
        Ok(Self { values: checker.fields(params, given)?, ignored: checker.ignored })
    }

    /// The arguments as a tool's own type, which need not name them all.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ArgumentError> {
        T::deserialize(&self.values)
            .map_err(|error| ArgumentError::new("(root)", error.to_string()))
    }

    /// Whether the caller gave `name`, even as the null that an `Exact` argument may be.
    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some()
    }

    /// Every string that the caller passed in.
    pub fn strings(&self) -> Vec<&str> {
        let (mut strings, mut unread) = (Vec::new(), vec![&self.values]);
        while let Some(value) = unread.pop() {
            match value {
                Value::String(text) => strings.push(text.as_str()),
                Value::Array(items) => unread.extend(items),
                Value::Object(fields) => unread.extend(fields.values()),
                _ => {}
            }
        }
        strings
    }

    /// Names the arguments that were ignored, if any were.
    pub(super) fn warning(&self) -> Option<Warning> {
        if self.ignored.is_empty() {
            return None;
        }
        let names: Vec<_> =
            self.ignored.iter().take(MAX_IGNORED_NAMES).map(String::as_str).collect();
        let message =
            format!("Ignored, since this tool has no such argument: {}.", names.join(", "));
        Some(Warning::new("ARGUMENT_IGNORED", message))
    }
}

/// Checks values, and collects the names of the fields that it passes over.
#[derive(Default)]
struct Checker {
    ignored: BTreeSet<String>,
}

impl Checker {
    fn fields(
        &mut self,
        params: &[Param],
        mut given: Map<String, Value>,
    ) -> Result<Value, ArgumentError> {
        for (name, value) in &given {
            if params.iter().all(|param| param.name != name) && !is_blank(value) {
                self.ignore(name, params)?;
            }
        }
        drop_spare_null_text(params, &mut given);
        let mut checked = Map::new();
        for param in params {
            match given.swap_remove(param.name) {
                Some(value) if !is_absent(param, &value) => {
                    checked.insert(param.name.into(), self.value(&param.kind, param.name, value)?);
                }
                _ if param.required => {
                    return Err(ArgumentError::new(param.name, "it is required"));
                }
                _ => {}
            }
        }
        Ok(checked.into())
    }

    /// Notes an unknown argument, and fails if it looks like a misspelt option.
    fn ignore(&mut self, name: &str, params: &[Param]) -> Result<(), ArgumentError> {
        let quoted = excerpt(name, MAX_QUOTED_CHARS);
        if looks_like_an_option(name, params) {
            let known: Vec<_> = params.iter().map(|param| param.name).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let problem = format!("it is unknown. The known fields are: {known}");
            return Err(ArgumentError::new(&quoted, problem));
        }
        self.ignored.insert(quoted);
        Ok(())
    }

    fn value(
        &mut self,
        kind: &ParamKind,
        name: &str,
        value: Value,
    ) -> Result<Value, ArgumentError> {
        let checked = match *kind {
            ParamKind::Names { max } => items(name, string_list(value), 1..=max, |at, item| {
                self.value(&ParamKind::Name, at, item)
            })?,
            ParamKind::ProseList { max } => {
                items(name, string_list(value), 1..=max, |at, item| {
                    self.value(&ParamKind::Prose, at, item)
                })?
            }
            ParamKind::Records { fields, max } => {
                items(name, unwrapped(value), 0..=max, |at, item| self.record(fields, at, item))?
            }
            ParamKind::Batch { max, .. } => {
                items(name, unwrapped(value), 1..=max, |_, item| Ok(unwrapped(item)))?
            }
            _ => scalar(kind, value),
        };
        checked.ok_or_else(|| ArgumentError::new(name, format!("expected {}", kind.expected())))
    }

    fn record(
        &mut self,
        fields: &[Param],
        name: &str,
        item: Value,
    ) -> Result<Value, ArgumentError> {
        match unwrapped(item) {
            Value::Object(record) => {
                self.fields(fields, record).map_err(|error| error.within(name))
            }
            _ => Err(ArgumentError::new(name, "expected an object")),
        }
    }
}

/// `value` in its plain type, if it is of `kind`.
fn scalar(kind: &ParamKind, value: Value) -> Option<Value> {
    match (kind, value) {
        (ParamKind::Prose, text @ Value::String(_)) => Some(text),
        (ParamKind::Name, Value::String(text))
            if (1..=MAX_NAME_CHARS).contains(&text.chars().count()) =>
        {
            Some(text.into())
        }
        (ParamKind::Exact { .. }, Value::Null) => Some(Value::Null),
        (ParamKind::Exact { max }, Value::String(text)) if text.encode_utf16().count() <= *max => {
            Some(text.into())
        }
        (ParamKind::Choice(choices), Value::String(text)) => {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim()))?;
            Some((*choice).into())
        }
        (ParamKind::Switch, value) => unwrapped(value).as_bool().map(Value::from),
        (ParamKind::Number { min, max }, value) => {
            let number = unwrapped(value).as_f64()?;
            let fits = number.fract() == 0.0 && (*min as f64..=*max as f64).contains(&number);
            if fits { Some((number as u64).into()) } else { None }
        }
        _ => None,
    }
}

/// The checked items of `list`, or `None` if it is no list of such a size. A lone item is a list.
fn items(
    name: &str,
    list: Value,
    sizes: RangeInclusive<usize>,
    mut check: impl FnMut(&str, Value) -> Result<Value, ArgumentError>,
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

/// Whether `value` only stands for no value. Some clients must fill every option, and do so with
/// whatever looks empty.
fn is_absent(param: &Param, value: &Value) -> bool {
    let is_filler = !param.required && (value.as_f64() == Some(0.0) || is_empty_list(value));
    match param.kind {
        ParamKind::Exact { .. } => is_filler,
        ParamKind::Prose => value.is_null() || is_filler,
        ParamKind::ProseList { .. } => is_blank(value) || is_filler,
        ParamKind::Names { .. } if param.name == NEVER_EMPTY => value.is_null(),
        ParamKind::Number { min: 0, .. } if value.is_number() => false,
        ParamKind::Number { min: 1.., .. } if !param.required && value == "0" => true,
        _ => {
            is_blank(value) || is_filler || (!param.required && (value == "null" || value == "[]"))
        }
    }
}

/// A client that must fill every option may send its text as `q`, and the word `null` as `text`.
/// That word is dropped here. Where it is the only text, it is one to translate.
fn drop_spare_null_text(params: &[Param], given: &mut Map<String, Value>) {
    let is_filled = |param: &&Param| {
        matches!(param.kind, ParamKind::Prose | ParamKind::ProseList { .. })
            && given.get(param.name).is_some_and(|text| !is_blank(text) && !is_absent(param, text))
    };
    let texts: Vec<_> = params.iter().filter(is_filled).collect();
    let [first, second] = texts[..] else { return };
    if given[second.name] == "null" {
        given.swap_remove(second.name);
    } else if given[first.name] == "null" {
        given.swap_remove(first.name);
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == ""
}

fn is_empty_list(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty)
}

/// The value that a client sent as JSON inside a string, or else `value` itself.
fn unwrapped(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
}

/// Like `unwrapped`, but only for a list of strings, so that the text `[1]` stays text.
fn string_list(value: Value) -> Value {
    match value.as_str().map(serde_json::from_str::<Vec<String>>) {
        Some(Ok(list)) if !list.is_empty() => list.into(),
        _ => value,
    }
}
