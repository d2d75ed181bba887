//! `.stringsdict` files: the plurals that go with a `.strings` file.

mod rules;
mod write;

#[cfg(test)]
mod tests;

use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::line_end;
use crate::catalog::xml::editor::Editor;
use crate::catalog::xml::node::{self, stand_in_mark};
use crate::catalog::xml::{keys, markup, parse};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use rules::{Pair, Rules};

const EMPTY: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
</dict>
</plist>
"#;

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
        let rules = Rules::of(document.root_element())?;
        let texts = rules.texts.iter().filter(|text| stand_in_mark(text.pair.value).is_none());
        let entry = |text: &rules::Text| {
            let form = keys::split_form(&text.key).filter(|_| text.is_form);
            let entry = keys::entry(&text.key, node::text(text.pair.value), form);
            Entry { offset: text.pair.value.range().start, ..entry }
        };
        Ok(texts.map(entry).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let new = EMPTY.replace('\n', line_end(source.text));
        let target = parse::document(parse::or_new(target.text, &new), "plist")?;
        let source = parse::document(parse::or_new(source.text, EMPTY), "plist")?;
        let (target, source) =
            (Rules::of(target.root_element())?, Rules::of(source.root_element())?);
        write::edited(&target, &source, &keys::distinct(edits))
    }
}

impl KeyEditing for StringsDict {
    fn is_part(&self, suffix: &str) -> bool {
        suffix.starts_with('[')
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        edit_string(file, renaming.from, |editor, string| {
            editor.set_content(string.key, &markup::escape(renaming.to))
        })
    }

    fn remove_message(&self, file: File, name: &str) -> Rewritten {
        edit_string(file, name, |editor, string| {
            editor.remove(string.key);
            editor.remove(string.value);
        })
    }
}

/// `file` after `edit` of the string `name`, if it has that.
fn edit_string(file: File, name: &str, edit: impl Fn(&mut Editor, Pair)) -> Rewritten {
    let document = parse::document(file.text, "plist")?;
    let rules = Rules::of(document.root_element())?;
    let Some(&string) = rules.strings.get(name) else { return Ok(None) };
    let mut editor = Editor::new(rules.root, rules.root);
    edit(&mut editor, string);
    editor.finish().map(Some)
}
