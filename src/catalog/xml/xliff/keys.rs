//! Adds and renames the units of an XLIFF document that is kept by hand.

use super::text;
use super::units::{Units, is_version_2};
use crate::catalog::key_editing::{NewEntry, Renaming};
use crate::catalog::xml::editor::{Editor, InsertionPoint};
use crate::catalog::xml::markup::{self, attribute, check_characters, text_element};
use crate::catalog::xml::node::{self, child, children, invalid, unwritable};
use crate::catalog::xml::parse;
use crate::catalog::{CatalogError, File};

/// `source` with a unit for `entry` at the end of its last `<file>`.
pub fn add(source: File, entry: &NewEntry) -> Result<String, CatalogError> {
    let document = parse::document(source.text, "xliff")?;
    let root = document.root_element();
    let Some(file) = children(root, "file").last() else {
        return Err(invalid(root, "the document has no <file>"));
    };
    let refuse = |cause| unwritable(file, entry.key, cause);
    let xml = text::encode(entry.value, file).map_err(refuse)?;
    check_characters(entry.key).map_err(refuse)?;
    check_characters(entry.description.unwrap_or_default()).map_err(refuse)?;
    // Where the units' words are in <target>, as in Symfony, the code asks for their <source>.
    let texts = if Units::of(root)?.segments().any(|segment| segment.target.is_some()) {
        vec![text_element("source", entry.key), format!("<target>{xml}</target>")]
    } else {
        vec![format!("<source>{xml}</source>")]
    };

    let id = [attribute("id", entry.key)];
    let note = entry.description.map(|note| text_element("note", note));
    let mut editor = Editor::new(root, root);
    if is_version_2(root) {
        let unit = editor.open(InsertionPoint::In(file), "unit", &id);
        if let Some(note) = note {
            let notes = editor.open(unit, "notes", &[]);
            editor.add(notes, note);
        }
        let segment = editor.open(unit, "segment", &[]);
        for xml in texts {
            editor.add(segment, xml);
        }
    } else {
        let body = child(file, "body").unwrap_or(file);
        let unit = editor.open(InsertionPoint::In(body), "trans-unit", &id);
        for xml in texts.into_iter().chain(note) {
            editor.add(unit, xml);
        }
    }
    editor.finish()
}

/// `file` with the new name wherever a unit has the old one: in its attributes and as its
/// `<source>`.
pub fn rename(file: File, renaming: &Renaming) -> Result<String, CatalogError> {
    let document = parse::document(file.text, "xliff")?;
    let root = document.root_element();
    let units = Units::of(root)?;
    let mut editor = Editor::new(root, root);
    for unit in units.with_id(renaming.from) {
        for name in ["id", "resname", "name"] {
            if unit.element.attribute(name) == Some(renaming.from) {
                editor.set_attribute(unit.element, name, renaming.to);
            }
        }
        for segment in &unit.segments {
            if segment.target.is_some() && node::text(segment.source) == renaming.from {
                editor.set_content(segment.source, &markup::escape(renaming.to));
            }
        }
    }
    editor.finish()
}
