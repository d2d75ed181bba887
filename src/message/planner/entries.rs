//! Plans a plural whose forms are entries of a catalog, such as `files_one` and `files_other`.

use super::wording::NumberWording;
use crate::message::plural::{self, Counts, Form, KeyedForm, LocaleForms, NUMBERED, Scheme};
use crate::message::syntax::PluralConventions;
use crate::message::{SourceMessage, count};

/// One form of a plural group in the source.
#[derive(Clone, Copy)]
pub struct SourceForm<'s> {
    pub key: &'s str,
    /// Its CLDR category.
    pub category: &'s str,
    pub message: &'s SourceMessage,
}

/// A key that a target may hold for a plural group.
#[derive(Clone)]
pub struct PlannedForm<'s> {
    pub key: String,
    /// The index in the group of the source's form to translate, and to check a value against.
    pub source: usize,
    /// False for a source's form that this language does not use.
    pub is_needed: bool,
    /// Whether the source has no wording of its own for this form.
    pub is_guessed: bool,
    /// A count that takes this form in the target language.
    pub sample: u8,
    pub leeway: Leeway<'s>,
}

/// How far the gate lets a plural form differ from the source's form that it is made from. The
/// default allows nothing, and is for entries that are no plural form.
#[derive(Clone, Copy, Default)]
pub struct Leeway<'s> {
    /// Another form of the source, whose placeholders a translation may follow instead.
    pub sibling: Option<&'s SourceMessage>,
    /// Whether words may say the count, as in "one file".
    pub may_drop_count: bool,
    singular: Option<&'s SourceMessage>,
    plural: Option<&'s SourceMessage>,
}

impl<'s> Leeway<'s> {
    /// Whether the entry is a form of a plural at all.
    pub fn is_plural_form(&self) -> bool {
        self.plural.is_some()
    }

    /// The ids of the placeholders that may show the plural's count.
    pub fn count_ids(&self) -> Vec<&'s str> {
        let Some(plural) = self.plural else { return Vec::new() };
        let singular = self.singular.map_or(&[][..], SourceMessage::nodes);
        count::find(plural.nodes(), singular, plural.dialect().definition().plurals.counts)
    }

    /// The source's singular, made to show the count that its plural shows.
    pub(in crate::message) fn counted_singular(&self) -> Option<SourceMessage> {
        let (singular, plural) = (self.singular?, self.plural?);
        let count_ids = &self.count_ids();
        let wording =
            NumberWording { own: singular.nodes(), plural: plural.nodes(), number: 1, count_ids };
        let text = wording.with_count(singular.text(), plural.text())?;
        let counted = SourceMessage::new(plural.dialect(), &text);
        counted.parsed().nodes.is_ok().then_some(counted)
    }
}

/// Plans the plural groups of one target locale.
pub struct Planner {
    source: LocaleForms,
    target: LocaleForms,
}

impl Planner {
    /// It is cheap to make, and keeps the two languages' rules once it has needed them.
    pub fn new(source_locale: &str, target_locale: &str) -> Self {
        Self { source: LocaleForms::new(source_locale), target: LocaleForms::new(target_locale) }
    }

    /// Every key that the target may hold for `group`, in the order of writing: the source's keys
    /// that are not among the target's `forms`, and then those forms.
    pub fn plan<'s>(
        &self,
        group: &[SourceForm<'s>],
        forms: Vec<KeyedForm>,
    ) -> Vec<PlannedForm<'s>> {
        let Some(group) = SourceGroup::new(group) else { return Vec::new() };
        // A language whose rules are not known gets a lone `other`. It keeps all the source's
        // forms.
        let keeps_all = !self.target.is_in_cldr()
            && matches!(&forms[..], [only] if only.key == group.forms[group.plural].key);
        let mut planned = Vec::new();
        let mut taken = Counts::NONE;
        for (index, source) in group.forms.iter().enumerate() {
            if forms.iter().any(|form| form.key == source.key) {
                continue;
            }
            // Where grammar does not ask for it, `zero` is a message of its own: "No files".
            let is_message = source.category == "zero" && !self.source_has_zero_form();
            if is_message && group.plurals().zero_is_exact {
                taken = Counts::only(0);
            }
            planned.push(group.source_only(index, is_message || keeps_all));
        }
        for KeyedForm { key, form } in forms {
            let form = Form { counts: form.counts.without(taken), ..form };
            planned.push(group.target_form(key, form));
        }
        planned
    }

    fn source_has_zero_form(&self) -> bool {
        self.source.get(Scheme::Cardinal).iter().any(|form| form.category == "zero")
    }
}

