//! One string in one language: a text, or a tree of variants and substitutions.

use super::object::{self, get, members};
use crate::catalog::Mark;
use crate::catalog::tree::change::New;
use crate::catalog::xml::keys::{rank, split_form};

const UNIT: &str = "stringUnit";
const NEEDS_REVIEW: &str = "needs_review";

#[derive(Clone)]
pub struct Text<'a> {
    pub key: String,
    pub value: &'a str,
    pub is_form: bool,
    pub mark: Option<Mark>,
    /// To the object that holds its `stringUnit`.
    pub path: Vec<String>,
}

impl Text<'_> {
    /// In a target: it holds no translation yet.
    pub fn is_new(&self) -> bool {
        self.mark == Some(Mark::New)
    }

    pub fn form(&self) -> Option<(&str, &str)> {
        split_form(&self.key).filter(|_| self.is_form)
    }

    /// The key of its plural group, or else its own.
    pub fn stem(&self) -> &str {
        self.form().map_or(&self.key, |(group, _)| group)
    }

    /// Whether an app needs it, where it would fall back on `other` for the rest.
    fn is_essential(&self) -> bool {
        variants(&self.path).last().is_none_or(|(_, _, name)| name == "other")
    }
}

/// The depth, kind and name of each variant on `path`.
fn variants(path: &[String]) -> impl Iterator<Item = (usize, &str, &str)> {
    let steps = path.windows(3).enumerate().filter(|(_, step)| step[0] == "variations");
    steps.map(|(depth, step)| (depth, step[1].as_str(), step[2].as_str()))
}

fn joined(path: &[String], rest: &[&str]) -> Vec<String> {
    path.iter().cloned().chain(rest.iter().map(|&name| name.into())).collect()
}

#[derive(Clone)]
pub struct Localization<'a> {
    pub key: &'a str,
    pub json: New<'a>,
}

impl<'a> Localization<'a> {
    /// The source of a string that has none of its own.
    pub fn of_key(key: &'a str) -> Self {
        let mut localization = Self { key, json: object::empty() };
        localization.set_unit(&[], "translated", key);
        localization
    }

