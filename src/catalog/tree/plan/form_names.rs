//! The names of plural forms among a map's members, so that a new form can stand with its group.

use std::collections::HashMap;

use crate::catalog::plural_keys::{FormKey, category_rank};
use crate::catalog::tree::node::NodeId;
use crate::message::plural::CATEGORIES;

/// A member's name that is a plural form, such as `few` or `files_few`.
pub struct FormName<'a> {
    /// What stands before the category: nothing, or `files_`.
    stem: &'a str,
    /// Its category's place in CLDR's order.
    pub rank: usize,
}

impl<'a> FormName<'a> {
    /// `None` if `name` is no plural form.
    pub fn of(name: &'a str) -> Option<Self> {
        let category = FormKey::split(name, '_').map_or(name, |form| form.category);
        Some(Self { stem: name.strip_suffix(category)?, rank: category_rank(category)? })
    }

    /// Among `members`, the form of its group that comes next in CLDR's order.
    pub fn next_form(&self, members: &HashMap<&str, NodeId>) -> Option<NodeId> {
        self.forms(&CATEGORIES[self.rank..], members).next()
    }

    /// Among `members`, the last in the file of the forms that come before it in CLDR's order.
    pub fn last_earlier_form(&self, members: &HashMap<&str, NodeId>) -> Option<NodeId> {
        self.forms(&CATEGORIES[..self.rank], members).max()
    }

    fn forms(
        &self,
        categories: &[&str],
        members: &HashMap<&str, NodeId>,
    ) -> impl Iterator<Item = NodeId> {
        let names = categories.iter().map(|category| format!("{}{category}", self.stem));
        names.filter_map(|name| members.get(&*name).copied())
    }
}
