//! Edits to an XLIFF document. A unit that it lacks is copied from the source, into the same file
//! and groups.

use std::collections::{HashMap, HashSet};

use super::text;
use super::units::{
    REVIEW_STATE, REVIEW_SUB_STATE, Segment, Unit, UnitSegment, Units, identity, is_container,
    is_version_2,
};
use crate::catalog::xml::editor::{Editor, InsertionPoint};
use crate::catalog::xml::markup::{self, XmlAttribute, attribute};
use crate::catalog::xml::node::{
    self, XmlNode, child, children, elements, missing_namespaces, unwritable,
};
use crate::catalog::{CatalogError, Edit, Mark};

/// Makes one list of edits to a document.
pub struct Writer<'a> {
    target: &'a Units<'a>,
    source: &'a Units<'a>,
    language: &'a str,
    /// Whether the document that is edited is the source itself.
    is_source: bool,
    /// Whether a new target says its state, as others in these documents do.
    uses_states: bool,
    editor: Editor<'a>,
    has_written: bool,
    /// The target's files, bodies and groups.
    containers: HashMap<ContainerKey<'a>, XmlNode<'a>>,
    /// Where the children of each of the source's containers go.
    destinations: HashMap<XmlNode<'a>, InsertionPoint<'a>>,
    /// The ids of the source's units that the target lacks and needs.
    new_ids: Vec<&'a str>,
    /// The translation, as XML, for each segment of those units that has one.
    new_targets: HashMap<XmlNode<'a>, String>,
}

/// What a container is looked up by.
#[derive(PartialEq, Eq, Hash)]
struct ContainerKey<'a> {
    parent: XmlNode<'a>,
    name: &'a str,
    identity: &'a str,
}

impl<'a> ContainerKey<'a> {
    /// The key of a container like `container` inside `parent`.
    fn new(parent: XmlNode<'a>, container: XmlNode<'a>) -> Self {
        Self { parent, name: node::name(container), identity: identity(container) }
    }
}

impl<'a> Writer<'a> {
    /// A writer for `target`, whose locale is `language`.
    pub fn new(target: &'a Units, source: &'a Units, language: &'a str, is_source: bool) -> Self {
        let mut holders =
            target.segments().chain(source.segments()).filter_map(Segment::state_holder);
        let mut containers = HashMap::new();
        for element in target.root.descendants().filter(|&element| is_container(element)) {
            if let Some(parent) = element.parent() {
                containers.insert(ContainerKey::new(parent, element), element);
            }
        }
        let mut destinations = HashMap::from([(source.root, InsertionPoint::In(target.root))]);
        // Tools name a lone file after its own path, which differs for each locale.
        if let (Some(in_source), Some(in_target)) = (lone_file(source.root), lone_file(target.root))
        {
            destinations.insert(in_source, InsertionPoint::In(in_target));
        }
        Self {
            target,
            source,
            language,
            is_source,
            uses_states: holders.any(|holder| holder.has_attribute("state")),
            editor: Editor::new(target.root, source.root),
            has_written: false,
            containers,
            destinations,
            new_ids: Vec::new(),
            new_targets: HashMap::new(),
        }
    }

    /// The target's text with `edits` made.
    pub fn write(mut self, edits: &[Edit]) -> Result<String, CatalogError> {
        let mut removed = HashSet::new();
        for &Edit { key, value } in edits {
            match value {
                Some(value) => self.set(key, value)?,
                None => removed.extend(self.target.get(key).map(|found| found.segment().element)),
            }
        }
        self.remove(&removed);
        self.add_units();
        // XLIFF 2 allows no <target> in a document that does not name its language.
        let root = self.target.root;
        if self.has_written && is_version_2(root) && !root.has_attribute("trgLang") {
            self.editor.set_attribute(root, "trgLang", self.language);
        }
        self.editor.finish()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), CatalogError> {
        let in_source = self.source.get(key);
        let in_target = self.target.get(key).or_else(|| {
            let UnitSegment { unit, index } = in_source?;
            Some(UnitSegment { unit: self.counterpart(unit)?, index })
        });
        let written = match (in_target, in_source) {
            (Some(in_target), _) => self.change(in_target, in_source, value),
            (None, Some(in_source)) => self.plan_new_target(in_source, value),
            (None, None) => Err("the source has no such unit".into()),
        };
        let at = in_target.map_or(self.target.root, |found| found.unit.element);
        written.map_err(|cause| unwritable(at, key, cause))
    }

