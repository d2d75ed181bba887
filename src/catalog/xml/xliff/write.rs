//! Edits to an XLIFF document. A unit that it lacks is copied from the source, with its place.

use std::collections::{HashMap, HashSet};

use super::text;
use super::units::{
    REVIEW_STATE, REVIEW_SUB_STATE, Segment, Unit, Units, identity, is_container, is_version_2,
};
use crate::catalog::xml::editor::{Editor, Position};
use crate::catalog::xml::markup;
use crate::catalog::xml::node::{self, Node, child, elements, missing_namespaces, unwritable};
use crate::catalog::{CatalogError, Edit, Mark};

type Attributes<'a> = Vec<(String, &'a str)>;

pub struct Writer<'a> {
    target: &'a Units<'a>,
    source: &'a Units<'a>,
    language: &'a str,
    is_source: bool,
    /// Whether a new target says its state, as others in these documents do.
    uses_states: bool,
    editor: Editor<'a>,
    /// The target's files, bodies and groups, by their parent, name and identity.
    containers: HashMap<(Node<'a>, &'a str, &'a str), Node<'a>>,
    /// Where the children of each of the source's containers go.
    slots: HashMap<Node<'a>, Position<'a>>,
    /// The XML for each segment of the source that is new to the target.
    new_targets: HashMap<Node<'a>, String>,
}

impl<'a> Writer<'a> {
    pub fn new(target: &'a Units, source: &'a Units, language: &'a str, is_source: bool) -> Self {
        let mut segments = target.list.iter().chain(&source.list).flat_map(|unit| &unit.segments);
        let uses_states =
            segments.any(|it| it.state_holder().is_some_and(|it| it.has_attribute("state")));
        let containers = target.root.descendants().filter(|&element| is_container(element));
        let containers = containers
            .filter_map(|it| Some(((it.parent()?, node::name(it), identity(it)), it)))
            .collect();
        let mut slots = HashMap::from([(source.root, Position::In(target.root))]);
        // Tools name a lone file after its own path, which differs for each locale.
        if let (Some(theirs), Some(ours)) = (lone_file(source.root), lone_file(target.root)) {
            slots.insert(theirs, Position::In(ours));
        }
        let (editor, new_targets) = (Editor::new(target.root, source.root), HashMap::new());
        Self {
            target,
            source,
            language,
            is_source,
            uses_states,
            editor,
            containers,
            slots,
            new_targets,
        }
    }

    pub fn make(mut self, edits: &[Edit]) -> Result<String, CatalogError> {
        let (mut removed, mut new_ids, mut has_written) = (HashSet::new(), Vec::new(), false);
        for &Edit { key, value } in edits {
            let (found, original) = (self.target.get(key), self.source.get(key));
            let Some(value) = value else {
                removed.extend(found.map(|(unit, place)| unit.segments[place].element));
                continue;
            };
            let found = match (found, original) {
                (None, Some((original, place))) => self.counterpart(original).map(|it| (it, place)),
                _ => found,
            };
            let refuse = |cause: &str| {
                unwritable(found.map_or(self.target.root, |(unit, _)| unit.element), key, cause)
            };
            let original_segment = original.map(|(unit, place)| &unit.segments[place]);
            match (found, original) {
                (Some((unit, _)), _) if !unit.is_translatable() => {
                    return Err(refuse("its unit is marked translate=\"no\""));
                }
                (Some((ours, _)), Some((theirs, _)))
                    if ours.segments.len() != theirs.segments.len() =>
                {
                    return Err(refuse("its unit has other segments than the source's"));
                }
                (Some((unit, place)), _) if unit.segments[place].value(self.is_source) == value => {
                    continue;
                }
                (Some((unit, place)), _) => {
                    self.set(&unit.segments[place], original_segment, value)
                        .map_err(|it| refuse(&it))?;
                }
                (None, Some((unit, place))) => {
                    let segment = &unit.segments[place];
                    let xml = text::encode(value, segment.original()).map_err(|it| refuse(&it))?;
                    self.new_targets.insert(segment.element, xml);
                    new_ids.push(unit.id.as_str());
                }
                (None, None) => return Err(refuse("the source has no such unit")),
            }
            has_written = true;
        }
        self.remove(&removed);
        self.add_units(new_ids);
        let root = self.target.root;
        if has_written && is_version_2(root) && !root.has_attribute("trgLang") {
            // 2.0 allows no <target> without it.
            self.editor.set_attribute(root, "trgLang", self.language);
        }
        self.editor.finish()
    }

