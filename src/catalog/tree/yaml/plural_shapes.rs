//! Rails lets each locale choose whether a message is one text or a map of plural forms. German
//! has `million: {one: Million, other: Millionen}` where English has `million: Million`.
//!
//! The rest of the program knows only the source's keys, so entries and edits are converted here.

use std::collections::{HashMap, HashSet};

use crate::catalog::edits::OwnedEdit;
use crate::catalog::plural_keys::FormKey;
use crate::catalog::{Edit, Entry, Plural};
use crate::message::plural::{CATEGORIES, CldrRules};

/// The messages that a target shapes in another way than its source.
pub struct ShapeDifferences<'a> {
    /// The keys of maps of forms where the source has a text. `other` stands for the whole.
    maps: HashSet<&'a str>,
    /// By key, the texts where the source has forms. Each stands for all forms.
    texts: HashMap<&'a str, &'a str>,
    /// Those of the target's language.
    categories: Vec<&'static str>,
}

impl<'a> ShapeDifferences<'a> {
    /// Compares the entries of a `target` in `locale` with those of its `source`.
    pub fn new(target: &'a [Entry], source: &[Entry], locale: &str) -> Self {
        let source_keys: HashSet<&str> = source.iter().map(|entry| &*entry.key).collect();
        let source_groups: HashSet<&str> =
            source.iter().filter_map(|entry| Some(&*entry.plural.as_ref()?.group)).collect();
        let maps = target.iter().filter_map(|entry| entry.key.strip_suffix(".other"));
        let texts = target.iter().filter(|entry| source_groups.contains(&*entry.key));
        Self {
            maps: maps.filter(|map| source_keys.contains(map)).collect(),
            texts: texts.map(|entry| (&*entry.key, &*entry.value)).collect(),
            categories: CldrRules::cardinal(locale).categories(),
        }
    }

    /// What one of the target's entries is under the source's keys.
    pub fn as_in_source(&self, entry: &Entry) -> Vec<Entry> {
        if let Some(form) = FormKey::split(&entry.key, '.')
            && self.maps.contains(form.group)
        {
            if form.category != "other" {
                return Vec::new();
            }
            return vec![Entry { key: form.group.into(), plural: None, ..entry.clone() }];
        }
        if !self.texts.contains_key(&*entry.key) {
            return vec![entry.clone()];
        }
        let as_form = |category: &&str| Entry {
            key: format!("{}.{category}", entry.key),
            plural: Some(Plural::new(&entry.key, category)),
            ..entry.clone()
        };
        self.categories.iter().map(as_form).collect()
    }

    /// `edits` under the target's keys. A text becomes a map when one of its forms is to differ.
    pub fn as_in_target(&self, edits: &[Edit]) -> Vec<OwnedEdit> {
        // These come first, so that the edits of single forms override them.
        let mut conversions = Vec::new();
        let mut converted = Vec::new();
        for &Edit { key, value } in edits {
            if let Some(form) = FormKey::split(key, '.')
                && let Some(&text) = self.texts.get(form.group)
            {
                if value == Some(text) {
                    continue;
                }
                conversions.push(OwnedEdit::new(form.group, None));
                conversions.extend(edits_of_forms(form.group, &self.categories, Some(text)));
            }
            if self.maps.contains(key) {
                let categories = if value.is_some() { &["other"][..] } else { &CATEGORIES };
                converted.extend(edits_of_forms(key, categories, value));
            } else {
                converted.push(OwnedEdit::new(key, value));
            }
        }
        conversions.extend(converted);
        conversions
    }
}

fn edits_of_forms(map: &str, categories: &[&str], value: Option<&str>) -> Vec<OwnedEdit> {
    categories.iter().map(|category| OwnedEdit::new(format!("{map}.{category}"), value)).collect()
}