/// The forms of one plural in the source.
struct SourceGroup<'g, 's> {
    forms: &'g [SourceForm<'s>],
    /// The index of the general plural, which is `other` or else the last.
    plural: usize,
}

impl<'g, 's> SourceGroup<'g, 's> {
    fn new(forms: &'g [SourceForm<'s>]) -> Option<Self> {
        let last = forms.len().checked_sub(1)?;
        let other = forms.iter().position(|form| form.category == "other");
        Some(Self { forms, plural: other.unwrap_or(last) })
    }

    fn plurals(&self) -> &'static PluralConventions {
        &self.forms[self.plural].message.dialect().definition().plurals
    }

    /// The index of the source's wording for `category`.
    fn index_of(&self, category: &str) -> Option<usize> {
        // Xcode's template has every form, and leaves the unused ones empty.
        let is_filled = |form: &SourceForm| category == "one" || !form.message.text().is_empty();
        self.forms.iter().position(|form| form.category == category && is_filled(form))
    }

    fn leeway(&self, sibling: Option<usize>, may_drop_count: bool) -> Leeway<'s> {
        let message = |index: usize| self.forms[index].message;
        Leeway {
            sibling: sibling.map(message),
            may_drop_count,
            singular: self.index_of("one").map(message),
            plural: Some(message(self.plural)),
        }
    }

    /// A source's form that the target's grammar does not ask for.
    fn source_only(&self, index: usize, is_needed: bool) -> PlannedForm<'s> {
        let SourceForm { key, category, .. } = self.forms[index];
        PlannedForm {
            key: key.into(),
            source: index,
            is_needed,
            is_guessed: false,
            sample: plural::sample(category),
            leeway: self.leeway(Some(self.plural), NUMBERED.contains(&category)),
        }
    }

    /// Plans a form that the target needs. It is made from the source's form of the same category
    /// if that is right for all its counts, and else from the general plural.
    fn target_form(&self, key: String, form: Form) -> PlannedForm<'s> {
        let from_plural = PlannedForm {
            key,
            source: self.plural,
            is_needed: true,
            is_guessed: form.category != "other",
            sample: form.sample(),
            leeway: self.leeway(None, form.may_drop_count()),
        };
        let Some(own) = self.index_of(form.category) else { return from_plural };
        if self.serves(own, form.counts) {
            let leeway = self.leeway(Some(self.plural), form.may_drop_count());
            return PlannedForm { source: own, is_guessed: false, leeway, ..from_plural };
        }
        // The model words it for the count that the source's wording would get wrong, such as 21.
        let sample = form.counts.iter().find(|&count| count > 2).unwrap_or(form.sample());
        // A person may still follow that wording where only 0, or a count past 100, would be wrong.
        let is_checked_strictly = self.plurals().follows_plural && !form.may_drop_count();
        let is_tolerated =
            form.counts.tolerates_words() && !is_checked_strictly && self.serves(own, Counts::NONE);
        let leeway = self.leeway(is_tolerated.then_some(own), form.may_drop_count());
        PlannedForm { sample, leeway, ..from_plural }
    }

    /// Whether the wording of the form at `index` is right for all of `counts`.
    fn serves(&self, index: usize, counts: Counts) -> bool {
        let SourceForm { category, message, .. } = self.forms[index];
        let Some(number) = NUMBERED.iter().position(|numbered| *numbered == category) else {
            return true;
        };
        let wording = NumberWording {
            own: message.nodes(),
            plural: self.forms[self.plural].message.nodes(),
            number: number as u32,
            count_ids: &self.leeway(None, false).count_ids(),
        };
        let is_refused = self.plurals().follows_plural && message.parsed().nodes.is_err();
        !is_refused && wording.serves(counts, self.plurals())
    }
}
