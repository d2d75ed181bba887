//! Adds a described record, and renames one.

use super::Schema;
use super::record::{DESCRIPTION, ID, OTHER, Records};
use crate::catalog::key_editing::{NewEntry, Renaming, Rewritten};
use crate::catalog::tree::change::{Changes, New};
use crate::catalog::tree::node::Value;
use crate::catalog::tree::syntax::Syntax;
use crate::catalog::tree::{key, rename};
use crate::catalog::{Edit, File};

impl Schema {
    pub fn add_described(&self, syntax: &dyn Syntax, source: File, entry: &NewEntry) -> Rewritten {
        let Some(description) = entry.description else { return Ok(None) };
        let is_list = Records::parse(self, syntax, source)?.is_list;
        let text_field =
            if self.has_plural_forms && !is_list { OTHER } else { self.text_fields[0] };
        let field = |name, value| (key::join([entry.key, name]), value);
        let mut fields = vec![field(text_field, entry.value), field(DESCRIPTION, description)];
        if is_list {
            fields.insert(0, field(ID, entry.key));
        }
        let edits: Vec<Edit> =
            fields.iter().map(|(key, value)| Edit { key, value: Some(value) }).collect();
        super::write::write_paths(syntax, source.text, source, is_list, &edits).map(Some)
    }

    pub fn rename_in_place(
        &self,
        syntax: &dyn Syntax,
        file: File,
        renaming: &Renaming,
    ) -> Rewritten {
        let records = Records::parse(self, syntax, file)?;
        let Some(record) = records.list.iter().find(|it| it.name == renaming.from) else {
            return Ok(None);
        };
        let tree = syntax.parse(file.text)?;
        if !records.is_list {
            let groups = &record.name[..record.name.len() - tree[record.id].name.len()];
            let name = renaming.to.strip_prefix(groups);
            return Ok(
                name.map(|name| rename::with_names(syntax, &tree, [(record.id, name.into())]))
            );
        }
        let mut changes = Changes::default();
        if let Some(id) = tree.member(record.id, ID)
            && let Value::Text(_, quoting) = tree[id].value
        {
            changes.replace(id, New::Text(renaming.to, quoting));
        }
        Ok(Some(syntax.apply(&tree, &changes, &tree)))
    }
}
