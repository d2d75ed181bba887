//! The anchors of a page's headings, before and after translation.

use super::edit::TextEdit;
use crate::document::markdown::{Anchors, Heading};
use crate::document::prose::slice;
use std::collections::{HashMap, HashSet};

/// Each heading's anchor, as its generator makes it.
pub fn of(headings: &[Heading], rules: &Anchors) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut anchors = Vec::with_capacity(headings.len());
    for heading in headings {
        if let Some(id) = &heading.id {
            anchors.push(id.clone());
            continue;
        }
        let slug = (rules.slug)(&heading.words);
        let earlier = uses.entry(slug.clone()).or_default();
        anchors.push(match rules.repeat_sign {
            Some(sign) if *earlier > 0 => format!("{slug}{sign}{earlier}"),
            _ => slug,
        });
        *earlier += 1;
    }
    anchors
}

/// What becomes of one heading's anchor.
pub struct AnchorChange {
    pub old: String,
    pub new: String,
    /// Whether the translated heading is given the old anchor as its id. Then `new` is that too.
    pub is_kept: bool,
}

/// What becomes of the anchors of one page.
pub struct AnchorChanges {
    /// In the order of the headings.
    pub all: Vec<AnchorChange>,
    /// The index of each by its old anchor in lower case, which GitHub and Obsidian do not mind.
    by_old: HashMap<String, usize>,
    new: HashSet<String>,
}

impl AnchorChanges {
    pub fn new(all: Vec<AnchorChange>) -> Self {
        // Of equal anchors, a link leads to the first.
        let by_old = all
            .iter()
            .enumerate()
            .rev()
            .map(|(index, one)| (one.old.to_lowercase(), index))
            .collect();
        let new = all.iter().map(|one| one.new.clone()).collect();
        Self { all, by_old, new }
    }

    pub fn of_old(&self, anchor: &str) -> Option<&AnchorChange> {
        self.all.get(*self.by_old.get(&anchor.to_lowercase())?)
    }

    pub fn has_new(&self, anchor: &str) -> bool {
        self.new.contains(anchor)
    }
}

/// Pairs the headings of a page with those of its translation, if they are as many. With
/// `keeps_ids`, a heading whose anchor would move is to get the old one as its id.
pub fn changes(
    source: &[Heading],
    translated: &[Heading],
    rules: &Anchors,
    keeps_ids: bool,
) -> Vec<AnchorChange> {
    if source.len() != translated.len() {
        return Vec::new();
    }
    let old = of(source, rules);
    let mut with_ids = translated.to_vec();
    for ((heading, before), old) in with_ids.iter_mut().zip(source).zip(&old) {
        // The words of a template are known only when the site is built.
        let is_known = !before.words.contains("{{") && !before.words.contains("{%");
        let is_same = heading.words == before.words && *old == (rules.slug)(&heading.words);
        let can_take_id = heading.id.is_none() && heading.takes_id && is_id(old, rules);
        if keeps_ids && can_take_id && is_known && !is_same {
            heading.id = Some(old.clone());
        }
    }
    let is_kept = with_ids.iter().zip(translated).map(|(after, before)| after.id != before.id);
    let anchors = old.into_iter().zip(of(&with_ids, rules));
    anchors.zip(is_kept).map(|((old, new), is_kept)| AnchorChange { old, new, is_kept }).collect()
}

fn is_id(anchor: &str, rules: &Anchors) -> bool {
    anchor.starts_with(|c: char| c.is_alphabetic() || !rules.ids_start_with_letters)
}

/// Gives `heading` of `text` the attribute `#id`.
pub fn keep_as_id(text: &str, heading: &Heading, id: &str, rules: &Anchors) -> TextEdit {
    let written = slice(text, &heading.span);
    if heading.has_attributes {
        let brace = heading.span.start + written.trim_end_matches(['}', ' ']).len();
        return TextEdit { span: brace..brace, text: format!(" #{id}") };
    }
    let end = heading.span.end;
    TextEdit { span: end..end, text: format!(" {{{0}#{id}{0}}}", rules.id_padding) }
}

/// Puts an element with `id` above `heading`, unless there is one.
pub fn keep_as_element(text: &str, heading: &Heading, id: &str) -> Option<TextEdit> {
    let element = format!("<a id=\"{id}\"></a>");
    let before = slice(text, &(0..heading.span.start));
    let prefix = before.rsplit(['\r', '\n']).next()?;
    if before
        .trim_end_matches([' ', '\t', '\r', '\n', '>'])
        .ends_with(element.trim_end_matches('>'))
        || !prefix.trim_matches([' ', '\t', '>']).is_empty()
    {
        return None;
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let text = format!("{element}{newline}{}{newline}{prefix}", prefix.trim_end());
    Some(TextEdit { span: heading.span.start..heading.span.start, text })
}
