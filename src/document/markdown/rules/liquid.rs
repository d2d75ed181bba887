//! Liquid's `{% tags %}` and `{{ values }}`, and kramdown's `{::extensions}`.

use super::arguments::{TagArgument, TagArguments};
use super::{Opener, name_length};
use crate::document::DocumentError;
use crate::document::markdown::scan::{MarkLevel, Scanner};
use crate::document::prose::{ItemKind, slice, tail, template};
use crate::message::Role;

/// The tags, of Jekyll and of common plugins, whose body is not prose.
const CODE: &[&str] =
    &["codeblock", "comment", "graphviz", "highlight", "katex", "mermaid", "plantuml"];
/// The tags that stand for a URL or a word.
const VALUES: &[&str] = &["cite", "link", "post_url"];
/// Liquid's and Jekyll's own tags that need an end tag.
const BLOCKS: &[&str] =
    &["capture", "case", "comment", "for", "highlight", "if", "raw", "tablerow", "unless"];

/// The name of the tag that `text` starts with.
fn tag_name(text: &str) -> Option<&str> {
    let named = text.strip_prefix("{%")?.trim_start_matches('-').trim_ascii_start();
    Some(slice(named, &(0..name_length(named, "_"))))
}

/// A `{% tag %}`, and with it its body if that is code.
pub fn tag(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let name = tag_name(scanner.rest(at)).filter(|name| !name.is_empty())?;
    let mut end = scanner.find_closer(at, "%}")? + "%}".len();
    // In a template that is only shown, a tag may be cut short.
    if slice(scanner.text, &(at + 1..end)).contains("{%") {
        return None;
    }
    let mut fields = Vec::new();
    if name.starts_with("include")
        && let Some(arguments) =
            TagArguments::read(slice(scanner.text, &(0..end)), at + "{%".len(), "%}", "\"'")
    {
        fields = arguments.fields(scanner, |argument: &TagArgument| argument.name == "content");
        // A value without quotes names a variable.
        fields.retain(|field| scanner.rest(field.span.start).starts_with(['"', '\'']));
    }
    if CODE.contains(&name) {
        end = end_tag(scanner, name, end).unwrap_or(end);
    }
    let item_kind = match name {
        "raw" => ItemKind::Start("{% raw".into()),
        "endraw" => ItemKind::End("{% raw".into()),
        _ if VALUES.contains(&name) => return scanner.inline(at..end, ItemKind::Token(Role::Word)),
        _ => ItemKind::Token(Role::Break),
    };
    scanner.syntax(at..end, item_kind, fields, MarkLevel::BlockIfAlone)
}

/// Where the next `{% endname %}` ends.
fn end_tag(scanner: &mut Scanner, name: &str, from: usize) -> Option<usize> {
    let start = scanner.find_closer(from, &format!("end{name}"))?;
    Some(scanner.find_closer(start, "%}")? + "%}".len())
}

/// A `{{ value }}` with quotes in it. Liquid ends one at the first `}}`, whatever comes before
/// that.
pub fn value(scanner: &mut Scanner, at: usize) -> Option<usize> {
    scanner.rest(at).strip_prefix("{{")?;
    let (inside, _) = scanner.nearby(at).split_once("}}")?;
    if !inside.contains(['"', '\'']) || inside.contains("{%") {
        return None;
    }
    scanner.inline(at..at + inside.len() + "}}".len(), ItemKind::Token(template::role(inside)))
}

/// `{::comment}` and `{::nomarkdown}`, up to their `{:/}`.
pub fn extension(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let rest = scanner.rest(at);
    if !rest.starts_with("{::comment}") && !rest.starts_with("{::nomarkdown}") {
        return None;
    }
    let closer = scanner.find_closer(at, "{:/")?;
    let end = scanner.find_closer(closer, "}")? + 1;
    scanner.syntax(at..end, ItemKind::Aside, Vec::new(), MarkLevel::BlockIfAlone)
}

/// Refuses what Liquid would. It reads its tags everywhere, also in code.
pub fn check(text: &str) -> Result<(), DocumentError> {
    if text.contains("\nrender_with_liquid: false") {
        return Ok(());
    }
    let mut open: Vec<Opener> = Vec::new();
    let mut done = 0;
    for (at, _) in text.match_indices('{') {
        let rest = tail(text, at);
        let name = tag_name(rest);
        let ended = name.and_then(|name| name.strip_prefix("end"));
        let is_literal = open.last().is_some_and(|block| {
            ["raw", "comment"].contains(&block.name) && ended != Some(block.name)
        });
        if at < done || is_literal || name.is_none() && !rest.starts_with("{{") {
            continue;
        }
        done = at
            + tag_length(rest)
                .ok_or_else(|| DocumentError::syntax(text, at, "a Liquid tag is never closed"))?;
        if let Some(ended) = ended.filter(|ended| BLOCKS.contains(ended)) {
            match open.pop() {
                Some(block) if block.name == ended => {}
                Some(block) => return Err(unclosed(text, &block)),
                None => {
                    return Err(DocumentError::syntax(
                        text,
                        at,
                        format!("{{% end{ended} %}} closes nothing"),
                    ));
                }
            }
        } else if let Some(name) = name.filter(|name| BLOCKS.contains(name)) {
            open.push(Opener { name, start: at });
        }
    }
    open.last().map_or(Ok(()), |block| Err(unclosed(text, block)))
}

fn tag_length(text: &str) -> Option<usize> {
    if text.starts_with("{%") {
        return Some(text.find("%}")? + "%}".len());
    }
    let brace = text.find('}')?;
    tail(text, brace).starts_with("}}").then_some(brace + "}}".len())
}

fn unclosed(text: &str, block: &Opener) -> DocumentError {
    DocumentError::syntax(
        text,
        block.start,
        format!("{{% {0} %}} lacks its {{% end{0} %}}", block.name),
    )
}
