//! XLIFF 1.2 and 2.x. A value is the inner XML of a unit.

mod key_editing;
mod text;
mod units;
mod write;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::editor::Editor;
use super::node::{self, Node};
use super::{keys, markup, parse};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use units::{Segment, Units};

const EMPTY: &str = "<xliff xmlns=\"urn:oasis:names:tc:xliff:document:1.2\" version=\"1.2\"/>";

/// XLIFF's own are under 50. A huge one would multiply the file in memory.
const MAX_NAMESPACE_BYTES: usize = 64;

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
            let (description, max_length) = (unit.note(), unit.max_length());
            for segment in unit.segments.iter().filter(|_| unit.is_translatable()) {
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
        let (units, source) =
            (Units::of(document.root_element())?, Units::of(source.root_element())?);
        write::Writer::new(&units, &source, &language, target.is_source)
            .make(&keys::distinct(edits))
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
        if target.text.trim().is_empty() {
            return Ok(target.text.into());
        }
        let document = parse::document(target.text, "xliff")?;
        let root = document.root_element();
        let (units, mut editor) = (Units::of(root)?, Editor::new(root, root));
        let keys: HashSet<&str> = keys.iter().copied().collect();
        for segment in units.list.iter().flat_map(|unit| &unit.segments) {
            if keys.contains(&*segment.key) && !segment.value(false).is_empty() {
                write::set_review_mark(&mut editor, segment, is_marked);
            }
        }
        editor.finish()
    }
}

fn source_entry(segment: &Segment) -> Entry {
    let original = segment.original();
    let entry = Entry {
        key: segment.key.clone(),
        value: segment.value(true),
        offset: original.range().start,
        ..Entry::default()
    };
    entry.hashed_as(has_short_namespaces(original).then(|| node::detached_xml(original)))
}

fn target_entry(segment: &Segment) -> Entry {
    let entry = Entry {
        key: segment.key.clone(),
        value: segment.target_text(),
        offset: segment.target.unwrap_or(segment.source).range().start,
        ..Entry::default()
    };
    entry.marked(segment.mark())
}

/// Whether `text` has inline elements, and each can repeat its namespace at little cost.
fn has_short_namespaces(text: Node) -> bool {
    let lengths = node::elements(text).map(|it| it.tag_name().namespace().map_or(0, str::len));
    lengths.max().is_some_and(|longest| longest <= MAX_NAMESPACE_BYTES)
}

/// The source's root, with nothing in it.
fn new_file(source: Node, language: &str) -> String {
    let (name, mut attributes) = (node::qualified_name(source), node::attributes(source));
    if units::is_version_2(source) {
        attributes.retain(|(name, _)| name != "trgLang");
        attributes.push(("trgLang".into(), language));
    }
    let root = markup::start_tag(name, &attributes);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n</{name}>\n")
        .replace('\n', line_end(source.document().input_text()))
}
