//! The one lexer for tags inside a string. The masker, the gate and the dialects all use it, so
//! they agree on what is a tag.
//!
//! This is no HTML parser. A catalog's tags include `<0>` and `<Link>`, whose case matters, and
//! its text includes `a < b`, `<no name>` and `<user@example.com>`, which are not tags.

use super::scan::{first_bytes, run_length, split_run};
use std::collections::BTreeSet;

/// How far a tag's closing tag is looked for. It keeps a row of unclosed tags linear to read.
const MAX_ELEMENT_BYTES: usize = 2000;

const HTML_ELEMENTS: &str = "a abbr address applet area article aside audio b base bdi bdo big \
    blockquote body br button canvas caption center cite code col colgroup data datalist dd del \
    details dfn dialog div dl dt em embed fieldset figcaption figure font footer form frame \
    frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd label \
    legend li link main map mark marquee math menu meta meter nav nobr noembed noframes noscript \
    object ol optgroup option output p picture plaintext pre progress q rp rt ruby s samp script \
    section select slot small source span strike strong style sub summary sup svg table tbody td \
    template textarea tfoot th thead time title tr track tt u ul var video wbr xmp";

/// A browser ignores these inside a page, so a string that has one is speaking of it.
const PAGE_ELEMENTS: &str = "html head body";

/// Elements whose content is code.
const CODE_ELEMENTS: &str = "script style";

/// Elements that make a browser swallow the rest of the page, so they never pass for words.
const SWALLOWING_ELEMENTS: &str =
    "script style iframe noembed noframes noscript plaintext template textarea xmp";

/// HTML's attributes that need no value.
const SWITCHES: &str = "allowfullscreen async autofocus autoplay checked controls defer disabled \
    download hidden loop multiple muted open readonly required reversed selected";

/// What kind of tag it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagKind {
    Open,
    Close,
    /// `<br/>`.
    Empty,
    /// `<a href="x"`, which a browser would finish with whatever comes next.
    Unfinished,
    Comment,
    /// `<no name>`: several bare words that nothing closes, and so prose in angle brackets.
    Words,
}

/// An attribute of a tag. Its value is as written, without the quotes.
#[derive(Debug, PartialEq)]
pub struct TagAttribute<'a> {
    pub name: &'a str,
    pub value: Option<&'a str>,
}

/// A tag or a comment.
#[derive(Debug, PartialEq)]
pub struct Tag<'a> {
    pub kind: TagKind,
    pub name: &'a str,
    pub attributes: Vec<TagAttribute<'a>>,
    /// Its length in bytes, from `<` to `>`.
    pub length: usize,
    /// The text of a comment. In the tags of [`all`], also the script or style sheet that follows.
    pub code: Option<&'a str>,
}

impl<'a> Tag<'a> {
    /// The tag that starts `text`, if one does.
    pub fn read(text: &'a str) -> Option<Self> {
        let mut lexer = Lexer { rest: text.strip_prefix('<')? };
        let mut tag = if lexer.eat("!--") { lexer.comment() } else { lexer.tag()? };
        tag.length = text.len() - lexer.rest.len();
        if tag.has_only_bare_words() && !is_closed_in(lexer.rest, tag.name) {
            tag.kind = TagKind::Words;
        }
        Some(tag)
    }

    /// Its name and its attributes' names, as in `<a href>`.
    pub fn signature(&self) -> String {
        let mut words: Vec<_> = self.attributes.iter().map(|attribute| attribute.name).collect();
        // The dots of `<a rel="me" …>`, in a text about HTML, are no attribute.
        words.retain(|word| word.contains(char::is_alphanumeric));
        words.sort_unstable();
        words.insert(0, self.name);
        let words = words.join(" ");
        match self.kind {
            TagKind::Comment => "<!---->".into(),
            TagKind::Close => format!("</{words}>"),
            TagKind::Unfinished => format!("<{words}"),
            TagKind::Empty if !self.is_one_of(HTML_ELEMENTS) => format!("<{words}/>"),
            TagKind::Open | TagKind::Empty | TagKind::Words => format!("<{words}>"),
        }
    }

    /// Whether it may be a word in angle brackets, like `<Enter>`.
    pub fn may_be_word(&self) -> bool {
        self.kind == TagKind::Open
            && self.name.starts_with(char::is_alphabetic)
            && (!self.is_one_of(HTML_ELEMENTS) || self.is_one_of(PAGE_ELEMENTS))
            && !self.has_values()
    }

    /// Whether its name, in any case, is in `names`, a list with spaces between.
    pub fn is_one_of(&self, names: &str) -> bool {
        is_listed(names, self.name)
    }

    fn has_values(&self) -> bool {
        self.attributes.iter().any(|attribute| attribute.value.is_some())
    }

    fn has_only_bare_words(&self) -> bool {
        self.kind == TagKind::Open
            && !self.has_values()
            && !self.attributes.iter().all(|attribute| is_listed(SWITCHES, attribute.name))
            && !self.is_one_of(SWALLOWING_ELEMENTS)
    }
}

