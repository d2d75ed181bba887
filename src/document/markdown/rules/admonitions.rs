//! Admonitions and tabs: a line with a title, and a body of Markdown.

use super::{name_length, title};
use crate::document::markdown::scan::{
    CODE_INDENT, Container, ContentLine, Fence, FieldNotation, ProseField, Scanner,
};
use crate::document::prose::tail;

/// After these names, the rest of a `:::` line is a title. After others it may be anything.
#[rustfmt::skip]
const TITLED: &[&str] = &[
    "abstract", "attention", "bug", "caution", "danger", "details", "error", "example", "hint",
    "important", "info", "note", "question", "quote", "secondary", "spoiler", "success", "tab",
    "tip", "warning",
];
/// The longest type of an admonition, as in `!!! info inline end`. More words after `!!!` are a
/// sentence.
const MAX_TYPE_WORDS: usize = 3;
const INDENTED_OPENERS: [&str; 8] = ["!!!", "???+", "???", "===!+", "===+!", "===!", "===+", "==="];

/// MkDocs's `!!! note "Title"` and `=== "Tab"`, whose bodies are indented.
pub fn indented(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let rest = after_indented_opener(line.text)?;
    let mut fields = Vec::new();
    if let (Some(first), Some(last)) = (rest.find('"'), rest.rfind('"'))
        && first < last
    {
        let start = line.start_of(rest);
        fields.push(ProseField {
            span: start + first + 1..start + last,
            notation: FieldNotation::Markdown,
        });
    }
    let width = line.indent + CODE_INDENT;
    scanner.enter(Container::Indented { width, hidden: width });
    scanner.block(line.span(), fields)
}

/// Copies the first line of one of MkDocs's admonitions in a flavor that has no such syntax, and so
/// reads its body as code.
pub fn foreign(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    after_indented_opener(line.text)?;
    scanner.found.skipped.push(line.start);
    scanner.block(line.span(), Vec::new())
}

/// The type and the title, if `line` opens an admonition or a tab of MkDocs.
pub fn after_indented_opener(line: &str) -> Option<&str> {
    let rest =
        INDENTED_OPENERS.iter().find_map(|opener| line.strip_prefix(opener))?.trim_ascii_start();
    let after_type = tail(rest, name_length(rest, "-_ "));
    let is_titled =
        after_type.len() > 1 && after_type.starts_with('"') && after_type.ends_with('"');
    let is_opener = if line.starts_with('=') {
        is_titled && after_type == rest
    } else {
        is_titled
            || after_type.is_empty()
                && (1..=MAX_TYPE_WORDS).contains(&rest.split_whitespace().count())
    };
    is_opener.then_some(rest)
}

/// `:::tip Title`, `:::tip[Title]{.class}`, and the `:::` that closes them.
pub fn colon_fence(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    Fence::starting(line.text).filter(|fence| fence.sign == ':')?;
    let named = line.text.trim_start_matches(':').trim_ascii_start();
    let (name, rest) = named.split_at(name_length(named, "-_"));
    let start = line.start_of(rest);
    let before_attributes = match rest.rfind('{') {
        Some(brace) if rest.ends_with('}') && !rest.ends_with("}}") => {
            rest.split_at(brace).0.trim_ascii_end()
        }
        _ => rest,
    };
    let end = start + before_attributes.len();
    let span = if rest.starts_with('[') && before_attributes.ends_with(']') {
        start + 1..end - 1
    } else if TITLED.contains(&name.to_ascii_lowercase().as_str()) && rest.starts_with(' ') {
        end - before_attributes.trim_ascii_start().len()..end
    } else {
        scanner.skip(start..line.end());
        return scanner.block(line.span(), Vec::new());
    };
    scanner.block(line.span(), vec![ProseField { span, notation: FieldNotation::Markdown }])
}

/// `/// note | Title` of PyMdown's blocks, with the options that are indented below it.
pub fn slash_fence(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let named = line.text.strip_prefix("///")?.trim_start_matches('/').trim_ascii_start();
    let (name, rest) = named.split_at(name_length(named, "-_"));
    let fields = match rest.trim_ascii_start().strip_prefix('|') {
        // For these, the argument is a selector or a number.
        Some(_) if name == "html" || name.ends_with("caption") => Vec::new(),
        Some(argument) => title(line, argument),
        None if rest.is_empty() => Vec::new(),
        None => return None,
    };
    let is_option = |next: &ContentLine| {
        !name.is_empty() && !next.text.is_empty() && next.indent >= line.indent + CODE_INDENT
    };
    let options = scanner
        .lines_after(line.start)
        .take_while(|next| !scanner.is_in_container() && is_option(next));
    let end = options.last().map_or(line.end(), |option| option.end());
    scanner.block(line.start..end, fields)
}

/// The first line of a quote that is an alert or a callout: `[!note]- Title`.
pub fn callout(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let named = line.text.strip_prefix("[!")?;
    let rest = tail(named, name_length(named, "-_|= ")).strip_prefix(']')?;
    if rest.starts_with(['(', '[', ':']) {
        return None;
    }
    scanner.block(line.span(), title(line, rest.strip_prefix(['+', '-']).unwrap_or(rest)))
}

/// `== Title`, which starts a tab inside VitePress's `:::tabs`.
pub fn tab_divider(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let label = line.text.strip_prefix("== ")?;
    scanner.block(line.span(), title(line, label))
}
