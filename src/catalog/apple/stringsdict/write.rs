//! Edits to a `.stringsdict` file.
//!
//! A string works only when it is whole, so a new one is copied from the source with all its
//! rules. The texts that it needs and that are not translated yet are marked as stand-ins.

use std::collections::{HashMap, HashSet};

use super::rules::{Pair, Rules, Text, is_plural_rule, pairs};
use crate::catalog::xml::editor::{Editor, Position, stand_in};
use crate::catalog::xml::keys::{rank, split_form};
use crate::catalog::xml::markup::{self, check_characters, escape};
use crate::catalog::xml::node::{self, Node, stand_in_mark, unwritable};
use crate::catalog::{CatalogError, Edit};

/// Names and values, by the dictionary that they go in.
type Additions<'a> = HashMap<Node<'a>, HashMap<String, &'a str>>;

pub fn edited<'a>(
    target: &'a Rules<'a>,
    source: &'a Rules<'a>,
    edits: &[Edit<'a>],
) -> Result<String, CatalogError> {
    let mut editor = Editor::new(target.root, source.root);
    let (mut additions, mut new_strings) = (Additions::new(), Vec::new());
    let (mut removed, mut written) = (HashSet::new(), HashSet::new());
    for &Edit { key, value } in edits {
        let Some(value) = value else {
            removed.insert(key);
            continue;
        };
        let found = target.get(key);
        let at = found.map_or(target.dict, |text| text.pair.value);
        check_characters(value).map_err(|cause| unwritable(at, key, cause))?;
        if let Some(Text { pair, string, .. }) = found {
            if stand_in_mark(pair.value).is_some() || node::text(pair.value) != value {
                editor.set_content(pair.value, &escape(value));
            }
            written.insert(string.key);
            continue;
        }
        let (prefix, name) = split_key(key);
        let original = source.groups.get(prefix).filter(|(dict, _)| belongs(key, *dict, source));
        let existing = target.groups.get(prefix).filter(|(dict, _)| belongs(key, *dict, source));
        match (existing, original) {
            (Some(&(dict, string)), _) if !is_format(key, source) => {
                additions.entry(dict).or_default().insert(name.into(), value);
                written.insert(string.key);
            }
            (_, Some(&(dict, string))) => {
                if let Some(ours) = target.strings.get(&string.name()) {
                    let cause =
                        "its variables here are not the source's; delete it to have it rebuilt";
                    return Err(unwritable(ours.key, key, cause));
                }
                let pair = source.get(key).map(|text| text.pair);
                let dict = pair.and_then(|pair| pair.key.parent()).unwrap_or(dict);
                let name = pair.map_or(name.into(), |pair| pair.name());
                additions.entry(dict).or_default().insert(name, value);
                new_strings.extend(written.insert(string.key).then_some(string));
            }
            (_, None) => return Err(unwritable(at, key, "the source has no such string")),
        }
    }
    remove(&mut editor, target, &removed, &written);
    let originals = source.texts.iter().map(|text| (text.pair.key, text)).collect();
    for string in new_strings {
        copy(&mut editor, string, Position::In(target.dict), &originals, &mut additions)?;
    }
    for (dict, values) in additions {
        let existing = pairs(dict)?;
        for (name, value) in in_order(values) {
            let is_later = |pair: &&Pair| rank(&pair.name()) > rank(&name);
            let later = rank(&name).and_then(|_| existing.iter().find(is_later));
            let slot = later.map_or(Position::In(dict), |pair| Position::Before(pair.key));
            add(&mut editor, slot, &name, string(value));
        }
    }
    editor.finish()
}

/// The prefix and the name of `prefix_one` or `prefix[name]`.
fn split_key(key: &str) -> (&str, &str) {
    split_form(key).or_else(|| key.strip_suffix(']')?.rsplit_once('[')).unwrap_or((key, ""))
}

/// Whether `key` may go in `dict`: any form in a plural rule, and elsewhere what the source has.
fn belongs(key: &str, dict: Node, source: &Rules) -> bool {
    match split_form(key) {
        Some(_) => pairs(dict).is_ok_and(|pairs| is_plural_rule(&pairs)),
        None => source.get(key).is_some(),
    }
}

fn is_format(key: &str, source: &Rules) -> bool {
    source.get(key).is_some_and(|text| text.pair.name().starts_with("NSString"))
}

/// A string goes when its last translated text does.
fn remove(editor: &mut Editor, target: &Rules, keys: &HashSet<&str>, written: &HashSet<Node>) {
    for texts in target.texts.chunk_by(|one, next| one.string.key == next.string.key) {
        let (gone, kept): (Vec<_>, Vec<_>) = texts.iter().partition(|it| keys.contains(&*it.key));
        let Some(Text { string, .. }) = gone.first() else { continue };
        let has_translation = kept.iter().any(|text| stand_in_mark(text.pair.value).is_none());
        if !has_translation && !written.contains(&string.key) {
            [string.key, string.value].into_iter().for_each(|element| editor.remove(element));
            continue;
        }
        for text in gone {
            match text.is_essential() {
                true => editor.mark_as_stand_in(text.pair.value),
                false => {
                    [text.pair.key, text.pair.value].into_iter().for_each(|it| editor.remove(it))
                }
            }
        }
    }
}

/// Copies the source's `pair`, which holds a dictionary, and takes its `additions` along.
fn copy<'a>(
    editor: &mut Editor<'a>,
    pair: Pair<'a>,
    slot: Position<'a>,
    originals: &HashMap<Node, &Text>,
    additions: &mut Additions<'a>,
) -> Result<(), CatalogError> {
    editor.add(slot, format!("<key>{}</key>", escape(&pair.name())));
    let inside = editor.open(slot, "dict", &[]);
    let mut values = additions.remove(&pair.value).unwrap_or_default();
    let mut other = None;
    for part in pairs(pair.value)? {
        let (name, original) = (part.name(), originals.get(&part.key));
        let xml = match original {
            _ if part.is_dict() => {
                copy(editor, part, inside, originals, additions)?;
                continue;
            }
            None => markup::element(node::name(part.value), &[], &node::inner_xml(part.value)),
            Some(text) => {
                let copy = stand_in(&string(&node::text(part.value)));
                if text.is_form {
                    other =
                        other.or((name == "other" && !values.contains_key(&name)).then_some(copy));
                    continue;
                }
                values.remove(&name).map_or(copy, string)
            }
        };
        add(editor, inside, &name, xml);
    }
    in_order(values)
        .into_iter()
        .for_each(|(name, value)| add(editor, inside, &name, string(value)));
    other.into_iter().for_each(|xml| add(editor, inside, "other", xml));
    Ok(())
}

fn in_order(values: HashMap<String, &str>) -> Vec<(String, &str)> {
    let mut values = Vec::from_iter(values);
    values.sort_by_cached_key(|(name, _)| (rank(name), name.clone()));
    values
}

fn add<'a>(editor: &mut Editor<'a>, slot: Position<'a>, name: &str, value_xml: String) {
    editor.add(slot, format!("<key>{}</key>", escape(name)));
    editor.add(slot, value_xml);
}

fn string(value: &str) -> String {
    format!("<string>{}</string>", escape(value))
}
