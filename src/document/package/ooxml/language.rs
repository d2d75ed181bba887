//! Tells Office the language of the translation, so that it checks the spelling and hyphenates by
//! the right rules.

use super::content_types::{PartKind, TypedPart};
use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::language::{LanguageTag, ScriptGroup};
use crate::document::package::xml::{Edits, Element, ElementExt, Name, Namespace};

/// Where Word's styles name the language of all text that names none.
const DEFAULT_LANGUAGE_PATH: [&str; 4] = ["docDefaults", "rPrDefault", "rPr", "lang"];

/// Names `language` in the parts that were translated, in the styles, and in the properties.
pub fn declare(
    archive: &mut Archive,
    parts: &[TypedPart],
    language: &LanguageTag,
) -> Result<(), PackageError> {
    let tag = language.with_region();
    for name in archive.replaced() {
        archive.edit(&name, |root, edits| retag(root, language, edits))?;
    }
    for part in parts {
        match part.kind {
            PartKind::WordStyles => archive.edit(&part.name, |root, edits| {
                retag(root, language, edits);
                add_default(root, language, edits);
            })?,
            PartKind::Properties => archive.edit(&part.name, |root, edits| {
                for named in root.all("language").filter(|named| named.has_children()) {
                    edits.set_content(named, &tag);
                }
            })?,
            _ => {}
        }
    }
    Ok(())
}

fn retag(root: Element, language: &LanguageTag, edits: &mut Edits) {
    let tag = language.with_region();
    for element in root.descendants() {
        match element.name() {
            Name(Namespace::Word, "lang") => {
                for attribute in word_attributes(language) {
                    edits.set_attribute(element, &format!("{}{attribute}", element.prefix()), &tag);
                }
            }
            Name(Namespace::Drawing, "r") => match element.child("rPr") {
                Some(properties) => edits.set_attribute(properties, "lang", &tag),
                None => edits
                    .prepend_child(element, &format!("<{}rPr lang=\"{tag}\"/>", element.prefix())),
            },
            Name(Namespace::Drawing, "endParaRPr") => edits.set_attribute(element, "lang", &tag),
            _ => {}
        }
    }
}

/// Adds whatever `styles` lacks of the path to the default language.
fn add_default(styles: Element, language: &LanguageTag, edits: &mut Edits) {
    let (mut parent, mut missing) = (styles, DEFAULT_LANGUAGE_PATH.as_slice());
    while let Some(child) = missing.first().and_then(|name| parent.child(name)) {
        (parent, missing) = (child, &missing[1..]);
    }
    let Some((_, holders)) = missing.split_last() else { return };
    let (prefix, tag) = (styles.prefix(), language.with_region());
    let attributes =
        word_attributes(language).iter().map(|name| format!(" {prefix}{name}=\"{tag}\""));
    let mut xml = format!("<{prefix}lang{}/>", attributes.collect::<String>());
    for holder in holders.iter().rev() {
        xml = format!("<{prefix}{holder}>{xml}</{prefix}{holder}>");
    }
    // The schema wants the language last among its siblings, and each of its holders first.
    if holders.is_empty() {
        edits.append_child(parent, &xml);
    } else {
        edits.prepend_child(parent, &xml);
    }
}

fn word_attributes(language: &LanguageTag) -> &'static [&'static str] {
    match language.script_group {
        ScriptGroup::Western => &["val"],
        ScriptGroup::EastAsian => &["val", "eastAsia"],
        ScriptGroup::Complex => &["val", "bidi"],
    }
}
