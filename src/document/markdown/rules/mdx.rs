//! MDX's imports, exports, JSX and expressions.

use super::javascript::{expression_length, is_statement, may_be_javascript, module_length};
use super::tags;
use crate::document::html::{HtmlTag, HtmlToken};
use crate::document::markdown::scan::{ContentLine, LinkKind, MarkLevel, Scanner};
use crate::document::prose::{ItemKind, Span, slice, tail};
use crate::message::Role;

/// In MDX, every paragraph that starts with `import` or `export` is JavaScript.
pub fn module_code(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let starts_code = line.text.starts_with("import ") || line.text.starts_with("export ");
    if !starts_code || line.indent > 0 || scanner.is_in_paragraph() || scanner.is_in_container() {
        return None;
    }
    let Some(length) = module_length(scanner.rest(line.start)) else {
        scanner.refuse(line.start, "a bracket of this import or export is never closed");
        return Some(line.end());
    };
    if !is_statement(slice(scanner.rest(line.start), &(0..length))) {
        scanner
            .refuse(line.start, "a paragraph that starts with import or export must be JavaScript");
    }
    module_links(scanner, line.start..line.start + length);
    scanner.block(line.start..line.start + length, Vec::new())
}

/// Notes the relative paths that the JavaScript at `span` imports.
fn module_links(scanner: &mut Scanner, span: Span) {
    let code = slice(scanner.text, &span);
    for (quote, sign) in code.match_indices(['"', '\'']) {
        let before = slice(code, &(0..quote)).trim_ascii_end();
        let is_module =
            ["from", "import", "import(", "require("].iter().any(|word| before.ends_with(word));
        if is_module && tail(code, quote + 1).starts_with('.') {
            let path = tail(code, quote + 1).split(sign).next().unwrap_or_default();
            let start = span.start + quote + 1;
            scanner.link(start..start + path.len(), LinkKind::File);
        }
    }
}

/// An import or an export in a page of unknown flavor, where a sentence may start with those words
/// too.
pub fn evident_module_code(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    if !is_module_code(line.text) || scanner.is_in_container() {
        return None;
    }
    let paragraph = scanner.lines_after(line.start).take_while(|next| !next.text.is_empty());
    scanner.block(line.start..paragraph.last().map_or(line.end(), |last| last.end()), Vec::new())
}

/// Whether `line` can be nothing but the start of an import or an export.
pub fn is_module_code(line: &str) -> bool {
    let is_import = line.strip_prefix("import ").is_some_and(|rest| {
        rest.starts_with(['{', '"', '\'', '*'])
            || rest.contains(" from '")
            || rest.contains(" from \"")
    });
    let exports =
        ["export const ", "export default ", "export function ", "export let ", "export {"];
    is_import || exports.iter().any(|start| line.starts_with(start))
}

/// A tag of JSX.
pub fn jsx(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let inside = scanner.rest(at).strip_prefix('<')?;
    if inside.starts_with(char::is_whitespace) || inside.is_empty() {
        return None;
    }
    let token = tags::read(scanner.text, at).filter(is_valid);
    match &token {
        Some(HtmlToken::Start(tag)) if !tag.closes_itself => tags::open(scanner, tag, true),
        Some(HtmlToken::End(tag)) => close(scanner, tag),
        Some(_) => {}
        None => {
            scanner.refuse(at, "this < starts no valid JSX tag. For the sign itself, write \\<")
        }
    }
    match token? {
        HtmlToken::Start(tag) | HtmlToken::End(tag) if tag.name.is_empty() => scanner.syntax(
            tag.span,
            ItemKind::Token(Role::Break),
            Vec::new(),
            MarkLevel::BlockIfAlone,
        ),
        token => {
            module_links(scanner, token.span().clone());
            read_expressions(scanner, &token);
            tags::mark(scanner, token)
        }
    }
}

/// Checks the props of `token` that are JavaScript, and notes the prose in them.
fn read_expressions(scanner: &mut Scanner, token: &HtmlToken) {
    let HtmlToken::Start(tag) = token else { return };
    let mut at = tag.span.start;
    while let Some(length) = slice(scanner.text, &(at..tag.span.end)).find("={") {
        let start = at + length + "=".len();
        // The attributes are those with a text, and they are in order.
        let next = tag.attributes.partition_point(|attribute| attribute.value.end <= start);
        if let Some(text) = tag.attributes.get(next).filter(|one| one.value.contains(&start)) {
            at = text.value.end;
            continue;
        }
        at = start + expression_length(slice(scanner.text, &(start..tag.span.end))).unwrap_or(1);
        let code = slice(scanner.text, &(start + 1..at - 1)).trim_ascii();
        if code.is_empty() || !may_be_javascript(code) {
            scanner.refuse(start, "the braces of this prop hold no JavaScript expression");
        }
        scanner.skip(start..at);
    }
}

fn is_valid(token: &HtmlToken) -> bool {
    let (HtmlToken::Start(tag) | HtmlToken::End(tag)) = token else { return false };
    let is_name =
        |name: &str| !name.starts_with(|c: char| c.is_ascii_digit() || "-.:@#[".contains(c));
    is_name(&tag.name)
        && tag.attributes.iter().all(|attribute| {
            is_name(&attribute.name) && (attribute.quote.is_some() || attribute.value.is_empty())
        })
}

fn close(scanner: &mut Scanner, tag: &HtmlTag) {
    match scanner.open_tags.pop() {
        Some(open) if open.name == tag.name => {}
        Some(open) if scanner.open_tags.iter().any(|outer| outer.name == tag.name) => {
            scanner.refuse_unpaired(
                open.start,
                format!("<{}> is not closed before </{}>", open.name, tag.name),
            );
        }
        _ => scanner.refuse_unpaired(tag.span.start, format!("</{}> closes no open tag", tag.name)),
    }
}

/// Docusaurus's `\{#id}`, which is a heading's id there and valid text in plain MDX.
pub fn escaped_id(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let id = scanner.rest_of_line(at).strip_prefix("\\{#")?.trim_ascii_end();
    id.strip_suffix('}')?;
    scanner.inline(at..at + "\\{#".len() + id.len(), ItemKind::Token(Role::Break))
}

/// `{props.name}` or `{/* a comment */}`.
pub fn expression(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let rest = scanner.rest(at);
    rest.strip_prefix('{')?;
    let Some(length) = expression_length(rest) else {
        scanner.refuse(at, "this { is never closed. For the sign itself, write \\{");
        return None;
    };
    let code = slice(rest, &(1..length - 1)).trim_ascii();
    if !may_be_javascript(code) {
        scanner.refuse(at, "these braces hold no JavaScript. For the sign itself, write \\{");
    }
    let is_comment = code.starts_with("/*");
    if !is_comment {
        scanner.skip(at..at + length);
    }
    let item_kind = if is_comment { ItemKind::Aside } else { ItemKind::Token(Role::Word) };
    scanner.syntax(at..at + length, item_kind, Vec::new(), MarkLevel::BlockIfAlone)
}
