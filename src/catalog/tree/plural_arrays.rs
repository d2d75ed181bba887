//! Plurals as arrays, with an item for each of the language's forms: `["%d day", "%d days"]`.
//!
//! Nothing in the file tells such an array from a list of texts, so its wording must.

use super::plurals;
use crate::catalog::{Entry, Plural, PluralForm, PluralLayout};
use crate::message::plural::{Form, LocaleForms, Scheme};

/// How many words of a plural may be new beside its singular, apart from inflected ones. "There is
/// one" and "There are %d" differ in two.
const MAX_OTHER_WORDS: usize = 2;

/// More words than any plural has, since each is compared with each.
const MAX_WORDS: usize = 100;

/// A singular and its plural share at least this many letters, which "has" and "have" do not.
const MIN_STEM_LETTERS: usize = 3;

/// Marks the arrays whose items are one text in the forms of the file's language.
pub fn mark(entries: &mut [Entry], locale: &str) {
    if !entries.iter().any(|entry| entry.key.ends_with(".0")) {
        return;
    }
    let length = whole_forms(&LocaleForms::new(locale)).len();
    let same_array =
        |one: &Entry, next: &Entry| array_of(one).is_some() && array_of(one) == array_of(next);
    let mut arrays: Vec<&mut [Entry]> = entries.chunk_by_mut(same_array).collect();
    arrays.retain(|items| items.len() == length && items[0].key.ends_with(".0"));
    // An array with both signs shows that the file has such plurals. Then one sign is enough.
    let is_clear = |items: &[Entry]| has_count(items) && is_one_wording(items);
    if !arrays.iter().any(|items| is_clear(items)) {
        return;
    }
    for items in arrays.into_iter().filter(|items| has_count(items) || is_one_wording(items)) {
        let group = array_of(&items[0]).unwrap_or_default().to_owned();
        for (index, item) in items.iter_mut().enumerate() {
            item.plural = Some(Plural {
                layout: PluralLayout::Array,
                ..Plural::numbered(&group, index, length)
            });
        }
    }
}

/// The items that an array needs in a language.
pub fn forms(group: &str, language: &LocaleForms) -> Vec<PluralForm> {
    let keyed = |(index, form)| PluralForm { key: format!("{group}.{index}"), form };
    whole_forms(language).into_iter().enumerate().map(keyed).collect()
}

/// As in gettext: the forms that whole counts take, and two for a language that is not known.
fn whole_forms(language: &LocaleForms) -> Vec<Form> {
    if !language.is_in_cldr() {
        return Form::by_place(2, |count| usize::from(count != 1));
    }
    language.get(Scheme::Cardinal).iter().copied().filter(|form| !form.counts.is_empty()).collect()
}

/// The key of the array that `entry` is an item of.
fn array_of(entry: &Entry) -> Option<&str> {
    let (array, index) = entry.key.rsplit_once('.')?;
    index.parse::<usize>().is_ok().then_some(array)
}

/// Whether the last item shows a number.
fn has_count(items: &[Entry]) -> bool {
    let shows_number =
        |text: &str| ["%d", "%n", "%1$d", "%[1]d", "{n}"].iter().any(|it| text.contains(it));
    items
        .last()
        .is_some_and(|last| shows_number(&last.value) || plurals::mentions_count(&last.value))
}

/// Whether the first and the last item differ as a singular and a plural do: some word has another
/// ending, and they have few words besides that differ.
fn is_one_wording(items: &[Entry]) -> bool {
    let (singular, plural) = (words(items.first()), words(items.last()));
    let changed: Vec<&str> = plural.into_iter().filter(|word| !singular.contains(word)).collect();
    let is_inflected = |word: &&str| singular.iter().any(|base| have_one_stem(base, word));
    let inflected = changed.iter().copied().filter(is_inflected).count();
    let is_same = changed.is_empty() && has_count(items);
    is_same || (inflected > 0 && changed.len() - inflected <= MAX_OTHER_WORDS)
}

fn words(entry: Option<&Entry>) -> Vec<&str> {
    let text = entry.map_or("", |entry| &entry.value);
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .take(MAX_WORDS)
        .collect()
}

/// Whether two words differ only in their last letters, as "entry" and "entries" do.
fn have_one_stem(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    shared >= MIN_STEM_LETTERS && shared + 1 >= one.chars().count() && one != other
}
