//! The XML inside a unit: inline codes of XLIFF 1.2 and 2.0, entities and CDATA.

use super::reader::{Found, Reader};
use super::tree::{Kind, MAX_DEPTH, Parsed, Placeholder, SyntaxError, run};
use crate::message::Role;

/// Far above a real tag. Checking its attributes for duplicates takes quadratic time.
const MAX_TAG_BYTES: usize = 32 << 10;

/// Elements that hold the native format's code rather than text.
const NATIVE: [&str; 4] = ["ph", "bpt", "ept", "it"];

#[derive(Default)]
pub struct State<'a> {
    open: Vec<&'a str>,
    pub in_cdata: bool,
}

impl State<'_> {
    pub fn finish(&self) -> Result<(), &'static str> {
        match self {
            Self { in_cdata: true, .. } => Err("an unclosed CDATA section"),
            Self { open, .. } if !open.is_empty() => Err("an unclosed element"),
            _ => Ok(()),
        }
    }
}

pub fn token(reader: &mut Reader, first: char) -> Parsed<Found> {
    let is_outermost = reader.xml.open.is_empty() && !reader.xml.in_cdata;
    if first == '|' && is_outermost {
        return Ok(Some((1, Kind::Stray('|'))));
    }
    let start = reader.at;
    let Some((length, item)) = item(reader, first)? else { return Ok(None) };
    let Item::Open(element) = item else { return Ok(Some((length, item.into()))) };
    let mut code = element.placeholder(&reader.rest()[..length]);
    if element.is_empty || !element.is_opaque() {
        // Translation tools wrap each sentence of a target in such a marker.
        let is_free = element.name == "mrk" && element.has("mtype", "seg");
        return Ok(Some((length, if is_free { Kind::Literal(code.role) } else { code.into() })));
    }
    let depth = reader.xml.open.len();
    reader.at += length;
    while reader.xml.open.len() >= depth {
        let first =
            reader.rest().chars().next().ok_or_else(|| reader.error("an unclosed element"))?;
        let plain = || (first.len_utf8(), Item::Text(first.into()));
        let (length, item) = self::item(reader, first)?.unwrap_or_else(plain);
        // A `<sub>` holds text that a translator may change.
        if let (Item::Text(text), true) = (item, reader.xml.open.len() == depth) {
            code.id.push_str(&text);
        }
        reader.at += length;
    }
    let length = std::mem::replace(&mut reader.at, start) - start;
    code.label = reader.rest()[..length].into();
    Ok(Some((length, code.into())))
}

enum Item<'a> {
    Text(String),
    Comment,
    Open(Element<'a>),
    Close,
}

impl From<Item<'_>> for Kind {
    fn from(item: Item) -> Self {
        match item {
            Item::Text(text) => Self::Text(text),
            Item::Comment => Self::Literal(Role::Word),
            Item::Open(_) => Self::Literal(Role::Open),
            Item::Close => Self::Literal(Role::Close),
        }
    }
}

/// The piece of XML syntax at the reader's place, and its length.
fn item<'a>(reader: &mut Reader<'a>, first: char) -> Parsed<Option<(usize, Item<'a>)>> {
    let rest = reader.rest();
    let cdata_end = if reader.xml.in_cdata { "]]>" } else { "<![CDATA[" };
    let found = match first {
        _ if !is_allowed(first) => Err("a control character"),
        _ if rest.starts_with(cdata_end) => {
            reader.xml.in_cdata ^= true;
            Ok((cdata_end.len(), Item::Text(String::new())))
        }
        _ if reader.xml.in_cdata => return Ok(None),
        ']' if rest.starts_with("]]>") => Err("a ]]> outside CDATA"),
        '&' => entity(rest).ok_or("a lone & (write &amp;)"),
        '<' if rest.starts_with("<!--") => comment(rest).ok_or("an unclosed comment"),
        '<' if reader.xml.open.len() > MAX_DEPTH => {
            return Err(SyntaxError::too_deep(reader.text, reader.at));
        }
        '<' => tag(rest, &mut reader.xml.open),
        _ => return Ok(None),
    };
    found.map(Some).map_err(|cause| reader.error(cause))
}

