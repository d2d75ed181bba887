//! Android's string resources: `name`, plurals as `name[one]`, and arrays as `name.0`.
//!
//! Compose Multiplatform has the same elements, and its own escapes.

mod compose;
mod resources;
mod text;
mod write;

#[cfg(test)]
mod tests;

use super::editor::Editor;
use super::node::{self, Node, stand_in_mark};
use super::{keys, markup, parse};
use crate::catalog::key_editing::{
    CommentStyle, KeyEditing, Renaming, Rewritten, is_identifier, is_list_item,
};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms, cldr_forms};
use crate::message::Dialect;
use resources::{Kind, Platform, Resources, form_key};

const EMPTY: &str = "<resources/>";

pub const ANDROID: StringResources = StringResources(Platform::Android);
pub const COMPOSE: StringResources = StringResources(Platform::Compose);

pub struct StringResources(Platform);

impl Format for StringResources {
    fn id(&self) -> &'static str {
        match self.0 {
            Platform::Android => "android-xml",
            Platform::Compose => "compose-xml",
        }
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["xml"]
    }

    fn dialect(&self) -> Dialect {
        match self.0 {
            Platform::Android => Dialect::Android,
            Platform::Compose => Dialect::Compose,
        }
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = parse::document(parse::or_new(file.text, EMPTY), "resources")?;
        entries(&Resources::of(document.root_element(), self.0)?)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let source = parse::document(parse::or_new(source.text, EMPTY), "resources")?;
        let new = new_file(source.root_element());
        let target = parse::document(parse::or_new(target.text, &new), "resources")?;
        let target = Resources::of(target.root_element(), self.0)?;
        // A file that cannot be read is not rewritten.
        entries(&target)?;
        write::edited(
            &target,
            &Resources::of(source.root_element(), self.0)?,
            &keys::distinct(edits),
        )
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        cldr_forms(target.locale, form_key)
    }
}

impl KeyEditing for StringResources {
    fn broken_naming_rule(&self, key: &str) -> Option<&'static str> {
        (!is_identifier(key.split(['[', '@']).next().unwrap_or_default(), "_.")).then_some(
            "a resource becomes a field in the code, so its name has letters, digits and _",
        )
    }

    fn is_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::XML)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let document = parse::document(file.text, "resources")?;
        let root = document.root_element();
        let mut editor = Editor::new(root, root);
        for resource in
            Resources::of(root, self.0)?.list.iter().filter(|it| it.name == renaming.from)
        {
            editor.set_attribute(resource.element, "name", renaming.to);
        }
        editor.finish().map(Some)
    }
}

fn entries(resources: &Resources) -> Result<Vec<Entry>, CatalogError> {
    let mut entries = Vec::new();
    for resource in &resources.list {
        let holds_settings = resource.holds_settings();
        for &(ref key, item) in &resource.items {
            if !resource.is_translatable(item) || stand_in_mark(item).is_some() {
                continue;
            }
            let quantity = item.attribute("quantity").filter(|_| resource.kind == Kind::Plurals);
            let form = quantity.map(|quantity| (resource.name.as_str(), quantity));
            let entry = keys::entry(key, resources.platform.decode(item)?, form)
                .hashed_as(text::unescaped(item));
            let is_not_prose = holds_settings
                || (resources.platform == Platform::Android && text::is_reference(item));
            entries.push(Entry { offset: item.range().start, is_not_prose, ..entry });
        }
    }
    Ok(entries)
}

/// An empty catalog that declares the namespaces of the source's inline tags.
fn new_file(source: Node) -> String {
    let mut declarations = node::attributes(source);
    declarations.retain(|(name, _)| {
        let prefix = name.strip_prefix("xmlns:");
        prefix.is_some_and(|prefix| node::content(source).contains(&format!("<{prefix}:")))
    });
    let root = markup::start_tag("resources", &declarations);
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{root}\n</resources>\n")
        .replace('\n', line_end(source.document().input_text()))
}
