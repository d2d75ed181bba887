//! Tells LibreOffice the language of the translation, which it keeps in the styles.

use super::STYLES;
use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::language::{LanguageTag, ScriptGroup};
use crate::document::package::xml::{Edits, Element, ElementExt, Name, Namespace};

const META: &str = "meta.xml";
const FO_URI: &str = "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0";
const STYLE_URI: &str = "urn:oasis:names:tc:opendocument:xmlns:style:1.0";
/// The language of text whose spelling is not to be checked, such as code.
const NO_LANGUAGE: &str = "zxx";

/// Makes the changes to `archive` that follow from its translation.
pub fn finish(archive: &mut Archive, language: &LanguageTag) -> Result<(), PackageError> {
    let mut names = archive.replaced();
    names.retain(|name| name != STYLES);
    names.extend([STYLES, META].into_iter().filter(|name| archive.has(name)).map(str::to_owned));
    for name in names {
        archive.edit(&name, |root, edits| {
            for element in root.descendants() {
                retag(element, language, edits);
            }
        })?;
    }
    Ok(())
}

fn retag(element: Element, language: &LanguageTag, edits: &mut Edits) {
    match element.name() {
        Name(Namespace::DublinCore, "language") => {
            edits.set_content(element, &language.with_region())
        }
        Name(Namespace::Style, "text-properties") => {
            let is_default =
                element.parent().is_some_and(|style| style.local_name() == "default-style");
            if is_default || element.value("language").is_some_and(|old| old != NO_LANGUAGE) {
                set_properties(element, language, edits);
            }
        }
        Name(Namespace::Office, "styles") if element.child("default-style").is_none() => {
            let properties: String = properties(language)
                .iter()
                .map(|LanguageProperty { prefix, name, value, .. }| {
                    format!(" {prefix}:{name}=\"{value}\"")
                })
                .collect();
            let style = format!(
                "<style:default-style xmlns:style=\"{STYLE_URI}\" xmlns:fo=\"{FO_URI}\" \
                 style:family=\"paragraph\"><style:text-properties{properties}/></style:default-style>"
            );
            edits.prepend_child(element, &style);
        }
        _ => {}
    }
}

fn set_properties(element: Element, language: &LanguageTag, edits: &mut Edits) {
    for LanguageProperty { uri, name, value, .. } in properties(language) {
        if let Some(prefix) = element.lookup_prefix(uri) {
            edits.set_attribute(element, &format!("{prefix}:{name}"), value);
        }
    }
    // These would overrule the language and the country.
    for old in
        element.attributes().filter(|old| ["rfc-language-tag", "script"].contains(&old.name()))
    {
        edits.replace(old.range(), "");
    }
}

struct LanguageProperty<'l> {
    uri: &'static str,
    prefix: &'static str,
    name: String,
    value: &'l str,
}

fn properties(language: &LanguageTag) -> Vec<LanguageProperty<'_>> {
    let country = language.region.as_deref().unwrap_or("none");
    let suffix = match language.script_group {
        ScriptGroup::Western => None,
        ScriptGroup::EastAsian => Some("asian"),
        ScriptGroup::Complex => Some("complex"),
    };
    let mut properties = Vec::new();
    for (name, value) in [("language", language.language.as_str()), ("country", country)] {
        properties.push(LanguageProperty { uri: FO_URI, prefix: "fo", name: name.into(), value });
        if let Some(suffix) = suffix {
            let name = format!("{name}-{suffix}");
            properties.push(LanguageProperty { uri: STYLE_URI, prefix: "style", name, value });
        }
    }
    properties
}
