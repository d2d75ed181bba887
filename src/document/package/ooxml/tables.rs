//! Excel calls a file damaged if two columns of a table have one name, as "Cost" and "Costs" do
//! once both are "Kosten".

use super::cell_text;
use super::content_types::{PartKind, TypedPart};
use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::xml::{Element, ElementExt};
use std::collections::HashSet;

const MAX_COLUMN_NAME_CHARS: usize = 255;

/// If the translated names of any table will not do, all tables get their old headers back.
pub fn keep_headers_distinct(
    source: &Archive,
    translated: &mut Archive,
    parts: &[TypedPart],
) -> Result<(), PackageError> {
    let mut headers = HashSet::new();
    let mut are_all_sound = true;
    for table in parts.iter().filter(|part| part.kind == PartKind::Table) {
        headers.extend(source.read(&table.name, labels)?);
        are_all_sound &= translated.read(&table.name, has_sound_names)?;
    }
    if are_all_sound {
        return Ok(());
    }
    for name in translated.replaced() {
        source.read(&name, |old_root| {
            translated.edit(&name, |new_root, edits| {
                for (old, new) in strings_and_columns(old_root).zip(strings_and_columns(new_root)) {
                    if old.local_name() == "tableColumn"
                        || headers.contains(&cell_text::text_of(old))
                    {
                        edits.replace(new.range(), old.xml());
                    }
                }
            })
        })??;
    }
    Ok(())
}

/// The texts of a table's columns that its cells must repeat.
fn labels(table: Element) -> Vec<String> {
    let both = |column: Element| {
        ["name", "totalsRowLabel"].map(|name| column.value(name).map(cell_text::unescaped))
    };
    table.all("tableColumn").flat_map(both).flatten().collect()
}

fn has_sound_names(table: Element) -> bool {
    let mut seen = HashSet::new();
    let mut names = table.all("tableColumn").filter_map(|column| column.value("name"));
    names.all(|name| {
        name.chars().count() <= MAX_COLUMN_NAME_CHARS && seen.insert(name.to_lowercase())
    })
}

fn strings_and_columns<'x>(root: Element<'x>) -> impl Iterator<Item = Element<'x>> {
    root.descendants()
        .filter(|element| ["si", "is", "v", "tableColumn"].contains(&element.local_name()))
}
