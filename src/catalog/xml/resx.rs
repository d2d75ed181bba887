//! .NET's resource files.

use std::collections::HashMap;

use super::editor::{Editor, InsertionPoint};
use super::markup::{attribute, check_characters, escape, text_element};
use super::node::{self, XmlNode, child, children, elements, unwritable};
use super::parse;
use crate::catalog::edits::{grouped, last_per_key};
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const EMPTY: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>\n</root>\n";
const ASSEMBLY: &str =
    "System.Windows.Forms, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";

/// The format `resx`.
pub struct Resx;

impl Format for Resx {
    fn id(&self) -> &'static str {
        "resx"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["resx", "resw"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::DotNet
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = parse::document(parse::or_new(file.text, EMPTY), "root")?;
        // .NET's reader keeps the last of a name.
        let namesakes = by_name(document.root_element()).into_iter();
        Ok(namesakes.filter_map(|(_, same)| entry_of(*same.last()?)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let new = EMPTY.replace('\n', line_end(source.text));
        let document = parse::document(parse::or_new(target.text, &new), "root")?;
        let source = parse::document(parse::or_new(source.text, EMPTY), "root")?;
        let root = document.root_element();
        let mut editor = Editor::new(root, source.root_element());
        if target.is_blank() {
            add_header(&mut editor, root);
        }
        let in_target: HashMap<_, _> = by_name(root).into_iter().collect();
        for edit in last_per_key(edits) {
            let existing = in_target.get(edit.key).map_or(&[][..], Vec::as_slice);
            make_edit(&mut editor, root, existing, edit)?;
        }
        editor.finish()
    }
}

impl KeyEditing for Resx {
    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        let Some(description) = entry.description else { return Ok(None) };
        let text =
            self.write(source, source, &[Edit { key: entry.key, value: Some(entry.value) }])?;
        let document = parse::document(&text, "root")?;
        let root = document.root_element();
        check_characters(description).map_err(|cause| unwritable(root, entry.key, cause))?;
        let mut editor = Editor::new(root, root);
        for data in children(root, "data").filter(|&data| name(data) == entry.key) {
            editor.add(InsertionPoint::In(data), text_element("comment", description));
        }
        editor.finish().map(Some)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let document = parse::document(file.text, "root")?;
        let root = document.root_element();
        let mut editor = Editor::new(root, root);
        for data in children(root, "data").filter(|&data| name(data) == renaming.from) {
            editor.set_attribute(data, "name", renaming.to);
        }
        editor.finish().map(Some)
    }
}

fn entry_of(data: XmlNode) -> Option<Entry> {
    let value = node::text(string_of(data)?);
    let description = child(data, "comment").and_then(node::note);
    let comment = description.as_deref().unwrap_or_default();
    Some(Entry {
        locked: locked_words(comment),
        is_not_prose: is_locked(comment),
        description,
        ..Entry::new(name(data), value, data.range().start)
    })
}

/// Makes `edit`, whose key the `existing` `<data>` elements have.
fn make_edit<'a>(
    editor: &mut Editor<'a>,
    root: XmlNode<'a>,
    existing: &[XmlNode<'a>],
    Edit { key, value }: Edit,
) -> Result<(), CatalogError> {
    let Some(value) = value else {
        for &data in existing.iter().filter(|&&data| string_of(data).is_some()) {
            editor.remove(data);
        }
        return Ok(());
    };
    let last = existing.last().copied();
    let refuse = |cause: String| unwritable(last.unwrap_or(root), key, cause);
    check_characters(key).and(check_characters(value)).map_err(refuse)?;
    let current = last.and_then(string_of);
    if is_metadata(key) || (last.is_some() && current.is_none()) {
        return Err(refuse("it is not a string resource".into()));
    }
    match current {
        None => add_string(editor, root, key, value),
        Some(current) if node::text(current) == value => {}
        // MSBuild keeps the first of a name, so each one gets the value.
        Some(_) => existing.iter().for_each(|&data| set_string(editor, data, value)),
    }
    Ok(())
}

/// Whether a comment says that the whole string stays as it is.
fn is_locked(comment: &str) -> bool {
    comment.contains("{Locked}")
}

/// The words in a comment's `{Locked="Acme Cloud"}` or `{Locked="one","two"}`, as Microsoft's
/// localisation tools read them. Without quotes, such a list names locales.
fn locked_words(comment: &str) -> Vec<String> {
    let mut words = Vec::new();
    for mut rest in comment.split("{Locked=").skip(1) {
        while let Some(quoted) = rest.trim_start_matches([' ', ',']).strip_prefix('"')
            && let Some((word, after)) = quoted.split_once('"')
        {
            if !word.is_empty() {
                words.push(word.to_owned());
            }
            rest = after;
        }
    }
    words
}

fn name<'a>(data: XmlNode<'a>) -> &'a str {
    data.attribute("name").unwrap_or_default()
}

/// The `<data>` elements of each name.
fn by_name<'a>(root: XmlNode<'a>) -> Vec<(&'a str, Vec<XmlNode<'a>>)> {
    grouped(children(root, "data").map(|data| (name(data), data)))
}

/// Whether `name` is one of the form designer's own notes. `$this.Text` is not: it is the window's
/// title.
fn is_metadata(name: &str) -> bool {
    name.is_empty() || name.starts_with(">>") || (name.starts_with('$') && name != "$this.Text")
}

/// The element that holds the text of `data`, if that is a string for people.
fn string_of<'a>(data: XmlNode<'a>) -> Option<XmlNode<'a>> {
    let is_object = data.has_attribute("type") || data.has_attribute("mimetype");
    let holder = child(data, "value").unwrap_or(data);
    (!is_object && !is_metadata(name(data)) && elements(holder).next().is_none()).then_some(holder)
}

fn set_string(editor: &mut Editor, data: XmlNode, value: &str) {
    let Some(holder) = string_of(data) else { return };
    if value.trim() != value {
        editor.set_attribute(data, "xml:space", "preserve");
    }
    editor.set_content(holder, &escape(value));
}

fn add_string<'a>(editor: &mut Editor<'a>, root: XmlNode<'a>, key: &str, value: &str) {
    let attributes = [attribute("name", key), attribute("xml:space", "preserve")];
    let data = editor.open(InsertionPoint::In(root), "data", &attributes);
    editor.add(data, text_element("value", value));
}

/// .NET's reader refuses a file without these.
fn add_header<'a>(editor: &mut Editor<'a>, root: XmlNode<'a>) {
    for (name, value) in [
        ("resmimetype", "text/microsoft-resx".to_owned()),
        ("version", "2.0".to_owned()),
        ("reader", format!("System.Resources.ResXResourceReader, {ASSEMBLY}")),
        ("writer", format!("System.Resources.ResXResourceWriter, {ASSEMBLY}")),
    ] {
        let header = editor.open(InsertionPoint::In(root), "resheader", &[attribute("name", name)]);
        editor.add(header, format!("<value>{value}</value>"));
    }
}