/// The tags of `text`, in order. Words in angle brackets are not among them.
pub fn all(text: &str) -> Vec<Tag<'_>> {
    let mut tags = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find('<') {
        let Some(mut tag) = Tag::read(&rest[start..]) else {
            rest = &rest[start + 1..];
            continue;
        };
        rest = &rest[start + tag.length..];
        if tag.kind != TagKind::Close && tag.is_one_of(CODE_ELEMENTS) {
            let (code, after) = rest.split_at(closing_tag(rest, tag.name).unwrap_or(rest.len()));
            tag.code = Some(code);
            rest = after;
        }
        if tag.kind != TagKind::Words {
            tags.push(tag);
        }
    }
    tags
}

/// The length of the tag that starts `text`, if it is only a name, as `<b>`, `</0>` and `<br/>`
/// are. Such a tag means the same whatever words stand around it.
pub fn plain_tag_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('<')?;
    let inside = inside.strip_prefix('/').unwrap_or(inside);
    let (name, rest) = split_run(inside, |c| c.is_ascii_alphanumeric());
    let after = rest.strip_prefix('/').unwrap_or(rest).strip_prefix('>')?;
    if name.is_empty() || is_listed(CODE_ELEMENTS, name) {
        return None;
    }
    Some(text.len() - after.len())
}

/// Whether each closing tag closes the innermost open one. Tags that nothing closes are void.
pub fn nests(tags: &[Tag]) -> bool {
    let closing = tags.iter().filter(|tag| tag.kind == TagKind::Close);
    let closed: BTreeSet<_> = closing.map(|tag| tag.name).collect();
    let mut open = Vec::new();
    for tag in tags.iter().filter(|tag| closed.contains(tag.name)) {
        if tag.kind == TagKind::Open {
            open.push(tag.name);
        } else if tag.kind == TagKind::Close && open.pop() != Some(tag.name) {
            return false;
        }
    }
    open.is_empty()
}

/// Where the first closing tag of `name` starts in `text`.
pub fn closing_tag(text: &str, name: &str) -> Option<usize> {
    text.match_indices("</").map(|(at, _)| at).find(|at| {
        let after_slash = &text[at + 2..];
        after_slash[..run_length(after_slash, is_in_name)].eq_ignore_ascii_case(name)
    })
}

fn is_closed_in(rest: &str, name: &str) -> bool {
    closing_tag(first_bytes(rest, MAX_ELEMENT_BYTES), name).is_some()
}

fn is_listed(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed.eq_ignore_ascii_case(name))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "-_.:".contains(character)
}

/// Reads what follows a `<`.
struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(run_length(self.rest, test))
    }

    /// Takes the text before `end`, or all of it, and moves past `end`.
    fn take_until(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        self.eat(end);
        taken
    }

    fn eat(&mut self, expected: &str) -> bool {
        let is_there = self.rest.starts_with(expected);
        if is_there {
            self.take(expected.len());
        }
        is_there
    }

    fn comment(&mut self) -> Tag<'a> {
        let code = Some(self.take_until("-->"));
        Tag { kind: TagKind::Comment, name: "", attributes: Vec::new(), length: 0, code }
    }

    fn tag(&mut self) -> Option<Tag<'a>> {
        let closes = self.eat("/");
        let name = self.name()?;
        let mut tag =
            Tag { kind: TagKind::Unfinished, name, attributes: Vec::new(), length: 0, code: None };
        loop {
            let gap = self.take_while(|c| c.is_whitespace() || c == '/');
            if self.eat(">") {
                let open = if gap.ends_with('/') { TagKind::Empty } else { TagKind::Open };
                tag.kind = if closes { TagKind::Close } else { open };
                return Some(tag);
            }
            if self.rest.is_empty() || self.rest.starts_with('<') {
                // Without a value, as in `x<y or so`, it is only a comparison.
                return tag.has_values().then_some(tag);
            }
            tag.attributes.push(self.attribute());
        }
    }

    fn name(&mut self) -> Option<&'a str> {
        let first = self.rest.chars().next()?;
        if first.is_ascii_digit() {
            let number = self.take_while(|c| c.is_ascii_digit());
            let ends = self.rest.starts_with('>') || self.rest.trim_start().starts_with("/>");
            return ends.then_some(number);
        }
        let name = self.take_while(is_in_name);
        let ends = self.rest.starts_with(|c: char| c.is_whitespace() || "/>".contains(c));
        (first.is_ascii_alphabetic() && ends && !name.ends_with(':')).then_some(name)
    }

    fn attribute(&mut self) -> TagAttribute<'a> {
        let name = self.take_while(|c| !c.is_whitespace() && !"=/<>".contains(c));
        let Some(after_equals) = self.rest.trim_start().strip_prefix('=') else {
            return TagAttribute { name, value: None };
        };
        self.rest = after_equals.trim_start();
        let value = match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => self.take_until(quote),
            None => self.take_while(|c| !c.is_whitespace() && c != '>'),
        };
        TagAttribute { name, value: Some(value) }
    }
}
