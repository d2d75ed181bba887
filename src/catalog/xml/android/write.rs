//! Edits to a file of resources.
//!
//! An app crashes on a plural without `other` and on an array that is too short, so such gaps are
//! filled with the source's text, marked as a stand-in.

use std::collections::{BTreeMap, HashMap};

use super::resources::{Kind, Platform, Resource, Resources};
use super::text;
use crate::catalog::xml::editor::{Editor, Position, stand_in};
use crate::catalog::xml::keys::rank;
use crate::catalog::xml::markup::{check_characters, start_tag};
use crate::catalog::xml::node::{self, Node, missing_namespaces, stand_in_mark, unwritable};
use crate::catalog::{CatalogError, Edit};
use crate::message::plural::CATEGORIES;

const OTHER: usize = CATEGORIES.len() - 1;

/// The edits to one resource, by the place of their item.
struct ResourceEdits<'a> {
    platform: Platform,
    kind: Kind,
    name: &'a str,
    target: Option<&'a Resource<'a>>,
    source: Option<&'a Resource<'a>>,
    edits: BTreeMap<usize, &'a Edit<'a>>,
}

pub fn edited<'a>(
    target: &'a Resources<'a>,
    source: &'a Resources<'a>,
    edits: &'a [Edit<'a>],
) -> Result<String, CatalogError> {
    let platform = target.platform;
    let (mut changes, mut indexes) = (Vec::new(), HashMap::new());
    for edit in edits {
        let (kind, name, place) = locate(edit.key, [target, source]);
        let index = *indexes.entry((kind, name)).or_insert_with(|| {
            let (target, source) = (target.get(kind, name), source.get(kind, name));
            changes.push(ResourceEdits {
                platform,
                kind,
                name,
                target,
                source,
                edits: BTreeMap::new(),
            });
            changes.len() - 1
        });
        changes[index].edits.insert(place, edit);
    }
    let mut editor = Editor::new(target.root, source.root);
    for change in &changes {
        change.make(&mut editor, target.root)?;
    }
    editor.finish()
}

fn locate<'a>(key: &'a str, files: [&Resources; 2]) -> (Kind, &'a str, usize) {
    let form = || {
        let (name, quantity) = key.strip_suffix(']')?.rsplit_once('[')?;
        Some((Kind::Plurals, name, rank(quantity)?))
    };
    let array_item = || {
        let (name, index) = key.rsplit_once('.')?;
        let index: usize = index.parse().ok()?;
        let mut arrays = files.iter().filter_map(|file| file.get(Kind::Array, name));
        let exists = arrays.any(|array| array.items.get(index).is_some_and(|item| item.0 == key));
        exists.then_some((Kind::Array, name, index))
    };
    form().or_else(array_item).unwrap_or((Kind::String, key, 0))
}

impl<'a> ResourceEdits<'a> {
    fn make(&self, editor: &mut Editor<'a>, root: Node<'a>) -> Result<(), CatalogError> {
        let mut additions = BTreeMap::new();
        for (&place, edit) in &self.edits {
            let Some(value) = edit.value else { continue };
            match self.target.and_then(|target| Some((target, target.item(place)?))) {
                Some((target, item)) if !target.is_translatable(item) => {
                    return Err(unwritable(item, edit.key, "it is marked translatable=\"false\""));
                }
                Some((_, item)) => self.set(editor, item, place, edit.key, value)?,
                None => {
                    additions.insert(place, self.new_item(root, place, edit.key, value)?);
                }
            }
        }
        if additions.is_empty() {
            self.remove(editor, false);
            return Ok(());
        }
        self.remove(editor, true);
        self.fill_gaps(root, &mut additions)?;
        let parent = match (self.target, self.kind) {
            (Some(target), _) => Position::In(target.element),
            (None, Kind::String) => Position::In(root),
            (None, Kind::Plurals) => editor.open(Position::In(root), "plurals", &self.attributes()),
            (None, Kind::Array) => {
                editor.open(Position::In(root), "string-array", &self.attributes())
            }
        };
        for (place, xml) in additions {
            let plurals = self.target.filter(|_| self.kind == Kind::Plurals);
            let later = plurals.and_then(|plurals| plurals.places().find(|(at, _)| *at > place));
            editor.add(later.map_or(parent, |(_, item)| Position::Before(item)), xml);
        }
        Ok(())
    }

