//! The XML inside a unit: the inline codes of XLIFF 1.2 and 2.0, around the syntax of whichever
//! platform the file came from. A file does not say which, so Angular's ICU, Apple's `%@` and
//! Symfony's plurals all count.

use super::symfony;
use crate::message::Role;
use crate::message::rules::printf::Printf;
use crate::message::rules::xml::{self, XmlItem, XmlStartTag, XmlToken};
use crate::message::rules::{braces, icu, percent, pipes};
use crate::message::scan::ByteSet;
use crate::message::syntax::{
    DialectDefinition, Invalidity, Lexeme, Rule, RuleReader, RuleResult, plainly_escaped,
};
use crate::message::tree::{NodeKind, ParseResult, Placeholder, Requirement};

pub static XLIFF: DialectDefinition = DialectDefinition {
    split_forms: Some(|unsplit| symfony::FORMS.split(unsplit)),
    reserved: &[percent::RESERVED],
    escape: |text, out, context| xml::escape(&plainly_escaped(text, context), out),
    plurals: symfony::PLURALS,
    invalid_is: Invalidity::Markup,
    ..DialectDefinition::of_rules(&[
        Rule {
            starters: ByteSet::of("<&]").with_controls(),
            read: |reader| inline_code(reader).transpose(),
        },
        pipes::PIPE,
        icu::EMBEDDED,
        Rule::new("{", anything_in_braces),
        percent::DATE,
        percent::ENCLOSED_NAME,
        Rule::new("%", |reader| Printf { conversions: "sdf@", ..Printf::PLAIN }.read(reader)),
        percent::POSSIBLE_NUMBERED,
        percent::USUAL,
    ])
};

/// Elements that hold the native format's code rather than text.
const NATIVE: [&str; 4] = ["ph", "bpt", "ept", "it"];

fn anything_in_braces(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    if let Some(token) = braces::mustache(rest).filter(|token| xml::is_text(token)) {
        return braces::as_written(token);
    }
    let inside = braces::inside(rest).filter(|inside| xml::is_text(inside))?;
    (braces::FIELD.read)(reader).or_else(|| braces::as_written(&rest[..inside.len() + 2]))
}

/// An entity, a comment, or a tag of one of XLIFF's inline elements.
fn inline_code(reader: &mut RuleReader) -> ParseResult<Option<Lexeme>> {
    let Some(XmlToken { length, item }) = xml::markup(reader)? else { return Ok(None) };
    let kind = match item {
        XmlItem::Text(text) => NodeKind::Text(text),
        XmlItem::Comment => NodeKind::Literal(Role::Word),
        XmlItem::Close => NodeKind::Literal(Role::Close),
        XmlItem::Open(element) => {
            let code = placeholder(&element, &reader.rest()[..length]);
            if is_opaque(&element) && !element.is_empty {
                return opaque_element(reader, code).map(Some);
            }
            // Translation tools wrap each sentence of a target in such a marker.
            let is_free = element.name == "mrk" && element.get("mtype") == Some("seg");
            if is_free { NodeKind::Literal(code.role) } else { code.into() }
        }
    };
    Ok(Some(Lexeme { length, kind }))
}

/// Reads an element that holds no prose as one token. `code` was made from its opening tag, and the
/// element's text becomes a part of its id.
fn opaque_element(reader: &mut RuleReader, mut code: Placeholder) -> ParseResult<Lexeme> {
    let (start, depth) = (reader.at, reader.open_elements.len());
    reader.at += code.label.len();
    while reader.open_elements.len() >= depth {
        let first =
            reader.rest().chars().next().ok_or_else(|| reader.error("an unclosed element"))?;
        let character = || XmlToken { length: first.len_utf8(), item: XmlItem::Text(first.into()) };
        let XmlToken { length, item } = xml::markup(reader)?.unwrap_or_else(character);
        // A `<sub>` inside it holds text that a translator may change.
        if let XmlItem::Text(text) = item
            && reader.open_elements.len() == depth
        {
            code.id.push_str(&text);
        }
        reader.at += length;
    }
    code.label = reader.text[start..reader.at].into();
    reader.at = start;
    Ok(Lexeme { length: code.label.len(), kind: code.into() })
}

fn is_opaque(element: &XmlStartTag) -> bool {
    NATIVE.contains(&element.name)
        || element.get("translate") == Some("no")
        || element.get("mtype") == Some("protected")
}

/// The placeholder for an opening `tag`. Tools match codes by id, and rewrite hints such as
/// `equiv-text` as they like, so only the name and the id count.
fn placeholder(element: &XmlStartTag, tag: &str) -> Placeholder {
    let id = ["id", "startRef", "rid", "hex"].into_iter().find_map(|name| element.get(name));
    let id = id.unwrap_or_default();
    let role = match element.name {
        "bpt" | "bx" | "sc" | "sm" => Role::Open,
        "ept" | "ex" | "ec" | "em" => Role::Close,
        // Angular's names for the tags of a template.
        "x" if id.starts_with("START_") => Role::Open,
        "x" if id.starts_with("CLOSE_") => Role::Close,
        _ if element.is_empty || is_opaque(element) => Role::Word,
        _ => Role::Open,
    };
    // Angular fills in an `<x>` by its name, however often. Other codes are one to one.
    let requirement = if element.name == "x" && role == Role::Word {
        Requirement::Shown
    } else {
        Requirement::ShownAsOften
    };
    Placeholder {
        role,
        requirement,
        ..Placeholder::labelled(format!("<{} {id}>", element.name), tag)
    }
}
