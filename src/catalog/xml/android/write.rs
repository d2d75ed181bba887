//! Edits to a file of resources.
//!
//! An app crashes on a plural without `other` and on an array that is too short, so such gaps are
//! filled with the source's text, marked as a stand-in.

use std::collections::BTreeMap;

use super::resources::{Platform, Resource, ResourceItem, ResourceKind, Resources};
use super::text;
use crate::catalog::edits::grouped;
use crate::catalog::plural_keys::category_rank;
use crate::catalog::xml::editor::{Editor, InsertionPoint, stand_in};
use crate::catalog::xml::markup::{XmlAttribute, attribute, check_characters, start_tag};
use crate::catalog::xml::node::{self, XmlNode, missing_namespaces, stand_in_mark, unwritable};
use crate::catalog::{CatalogError, Edit};
use crate::message::plural::CATEGORIES;

/// The index of a plural's item `other`.
const OTHER: usize = CATEGORIES.len() - 1;

/// The text of `target` with `edits` made.
pub fn write<'a>(
    target: &'a Resources<'a>,
    source: &'a Resources<'a>,
    edits: &[Edit<'a>],
) -> Result<String, CatalogError> {
    let by_resource = edits.iter().map(|&edit| {
        let ItemAddress { kind, name, index } = ItemAddress::of(edit.key, target, source);
        ((kind, name), (index, edit))
    });
    let mut editor = Editor::new(target.root, source.root);
    for ((kind, name), edits) in grouped(by_resource) {
        let writer = ResourceWriter {
            platform: target.platform,
            root: target.root,
            kind,
            name,
            in_target: target.get(kind, name),
            in_source: source.get(kind, name),
            edits: edits.into_iter().collect(),
        };
        writer.write(&mut editor)?;
    }
    editor.finish()
}

/// The item that a key names.
struct ItemAddress<'a> {
    kind: ResourceKind,
    name: &'a str,
    index: usize,
}

impl<'a> ItemAddress<'a> {
    fn of(key: &'a str, target: &Resources, source: &Resources) -> Self {
        if let Some((name, quantity)) = key.strip_suffix(']').and_then(|key| key.rsplit_once('['))
            && let Some(index) = category_rank(quantity)
        {
            return Self { kind: ResourceKind::Plurals, name, index };
        }
        // A string's name may end in `.0` too, so one of the files must have such an array.
        if let Some((name, index)) = key.rsplit_once('.')
            && let Ok(index) = index.parse::<usize>()
        {
            let has_item = |file: &Resources| {
                let array = file.get(ResourceKind::Array, name);
                array.and_then(|array| array.items.get(index)).is_some_and(|item| item.key == key)
            };
            if has_item(target) || has_item(source) {
                return Self { kind: ResourceKind::Array, name, index };
            }
        }
        Self { kind: ResourceKind::String, name: key, index: 0 }
    }
}

/// Makes the edits to one resource, which either file may lack.
struct ResourceWriter<'a> {
    platform: Platform,
    /// The target's `<resources>`.
    root: XmlNode<'a>,
    kind: ResourceKind,
    name: &'a str,
    in_target: Option<&'a Resource<'a>>,
    in_source: Option<&'a Resource<'a>>,
    /// By the index of their item.
    edits: BTreeMap<usize, Edit<'a>>,
}

/// The XML of the items to add, by their index.
type NewItems = BTreeMap<usize, String>;

impl<'a> ResourceWriter<'a> {
    fn write(&self, editor: &mut Editor<'a>) -> Result<(), CatalogError> {
        let mut new_items = NewItems::new();
        for (&index, &Edit { key, value }) in &self.edits {
            let Some(value) = value else { continue };
            if let Some(resource) = self.in_target
                && let Some(item) = resource.item(index)
            {
                if !resource.is_translatable(item) {
                    return Err(unwritable(item, key, "it is marked translatable=\"false\""));
                }
                self.change_item(editor, item, index, key, value)?;
            } else {
                new_items.insert(index, self.new_item(index, key, value)?);
            }
        }
        if let Some(resource) = self.in_target {
            self.remove_items(editor, resource, &new_items);
        }
        if !new_items.is_empty() {
            self.fill_gaps(&mut new_items)?;
            self.add_items(editor, new_items);
        }
        Ok(())
    }

    fn change_item(
        &self,
        editor: &mut Editor,
        item: XmlNode<'a>,
        index: usize,
        key: &str,
        value: &str,
    ) -> Result<(), CatalogError> {
        if stand_in_mark(item).is_none() && self.platform.decode(item)? == value {
            return Ok(());
        }
        // Where the source has no tags, the target's own way of storing them is kept.
        let shows_storage = |&model: &XmlNode| {
            text::is_reference(model)
                || self.platform.decode(model).is_ok_and(|it| it.contains('<'))
        };
        let model = self.source_item(index).filter(shows_storage).unwrap_or(item);
        let xml = self.platform.encode(value, Some(model));
        let xml = xml.map_err(|cause| unwritable(item, key, cause))?;
        for declaration in missing_namespaces(&xml, model, item) {
            editor.set_attribute(item, &declaration.name, declaration.value);
        }
        if self.kind == ResourceKind::String && self.platform.needs_formatted_false(value) {
            editor.set_attribute(item, "formatted", "false");
        }
        editor.set_content(item, &xml);
        Ok(())
    }

