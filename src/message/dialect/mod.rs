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
