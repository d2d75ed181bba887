//! What a dialect must say about itself. Each file of `message::dialect` fills one of these in.

use super::reader::Rule;
use super::usage::{Splitting, TextContext};
use crate::message::scan::ByteSet;
use crate::message::tree::{Choice, Node, ParseResult, PickedBy};
use std::ops::Range;

/// The whole syntax of a dialect: how it is read and written, and what its platform tolerates.
pub struct DialectDefinition {
    pub parser: ParseMethod,
    /// The characters that may start syntax. A string that has none of them is plain text.
    pub starters: ByteSet,
    /// Cuts a string into plural forms, in a dialect that separates them by a sign such as `|`.
    pub split_forms: Option<SplitForms>,
    /// Whether the platform splits every string so, and not only those that it is given a count
    /// for.
    pub always_splits: bool,
    /// Checks the rules that span several tokens, such as that numbered and unnumbered arguments
    /// are not mixed. The error is the cause.
    pub validate: fn(&[Node]) -> Result<(), &'static str>,
    /// The characters that must be escaped where they are meant as text.
    pub reserved: &'static [Reserved],
    /// Appends translated text, spelled so that none of it reads as syntax.
    pub escape: fn(&str, &mut String, TextContext),
    /// Whether apostrophes quote, so that two quoted stretches must not touch.
    pub has_quotes: fn(TextContext) -> bool,
    pub plurals: PluralConventions,
    /// Removes from a mismatch the placeholders that this platform lets a translation add or drop.
    pub excuse: fn(&mut PlaceholderMismatch),
    /// Whether a translation may have other selects than its source, as in Fluent.
    pub selects_freely: bool,
    /// What the gate refuses a translation for, when it does not parse.
    pub invalid_is: Invalidity,
}

/// How a dialect's strings become trees.
pub enum ParseMethod {
    /// Text with tokens in it. The first rule that finds a token wins.
    Rules(&'static [Rule]),
    /// A grammar of its own.
    Grammar(fn(&str) -> ParseResult<Vec<Node>>),
}

/// Gives the choice that a string's separated forms make, if it has any.
pub type SplitForms = fn(&Unsplit) -> ParseResult<Option<Choice>>;

/// A string that was read as one form, and may turn out to be several.
pub struct Unsplit<'a> {
    pub text: &'a str,
    pub nodes: &'a [Node],
    pub split: Splitting,
    /// Reads a part of the text as a form of its own.
    pub read: &'a dyn Fn(Range<usize>) -> ParseResult<Vec<Node>>,
}

/// Characters that a translation must not leave bare, unless its source does.
pub struct Reserved {
    pub characters: &'static str,
    /// Whether they are syntax in the translations of a source, which is given as text and as a
    /// tree. `%`, for one, is syntax only where the source has a printf placeholder.
    pub when: fn(&str, &[Node]) -> bool,
    /// What a refusal says of a bare one.
    pub cause: &'static str,
}

/// How a platform treats plurals.
pub struct PluralConventions {
    /// The ids of the placeholders that the platform fills with the count, such as `{{count}}`.
    pub counts: &'static [&'static str],
    /// Whether a form named `zero` serves 0 in every language.
    pub zero_is_exact: bool,
    /// How a branch for just one count is keyed: `=` for ICU's `=1`. `None` where there is no such
    /// branch, as in Flutter, whose `=1` serves all of `one`.
    pub exact_prefix: Option<&'static str>,
    /// Whether every form is held to the placeholders of the source's plural, as `msgfmt` does.
    pub follows_plural: bool,
}

/// The ids of the placeholders in which a translation differs from its source.
pub struct PlaceholderMismatch<'a> {
    pub source: &'a [Node],
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

/// What a string that does not parse is refused for.
#[derive(Clone, Copy, PartialEq)]
pub enum Invalidity {
    Placeholder,
    Markup,
    Message,
    /// As `Message`, but it also lacks all the placeholders of its source.
    MessageWithoutPlaceholders,
}

impl DialectDefinition {
    /// A dialect of these rules, which has no escapes but `%%`, and no plurals of its own.
    pub const fn of_rules(rules: &'static [Rule]) -> Self {
        let mut starters = ByteSet::of("");
        let mut index = 0;
        while index < rules.len() {
            starters = starters.union(rules[index].starters);
            index += 1;
        }
        Self::new(ParseMethod::Rules(rules), starters)
    }

    /// A dialect with a grammar of its own, in which only `starters` can start syntax.
    pub const fn of_grammar(starters: &str, parse: fn(&str) -> ParseResult<Vec<Node>>) -> Self {
        Self::new(ParseMethod::Grammar(parse), ByteSet::of(starters))
    }

    const fn new(parser: ParseMethod, starters: ByteSet) -> Self {
        Self {
            parser,
            starters,
            split_forms: None,
            always_splits: false,
            validate: |_| Ok(()),
            reserved: &[],
            escape: |text, out, context| out.push_str(&plainly_escaped(text, context)),
            has_quotes: |_| false,
            plurals: PluralConventions::USUAL,
            excuse: |_| (),
            selects_freely: false,
            invalid_is: Invalidity::Placeholder,
        }
    }
}

impl PluralConventions {
    /// Forms that are picked as CLDR and ICU say, with a count whose name is the programmer's.
    pub const USUAL: Self =
        Self { counts: &[], zero_is_exact: false, exact_prefix: Some("="), follows_plural: false };
}

/// The escaping that most dialects share: each reserved `%` is doubled. Libraries disagree on
/// whether an apostrophe quotes in or before a choice, so one that may do so becomes a `’`.
pub fn plainly_escaped(text: &str, context: TextContext) -> String {
    let text = context.usage.doubled(text, "%");
    if context.branch_of == Some(PickedBy::Limits) {
        return text.replace('\'', "’");
    }
    match text.strip_suffix('\'') {
        Some(start) if context.usage.embeds_icu && !context.is_last => format!("{start}’"),
        _ => text,
    }
}
