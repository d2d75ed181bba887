//! XML as text: escaping it, and telling a value's tags from its prose.

use std::fmt::Write;

/// Something shaped like a tag. Whether it is well formed is for the parser to say.
pub struct XmlTag<'a> {
    /// All of it, from `<` to `>`.
    pub text: &'a str,
    pub name: &'a str,
    /// How many quoted values it has.
    pub attributes: usize,
}

impl<'a> XmlTag<'a> {
    /// The opening or closing tag that starts `text`, if one does.
    pub fn at_start(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix("</").or(text.strip_prefix('<'))?;
        let name = rest.split([' ', '\t', '\r', '\n', '/', '>', '<']).next()?;
        if name.is_empty() || name.starts_with(['!', '?']) {
            return None;
        }
        let (mut quote, mut attributes) = (None, 0);
        for (at, byte) in text.bytes().enumerate().skip(1) {
            match (byte, quote) {
                (b'<', _) => return None,
                (b'>', None) => return Some(Self { text: &text[..=at], name, attributes }),
                (b'"' | b'\'', None) => {
                    quote = Some(byte);
                    attributes += 1;
                }
                _ if quote == Some(byte) => quote = None,
                _ => {}
            }
        }
        None
    }
}

/// A stretch of a value: text that must be escaped, or a tag that stays an element.
#[derive(Clone, Copy)]
pub enum XmlPiece<'a> {
    Text(&'a str),
    Markup(&'a str),
}

/// Cuts `value` at the tags whose names pass `is_element`. A tag that lacks its partner is text.
pub fn pieces(value: &str, is_element: impl Fn(&str) -> bool) -> Vec<XmlPiece<'_>> {
    let (mut markup, mut open) = (Vec::new(), Vec::new());
    for (at, _) in value.match_indices('<') {
        let Some(tag) = XmlTag::at_start(&value[at..]).filter(|tag| is_element(tag.name)) else {
            continue;
        };
        let range = at..at + tag.text.len();
        if tag.text.ends_with("/>") {
            markup.push(range);
        } else if !tag.text.starts_with("</") {
            open.push((tag.name, range));
        } else if let Some((_, start)) = open.pop_if(|(name, _)| *name == tag.name) {
            markup.extend([start, range]);
        }
    }
    markup.sort_by_key(|range| range.start);
    let (mut pieces, mut cut) = (Vec::new(), 0);
    for range in markup {
        pieces.push(XmlPiece::Text(&value[cut..range.start]));
        cut = range.end;
        pieces.push(XmlPiece::Markup(&value[range]));
    }
    pieces.push(XmlPiece::Text(&value[cut..]));
    pieces
}

/// Whether XML 1.0 allows `character` at all.
pub fn can_hold(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// Refuses text that no XML file can hold, even escaped.
pub fn check_characters(text: &str) -> Result<(), String> {
    match text.chars().find(|&character| !can_hold(character)) {
        Some(found) => Err(format!("XML cannot hold the character U+{:04X}", u32::from(found))),
        None => Ok(()),
    }
}

/// `text` as the content of an element.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\r', "&#13;")
}

/// `value` as it stands between an attribute's double quotes.
pub fn escape_attribute(value: &str) -> String {
    escape(value).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;")
}

/// Line ends as a parser reports them.
pub fn with_line_feeds(raw: &str) -> String {
    raw.replace("\r\n", "\n").replace('\r', "\n")
}

/// An attribute to write, or a namespace's declaration.
pub struct XmlAttribute<'a> {
    /// With its prefix.
    pub name: String,
    /// Unescaped.
    pub value: &'a str,
}

/// Shorthand for an [`XmlAttribute`].
pub fn attribute(name: impl Into<String>, value: &str) -> XmlAttribute<'_> {
    XmlAttribute { name: name.into(), value }
}

/// `<name a="b">`.
pub fn start_tag(name: &str, attributes: &[XmlAttribute]) -> String {
    let mut tag = format!("<{name}");
    for XmlAttribute { name, value } in attributes {
        _ = write!(tag, " {name}=\"{}\"", escape_attribute(value));
    }
    tag + ">"
}

/// An element around `content`, which is XML. Without content it is `<name/>`.
pub fn element(name: &str, attributes: &[XmlAttribute], content: &str) -> String {
    let mut xml = start_tag(name, attributes);
    if content.is_empty() {
        xml.pop();
        return xml + "/>";
    }
    format!("{xml}{content}</{name}>")
}

/// `<name>text</name>`, with the text escaped.
pub fn text_element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(text))
}
