//! vue-i18n: `{name}`, literals such as `{'@'}`, links such as `@:key`, and forms parted by `|`.

use crate::message::rules::braces;
use crate::message::rules::pipes::{self, Pipes};
use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{
    DialectDefinition, Lexeme, PlaceholderMismatch, PluralConventions, Reserved, Rule, RuleReader,
    RuleResult, TextContext, found,
};
use crate::message::tree::{NodeKind, Placeholder, Placement};
use crate::message::{Role, count};

pub static VUE: DialectDefinition = DialectDefinition {
    split_forms: Some(|unsplit| FORMS.split(unsplit)),
    always_splits: true,
    reserved: &[
        Reserved { cause: "a lone brace (write {'{'} or {'}'})", ..braces::RESERVED },
        Reserved { characters: "@", when: |_, _| true, cause: "a lone @ (write {'@'})" },
    ],
    escape,
    plurals: PluralConventions { counts: COUNTS, ..PluralConventions::USUAL },
    excuse: excuse_renamed_count,
    ..DialectDefinition::of_rules(&[
        Rule::new("{@", |reader| token(reader.rest()).map(Ok)),
        Rule::new("\\", backslash_escape),
        Rule::new("@", |_| found(1, NodeKind::Stray('@'))),
        braces::STRAY,
        pipes::PIPE,
    ])
};

const COUNTS: &[&str] = &["{n}", "{count}"];

/// An app may set rules of its own for a language, so any number of forms may be right.
const FORMS: Pipes =
    Pipes { places: Placement::Fixed, doubles: false, condition: |_| None, counts: COUNTS };

const SPECIAL: [char; 4] = ['{', '}', '@', '|'];

/// How far back a link is looked for, which keeps escaping linear in a text with no spaces.
const MAX_LINK_BYTES: usize = 256;

fn token(rest: &str) -> Option<Lexeme> {
    literal(rest).or_else(|| named(rest)).or_else(|| link(rest))
}

/// Only the newest compilers know this escape, so `C:\{folder}` is read the old way.
fn backslash_escape(reader: &mut RuleReader) -> RuleResult {
    let escaped = &reader.rest()[1..];
    let is_escape = escaped.starts_with(SPECIAL) && token(escaped).is_none();
    if is_escape { found(2, NodeKind::Literal(Role::Word)) } else { None }
}

/// `{name}`.
fn named(rest: &str) -> Option<Lexeme> {
    let inside = braces::inside(rest)?;
    let name = inside.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_$-".contains(c)) {
        return None;
    }
    Some(Lexeme {
        length: inside.len() + 2,
        kind: Placeholder::new(&["{", name, "}"].concat()).into(),
    })
}

/// `{'@'}`.
fn literal(rest: &str) -> Option<Lexeme> {
    let quoted = rest.strip_prefix('{')?.trim_start().strip_prefix('\'')?;
    let mut is_escaped = false;
    let end = quoted.find(|c| {
        let ends = c == '\n' || (c == '\'' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        ends
    })?;
    let (text, after) = quoted.split_at(end);
    let length = rest.len() - after.strip_prefix('\'')?.trim_start().strip_prefix('}')?.len();
    // As text, the `@` of an address is seen as a part of it. Escaping gives it its braces back.
    let is_escape = matches!(text, "{" | "}" | "@" | "|" | r"\\");
    let kind =
        if is_escape { NodeKind::Text(text[..1].into()) } else { NodeKind::Literal(Role::Word) };
    Some(Lexeme { length, kind })
}

fn is_in_key(character: char) -> bool {
    !character.is_whitespace() && !"{}@|()".contains(character)
}

/// `@:key`, `@.lower:key`, `@:(key)` and `@:{'key'}`. The modifier is the translator's to choose.
fn link(rest: &str) -> Option<Lexeme> {
    let after_sign = rest.strip_prefix('@')?;
    let modifier = after_sign.strip_prefix('.').map(|name| split_run(name, char::is_alphanumeric));
    let target = modifier.map_or(after_sign, |(_, after)| after).strip_prefix(':')?;
    let length = match target.chars().next()? {
        '{' => literal(target).or_else(|| named(target))?.length,
        '(' => {
            let (key, after) = split_run(&target[1..], is_in_key);
            after.starts_with(')').then_some(key.len() + 2)?
        }
        first if is_in_key(first) => run_length(target, is_in_key),
        _ => return None,
    };
    let key = target[..length].trim_matches(|c| "(){}' ".contains(c));
    let token = &rest[..rest.len() - target.len() + length];
    Some(Lexeme {
        length: token.len(),
        kind: Placeholder::labelled(format!("@:{key}"), token).into(),
    })
}

fn escape(text: &str, out: &mut String, context: TextContext) {
    let is_syntax = |c| c == '|' || (SPECIAL.contains(&c) && context.usage.reserves(c));
    let may_escape_syntax = text.ends_with('\\') || text.contains(is_syntax);
    // A link's key runs on to the next space, and would take in a comma or a full stop.
    let mut follows_link = ends_in_link(out);
    for c in text.chars() {
        if is_syntax(c) || (c == '\\' && may_escape_syntax) || (follows_link && is_in_key(c)) {
            let backslash = if "'\\".contains(c) { "\\" } else { "" };
            out.push_str(&format!("{{'{backslash}{c}'}}"));
        } else {
            out.push(c);
        }
        follows_link = false;
    }
}

/// Whether `text` ends in a link such as `@:key`.
fn ends_in_link(text: &str) -> bool {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(MAX_LINK_BYTES))..];
    let before_sign = tail.trim_end_matches(is_in_key).strip_suffix('@');
    before_sign.is_some_and(|before| link(&tail[before.len()..]).is_some())
}

/// A plural's forms may show `{n}` in place of the source's own name for the count.
fn excuse_renamed_count(PlaceholderMismatch { source, missing, extra }: &mut PlaceholderMismatch) {
    if extra.iter().any(|id| COUNTS.contains(&id.as_str())) {
        let counts: Vec<_> =
            source.iter().filter_map(|node| node.choice()).flat_map(count::of_choice).collect();
        missing.retain(|id| !counts.contains(&id.as_str()));
    }
}
