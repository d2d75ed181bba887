//! The texts of a `.stringsdict` file, by their keys.
//!
//! A variable is named in a key only where a string has several. The format is `key[format]`,
//! unless it is just `%#@variable@`, which leaves nothing to translate.

use std::collections::HashMap;

use crate::catalog::CatalogError;
use crate::catalog::xml::keys::{Budget, rank};
use crate::catalog::xml::node::{self, Node, child, elements, invalid};

const FORMAT: &str = "NSStringLocalizedFormatKey";
const RULE_TYPE: &str = "NSStringFormatSpecTypeKey";
const VALUE_TYPE: &str = "NSStringFormatValueTypeKey";

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
}

pub struct Text<'a> {
    pub key: String,
    pub pair: Pair<'a>,
    /// The top-level pair that it belongs to.
    pub string: Pair<'a>,
    pub is_form: bool,
}

pub struct Rules<'a> {
    pub root: Node<'a>,
    pub dict: Node<'a>,
    pub texts: Vec<Text<'a>>,
    pub strings: HashMap<String, Pair<'a>>,
    /// The innermost dictionary for each prefix of keys, and its top-level pair.
    pub groups: HashMap<String, (Node<'a>, Pair<'a>)>,
    by_key: HashMap<String, usize>,
    budget: Budget,
}

impl Pair<'_> {
    pub fn name(&self) -> String {
        node::text(self.key)
    }

    pub fn is_dict(&self) -> bool {
        node::name(self.value) == "dict"
    }
}

impl Text<'_> {
    /// Whether an app needs it, where it would fall back on `other` for the rest.
    pub fn is_essential(&self) -> bool {
        !self.is_form || self.key.ends_with("_other")
    }
}

pub fn pairs<'a>(dict: Node<'a>) -> Result<Vec<Pair<'a>>, CatalogError> {
    let (mut pairs, mut children) = (Vec::new(), elements(dict));
    while let Some(key) = children.next() {
        match children.next() {
            Some(value) if node::name(key) == "key" && node::name(value) != "key" => {
                pairs.push(Pair { key, value });
            }
            _ => return Err(invalid(key, "a <dict> must hold a <key> and a value in turn")),
        }
    }
    Ok(pairs)
}

pub fn is_plural_rule(pairs: &[Pair]) -> bool {
    pairs
        .iter()
        .any(|it| it.name() == RULE_TYPE && node::text(it.value) == "NSStringPluralRuleType")
}

fn is_one_variable(format: &str) -> bool {
    let name = format.strip_prefix("%#@").or(format.strip_prefix("%1$#@"));
    name.and_then(|name| name.strip_suffix('@')).is_some_and(|name| !name.contains('@'))
}

impl<'a> Rules<'a> {
    pub fn of(root: Node<'a>) -> Result<Self, CatalogError> {
        let dict = child(root, "dict").ok_or_else(|| invalid(root, "the <plist> has no <dict>"))?;
        let (strings, groups, by_key) = (HashMap::new(), HashMap::new(), HashMap::new());
        let mut rules = Self {
            root,
            dict,
            texts: Vec::new(),
            strings,
            groups,
            by_key,
            budget: Budget::default(),
        };
        for string in pairs(dict)? {
            let name = string.name();
            if !string.is_dict() {
                return Err(invalid(string.value, format!("\"{name}\" must be a <dict>")));
            }
            if rules.strings.insert(name.clone(), string).is_some() {
                return Err(invalid(string.key, format!("\"{name}\" is defined twice")));
            }
            rules.collect(string.value, &name, string)?;
        }
        Ok(rules)
    }

    pub fn get(&self, key: &str) -> Option<&Text<'a>> {
        self.by_key.get(key).map(|&index| &self.texts[index])
    }

    fn collect(
        &mut self,
        dict: Node<'a>,
        prefix: &str,
        string: Pair<'a>,
    ) -> Result<(), CatalogError> {
        let pairs = pairs(dict)?;
        self.budget.spend(prefix.len(), pairs.len()).map_err(|cause| invalid(dict, cause))?;
        let is_form = is_plural_rule(&pairs);
        let has_one_variable = pairs.iter().any(|pair| pair.name() == FORMAT)
            && pairs.iter().filter(|pair| pair.is_dict()).count() == 1;
        self.groups.insert(prefix.into(), (dict, string));
        for pair in pairs {
            let name = pair.name();
            let key = match name.as_str() {
                _ if pair.is_dict() => {
                    // A rule for devices or widths has no name of its own.
                    let is_implied = has_one_variable || name.starts_with("NSString");
                    let inner =
                        if is_implied { prefix.into() } else { format!("{prefix}[{name}]") };
                    self.collect(pair.value, &inner, string)?;
                    continue;
                }
                RULE_TYPE | VALUE_TYPE => continue,
                _ if node::name(pair.value) != "string" => continue,
                FORMAT if is_one_variable(&node::text(pair.value)) => continue,
                FORMAT => format!("{prefix}[format]"),
                _ if !is_form => format!("{prefix}[{name}]"),
                _ if rank(&name).is_some() => format!("{prefix}_{name}"),
                _ => return Err(invalid(pair.key, format!("\"{name}\" is not a plural category"))),
            };
            if self.by_key.insert(key.clone(), self.texts.len()).is_some() {
                return Err(invalid(pair.key, format!("\"{key}\" is defined twice")));
            }
            self.texts.push(Text { key, pair, string, is_form });
        }
        Ok(())
    }
}
