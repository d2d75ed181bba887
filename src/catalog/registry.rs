//! The list of all formats.

use super::{Format, apple, flat, tree, xml};

/// Where formats share a file ending, the commonest comes first. Results list them in this order.
static FORMATS: &[&dyn Format] = &[
    &tree::i18next::I18next,
    &tree::next_intl::NextIntl,
    &tree::vue_i18n::VueI18n,
    &tree::ngx_translate::NgxTranslate,
    &tree::arb::Arb,
    &tree::yaml::Yaml,
    &tree::toml::Toml,
    &tree::php::PhpArray,
    &tree::records::WebExtension,
    &tree::records::FormatJs,
    &tree::records::GoI18n,
    &tree::laravel_json::LaravelJson { reads_keys: false },
    &xml::android::ANDROID,
    &xml::android::COMPOSE,
    &xml::xliff::Xliff,
    &xml::resx::Resx,
    &xml::qt::QtLinguist { reads_sources: false },
    &apple::strings::AppleStrings,
    &apple::xcstrings::XcStrings,
    &flat::gettext::Gettext,
    &flat::properties::Properties,
    &flat::ini::Ini,
    &flat::fluent::Fluent,
];

/// Every format, with the commonest of each file ending first.
pub fn formats() -> impl Iterator<Item = &'static dyn Format> {
    FORMATS.iter().copied()
}

/// The format that a config names by `id`.
pub fn format(id: &str) -> Option<&'static dyn Format> {
    formats().find(|format| format.id() == id)
}
