//! The ways in which i18next keys a plural's forms. A target follows its source's.

use foldhash::{HashMap, HashSet};
use std::cell::OnceCell;

use crate::catalog::tree::{json, plural_arrays, plurals};
use crate::catalog::{Entry, File, Plural, PluralForm, PluralLayout};
use crate::message::plural::{Counts, Form, LocaleForms, Scheme};

/// Marks the plurals that are not keyed by category alone. Those that are must be marked first.
pub fn mark_older_layouts(entries: &mut [Entry], locale: &str) {
    let ends_group = |Entry { key, .. }: &Entry| {
        key.ends_with("_other") || key.ends_with("_plural") || key.ends_with("_0")
    };
    let candidates: Vec<usize> = (0..entries.len())
        .filter(|&at| entries[at].plural.is_none() && ends_group(&entries[at]))
        .collect();
    if candidates.is_empty() {
        return;
    }
    let finder = Finder {
        entries,
        positions: entries.iter().enumerate().map(|(at, entry)| (&*entry.key, at)).collect(),
        has_categories: entries.iter().any(|entry| entry.plural.is_some()),
        numbered_forms: Scheme::I18nextV3.forms(locale).len(),
    };
    let groups: Vec<Group> = candidates.into_iter().filter_map(|at| finder.group_at(at)).collect();
    for Group { name, layout, positions } in groups {
        for (index, &at) in positions.iter().enumerate() {
            entries[at].plural =
                Some(Plural { layout, ..Plural::numbered(&name, index, positions.len()) });
        }
    }
}

struct Group {
    name: String,
    layout: PluralLayout,
    /// Of its forms among the entries, in the order of their counts.
    positions: Vec<usize>,
}

struct Finder<'a> {
    entries: &'a [Entry],
    positions: HashMap<&'a str, usize>,
    /// Whether the file has plurals of version 4. There, `user_plural` is mostly an ordinary key.
    has_categories: bool,
    /// How many forms version 3 gives the file's language.
    numbered_forms: usize,
}

impl Finder<'_> {
    /// The plural that the entry at `at` is the telling form of.
    fn group_at(&self, at: usize) -> Option<Group> {
        let (name, suffix) = self.entries[at].key.rsplit_once('_')?;
        let shows_count = |at: &usize| plurals::mentions_count(&self.entries[*at].value);
        let with_bare_key = || Some(vec![*self.positions.get(name)?, at]);
        let (layout, positions) = match suffix {
            // `reason_other` beside `reason` is one more reason, unless it has a count.
            "other" if shows_count(&at) => (PluralLayout::BareSingular, with_bare_key()?),
            "plural" if shows_count(&at) || !self.has_categories => {
                (PluralLayout::I18nextV3, with_bare_key()?)
            }
            "0" if self.numbered_forms != 2 => {
                let numbered = (0..self.numbered_forms)
                    .map(|it| self.positions.get(&*format!("{name}_{it}")).copied());
                let positions: Vec<usize> = numbered.collect::<Option<_>>()?;
                (PluralLayout::I18nextV3, Some(positions).filter(|it| it.iter().any(shows_count))?)
            }
            _ => return None,
        };
        Some(Group { name: name.into(), layout, positions })
    }
}

/// The forms that one target needs, in each layout.
pub struct TargetForms {
    forms: LocaleForms,
    text: String,
    /// The target's keys, which are read only if a plural has a bare singular.
    keys: OnceCell<HashSet<String>>,
}

impl TargetForms {
    pub fn new(target: File) -> Self {
        Self {
            forms: LocaleForms::new(target.locale),
            text: target.text.into(),
            keys: OnceCell::new(),
        }
    }

    pub fn of(&self, plural: &Plural) -> Vec<PluralForm> {
        let group = plural.group.as_str();
        match plural.layout {
            PluralLayout::Usual if plurals::is_ordinal(group) => {
                self.by_category(group, Scheme::Ordinal)
            }
            PluralLayout::Usual => self.by_category(group, Scheme::Cardinal),
            PluralLayout::BareSingular => self.with_bare_singular(group),
            PluralLayout::I18nextV3 => self.in_version_3(group),
            PluralLayout::Array => plural_arrays::forms(group, &self.forms),
        }
    }

    fn by_category(&self, group: &str, scheme: Scheme) -> Vec<PluralForm> {
        let keyed = |&form: &Form| PluralForm { key: format!("{group}_{}", form.category), form };
        self.forms.get(scheme).iter().map(keyed).collect()
    }

    /// i18next falls back on the bare key for any form that is missing, and shows it where there is
    /// no count. So it serves as `one` only where that is the count of one alone, or already does.
    fn with_bare_singular(&self, group: &str) -> Vec<PluralForm> {
        let mut forms = self.by_category(group, Scheme::Cardinal);
        let has = |suffix: &str| self.keys().contains(&format!("{group}{suffix}"));
        let is_in_use = has("") && has("_few");
        let singular = forms.iter_mut().find(|it| it.form.category == "one");
        match singular {
            Some(singular) if !has("_one") && (singular.form.may_drop_count() || is_in_use) => {
                singular.key = group.into()
            }
            _ if has("_one") && !has("") => {}
            _ => forms.insert(
                0,
                PluralForm {
                    key: group.into(),
                    form: Form { category: "one", counts: Counts::only(1) },
                },
            ),
        }
        forms
    }

    fn in_version_3(&self, group: &str) -> Vec<PluralForm> {
        let forms = self.forms.get(Scheme::I18nextV3);
        let key = |index| match (forms.len(), index) {
            (2, 0) => group.into(),
            (2, _) => format!("{group}_plural"),
            _ => format!("{group}_{index}"),
        };
        forms
            .iter()
            .enumerate()
            .map(|(index, &form)| PluralForm { key: key(index), form })
            .collect()
    }

    fn keys(&self) -> &HashSet<String> {
        self.keys.get_or_init(|| {
            let entries = json::read(&self.text, |_| {}).unwrap_or_default();
            entries.into_iter().map(|entry| entry.key).collect()
        })
    }
}