    /// The target's unit for one of the source's, whatever its key is there.
    fn counterpart(&self, original: &Unit) -> Option<&'a Unit<'a>> {
        let (target, id) = (self.target, &original.id);
        let is_shared = self.source.with_id(id).len() > 1;
        if target.with_id(id).len() > 1 {
            let key = format!("{}:{id}", original.file);
            return target.get(&key).or(target.get(&(key + "#0"))).map(|(unit, _)| unit);
        }
        target.with_id(id).find(|unit| !is_shared || unit.file == original.file)
    }

    fn set(
        &mut self,
        segment: &Segment<'a>,
        original: Option<&Segment>,
        value: &str,
    ) -> Result<(), String> {
        let model = original.map_or(segment.source, Segment::original);
        let xml = text::encode(value, model)?;
        // The unit must say what its target now translates.
        let source = original.map(|original| node::inner_xml(original.source));
        let source = source.filter(|source| *source != node::inner_xml(segment.source));
        if let Some(source) = &source {
            self.editor.set_content(segment.source, source);
        }
        let written = xml.clone() + &source.unwrap_or_default();
        for (name, uri) in missing_namespaces(&written, model, segment.element) {
            self.editor.set_attribute(segment.element, &name, uri);
        }
        if segment.element.has_attribute("approved") {
            self.editor.set_attribute(segment.element, "approved", "no");
        }
        if let Some(holder) = segment.state_holder().filter(|it| it.has_attribute("state")) {
            set_translated(&mut self.editor, holder);
        }
        match segment.target {
            Some(target) => self.editor.set_content(target, &xml),
            None => {
                let before = child(segment.element, "seg-source").unwrap_or(segment.source);
                self.editor.add(Position::After(before), self.new_target(segment.source, &xml));
            }
        }
        Ok(())
    }

    fn new_target(&self, source: Node, xml: &str) -> String {
        let name = node::qualified_name(source).replace("source", "target");
        let mut attributes = node::attributes(source);
        attributes.retain(|(name, _)| name == "xml:space" || name.starts_with("xmlns"));
        if self.uses_states && !is_version_2(self.target.root) {
            attributes.push(("state".into(), "translated"));
        }
        markup::element(&name, &attributes, xml)
    }

    /// A unit goes only if no other key would change with it. Otherwise its targets go.
    fn remove(&mut self, removed: &HashSet<Node>) {
        for unit in self.target.list.iter().filter(|unit| unit.is_translatable()) {
            let gone: Vec<_> =
                unit.segments.iter().filter(|it| removed.contains(&it.element)).collect();
            let is_whole = !gone.is_empty() && gone.len() == unit.segments.len();
            if is_whole && self.target.with_id(&unit.id).len() == 1 {
                self.editor.remove(unit.element);
                continue;
            }
            for segment in gone {
                segment.target.into_iter().for_each(|target| self.editor.remove(target));
                if segment.element.has_attribute("state") {
                    self.editor.set_attribute(segment.element, "state", "initial");
                    self.editor.remove_attribute(segment.element, "subState");
                }
            }
        }
    }

    /// Units that share an id are added together, so that they have the keys they have in the source.
    fn add_units(&mut self, ids: Vec<&str>) {
        let (source, mut seen) = (self.source, HashSet::new());
        for unit in ids.into_iter().filter(|id| seen.insert(*id)).flat_map(|id| source.with_id(id))
        {
            if self.counterpart(unit).is_some() {
                continue;
            }
            let mut attributes = self.attributes(unit.element);
            if !unit.element.has_attribute("id") && !unit.element.has_attribute("resname") {
                attributes.push(("id".into(), &unit.id));
            }
            let slot = self.slot_of_parent(unit.element);
            self.copy(unit.element, &attributes, slot);
        }
    }

