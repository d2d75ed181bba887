//! How each kind of catalog spells placeholders, plurals and escapes inside a string.

mod braces;
mod count;
mod dates;
mod escape;
mod fluent;
mod java;
mod passage;
mod percent;
mod pipes;
mod place;
mod plurals;
mod reader;
mod sample;
mod symfony;
mod syntax;
#[cfg(test)]
pub mod tests;
pub mod tree;
mod vue;
mod xliff;

pub use count::may_be_count;
pub use syntax::Syntax;

use super::Layout;
use tree::Selection;

/// The syntax of the strings in a catalog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// `{{name}}` and `$t(key)`.
    I18next,
    /// `{{name}}`.
    Mustache,
    /// `{name}`, `@:linked`, and plural forms separated by `|`.
    Vue,
    /// ICU MessageFormat, with tags.
    Icu,
    /// `%{name}` and `%<name>s`, beside `{{name}}`.
    Rails,
    /// `{name}`.
    SingleBrace,
    /// Java's MessageFormat, `${expression}` and `{name}`.
    Java,
    /// `{0,-10:C}`, with `{{` and `}}` for braces.
    DotNet,
    /// `%@`, `%1$lld`, `%#@name@`.
    Apple,
    /// `%1$s`, with inline tags.
    Android,
    /// `%s`, `%(name)s`, `{name}`.
    Gettext,
    /// The inner XML of a unit.
    Xliff,
    /// A Fluent pattern.
    Fluent,
}

/// A source string, made ready to be translated into one locale.
pub struct Prepared {
    /// Its `original()` is the source with the target's plural branches.
    pub layout: Layout,
    pub has_guessed_forms: bool,
}

impl Dialect {
    /// The ids of the placeholders in `value`, level by level. An invalid value has none.
    pub fn placeholder_ids(self, value: &str) -> Vec<String> {
        let Ok((_, nodes)) = Syntax::of(self, value) else { return Vec::new() };
        let id_of = |node: &tree::Node| match &node.kind {
            tree::Kind::Placeholder(placeholder) => Some(placeholder.id.clone()),
            tree::Kind::Choice(choice) => choice.selector.clone(),
            _ => None,
        };
        tree::levels(&nodes).flatten().filter_map(id_of).collect()
    }

    /// Whether the lock's hash counts `value` as a plural by its text alone.
    pub fn is_plural(self, value: &str) -> bool {
        match self {
            Self::Vue => value.contains('|'),
            Self::Icu | Self::Fluent => Syntax::of(self, value).is_ok_and(|(_, nodes)| {
                tree::choices(&nodes).any(|choice| matches!(choice.by, Selection::Plural { .. }))
            }),
            _ => false,
        }
    }

    /// `None` when `value` is not valid in this dialect.
    pub fn layout(self, value: &str, target_locale: &str) -> Option<Prepared> {
        let (syntax, nodes) = Syntax::of(self, value).ok()?;
        if dates::is_pattern(value) {
            return Some(Prepared { layout: Layout::copied(value), has_guessed_forms: false });
        }
        if tree::choices(&nodes).next().is_none() {
            return Some(Prepared {
                layout: syntax.layout(value, &nodes, None),
                has_guessed_forms: false,
            });
        }
        let (value, has_guessed_forms) = plurals::for_locale(self, value, &nodes, target_locale)?;
        let layout = syntax.layout(&value, &syntax.parse(&value).ok()?, Some(target_locale));
        Some(Prepared { layout, has_guessed_forms })
    }
}