    fn set(
        &self,
        editor: &mut Editor,
        item: Node<'a>,
        place: usize,
        key: &str,
        value: &str,
    ) -> Result<(), CatalogError> {
        if stand_in_mark(item).is_none() && self.platform.decode(item)? == value {
            return Ok(());
        }
        // Where the source has no tags, the target's own way of storing them is kept.
        let is_telling = |model: &Node| {
            text::is_reference(*model)
                || self.platform.decode(*model).is_ok_and(|it| it.contains('<'))
        };
        let model = self.model(place).filter(is_telling).unwrap_or(item);
        let xml = self
            .platform
            .encode(value, Some(model))
            .map_err(|cause| unwritable(item, key, cause))?;
        for (name, uri) in missing_namespaces(&xml, model, item) {
            editor.set_attribute(item, &name, uri);
        }
        if self.kind == Kind::String && self.platform.needs_formatted_false(value) {
            editor.set_attribute(item, "formatted", "false");
        }
        editor.set_content(item, &xml);
        Ok(())
    }

    fn new_item(
        &self,
        root: Node,
        place: usize,
        key: &str,
        value: &str,
    ) -> Result<String, CatalogError> {
        let model = self.model(place);
        let xml = check_characters(key).and_then(|()| self.platform.encode(value, model));
        let xml = xml.map_err(|cause| unwritable(root, key, cause))?;
        let (name, mut attributes) = match self.kind {
            Kind::String => ("string", self.attributes()),
            Kind::Plurals => ("item", vec![("quantity".into(), CATEGORIES[place])]),
            Kind::Array => ("item", Vec::new()),
        };
        let is_unformatted = model.and_then(|model| model.attribute("formatted")) == Some("false");
        if self.kind == Kind::String
            && (is_unformatted || self.platform.needs_formatted_false(value))
        {
            attributes.push(("formatted".into(), "false"));
        }
        attributes.extend(model.iter().flat_map(|&model| missing_namespaces(&xml, model, root)));
        Ok(format!("{}{xml}</{name}>", start_tag(name, &attributes)))
    }

    /// The source's item that the one at `place` is translated from.
    fn model(&self, place: usize) -> Option<Node<'a>> {
        let source = self.source?;
        let other = || source.item(OTHER).or(source.items.last().map(|(_, item)| *item));
        source.item(place).or_else(|| other().filter(|_| self.kind == Kind::Plurals))
    }

    fn attributes(&self) -> Vec<(String, &'a str)> {
        let Some(source) = self.source else { return vec![("name".into(), self.name)] };
        let mut attributes = node::attributes(source.element);
        attributes.retain(|(name, _)| name == "name" || name == "product");
        attributes
    }

    fn fill_gaps(
        &self,
        root: Node,
        additions: &mut BTreeMap<usize, String>,
    ) -> Result<(), CatalogError> {
        for (place, model) in self.source.iter().flat_map(|source| source.places()) {
            let is_needed = self.kind == Kind::Array || place == OTHER;
            let exists = self.target.is_some_and(|target| target.item(place).is_some());
            if is_needed && !exists && !additions.contains_key(&place) {
                let copy = self.new_item(root, place, self.name, &self.platform.decode(model)?)?;
                additions.insert(place, stand_in(&copy));
            }
        }
        Ok(())
    }

    fn remove(&self, editor: &mut Editor, is_growing: bool) {
        let Some(target) = self.target else { return };
        let is_removed = |&(place, item): &(usize, Node)| {
            target.is_translatable(item)
                && self.edits.get(&place).is_some_and(|it| it.value.is_none())
        };
        let is_stand_in = |&(place, item): &(usize, Node)| {
            stand_in_mark(item).is_some() && !self.edits.contains_key(&place)
        };
        if !target.places().any(|it| is_removed(&it)) {
            return;
        }
        let last_kept = target.places().filter(|it| !is_removed(it) && !is_stand_in(it)).last();
        if last_kept.is_none() && !is_growing {
            return editor.remove(target.element);
        }
        let array_length = self.source.map_or(0, |source| source.items.len());
        for (place, item) in target.places().filter(is_removed) {
            let is_needed = match self.kind {
                Kind::Array => {
                    place < array_length || last_kept.is_some_and(|(last, _)| place < last)
                }
                _ => place == OTHER,
            };
            if is_needed { editor.mark_as_stand_in(item) } else { editor.remove(item) }
        }
    }
}
