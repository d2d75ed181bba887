//! The attributes that people read.

use super::elements::is_component;
use super::tokens::HtmlTag;
use super::write::{DeclaredCharset, HtmlContext};
use crate::document::prose::{Escapes, LayoutBuilder, SourceText};
use crate::message::{Layout, Role};

#[rustfmt::skip]
const READ_EVERYWHERE: &[&str] = &[
    "alt", "aria-description", "aria-label", "aria-placeholder", "aria-roledescription",
    "aria-valuetext", "placeholder",
];
#[rustfmt::skip]
const READ_METADATA: &[&str] = &[
    "description", "keywords", "og:description", "og:image:alt", "og:title",
    "twitter:description", "twitter:image:alt", "twitter:title",
];

#[rustfmt::skip]
const PROSE_NAMES: &[&str] = &[
    "alt", "attr", "byline", "caption", "description", "footer", "header", "heading", "label",
    "message", "subtitle", "summary", "tagline", "text", "title", "tooltip",
];

/// Whether a component's prop or a shortcode's argument of this name holds prose.
pub fn is_prose_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_compound =
        ["text", "title", "label"].iter().any(|end| name.ends_with(end)) && name != "context";
    // Vue reads a prop with a sign before its name as an expression.
    name.starts_with(char::is_alphabetic)
        && !name.starts_with("v-")
        && (is_compound || PROSE_NAMES.contains(&name.as_str()))
}

/// The layout of `tag`, if any of its attributes holds prose.
pub fn content(tag: &HtmlTag, source: &SourceText, charset: &DeclaredCharset) -> Option<Layout> {
    let text = source.text;
    let is_read_value =
        tag.name == "input" && tag.has("type", &["button", "reset", "submit"], text);
    let is_read_content = tag.name == "meta"
        && ["name", "property", "itemprop"].iter().any(|key| tag.has(key, READ_METADATA, text));
    let is_read = |name: &str| match name {
        _ if is_component(&tag.name) && is_prose_name(name) => true,
        // On these two, a title names a set of style sheets.
        "title" => !["link", "style"].contains(&tag.name.as_str()),
        "label" => ["optgroup", "option", "track"].contains(&tag.name.as_str()),
        "abbr" => tag.name == "th",
        "summary" => tag.name == "table",
        "value" => is_read_value,
        "content" => is_read_content,
        _ => READ_EVERYWHERE.contains(&name),
    };
    let mut read = tag.attributes.iter().filter(|attribute| is_read(&attribute.name)).peekable();
    read.peek()?;
    let mut builder = LayoutBuilder::new(text, tag.span.start);
    for attribute in read {
        let items = source.items(attribute.value.clone(), Escapes::Entities);
        let context = HtmlContext::Attribute { quote: attribute.quote };
        builder.passage(items, Role::Word, |_, spelling| context.place(spelling, charset));
    }
    Some(builder.finish(tag.span.end))
}

/// Whether the tag declares an encoding that is not Unicode.
pub fn declares_legacy_charset(tag: &HtmlTag, text: &str) -> bool {
    if tag.name != "meta" {
        return false;
    }
    let in_header = || Some(tag.value("content", text)?.split_once("charset=")?.1);
    let Some(label) = tag.value("charset", text).or_else(in_header) else { return false };
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
    encoding.is_some_and(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
}
