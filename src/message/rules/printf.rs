//! printf's placeholders, as each language has varied them.

use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{RuleReader, RuleResult, found};
use crate::message::tree::{self, ArgumentOrder, Node, Placeholder, Requirement};
use std::collections::BTreeSet;

/// `%dh` and `%dpx` are a number and its unit, while `%date` is a name.
const MAX_UNIT_LETTERS: usize = 2;

/// One language's printf.
pub struct Printf {
    /// The signs that may follow the `%`, such as `-` and `0`.
    pub flags: &'static str,
    /// The letters that may end a placeholder, such as `s` and `d`.
    pub conversions: &'static str,
    pub certainty: Certainty,
    /// Whether `%(name)s` takes its argument by name.
    pub has_names: bool,
    /// Whether a translation may reorder arguments by writing `%2$s`.
    pub can_number: bool,
    /// Whether formatting fails when an argument that goes by turn is left over.
    pub uses_every_argument: bool,
}

/// How sure it is that a string goes through printf. That decides what "100% sure" is.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    /// The platform has no printf of its own, so only the plainest placeholders count.
    Possible,
    /// The platform is built on printf, but many of its strings are shown as they are.
    Usual,
    /// The catalog says so of this string, and every directive counts.
    Declared,
}

impl Printf {
    /// Where a program may pass any string to some printf.
    pub const PLAIN: Self = Self {
        flags: "-0",
        conversions: "sdfvq",
        certainty: Certainty::Possible,
        has_names: true,
        can_number: false,
        uses_every_argument: false,
    };

    /// The placeholder at the reader's place.
    pub fn read(&self, reader: &mut RuleReader) -> RuleResult {
        let directive = Directive::read(reader.rest(), self.flags)?;
        if !self.conversions.contains(directive.conversion) {
            return None;
        }
        let is_prose = self.looks_like_prose(&directive, reader);
        if is_prose && self.certainty != Certainty::Declared {
            return None;
        }
        let conversion = if directive.conversion == 'i' { 'd' } else { directive.conversion };
        let mut placeholder = if directive.name.is_empty() {
            let stars = "*".repeat(directive.layout.matches('*').count());
            self.argument(reader, directive.text, &format!("{stars}{}{conversion}", directive.size))
        } else if self.has_names {
            Placeholder::labelled(format!("%{}{conversion}", directive.name), directive.text)
        } else {
            return None;
        };
        let mut length = directive.text.len();
        if is_prose {
            // In a declared format, the `% s` of "40% since" is a directive that a translation must
            // keep. So all of that word becomes the placeholder.
            length += run_length(&reader.rest()[length..], char::is_alphabetic);
            // It is never the same as a real placeholder, or `%(n) sekund` would pass for `%(n)s`.
            placeholder.id.push('…');
            placeholder.holds_words = true;
            placeholder.position = ArgumentOrder::InTurn;
        }
        found(length, placeholder)
    }

    /// A placeholder that takes the argument at the position that `token` gives, or else the next.
    pub fn argument(&self, reader: &mut RuleReader, token: &str, kind: &str) -> Placeholder {
        let given = position(&token[1..]);
        if !given.is_empty() {
            let number = given.trim_matches(['[', ']', '$']);
            return Placeholder::labelled(format!("%{number}${kind}"), token);
        }
        reader.turn += 1;
        let mut placeholder = Placeholder::labelled(format!("%{}${kind}", reader.turn), token);
        placeholder.position = if self.can_number && !kind.contains('*') {
            ArgumentOrder::Numberable(format!("%{}${}", reader.turn, &token[1..]))
        } else {
            ArgumentOrder::InTurn
        };
        if self.uses_every_argument {
            placeholder.requirement = Requirement::ShownAlways;
        }
        placeholder
    }

    /// Whether `directive` is more likely a percent sign with a word after it.
    fn looks_like_prose(&self, directive: &Directive, reader: &RuleReader) -> bool {
        let after = &reader.rest()[directive.text.len()..];
        let is_in_word = after.starts_with(char::is_alphabetic);
        let follows_number = reader.before().ends_with(|c: char| c.is_ascii_digit());
        if directive.layout.contains(' ') {
            // "100% sure" and "5 % a year", but not "% d".
            let is_signed_number =
                directive.layout.starts_with(' ') && "dif".contains(directive.conversion);
            return is_in_word || follows_number || !is_signed_number;
        }
        let names_its_argument = !directive.position.is_empty() || !directive.name.is_empty();
        let is_known_format = self.certainty == Certainty::Declared || reader.usage.reserves('%');
        if names_its_argument || is_known_format {
            return false;
        }
        // Only Latin letters run on: Japanese and Korean words touch their number.
        let letters = run_length(after, |c| c.is_ascii_alphabetic());
        let is_unit = directive.conversion == 'd' && letters <= MAX_UNIT_LETTERS;
        // "100%ig", "50%-os" and "%site".
        letters > 0 && (follows_number || (self.certainty == Certainty::Possible && !is_unit))
    }
}