    /// The target's unit for one of the source's. Its key differs if only one of the documents has
    /// the id in several files.
    fn counterpart(&self, in_source: &Unit) -> Option<&'a Unit<'a>> {
        let (target, id) = (self.target, &in_source.id);
        if target.with_id(id).len() > 1 {
            let key = format!("{}:{id}", in_source.file);
            return target.get(&key).or(target.get(&(key + "#0"))).map(|found| found.unit);
        }
        let is_shared = self.source.with_id(id).len() > 1;
        target.with_id(id).find(|unit| !is_shared || unit.file == in_source.file)
    }

    fn change(
        &mut self,
        in_target: UnitSegment<'a>,
        in_source: Option<UnitSegment<'a>>,
        value: &str,
    ) -> Result<(), String> {
        if !in_target.unit.is_translatable() {
            return Err("its unit is marked translate=\"no\"".into());
        }
        if in_source.is_some_and(|it| it.unit.segments.len() != in_target.unit.segments.len()) {
            return Err("its unit has other segments than the source's".into());
        }
        let (segment, in_source) = (in_target.segment(), in_source.map(UnitSegment::segment));
        if segment.value(self.is_source) == value {
            return Ok(());
        }

        let model = in_source.map_or(segment.source, Segment::wording);
        let xml = text::encode(value, model)?;
        let mut all_new_xml = xml.clone();
        // The unit must say what its target now translates.
        if let Some(current) = in_source.map(|in_source| node::inner_xml(in_source.source))
            && current != node::inner_xml(segment.source)
        {
            self.editor.set_content(segment.source, &current);
            all_new_xml += &current;
        }
        for declaration in missing_namespaces(&all_new_xml, model, segment.element) {
            self.editor.set_attribute(segment.element, &declaration.name, declaration.value);
        }
        self.reset_state(segment);
        if let Some(target) = segment.target {
            self.editor.set_content(target, &xml);
        } else {
            let before = child(segment.element, "seg-source").unwrap_or(segment.source);
            self.editor
                .add(InsertionPoint::After(before), self.target_element(segment.source, &xml));
        }
        self.has_written = true;
        Ok(())
    }

    /// A new text is translated, but nobody has approved it.
    fn reset_state(&mut self, segment: &Segment) {
        if segment.element.has_attribute("approved") {
            self.editor.set_attribute(segment.element, "approved", "no");
        }
        if let Some(holder) = segment.state_holder()
            && holder.has_attribute("state")
        {
            set_translated(&mut self.editor, holder);
        }
    }

    fn plan_new_target(&mut self, in_source: UnitSegment<'a>, value: &str) -> Result<(), String> {
        let segment = in_source.segment();
        self.new_targets.insert(segment.element, text::encode(value, segment.wording())?);
        self.new_ids.push(&in_source.unit.id);
        self.has_written = true;
        Ok(())
    }

    /// A `<target>` around `xml`, with the prefix and the white-space handling of its `source`.
    fn target_element(&self, source: XmlNode, xml: &str) -> String {
        let name = node::qualified_name(source).replace("source", "target");
        let mut attributes = node::attributes(source);
        attributes.retain(|it| it.name == "xml:space" || it.name.starts_with("xmlns"));
        if self.uses_states && !is_version_2(self.target.root) {
            attributes.push(attribute("state", "translated"));
        }
        markup::element(&name, &attributes, xml)
    }

    /// Removes these segments. A unit goes as a whole only if no other key would change with it.
    /// Otherwise only its targets go.
    fn remove(&mut self, segments: &HashSet<XmlNode>) {
        for unit in self.target.list.iter().filter(|unit| unit.is_translatable()) {
            let is_removed = |segment: &&Segment| segments.contains(&segment.element);
            let removed: Vec<_> = unit.segments.iter().filter(is_removed).collect();
            let is_whole = !removed.is_empty() && removed.len() == unit.segments.len();
            if is_whole && self.target.with_id(&unit.id).len() == 1 {
                self.editor.remove(unit.element);
                continue;
            }
            for segment in removed {
                if let Some(target) = segment.target {
                    self.editor.remove(target);
                }
                if segment.element.has_attribute("state") {
                    self.editor.set_attribute(segment.element, "state", "initial");
                    self.editor.remove_attribute(segment.element, "subState");
                }
            }
        }
    }

