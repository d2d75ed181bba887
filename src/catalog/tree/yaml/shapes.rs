//! Rails lets each locale choose whether a message is one text or a map of plural forms. German
//! has `million: {one: Million, other: Millionen}` where English has `million: Million`.

use std::collections::{HashMap, HashSet};

use crate::catalog::{Edit, Entry, Plural};
use crate::message::plural::{CATEGORIES, Rules};

/// The messages that a target shapes in another way than its source.
pub struct Differences<'a> {
    /// Maps of forms where the source has a text. `other` stands for the whole.
    maps: HashSet<&'a str>,
    /// Texts where the source has forms. Each stands for all forms.
    texts: HashMap<&'a str, &'a str>,
    categories: Vec<&'static str>,
}

impl<'a> Differences<'a> {
    pub fn new(target: &'a [Entry], source: &[Entry], locale: &str) -> Self {
        let keys: HashSet<&str> = source.iter().map(|entry| &*entry.key).collect();
        let groups: HashSet<&str> = source.iter().filter_map(group).collect();
        let maps = target.iter().filter_map(|entry| entry.key.strip_suffix(".other"));
        let texts = target.iter().filter(|entry| groups.contains(&*entry.key));
        Self {
            maps: maps.filter(|map| keys.contains(map)).collect(),
            texts: texts.map(|entry| (&*entry.key, &*entry.value)).collect(),
            categories: Rules::cardinal(locale).categories(),
        }
    }

    /// What one of the target's entries is under the source's keys.
    pub fn as_in_source(&self, entry: &Entry) -> Vec<Entry> {
        let form = |form: &&str| Entry {
            key: format!("{}.{form}", entry.key),
            plural: Some(Plural::new(&entry.key, form)),
            ..entry.clone()
        };
        match split_form(&entry.key).filter(|(map, _)| self.maps.contains(map)) {
            Some((map, "other")) => vec![Entry { key: map.into(), plural: None, ..entry.clone() }],
            Some(_) => Vec::new(),
            None if self.texts.contains_key(&*entry.key) => {
                self.categories.iter().map(form).collect()
            }
            None => vec![entry.clone()],
        }
    }

    /// `edits` under the target's keys. A text becomes a map when one of its forms is to differ.
    pub fn as_in_target(&self, edits: &[Edit<'a>]) -> Vec<(String, Option<&'a str>)> {
        let forms = |map: &str, forms: &[&str], value| {
            forms.iter().map(|form| (format!("{map}.{form}"), value)).collect::<Vec<_>>()
        };
        let (mut first, mut rest) = (Vec::new(), Vec::new());
        for &Edit { key, value } in edits {
            let text = split_form(key).and_then(|(group, _)| self.texts.get_key_value(group));
            if let Some((&group, &text)) = text {
                if value == Some(text) {
                    continue;
                }
                first.push((group.into(), None));
                first.extend(forms(group, &self.categories, Some(text)));
            }
            match value {
                _ if !self.maps.contains(key) => rest.push((key.into(), value)),
                Some(_) => rest.extend(forms(key, &["other"], value)),
                None => rest.extend(forms(key, &CATEGORIES, None)),
            }
        }
        first.extend(rest);
        first
    }
}

fn group(entry: &Entry) -> Option<&str> {
    entry.plural.as_ref().map(|plural| &*plural.group)
}

fn split_form(key: &str) -> Option<(&str, &str)> {
    key.rsplit_once('.').filter(|(_, form)| CATEGORIES.contains(form))
}
