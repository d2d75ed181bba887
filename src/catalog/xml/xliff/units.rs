//! The units of one document, by their keys.
//!
//! A unit's key is its id. Where two `<file>` elements share an id it is `file:id`, and where a
//! unit has several segments each is `id#0`, `id#1` and so on.

use std::collections::HashMap;

use super::text;
use crate::catalog::limits::KeyBudget;
use crate::catalog::xml::node::{self, XmlNode, child, children, elements, invalid};
use crate::catalog::{CatalogError, Mark};

/// The states in which a target holds no translation, but often a copy of the source.
const UNTRANSLATED_STATES: [&str; 3] = ["new", "needs-translation", "initial"];

/// XLIFF 1.2's state for a translation that waits for review.
pub const REVIEW_STATE: &str = "needs-review-translation";
/// XLIFF 2 has no such state, and leaves it to a tool's own `subState`, which needs a prefix.
pub const REVIEW_SUB_STATE: &str = "mt:needs-review-translation";

/// One source text with its translation.
pub struct Segment<'a> {
    pub key: String,
    /// The `<segment>`, or in 1.2 the `<trans-unit>`.
    pub element: XmlNode<'a>,
    pub source: XmlNode<'a>,
    pub target: Option<XmlNode<'a>>,
}

/// A `<unit>`, or in 1.2 a `<trans-unit>`, which is its own only segment.
pub struct Unit<'a> {
    pub element: XmlNode<'a>,
    pub id: String,
    /// What names its `<file>`.
    pub file: &'a str,
    pub segments: Vec<Segment<'a>>,
}

/// All units of one document.
pub struct Units<'a> {
    pub root: XmlNode<'a>,
    pub list: Vec<Unit<'a>>,
    /// The indexes in `list` of the units of each id.
    by_id: HashMap<String, Vec<usize>>,
    by_key: HashMap<String, SegmentIndex>,
}

struct SegmentIndex {
    unit: usize,
    segment: usize,
}

/// A segment, together with its unit.
#[derive(Clone, Copy)]
pub struct UnitSegment<'a> {
    pub unit: &'a Unit<'a>,
    pub index: usize,
}

impl<'a> UnitSegment<'a> {
    /// The segment itself.
    pub fn segment(self) -> &'a Segment<'a> {
        &self.unit.segments[self.index]
    }
}

/// Whether the document of this `root` is XLIFF 2.x, and not 1.2.
pub fn is_version_2(root: XmlNode) -> bool {
    root.attribute("version").is_some_and(|version| version.starts_with('2'))
}

/// What tells a file or a group from its siblings.
pub fn identity<'a>(container: XmlNode<'a>) -> &'a str {
    ["id", "original", "resname", "name"]
        .iter()
        .find_map(|&it| container.attribute(it))
        .unwrap_or("")
}

/// Whether `element` is one that holds units.
pub fn is_container(element: XmlNode) -> bool {
    matches!(node::name(element), "file" | "body" | "group")
}

impl<'a> Units<'a> {
    /// The units under `root`. A key that is there twice is an error.
    pub fn of(root: XmlNode<'a>) -> Result<Self, CatalogError> {
        let mut list = Vec::new();
        collect(root, "", &mut list);
        let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
        for (index, unit) in list.iter().enumerate() {
            by_id.entry(unit.id.clone()).or_default().push(index);
        }
        let mut by_key = HashMap::new();
        let mut budget = KeyBudget::default();
        for (unit_index, unit) in list.iter_mut().enumerate() {
            let is_shared = by_id.get(&unit.id).is_some_and(|units| units.len() > 1);
            unit.name_segments(is_shared, &mut budget)?;
            for (index, segment) in unit.segments.iter().enumerate() {
                let index = SegmentIndex { unit: unit_index, segment: index };
                if by_key.insert(segment.key.clone(), index).is_some() {
                    return Err(invalid(
                        unit.element,
                        format!("two units have the id \"{}\"", unit.id),
                    ));
                }
            }
        }
        Ok(Self { root, list, by_id, by_key })
    }

    /// The segment that has `key`.
    pub fn get(&self, key: &str) -> Option<UnitSegment<'_>> {
        let index = self.by_key.get(key)?;
        Some(UnitSegment { unit: &self.list[index.unit], index: index.segment })
    }

    /// The segments of all units.
    pub fn segments(&self) -> impl Iterator<Item = &Segment<'a>> {
        self.list.iter().flat_map(|unit| &unit.segments)
    }

    /// The units that have this id. There is at most one in each `<file>`.
    pub fn with_id(&self, id: &str) -> impl ExactSizeIterator<Item = &Unit<'a>> {
        let indexes = self.by_id.get(id).map_or(&[][..], Vec::as_slice);
        indexes.iter().map(|&index| &self.list[index])
    }
}