    /// Units that share an id are added together, so that they have the keys they have in the
    /// source.
    fn add_units(&mut self) {
        let source = self.source;
        let mut seen = HashSet::new();
        let mut ids = std::mem::take(&mut self.new_ids);
        ids.retain(|id| seen.insert(*id));
        for unit in ids.into_iter().flat_map(|id| source.with_id(id)) {
            if self.counterpart(unit).is_some() {
                continue;
            }
            let mut attributes = self.copied_attributes(unit.element);
            if !unit.element.has_attribute("id") && !unit.element.has_attribute("resname") {
                attributes.push(attribute("id", &unit.id));
            }
            let point = self.destination_of(unit.element);
            self.copy(unit.element, &attributes, point);
        }
    }

    /// Copies a unit of the source, or a part of one, with the new targets in place of its own.
    fn copy(
        &mut self,
        element: XmlNode<'a>,
        attributes: &[XmlAttribute],
        point: InsertionPoint<'a>,
    ) {
        let inside = self.editor.open(point, node::qualified_name(element), attributes);
        for part in elements(element) {
            let mut attributes = node::attributes(part);
            match node::name(part) {
                "target" | "alt-trans" | "seg-source" => {}
                "segment" => {
                    attributes.retain(|it| it.name != "state" && it.name != "subState");
                    if self.uses_states && self.new_targets.contains_key(&part) {
                        attributes.push(attribute("state", "translated"));
                    }
                    self.copy(part, &attributes, inside);
                }
                "ignorable" | "notes" | "context-group" | "originalData" => {
                    self.copy(part, &attributes, inside);
                }
                name => {
                    let content = node::inner_xml(part);
                    let copy = markup::element(node::qualified_name(part), &attributes, &content);
                    self.editor.add(inside, copy);
                    if name == "source"
                        && let Some(xml) = self.new_targets.get(&element)
                    {
                        self.editor.add(inside, self.target_element(part, xml));
                    }
                }
            }
        }
    }

    /// Where a copy of the source's `element` goes. The containers around it are added if need be.
    fn destination_of(&mut self, element: XmlNode<'a>) -> InsertionPoint<'a> {
        let container = element.parent_element().unwrap_or(self.source.root);
        if let Some(&known) = self.destinations.get(&container) {
            return known;
        }
        let outer = self.destination_of(container);
        let point = if let InsertionPoint::In(parent) = outer
            && let Some(&existing) = self.containers.get(&ContainerKey::new(parent, container))
        {
            InsertionPoint::In(existing)
        } else {
            let mut attributes = self.copied_attributes(container);
            if node::name(container) == "file" && !is_version_2(self.source.root) {
                attributes.push(attribute("target-language", self.language));
            }
            self.editor.open(outer, node::qualified_name(container), &attributes)
        };
        self.destinations.insert(container, point);
        point
    }

    /// The attributes for a copy of `element`: without those that are about the source's own
    /// targets, and with the namespaces that it inherits.
    fn copied_attributes(&self, element: XmlNode<'a>) -> Vec<XmlAttribute<'a>> {
        let mut attributes = node::attributes(element);
        attributes.retain(|it| !matches!(&*it.name, "approved" | "target-language" | "phase-name"));
        for inherited in missing_namespaces(node::bytes(element), element, self.target.root) {
            if attributes.iter().all(|own| own.name != inherited.name) {
                attributes.push(inherited);
            }
        }
        attributes
    }
}

/// The document's `<file>`, if it has just one.
fn lone_file<'a>(root: XmlNode<'a>) -> Option<XmlNode<'a>> {
    let mut files = children(root, "file");
    match (files.next(), files.next()) {
        (only, None) => only,
        _ => None,
    }
}

/// Sets or clears the mark for review on a segment that has a translation.
pub fn set_review_mark(editor: &mut Editor, segment: &Segment, is_marked: bool) {
    let Some(holder) = segment.state_holder() else { return };
    let was_marked = segment.mark() == Some(Mark::NeedsReview);
    if is_marked == was_marked {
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
fn set_translated(editor: &mut Editor, state_holder: XmlNode) {
    editor.set_attribute(state_holder, "state", "translated");
    editor.remove_attribute(state_holder, "subState");
}
