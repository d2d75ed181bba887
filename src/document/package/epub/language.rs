//! Tells a reading system the language of the translation, and which way its text runs.

use super::book::Book;
use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::language::LanguageTag;
use crate::document::package::xml::{Edits, Element, ElementExt, Name, Namespace};
use std::collections::BTreeSet;

/// Makes the changes to `archive` that follow from its translation.
pub fn finish(archive: &mut Archive, language: &LanguageTag) -> Result<(), PackageError> {
    let book = Book::open(archive)?;
    let mut old_language = String::new();
    for package in &book.packages {
        archive.edit(package, |root, edits| {
            let is_language =
                |element: &Element| element.name() == Name(Namespace::DublinCore, "language");
            if let Some(first) = root.descendants().find(is_language) {
                old_language = first.own_text();
                edits.set_content(first, &language.tag);
            }
        })?;
    }
    let names: BTreeSet<_> = archive.replaced().into_iter().chain(book.packages).collect();
    for name in names {
        archive.edit(&name, |root, edits| {
            for element in root.descendants().filter(Element::is_element) {
                retag(element, &old_language, language, edits);
            }
        })?;
    }
    Ok(())
}

/// An element in a third language, such as a Latin motto, keeps its tag.
fn retag(element: Element, old_language: &str, language: &LanguageTag, edits: &mut Edits) {
    let name = element.local_name();
    let holds_all = ["html", "body", "ncx", "package"].contains(&name);
    for old in element.attributes().filter(|old| old.name() == "lang") {
        if holds_all || primary(old.value()).eq_ignore_ascii_case(primary(old_language)) {
            edits.replace(old.range_value(), &language.tag);
        }
    }
    if name == "html" && element.value("lang").is_none() {
        edits.set_attribute(element, "xml:lang", &language.tag);
    }
    let direction = if language.is_right_to_left { "rtl" } else { "ltr" };
    if (holds_all && element.value("dir").is_some())
        || (name == "html" && language.is_right_to_left)
    {
        edits.set_attribute(element, "dir", direction);
    }
    if element.value("page-progression-direction").is_some() {
        edits.set_attribute(element, "page-progression-direction", direction);
    }
}

/// `en` of `en-GB`.
fn primary(tag: &str) -> &str {
    tag.trim().split('-').next().unwrap_or_default()
}
