//! Go's `text/template`, as go-i18n and Hugo use it: `{{ .Count }}`, `{{ if .Name }}…{{ end }}`.

use crate::message::Role;
use crate::message::rules::{braces, percent};
use crate::message::syntax::{
    DialectDefinition, PluralConventions, Rule, RuleReader, RuleResult, found,
};
use crate::message::tree::{Node, NodeKind, Placeholder, Requirement};

pub static GO_TEMPLATE: DialectDefinition = DialectDefinition {
    validate: validate_blocks,
    reserved: &[percent::RESERVED],
    plurals: PluralConventions {
        counts: &["{{.Count}}", "{{.PluralCount}}"],
        ..PluralConventions::USUAL
    },
    ..DialectDefinition::of_rules(&[Rule::new("{", action), braces::POSSIBLE_FIELD, percent::USUAL])
};

fn action(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let Some((inside, _)) = rest.strip_prefix("{{")?.split_once("}}") else {
        return Some(Err(reader.error("an unclosed {{")));
    };
    let token = &rest[..inside.len() + "{{}}".len()];
    // A dash at either end trims the white space beside the action.
    let code = inside.strip_prefix("- ").unwrap_or(inside);
    let code = code.strip_suffix(" -").unwrap_or(code).trim();
    let placeholder = || braces::expression(token, &["{{", code, "}}"].concat());
    let kind = match code.split_whitespace().next() {
        None => return Some(Err(reader.error("an empty {{ }}"))),
        Some("end") => NodeKind::Literal(Role::Close),
        Some("else") => NodeKind::Literal(Role::Break),
        // A translation may add a condition that its own grammar needs.
        Some("if" | "with" | "range") => Placeholder {
            role: Role::Open,
            requirement: Requirement::Addable,
            holds_words: false,
            ..placeholder()
        }
        .into(),
        Some(_) if code.starts_with("/*") => NodeKind::Literal(Role::Word),
        Some(_) => placeholder().into(),
    };
    found(token.len(), kind)
}

fn validate_blocks(nodes: &[Node]) -> Result<(), &'static str> {
    let mut open_blocks = 0_usize;
    for node in nodes {
        match node.role() {
            Role::Close | Role::Break if open_blocks == 0 => {
                return Err("an {{ end }} or {{ else }} with no {{ if }} before it");
            }
            Role::Open => open_blocks += 1,
            Role::Close => open_blocks -= 1,
            Role::Break | Role::Word => {}
        }
    }
    if open_blocks == 0 { Ok(()) } else { Err("a block with no {{ end }}") }
}
