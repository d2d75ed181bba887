//! The ways in which i18next keys a plural's forms. A target follows its source's.

use foldhash::{HashMap, HashSet};
use std::cell::OnceCell;

use crate::catalog::tree::{json, plural_arrays, plurals};
use crate::catalog::{Entry, File, Plural, PluralForm, PluralLayout};
use crate::message::plural::{Counts, Form, LocaleForms, Scheme};

/// Marks the plurals in i18next's older layouts, such as `files` with `files_plural`. It runs after
/// those that are keyed by category have been marked.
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
    let finder = GroupFinder {
        entries,
        positions: entries.iter().enumerate().map(|(at, entry)| (&*entry.key, at)).collect(),
        has_categories: entries.iter().any(|entry| entry.plural.is_some()),
        numbered_forms: Scheme::I18nextV3.forms(locale).len(),
    };
    let groups: Vec<PluralGroup> =
        candidates.into_iter().filter_map(|at| finder.group_at(at)).collect();
    for PluralGroup { name, layout, positions } in groups {
        for (index, &at) in positions.iter().enumerate() {
            entries[at].plural =
                Some(Plural { layout, ..Plural::numbered(&name, index, positions.len()) });
        }
    }
}

struct PluralGroup {
    name: String,
    layout: PluralLayout,
    /// The indexes of its forms among the entries, in the order of their counts.
    positions: Vec<usize>,
}

struct GroupFinder<'a> {
    entries: &'a [Entry],
    positions: HashMap<&'a str, usize>,
    /// Whether the file has plurals of version 4. There, `user_plural` is mostly an ordinary key.
    has_categories: bool,
    /// How many forms version 3 gives the file's language.
    numbered_forms: usize,
}

impl GroupFinder<'_> {
    /// The plural that the entry at `at` gives away by its suffix, if it does.
    fn group_at(&self, at: usize) -> Option<PluralGroup> {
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
                if !positions.iter().any(shows_count) {
                    return None;
                }
                (PluralLayout::I18nextV3, positions)
            }
            _ => return None,
        };
        Some(PluralGroup { name: name.into(), layout, positions })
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
    /// Keeps a copy of the target's text, and parses nothing yet.
    pub fn new(target: File) -> Self {
        Self {
            forms: LocaleForms::new(target.locale),
            text: target.text.into(),
            keys: OnceCell::new(),
        }
    }

    /// The forms that the target needs for `plural`, in that plural's layout.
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

    /// The forms for a source that has `files` and `files_other`.
    ///
    /// i18next shows the bare key where no count is given, and for any form that is missing. So the
    /// bare key can be the form `one` only if that serves the count 1 alone, or if the target
    /// already uses it so. Otherwise it is a form of its own, beside `files_one`.
    fn with_bare_singular(&self, group: &str) -> Vec<PluralForm> {
        let mut forms = self.by_category(group, Scheme::Cardinal);
        let has = |suffix: &str| self.keys().contains(&format!("{group}{suffix}"));
        let is_used_as_one = has("") && has("_few");
        if !has("_one")
            && let Some(one) = forms.iter_mut().find(|it| it.form.category == "one")
            && (one.form.may_drop_count() || is_used_as_one)
        {
            one.key = group.into();
        } else if has("") || !has("_one") {
            let form = Form { category: "one", counts: Counts::only(1) };
            forms.insert(0, PluralForm { key: group.into(), form });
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
