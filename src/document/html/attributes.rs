//! The attributes that people read.

use super::elements::is_component;
use super::tokens::Tag;
use super::write::{Charset, Spot};
use crate::document::prose::{Draft, Escapes, Source};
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

/// The tag with its prose, if it holds any.
pub fn content(tag: &Tag, source: &Source, charset: &Charset) -> Option<Layout> {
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
    let mut draft = Draft::new(text, tag.span.start);
    for attribute in read {
        let items = source.items(attribute.value.clone(), Escapes::Entities);
        let spot = Spot::Attribute { quote: attribute.quote };
        draft.passage(items, Role::Word, |_, spelling| spot.place(spelling, charset));
    }
    Some(draft.finish(tag.span.end))
}

/// Whether the tag declares an encoding that is not Unicode.
pub fn declares_legacy_charset(tag: &Tag, text: &str) -> bool {
    let in_header = || Some(tag.value("content", text)?.split_once("charset=")?.1);
    let label = (tag.name == "meta").then(|| tag.value("charset", text).or_else(in_header));
    let encoding = label.flatten().and_then(|l| encoding_rs::Encoding::for_label(l.as_bytes()));
    encoding.is_some_and(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
}
