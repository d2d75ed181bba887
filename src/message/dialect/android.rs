//! Android's string resources: Java's `Formatter`, and `<xliff:g>` around what must stay.

use crate::message::Role;
use crate::message::rules::printf::{self, Certainty, Printf};
use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::{Definition, Lexeme, Reader, Reading, Rule, found};
use crate::message::tag::{Tag, TagKind};
use crate::message::tree::{Node, NodeKind, Parsed, Placeholder};

pub static ANDROID: Definition = Definition {
    reserved: &[percent::RESERVED],
    ..Definition::of_rules(&[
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

pub const FORMATTER: Printf = Printf {
    flags: "-+#0,( ",
    conversions: "sSdfxXocCbBeEgGhH",
    certainty: Certainty::Usual,
    can_number: true,
    ..Printf::PLAIN
};

const KEPT_END: &str = "</xliff:g>";

/// A placeholder of Java's `Formatter`, which adds the line break `%n` and dates such as `%tY`.
pub fn formatter(printf: &Printf, reader: &mut Reader) -> Reading {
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

/// Reads an `<xliff:g>` and what it holds, and gives its last tag.
fn kept_element(reader: &mut Reader) -> Parsed<Option<Lexeme>> {
    let is_kept = |rest: &&str| rest.starts_with("<xliff:g");
    let tag = Some(reader.rest()).filter(is_kept).and_then(Tag::read);
    let Some(tag) = tag.filter(|tag| tag.name == "xliff:g") else {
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
    let (whole, first_inner) = (reader.text, reader.nodes.len());
    reader.text = &whole[..reader.at + length];
    while !reader.rest().is_empty() {
        reader.step()?;
    }
    reader.text = whole;
    reader.nodes[first_inner..].iter_mut().for_each(keep_text);
    Ok(Some(Lexeme { length: KEPT_END.len(), kind: literal }))
}

fn keep_text(node: &mut Node) {
    if let NodeKind::Text(text) = &node.kind {
        node.kind = if text.contains(char::is_alphabetic) {
            Placeholder::new(text.trim()).into()
        } else {
            NodeKind::Literal(Role::Word)
        };
    }
}
