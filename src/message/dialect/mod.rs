//! How each platform spells placeholders, plurals and escapes inside a string.
//!
//! Each file holds one platform's whole syntax as a [`DialectDefinition`], made of the shared
//! `rules` and of what only that platform has. To add a dialect, write such a file, give it a
//! variant of [`Dialect`] below, and add a string in it to `message/tests/samples.rs`.

mod android;
mod apple;
mod compose;
mod dotnet;
mod fluent;
mod flutter;
mod generic;
mod gettext;
mod go_template;
mod i18next;
pub(super) mod icu;
mod java;
mod laravel;
mod mustache;
mod qt;
mod rails;
mod symfony;
mod vue;
mod web_extension;
mod xliff;

pub use gettext::FormatFlag;

use super::syntax::{DialectDefinition, Syntax};
use super::tree::{self, Node, ParseResult, PickedBy};

/// The syntax of the strings in a catalog, or of one entry that picks its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// `%1$s`, with inline tags.
    Android,
    /// `%@`, `%1$lld`, `%#@name@`.
    Apple,
    /// Compose Multiplatform's `%1$s` and `%1$d`.
    Compose,
    /// `{0,-10:C}`, with `{{` and `}}` for braces.
    DotNet,
    /// A gettext message whose flags name its syntax.
    Flagged(FormatFlag),
    /// A Fluent pattern.
    Fluent,
    /// The part of ICU that Flutter reads, in which apostrophes are text.
    Flutter,
    /// Flutter's with `use-escaping`, in which every apostrophe quotes.
    FlutterEscaped,
    /// The commonest placeholders, for a format that does not say who reads it.
    Generic,
    /// A gettext message with no flag: `%s`, `%(name)s`, `{name}`.
    Gettext,
    /// `{{ .Count }}`, as go-i18n and Hugo have it.
    GoTemplate,
    /// `{{name}}`, `$t(key)`, and intervals such as `(2-7)[a few]`.
    I18next,
    /// ICU MessageFormat as FormatJS reads it, with tags.
    Icu,
    /// Java's MessageFormat, `${expression}` and `{name}`.
    Java,
    /// `:name`, and plural forms separated by `|`.
    Laravel,
    /// `{{name}}`.
    Mustache,
    /// `%1` and `%n`.
    Qt,
    /// `%{name}` and `%<name>s`, beside `{{name}}`.
    Rails,
    /// Apple's, where each language has substitutions of its own.
    StringCatalog,
    /// `%name%`, and plural forms separated by `|`.
    Symfony,
    /// `{name}`, `@:linked`, and plural forms separated by `|`.
    Vue,
    /// `$NAME$` and `$1`.
    WebExtension,
    /// The inner XML of a unit.
    Xliff,
}

impl Dialect {
    /// The dialect's whole syntax.
    pub fn definition(self) -> &'static DialectDefinition {
        match self {
            Self::Android => &android::ANDROID,
            Self::Apple => &apple::APPLE,
            Self::Compose => &compose::COMPOSE,
            Self::DotNet => &dotnet::DOTNET,
            Self::Flagged(flag) => flag.definition(),
            Self::Fluent => &fluent::FLUENT,
            Self::Flutter => &flutter::FLUTTER,
            Self::FlutterEscaped => &flutter::ESCAPED,
            Self::Generic => &generic::GENERIC,
            Self::Gettext => &gettext::UNFLAGGED,
            Self::GoTemplate => &go_template::GO_TEMPLATE,
            Self::I18next => &i18next::I18NEXT,
            Self::Icu => &icu::FORMAT_JS,
            Self::Java => &java::JAVA,
            Self::Laravel => &laravel::LARAVEL,
            Self::Mustache => &mustache::MUSTACHE,
            Self::Qt => &qt::QT,
            Self::Rails => &rails::RAILS,
            Self::StringCatalog => &apple::STRING_CATALOG,
            Self::Symfony => &symfony::SYMFONY,
            Self::Vue => &vue::VUE,
            Self::WebExtension => &web_extension::WEB_EXTENSION,
            Self::Xliff => &xliff::XLIFF,
        }
    }

    /// The dialect that a gettext message's flags pick, such as `c-format`.
    pub fn of_gettext_flags<'a>(flags: impl Iterator<Item = &'a str>) -> Self {
        FormatFlag::among(flags).map_or(Self::Gettext, Self::Flagged)
    }

    /// The dialect of an ARB file with these source strings. The file does not say whether Flutter
    /// reads it with `use-escaping`, or whether a full ICU library does, so the best fit is taken.
    pub fn of_arb<'a>(source_values: impl Iterator<Item = &'a str>) -> Self {
        let telling: Vec<_> =
            source_values.filter(|value| value.contains(['{', '}', '\''])).collect();
        let candidates = if telling.iter().any(|value| value.contains("''")) {
            [Self::FlutterEscaped, Self::Flutter, Self::Icu]
        } else {
            [Self::Flutter, Self::FlutterEscaped, Self::Icu]
        };
        let invalid =
            |dialect: &Self| telling.iter().filter(|value| dialect.parse(value).is_err()).count();
        candidates.into_iter().min_by_key(invalid).unwrap_or(Self::Flutter)
    }

    /// The dialect of a string in a YAML file, which Rails and Symfony both use.
    pub fn of_yaml(value: &str) -> Self {
        if symfony::is_its_plural(value) { Self::Symfony } else { Self::Rails }
    }

    /// The tree of `text`, read with no knowledge of its source.
    pub fn parse(self, text: &str) -> ParseResult<Vec<Node>> {
        Syntax::lenient(self.definition()).parse(text)
    }

    /// Whether `value` holds a plural whose branches are named for categories.
    pub fn is_plural(self, value: &str) -> bool {
        let nodes = self.parse(value).unwrap_or_default();
        tree::choices(&nodes).any(|choice| matches!(choice.by, PickedBy::Plural { .. }))
    }
}