fn is_blank(element: XmlNode) -> bool {
    node::content(element).trim().is_empty()
}

/// Appends the units in `container`, at any depth. Their segments have no keys yet.
fn collect<'a>(container: XmlNode<'a>, file: &'a str, units: &mut Vec<Unit<'a>>) {
    for element in elements(container) {
        let holders = match node::name(element) {
            "trans-unit" => vec![element],
            "unit" => children(element, "segment").collect(),
            name => {
                if is_container(element) {
                    collect(element, if name == "file" { identity(element) } else { file }, units);
                }
                continue;
            }
        };
        let segment = |element| {
            let (source, target) = (child(element, "source")?, child(element, "target"));
            Some(Segment { key: String::new(), element, source, target })
        };
        let id = element.attribute("id").or(element.attribute("resname"));
        let id = id.map_or_else(|| format!("unit-{}", units.len()), str::to_owned);
        let segments = holders.into_iter().filter_map(segment).collect();
        units.push(Unit { element, id, file, segments });
    }
}

impl Unit<'_> {
    /// Gives each segment its key. `is_id_shared` says that a unit in another `<file>` has this id.
    fn name_segments(
        &mut self,
        is_id_shared: bool,
        budget: &mut KeyBudget,
    ) -> Result<(), CatalogError> {
        let key = if is_id_shared { format!("{}:{}", self.file, self.id) } else { self.id.clone() };
        // Each segment repeats the key and the notes.
        let notes = child(self.element, "notes").map_or(0, |notes| notes.range().len());
        let count = self.segments.len();
        budget
            .spend(key.len() + notes, count.max(1))
            .map_err(|cause| invalid(self.element, cause))?;
        for (index, segment) in self.segments.iter_mut().enumerate() {
            segment.key = if count > 1 { format!("{key}#{index}") } else { key.clone() };
        }
        Ok(())
    }

    /// Whether the nearest `translate` attribute around it, if there is one, allows translating.
    pub fn is_translatable(&self) -> bool {
        self.element.ancestors().find_map(|it| it.attribute("translate")) != Some("no")
    }

    /// The `maxwidth` of the unit or of a group around it, unless that counts something other than
    /// characters. The standard's default is pixels, but tools that name no unit mean characters.
    pub fn max_length(&self) -> Option<usize> {
        let inherited = |name| self.element.ancestors().find_map(|it| it.attribute(name));
        if !matches!(inherited("size-unit"), None | Some("char" | "glyph")) {
            return None;
        }
        inherited("maxwidth")?.trim().parse().ok().filter(|&length| length > 0)
    }

    /// Its first note for translators.
    pub fn note(&self) -> Option<String> {
        node::note(child(child(self.element, "notes").unwrap_or(self.element), "note")?)
    }
}

impl<'a> Segment<'a> {
    /// The text that counts as this segment's in a source, or as its translation in a target.
    pub fn value(&self, is_source: bool) -> String {
        if is_source {
            node::inner_xml(self.wording())
        } else if self.mark() == Some(Mark::New) {
            String::new()
        } else {
            self.target_text()
        }
    }

    /// What its `<target>` holds, in whatever state.
    pub fn target_text(&self) -> String {
        match self.target {
            Some(target) if !is_blank(target) || is_blank(self.source) => text::decode(target),
            _ => String::new(),
        }
    }

    /// What its state says of its translation.
    pub fn mark(&self) -> Option<Mark> {
        let holder = self.state_holder()?;
        let state = holder.attribute("state")?;
        if UNTRANSLATED_STATES.contains(&state) {
            return Some(Mark::New);
        }
        let needs_review = state.starts_with("needs-")
            || (state == "translated" && holder.attribute("subState") == Some(REVIEW_SUB_STATE));
        needs_review.then_some(Mark::NeedsReview)
    }

    /// The element that holds its words, when its file is the source. Where `<source>` is only a
    /// name, as in Symfony, that is `<target>`.
    pub fn wording(&self) -> XmlNode<'a> {
        self.target.filter(|&target| !is_blank(target)).unwrap_or(self.source)
    }

    /// The element on which the state belongs.
    pub fn state_holder(&self) -> Option<XmlNode<'a>> {
        if node::name(self.element) == "segment" { Some(self.element) } else { self.target }
    }
}