/// `%[position][(name)][flags][width][.precision][size]conversion`, unchecked.
struct Directive<'a> {
    text: &'a str,
    position: &'a str,
    /// With its parentheses.
    name: &'a str,
    /// Flags, width and precision.
    layout: &'a str,
    size: &'a str,
    conversion: char,
}

impl<'a> Directive<'a> {
    fn read(text: &'a str, flags: &str) -> Option<Self> {
        let rest = text.strip_prefix('%')?;
        let (position, rest) = rest.split_at(position(rest).len());
        let (name, rest) = rest.split_at(name_length(rest));
        let (layout, rest) = rest.split_at(layout_length(rest, flags));
        let (size, rest) = rest.split_at(size_length(rest));
        let conversion = rest.chars().next().filter(char::is_ascii)?;
        let text = &text[..=text.len() - rest.len()];
        Some(Self { text, position, name, layout, size, conversion })
    }
}

/// The `2$`, or Go's `[2]`, that starts `text`. It is empty if there is none.
pub fn position(text: &str) -> &str {
    let opening = usize::from(text.starts_with('['));
    let (digits, after) = split_run(&text[opening..], |c| c.is_ascii_digit());
    let closing = if opening == 1 { ']' } else { '$' };
    if !digits.is_empty() && after.starts_with(closing) {
        &text[..=opening + digits.len()]
    } else {
        ""
    }
}

/// Whether `character` may be in the name of a placeholder that starts with `%`.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.-".contains(character)
}

/// Whether a source has a placeholder that shows it to be a printf format. It serves as a
/// `Reserved::when`.
pub fn is_used(_: &str, nodes: &[Node]) -> bool {
    let is_printf = |id: &str| id == "%" || id.starts_with('(') || !position(id).is_empty();
    tree::placeholders(nodes).filter_map(|p| p.id.strip_prefix('%')).any(is_printf)
}

/// C numbers either all arguments or none, and cannot skip one.
pub fn validate_numbering(nodes: &[Node]) -> Result<(), &'static str> {
    validate_unmixed(nodes)?;
    let numbers = given_numbers(nodes);
    if numbers.last().is_some_and(|last| *last > numbers.len()) {
        return Err("a numbered argument after one that is left out");
    }
    Ok(())
}

/// Most languages number either all arguments or none.
pub fn validate_unmixed(nodes: &[Node]) -> Result<(), &'static str> {
    let goes_in_turn =
        |p: &Placeholder| p.position != ArgumentOrder::Free && p.label.starts_with('%');
    if !given_numbers(nodes).is_empty() && tree::placeholders(nodes).any(goes_in_turn) {
        return Err("numbered and unnumbered arguments together");
    }
    Ok(())
}

/// Python's `%` and Lua's `format` have no `%2$s`.
pub fn validate_unnumbered(nodes: &[Node]) -> Result<(), &'static str> {
    if !given_numbers(nodes).is_empty() {
        return Err("a numbered argument, which this language does not have");
    }
    Ok(())
}

/// The numbers of the placeholders that are spelled like `%2$s`.
fn given_numbers(nodes: &[Node]) -> BTreeSet<usize> {
    let number = |placeholder: &Placeholder| {
        position(placeholder.label.strip_prefix('%')?).strip_suffix('$')?.parse().ok()
    };
    tree::placeholders(nodes).filter_map(number).collect()
}

fn name_length(text: &str) -> usize {
    match text.strip_prefix('(').map(|inside| split_run(inside, is_in_name)) {
        Some((name, after)) if !name.is_empty() && after.starts_with(')') => name.len() + 2,
        _ => 0,
    }
}

fn layout_length(text: &str, flags: &str) -> usize {
    let amount = |text: &str| {
        if text.starts_with('*') { 1 } else { run_length(text, |c| c.is_ascii_digit()) }
    };
    let mut end = run_length(text, |c| flags.contains(c));
    end += amount(&text[end..]);
    match text[end..].strip_prefix('.').map(amount) {
        Some(precision) if precision > 0 => end + 1 + precision,
        _ => end,
    }
}

fn size_length(text: &str) -> usize {
    let is_size = |size: &&str| {
        let after = text.strip_prefix(size);
        after.is_some_and(|after| after.starts_with(|c| "diuoxXfFeEgGaAcs".contains(c)))
    };
    ["hh", "ll", "h", "l", "q", "z", "t", "j", "L"].into_iter().find(is_size).map_or(0, str::len)
}
