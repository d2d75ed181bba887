//! A browser extension's `messages.json`: `$NAME$` in any case, `$1` to `$9`, and `$$` for a
//! dollar. Chrome refuses to load an extension in which a `$NAME$` is not defined.

use crate::message::Role;
use crate::message::rules::{braces, percent};
use crate::message::scan::split_run;
use crate::message::syntax::{
    DialectDefinition, Reserved, Rule, RuleReader, RuleResult, TextContext, found,
};
use crate::message::tree::{NodeKind, Placeholder};

pub static WEB_EXTENSION: DialectDefinition = DialectDefinition {
    reserved: &[Reserved { characters: "$", when: |_, _| true, cause: "a lone $ (write $$)" }],
    escape,
    ..DialectDefinition::of_rules(&[
        Rule::new("$", dollar),
        // Extensions that share their messages with a website fill these in themselves.
        braces::MUSTACHE,
        braces::POSSIBLE_FIELD,
        percent::PLAIN_PRINTF,
    ])
};

fn dollar(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let (name, after) = split_run(&rest[1..], |c| c.is_ascii_alphanumeric() || "_@".contains(c));
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    if name.is_empty() && after.starts_with('$') {
        found(2, NodeKind::Literal(Role::Word))
    } else if !is_number && after.starts_with('$') {
        let token = &rest[..name.len() + 2];
        let id = token.to_ascii_lowercase();
        found(token.len(), Placeholder { role: role(&id), ..Placeholder::labelled(id, token) })
    } else if name.starts_with(|c| matches!(c, '1'..='9')) {
        found(2, Placeholder::new(&rest[..2]))
    } else {
        found(1, NodeKind::Stray('$'))
    }
}

/// By custom, `$LINK_START$` and `$LINK_END$` hold the two tags of a link. Without such a word
/// beside it, `$START$` or `$END_DATE$` is more likely a value.
fn role(id: &str) -> Role {
    let has_any = |words: &[&str]| id.split(['$', '_']).any(|word| words.contains(&word));
    if !has_any(&["link", "tag", "html", "bold", "span", "anchor"]) {
        Role::Word
    } else if has_any(&["start", "begin", "open"]) {
        Role::Open
    } else if has_any(&["end", "close"]) {
        Role::Close
    } else {
        Role::Word
    }
}

fn escape(text: &str, out: &mut String, context: TextContext) {
    out.push_str(&context.usage.doubled(text, "$"));
}
