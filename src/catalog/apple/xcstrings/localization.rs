//! One string in one language.
//!
//! It is a tree of JSON objects. Each may have a `stringUnit`, which holds a text and its state;
//! `variations`, by plural category or by device; and `substitutions`, one for each `%#@name@`.

use super::object;
use crate::catalog::Mark;
use crate::catalog::plural_keys::{FormKey, category_rank};
use crate::catalog::tree::change::{Member, NewValue};

const UNIT: &str = "stringUnit";
const VARIATIONS: &str = "variations";
const SUBSTITUTIONS: &str = "substitutions";

// The states of a unit.
const NEW: &str = "new";
const NEEDS_REVIEW: &str = "needs_review";
const TRANSLATED: &str = "translated";

/// One text of a string.
#[derive(Clone)]
pub struct StringUnit<'a> {
    pub key: String,
    pub value: &'a str,
    /// Whether it is a plural form.
    pub is_form: bool,
    pub mark: Option<Mark>,
    /// The names on the way to the object that holds its `stringUnit`.
    pub path: Vec<String>,
}

impl StringUnit<'_> {
    /// Whether its state is `new`, which in a target means that it is not translated yet.
    pub fn is_new(&self) -> bool {
        self.mark == Some(Mark::New)
    }

    /// The parts of its key, if it is a plural form.
    pub fn form(&self) -> Option<FormKey<'_>> {
        if self.is_form { FormKey::split(&self.key, '_') } else { None }
    }

    /// The key of its plural group, or else its own.
    fn stem(&self) -> &str {
        self.form().map_or(&self.key, |form| form.group)
    }

    /// Whether an app needs it. For any other variant that is missing, it falls back on `other`.
    fn is_essential(&self) -> bool {
        variants(&self.path).last().is_none_or(|variant| variant.name == "other")
    }
}

/// Three names on a path, such as `variations`, `plural`, `one`.
struct Variant<'a> {
    /// The index of `variations` in the path.
    depth: usize,
    kind: &'a str,
    name: &'a str,
}

/// The language varies the string in a way that has no place for a key.
pub struct NoPlace;

/// A copy in memory of one string in one language.
pub struct Localization<'a> {
    /// The name of the string.
    pub key: &'a str,
    pub json: NewValue<'a>,
}

impl<'a> Localization<'a> {
    /// The source of a string that has none of its own, whose text is then its key.
    pub fn of_key(key: &'a str) -> Self {
        let mut localization = Self { key, json: object::empty() };
        localization.set_unit(&[], TRANSLATED, key);
        localization
    }

    /// All its texts.
    pub fn units(&self) -> Vec<StringUnit<'a>> {
        let mut units = Vec::new();
        collect(&self.json, self.key, false, &[], &mut units);
        units
    }

    /// Its texts under the keys that the `source` has for them.
    ///
    /// Each language may vary a string in its own way. So a plain text and the form `other` stand
    /// for each other, and variants that only this language has are left out.
    pub fn units_keyed_as(&self, source: &[StringUnit]) -> Vec<StringUnit<'a>> {
        let mut units = Vec::new();
        for unit in self.units() {
            let Some(in_source) = source.iter().find(|it| it.stem() == unit.stem()) else {
                continue;
            };
            let key = match unit.form() {
                None if in_source.is_form => format!("{}_other", unit.key),
                Some(form) if !in_source.is_form && form.category == "other" => form.group.into(),
                Some(_) if !in_source.is_form => continue,
                _ => unit.key.clone(),
            };
            units.push(StringUnit { key, is_form: in_source.is_form, ..unit });
        }
        units
    }

    /// Sets the text of `key`. If that is new, the source's texts stand in for the others that an
    /// app needs beside it.
    pub fn set(&mut self, key: &str, value: &'a str, source: &Self) -> Result<(), NoPlace> {
        let source_units = source.units();
        let units = self.units_keyed_as(&source_units);
        if let Some(unit) = with_key(&units, key) {
            self.set_unit(&unit.path, TRANSLATED, value);
            return Ok(());
        }
        let path = match path_of_new_form(key, units.iter().chain(&source_units)) {
            Some(path) => path,
            None => with_key(&source_units, key).ok_or(NoPlace)?.path.clone(),
        };
        self.add(&path, TRANSLATED, value, source);
        for needed in source_units.iter().filter(|unit| unit.is_essential()) {
            if with_key(&self.units_keyed_as(&source_units), &needed.key).is_none() {
                self.add(&needed.path, NEW, needed.value, source);
            }
        }
        let units = self.units_keyed_as(&source_units);
        let reads_back = units.iter().any(|unit| unit.key == key && !unit.is_new());
        if reads_back { Ok(()) } else { Err(NoPlace) }
    }

    /// Removes the text of `key`. The source's stands in for one that an app needs, and once no
    /// translation remains, the whole is an empty object.
    pub fn remove(&mut self, key: &str, source: &Self) {
        let source_units = source.units();
        let units = self.units_keyed_as(&source_units);
        let Some(unit) = with_key(&units, key) else { return };
        if units.iter().all(|other| other.is_new() || other.key == key) {
            self.json = object::empty();
        } else if unit.is_essential() {
            self.set_unit(&unit.path, NEW, with_key(&source_units, key).unwrap_or(unit).value);
        } else {
            object::take(&mut self.json, &unit.path);
        }
    }

    /// A name in a `%#@name@` that has no substitution here, so that an app would show it as it is.
    pub fn undefined_substitution(&self) -> Option<&'a str> {
        let mut names = self.units().into_iter().flat_map(|unit| substitution_names(unit.value));
        names.find(|name| object::get(&self.json, &[SUBSTITUTIONS, name]).is_none())
    }

    /// Sets or clears the mark for review on one of its texts.
    pub fn set_review_mark(&mut self, unit: &StringUnit<'a>, is_marked: bool) {
        let was_marked = unit.mark == Some(Mark::NeedsReview);
        if is_marked != was_marked {
            self.set_unit(
                &unit.path,
                if is_marked { NEEDS_REVIEW } else { TRANSLATED },
                unit.value,
            );
        }
    }

    fn add(&mut self, path: &[String], state: &'a str, value: &'a str, source: &Self) {
        // A text that starts to vary becomes the variant `other`.
        for Variant { depth, kind, .. } in variants(path) {
            if let Some(unit) = object::take(&mut self.json, &joined(&path[..depth], &[UNIT])) {
                let other = joined(&path[..depth], &[VARIATIONS, kind, "other", UNIT]);
                object::set(&mut self.json, &other, unit);
            }
        }
        for (depth, name) in path.iter().enumerate() {
            if name == SUBSTITUTIONS
                && let Some(substitution) = path.get(..depth + 2)
            {
                self.copy_settings(substitution, source);
            }
        }
        self.set_unit(path, state, value);
    }

    /// A substitution must say which argument it shows, and how. A new one does as the source's.
    fn copy_settings(&mut self, substitution: &[String], source: &Self) {
        for name in ["argNum", "formatSpecifier"] {
            let path = joined(substitution, &[name]);
            if object::get(&self.json, &path).is_none()
                && let Some(value) = object::get(&source.json, &path)
            {
                object::set(&mut self.json, &path, value.clone());
            }
        }
    }

    fn set_unit(&mut self, path: &[String], state: &'a str, value: &'a str) {
        object::set(&mut self.json, &joined(path, &[UNIT, "state"]), NewValue::text(state));
        object::set(&mut self.json, &joined(path, &[UNIT, "value"]), NewValue::text(value));
    }
}

