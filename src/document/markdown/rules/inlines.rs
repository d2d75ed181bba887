//! Syntax inside a sentence that several flavors share.

use super::{is_plain, name_length};
use crate::document::markdown::scan::{LinkKind, MarkLevel, Scanner, SyntaxMark};
use crate::document::prose::{ItemKind, slice, tail, template};
use crate::message::Role;

/// Marks around words: highlights, insertions, CriticMarkup, and a footnote in its place.
const PAIRS: [(&str, &str); 7] = [
    ("{++", "++}"),
    ("{--", "--}"),
    ("{==", "==}"),
    ("{~~", "~~}"),
    ("==", "=="),
    ("^^", "^^"),
    ("^[", "]"),
];

/// A tag of any template language, with the backslash by which mdBook escapes one.
pub fn template(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let is_escaped = scanner.rest(at).starts_with("\\{{") && !scanner.before(at).ends_with('\\');
    let span = scanner.templates.in_markdown(scanner.text, at + usize::from(is_escaped))?;
    let tag = slice(scanner.text, &span);
    if !is_escaped && let Some(path) = template::included_file(tag) {
        scanner.link(at + path.start..at + path.end, LinkKind::File);
    }
    let role = template::role(tag);
    let placement = if role == Role::Break { MarkLevel::BlockIfAlone } else { MarkLevel::Inline };
    scanner.syntax(at..span.end, ItemKind::Token(role), Vec::new(), placement)
}

/// The `{#id}` at the end of a heading, which the parser itself leaves out of the heading's words.
pub fn heading_attributes(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let length = attributes_length(scanner.rest_of_line(at))?;
    let is_last = scanner.rest_of_line(at + length).trim_ascii().is_empty();
    if is_last && scanner.is_in_heading() { Some(at + length) } else { None }
}

/// `{.class #id key=value}` and kramdown's `{: .class}`.
pub fn attributes(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let end = at + attributes_length(scanner.rest_of_line(at))?;
    let is_icon = |mark: &mut SyntaxMark| {
        mark.span.end == at && slice(scanner.text, &mark.span).starts_with(':')
    };
    if let Some(icon) = scanner.found.marks.pop_if(is_icon) {
        return scanner.inline(icon.span.start..end, ItemKind::Aside);
    }
    scanner.skip(at..end);
    scanner.syntax(at..end, ItemKind::Suffix, Vec::new(), MarkLevel::BlockIfAlone)
}

fn attributes_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('{')?;
    let first = inside.trim_ascii_start();
    let is_named = first.strip_prefix(['.', '#']).is_some_and(|name| name_length(name, "_-") > 0);
    let key = name_length(first, "-_");
    if !inside.starts_with(':') && !is_named && (key == 0 || !tail(first, key).starts_with('=')) {
        return None;
    }
    let end = inside.find(['{', '}']).filter(|&end| tail(inside, end).starts_with('}'))?;
    Some(end + "{}".len())
}

/// `:smile:` and `:octicons-arrow-right-24:`.
pub fn emoji(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let named = scanner.rest(at).strip_prefix(':')?;
    let (name, after) = named.split_at(name_length(named, "_+-"));
    let is_emoji = after.starts_with(':')
        && name.is_ascii()
        && (name.contains(char::is_alphabetic) || ["+1", "-1"].contains(&name))
        && !scanner.before(at).ends_with(|c: char| c.is_ascii_alphanumeric())
        && !tail(after, 1).starts_with(|c: char| c.is_ascii_alphanumeric());
    let follows_colon = scanner.before(at).ends_with(':')
        && scanner.found.marks.last().is_none_or(|mark| mark.span.end < at);
    if !is_emoji || follows_colon {
        return None;
    }
    scanner.inline(at..at + name.len() + "::".len(), ItemKind::Aside)
}

/// PyMdown's `++ctrl+alt+del++`.
pub fn keys(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let inside = scanner.rest(at).strip_prefix("++")?;
    if !inside.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '"')
        || scanner.before(at).ends_with(char::is_alphanumeric)
    {
        return None;
    }
    let (keys, _) = tail(scanner.nearby(at), "++".len()).split_once("++")?;
    if keys.contains(char::is_whitespace) && !keys.contains('"') {
        return None;
    }
    scanner.inline(at..at + keys.len() + "++++".len(), ItemKind::Token(Role::Word))
}

/// `(c)`, `(r)` and `(tm)`, of which typographers make signs.
pub fn symbol(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let symbol =
        ["(c)", "(r)", "(tm)"].into_iter().find(|symbol| scanner.rest(at).starts_with(symbol))?;
    scanner.inline(at..at + symbol.len(), ItemKind::Token(Role::Word))
}

