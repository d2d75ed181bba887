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
use super::node::{self, XmlNode, stand_in_mark};
use super::{markup, parse};
use crate::catalog::edits::last_per_key;
use crate::catalog::key_editing::{
    CommentStyle, KeyEditing, Renaming, Rewritten, is_identifier, is_list_item,
};
use crate::catalog::plural_keys::cldr_forms;
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, Plural, PluralForms};
use crate::message::Dialect;
use crate::message::plural::CATEGORIES;
use resources::{Platform, ResourceItem, ResourceKind, Resources, form_key};

const EMPTY: &str = "<resources/>";

/// The format `android-xml`.
pub const ANDROID: StringResources = StringResources(Platform::Android);
/// The format `compose-xml`.
pub const COMPOSE: StringResources = StringResources(Platform::Compose);

/// A file of `<resources>`, as one platform reads it.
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
        let source = Resources::of(source.root_element(), self.0)?;
        write::write(&target, &source, &last_per_key(edits))
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        cldr_forms(target.locale, form_key)
    }
}

impl KeyEditing for StringResources {
    fn broken_naming_rule(&self, key: &str) -> Option<&'static str> {
        let name = key.split(['[', '@']).next().unwrap_or_default();
        if is_identifier(name, "_.") {
            return None;
        }
        Some("a resource becomes a field in the code, so its name has letters, digits and _")
    }

    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::XML)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let document = parse::document(file.text, "resources")?;
        let root = document.root_element();
        let mut editor = Editor::new(root, root);
        for resource in Resources::of(root, self.0)?.list {
            if resource.name == renaming.from {
                editor.set_attribute(resource.element, "name", renaming.to);
            }
        }
        editor.finish().map(Some)
    }
}

fn entries(resources: &Resources) -> Result<Vec<Entry>, CatalogError> {
    let platform = resources.platform;
    let mut entries = Vec::new();
    for resource in &resources.list {
        let holds_settings = resource.holds_settings();
        for &ResourceItem { ref key, index, element } in &resource.items {
            if !resource.is_translatable(element) || stand_in_mark(element).is_some() {
                continue;
            }
            let mut entry = Entry::new(key, platform.decode(element)?, element.range().start);
            if resource.kind == ResourceKind::Plurals {
                entry = entry.in_plural(Some(Plural::new(&resource.name, CATEGORIES[index])));
            }
            let is_reference = platform == Platform::Android && text::is_reference(element);
            entry.is_not_prose = holds_settings || is_reference;
            entries.push(entry.hashed_as(text::hashed_value(element)));
        }
    }
    Ok(entries)
}

/// An empty catalog that declares the namespaces of the source's inline tags.
fn new_file(source: XmlNode) -> String {
    let mut declarations = node::attributes(source);
    declarations.retain(|attribute| {
        let prefix = attribute.name.strip_prefix("xmlns:");
        prefix.is_some_and(|prefix| node::content(source).contains(&format!("<{prefix}:")))
    });
    let root = markup::start_tag("resources", &declarations);
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{root}\n</resources>\n")
        .replace('\n', line_end(source.document().input_text()))
}