    pub fn texts(&self) -> Vec<Text<'a>> {
        let mut texts = Vec::new();
        collect(&self.json, self.key.into(), false, Vec::new(), &mut texts);
        texts
    }

    /// The texts under the source's keys. Each language may vary a string in its own way: `other`
    /// stands for a text that does not vary, and variants that only this language has are left out.
    pub fn texts_for(&self, source: &[Text]) -> Vec<Text<'a>> {
        let matched = |text: Text<'a>| {
            let original = source.iter().find(|original| original.stem() == text.stem())?;
            let key = match (original.is_form, text.form()) {
                (true, None) => format!("{}_other", text.key),
                (false, Some((group, "other"))) => group.into(),
                (false, Some(_)) => return None,
                _ => return Some(text),
            };
            Some(Text { key, is_form: original.is_form, ..text })
        };
        self.texts().into_iter().filter_map(matched).collect()
    }

    /// Whether the value could be given a place.
    pub fn set(&mut self, key: &str, value: &'a str, source: &Self) -> bool {
        let originals = source.texts();
        let texts = self.texts_for(&originals);
        if let Some(text) = texts.iter().find(|text| text.key == key) {
            self.set_unit(&text.path, "translated", value);
            return true;
        }
        let form = || {
            let (group, category) = split_form(key)?;
            let mut both = texts.iter().chain(&originals);
            let mut path = both.find(|text| text.is_form && text.stem() == group)?.path.clone();
            if variants(&path).any(|(depth, kind, _)| kind == "plural" && depth + 3 == path.len()) {
                path.truncate(path.len() - 3);
            }
            Some(joined(&path, &["variations", "plural", category]))
        };
        let original = || Some(originals.iter().find(|text| text.key == key)?.path.clone());
        let Some(path) = form().or_else(original) else { return false };
        self.add(&path, "translated", value, source);
        for original in originals.iter().filter(|original| original.is_essential()) {
            if !self.texts_for(&originals).iter().any(|text| text.key == original.key) {
                self.add(&original.path, "new", original.value, source);
            }
        }
        self.texts_for(&originals).iter().any(|text| text.key == key && !text.is_new())
    }

    /// Leaves an empty object once no translation remains.
    pub fn remove(&mut self, key: &str, source: &Self) {
        let originals = source.texts();
        let texts = self.texts_for(&originals);
        let Some(text) = texts.iter().find(|text| text.key == key) else { return };
        if texts.iter().all(|other| other.is_new() || other.key == key) {
            self.json = object::empty();
        } else if text.is_essential() {
            let original = originals.iter().find(|original| original.key == key);
            self.set_unit(&text.path, "new", original.unwrap_or(text).value);
        } else {
            object::take(&mut self.json, &text.path);
        }
    }

    /// A name in a `%#@name@` that has no substitution here, so that an app would show it as it is.
    pub fn undefined_substitution(&self) -> Option<&'a str> {
        let texts = self.texts().into_iter();
        let mut names = texts
            .flat_map(|text| text.value.split("#@").skip(1))
            .filter_map(|it| it.split_once('@'));
        let is_name = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let undefined = names
            .find(|(name, _)| is_name(name) && get(&self.json, &["substitutions", name]).is_none());
        undefined.map(|(name, _)| name)
    }

    /// Sets or clears the mark for review on one of its texts.
    pub fn set_review_mark(&mut self, text: &Text<'a>, is_marked: bool) {
        if is_marked != (text.mark == Some(Mark::NeedsReview)) {
            let state = if is_marked { NEEDS_REVIEW } else { "translated" };
            self.set_unit(&text.path, state, text.value);
        }
    }

    fn add(&mut self, path: &[String], state: &'a str, value: &'a str, source: &Self) {
        // A text that starts to vary becomes the variant `other`.
        for (depth, kind, _) in variants(path) {
            if let Some(unit) = object::take(&mut self.json, &joined(&path[..depth], &[UNIT])) {
                let other = joined(&path[..depth], &["variations", kind, "other", UNIT]);
                object::set(&mut self.json, &other, unit);
            }
        }
        let substitutions = path.iter().enumerate().filter(|(_, name)| *name == "substitutions");
        for substitution in substitutions.filter_map(|(depth, _)| path.get(..depth + 2)) {
            for setting in ["argNum", "formatSpecifier"].map(|name| joined(substitution, &[name])) {
                if let (None, Some(value)) =
                    (get(&self.json, &setting), get(&source.json, &setting))
                {
                    object::set(&mut self.json, &setting, value.clone());
                }
            }
        }
        self.set_unit(path, state, value);
    }

    fn set_unit(&mut self, path: &[String], state: &'a str, value: &'a str) {
        object::set(&mut self.json, &joined(path, &[UNIT, "state"]), New::text(state));
        object::set(&mut self.json, &joined(path, &[UNIT, "value"]), New::text(value));
    }
}

fn collect<'a>(
    json: &New<'a>,
    key: String,
    is_form: bool,
    path: Vec<String>,
    texts: &mut Vec<Text<'a>>,
) {
    if let Some(value) = object::text(json, &[UNIT, "value"]) {
        let mark = match object::text(json, &[UNIT, "state"]) {
            Some("new") => Some(Mark::New),
            Some(NEEDS_REVIEW) => Some(Mark::NeedsReview),
            _ => None,
        };
        texts.push(Text { key: key.clone(), value, is_form, mark, path: path.clone() });
    }
    for kind in get(json, &["variations"]).map_or(&[][..], members) {
        let mut variants: Vec<_> = members(&kind.value).iter().collect();
        variants.sort_by_key(|variant| rank(&variant.name));
        for variant in variants {
            let (key, is_form) = match (&*kind.name, &*variant.name) {
                ("plural", name) if rank(name).is_some() => (format!("{key}_{name}"), true),
                (_, "other") => (key.clone(), is_form),
                (_, name) => (format!("{key}[{name}]"), false),
            };
            let path = joined(&path, &["variations", &kind.name, &variant.name]);
            collect(&variant.value, key, is_form, path, texts);
        }
    }
    for substitution in get(json, &["substitutions"]).map_or(&[][..], members) {
        let path = joined(&path, &["substitutions", &substitution.name]);
        collect(&substitution.value, format!("{key}[{}]", substitution.name), false, path, texts);
    }
}