/// Python-Markdown allows a space or a line end in `[words] [label]`. The parser is not shown it.
pub fn spaced_reference(scanner: &mut Scanner, at: usize) -> Option<usize> {
    scanner.rest(at).strip_prefix(']')?;
    let after = scanner.nearby(at + 1);
    let labelled = after.trim_ascii_start();
    let gap = after.len() - labelled.len();
    let (label, rest) = labelled.strip_prefix('[')?.split_once(']')?;
    let is_one_gap = gap == 1 || after.starts_with(['\r', '\n']);
    let is_task = ["[ ", "[x", "[X"].iter().any(|start| scanner.before(at).ends_with(start));
    if !is_one_gap || is_task || label.starts_with(['^', '[']) || rest.starts_with(['(', '[', ':'])
    {
        return None;
    }
    scanner.found.cuts.push(at + 1..at + 1 + gap);
    Some(at + 1)
}

/// Words between one of [`PAIRS`], such as `==marked==`.
pub fn pair(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let rest = scanner.rest(at);
    let (opener, closer) = PAIRS.into_iter().find(|(opener, _)| rest.starts_with(opener))?;
    let (words, _) = tail(scanner.nearby(at), opener.len()).split_once(closer)?;
    let is_tight = words.trim() == words && !words.starts_with(['=', '^']);
    // Code wins over these, and so does a link whose bracket would be taken for the closer.
    let is_whole = words.matches('`').count() % 2 == 0 && (closer != "]" || !words.contains('['));
    let is_operator =
        !is_tight || scanner.before(at).ends_with(|c: char| c.is_ascii_alphanumeric());
    if words.is_empty() || !is_whole || is_operator && opener == closer {
        return None;
    }
    let start = at + opener.len() + words.len();
    scanner.pair(at..at + opener.len(), start..start + closer.len())
}

/// `[[Page#Heading|shown words]]` and `![[picture.png]]`.
pub fn wiki_link(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let rest = scanner.rest(at);
    let is_embed = rest.starts_with('!');
    tail(rest, usize::from(is_embed)).strip_prefix("[[")?;
    let start = at + usize::from(is_embed) + "[[".len();
    let (inside, after) = scanner.nearby(start).split_once("]]")?;
    // `[[1]](url)` is an ordinary link.
    if inside.contains(['[', '\n', '`'])
        || after.starts_with('(')
        || after.starts_with('[') && !after.starts_with("[[")
    {
        return None;
    }
    let end = start + inside.len();
    let (target, shown) = inside.split_once('|').unwrap_or((inside, ""));
    scanner.link(start..start + target.trim_end_matches('\\').len(), LinkKind::Wiki);
    let closer = end..end + "]]".len();
    // After a picture, the words may be its size or a class.
    if is_embed {
        return scanner.inline(at..closer.end, ItemKind::Aside);
    }
    if is_plain(shown) {
        return scanner.pair(at..end - shown.len(), closer);
    }
    scanner.inline(at..closer.end, ItemKind::Token(Role::Word))
}

/// Obsidian's `%%comment%%`, which may span paragraphs.
pub fn percent_comment(scanner: &mut Scanner, at: usize) -> Option<usize> {
    scanner.rest(at).strip_prefix("%%")?;
    let end = scanner.find_closer(at + "%%".len(), "%%")? + "%%".len();
    scanner.syntax(at..end, ItemKind::Aside, Vec::new(), MarkLevel::BlockIfAlone)
}

/// Obsidian's `^block-id` at the end of a line, which links point at.
pub fn block_id(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let named = scanner.rest(at).strip_prefix('^')?;
    let end = at + 1 + name_length(named, "-");
    let is_last = end > at + 1 && scanner.rest_of_line(end).trim_ascii().is_empty();
    if !is_last || !scanner.before(at).ends_with(char::is_whitespace) {
        return None;
    }
    scanner.syntax(at..end, ItemKind::Token(Role::Break), Vec::new(), MarkLevel::BlockIfAlone)
}

/// Obsidian's `#tag/nested`.
pub fn hashtag(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let named = scanner.rest(at).strip_prefix('#')?;
    let name = slice(named, &(0..name_length(named, "-_/")));
    if !name.contains(char::is_alphabetic)
        || scanner.before(at).ends_with(|c: char| !c.is_whitespace())
    {
        return None;
    }
    scanner.inline(at..at + 1 + name.len(), ItemKind::Token(Role::Word))
}
