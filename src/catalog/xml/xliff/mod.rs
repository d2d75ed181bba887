//! XLIFF 1.2 and 2.x. A value is the inner XML of a unit.

mod keys;
mod text;
mod units;
mod write;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::editor::Editor;
use super::node::{self, XmlNode};
use super::{markup, parse};
use crate::catalog::edits::last_per_key;
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use units::{Segment, Units};

const EMPTY: &str = "<xliff xmlns=\"urn:oasis:names:tc:xliff:document:1.2\" version=\"1.2\"/>";

/// XLIFF's own are under 50. A huge one would multiply the file in memory.
const MAX_NAMESPACE_BYTES: usize = 64;

/// What Angular and Xcode write into the files that they extract.
const MARKS_OF_EXTRACTION: [&str; 3] =
    ["\"ng2.template\"", "\"ng.template\"", "\"com.apple.dt.xcode\""];

/// The format `xliff`.
pub struct Xliff;

impl Format for Xliff {
    fn id(&self) -> &'static str {
        "xliff"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["xlf", "xliff"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Xliff
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = parse::document(parse::or_new(file.text, EMPTY), "xliff")?;
        let mut entries = Vec::new();
        for unit in Units::of(document.root_element())?.list {
            if !unit.is_translatable() {
                continue;
            }
            let (description, max_length) = (unit.note(), unit.max_length());
            for segment in &unit.segments {
                let entry =
                    if file.is_source { source_entry(segment) } else { target_entry(segment) };
                entries.push(Entry { description: description.clone(), max_length, ..entry });
            }
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let language = target.locale.replace('_', "-");
        let source = parse::document(parse::or_new(source.text, EMPTY), "xliff")?;
        let new = new_file(source.root_element(), &language);
        let document = parse::document(parse::or_new(target.text, &new), "xliff")?;
        let units = Units::of(document.root_element())?;
        let source = Units::of(source.root_element())?;
        write::Writer::new(&units, &source, &language, target.is_source).write(&last_per_key(edits))
    }

    fn has_review_marks(&self) -> bool {
        true
    }

    fn set_review_marks(
        &self,
        target: File,
        _source: File,
        keys: &[&str],
        is_marked: bool,
    ) -> Result<String, CatalogError> {
        if target.is_blank() {
            return Ok(target.text.into());
        }
        let document = parse::document(target.text, "xliff")?;
        let root = document.root_element();
        let (units, mut editor) = (Units::of(root)?, Editor::new(root, root));
        let keys: HashSet<&str> = keys.iter().copied().collect();
        for segment in units.segments() {
            if keys.contains(&*segment.key) && !segment.value(false).is_empty() {
                write::set_review_mark(&mut editor, segment, is_marked);
            }
        }
        editor.finish()
    }
}

fn source_entry(segment: &Segment) -> Entry {
    let wording = segment.wording();
    let entry = Entry::new(&segment.key, segment.value(true), wording.range().start);
    if has_short_namespaces(wording) {
        entry.hashed_as(Some(node::detached_xml(wording)))
    } else {
        entry
    }
}

fn target_entry(segment: &Segment) -> Entry {
    let offset = segment.target.unwrap_or(segment.source).range().start;
    Entry::new(&segment.key, segment.target_text(), offset).marked(segment.mark())
}

/// Whether `text` has inline elements, and each can repeat its namespace at little cost.
fn has_short_namespaces(text: XmlNode) -> bool {
    let lengths = node::elements(text).map(|it| it.tag_name().namespace().map_or(0, str::len));
    lengths.max().is_some_and(|longest| longest <= MAX_NAMESPACE_BYTES)
}

/// The source's root, with nothing in it.
fn new_file(source: XmlNode, language: &str) -> String {
    let (name, mut attributes) = (node::qualified_name(source), node::attributes(source));
    if units::is_version_2(source) {
        attributes.retain(|attribute| attribute.name != "trgLang");
        attributes.push(markup::attribute("trgLang", language));
    }
    let root = markup::start_tag(name, &attributes);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n</{name}>\n")
        .replace('\n', line_end(source.document().input_text()))
}

impl KeyEditing for Xliff {
    fn fixed_key_advice(&self, source: File, _key: &str) -> Option<&'static str> {
        if !MARKS_OF_EXTRACTION.iter().any(|mark| source.text.contains(mark)) {
            return None;
        }
        Some(
            "This file is extracted from the code. Change the text there, extract it again, as `ng extract-i18n` does, then sync.",
        )
    }

    fn is_message_part(&self, suffix: &str) -> bool {
        suffix.strip_prefix('#').is_some_and(|segment| segment.parse::<usize>().is_ok())
    }

    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        keys::add(source, entry).map(Some)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        keys::rename(file, renaming).map(Some)
    }
}
