//! The strings, plurals and arrays of one file, by their keys.

use std::collections::{HashMap, HashSet};

use super::{compose, text};
use crate::catalog::CatalogError;
use crate::catalog::limits::KeyBudget;
use crate::catalog::plural_keys::category_rank;
use crate::catalog::xml::node::{self, XmlNode, children, elements, invalid};

/// `<string>`, `<plurals>` or `<string-array>`. Each kind has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ResourceKind {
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
    pub fn decode(self, element: XmlNode) -> Result<String, CatalogError> {
        match self {
            Self::Android => text::decode(element),
            Self::Compose => Ok(compose::decode(element)),
        }
    }

    /// The XML for `value`, which stores tags as `model` does.
    pub fn encode(self, value: &str, model: Option<XmlNode>) -> Result<String, String> {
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

/// A child of `<resources>` that holds text.
pub struct Resource<'a> {
    pub kind: ResourceKind,
    /// `name@product` for a variant that serves one product.
    pub name: String,
    pub element: XmlNode<'a>,
    pub items: Vec<ResourceItem<'a>>,
}

/// An element that holds one text: an `<item>`, or a `<string>` itself.
pub struct ResourceItem<'a> {
    pub key: String,
    /// Its index in an array, the rank of its quantity in a plural, and 0 in a string.
    pub index: usize,
    pub element: XmlNode<'a>,
}

/// All resources of one file.
pub struct Resources<'a> {
    pub root: XmlNode<'a>,
    pub platform: Platform,
    pub list: Vec<Resource<'a>>,
    by_name: HashMap<(ResourceKind, String), usize>,
}

/// The key of one quantity of a plural.
pub fn form_key(name: &str, quantity: &str) -> String {
    format!("{name}[{quantity}]")
}

impl<'a> Resources<'a> {
    /// The resources under `root`. A name or a key that is there twice is an error.
    pub fn of(root: XmlNode<'a>, platform: Platform) -> Result<Self, CatalogError> {
        let mut list = Vec::new();
        let mut by_name = HashMap::new();
        let mut budget = KeyBudget::default();
        for element in elements(root) {
            let Some(resource) = Resource::of(element, &mut budget)? else { continue };
            if by_name.insert((resource.kind, resource.name.clone()), list.len()).is_some() {
                return Err(invalid(element, format!("\"{}\" is defined twice", resource.name)));
            }
            list.push(resource);
        }
        let mut keys = HashSet::new();
        for item in list.iter().flat_map(|resource| &resource.items) {
            if !keys.insert(&item.key) {
                return Err(invalid(item.element, format!("\"{}\" is defined twice", item.key)));
            }
        }
        Ok(Self { root, platform, list, by_name })
    }

    /// The resource of this kind and name.
    pub fn get(&self, kind: ResourceKind, name: &str) -> Option<&Resource<'a>> {
        self.list.get(*self.by_name.get(&(kind, name.into()))?)
    }
}

impl<'a> Resource<'a> {
    fn of(element: XmlNode<'a>, budget: &mut KeyBudget) -> Result<Option<Self>, CatalogError> {
        let kind = match node::name(element) {
            _ if element.tag_name().namespace().is_some() => return Ok(None),
            "string" => ResourceKind::String,
            "item" if element.attribute("type") == Some("string") => ResourceKind::String,
            "plurals" => ResourceKind::Plurals,
            "string-array" => ResourceKind::Array,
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
        let items = items_of(element, kind, &name)?;
        Ok(Some(Self { kind, name, element, items }))
    }

    /// Whether neither it nor its `item` says `translatable="false"`.
    pub fn is_translatable(&self, item: XmlNode) -> bool {
        ![self.element, item].iter().any(|it| it.attribute("translatable") == Some("false"))
    }

    /// Whether it is the array of values behind a list preference. Code stores and compares those,
    /// so they must not be translated.
    pub fn holds_settings(&self) -> bool {
        let is_identifier = |text: &str| {
            let is_title =
                text.starts_with(char::is_uppercase) && text.ends_with(char::is_lowercase);
            !is_title && !text.contains(' ')
        };
        self.kind == ResourceKind::Array
            && self.name.to_lowercase().ends_with("values")
            && self.items.iter().all(|item| is_identifier(node::content(item.element).trim()))
    }

    /// The element of the item with this [`ResourceItem::index`].
    pub fn item(&self, index: usize) -> Option<XmlNode<'a>> {
        let item = match self.kind {
            ResourceKind::Plurals => self.items.iter().find(|item| item.index == index),
            ResourceKind::String | ResourceKind::Array => self.items.get(index),
        };
        item.map(|item| item.element)
    }
}

fn items_of<'a>(
    resource: XmlNode<'a>,
    kind: ResourceKind,
    name: &str,
) -> Result<Vec<ResourceItem<'a>>, CatalogError> {
    if kind == ResourceKind::String {
        return Ok(vec![ResourceItem { key: name.into(), index: 0, element: resource }]);
    }
    let mut items = Vec::new();
    for (index, element) in children(resource, "item").enumerate() {
        let quantity = element.attribute("quantity").unwrap_or_default();
        if kind == ResourceKind::Array {
            items.push(ResourceItem { key: format!("{name}.{index}"), index, element });
        } else if let Some(index) = category_rank(quantity) {
            items.push(ResourceItem { key: form_key(name, quantity), index, element });
        } else {
            return Err(invalid(
                element,
                "the quantity must be zero, one, two, few, many or other",
            ));
        }
    }
    Ok(items)
}
