//! The arguments of a shortcode or a Liquid tag.

use super::name_length;
use crate::document::html::is_prose_name;
use crate::document::markdown::scan::{FieldNotation, ProseField, Scanner};
use crate::document::prose::{Span, slice, tail};

pub struct TagArgument<'t> {
    /// Empty for an argument that is given by its position.
    pub name: &'t str,
    /// Without its quotes.
    pub value: &'t str,
    /// Of the value, with its quotes.
    pub span: Span,
}

pub struct TagArguments<'t> {
    pub all: Vec<TagArgument<'t>>,
    /// Where the closing delimiter ends.
    pub end: usize,
}

impl<'t> TagArguments<'t> {
    /// Reads from `start` up to `closer`. Only `quotes` may enclose a value.
    pub fn read(text: &'t str, start: usize, closer: &str, quotes: &str) -> Option<Self> {
        let mut all = Vec::new();
        let mut rest = tail(text, start);
        loop {
            rest = rest.trim_ascii_start();
            if let Some(after) = rest.strip_prefix(closer) {
                return Some(Self { all, end: text.len() - after.len() });
            }
            let (name, named) = rest.split_at(name_length(rest, "-_"));
            let (name, written) = match named.trim_ascii_start().strip_prefix('=') {
                Some(value) if !name.is_empty() => (name, value.trim_ascii_start()),
                _ => ("", rest),
            };
            let quote = written.chars().next().filter(|c| quotes.contains(*c));
            let length = match quote {
                Some(quote) => quoted_length(written, quote)?,
                None => bare_length(written, closer)?,
            };
            let edge = usize::from(quote.is_some());
            let start = text.len() - written.len();
            all.push(TagArgument {
                name,
                value: slice(written, &(edge..length - edge)),
                span: start..start + length,
            });
            rest = tail(written, length);
        }
    }

    pub fn value(&self, name: &str) -> Option<&'t str> {
        self.all.iter().find(|argument| argument.name == name).map(|argument| argument.value)
    }

    /// The fields of the arguments that hold prose: by their names, or as `is_prose` says.
    pub fn fields(
        &self,
        scanner: &mut Scanner,
        is_prose: impl Fn(&TagArgument) -> bool,
    ) -> Vec<ProseField> {
        let mut fields = Vec::new();
        for argument in &self.all {
            let is_switch = ["true", "false"].contains(&argument.value);
            let is_word = argument.is_quoted() || argument.value.starts_with(char::is_uppercase);
            if (is_prose_name(argument.name) || is_prose(argument)) && is_word && !is_switch {
                fields.push(ProseField {
                    span: argument.span.clone(),
                    notation: FieldNotation::Argument,
                });
            } else {
                scanner.skip(argument.span.clone());
            }
        }
        fields
    }
}

impl TagArgument<'_> {
    pub fn is_quoted(&self) -> bool {
        self.span.len() > self.value.len()
    }
}

fn quoted_length(written: &str, quote: char) -> Option<usize> {
    let is_end = |at: &usize| quote == '`' || !slice(written, &(0..*at)).ends_with('\\');
    written.match_indices(quote).skip(1).map(|(at, _)| at).find(is_end).map(|at| at + 1)
}

/// A tag that runs into the next one, or into the end of the page, has none.
fn bare_length(written: &str, closer: &str) -> Option<usize> {
    for (at, c) in written.char_indices() {
        let rest = tail(written, at);
        if c.is_ascii_whitespace() || rest.starts_with(closer) {
            return Some(at);
        }
        if ["{{<", "{{%", "{%"].iter().any(|opener| rest.starts_with(opener)) {
            break;
        }
    }
    None
}
