//! New values, shaped after the source.

use std::collections::HashMap;

use super::Wanted;
use crate::catalog::tree::change::{Member, New};
use crate::catalog::tree::node::{Id, Quoting, Tree, Value};
use crate::catalog::tree::plurals;
use crate::message::plural::CATEGORIES;

/// Why wanted keys do not fit a value. It completes a sentence about that value.
type Misfit = &'static str;

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub source: &'a Tree<'a>,
    pub renamed: Option<(Id, &'a str)>,
}

/// A name, the source's member of that name, and what is wanted there.
type Child<'a> = (&'a str, Option<Id>, &'a Wanted<'a>);

impl<'a> Model<'a> {
    /// A value that holds the wanted texts, and the numbers and switches that `like` has beside them.
    pub fn build(&self, like: Option<Id>, wanted: &'a Wanted) -> Result<New<'a>, Misfit> {
        let model = like.map(|id| &self.source[id].value);
        match (wanted.text(), model) {
            (Some(_), _) if wanted.adds_below() => Err("would get a key with a text and more keys"),
            (Some(text), Some(Value::Text(_, quoting))) => Ok(New::Text(text, *quoting)),
            (Some(text), _) => Ok(New::Text(text, Quoting::Plain)),
            (None, Some(Value::List)) if wanted.fits_a_list() => {
                self.items_from(0, &self.items(like), wanted).map(New::List)
            }
            (None, _) => self.build_map(like, wanted),
        }
    }

    fn build_map(&self, like: Option<Id>, wanted: &'a Wanted) -> Result<New<'a>, Misfit> {
        let is_wanted = |id| wanted.children.get(self.name(id)).is_some_and(Wanted::adds);
        let mut constants =
            self.members(like).filter(|&id| !is_wanted(id) && self.is_constant(id)).peekable();
        let copy = |id| Member::like(self.source, id, New::copy_of(self.source, id));
        let mut members = Vec::new();
        for (name, like, wanted) in self.in_order(like, wanted) {
            if wanted.adds() {
                while let Some(id) = constants.next_if(|&id| Some(id) < like) {
                    members.push(copy(id));
                }
                members.push(self.member(name, like, self.build(like, wanted)?));
            }
        }
        members.extend(constants.map(copy));
        Ok(New::Map(members))
    }

    /// The items to append to a list of `length`. One that is not translated yet is held by a null,
    /// which reads as missing.
    pub fn items_from(
        &self,
        length: usize,
        likes: &[Id],
        wanted: &'a Wanted,
    ) -> Result<Vec<New<'a>>, Misfit> {
        let added: HashMap<usize, &Wanted> =
            wanted.by_index().filter(|(index, wanted)| *index >= length && wanted.adds()).collect();
        let last = added.keys().max().copied();
        // A list of plural forms may be longer than the source's.
        let longest = length.max(likes.len()).max(CATEGORIES.len()) + added.len();
        if !wanted.fits_a_list() || last >= Some(longest) {
            return Err("would get a list item that the source's list has no place for");
        }
        let Some(last) = last else { return Ok(Vec::new()) };
        let last = likes.iter().rposition(|&id| self.is_constant(id)).unwrap_or(0).max(last);
        let item = |index| match (added.get(&index), likes.get(index).copied()) {
            (Some(wanted), like) => self.build(like, wanted),
            (None, like) => Ok(like.map_or(New::Null, |id| self.stand_in(id))),
        };
        (length..=last).map(item).collect()
    }

    fn stand_in(&self, id: Id) -> New<'a> {
        if self.is_constant(id) { New::copy_of(self.source, id) } else { New::Null }
    }

    /// Whether it holds no text, so that no entry will ever bring it into a target.
    fn is_constant(&self, id: Id) -> bool {
        self.source.subtree(id).iter().all(|node| node.text().is_none())
    }

    pub fn member(&self, name: &'a str, like: Option<Id>, value: New<'a>) -> Member<'a> {
        match like {
            Some(id) if self.source[id].name == name => Member::like(self.source, id, value),
            _ => Member::new(name, value),
        }
    }

    /// The wanted children in the source's order. A plural form stands with its group, and other
    /// names that the source lacks come last, in the order of their edits.
    pub fn in_order(&self, like: Option<Id>, wanted: &'a Wanted) -> Vec<Child<'a>> {
        let likes: HashMap<&str, Id> = self.members(like).map(|id| (self.name(id), id)).collect();
        let child =
            |(name, wanted): (&'a String, _)| (&**name, likes.get(&**name).copied(), wanted);
        let mut children: Vec<Child> = wanted.children.iter().map(child).collect();
        children.sort_by_cached_key(|&(name, like, wanted)| {
            let beside_group = || {
                let (stem, form) = form_of(name)?;
                let siblings = sibling_names(stem).map(|name| likes.get(&*name).copied());
                let later = siblings.clone().skip(form).flatten().next().map(|id| (id, form));
                later.or_else(|| Some((siblings.flatten().max()?, CATEGORIES.len() + 1 + form)))
            };
            let place = like.map(|id| (id, CATEGORIES.len())).or_else(beside_group);
            let place = place.or_else(|| {
                // i18next's older layout numbers its forms, where the source has `files_plural`.
                let (stem, number) = name.rsplit_once('_')?;
                let number: usize = number.parse().ok().filter(|&it| it < CATEGORIES.len())?;
                Some((*likes.get(&*format!("{stem}_plural"))?, number))
            });
            place.unwrap_or((Id::MAX, wanted.order))
        });
        children
    }

    pub fn items(&self, like: Option<Id>) -> Vec<Id> {
        self.children(like, Value::List).collect()
    }

    fn members(&self, like: Option<Id>) -> impl Iterator<Item = Id> {
        self.children(like, Value::Map)
    }

    fn children(&self, like: Option<Id>, kind: Value) -> impl Iterator<Item = Id> {
        let like = like.filter(|&id| self.source[id].value == kind);
        like.into_iter().flat_map(|id| self.source.children(id))
    }

    fn name(&self, id: Id) -> &'a str {
        match self.renamed {
            Some((renamed, name)) if renamed == id => name,
            _ => &self.source[id].name,
        }
    }
}

/// For `few` or `files_few`: what stands before the category, and its place in CLDR's order.
pub fn form_of(name: &str) -> Option<(&str, usize)> {
    match plurals::split_form(name, '_') {
        Some((group, form)) => Some((&name[..=group.len()], form)),
        None => Some(("", CATEGORIES.iter().position(|category| *category == name)?)),
    }
}

pub fn sibling_names(stem: &str) -> impl Iterator<Item = String> + Clone {
    CATEGORIES.iter().map(move |category| format!("{stem}{category}"))
}
