//! Adds, renames and removes the units of an XLIFF document that is kept by hand.

use super::units::{Units, is_version_2};
use super::{Xliff, text};
use crate::catalog::File;
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::xml::editor::{Editor, Position};
use crate::catalog::xml::node::{self, Node, child, invalid, unwritable};
use crate::catalog::xml::{markup, parse};

/// What Angular and Xcode write into the files that they extract.
const MARKS_OF_EXTRACTION: [&str; 3] =
    ["\"ng2.template\"", "\"ng.template\"", "\"com.apple.dt.xcode\""];

impl KeyEditing for Xliff {
    fn fixed_key_advice(&self, source: File, _key: &str) -> Option<&'static str> {
        MARKS_OF_EXTRACTION.iter().any(|mark| source.text.contains(mark)).then_some(
            "This file is extracted from the code. Change the text there, extract it again, as `ng extract-i18n` does, then sync.",
        )
    }

    fn is_part(&self, suffix: &str) -> bool {
        suffix.strip_prefix('#').is_some_and(|segment| segment.parse::<usize>().is_ok())
    }

    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        let document = parse::document(source.text, "xliff")?;
        let root = document.root_element();
        let file = node::children(root, "file")
            .last()
            .ok_or_else(|| invalid(root, "the document has no <file>"))?;
        let refuse = |cause| unwritable(file, entry.key, cause);
        let xml = text::encode(entry.value, file).map_err(refuse)?;
        markup::check_characters(&[entry.key, entry.description.unwrap_or_default()].concat())
            .map_err(refuse)?;
        // Where the units' words are in <target>, as in Symfony, the code asks for their <source>.
        let texts = if Units::of(root)?
            .list
            .iter()
            .flat_map(|it| &it.segments)
            .any(|it| it.target.is_some())
        {
            vec![
                format!("<source>{}</source>", markup::escape(entry.key)),
                format!("<target>{xml}</target>"),
            ]
        } else {
            vec![format!("<source>{xml}</source>")]
        };
        let mut editor = Editor::new(root, root);
        add_unit(&mut editor, file, entry, texts);
        editor.finish().map(Some)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let document = parse::document(file.text, "xliff")?;
        let root = document.root_element();
        let (units, mut editor) = (Units::of(root)?, Editor::new(root, root));
        for unit in units.with_id(renaming.from) {
            for name in ["id", "resname", "name"] {
                if unit.element.attribute(name) == Some(renaming.from) {
                    editor.set_attribute(unit.element, name, renaming.to);
                }
            }
            for segment in unit.segments.iter().filter(|it| it.target.is_some()) {
                if node::text(segment.source) == renaming.from {
                    editor.set_content(segment.source, &markup::escape(renaming.to));
                }
            }
        }
        editor.finish().map(Some)
    }
}

fn add_unit<'a>(editor: &mut Editor<'a>, file: Node<'a>, entry: &NewEntry, texts: Vec<String>) {
    let id = [("id".into(), entry.key)];
    let note = entry.description.map(|note| format!("<note>{}</note>", markup::escape(note)));
    if file.parent().is_some_and(is_version_2) {
        let unit = editor.open(Position::In(file), "unit", &id);
        if let Some(note) = note {
            let notes = editor.open(unit, "notes", &[]);
            editor.add(notes, note);
        }
        let segment = editor.open(unit, "segment", &[]);
        texts.into_iter().for_each(|xml| editor.add(segment, xml));
    } else {
        let unit =
            editor.open(Position::In(child(file, "body").unwrap_or(file)), "trans-unit", &id);
        texts.into_iter().chain(note).for_each(|xml| editor.add(unit, xml));
    }
}
