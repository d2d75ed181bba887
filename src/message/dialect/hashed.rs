//! The placeholders that go into the lock's hash. These lists are verbatra's, gaps included:
//! a change here would make every lock that is shared with it stale.

use super::percent::Spec;
use super::tree::{self, Kind, MAX_DEPTH, Node, run};
use super::{Dialect, Syntax, braces};
use std::collections::BTreeMap;

pub fn placeholders(dialect: Dialect, value: &str) -> Vec<String> {
    if !value.contains(['{', '}', '<', '%', '$']) {
        return Vec::new();
    }
    let verbatim = |token: Option<&str>| token.map(|token| (token.len(), token.to_owned()));
    match dialect {
        Dialect::I18next => {
            scan(value, |_, rest| verbatim(braces::mustache(rest).or_else(|| nested(rest))))
        }
        Dialect::Mustache | Dialect::Rails => {
            scan(value, |_, rest| verbatim(braces::mustache(rest)))
        }
        Dialect::Vue | Dialect::SingleBrace => scan(value, single_brace),
        Dialect::DotNet => scan(value, |_, rest| composite(rest)),
        Dialect::Apple => scan(value, |_, rest| printf(rest, dialect, "-+0#", "@diuxXofeEgGcs")),
        Dialect::Android => {
            scan(value, |_, rest| printf(rest, dialect, "-+0#,(", "sSdfxXocCbBeEgG"))
        }
        Dialect::Gettext => scan(value, |_, rest| printf(rest, dialect, "-+0# ", "disuoxXfFeEgGc")),
        Dialect::Xliff => {
            let last_bracket = value.rfind('>');
            scan(value, |before, rest| verbatim(code(rest, last_bracket > Some(before.len()))))
        }
        Dialect::Java => {
            let mut found = Vec::new();
            arguments(value, 0, &mut found);
            found
        }
        Dialect::Icu | Dialect::Fluent => {
            let nodes = Syntax::lenient(dialect).parse(value).unwrap_or_default();
            in_every_branch(&nodes).into_iter().map(str::to_owned).collect()
        }
    }
}

/// `token` gets the text before and from each place, and gives a length and what to list.
fn scan(value: &str, token: impl Fn(&str, &str) -> Option<(usize, String)>) -> Vec<String> {
    let (mut found, mut end) = (Vec::new(), 0);
    for (at, _) in value.match_indices(['{', '}', '<', '%', '$']) {
        if at >= end
            && let Some((length, token)) = token(&value[..at], &value[at..])
        {
            found.push(token);
            end = at + length;
        }
    }
    found
}

fn nested(rest: &str) -> Option<&str> {
    let length = "$t(".len() + rest.strip_prefix("$t(")?.find(['(', ')'])?;
    Some(&rest[..=length]).filter(|token| token.ends_with(')'))
}

fn is_name(name: &str, other_starts: &str) -> bool {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic() || other_starts.contains(c))
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$-".contains(c));
    is_word || (!name.is_empty() && name.chars().all(|c| c.is_ascii_digit()))
}

fn single_brace(before: &str, rest: &str) -> Option<(usize, String)> {
    let inside = braces::inside(rest)?;
    let length = inside.len() + 2;
    let is_single = !before.ends_with('{') && !rest[length..].starts_with('}');
    (is_single && is_name(inside.trim(), "_")).then(|| (length, format!("{{{}}}", inside.trim())))
}

fn composite(rest: &str) -> Option<(usize, String)> {
    let brace = rest.chars().next().filter(|c| "{}".contains(*c))?;
    if rest[1..].starts_with(brace) {
        return Some((2, rest[..2].into()));
    }
    let item = braces::inside(rest).and_then(|inside| {
        let (head, format) = inside.split_at(run(inside, |c| c != ':'));
        let head: String = head.split_whitespace().collect();
        let (index, alignment) = head.split_once(',').unwrap_or((&head, "0"));
        let is_item = index.parse::<u32>().is_ok() && alignment.parse::<i32>().is_ok();
        is_item.then(|| (inside.len() + 2, format!("{{{head}{format}}}")))
    });
    item.or_else(|| Some((1, brace.into())))
}

fn printf(rest: &str, dialect: Dialect, flags: &str, conversions: &str) -> Option<(usize, String)> {
    if rest.starts_with("%%") {
        return Some((2, "%%".into()));
    }
    let Spec { text, position, name, layout, length, conversion } = Spec::read(rest, flags)?;
    let is_known = conversions.contains(conversion)
        && !layout.contains('*')
        && (length.is_empty() || dialect == Dialect::Apple)
        && (name.is_empty() || dialect == Dialect::Gettext);
    is_known.then(|| (text.len(), format!("%{position}{name}{conversion}")))
}

fn code(rest: &str, has_bracket: bool) -> Option<&str> {
    let Some(tag) = rest.strip_prefix('<') else {
        return braces::inside(rest).filter(|i| !i.is_empty()).map(|i| &rest[..i.len() + 2]);
    };
    let name = &tag[..run(tag, |c| c.is_ascii_alphanumeric() || c == '_')];
    let is_code = has_bracket && ["x", "g", "bx", "ex", "ph", "it", "mrk"].contains(&name);
    Some(&rest[..=is_code.then(|| rest.find('>'))??])
}

fn arguments(text: &str, depth: usize, found: &mut Vec<String>) {
    let (mut open, mut closes) = (Vec::new(), BTreeMap::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        match brace {
            "{" => open.push(at),
            _ => closes.extend(open.pop().map(|start| (start, at))),
        }
    }
    let mut end = 0;
    for (at, _) in text.match_indices('{') {
        if at < end {
            continue;
        } else if depth == 0 && text[at + 1..].starts_with('{') {
            end = at + 2;
            continue;
        }
        let Some(&close) = closes.get(&at) else { continue };
        let inside = &text[at + 1..close];
        let (name, rest) = inside.split_at(run(inside, |c| !",{}".contains(c)));
        if !is_name(name.trim(), "_$") || rest.starts_with(['{', '}']) {
            continue;
        }
        let mut parts: Vec<_> = inside.splitn(3, ',').map(str::trim).collect();
        let has_branches =
            matches!(parts[..], [_, "plural" | "select" | "selectordinal" | "choice", _]);
        let branches = if has_branches { parts.pop() } else { None };
        found.push(format!("{{{}}}", parts.join(",")));
        if let Some(branches) = branches.filter(|_| depth < MAX_DEPTH) {
            arguments(branches, depth + 1, found);
        }
        end = close + 1;
    }
}

/// Each token of a choice counts as often as in the branch that has it least.
fn in_every_branch(nodes: &[Node]) -> Vec<&str> {
    let mut found = Vec::new();
    for node in nodes {
        match &node.kind {
            Kind::Placeholder(placeholder) if placeholder.label != "#" => {
                found.push(&*placeholder.id)
            }
            Kind::Choice(tree::Choice { selector, branches, .. }) => {
                let branches = branches.iter().map(|branch| in_every_branch(&branch.nodes));
                found.extend(selector.as_deref());
                found.extend(branches.reduce(shared).unwrap_or_default());
            }
            _ => {}
        }
    }
    found
}

fn shared<'a>(mut tokens: Vec<&'a str>, others: Vec<&'a str>) -> Vec<&'a str> {
    let mut left = BTreeMap::<_, isize>::new();
    others.into_iter().for_each(|token| *left.entry(token).or_default() += 1);
    tokens.retain(|token| {
        let left = left.entry(token).or_default();
        *left -= 1;
        *left >= 0
    });
    tokens
}
