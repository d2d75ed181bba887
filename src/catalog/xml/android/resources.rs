//! The strings, plurals and arrays of one file, by their keys.

use std::collections::{HashMap, HashSet};

use super::{compose, text};
use crate::catalog::CatalogError;
use crate::catalog::xml::keys::{Budget, rank};
use crate::catalog::xml::node::{self, Node, children, elements, invalid};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    String,
    Plurals,
    Array,
}

/// Whose build reads the file, and so whose escapes hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Android,
    Compose,
}

impl Platform {
    /// The text that an app shows for `element`.
    pub fn decode(self, element: Node) -> Result<String, CatalogError> {
        match self {
            Self::Android => text::decode(element),
            Self::Compose => Ok(compose::decode(element)),
        }
    }

    /// The XML for `value`, which stores tags as `model` does.
    pub fn encode(self, value: &str, model: Option<Node>) -> Result<String, String> {
        match self {
            Self::Android => text::encode(value, model),
            Self::Compose => Ok(compose::encode(value)),
        }
    }

    /// Whether the build would refuse `value` in a string that lacks `formatted="false"`.
    pub fn needs_formatted_false(self, value: &str) -> bool {
        self == Self::Android && text::needs_formatted_false(value)
    }
}

pub struct Resource<'a> {
    pub kind: Kind,
    /// `name@product` for a variant that serves one product.
    pub name: String,
    pub element: Node<'a>,
    /// The elements that hold text, each with its key.
    pub items: Vec<(String, Node<'a>)>,
}

pub struct Resources<'a> {
    pub root: Node<'a>,
    pub platform: Platform,
    pub list: Vec<Resource<'a>>,
    by_name: HashMap<(Kind, String), usize>,
}

pub fn form_key(name: &str, quantity: &str) -> String {
    format!("{name}[{quantity}]")
}

impl<'a> Resources<'a> {
    pub fn of(root: Node<'a>, platform: Platform) -> Result<Self, CatalogError> {
        let (mut list, mut by_name, mut budget) = (Vec::new(), HashMap::new(), Budget::default());
        for element in elements(root) {
            let Some(resource) = Resource::of(element, &mut budget)? else { continue };
            if by_name.insert((resource.kind, resource.name.clone()), list.len()).is_some() {
                return Err(invalid(element, format!("\"{}\" is defined twice", resource.name)));
            }
            list.push(resource);
        }
        let mut keys = HashSet::new();
        let mut items = list.iter().flat_map(|resource| &resource.items);
        if let Some((key, element)) = items.find(|(key, _)| !keys.insert(key)) {
            return Err(invalid(*element, format!("\"{key}\" is defined twice")));
        }
        Ok(Self { root, platform, list, by_name })
    }

    pub fn get(&self, kind: Kind, name: &str) -> Option<&Resource<'a>> {
        self.list.get(*self.by_name.get(&(kind, name.into()))?)
    }
}

impl<'a> Resource<'a> {
    fn of(element: Node<'a>, budget: &mut Budget) -> Result<Option<Self>, CatalogError> {
        let kind = match node::name(element) {
            _ if element.tag_name().namespace().is_some() => return Ok(None),
            "string" => Kind::String,
            "item" if element.attribute("type") == Some("string") => Kind::String,
            "plurals" => Kind::Plurals,
            "string-array" => Kind::Array,
            _ => return Ok(None),
        };
        let name = match (element.attribute("name"), element.attribute("product")) {
            (None | Some(""), _) => {
                return Err(invalid(element, format!("<{}> has no name", node::name(element))));
            }
            (Some(name), None | Some("" | "default")) => name.to_owned(),
            (Some(name), Some(product)) => format!("{name}@{product}"),
        };
        budget.spend(name.len(), elements(element).count()).map_err(|it| invalid(element, it))?;
        let keyed = |(index, item): (usize, Node<'a>)| match item.attribute("quantity") {
            _ if kind == Kind::Array => Ok((format!("{name}.{index}"), item)),
            Some(quantity) if rank(quantity).is_some() => Ok((form_key(&name, quantity), item)),
            _ => Err(invalid(item, "the quantity must be zero, one, two, few, many or other")),
        };
        let items = match kind {
            Kind::String => vec![(name.clone(), element)],
            _ => children(element, "item").enumerate().map(keyed).collect::<Result<_, _>>()?,
        };
        Ok(Some(Self { kind, name, element, items }))
    }

    pub fn is_translatable(&self, item: Node) -> bool {
        ![self.element, item].iter().any(|it| it.attribute("translatable") == Some("false"))
    }

    /// Whether this is the array of values that a list preference stores, and code compares.
    pub fn holds_settings(&self) -> bool {
        let is_identifier = |text: &str| {
            let is_title =
                text.starts_with(char::is_uppercase) && text.ends_with(char::is_lowercase);
            !is_title && !text.contains(' ')
        };
        self.kind == Kind::Array
            && self.name.to_lowercase().ends_with("values")
            && self.items.iter().all(|(_, item)| is_identifier(node::content(*item).trim()))
    }

    /// The item at `place`: an array's index, a quantity's rank, or 0 for a string.
    pub fn item(&self, place: usize) -> Option<Node<'a>> {
        match self.kind {
            Kind::Plurals => self.places().find(|(at, _)| *at == place).map(|(_, item)| item),
            _ => self.items.get(place).map(|(_, item)| *item),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = (usize, Node<'a>)> {
        self.items.iter().enumerate().map(|(index, &(_, item))| {
            let quantity = item.attribute("quantity").filter(|_| self.kind == Kind::Plurals);
            (quantity.and_then(rank).unwrap_or(index), item)
        })
    }
}
