//! Android's string resources: Java's `Formatter`, and `<xliff:g>` around what must stay.

use crate::message::Role;
use crate::message::rules::printf::{self, Certainty, Printf};
use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::{DialectDefinition, Lexeme, Rule, RuleReader, RuleResult, found};
use crate::message::tag::{Tag, TagKind};
use crate::message::tree::{Node, NodeKind, ParseResult, Placeholder};

pub static ANDROID: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED],
    ..DialectDefinition::of_rules(&[
        Rule::new("<", |reader| kept_element(reader).transpose()),
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        percent::DATE,
        percent::ESCAPED,
        Rule::new("%", |reader| formatter(&FORMATTER, reader)),
        percent::STRAY,
    ])
};

/// The printf of Java's `Formatter`.
pub const FORMATTER: Printf = Printf {
    flags: "-+#0,( ",
    conversions: "sSdfxXocCbBeEgGhH",
    certainty: Certainty::Usual,
    can_number: true,
    ..Printf::PLAIN
};

const KEPT_END: &str = "</xliff:g>";

/// A placeholder of Java's `Formatter`, which adds the line break `%n` and dates such as `%tY`.
pub fn formatter(printf: &Printf, reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let start = 1 + printf::position(&rest[1..]).len();
    match rest.as_bytes()[start..] {
        [b'n', ..] if start == 1 => found(2, NodeKind::Literal(Role::Word)),
        [b't' | b'T', field, ..] if start > 1 && field.is_ascii_alphabetic() => {
            found(start + 2, NodeKind::Literal(Role::Word))
        }
        [b't' | b'T', field, ..] if field.is_ascii_uppercase() => {
            found(3, printf.argument(reader, &rest[..3], "t"))
        }
        _ => printf.read(reader),
    }
}

/// Reads an `<xliff:g>` and what it holds into the reader, and gives its closing tag as the token.
fn kept_element(reader: &mut RuleReader) -> ParseResult<Option<Lexeme>> {
    if !reader.rest().starts_with("<xliff:g") {
        return Ok(None);
    }
    let Some(tag) = Tag::read(reader.rest()).filter(|tag| tag.name == "xliff:g") else {
        return Ok(None);
    };
    let literal = NodeKind::Literal(Role::Word);
    match tag.kind {
        TagKind::Close => return Ok(None),
        TagKind::Unfinished => return Err(reader.error("an unclosed tag")),
        TagKind::Empty => return Ok(Some(Lexeme { length: tag.length, kind: literal })),
        _ => reader.push(tag.length, literal.clone()),
    }
    let length =
        reader.rest().find(KEPT_END).ok_or_else(|| reader.error("an unclosed <xliff:g>"))?;
    // The content is read by the usual rules, from a text that ends where the element does.
    let (whole, first_inner) = (reader.text, reader.nodes.len());
    reader.text = &whole[..reader.at + length];
    while !reader.rest().is_empty() {
        reader.step()?;
    }
    reader.text = whole;
    reader.nodes[first_inner..].iter_mut().for_each(keep_text);
    Ok(Some(Lexeme { length: KEPT_END.len(), kind: literal }))
}

/// Turns text into syntax, so that no model sees it and the gate wants its words kept.
fn keep_text(node: &mut Node) {
    if let NodeKind::Text(text) = &node.kind {
        node.kind = if text.contains(char::is_alphabetic) {
            Placeholder::new(text.trim()).into()
        } else {
            NodeKind::Literal(Role::Word)
        };
    }
}