    fn new_item(&self, index: usize, key: &str, value: &str) -> Result<String, CatalogError> {
        let model = self.source_item(index);
        let xml = check_characters(key).and_then(|()| self.platform.encode(value, model));
        let xml = xml.map_err(|cause| unwritable(self.root, key, cause))?;
        let (name, mut attributes) = match self.kind {
            ResourceKind::String => ("string", self.naming_attributes()),
            ResourceKind::Plurals => ("item", vec![attribute("quantity", CATEGORIES[index])]),
            ResourceKind::Array => ("item", Vec::new()),
        };
        let is_unformatted = model.and_then(|model| model.attribute("formatted")) == Some("false")
            || self.platform.needs_formatted_false(value);
        if self.kind == ResourceKind::String && is_unformatted {
            attributes.push(attribute("formatted", "false"));
        }
        if let Some(model) = model {
            attributes.extend(missing_namespaces(&xml, model, self.root));
        }
        Ok(format!("{}{xml}</{name}>", start_tag(name, &attributes)))
    }

    /// The source's item that the one at `index` is translated from.
    fn source_item(&self, index: usize) -> Option<XmlNode<'a>> {
        let resource = self.in_source?;
        let same = resource.item(index);
        if self.kind != ResourceKind::Plurals {
            return same;
        }
        same.or(resource.item(OTHER)).or(resource.items.last().map(|item| item.element))
    }

    /// The `name`, and the `product` if it has one, for a resource that the target lacks.
    fn naming_attributes(&self) -> Vec<XmlAttribute<'a>> {
        let Some(resource) = self.in_source else { return vec![attribute("name", self.name)] };
        let mut attributes = node::attributes(resource.element);
        attributes.retain(|it| it.name == "name" || it.name == "product");
        attributes
    }

    /// Adds a stand-in for each item that an app needs, and that would still be missing.
    fn fill_gaps(&self, new_items: &mut NewItems) -> Result<(), CatalogError> {
        let Some(in_source) = self.in_source else { return Ok(()) };
        for &ResourceItem { index, element, .. } in &in_source.items {
            let is_needed = self.kind == ResourceKind::Array || index == OTHER;
            let exists = self.in_target.is_some_and(|resource| resource.item(index).is_some());
            if is_needed && !exists && !new_items.contains_key(&index) {
                let copy = self.new_item(index, self.name, &self.platform.decode(element)?)?;
                new_items.insert(index, stand_in(&copy));
            }
        }
        Ok(())
    }

    fn add_items(&self, editor: &mut Editor<'a>, new_items: NewItems) {
        let in_root = InsertionPoint::In(self.root);
        let end = match (self.in_target, self.kind) {
            (Some(resource), _) => InsertionPoint::In(resource.element),
            (None, ResourceKind::String) => in_root,
            (None, ResourceKind::Plurals) => {
                editor.open(in_root, "plurals", &self.naming_attributes())
            }
            (None, ResourceKind::Array) => {
                editor.open(in_root, "string-array", &self.naming_attributes())
            }
        };
        // A new quantity goes among the others in CLDR's order.
        let quantities = match self.in_target {
            Some(resource) if self.kind == ResourceKind::Plurals => &resource.items[..],
            _ => &[],
        };
        for (index, xml) in new_items {
            let later = quantities.iter().find(|item| item.index > index);
            editor.add(later.map_or(end, |item| InsertionPoint::Before(item.element)), xml);
        }
    }

    /// Makes the removals. An item that an app needs becomes a stand-in, and a resource with no
    /// translation left goes as a whole.
    fn remove_items(&self, editor: &mut Editor, resource: &Resource, new_items: &NewItems) {
        let is_removed = |item: &&ResourceItem| {
            let edit = self.edits.get(&item.index);
            edit.is_some_and(|edit| edit.value.is_none()) && resource.is_translatable(item.element)
        };
        let (removed, mut kept): (Vec<_>, Vec<_>) = resource.items.iter().partition(is_removed);
        if removed.is_empty() {
            return;
        }
        kept.retain(|item| {
            stand_in_mark(item.element).is_none() || self.edits.contains_key(&item.index)
        });
        if kept.is_empty() && new_items.is_empty() {
            editor.remove(resource.element);
            return;
        }
        let source_length = self.in_source.map_or(0, |array| array.items.len());
        let needed_length = source_length.max(kept.last().map_or(0, |last| last.index));
        for item in removed {
            let is_needed = match self.kind {
                ResourceKind::Array => item.index < needed_length,
                ResourceKind::Plurals | ResourceKind::String => item.index == OTHER,
            };
            if is_needed {
                editor.mark_as_stand_in(item.element);
            } else {
                editor.remove(item.element);
            }
        }
    }
}
