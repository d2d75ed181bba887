//! XML inside a string: entities, CDATA, comments and elements.

use crate::message::scan::split_run;
use crate::message::syntax::RuleReader;
use crate::message::tag::{Tag, TagKind};
use crate::message::tree::{MAX_DEPTH, ParseResult, SyntaxError};
use std::collections::HashMap;

/// Far above a real tag. Checking its attributes for duplicates takes quadratic time.
const MAX_TAG_BYTES: usize = 32 << 10;

/// A piece of XML syntax.
pub struct XmlToken<'a> {
    /// In bytes.
    pub length: usize,
    pub item: XmlItem<'a>,
}

/// What a piece of XML syntax stands for.
pub enum XmlItem<'a> {
    /// An entity's character, or nothing for the ends of a CDATA section.
    Text(String),
    Comment,
    Open(XmlStartTag<'a>),
    Close,
}

/// An opening tag, with its attributes' values unescaped.
pub struct XmlStartTag<'a> {
    pub name: &'a str,
    pub is_empty: bool,
    attributes: HashMap<String, String>,
}

impl<'a> XmlStartTag<'a> {
    fn of(tag: &Tag<'a>, spelling: &str) -> Option<Self> {
        let is_empty = tag.kind == TagKind::Empty;
        let unended = spelling.strip_suffix(if is_empty { "/>" } else { ">" })?;
        // The parser would want each prefix declared, and the file that does so is not at hand.
        let alone = format!("{}/>", unended.replace(':', "_"));
        let document = roxmltree::Document::parse(&alone).ok()?;
        let attributes = document.root_element().attributes();
        let attributes = attributes.map(|a| (a.name().into(), a.value().into())).collect();
        Some(Self { name: tag.name, is_empty, attributes })
    }

    /// The value of an attribute.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }
}

/// The piece of XML syntax at the reader's place, if there is one. It keeps the reader's record of
/// open elements, but does not move the reader.
pub fn markup<'a>(reader: &mut RuleReader<'a>) -> ParseResult<Option<XmlToken<'a>>> {
    let rest = reader.rest();
    let Some(first) = rest.chars().next() else { return Ok(None) };
    let cdata_edge = if reader.in_cdata { "]]>" } else { "<![CDATA[" };
    let markup = match first {
        _ if !is_allowed(first) => Err("a control character"),
        _ if rest.starts_with(cdata_edge) => {
            reader.in_cdata = !reader.in_cdata;
            Ok(XmlToken { length: cdata_edge.len(), item: XmlItem::Text(String::new()) })
        }
        _ if reader.in_cdata => return Ok(None),
        ']' if rest.starts_with("]]>") => Err("a ]]> outside CDATA"),
        '&' => entity(rest).ok_or("a lone & (write &amp;)"),
        '<' if rest.starts_with("<!--") => comment(rest).ok_or("an unclosed comment"),
        '<' if reader.open_elements.len() > MAX_DEPTH => {
            return Err(SyntaxError::too_deep(reader.text, reader.at));
        }
        '<' => tag(rest, &mut reader.open_elements),
        _ => return Ok(None),
    };
    markup.map(Some).map_err(|cause| reader.error(cause))
}

/// Whether `text` may stand in XML just as it is.
pub fn is_text(text: &str) -> bool {
    !text.contains(|c: char| "<&".contains(c) || c.is_control()) && !text.contains("]]>")
}

/// Appends `text` as XML spells it, less the characters that XML cannot hold.
pub fn escape(text: &str, out: &mut String) {
    for character in text.chars().filter(|c| is_allowed(*c)) {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\r' => out.push_str("&#13;"),
            _ => out.push(character),
        }
    }
}

fn is_allowed(character: char) -> bool {
    character >= ' ' || "\t\n\r".contains(character)
}

fn entity(rest: &str) -> Option<XmlToken<'static>> {
    let (name, after) = split_run(&rest[1..], |c| c.is_ascii_alphanumeric() || c == '#');
    after.strip_prefix(';')?;
    let character = match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        _ => {
            let number = name.strip_prefix('#')?;
            let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?).filter(|c| is_allowed(*c))?
        }
    };
    Some(XmlToken { length: name.len() + 2, item: XmlItem::Text(character.into()) })
}

fn comment(rest: &str) -> Option<XmlToken<'static>> {
    let comment = Tag::read(rest)?;
    let text = comment.code?;
    let is_closed = comment.length == text.len() + "<!---->".len();
    let is_well_formed = is_closed && !text.contains("--") && !text.ends_with('-');
    is_well_formed.then_some(XmlToken { length: comment.length, item: XmlItem::Comment })
}

fn tag<'a>(rest: &'a str, open: &mut Vec<&'a str>) -> Result<XmlToken<'a>, &'static str> {
    const MALFORMED: &str = "a < that starts no well-formed tag (write &lt;)";
    let tag = Tag::read(rest).filter(|tag| tag.length <= MAX_TAG_BYTES).ok_or(MALFORMED)?;
    let spelling = &rest[..tag.length];
    if tag.kind == TagKind::Close {
        let name = spelling[2..tag.length - 1].trim_end();
        if open.pop() != Some(name) {
            return Err("a closing tag that does not match");
        }
        return Ok(XmlToken { length: tag.length, item: XmlItem::Close });
    }
    let element = XmlStartTag::of(&tag, spelling).ok_or(MALFORMED)?;
    if !element.is_empty {
        open.push(element.name);
    }
    Ok(XmlToken { length: tag.length, item: XmlItem::Open(element) })
}
