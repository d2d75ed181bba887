//! Tags and the stretches between them, with their spans.

use crate::document::prose::{Span, slice, tail};
use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

/// A stretch of HTML, as the tokenizer cuts it.
#[derive(Clone)]
pub enum HtmlToken {
    Text(Span),
    Start(HtmlTag),
    End(HtmlTag),
    /// A comment, a doctype, or a tag that the text ends in the middle of.
    Other(Span),
}

/// A start or end tag of HTML, JSX or Vue, with the places of its attributes.
#[derive(Clone, Default)]
pub struct HtmlTag {
    pub span: Span,
    /// In lower case, unless it is a component's.
    pub name: String,
    pub attributes: Vec<HtmlAttribute>,
    pub closes_itself: bool,
}

/// An attribute of a tag. One without a value has an empty span.
#[derive(Clone)]
pub struct HtmlAttribute {
    pub name: String,
    /// Without its quotes.
    pub value: Span,
    pub quote: Option<char>,
}

impl HtmlTag {
    /// The value of an attribute, as it is written in `text`.
    pub fn value<'t>(&self, name: &str, text: &'t str) -> Option<&'t str> {
        let attribute = self.attributes.iter().find(|attribute| attribute.name == name)?;
        Some(slice(text, &attribute.value).trim())
    }

    /// Whether the attribute `name` has one of `values`, whatever its case.
    pub fn has(&self, name: &str, values: &[&str], text: &str) -> bool {
        let value = self.value(name, text);
        value.is_some_and(|value| values.iter().any(|one| one.eq_ignore_ascii_case(value)))
    }
}

impl HtmlToken {
    pub fn span(&self) -> &Span {
        match self {
            Self::Text(span) | Self::Other(span) => span,
            Self::Start(tag) | Self::End(tag) => &tag.span,
        }
    }
}

/// The name of the start or end tag with which `text` starts, as it is written.
pub fn tag_name(text: &str) -> Option<&str> {
    let named = text.strip_prefix("</").or_else(|| text.strip_prefix('<'))?;
    let length = named.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    let (name, after) = named.split_at(length.unwrap_or(named.len()));
    let is_whole = after.is_empty() || after.starts_with([' ', '\t', '\r', '\n', '/', '>']);
    (is_whole && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
}

/// The tokens of `view` within `span`, which they cover without a gap.
pub fn tokens(view: &str, span: Span) -> impl Iterator<Item = HtmlToken> {
    let mut done = span.start;
    // Each piece of markup brings the text before it. The `None` at the end brings what is left.
    let markup = markup(view, span.clone()).map(Some).chain([None]);
    let tokens = markup.flat_map(move |token| {
        let Some(token) = token else {
            let cut = done + unfinished_tag(slice(view, &(done..span.end)));
            return [HtmlToken::Text(done..cut), HtmlToken::Other(cut..span.end)];
        };
        let text = HtmlToken::Text(done..token.span().start);
        done = token.span().end;
        [text, token]
    });
    tokens.filter(|token| !token.span().is_empty())
}

/// Where the tag starts that `text` ends in the middle of, or else the length of `text`.
fn unfinished_tag(text: &str) -> usize {
    let starts_name = |c: char| c.is_ascii_alphabetic() || c == '/';
    let mut brackets = text.match_indices('<').map(|(at, _)| at);
    brackets.find(|at| tail(text, at + 1).starts_with(starts_name)).unwrap_or(text.len())
}

fn markup(view: &str, span: Span) -> impl Iterator<Item = HtmlToken> {
    let text = slice(view, &span);
    let lossy = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
    let mut open = HtmlTag::default();
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, at: html5gum::Span| {
        let at = span.start + at.start..(span.start + at.end).min(span.end);
        match event {
            CallbackEvent::OpenStartTag { name } => {
                open = HtmlTag { span: at, name: lossy(name), ..HtmlTag::default() };
                None
            }
            CallbackEvent::AttributeName { name } => {
                let after = at.start + name.len();
                open.attributes.push(attribute(
                    lossy(name),
                    after,
                    slice(view, &(after..span.end)),
                ));
                None
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                (open.span.end, open.closes_itself) = (at.end, self_closing);
                Some(HtmlToken::Start(std::mem::take(&mut open)))
            }
            CallbackEvent::EndTag { name } => {
                Some(HtmlToken::End(HtmlTag { span: at, name: lossy(name), ..HtmlTag::default() }))
            }
            CallbackEvent::Comment { .. }
            | CallbackEvent::Doctype { .. }
            | CallbackEvent::ProcessingInstruction { .. } => Some(HtmlToken::Other(at)),
            _ => None,
        }
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

/// Finds the value in `rest`, which follows the name from offset `after`. The tokenizer's own span
/// for a value says nothing of its quotes.
fn attribute(name: String, after: usize, rest: &str) -> HtmlAttribute {
    let Some(written) = rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else {
        return HtmlAttribute { name, value: after..after, quote: None };
    };
    let quote = written.chars().next().filter(|c| ['"', '\''].contains(c));
    let value = tail(written, quote.map_or(0, char::len_utf8));
    let length = match quote {
        Some(quote) => value.find(quote),
        None => value.find(|c: char| c.is_ascii_whitespace() || c == '>'),
    };
    let start = after + rest.len() - value.len();
    HtmlAttribute { name, value: start..start + length.unwrap_or(value.len()), quote }
}
