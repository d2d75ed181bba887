//! The units of one document, by their keys.

use std::collections::HashMap;

use super::text;
use crate::catalog::xml::keys::Budget;
use crate::catalog::xml::node::{self, Node, child, children, elements, invalid};
use crate::catalog::{CatalogError, Mark};

/// The states in which a target holds no translation, but often a copy of the source.
const UNTRANSLATED_STATES: [&str; 3] = ["new", "needs-translation", "initial"];

/// XLIFF 1.2's state for a translation that waits for review.
pub const REVIEW_STATE: &str = "needs-review-translation";
/// XLIFF 2 has no such state, and leaves it to a tool's own `subState`, which needs a prefix.
pub const REVIEW_SUB_STATE: &str = "mt:needs-review-translation";

pub struct Segment<'a> {
    pub key: String,
    /// The `<segment>`, or in 1.2 the `<trans-unit>`.
    pub element: Node<'a>,
    pub source: Node<'a>,
    pub target: Option<Node<'a>>,
}

pub struct Unit<'a> {
    pub element: Node<'a>,
    pub id: String,
    /// What names its `<file>`.
    pub file: &'a str,
    pub segments: Vec<Segment<'a>>,
}

pub struct Units<'a> {
    pub root: Node<'a>,
    pub list: Vec<Unit<'a>>,
    by_id: HashMap<String, Vec<usize>>,
    by_key: HashMap<String, (usize, usize)>,
}

pub fn is_version_2(root: Node) -> bool {
    root.attribute("version").is_some_and(|version| version.starts_with('2'))
}

/// What tells a file or a group from its siblings.
pub fn identity<'a>(container: Node<'a>) -> &'a str {
    ["id", "original", "resname", "name"]
        .iter()
        .find_map(|&it| container.attribute(it))
        .unwrap_or("")
}

pub fn is_container(element: Node) -> bool {
    matches!(node::name(element), "file" | "body" | "group")
}

impl<'a> Units<'a> {
    pub fn of(root: Node<'a>) -> Result<Self, CatalogError> {
        let mut list = Vec::new();
        collect(root, "", &mut list);
        let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
        for (index, unit) in list.iter().enumerate() {
            by_id.entry(unit.id.clone()).or_default().push(index);
        }
        let (mut by_key, mut budget) = (HashMap::new(), Budget::default());
        for (index, unit) in list.iter_mut().enumerate() {
            // An id need only be unique in its own <file>.
            let is_shared = by_id.get(&unit.id).is_some_and(|units| units.len() > 1);
            let note = child(unit.element, "notes").map_or(0, |notes| notes.range().len());
            let length = unit.id.len() + note + if is_shared { unit.file.len() } else { 0 };
            budget
                .spend(length, unit.segments.len().max(1))
                .map_err(|it| invalid(unit.element, it))?;
            let key =
                if is_shared { format!("{}:{}", unit.file, unit.id) } else { unit.id.clone() };
            let count = unit.segments.len();
            for (place, segment) in unit.segments.iter_mut().enumerate() {
                segment.key = if count > 1 { format!("{key}#{place}") } else { key.clone() };
                if by_key.insert(segment.key.clone(), (index, place)).is_some() {
                    let cause = format!("two units have the id \"{}\"", unit.id);
                    return Err(invalid(unit.element, cause));
                }
            }
        }
        Ok(Self { root, list, by_id, by_key })
    }

    /// The unit that has `key`, and the place of that segment in it.
    pub fn get(&self, key: &str) -> Option<(&Unit<'a>, usize)> {
        self.by_key.get(key).map(|&(index, place)| (&self.list[index], place))
    }

    pub fn with_id(&self, id: &str) -> impl ExactSizeIterator<Item = &Unit<'a>> {
        let indexes = self.by_id.get(id).map_or(&[][..], Vec::as_slice);
        indexes.iter().map(|&index| &self.list[index])
    }
}

fn is_blank(element: Node) -> bool {
    node::content(element).trim().is_empty()
}

fn collect<'a>(container: Node<'a>, file: &'a str, units: &mut Vec<Unit<'a>>) {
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

    pub fn note(&self) -> Option<String> {
        node::note(child(child(self.element, "notes").unwrap_or(self.element), "note")?)
    }
}

impl<'a> Segment<'a> {
    /// The text that counts as this segment's in a source, or as its translation in a target.
    pub fn value(&self, is_source: bool) -> String {
        if is_source {
            node::inner_xml(self.original())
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

    /// What a source file says. Where `<source>` is only a name, the words are in `<target>`.
    pub fn original(&self) -> Node<'a> {
        self.target.filter(|&target| !is_blank(target)).unwrap_or(self.source)
    }

    /// The element on which the state belongs.
    pub fn state_holder(&self) -> Option<Node<'a>> {
        if node::name(self.element) == "segment" { Some(self.element) } else { self.target }
    }
}
