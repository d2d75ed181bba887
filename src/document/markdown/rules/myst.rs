//! MyST's directives, roles, targets and comments.

use super::{is_plain, name_length, title};
use crate::document::markdown::scan::{
    Container, ContentLine, Fence, FieldNotation, LinkKind, ProseField, Scanner, code_length,
};
use crate::document::prose::{ItemKind, reads_as_prose, slice, tail};
use crate::message::Role;

/// The directives whose argument is prose and whose body is Markdown.
#[rustfmt::skip]
const TITLED: &[&str] = &[
    "admonition", "attention", "card", "caution", "centered", "danger", "dropdown", "error",
    "exercise", "grid-item-card", "hint", "important", "list-table", "note", "margin", "rubric",
    "seealso", "sidebar", "tab", "tab-item", "table", "tip", "todo", "topic", "warning",
];
/// The directives whose body is Markdown, and whose argument is a name, a number or a path.
#[rustfmt::skip]
const UNTITLED: &[&str] = &[
    "button-link", "button-ref", "card-carousel", "compound", "container", "deprecated", "div",
    "epigraph", "figure", "figure-md", "grid", "grid-item", "highlights", "hlist", "only",
    "pull-quote", "solution", "tab-set", "toggle", "versionadded", "versionchanged",
    "versionremoved",
];
/// The directives whose argument alone is prose.
const CAPTIONED: &[&str] = &["contents", "csv-table"];
/// The directives that are known to hold no prose. R Markdown writes its code in the same way.
#[rustfmt::skip]
const CODE: &[&str] = &[
    "code", "code-block", "code-cell", "graphviz", "math", "mermaid", "python", "r", "sourcecode",
    "tab-set-code",
];
const FILES: &[&str] = &["figure", "image", "include", "literalinclude"];
const PROSE_OPTIONS: &[&str] = &["alt", "caption", "img-alt", "link-alt", "subtitle"];
/// Options that are common enough to be known without their directive, and that no emoji is named.
const COMMON_OPTIONS: &[&str] =
    &["align", "alt", "caption", "class", "header-rows", "height", "name", "width", "widths"];
/// The roles that may give a link its words, as in ``{ref}`the words <target>` ``.
const LINK_ROLES: &[&str] = &["any", "doc", "download", "ref", "term"];

/// `` ```{note} `` or `:::{note}`, with its options, or the fence that closes one.
pub fn directive(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let fence = Fence::starting(line.text)?;
    if scanner.open_fences.pop_if(|open| open.is_closed_by(line.text)).is_some() {
        return scanner.block(line.span(), Vec::new());
    }
    let (name, argument) =
        tail(line.text, fence.length).trim_ascii_start().strip_prefix('{')?.split_once('}')?;
    if name.is_empty() || name.starts_with('.') || name_length(name, "-_:.") < name.len() {
        return None;
    }
    // Each kind of proof is a titled directive.
    let is_titled = TITLED.contains(&name) || name.starts_with("prf:");
    let mut fields =
        if is_titled || CAPTIONED.contains(&name) { title(line, argument) } else { Vec::new() };
    if FILES.contains(&name) {
        scanner.link(line.start_of(argument.trim_ascii_start())..line.end(), LinkKind::File);
    }
    let mut end = options(scanner, line, fence, &mut fields);
    if is_titled || UNTITLED.contains(&name) {
        if !FILES.contains(&name) && !is_titled {
            scanner.skip(line.start_of(argument)..line.end());
        }
        scanner.open_fences.push(fence);
    } else {
        let closer = scanner.lines_after(end).find(|next| fence.is_closed_by(next.text));
        let body = end..closer.map_or(scanner.text.len(), |closer| closer.end());
        end = body.end;
        if !CODE.contains(&name) && reads_as_prose(slice(scanner.text, &body)) {
            scanner.found.skipped.push(line.start);
        }
    }
    scanner.block(line.start..end, fields)
}

/// Adds the prose among the options below `opener` to `fields`, and says where the options end.
fn options(
    scanner: &Scanner,
    opener: &ContentLine,
    fence: Fence,
    fields: &mut Vec<ProseField>,
) -> usize {
    let mut lines = scanner
        .lines_after(opener.start)
        .take_while(|line| !fence.is_closed_by(line.text))
        .peekable();
    let is_yaml = lines.next_if(|line| line.text == "---").is_some();
    let mut end = opener.end();
    while let Some(line) = lines.next() {
        let pair = match line.text.strip_prefix(':') {
            _ if is_yaml && line.text == "---" => return line.end(),
            _ if is_yaml => line.text,
            Some(pair) if !pair.starts_with(':') => pair,
            _ => break,
        };
        let is_continued = lines.peek().is_some_and(|next| {
            is_yaml && next.indent > line.indent || next.text.starts_with(": ")
        });
        if !is_continued
            && pair.split_once(':').is_some_and(|(name, _)| PROSE_OPTIONS.contains(&name))
        {
            fields.push(ProseField {
                span: line.start_of(pair)..line.end(),
                notation: FieldNotation::YamlPair,
            });
        }
        end = line.end();
    }
    if is_yaml {
        fields.retain(|field| field.span.start < opener.end());
        return opener.end();
    }
    end
}

/// `(target)=`, and an option that has lost its directive.
pub fn target(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let is_target = line.text.starts_with('(') && line.text.ends_with(")=");
    let option = line.text.strip_prefix(':').and_then(|pair| pair.split_once(':'));
    if !is_target && !option.is_some_and(|(name, _)| COMMON_OPTIONS.contains(&name)) {
        return None;
    }
    scanner.skip(line.span());
    scanner.block(line.span(), Vec::new())
}

/// A `% comment`, or the `+++` and `^^^` that divide cells and cards.
pub fn comment(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    if !line.text.starts_with('%') && !line.text.starts_with("+++") && line.text != "^^^" {
        return None;
    }
    scanner.block(line.span(), Vec::new())
}

/// `:name: The body` of a field list, which is to the parser a list item.
pub fn field(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let (name, body) = line.text.strip_prefix(':')?.split_once(':')?;
    if name.is_empty() || name.starts_with(' ') || !body.is_empty() && !body.starts_with(' ') {
        return None;
    }
    let start = line.start_of(body.trim_ascii_start());
    scanner.disguise(line.start..start, "-", ' ');
    scanner.enter(Container::Indented { width: line.indent + "- ".len(), hidden: 0 });
    // All but one of the spaces are hidden, or the body would read as code.
    scanner.found.cuts.push(line.start + "- ".len()..start);
    Some(start)
}

/// ``{name}`content` ``.
pub fn role(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let named = scanner.rest(at).strip_prefix('{')?;
    let (name, rest) = named.split_at(name_length(named, "-_:+."));
    if name.is_empty() || !rest.starts_with("}`") {
        return None;
    }
    let start = at + name.len() + "{}".len();
    let code = scanner.nearby(start);
    let code = slice(code, &(0..code_length(code)?));
    let end = start + code.len();
    if LINK_ROLES.contains(&name)
        && let Some(link) = code.strip_prefix('`').and_then(|link| link.strip_suffix(">`"))
        && let Some((words, _)) = link.rsplit_once('<')
        && is_plain(words)
    {
        let first = start + "`".len();
        return scanner.pair(at..first, first + words.trim_ascii_end().len()..end);
    }
    scanner.inline(at..end, ItemKind::Token(Role::Word))
}
