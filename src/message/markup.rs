//! Tags inside a string.
//!
//! This is no HTML parser. A catalog's tags include `<0>` and `<Link>`, whose case matters, and
//! its text includes `a < b` and `<user@example.com>`, which are not tags.

use super::dialect::tree::run;
use std::collections::BTreeSet;

const HTML_ELEMENTS: &str = "a abbr address applet area article aside audio b base bdi bdo big \
    blockquote body br button canvas caption center cite code col colgroup data datalist dd del \
    details dfn dialog div dl dt em embed fieldset figcaption figure font footer form frame \
    frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd label \
    legend li link main map mark marquee math menu meta meter nav nobr noembed noframes noscript \
    object ol optgroup option output p picture plaintext pre progress q rp rt ruby s samp script \
    section select slot small source span strike strong style sub summary sup svg table tbody td \
    template textarea tfoot th thead time title tr track tt u ul var video wbr xmp";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Open,
    Close,
    /// `<br/>`.
    Empty,
    /// `<a href="x"`, which a browser would finish with whatever comes next.
    Unfinished,
    Comment,
}

#[derive(Debug)]
pub struct Tag<'a> {
    pub shape: Shape,
    pub name: &'a str,
    pub attributes: Vec<(&'a str, Option<&'a str>)>,
    /// The text of a comment, a script or a style sheet.
    pub code: Option<&'a str>,
}

impl Tag<'_> {
    /// Its name and its attributes' names, as in `<a href>`.
    pub fn signature(&self) -> String {
        let mut words: Vec<_> = self.attributes.iter().map(|(name, _)| *name).collect();
        // The dots of `<a rel="me" …>`, in a text about HTML, are no attribute.
        words.retain(|word| word.contains(char::is_alphanumeric));
        words.sort_unstable();
        words.insert(0, self.name);
        let words = words.join(" ");
        match self.shape {
            Shape::Comment => "<!---->".into(),
            Shape::Close => format!("</{words}>"),
            Shape::Unfinished => format!("<{words}"),
            Shape::Empty if !is_html(self.name) => format!("<{words}/>"),
            Shape::Open | Shape::Empty => format!("<{words}>"),
        }
    }

    /// Whether it may be words in angle brackets, like `<Enter>` or `<no name>`.
    pub fn may_be_words(&self) -> bool {
        self.shape == Shape::Open
            && self.name.starts_with(char::is_alphabetic)
            && !is_html(self.name)
            && !self.has_values()
    }

    fn has_values(&self) -> bool {
        self.attributes.iter().any(|(_, value)| value.is_some())
    }
}

fn is_html(name: &str) -> bool {
    HTML_ELEMENTS.split(' ').any(|element| element.eq_ignore_ascii_case(name))
}

pub fn tags(text: &str) -> Vec<Tag<'_>> {
    let (mut tags, mut rest) = (Vec::new(), text);
    while let Some((_, after)) = rest.split_once('<') {
        rest = after;
        tags.extend(tag(&mut rest));
    }
    tags
}

/// Whether each closing tag closes the innermost open one. Tags that nothing closes are void.
pub fn nests(tags: &[Tag]) -> bool {
    let closed: BTreeSet<_> =
        tags.iter().filter(|t| t.shape == Shape::Close).map(|t| t.name).collect();
    let mut open = Vec::new();
    let closes_in_order = tags.iter().filter(|tag| closed.contains(tag.name)).all(|tag| {
        open.extend((tag.shape == Shape::Open).then_some(tag.name));
        tag.shape != Shape::Close || open.pop() == Some(tag.name)
    });
    closes_in_order && open.is_empty()
}

/// Moves `rest` past the first `length` bytes, and gives them.
fn take<'a>(rest: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}

fn eat(rest: &mut &str, expected: &str) -> bool {
    rest.strip_prefix(expected).map(|after| *rest = after).is_some()
}

/// Reads what follows a `<`.
fn tag<'a>(rest: &mut &'a str) -> Option<Tag<'a>> {
    if eat(rest, "!--") {
        let code = Some(take(rest, rest.find("-->").unwrap_or(rest.len())));
        return Some(Tag { shape: Shape::Comment, name: "", attributes: Vec::new(), code });
    }
    let closes = eat(rest, "/");
    let is_numbered = rest.starts_with(|c: char| c.is_ascii_digit());
    let name = match is_numbered {
        true => take(rest, run(rest, |c| c.is_ascii_digit())),
        false if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            take(rest, run(rest, |c| c.is_alphanumeric() || "-_.:".contains(c)))
        }
        false => return None,
    };
    let is_tag = match is_numbered {
        true => rest.starts_with('>') || rest.trim_start().starts_with("/>"),
        false => {
            !name.ends_with(':')
                && rest.starts_with(|c: char| c.is_whitespace() || "/>".contains(c))
        }
    };
    if !is_tag {
        return None;
    }
    let mut tag = Tag { shape: Shape::Unfinished, name, attributes: Vec::new(), code: None };
    loop {
        let gap = take(rest, run(rest, |c| c.is_whitespace() || c == '/'));
        if eat(rest, ">") {
            let open = if gap.ends_with('/') { Shape::Empty } else { Shape::Open };
            tag.shape = if closes { Shape::Close } else { open };
            break;
        } else if rest.is_empty() || rest.starts_with('<') {
            return Some(tag).filter(Tag::has_values);
        }
        tag.attributes.push(attribute(rest));
    }
    if !closes && ["script", "style"].iter().any(|code| code.eq_ignore_ascii_case(name)) {
        let ends = |(at, _): &(usize, &str)| {
            rest.get(at + 2..at + 2 + name.len()).is_some_and(|end| end.eq_ignore_ascii_case(name))
        };
        let length = rest.match_indices("</").find(ends).map_or(rest.len(), |(at, _)| at);
        tag.code = Some(take(rest, length));
    }
    Some(tag)
}

fn attribute<'a>(rest: &mut &'a str) -> (&'a str, Option<&'a str>) {
    let name = take(rest, run(rest, |c| !c.is_whitespace() && !"=/<>".contains(c)));
    let Some(value) = rest.trim_start().strip_prefix('=') else { return (name, None) };
    *rest = value.trim_start();
    let Some(quote) = ["\"", "'"].into_iter().find(|quote| eat(rest, quote)) else {
        return (name, Some(take(rest, run(rest, |c| !c.is_whitespace() && c != '>'))));
    };
    let value = take(rest, rest.find(quote).unwrap_or(rest.len()));
    eat(rest, quote);
    (name, Some(value))
}
