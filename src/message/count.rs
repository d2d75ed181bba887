//! Which placeholder shows the count of a plural. Few dialects say so, and the rest must be read
//! from its name, its type or the noun that it stands before.

use super::layout::Role;
use super::tree::{self, Choice, Node, NodeKind, Placeholder};
use std::collections::BTreeSet;

/// Words in a placeholder's name that show it to be a number.
const COUNT_WORDS: &str = "n nb num number count counter total amount quantity qty limit min max \
    size length arg seconds minutes hours days weeks months years";

/// Words in a placeholder's name that show it to be no number, wherever it stands.
const NAME_WORDS: &str = "name names username user title type kind label app who author";

/// A counted noun follows its count at once, or after one adjective.
const WORDS_TO_NOUN: usize = 2;

/// A noun's singular and plural share at least this many letters, which "has" and "have" do not.
const MIN_STEM_LETTERS: usize = 3;

/// Far above a real plural form. It keeps the comparison of two forms' words quick.
const MAX_WORDS: usize = 200;

/// The ids of the placeholders in `plural` that may show its count. `known` are the ids that the
/// dialect or the selector gives to the count, and `singular` is the wording for one, or empty.
pub fn find<'n>(plural: &'n [Node], singular: &[Node], known: &[&str]) -> Vec<&'n str> {
    let shown = tree::placeholders(plural).filter(|placeholder| placeholder.role == Role::Word);
    let ids: BTreeSet<&str> = shown.map(|placeholder| placeholder.id.as_str()).collect();
    if known.iter().any(|id| ids.contains(id)) {
        return ids.into_iter().filter(|id| known.contains(id)).collect();
    }
    if let Some(placeholder) = before_counted_noun(plural, singular) {
        return vec![&placeholder.id];
    }
    let is_alone = ids.len() == 1;
    ids.into_iter().filter(|id| may_be_count(id, is_alone)).collect()
}

/// The ids that show the count of `choice`: its selector, or what stands in for that, such as a
/// number that the program has formatted.
pub fn of_choice(choice: &Choice) -> Vec<&str> {
    let Some(selector) = choice.count() else { return Vec::new() };
    let singular = choice.branch("one").or(choice.branch("=1"));
    let singular = singular.map_or(&[][..], |branch| &branch.nodes);
    let mut ids = vec![selector];
    if let Some(plural) = choice.default() {
        ids.extend(find(&plural.nodes, singular, &[selector]));
    }
    ids.dedup();
    ids
}

/// Whether the placeholder with this id may be a count, by its name or its type. One that is alone
/// in its string needs no telling name.
pub fn may_be_count(id: &str, is_alone: bool) -> bool {
    let Some(argument) = ArgumentHints::of(id) else { return false };
    argument.conversion.ends_with(['d', 'u'])
        || argument.is_named_from(COUNT_WORDS)
        || (is_alone && argument.words.trim().len() <= 1)
}

/// Whether some word of `plural` is the plural of a word of `singular`.
pub fn inflects(plural: &[Node], singular: &[Node]) -> bool {
    let singular_words = words(&tree::visible(singular));
    words(&tree::visible(plural)).iter().any(|word| is_plural_of_any(word, &singular_words))
}

/// The placeholder before a noun that changes with the count, as `{f}` in "{f} file, {f} files".
fn before_counted_noun<'n>(plural: &'n [Node], singular: &[Node]) -> Option<&'n Placeholder> {
    let all_singular_words = words(&tree::visible(singular));
    let in_singular: Vec<_> = phrases(singular).collect();
    let is_counted = |phrase: &PlaceholderPhrase| {
        let id = &phrase.placeholder.id;
        let counterpart = in_singular.iter().find(|same| same.placeholder.id == *id);
        let singular_words = counterpart.map_or(&all_singular_words, |same| &same.next_words);
        ArgumentHints::of(id).is_some_and(|argument| !argument.is_named_from(NAME_WORDS))
            && phrase.next_words.iter().any(|word| is_plural_of_any(word, singular_words))
    };
    phrases(plural).find(is_counted).map(|phrase| phrase.placeholder)
}

/// A placeholder, with the words after it among which its noun would be.
struct PlaceholderPhrase<'n> {
    placeholder: &'n Placeholder,
    next_words: Vec<String>,
}

/// A phrase for each placeholder that a space follows.
fn phrases(nodes: &[Node]) -> impl Iterator<Item = PlaceholderPhrase<'_>> {
    nodes.windows(2).take(MAX_WORDS).filter_map(|pair| {
        let placeholder = pair[0].placeholder()?;
        let NodeKind::Text(text) = &pair[1].kind else { return None };
        let mut next_words = words(text.strip_prefix(char::is_whitespace)?);
        next_words.truncate(WORDS_TO_NOUN);
        Some(PlaceholderPhrase { placeholder, next_words })
    })
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.take(MAX_WORDS).map(str::to_lowercase).collect()
}

fn is_plural_of_any(word: &str, singular_words: &[String]) -> bool {
    let is_its_singular = |singular: &String| {
        let stem = word.chars().zip(singular.chars()).take_while(|(a, b)| a == b).count();
        let changed_letters = singular.chars().count() - stem;
        word.len() > singular.len() && stem >= MIN_STEM_LETTERS && changed_letters <= 1
    };
    !singular_words.iter().any(|same| same == word) && singular_words.iter().any(is_its_singular)
}

/// What a placeholder's id tells about its argument.
struct ArgumentHints<'a> {
    /// The words of its name, in lower case and parted by spaces.
    words: String,
    /// printf's type, or empty.
    conversion: &'a str,
}

impl<'a> ArgumentHints<'a> {
    /// `None` for a placeholder that shows no argument, such as a link to another message.
    fn of(id: &'a str) -> Option<Self> {
        if id == "%%" || id.starts_with("$t(") || !id.starts_with(['{', '%', ':', '$']) {
            return None;
        }
        let (name, conversion) = match id.split_once([')', '$']) {
            Some(parts) if id.starts_with('%') => parts,
            _ => (id, ""),
        };
        let mut words = String::new();
        for character in name.chars() {
            if character.is_uppercase() || !character.is_alphabetic() {
                words.push(' ');
            }
            if character.is_alphabetic() {
                words.push(character.to_ascii_lowercase());
            }
        }
        Some(Self { words, conversion })
    }

    fn is_named_from(&self, list: &str) -> bool {
        self.words.split_whitespace().any(|word| list.split(' ').any(|listed| listed == word))
    }
}
