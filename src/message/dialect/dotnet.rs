//! .NET's composite format: `{0,-10:C}`, with `{{` and `}}` for braces.

use crate::message::rules::braces;
use crate::message::syntax::{Definition, Reader, Reading, Rule, TextContext, found};
use crate::message::tree::Placeholder;

pub static DOTNET: Definition = COMPOSITE_FORMAT;

pub const COMPOSITE_FORMAT: Definition = Definition {
    reserved: &[braces::RESERVED_DOUBLED],
    escape,
    ..Definition::of_rules(&[
        braces::MUSTACHE,
        braces::DOUBLED,
        Rule::new("{", item),
        braces::STRAY,
    ])
};

fn item(reader: &mut Reader) -> Reading {
    let inside = braces::inside(reader.rest())?;
    let (name, format) = braces::name_and_format(inside);
    if name.is_empty() || !(format.is_empty() || format.starts_with([',', ':'])) {
        return None;
    }
    let token = &reader.rest()[..inside.len() + 2];
    found(token.len(), Placeholder::labelled(braces::field_id(name, format), token))
}

fn escape(text: &str, out: &mut String, context: TextContext) {
    out.push_str(&context.usage.doubled(text, "{}"));
}
