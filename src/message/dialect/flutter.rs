//! The part of ICU that Flutter's `gen-l10n` reads in an ARB file.
//!
//! Tags and `#` are text, and so are apostrophes unless `use-escaping` is set. A plural has no
//! offset. Its `=0`, `=1` and `=2` are other names for `zero`, `one` and `two`, and each of those
//! serves both that number and its category: `=1{One file}` also shows for 21 in Russian.

use crate::message::plural::{CATEGORIES, Counts, NUMBERED};
use crate::message::rules::icu::{self, ApostropheQuoting, IcuGrammar};
use crate::message::syntax::{DialectDefinition, Invalidity, PluralConventions, Reserved};
use crate::message::tree::{Branch, Node, NodeKind, ParseResult, PickedBy, SyntaxError};

pub static FLUTTER: DialectDefinition = DialectDefinition {
    reserved: &[POUND],
    escape: |text, out, _| out.push_str(text),
    plurals: PLURALS,
    invalid_is: Invalidity::MessageWithoutPlaceholders,
    ..DialectDefinition::of_grammar("{}", |text| parse(&GRAMMAR, text))
};

/// With `use-escaping`.
pub static ESCAPED: DialectDefinition = DialectDefinition {
    reserved: &[POUND],
    escape: |text, out, _| icu::quote_braces(text, out),
    has_quotes: |_| true,
    plurals: PLURALS,
    invalid_is: Invalidity::MessageWithoutPlaceholders,
    ..DialectDefinition::of_grammar("{}'", |text| {
        parse(&IcuGrammar { quoting: ApostropheQuoting::Always, ..GRAMMAR }, text)
    })
};

const GRAMMAR: IcuGrammar = IcuGrammar {
    has_tags: false,
    has_pound: false,
    allows_lone_brace: false,
    quoting: ApostropheQuoting::Never,
    argument_types: &["date", "time"],
};

const PLURALS: PluralConventions =
    PluralConventions { exact_prefix: None, ..PluralConventions::USUAL };

const POUND: Reserved = Reserved {
    characters: "#",
    when: |source, _| !source.contains('#'),
    cause: "a # that Flutter shows as it is (write the count's name in braces)",
};

fn parse(grammar: &IcuGrammar, text: &str) -> ParseResult<Vec<Node>> {
    let mut nodes = grammar.parse(text)?;
    restrict_plurals(&mut nodes, text)?;
    Ok(nodes)
}

/// Refuses what Flutter's plurals do not have, and names their branches as Flutter reads them.
fn restrict_plurals(nodes: &mut [Node], text: &str) -> ParseResult<()> {
    for node in nodes {
        let NodeKind::Choice(choice) = &mut node.kind else { continue };
        let error = |cause| Err(SyntaxError::new(cause, text, node.span.start));
        if let PickedBy::Plural { is_ordinal, .. } = choice.by {
            let head_end = choice.branches.first().map_or(node.span.end, |first| first.span.start);
            if is_ordinal {
                return error("a selectordinal, which Flutter does not have");
            }
            if text[node.span.start..head_end].contains(':') {
                return error("an offset, which Flutter does not have");
            }
            choice.branches.iter_mut().try_for_each(|branch| name_by_category(branch, text))?;
        }
        for branch in &mut choice.branches {
            restrict_plurals(&mut branch.nodes, text)?;
        }
    }
    Ok(())
}

fn name_by_category(branch: &mut Branch, text: &str) -> ParseResult<()> {
    let is_its_key =
        |number: &usize| branch.key == NUMBERED[*number] || branch.key == format!("={number}");
    if let Some(number) = (0..NUMBERED.len()).find(is_its_key) {
        branch.key = NUMBERED[number].into();
        branch.exact = Some(Counts::only(number as u32));
    }
    if !CATEGORIES.contains(&branch.key.as_str()) {
        let cause = "a branch that Flutter does not have (it knows =0, =1, =2 and the categories)";
        return Err(SyntaxError::new(cause, text, branch.key_span.start));
    }
    Ok(())
}
