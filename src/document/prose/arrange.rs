//! Decides which tokens belong to a sentence and which stay where they are.

use super::item::{ItemKind, ProseItem};
use crate::document::MAX_DEPTH;
use crate::message::Role;

/// The names of Markdown's own pairs, which no tag can have. They always nest, and tags yield to
/// them.
pub const EMPHASIS: &str = "*";
pub const LINK: &str = "[";

/// Gives every token in `items` its role. A tag that has no partner gets the role `unpaired`.
pub fn arrange(items: &mut [ProseItem], text: &str, unpaired: Role) {
    let mut roles = pair(items, unpaired);
    pin_decorations(items, text, &mut roles);
    pin_between_labels(items, text, &mut roles);
    for (item, role) in items.iter_mut().zip(roles) {
        if let Some(role) = role {
            item.kind = ItemKind::Token(role);
        }
    }
}

/// The role of each item, with the tags paired. It is `None` for words and spaces.
fn pair(items: &[ProseItem], unpaired: Role) -> Vec<Option<Role>> {
    let is_markdown = |name: &str| name == EMPHASIS || name == LINK;
    let mut roles = Vec::with_capacity(items.len());
    let mut open: Vec<(usize, &str)> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let role = match &item.kind {
            ItemKind::Start(name) => {
                if open.len() < MAX_DEPTH || is_markdown(name) {
                    open.push((index, name));
                }
                Some(unpaired)
            }
            ItemKind::End(name) => {
                let nearest = open.iter().rposition(|(_, open)| open == name || is_markdown(open));
                match nearest.filter(|&depth| open[depth].1 == name) {
                    Some(depth) => {
                        roles[open[depth].0] = Some(Role::Open);
                        open.truncate(depth);
                        Some(Role::Close)
                    }
                    None => Some(unpaired),
                }
            }
            ItemKind::Token(role) => Some(*role),
            ItemKind::Aside => Some(Role::Word),
            ItemKind::Suffix => Some(Role::Break),
            _ => None,
        };
        roles.push(role);
    }
    roles
}

/// Icons, anchors and badges before the first word or after the last are no part of the sentence.
fn pin_decorations(items: &[ProseItem], text: &str, roles: &mut [Option<Role>]) {
    let says_something = |item: &ProseItem| {
        item.kind == ItemKind::Token(Role::Word) || item.shown(text).any(char::is_alphanumeric)
    };
    let first = items.iter().position(says_something).unwrap_or(0);
    let last = items.iter().rposition(says_something).unwrap_or(items.len());
    let mut open = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let start = match roles[index] {
            Some(Role::Open) => {
                open.push(index);
                None
            }
            Some(Role::Close) => open.pop(),
            _ if item.kind == ItemKind::Aside => Some(index),
            _ => None,
        };
        if let Some(start) = start
            && (index < first || start > last)
        {
            (roles[start], roles[index]) = (Some(Role::Break), Some(Role::Break));
        }
    }
}

/// Elements with no words between them, as the links of a menu are, make no sentence together.
/// Each is translated alone, and so is an element that wraps the whole passage.
fn pin_between_labels(items: &[ProseItem], text: &str, roles: &mut [Option<Role>]) {
    let holds_sentence = sentence_holders(items, text, roles);
    let mut is_in_sentence = vec![holds_sentence[items.len()]];
    for (index, role) in roles.iter_mut().enumerate() {
        if *role == Some(Role::Close) {
            is_in_sentence.pop();
        }
        let stays_free = is_in_sentence.last() == Some(&true);
        if *role == Some(Role::Open) {
            is_in_sentence.push(stays_free || holds_sentence[index]);
        }
        if !stays_free && role.is_some() {
            *role = Some(Role::Break);
        }
    }
}

/// For each element, by the index of its start, whether a sentence runs through its children. The
/// passage itself has the index after the last item.
fn sentence_holders(items: &[ProseItem], text: &str, roles: &[Option<Role>]) -> Vec<bool> {
    let passage = items.len();
    let mut holds_sentence = vec![false; passage + 1];
    let mut open = vec![passage];
    // The fewest elements that have been open since the last words.
    let mut depth_since_words = None;
    // The parent of an element that opened beside the last words. If that element starts in lower
    // case it goes on with their sentence, as in `<b>Read</b> <i>on</i>`.
    let mut shared_parent = None;
    for (index, item) in items.iter().enumerate() {
        let parent = open.last().copied().unwrap_or(passage);
        match roles[index] {
            Some(Role::Open) => {
                if depth_since_words == Some(open.len()) && !is_label(item) {
                    shared_parent = Some(parent);
                }
                open.push(index);
            }
            Some(Role::Close) => {
                open.pop();
                depth_since_words = depth_since_words.map(|depth| open.len().min(depth));
            }
            _ => {
                let Some(letter) = item.shown(text).find(|c| c.is_alphabetic()) else { continue };
                holds_sentence[parent] = true;
                if let Some(shared) = shared_parent.take()
                    && letter.is_lowercase()
                {
                    holds_sentence[shared] = true;
                }
                depth_since_words = Some(open.len());
            }
        }
    }
    holds_sentence
}

fn is_label(item: &ProseItem) -> bool {
    matches!(&item.kind, ItemKind::Start(name) if [LINK, "a", "button", "label"].contains(&&**name))
}
