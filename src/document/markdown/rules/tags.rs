//! Tags that may hold Markdown or expressions, and which CommonMark therefore must not read as HTML.

use super::name_length;
use crate::document::MAX_DEPTH;
use crate::document::html::{self, Attribute, Tag, Token};
use crate::document::markdown::scan::{Line, Mark, MarkKind, OpenTag, Scanner, Standing};
use crate::document::prose::{Sort, slice, tail};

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
        Token::Start(tag) if !tag.closes_itself => {
            let is_closed = scanner.find_closer(tag.span.end, &format!("</{}", tag.name)).is_some();
            let starts_line = scanner.current_line().starts_with('<');
            if is_closed {
                open(scanner, tag, starts_line);
            }
        }
        Token::End(tag) => drop(scanner.open_tags.pop_if(|open| open.name == tag.name)),
        _ => {}
    }
    mark(scanner, token)
}

/// Vue refuses a tag that is never closed, such as the `<String>` of `Vec<String>`.
pub fn unclosed(scanner: &mut Scanner, at: usize) -> Option<usize> {
    html::tag_name(scanner.rest(at))?;
    if let Token::Start(tag) = read_near(scanner, at)?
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
    scanner.syntax(at..end, Sort::Aside, Vec::new(), Standing::BlockIfAlone)
}

/// A tag with the attribute `markdown`, or its end tag.
pub fn around_markdown(scanner: &mut Scanner, at: usize) -> Option<usize> {
    html::tag_name(scanner.rest(at))?;
    let token = read_near(scanner, at)?;
    match &token {
        Token::Start(tag) => {
            let mode = tag.value("markdown", scanner.text).filter(|mode| *mode != "0")?;
            let is_inline =
                mode == "span" || mode != "block" && INLINE_HOLDERS.contains(&tag.name.as_str());
            open(scanner, tag, is_inline);
        }
        Token::End(tag) => drop(scanner.open_tags.pop_if(|open| open.name == tag.name)?),
        _ => return None,
    }
    mark(scanner, token)
}

/// To Python-Markdown and kramdown, a block of HTML runs to its end tag, over any blank lines.
pub fn whole_element(scanner: &mut Scanner, line: &Line) -> Option<usize> {
    html::tag_name(line.text).filter(|name| html::is_block(name))?;
    let Token::Start(tag) = read_near(scanner, line.start)? else { return None };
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
        let (span, kind) = (tag.span.clone(), MarkKind::Tag(Token::Start(tag)));
        return scanner
            .mark(Mark { span, kind, standing: Standing::Block })
            .map(|end| keep_apart(scanner, end));
    }
    let index = scanner.found.marks.len();
    let end = scanner.literals(line.start..end);
    scanner.mark(Mark { span: line.start..end, kind: MarkKind::Html, standing: Standing::Block });
    // The templates inside it were marked first.
    scanner.found.marks.get_mut(index..)?.rotate_right(1);
    Some(end)
}

/// To those two, a tag such as `<small>` starts no block of HTML, even with a line to itself.
pub fn lone_inline_tag(scanner: &mut Scanner, line: &Line) -> Option<usize> {
    let name = html::tag_name(line.text).filter(|name| !html::is_block(name))?;
    let token = read_near(scanner, line.start).filter(|token| token.span().end == line.end())?;
    match &token {
        Token::Start(tag) if !html::is_void(tag) => {
            scanner.find_closer(line.end(), &format!("</{name}"))?;
            open(scanner, tag, true);
        }
        Token::End(tag) => drop(scanner.open_tags.pop_if(|open| open.name == tag.name)?),
        _ => return None,
    }
    if let Token::Start(tag) = &token {
        scanner.tag_links(tag);
    }
    scanner.mark(Mark { span: line.span(), kind: MarkKind::Tag(token), standing: Standing::Block })
}

/// Has what follows a block mark in its line start a line of its own for the parser.
fn keep_apart(scanner: &mut Scanner, end: usize) -> usize {
    scanner.disguise(end - 1..end, "", '\n');
    end
}