fn is_allowed(c: char) -> bool {
    c >= ' ' || "\t\n\r".contains(c)
}

fn entity(rest: &str) -> Option<(usize, Item<'static>)> {
    let name = &rest[1..=run(&rest[1..], |c| c.is_ascii_alphanumeric() || c == '#')];
    rest[1 + name.len()..].strip_prefix(';')?;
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
    Some((name.len() + 2, Item::Text(character.into())))
}

fn comment(rest: &str) -> Option<(usize, Item<'static>)> {
    let end = 4 + rest[4..].find("--")?;
    rest[end..].starts_with("-->").then_some((end + 3, Item::Comment))
}

/// The length of the tag that starts `text`. A quoted `>` does not end it.
pub fn tag_length(text: &str) -> Option<usize> {
    let mut quote = None;
    let end = text.find(|c| {
        match quote {
            None if "\"'".contains(c) => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
        c == '>' && quote.is_none()
    })?;
    Some(end + 1)
}

fn tag<'a>(rest: &'a str, open: &mut Vec<&'a str>) -> Result<(usize, Item<'a>), &'static str> {
    const MALFORMED: &str = "a < that starts no well-formed tag (write &lt;)";
    let length = tag_length(rest).filter(|length| *length <= MAX_TAG_BYTES).ok_or(MALFORMED)?;
    let inside = &rest[1..length - 1];
    if let Some(name) = inside.strip_prefix('/') {
        let matches = open.pop() == Some(name.trim_end());
        return matches.then_some((length, Item::Close)).ok_or("a closing tag that does not match");
    }
    let element = Element::read(inside).ok_or(MALFORMED)?;
    open.extend((!element.is_empty).then_some(element.name));
    Ok((length, Item::Open(element)))
}

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(String, String)>,
    is_empty: bool,
}

impl<'a> Element<'a> {
    fn read(inside: &'a str) -> Option<Self> {
        let (inside, is_empty) = inside.strip_suffix('/').map_or((inside, false), |i| (i, true));
        let name = &inside[..run(inside, |c| !c.is_whitespace())];
        // The file declares the prefixes, and is not at hand.
        let alone = format!("<{}/>", inside.replace(':', "_"));
        let document = roxmltree::Document::parse(&alone).ok()?;
        let attributes = document.root_element().attributes();
        let attributes = attributes.map(|a| (a.name().into(), a.value().into())).collect();
        Some(Self { name, attributes, is_empty })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(n, _)| n == name).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &str, value: &str) -> bool {
        self.get(name) == Some(value)
    }

    fn is_opaque(&self) -> bool {
        NATIVE.contains(&self.name) || self.has("translate", "no") || self.has("mtype", "protected")
    }

    /// Tools match codes by id, and rewrite hints such as `equiv-text` as they like.
    fn placeholder(&self, tag: &str) -> Placeholder {
        let id = ["id", "startRef", "rid", "hex"].into_iter().find_map(|name| self.get(name));
        let id = id.unwrap_or_default();
        let role = match self.name {
            "bpt" | "bx" | "sc" | "sm" => Role::Open,
            "ept" | "ex" | "ec" | "em" => Role::Close,
            // Angular's names for the tags of a template.
            "x" if id.starts_with("START_") => Role::Open,
            "x" if id.starts_with("CLOSE_") => Role::Close,
            _ if self.is_empty || self.is_opaque() => Role::Word,
            _ => Role::Open,
        };
        Placeholder { role, ..Placeholder::labelled(format!("<{} {id}>", self.name), tag) }
    }
}

pub fn escape(text: &str, out: &mut String) {
    for c in text.chars().filter(|c| is_allowed(*c)) {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\r' => out.push_str("&#13;"),
            _ => out.push(c),
        }
    }
}
