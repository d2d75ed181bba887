//! `.stringsdict` files: the plurals that go with a `.strings` file.

mod file;
mod write;

#[cfg(test)]
mod tests;

use file::{DictEntry, DictFile};

use crate::catalog::edits::last_per_key;
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten};
use crate::catalog::plural_keys::FormKey;
use crate::catalog::splice::line_end;
use crate::catalog::xml::editor::Editor;
use crate::catalog::xml::node;
use crate::catalog::xml::{markup, parse};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, Plural};
use crate::message::Dialect;

const EMPTY: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
</dict>
</plist>
"#;

/// The companion of the format `apple-strings`.
pub struct StringsDict;

impl Format for StringsDict {
    fn id(&self) -> &'static str {
        "apple-stringsdict"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["stringsdict"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = parse::document(parse::or_new(file.text, EMPTY), "plist")?;
        let mut entries = Vec::new();
        for text in DictFile::of(document.root_element())?.texts {
            if text.is_stand_in() {
                continue;
            }
            let element = text.entry.value;
            let form = if text.is_form { FormKey::split(&text.key, '_') } else { None };
            let entry = Entry::new(&text.key, node::text(element), element.range().start);
            entries.push(entry.in_plural(form.map(Plural::from)));
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let new = EMPTY.replace('\n', line_end(source.text));
        let target = parse::document(parse::or_new(target.text, &new), "plist")?;
        let source = parse::document(parse::or_new(source.text, EMPTY), "plist")?;
        let target = DictFile::of(target.root_element())?;
        let source = DictFile::of(source.root_element())?;
        write::write(&target, &source, &last_per_key(edits))
    }
}

impl KeyEditing for StringsDict {
    fn is_message_part(&self, suffix: &str) -> bool {
        suffix.starts_with('[')
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        edit_string(file, renaming.from, |editor, string| {
            editor.set_content(string.key, &markup::escape(renaming.to))
        })
    }

    fn remove_message(&self, file: File, name: &str) -> Rewritten {
        edit_string(file, name, |editor, string| string.remove(editor))
    }
}

/// `file` after `edit` of the string `name`, if it has that.
fn edit_string(file: File, name: &str, edit: impl Fn(&mut Editor, DictEntry)) -> Rewritten {
    let document = parse::document(file.text, "plist")?;
    let dict_file = DictFile::of(document.root_element())?;
    let Some(&string) = dict_file.strings.get(name) else { return Ok(None) };
    let mut editor = Editor::new(dict_file.root, dict_file.root);
    edit(&mut editor, string);
    editor.finish().map(Some)
}
