//! Bookmarks, comments and tracked changes start and end anywhere, even inside a word. Here each
//! gets a place that cuts no word and no sentence.

use super::atom::{Atom, MarkupKind};
use std::collections::HashSet;

/// Word sets these bookmarks by itself, and nothing refers to their words.
const AUTOMATIC_BOOKMARKS: [&str; 3] = ["\"_GoBack\"", "\"_Hlk", "\"OLE_LINK"];
/// How many unclosed ranges an end looks past for its start, which keeps pairing linear.
const MAX_UNCLOSED: usize = 64;

/// Markup that the model does not see. It comes back as far into the words as it stood.
pub struct Floating {
    pub xml: String,
    /// From 0 at the start of the paragraph to 1 at its end.
    pub position: f64,
}

/// Leaves in `atoms` only the markup that shows or that pairs up, and gives the rest.
pub(super) fn settle(atoms: &mut Vec<Atom>) -> Vec<Floating> {
    if atoms.iter().all(|atom| atom.kind().is_none()) {
        return Vec::new();
    }
    pair(atoms);
    demote_unpaired_ranges(atoms);
    let floating = take_invisible(atoms);
    move_out_of_words(atoms);
    floating
}

/// A range that holds words and nests well becomes a pair, so that it moves with those words.
fn pair(atoms: &mut [Atom]) {
    let mut open: Vec<usize> = Vec::new();
    let mut last_word = 0;
    for index in 0..atoms.len() {
        match atoms[index].kind().cloned() {
            Some(MarkupKind::Start(_)) => open.push(index),
            Some(MarkupKind::RangeStart(_)) if !is_automatic(&atoms[index]) => open.push(index),
            Some(MarkupKind::End(name)) => close(atoms, &mut open, index, name),
            Some(MarkupKind::RangeEnd(name)) => {
                let own_start = MarkupKind::RangeStart(name.clone());
                if let Some(start) = open.pop_if(|start| atoms[*start].kind() == Some(&own_start))
                    && start < last_word
                {
                    atoms[start].set_kind(MarkupKind::Start(name.clone()));
                    atoms[index].set_kind(MarkupKind::End(name));
                }
            }
            None | Some(MarkupKind::Word) => last_word = index,
            Some(_) => {}
        }
    }
    leave_unclosed(atoms, &open);
}

/// Pairs the `End` at `index`. A field may start or end in another paragraph, or inside a link.
fn close(atoms: &mut [Atom], open: &mut Vec<usize>, index: usize, name: String) {
    let own_start = MarkupKind::Start(name);
    let mut nearest = open.iter().enumerate().rev().take(MAX_UNCLOSED);
    match nearest.find(|&(_, &start)| atoms[start].kind() == Some(&own_start)) {
        Some((depth, _)) => {
            leave_unclosed(atoms, &open[depth + 1..]);
            open.truncate(depth);
        }
        None => atoms[index].set_kind(MarkupKind::Break),
    }
}

fn leave_unclosed(atoms: &mut [Atom], starts: &[usize]) {
    for &start in starts {
        if matches!(atoms[start].kind(), Some(MarkupKind::Start(_))) {
            atoms[start].set_kind(MarkupKind::Break);
        }
    }
}

fn is_automatic(atom: &Atom) -> bool {
    let Atom::Markup(markup) = atom else { return false };
    AUTOMATIC_BOOKMARKS.iter().any(|name| markup.before.contains(name))
}

/// Decides about the ranges that did not become pairs. One that holds prose of its own is an aside,
/// since the model must see it. One whose other end lies in another paragraph is a point. One with
/// both ends here is left to float, which keeps its start before its end.
fn demote_unpaired_ranges(atoms: &mut [Atom]) {
    let (mut starts, mut ends) = (HashSet::new(), HashSet::new());
    for atom in atoms.iter() {
        match atom.kind() {
            Some(MarkupKind::RangeStart(name)) => starts.insert(name.clone()),
            Some(MarkupKind::RangeEnd(name)) => ends.insert(name.clone()),
            _ => continue,
        };
    }
    for atom in atoms {
        let Atom::Markup(markup) = atom else { continue };
        let (MarkupKind::RangeStart(name) | MarkupKind::RangeEnd(name)) = &markup.kind else {
            continue;
        };
        if markup.element.is_some() {
            markup.kind = MarkupKind::Aside;
        } else if !starts.contains(name) || !ends.contains(name) {
            markup.kind = MarkupKind::Point;
        }
    }
}

/// A point next to other markup becomes part of that, as a deletion does of the insertion that
/// replaces it. The other points and the unpaired ranges float.
fn take_invisible(atoms: &mut Vec<Atom>) -> Vec<Floating> {
    use MarkupKind::{Point, RangeEnd, RangeStart};
    let is_invisible =
        |atom: &Atom| matches!(atom.kind(), Some(Point | RangeStart(_) | RangeEnd(_)));
    let length = atoms.iter().filter_map(Atom::char).count().max(1);
    let (mut floating, mut chars) = (Vec::new(), 0);
    let mut rest = std::mem::take(atoms).into_iter().peekable();
    while let Some(atom) = rest.next() {
        let is_invisible_here = is_invisible(&atom);
        match atom {
            Atom::Markup(markup) if is_invisible_here => {
                let xml = markup.before + &markup.after;
                if markup.kind == Point
                    && let Some(Atom::Markup(previous)) = atoms.last_mut()
                {
                    previous.after += &xml;
                } else if markup.kind == Point
                    && let Some(Atom::Markup(next)) = rest.peek_mut()
                {
                    next.before.insert_str(0, &xml);
                } else {
                    floating.push(Floating { xml, position: chars as f64 / length as f64 });
                }
            }
            atom => {
                chars += usize::from(atom.char().is_some());
                atoms.push(atom);
            }
        }
    }
    floating
}

/// A pair grows to hold whole words, and a picture or a note steps behind the word that it cuts.
fn move_out_of_words(atoms: &mut [Atom]) {
    for index in 1..atoms.len().saturating_sub(1) {
        if atoms[index].char().is_some()
            || !atoms[index - 1].is_in_word()
            || !atoms[index + 1].is_in_word()
        {
            continue;
        }
        match atoms[index].kind() {
            Some(MarkupKind::Start(_)) => {
                let letters = atoms[..index].iter().rev().take_while(|a| a.is_in_word()).count();
                atoms[index - letters..=index].rotate_right(1);
            }
            Some(MarkupKind::End(_) | MarkupKind::Aside) => {
                let letters = atoms[index + 1..].iter().take_while(|a| a.is_in_word()).count();
                atoms[index..=index + letters].rotate_left(1);
            }
            _ => {}
        }
    }
}
