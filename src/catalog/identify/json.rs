//! Which library a JSON file is written for: by its records, its manifests, and last its strings.

use super::Identified;
use super::manifests::Manifests;
use super::structure::{looks_like_go_i18n, most};
use super::verdict::{GO_I18N, I18NEXT, ICU, VUE, known};
use crate::catalog::tree::json;
use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree};

const EXTENSION: &str = "webextension-json";
const FORMATJS: &str = "formatjs-json";

/// Members that hold a note about a record's text.
const NOTES: [&str; 7] =
    ["description", "comment", "context", "note", "notes", "developer_comment", "meaning"];

/// Tells what the JSON file with this `text` is.
pub fn identify(text: &str, manifests: &Manifests) -> Identified {
    let is_in_extension =
        manifests.path.contains("_locales/") && manifests.path.ends_with("/messages.json");
    let Ok(tree) = json::parse_with_comments(text) else {
        return known(if is_in_extension {
            EXTENSION
        } else {
            manifests.library().unwrap_or(I18NEXT)
        });
    };
    if is_in_extension && !most(&tree, |id| tree[id].text().is_some()) {
        return known(EXTENSION);
    }
    if let Some(identified) = by_structure(&tree) {
        return identified;
    }
    match (manifests.library(), by_strings(&tree)) {
        // A Go project may keep a front end's files too, which their strings give away.
        (Some(GO_I18N), Some(format)) => known(format),
        (library, by_strings) => known(library.or(by_strings).unwrap_or(I18NEXT)),
    }
}

/// What the file is, if its records or top-level members give that away.
fn by_structure(tree: &Tree) -> Option<Identified> {
    let has = |id: NodeId, name: &str| tree.member(id, name).is_some();
    let is_compiled = |id: NodeId| {
        tree[id].value == NodeValue::List && tree.children(id).any(|part| has(part, "type"))
    };
    let has_noted_records = |fields: &[&str]| {
        fields.iter().any(|field| most(tree, |id| is_record(tree, id, field) && has_note(tree, id)))
    };
    let identified = if most(tree, |id| tree.text_of(id, "defaultMessage").is_some()) {
        known(FORMATJS)
    } else if most(tree, |id| has(id, "translation") && has(id, "origin")) {
        Identified::Unsupported("Lingui's JSON")
    } else if has(ROOT, "language") && has_list(tree, "messages") {
        Identified::Unsupported("gotext's JSON")
    } else if looks_like_go_i18n(tree) {
        known(GO_I18N)
    } else if most(tree, |id| is_record(tree, id, "message")) && !has_loose_texts(tree) {
        let has_placeholders = tree.children(ROOT).any(|id| has(id, "placeholders"));
        known(if has_placeholders { EXTENSION } else { FORMATJS })
    } else if has_noted_records(&["string", "translation"]) {
        known(FORMATJS)
    } else if has_noted_records(&["value", "text"]) {
        Identified::Unsupported("JSON records with a text and a note")
    } else if tree[ROOT].value != NodeValue::Map {
        Identified::NotACatalog
    } else if most(tree, is_compiled) {
        Identified::Unsupported("FormatJS's compiled syntax trees")
    } else if has(ROOT, "locale_data") {
        Identified::Unsupported("Jed's JSON")
    } else if tree.children(ROOT).count() == 2
        && tree.text_of(ROOT, "locale").is_some()
        && has(ROOT, "translations")
    {
        Identified::Unsupported("Angular's JSON")
    } else {
        return None;
    };
    Some(identified)
}

/// Whether `id` holds a text in `field`, and nothing else but notes about it.
fn is_record(tree: &Tree, id: NodeId, field: &str) -> bool {
    let belongs = |name: &str| {
        name == field || ["id", "placeholders"].contains(&name) || NOTES.contains(&name)
    };
    tree.text_of(id, field).is_some() && tree.children(id).all(|member| belongs(&tree[member].name))
}

fn has_note(tree: &Tree, id: NodeId) -> bool {
    NOTES.iter().any(|note| tree.member(id, note).is_some())
}

fn has_list(tree: &Tree, name: &str) -> bool {
    tree.member(ROOT, name).is_some_and(|id| tree[id].value == NodeValue::List)
}

fn has_loose_texts(tree: &Tree) -> bool {
    tree.children(ROOT).any(|id| tree[id].text().is_some())
}

/// The format that most placeholders are written for, if there are any.
fn by_strings(tree: &Tree) -> Option<&'static str> {
    let texts = || tree.subtree(ROOT).iter().filter_map(|node| node.text());
    let count = |has: fn(&str) -> bool| texts().filter(|text| has(text)).count();
    let icu = count(has_icu_choice);
    let double = count(|text| text.contains("{{") && !has_icu_choice(text));
    let single = count(|text| text.contains('{') && !text.contains("{{"));
    let vue = count(|text| {
        text.contains("@:") || text.contains("{'") || (text.contains('|') && text.contains('{'))
    });
    if double > single + icu {
        Some(I18NEXT)
    } else if vue > icu {
        Some(VUE)
    } else if single + icu > 0 {
        Some(ICU)
    } else {
        None
    }
}

fn has_icu_choice(text: &str) -> bool {
    let mut kinds = text.split('{').skip(1).filter_map(|argument| argument.split(',').nth(1));
    kinds.any(|kind| ["plural", "select", "selectordinal"].contains(&kind.trim()))
}
