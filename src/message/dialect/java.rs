//! Java's `.properties`: MessageFormat's `{0}`, its quotes and `{0,choice,0#none|1<{0} files}`, and
//! Bean Validation's `{name}` and `${expression}`.

use crate::message::rules::{braces, icu, percent};
use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{
    BranchBody, BranchScope, DialectDefinition, Reserved, Rule, RuleReader, RuleResult,
    TextContext, found, plainly_escaped,
};
use crate::message::tree::{
    self, Branch, Choice, Frame, Node, NodeKind, ParseResult, PickedBy, ServedCounts, SyntaxError,
};

pub static JAVA: DialectDefinition = DialectDefinition {
    reserved: &[
        percent::RESERVED,
        Reserved { when: is_message_format, ..braces::RESERVED },
        Reserved { when: is_message_format, ..APOSTROPHE },
    ],
    escape,
    has_quotes,
    ..DialectDefinition::of_rules(&[
        CHOICE,
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        braces::STRAY,
        percent::USUAL,
        Rule::new("$", expression),
        Rule::new("'", apostrophe),
    ])
};

/// For a string that is known to go through MessageFormat.
pub const MESSAGE_FORMAT: DialectDefinition = DialectDefinition {
    reserved: &[braces::RESERVED, APOSTROPHE],
    escape,
    has_quotes,
    ..DialectDefinition::of_rules(&[
        CHOICE,
        Rule::new("{", numbered_field),
        braces::STRAY,
        Rule::new("'", known_apostrophe),
    ])
};

const APOSTROPHE: Reserved =
    Reserved { characters: "'", when: |_, _| true, cause: LONE_APOSTROPHE };

const LONE_APOSTROPHE: &str = "a lone apostrophe (write '')";

const CHOICE: Rule = Rule::new("{}|", choice);

const CHOICE_FRAME: Frame = Frame { before: "{0,choice,0#", after: "}" };

/// Whether a source goes through MessageFormat. Only numbered arguments or doubled apostrophes show
/// that.
fn is_message_format(_: &str, nodes: &[Node]) -> bool {
    let is_numbered = |id: &str| matches!(id.as_bytes(), [b'{', b'0'..=b'9', ..]);
    let is_quoted =
        |node: &Node| matches!(&node.kind, NodeKind::Text(text) if text.len() != node.span.len());
    tree::argument_ids(nodes).any(is_numbered) || nodes.iter().any(is_quoted)
}

fn has_quotes(context: TextContext) -> bool {
    context.usage.reserves('\'')
}

fn escape(text: &str, out: &mut String, context: TextContext) {
    if has_quotes(context) {
        icu::quote_braces(&plainly_escaped(text, TextContext { is_last: true, ..context }), out);
    } else {
        out.push_str(&plainly_escaped(text, context));
    }
}

/// MessageFormat throws on any argument that is not a bare number.
fn numbered_field(reader: &mut RuleReader) -> RuleResult {
    let number = braces::inside(reader.rest())?.split(',').next()?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { (braces::FIELD.read)(reader) } else { None }
}

/// `${…}`. The dollar of `${0}` and `${{price}}` is no expression's, but a currency sign that may
/// move.
fn expression(reader: &mut RuleReader) -> RuleResult {
    let token = braces::enclosed(reader.rest(), "${", ['{', '}'])?;
    let is_currency = token[2..].starts_with(|c: char| c.is_ascii_digit() || c == '{');
    if is_currency { None } else { found(token.len(), braces::expression(token, token)) }
}

/// Reads `''` or quoted braces as text. Any other apostrophe is a stray. That includes those of
/// `'{0}'`, whose author meant to show the argument in quotes, and not to hide it.
fn apostrophe(reader: &mut RuleReader) -> RuleResult {
    let (quoted, after) = split_run(&reader.rest()[1..], |c| "{}".contains(c));
    match (quoted, after.starts_with('\'')) {
        ("", true) => found(2, NodeKind::Text("'".into())),
        (_, true) => found(quoted.len() + 2, NodeKind::Text(quoted.into())),
        (_, false) => found(1, NodeKind::Stray('\'')),
    }
}

/// As [`apostrophe`], for a string that surely goes through MessageFormat. There `'{0}'` is quoted
/// text, and a lone apostrophe hides the placeholders after it.
fn known_apostrophe(reader: &mut RuleReader) -> RuleResult {
    let (quoted, after) = split_run(&reader.rest()[1..], |c| c != '\'');
    if quoted.starts_with(['{', '}']) && !after.is_empty() {
        found(quoted.len() + 2, NodeKind::Text(quoted.into()))
    } else if quoted.contains('{') {
        Some(Err(reader.error(LONE_APOSTROPHE)))
    } else {
        apostrophe(reader)
    }
}

/// `{0,choice,0#none|1#one|1<many}`.
fn choice(reader: &mut RuleReader) -> RuleResult {
    let inside = reader.rest().strip_prefix('{')?.trim_start();
    let (name, after) = split_run(inside, |c| c.is_alphanumeric() || c == '_');
    let after = after.trim_start().strip_prefix(',')?.trim_start().strip_prefix("choice")?;
    let limits = after.trim_start().strip_prefix(',')?;
    let selector = format!("{{{name}}}");
    let mut at = reader.text.len() - limits.len();
    let mut branches = Vec::new();
    while !branches.last().is_some_and(|last: &Branch| last.is_default) {
        match choice_branch(reader, at, &selector) {
            Ok(branch) => {
                at = branch.span.end + 1;
                branches.push(branch);
            }
            Err(error) => return Some(Err(error)),
        }
    }
    let choice = Choice { selector: Some(selector), by: PickedBy::Limits, branches };
    found(at - reader.at, NodeKind::Choice(choice))
}

/// The branch whose limit stands at `at`.
fn choice_branch(reader: &RuleReader, at: usize, selector: &str) -> ParseResult<Branch> {
    const RELATIONS: [char; 3] = ['#', '<', '≤'];
    let text = reader.text;
    let limit_end = at + run_length(&text[at..], |c| c.is_ascii_digit() || " .-∞".contains(c));
    let limit = text[at..limit_end].trim();
    let relation = match text[limit_end..].chars().next() {
        Some(relation) if RELATIONS.contains(&relation) && !limit.is_empty() => relation,
        _ => return Err(SyntaxError::new("no limit in a choice", text, at)),
    };
    let start = limit_end + relation.len_utf8();
    let scope = BranchScope { closers: "}|", count: Some(selector), has_pound: false };
    let BranchBody { nodes, end } = reader.branch(start, scope)?;
    if tree::visible(&nodes).contains(RELATIONS) {
        return Err(SyntaxError::new("a #, < or ≤ in the text of a choice", text, start));
    }
    if end == text.len() {
        return Err(reader.error("an unclosed choice"));
    }
    let is_last = !text[end..].starts_with('|');
    let is_one_number = relation != '<' && ["0", "1", "2"].contains(&limit) && !is_last;
    let usual_key = if is_one_number { format!("={limit}") } else { "other".into() };
    Ok(Branch {
        key: format!("{limit}{relation}"),
        is_default: is_last,
        exact: None,
        served: ServedCounts::of_key(&usual_key, is_last),
        span: at..end,
        key_span: at..start,
        body: start..end,
        frame: CHOICE_FRAME,
        nodes,
    })
}