fn with_key<'u, 'a>(units: &'u [StringUnit<'a>], key: &str) -> Option<&'u StringUnit<'a>> {
    units.iter().find(|unit| unit.key == key)
}

/// The path for the plural form `key`: beside the first of `units` that is in its group.
fn path_of_new_form<'u, 'a: 'u>(
    key: &str,
    mut units: impl Iterator<Item = &'u StringUnit<'a>>,
) -> Option<Vec<String>> {
    let form = FormKey::split(key, '_')?;
    let sibling = units.find(|unit| unit.is_form && unit.stem() == form.group)?;
    let holder = match &sibling.path[..] {
        [holder @ .., variations, kind, _] if variations == VARIATIONS && kind == "plural" => {
            holder
        }
        holder => holder,
    };
    Some(joined(holder, &[VARIATIONS, "plural", form.category]))
}

fn variants(path: &[String]) -> impl Iterator<Item = Variant<'_>> {
    let steps = path.windows(3).enumerate().filter(|(_, step)| step[0] == VARIATIONS);
    steps.map(|(depth, step)| Variant { depth, kind: &step[1], name: &step[2] })
}

fn joined(path: &[String], rest: &[&str]) -> Vec<String> {
    path.iter().cloned().chain(rest.iter().map(|&name| name.into())).collect()
}

/// The name in each `%#@name@` of `text`.
fn substitution_names(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split("#@").skip(1).filter_map(|rest| Some(rest.split_once('@')?.0));
    names.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

/// Appends the units in the object `json`, which stands at `path` and has `key`.
fn collect<'a>(
    json: &NewValue<'a>,
    key: &str,
    is_form: bool,
    path: &[String],
    units: &mut Vec<StringUnit<'a>>,
) {
    if let Some(value) = object::text(json, &[UNIT, "value"]) {
        let mark = match object::text(json, &[UNIT, "state"]) {
            Some(NEW) => Some(Mark::New),
            Some(NEEDS_REVIEW) => Some(Mark::NeedsReview),
            _ => None,
        };
        units.push(StringUnit { key: key.into(), value, is_form, mark, path: path.to_vec() });
    }
    for kind in object::members_of(json, VARIATIONS) {
        let mut variants: Vec<_> = object::members(&kind.value).iter().collect();
        variants.sort_by_key(|variant| category_rank(&variant.name));
        for Member { name, value, .. } in variants {
            let path = joined(path, &[VARIATIONS, &kind.name, name]);
            if kind.name == "plural" && category_rank(name).is_some() {
                collect(value, &format!("{key}_{name}"), true, &path, units);
            } else if name == "other" {
                collect(value, key, is_form, &path, units);
            } else {
                collect(value, &format!("{key}[{name}]"), false, &path, units);
            }
        }
    }
    for Member { name, value, .. } in object::members_of(json, SUBSTITUTIONS) {
        let path = joined(path, &[SUBSTITUTIONS, name]);
        collect(value, &format!("{key}[{name}]"), false, &path, units);
    }
}
