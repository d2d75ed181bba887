//! The rule on markup: a translation has its source's tags, and they run and load nothing new.

use super::compare::Comparison;
use crate::message::Role;
use crate::message::tag::{self, Tag, TagAttribute};
use crate::message::tree::{self, Node};

/// How many words in angle brackets a translation may have, or twice its source's if that is more.
const MAX_TAGS: usize = 256;

/// The attributes that hold a URL. Its path may be translated, but not its scheme or its host.
const URL_ATTRIBUTES: [&str; 11] = [
    "action",
    "background",
    "cite",
    "data",
    "formaction",
    "href",
    "manifest",
    "poster",
    "src",
    "to",
    "xlink:href",
];

/// With the event handlers, the attributes whose whole value is code.
const CODE_ATTRIBUTES: [&str; 9] = [
    "attributename",
    "content",
    "http-equiv",
    "ping",
    "sandbox",
    "srcdoc",
    "srcset",
    "style",
    "values",
];

/// The details for a refusal. It is empty when the markup is sound.
pub fn compare(source: &[Node], candidate: &[Node]) -> Vec<String> {
    if !tree::levels(candidate).all(codes_nest) && tree::levels(source).all(codes_nest) {
        return vec!["an inline code closes before it opens".into()];
    }
    if let (Some(in_source), Some(in_candidate)) =
        (bracketed_words(source), bracketed_words(candidate))
    {
        let most = MAX_TAGS.max(2 * in_source);
        if in_candidate > most {
            return vec![format!("{in_candidate} tags, where {most} are allowed")];
        }
        return Vec::new();
    }
    for tokens in [signatures, guarded_parts] {
        let mut difference = Comparison::by(&tokens).difference(source, candidate);
        if !difference.missing.is_empty() && tree::levels(source).all(breaks_only_wrap) {
            difference.missing.retain(|token| token != "<br>");
        }
        if !difference.is_empty() {
            return difference.details();
        }
    }
    if tree::levels(source).all(tags_nest) && !tree::levels(candidate).all(tags_nest) {
        return vec!["the tags do not close in the order in which they open".into()];
    }
    Vec::new()
}

/// How many words such as `<Enter>` there are, which a translator may change. `None` when there
/// is a real tag among them.
fn bracketed_words(nodes: &[Node]) -> Option<usize> {
    let in_level = |level| {
        let text = tree::visible(level);
        let tags = tag::all(&text);
        tags.iter().all(Tag::may_be_word).then_some(tags.len())
    };
    tree::levels(nodes).map(in_level).sum()
}

fn signatures(level: &[Node]) -> Vec<String> {
    tag::all(&tree::visible(level)).iter().map(Tag::signature).collect()
}

/// The parts of a level's tags that are not for translating.
fn guarded_parts(level: &[Node]) -> Vec<String> {
    let mut parts = Vec::new();
    for tag in tag::all(&tree::visible(level)) {
        parts.extend(tag.code.map(|code| match tag.name {
            "" => format!("<!--{code}-->"),
            name => format!("<{name}>{code}"),
        }));
        parts.extend(tag.attributes.iter().filter_map(guarded_value));
    }
    parts
}

/// The part of `attribute` that a translation must keep, if it has one.
fn guarded_value(attribute: &TagAttribute) -> Option<String> {
    let (name, value) = (attribute.name.to_ascii_lowercase(), attribute.value?);
    if URL_ATTRIBUTES.contains(&&*name) {
        return Some(format!("{name}=\"{}\"", origin(value)));
    }
    let is_code = CODE_ATTRIBUTES.contains(&&*name)
        || ["on", ":", "@", "v-"].iter().any(|prefix| name.starts_with(prefix));
    if is_code { Some(format!("{name}=\"{value}\"")) } else { None }
}

/// Whether the text reads as well without each `<br>`: it stands inside a sentence, or between two
/// spaces. It then only wraps a line, whose length differs from language to language.
fn breaks_only_wrap(level: &[Node]) -> bool {
    let text = tree::visible(level);
    text.match_indices("<br").all(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let after = Tag::read(rest).map_or("", |tag| &rest[tag.length..]);
        let is_inside_sentence = before.trim_end().ends_with(char::is_alphabetic)
            && after.trim_start().starts_with(char::is_lowercase);
        is_inside_sentence || (before.ends_with(' ') && after.starts_with(' '))
    })
}

fn tags_nest(level: &[Node]) -> bool {
    tag::nests(&tag::all(&tree::visible(level)))
}

/// Whether no pair of the dialect's own syntax closes before it opens.
fn codes_nest(level: &[Node]) -> bool {
    let mut depth = 0_usize;
    for node in level {
        match node.role() {
            Role::Open => depth += 1,
            Role::Close if depth == 0 => return false,
            Role::Close => depth -= 1,
            Role::Word | Role::Break => {}
        }
    }
    true
}

/// A URL's scheme and host, or all of it where there is no telling what it would do.
fn origin(url: &str) -> String {
    // Browsers skip white space in a URL, and read a backslash as a slash.
    let url: String =
        url.chars().filter(|c| *c > ' ').map(|c| if c == '\\' { '/' } else { c }).collect();
    let (scheme, rest) = match url.find([':', '/', '?', '#']) {
        Some(end) if url[end..].starts_with(':') => url.split_at(end + 1),
        _ => ("", url.as_str()),
    };
    let scheme = scheme.to_ascii_lowercase();
    let path = rest.trim_start_matches('/');
    let first = &path[..path.find(['/', '?', '#']).unwrap_or(path.len())];
    // An entity may spell a colon or a slash.
    let has_entity = first.contains('&') || scheme.contains('&');
    let is_relative = scheme.is_empty() && !rest.starts_with("//");
    if has_entity || matches!(&*scheme, "javascript:" | "vbscript:" | "data:") {
        url.clone()
    } else if is_relative {
        String::new()
    } else {
        let slashes = &rest[..rest.len() - path.len()];
        format!("{scheme}{slashes}{}", first.to_lowercase())
    }
}
