//! Adds a described record, and renames one.

use super::record::RecordFile;
use super::schema::{DESCRIPTION, ID, OTHER, RecordSchema};
use crate::catalog::File;
use crate::catalog::edits::OwnedEdit;
use crate::catalog::key_editing::{NewEntry, Renaming, Rewritten};
use crate::catalog::tree::change::{Changes, NewValue};
use crate::catalog::tree::node::NodeValue;
use crate::catalog::tree::syntax::TreeSyntax;
use crate::catalog::tree::{key, rename};

impl RecordSchema {
    /// `source` with a record for `entry`, if that has a description.
    pub fn add_described(
        &self,
        syntax: &dyn TreeSyntax,
        source: File,
        entry: &NewEntry,
    ) -> Rewritten {
        let Some(description) = entry.description else { return Ok(None) };
        let is_list = RecordFile::parse(self, syntax, source)?.is_list;
        let text_field =
            if self.has_plural_forms && !is_list { OTHER } else { self.text_fields[0] };
        let field = |name, value| OwnedEdit::new(key::join([entry.key, name]), Some(value));
        let mut edits = vec![field(text_field, entry.value), field(DESCRIPTION, description)];
        if is_list {
            edits.insert(0, field(ID, entry.key));
        }
        super::write::write_paths(syntax, source.text, source, is_list, &edits).map(Some)
    }

    /// `file` with a record's name or `id` changed, unless that moves it to another group.
    pub fn rename_in_place(
        &self,
        syntax: &dyn TreeSyntax,
        file: File,
        renaming: &Renaming,
    ) -> Rewritten {
        let records = RecordFile::parse(self, syntax, file)?;
        let Some(record) = records.list.iter().find(|it| it.name == renaming.from) else {
            return Ok(None);
        };
        let tree = syntax.parse(file.text)?;
        if !records.is_list {
            let groups = &record.name[..record.name.len() - tree[record.id].name.len()];
            let Some(name) = renaming.to.strip_prefix(groups) else { return Ok(None) };
            return Ok(Some(rename::with_names(syntax, &tree, [(record.id, name.into())])));
        }
        let mut changes = Changes::default();
        if let Some(id) = tree.member(record.id, ID)
            && let NodeValue::Text(_, quoting) = tree[id].value
        {
            changes.replace(id, NewValue::Text(renaming.to, quoting));
        }
        Ok(Some(syntax.apply(&tree, &changes, &tree)))
    }
}
