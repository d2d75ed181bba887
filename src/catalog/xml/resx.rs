//! .NET's resource files.

use std::collections::HashMap;

use super::editor::{Editor, Position};
use super::markup::{check_characters, escape};
use super::node::{self, Node, child, children, elements, unwritable};
use super::{keys, parse};
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const EMPTY: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>\n</root>\n";
const ASSEMBLY: &str =
    "System.Windows.Forms, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";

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
        let root = document.root_element();
        let mut namesakes = by_name(root);
        let entry = |first: Node| {
            // .NET's reader keeps the last of a name.
            let data = namesakes.remove(name(first))?.pop()?;
            let value = node::text(string_of(data)?);
            let description = child(data, "comment").and_then(node::note);
            let is_not_prose = description.as_ref().is_some_and(|note| is_locked(note));
            Some(Entry {
                locked: description.as_deref().map(locked_words).unwrap_or_default(),
                key: name(data).into(),
                value,
                offset: data.range().start,
                description,
                is_not_prose,
                ..Entry::default()
            })
        };
        Ok(children(root, "data").filter_map(entry).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let new = EMPTY.replace('\n', line_end(source.text));
        let document = parse::document(parse::or_new(target.text, &new), "root")?;
        let source = parse::document(parse::or_new(source.text, EMPTY), "root")?;
        let root = document.root_element();
        let mut editor = Editor::new(root, source.root_element());
        if target.text.trim().is_empty() {
            add_header(&mut editor, root);
        }
        let namesakes = by_name(root);
        for Edit { key, value } in keys::distinct(edits) {
            let found = namesakes.get(key).map_or(&[][..], Vec::as_slice);
            let Some(value) = value else {
                let strings = found.iter().filter(|&&data| string_of(data).is_some());
                strings.for_each(|&data| editor.remove(data));
                continue;
            };
            let refuse = |cause: String| unwritable(*found.last().unwrap_or(&root), key, cause);
            check_characters(key).and(check_characters(value)).map_err(refuse)?;
            let current = found.last().and_then(|&data| string_of(data));
            if is_metadata(key) || (current.is_none() && !found.is_empty()) {
                return Err(refuse("it is not a string resource".into()));
            }
            match current {
                None => add_string(&mut editor, root, key, value),
                Some(current) if node::text(current) == value => {}
                // MSBuild keeps the first of a name, so each one gets the value.
                Some(_) => found.iter().for_each(|&data| set_string(&mut editor, data, value)),
            }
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
            editor.add(Position::In(data), format!("<comment>{}</comment>", escape(description)));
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
            words.extend((!word.is_empty()).then(|| word.to_owned()));
            rest = after;
        }
    }
    words
}

fn name<'a>(data: Node<'a>) -> &'a str {
    data.attribute("name").unwrap_or_default()
}

fn by_name<'a>(root: Node<'a>) -> HashMap<&'a str, Vec<Node<'a>>> {
    let mut namesakes: HashMap<_, Vec<_>> = HashMap::new();
    children(root, "data").for_each(|data| namesakes.entry(name(data)).or_default().push(data));
    namesakes
}

/// The form designer's own notes. `$this.Text` is none: it is the window's title.
fn is_metadata(name: &str) -> bool {
    name.is_empty() || name.starts_with(">>") || (name.starts_with('$') && name != "$this.Text")
}

/// The element that holds the text of `data`, if that is a string for people.
fn string_of<'a>(data: Node<'a>) -> Option<Node<'a>> {
    let is_object = data.has_attribute("type") || data.has_attribute("mimetype");
    let holder = child(data, "value").unwrap_or(data);
    (!is_object && !is_metadata(name(data)) && elements(holder).next().is_none()).then_some(holder)
}

fn set_string(editor: &mut Editor, data: Node, value: &str) {
    let Some(holder) = string_of(data) else { return };
    if value.trim() != value {
        editor.set_attribute(data, "xml:space", "preserve");
    }
    editor.set_content(holder, &escape(value));
}

fn add_string<'a>(editor: &mut Editor<'a>, root: Node<'a>, key: &str, value: &str) {
    let attributes = [("name".into(), key), ("xml:space".into(), "preserve")];
    let data = editor.open(Position::In(root), "data", &attributes);
    editor.add(data, format!("<value>{}</value>", escape(value)));
}

/// .NET's reader refuses a file without these.
fn add_header<'a>(editor: &mut Editor<'a>, root: Node<'a>) {
    for (name, value) in [
        ("resmimetype", "text/microsoft-resx".to_owned()),
        ("version", "2.0".to_owned()),
        ("reader", format!("System.Resources.ResXResourceReader, {ASSEMBLY}")),
        ("writer", format!("System.Resources.ResXResourceWriter, {ASSEMBLY}")),
    ] {
        let header = editor.open(Position::In(root), "resheader", &[("name".into(), name)]);
        editor.add(header, format!("<value>{value}</value>"));
    }
}
