//! Quick proofs that a value has its source's syntax.
//!
//! A project may hold a million values, and nearly all are only words around the placeholders of
//! their source. What these tests do not prove is left to the full rules.

use crate::message::tree::{self, Node, NodeKind};
use crate::message::{Role, SourceMessage, tag};

/// Whether `candidate` has its source's placeholders and tags, spelled alike and in the same order,
/// and no other character that may start syntax. It parses nothing and allocates nothing.
pub fn is_verbatim(source: &SourceMessage, candidate: &str) -> bool {
    let parsed = source.parsed();
    let Some(spans) = &parsed.simple_tokens else { return false };
    let mut at = 0;
    for span in spans {
        let token = &source.text()[span.clone()];
        let Some(gap) = parsed.syntax.first_starter(&candidate[at..]) else { return false };
        let (before, rest) = candidate.split_at(at + gap);
        let Some(after) = rest.strip_prefix(token) else { return false };
        // What `%d` and `:name` are depends on the characters that touch them.
        let stands_apart = || {
            (before.is_empty() || before.ends_with(' '))
                && (after.is_empty() || after.starts_with(' '))
        };
        let is_bracketed = matches!(token.as_bytes(), [.., b'}'] | [b'<', .., b'>']);
        if !is_bracketed && !stands_apart() {
            return false;
        }
        at = before.len() + token.len();
    }
    parsed.syntax.first_starter(&candidate[at..]).is_none()
}

/// Whether `candidate`, whose tree is `nodes`, has no choices, the same tags as its source, and
/// the same placeholders in any order.
pub fn has_the_same_syntax(source: &SourceMessage, candidate: &str, nodes: &[Node]) -> bool {
    let syntax = &source.parsed().syntax;
    let Ok(source_nodes) = &source.parsed().nodes else { return false };
    let is_flat = |node: &Node| node.choice().is_none() && node.role() == Role::Word;
    if !source_nodes.iter().chain(nodes).all(is_flat) {
        return false;
    }
    let mut ids: Vec<&str> = nodes.iter().filter_map(Node::placeholder).map(|p| &*p.id).collect();
    ids.sort_unstable();
    ids == syntax.usage.source_ids
        && syntax.bare_character(candidate, nodes).is_none()
        && have_the_same_tags(source_nodes, nodes)
}

fn have_the_same_tags(in_source: &[Node], in_candidate: &[Node]) -> bool {
    let may_hold_tag =
        |node: &Node| matches!(&node.kind, NodeKind::Text(text) if text.contains('<'));
    !in_source.iter().chain(in_candidate).any(may_hold_tag)
        || tag::all(&tree::visible(in_source)) == tag::all(&tree::visible(in_candidate))
}