    fn copy(&mut self, element: Node<'a>, attributes: &Attributes, slot: Position<'a>) {
        let inside = self.editor.open(slot, node::qualified_name(element), attributes);
        for part in elements(element) {
            let mut attributes = node::attributes(part);
            match node::name(part) {
                "target" | "alt-trans" | "seg-source" => {}
                "segment" => {
                    attributes.retain(|(name, _)| name != "state" && name != "subState");
                    if self.uses_states && self.new_targets.contains_key(&part) {
                        attributes.push(("state".into(), "translated"));
                    }
                    self.copy(part, &attributes, inside);
                }
                "ignorable" | "notes" | "context-group" | "originalData" => {
                    self.copy(part, &attributes, inside);
                }
                name => {
                    let xml = node::inner_xml(part);
                    self.editor.add(
                        inside,
                        markup::element(node::qualified_name(part), &attributes, &xml),
                    );
                    if let Some(xml) = self.new_targets.get(&element).filter(|_| name == "source") {
                        self.editor.add(inside, self.new_target(part, xml));
                    }
                }
            }
        }
    }

    /// Where the target keeps what the source keeps beside `element`. It is made if need be.
    fn slot_of_parent(&mut self, element: Node<'a>) -> Position<'a> {
        let container = element.parent_element().unwrap_or(self.source.root);
        if let Some(&slot) = self.slots.get(&container) {
            return slot;
        }
        let (outer, name) = (self.slot_of_parent(container), node::name(container));
        let existing = match outer {
            Position::In(parent) => {
                self.containers.get(&(parent, name, identity(container))).copied()
            }
            _ => None,
        };
        let slot = existing.map(Position::In).unwrap_or_else(|| {
            let mut attributes = self.attributes(container);
            if name == "file" && !is_version_2(self.source.root) {
                attributes.push(("target-language".into(), self.language));
            }
            self.editor.open(outer, node::qualified_name(container), &attributes)
        });
        self.slots.insert(container, slot);
        slot
    }

    /// For a copy of `element`: less what speaks of the source's own targets, and with the
    /// namespaces that it inherits.
    fn attributes(&self, element: Node<'a>) -> Attributes<'a> {
        let mut attributes = node::attributes(element);
        attributes.retain(|(name, _)| {
            !["approved", "target-language", "phase-name"].contains(&name.as_str())
        });
        let mut inherited = missing_namespaces(node::bytes(element), element, self.target.root);
        inherited.retain(|(name, _)| attributes.iter().all(|(own, _)| own != name));
        attributes.extend(inherited);
        attributes
    }
}

fn lone_file<'a>(root: Node<'a>) -> Option<Node<'a>> {
    child(root, "file").filter(|_| node::children(root, "file").count() == 1)
}

/// Sets or clears the mark for review on a segment that has a translation.
pub fn set_review_mark(editor: &mut Editor, segment: &Segment, is_marked: bool) {
    let Some(holder) = segment.state_holder() else { return };
    if is_marked == (segment.mark() == Some(Mark::NeedsReview)) {
        return;
    }
    if !is_marked {
        set_translated(editor, holder);
    } else if node::name(holder) == "segment" {
        editor.set_attribute(holder, "state", "translated");
        editor.set_attribute(holder, "subState", REVIEW_SUB_STATE);
    } else {
        editor.set_attribute(holder, "state", REVIEW_STATE);
    }
}

/// XLIFF 2 asks whoever changes a state to drop the `subState` that refined the old one.
fn set_translated(editor: &mut Editor, state_holder: Node) {
    editor.set_attribute(state_holder, "state", "translated");
    editor.remove_attribute(state_holder, "subState");
}