/// Where the end tag of `tag` ends.
fn element_end(scanner: &mut Scanner, tag: &Tag) -> Option<usize> {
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

pub(super) fn open(scanner: &mut Scanner, tag: &Tag, allows_indent: bool) {
    // MDX alone tells tags inside a paragraph from those around blocks.
    let holds_blocks = !scanner.is_mdx();
    if scanner.open_tags.len() <= MAX_DEPTH {
        let (name, start) = (tag.name.clone(), tag.span.start);
        scanner.open_tags.push(OpenTag { name, start, allows_indent, holds_blocks });
    }
}

pub(super) fn mark(scanner: &mut Scanner, token: Token) -> Option<usize> {
    if let Token::Start(tag) = &token {
        scanner.tag_links(tag);
        let is_unread = |attribute: &&Attribute| {
            html::is_component(&tag.name)
                && !html::is_prose_name(&attribute.name)
                && attribute.name != "class"
        };
        for attribute in tag.attributes.iter().filter(is_unread) {
            scanner.skip(attribute.value.clone());
        }
    }
    let span = token.span().clone();
    scanner.mark(Mark { span, kind: MarkKind::Tag(token), standing: Standing::BlockIfAlone })
}

fn read_near(scanner: &Scanner, at: usize) -> Option<Token> {
    let end = scanner.text.floor_char_boundary(at + MAX_TAG_BYTES);
    read(slice(scanner.text, &(0..end)), at)
}

/// Reads the tag at `at`, as JSX, Vue or HTML write one. Its attributes are those with a text.
pub(super) fn read(text: &str, at: usize) -> Option<Token> {
    let is_end = tail(text, at).starts_with("</");
    let named = tail(text, at + 1 + usize::from(is_end));
    let (name, mut rest) = named.split_at(name_length(named, "-_.:$"));
    if !rest.starts_with(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>') {
        return None;
    }
    let mut tag = Tag { name: name.into(), ..Tag::default() };
    loop {
        rest = rest.trim_ascii_start();
        if let Some(after) = rest.strip_prefix("/>").or_else(|| rest.strip_prefix('>')) {
            tag.span = at..text.len() - after.len();
            tag.closes_itself = rest.starts_with('/');
            return Some(if is_end { Token::End(tag) } else { Token::Start(tag) });
        }
        rest = if rest.starts_with('{') {
            tail(rest, expression_length(rest)?)
        } else {
            read_attribute(text, rest, &mut tag)?
        };
    }
}

/// Adds the attribute that `rest` starts with to `tag`, and gives what follows it.
fn read_attribute<'t>(text: &'t str, rest: &'t str, tag: &mut Tag) -> Option<&'t str> {
    let (name, after) = rest.split_at(name_length(rest, "-_.:$@#[]"));
    let name = match name {
        "" => return None,
        "className" => "class".into(),
        _ => name.to_ascii_lowercase(),
    };
    let Some(written) = after.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start)
    else {
        let end = text.len() - after.len();
        tag.attributes.push(Attribute { name, value: end..end, quote: None });
        return Some(after);
    };
    let start = text.len() - written.len();
    let (value, quote) = match written.chars().next()? {
        '{' => return Some(tail(written, expression_length(written)?)),
        quote @ ('"' | '\'') => (start + 1..start + 1 + tail(written, 1).find(quote)?, Some(quote)),
        _ => (start..start + written.find([' ', '\t', '\r', '\n', '>'])?, None),
    };
    let end = value.end + usize::from(quote.is_some());
    tag.attributes.push(Attribute { name, value, quote });
    Some(tail(text, end))
}

/// The length of the braces that `text` starts with, and of the JavaScript between them.
pub(super) fn expression_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        at += tail(text, at).find(['{', '}', '"', '\'', '`', '/'])?;
        match text.as_bytes().get(at) {
            Some(b'{') => depth += 1,
            Some(b'}') if depth <= 1 => return Some(at + 1),
            Some(b'}') => depth -= 1,
            _ => {}
        }
        at += literal_length(text, at).unwrap_or(1);
    }
}

/// The length of the string or the comment of JavaScript at `at`. A quote that follows a letter, or
/// that its line does not close, is taken for an apostrophe in the text of an element.
pub(super) fn literal_length(text: &str, at: usize) -> Option<usize> {
    let (before, rest) = (slice(text, &(0..at)), tail(text, at));
    let quote = match rest.as_bytes() {
        [b'/', b'*', ..] => return Some(rest.find("*/")? + "*/".len()),
        [b'/', b'/', ..] if !before.ends_with(':') => return rest.find(['\n', '}']),
        [b'\'', ..] if before.ends_with(char::is_alphanumeric) => return None,
        [quote @ (b'"' | b'\'' | b'`'), ..] => *quote,
        _ => return None,
    };
    let mut bytes = rest.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' if quote != b'`' => break,
            _ if byte == quote => return Some(index + 1),
            _ => {}
        }
    }
    None
}
