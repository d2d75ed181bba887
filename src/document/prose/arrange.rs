//! Decides which tokens belong to a sentence and which stay where they are.

use super::{Item, Sort};
use crate::document::MAX_DEPTH;
use crate::message::Role;

/// The names of Markdown's own pairs, which no tag can have. They always nest, and tags yield to them.
pub const EMPHASIS: &str = "*";
pub const LINK: &str = "[";

/// Leaves every token in `items` with its role.
pub fn arrange(items: &mut [Item], text: &str, lone: Role) {
    let mut roles = pair(items, lone);
    fix_decorations(items, text, &mut roles);
    fix_between_labels(items, text, &mut roles);
    for (item, role) in items.iter_mut().zip(roles) {
        if let Some(role) = role {
            item.sort = Sort::Token(role);
        }
    }
}

fn pair(items: &[Item], lone: Role) -> Vec<Option<Role>> {
    let is_markdown = |name: &str| name == EMPHASIS || name == LINK;
    let mut roles = Vec::with_capacity(items.len());
    let mut open: Vec<(usize, &str)> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let role = match &item.sort {
            Sort::Start(name) => {
                if open.len() < MAX_DEPTH || is_markdown(name) {
                    open.push((index, name));
                }
                Some(lone)
            }
            Sort::End(name) => {
                let nearest = open.iter().rposition(|(_, open)| open == name || is_markdown(open));
                match nearest.filter(|&depth| open[depth].1 == name) {
                    Some(depth) => {
                        roles[open[depth].0] = Some(Role::Open);
                        open.truncate(depth);
                        Some(Role::Close)
                    }
                    None => Some(lone),
                }
            }
            Sort::Token(role) => Some(*role),
            Sort::Aside => Some(Role::Word),
            Sort::Suffix => Some(Role::Break),
            _ => None,
        };
        roles.push(role);
    }
    roles
}

/// Icons, anchors and badges before the first word or after the last are no part of the sentence.
fn fix_decorations(items: &[Item], text: &str, roles: &mut [Option<Role>]) {
    let says_something = |item: &Item| {
        item.sort == Sort::Token(Role::Word) || item.shown(text).any(char::is_alphanumeric)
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
            _ => (item.sort == Sort::Aside).then_some(index),
        };
        if let Some(start) = start.filter(|&start| index < first || start > last) {
            (roles[start], roles[index]) = (Some(Role::Break), Some(Role::Break));
        }
    }
}

/// Elements with no words between them, as the links of a menu are, make no sentence together.
/// Each is translated alone, and so is an element that wraps the whole passage.
fn fix_between_labels(items: &[Item], text: &str, roles: &mut [Option<Role>]) {
    // By the index of its start, whether an element holds a sentence. The last is the passage.
    let passage = items.len();
    let mut holds_sentence = vec![false; passage + 1];
    let mut open = vec![passage];
    // Where the last words were, and the element that has opened beside them.
    let (mut depth_since_words, mut sibling) = (None, None);
    for (index, item) in items.iter().enumerate() {
        let parent = open.last().copied().unwrap_or(passage);
        match roles[index] {
            Some(Role::Open) => {
                if depth_since_words == Some(open.len()) && !is_label(item) {
                    sibling = Some(parent);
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
                if let Some(around) = sibling.take().filter(|_| letter.is_lowercase()) {
                    holds_sentence[around] = true;
                }
                depth_since_words = Some(open.len());
            }
        }
    }

    let mut is_in_sentence = vec![holds_sentence[passage]];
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

fn is_label(item: &Item) -> bool {
    matches!(&item.sort, Sort::Start(name) if [LINK, "a", "button", "label"].contains(&&**name))
}
