//! Tags that may hold Markdown or expressions, and which CommonMark therefore must not read as
//! HTML.

use super::javascript::expression_length;
use super::name_length;
use crate::document::MAX_DEPTH;
use crate::document::html::{self, HtmlAttribute, HtmlTag, HtmlToken};
use crate::document::markdown::scan::{
    ContentLine, MarkKind, MarkLevel, OpenTag, Scanner, SyntaxMark,
};
use crate::document::prose::{ItemKind, slice, tail};

/// In these, `markdown="1"` means inline Markdown, whose lines may have any indent.
const INLINE_HOLDERS: &[&str] =
    &["dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "summary", "td", "th"];
/// Longer than any tag outside MDX. It bounds the search for its end.
const MAX_TAG_BYTES: usize = 10_000;

/// A component of Vue or of JSX, such as `<Badge text="New" />`, in a flavor that is not MDX.
pub fn component(scanner: &mut Scanner, at: usize) -> Option<usize> {
    html::tag_name(scanner.rest(at)).filter(|name| html::is_component(name))?;
    let token = read_near(scanner, at)?;
    match &token {
        HtmlToken::Start(tag) if !tag.closes_itself => {
            let is_closed = scanner.find_closer(tag.span.end, &format!("</{}", tag.name)).is_some();
            let starts_line = scanner.current_line().starts_with('<');
            if is_closed {
                open(scanner, tag, starts_line);
            }
        }
        HtmlToken::End(tag) => {
            scanner.open_tags.pop_if(|open| open.name == tag.name);
        }
        _ => {}
    }
    mark(scanner, token)
}

/// Vue refuses a tag that is never closed, such as the `<String>` of `Vec<String>`.
pub fn unclosed(scanner: &mut Scanner, at: usize) -> Option<usize> {
    html::tag_name(scanner.rest(at))?;
    if let HtmlToken::Start(tag) = read_near(scanner, at)?
        && !html::is_void(&tag)
        && !scanner.has_closer(at, &format!("</{}", tag.name))
    {
        scanner.refuse_unpaired(at, format!("<{}> is never closed", tag.name));
    }
    None
}

/// A comment of HTML, where the rest of its line is still Markdown. Docusaurus allows them in MDX.
pub fn comment(scanner: &mut Scanner, at: usize) -> Option<usize> {
    scanner.rest(at).strip_prefix("<!--")?;
    let end = scanner.find_closer(at, "-->")? + "-->".len();
    scanner.syntax(at..end, ItemKind::Aside, Vec::new(), MarkLevel::BlockIfAlone)
}

/// A tag with the attribute `markdown`, or its end tag.
pub fn around_markdown(scanner: &mut Scanner, at: usize) -> Option<usize> {
    html::tag_name(scanner.rest(at))?;
    let token = read_near(scanner, at)?;
    match &token {
        HtmlToken::Start(tag) => {
            let mode = tag.value("markdown", scanner.text).filter(|mode| *mode != "0")?;
            let is_inline =
                mode == "span" || mode != "block" && INLINE_HOLDERS.contains(&tag.name.as_str());
            open(scanner, tag, is_inline);
        }
        HtmlToken::End(tag) => {
            scanner.open_tags.pop_if(|open| open.name == tag.name)?;
        }
        _ => return None,
    }
    mark(scanner, token)
}

/// To Python-Markdown and kramdown, a block of HTML runs to its end tag, over any blank lines.
pub fn whole_element(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    html::tag_name(line.text).filter(|name| html::is_block(name))?;
    let HtmlToken::Start(tag) = read_near(scanner, line.start)? else { return None };
    if scanner.is_in_container()
        || tag.value("markdown", scanner.text).is_some()
        || html::is_void(&tag)
    {
        return None;
    }
    let end = element_end(scanner, &tag)?;
    let inside = slice(scanner.text, &(line.start..end));
    if [" markdown=", " markdown>"].iter().any(|attribute| inside.contains(attribute)) {
        open(scanner, &tag, true);
        let (span, kind) = (tag.span.clone(), MarkKind::Tag(HtmlToken::Start(tag)));
        return scanner
            .mark(SyntaxMark { span, kind, placement: MarkLevel::Block })
            .map(|end| keep_apart(scanner, end));
    }
    let index = scanner.found.marks.len();
    let end = scanner.literals(line.start..end);
    scanner.mark(SyntaxMark {
        span: line.start..end,
        kind: MarkKind::Html,
        placement: MarkLevel::Block,
    });
    // The templates inside it were marked first.
    scanner.found.marks.get_mut(index..)?.rotate_right(1);
    Some(end)
}

/// To Python-Markdown and kramdown, a tag such as `<small>` starts no block of HTML, even with a
/// line to itself.
pub fn lone_inline_tag(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let name = html::tag_name(line.text).filter(|name| !html::is_block(name))?;
    let token = read_near(scanner, line.start).filter(|token| token.span().end == line.end())?;
    match &token {
        HtmlToken::Start(tag) if !html::is_void(tag) => {
            scanner.find_closer(line.end(), &format!("</{name}"))?;
            open(scanner, tag, true);
        }
        HtmlToken::End(tag) => {
            scanner.open_tags.pop_if(|open| open.name == tag.name)?;
        }
        _ => return None,
    }
    if let HtmlToken::Start(tag) = &token {
        scanner.tag_links(tag);
    }
    scanner.mark(SyntaxMark {
        span: line.span(),
        kind: MarkKind::Tag(token),
        placement: MarkLevel::Block,
    })
}

/// Has what follows a block mark in its line start a line of its own for the parser.
fn keep_apart(scanner: &mut Scanner, end: usize) -> usize {
    scanner.disguise(end - 1..end, "", '\n');
    end
}

/// Where the end tag of `tag` ends.
fn element_end(scanner: &mut Scanner, tag: &HtmlTag) -> Option<usize> {
    let closer = format!("</{}", tag.name);
    scanner.find_closer(tag.span.end, &closer)?;
    let mut depth = 1_usize;
    for (offset, _) in scanner.rest(tag.span.end).match_indices('<') {
        let rest = scanner.rest(tag.span.end + offset);
        if html::tag_name(rest) == Some(&tag.name) {
            depth = if rest.starts_with("</") { depth - 1 } else { depth + 1 };
        }
        if depth == 0 {
            return Some(tag.span.end + offset + rest.find('>')? + 1);
        }
    }
    scanner.give_up_on(&closer);
    None
}

/// Notes that the element of `tag` is open. With `allows_indent`, an indent in it makes no code.
pub(super) fn open(scanner: &mut Scanner, tag: &HtmlTag, allows_indent: bool) {
    // MDX alone tells tags inside a paragraph from those around blocks.
    let holds_blocks = !scanner.is_mdx();
    if scanner.open_tags.len() <= MAX_DEPTH {
        let (name, start) = (tag.name.clone(), tag.span.start);
        scanner.open_tags.push(OpenTag { name, start, allows_indent, holds_blocks });
    }
}

/// Marks a tag, and notes its links and the prose in its props that is copied.
pub(super) fn mark(scanner: &mut Scanner, token: HtmlToken) -> Option<usize> {
    if let HtmlToken::Start(tag) = &token {
        scanner.tag_links(tag);
        let is_unread = |attribute: &&HtmlAttribute| {
            html::is_component(&tag.name)
                && !html::is_prose_name(&attribute.name)
                && attribute.name != "class"
        };
        for attribute in tag.attributes.iter().filter(is_unread) {
            scanner.skip(attribute.value.clone());
        }
    }
    let span = token.span().clone();
    scanner.mark(SyntaxMark {
        span,
        kind: MarkKind::Tag(token),
        placement: MarkLevel::BlockIfAlone,
    })
}

fn read_near(scanner: &Scanner, at: usize) -> Option<HtmlToken> {
    let end = scanner.text.floor_char_boundary(at + MAX_TAG_BYTES);
    read(slice(scanner.text, &(0..end)), at)
}

/// Reads the tag at `at`, as JSX, Vue or HTML write one. Its attributes are those with a text.
pub(super) fn read(text: &str, at: usize) -> Option<HtmlToken> {
    let is_end = tail(text, at).starts_with("</");
    let named = tail(text, at + 1 + usize::from(is_end));
    let (name, mut rest) = named.split_at(name_length(named, "-_.:$"));
    if !rest.starts_with(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>') {
        return None;
    }
    let mut tag = HtmlTag { name: name.into(), ..HtmlTag::default() };
    loop {
        rest = rest.trim_ascii_start();
        if let Some(after) = rest.strip_prefix("/>").or_else(|| rest.strip_prefix('>')) {
            tag.span = at..text.len() - after.len();
            tag.closes_itself = rest.starts_with('/');
            return Some(if is_end { HtmlToken::End(tag) } else { HtmlToken::Start(tag) });
        }
        rest = if rest.starts_with('{') {
            tail(rest, expression_length(rest)?)
        } else {
            read_attribute(text, rest, &mut tag)?
        };
    }
}

/// Adds the attribute that `rest` starts with to `tag`, and gives what follows it.
fn read_attribute<'t>(text: &'t str, rest: &'t str, tag: &mut HtmlTag) -> Option<&'t str> {
    let (name, after) = rest.split_at(name_length(rest, "-_.:$@#[]"));
    let name = match name {
        "" => return None,
        "className" => "class".into(),
        _ => name.to_ascii_lowercase(),
    };
    let Some(written) = after.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start)
    else {
        let end = text.len() - after.len();
        tag.attributes.push(HtmlAttribute { name, value: end..end, quote: None });
        return Some(after);
    };
    let start = text.len() - written.len();
    let (value, quote) = match written.chars().next()? {
        '{' => return Some(tail(written, expression_length(written)?)),
        quote @ ('"' | '\'') => (start + 1..start + 1 + tail(written, 1).find(quote)?, Some(quote)),
        _ => (start..start + written.find([' ', '\t', '\r', '\n', '>'])?, None),
    };
    let end = value.end + usize::from(quote.is_some());
    tag.attributes.push(HtmlAttribute { name, value, quote });
    Some(tail(text, end))
}
