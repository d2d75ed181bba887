//! What a dialect must say about itself. Each file of `message::dialect` fills one of these in.

use super::reader::Rule;
use super::usage::{Split, TextContext};
use crate::message::scan::ByteSet;
use crate::message::tree::{Choice, Node, Parsed, Selection};
use std::ops::Range;

/// The whole syntax of a dialect: how it is read and written, and what its platform tolerates.
pub struct Definition {
    pub parser: Parser,
    /// The characters that may start syntax. A string that has none of them is plain text.
    pub starters: ByteSet,
    /// Parts a string into plural forms, where a separator does that.
    pub split_forms: Option<SplitForms>,
    /// Whether the platform splits every string so, and not only those that it is given a count for.
    pub always_splits: bool,
    /// Names what is wrong with a string whose tokens are each valid.
    pub validate: fn(&[Node]) -> Result<(), &'static str>,
    pub reserved: &'static [Reserved],
    /// Appends translated text, spelled so that none of it reads as syntax.
    pub escape: fn(&str, &mut String, TextContext),
    /// Whether apostrophes quote, so that two quoted stretches must not touch.
    pub has_quotes: fn(TextContext) -> bool,
    pub plurals: Plurals,
    /// Takes out of a mismatch what the platform lets a translation change.
    pub excuse: fn(&mut Mismatch),
    /// Whether each language decides for itself what to choose by.
    pub selects_freely: bool,
    pub invalid_is: Invalidity,
}

/// How a dialect's strings become trees.
pub enum Parser {
    /// Text with tokens in it. The first rule that finds a token wins.
    Rules(&'static [Rule]),
    /// A grammar of its own.
    Grammar(fn(&str) -> Parsed<Vec<Node>>),
}

/// Gives the choice that a string's separated forms make, if it has any.
pub type SplitForms = fn(&Unsplit) -> Parsed<Option<Choice>>;

/// A string that was read as one form, and may turn out to be several.
pub struct Unsplit<'a> {
    pub text: &'a str,
    pub nodes: &'a [Node],
    pub split: Split,
    /// Reads a part of the text as a form of its own.
    pub read: &'a dyn Fn(Range<usize>) -> Parsed<Vec<Node>>,
}

/// Characters that a translation must not leave bare, unless its source does.
pub struct Reserved {
    pub characters: &'static str,
    /// Whether a source, given as text and as a tree, shows that they are syntax in its string.
    pub when: fn(&str, &[Node]) -> bool,
    /// What a refusal says of a bare one.
    pub cause: &'static str,
}

/// How a platform treats plurals.
pub struct Plurals {
    /// The ids under which every form is given the count.
    pub counts: &'static [&'static str],
    /// Whether a form named `zero` serves 0 in every language.
    pub zero_is_exact: bool,
    /// What stands before the number of a branch for just that count. `None` where such a branch
    /// would serve its whole category.
    pub exact_prefix: Option<&'static str>,
    /// Whether every form is held to the placeholders of the source's plural, as `msgfmt` does.
    pub follows_plural: bool,
}

/// The ids of the placeholders in which a translation differs from its source.
pub struct Mismatch<'a> {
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

impl Definition {
    /// A dialect of these rules, which has no escapes but `%%`, and no plurals of its own.
    pub const fn of_rules(rules: &'static [Rule]) -> Self {
        let mut starters = ByteSet::of("");
        let mut index = 0;
        while index < rules.len() {
            starters = starters.union(rules[index].starters);
            index += 1;
        }
        Self::new(Parser::Rules(rules), starters)
    }

    /// A dialect with a grammar of its own, in which only `starters` can start syntax.
    pub const fn of_grammar(starters: &str, parse: fn(&str) -> Parsed<Vec<Node>>) -> Self {
        Self::new(Parser::Grammar(parse), ByteSet::of(starters))
    }

    const fn new(parser: Parser, starters: ByteSet) -> Self {
        Self {
            parser,
            starters,
            split_forms: None,
            always_splits: false,
            validate: |_| Ok(()),
            reserved: &[],
            escape: |text, out, context| out.push_str(&plainly_escaped(text, context)),
            has_quotes: |_| false,
            plurals: Plurals::USUAL,
            excuse: |_| (),
            selects_freely: false,
            invalid_is: Invalidity::Placeholder,
        }
    }
}

impl Plurals {
    /// Forms that are picked as CLDR and ICU say, with a count whose name is the programmer's.
    pub const USUAL: Self =
        Self { counts: &[], zero_is_exact: false, exact_prefix: Some("="), follows_plural: false };
}

/// `text` with each reserved `%` doubled. Readers disagree on apostrophes in a choice, so one
/// that may be syntax becomes a `’`.
pub fn plainly_escaped(text: &str, context: TextContext) -> String {
    let text = context.usage.doubled(text, "%");
    if context.branch_of == Some(Selection::Limits) {
        return text.replace('\'', "’");
    }
    match text.strip_suffix('\'') {
        Some(start) if context.usage.embeds_icu && !context.is_last => format!("{start}’"),
        _ => text,
    }
}
