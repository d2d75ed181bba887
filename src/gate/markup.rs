//! The second rule: a translation has its source's tags, and they run and load nothing new.

use super::compare::Difference;
use crate::message::Role;
use crate::message::dialect::tree::{self, Node};
use crate::message::markup::{self, Tag};

/// How many words in angle brackets a translation may have, or twice its source's if that is more.
const MAX_TAGS: usize = 256;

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

/// What differs. Empty when nothing does.
pub fn compare(source: &[Node], candidate: &[Node]) -> Vec<String> {
    if !all_levels(candidate, codes_nest) && all_levels(source, codes_nest) {
        return vec!["an inline code closes before it opens".into()];
    }
    let is_tagless = |nodes| {
        all_levels(nodes, |level| of_tags(level, |tags| tags.iter().all(Tag::may_be_words)))
    };
    if is_tagless(source) && is_tagless(candidate) {
        let count =
            |nodes| tree::levels(nodes).map(|level| of_tags(level, |tags| tags.len())).sum();
        let (count, most): (usize, _) = (count(candidate), MAX_TAGS.max(2 * count(source)));
        return Vec::from_iter(
            (count > most).then(|| format!("{count} tags, where {most} are allowed")),
        );
    }
    let signatures =
        |level: &[Node]| of_tags(level, |tags| tags.iter().map(Tag::signature).collect());
    let values = |level: &[Node]| of_tags(level, |tags| tags.iter().flat_map(guarded).collect());
    let nests = |nodes| all_levels(nodes, |level| of_tags(level, markup::nests));
    let mut details = Difference::between(source, candidate, &signatures).details();
    if details.is_empty() {
        details = Difference::between(source, candidate, &values).details();
    }
    if details.is_empty() && nests(source) && !nests(candidate) {
        details.push("the tags do not close in the order in which they open".into());
    }
    details
}

fn all_levels(nodes: &[Node], test: impl Fn(&[Node]) -> bool) -> bool {
    tree::levels(nodes).all(test)
}

fn of_tags<T>(level: &[Node], read: impl Fn(&[Tag]) -> T) -> T {
    read(&markup::tags(&tree::visible(level)))
}

fn codes_nest(level: &[Node]) -> bool {
    let depth = level.iter().try_fold(0_usize, |depth, node| match node.role() {
        Role::Open => Some(depth + 1),
        Role::Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth.is_some()
}

/// The parts of a tag that are not for translating.
fn guarded(tag: &Tag) -> Vec<String> {
    let code = tag.code.map(|code| match tag.name {
        "" => format!("<!--{code}-->"),
        name => format!("<{name}>{code}"),
    });
    let values = tag.attributes.iter().filter_map(|(name, value)| {
        let (name, value) = (name.to_ascii_lowercase(), (*value)?);
        if URL_ATTRIBUTES.contains(&&*name) {
            Some(format!("{name}=\"{}\"", origin(value)))
        } else {
            let is_code = CODE_ATTRIBUTES.contains(&&*name)
                || name.starts_with("on")
                || name.starts_with([':', '@'])
                || name.starts_with("v-");
            is_code.then(|| format!("{name}=\"{value}\""))
        }
    });
    code.into_iter().chain(values).collect()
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
    match scheme.as_str() {
        // An entity may spell a colon or a slash.
        _ if first.contains('&') || scheme.contains('&') => url.clone(),
        "javascript:" | "vbscript:" | "data:" => url.clone(),
        "" if !rest.starts_with("//") => String::new(),
        _ => format!("{scheme}{}{}", &rest[..rest.len() - path.len()], first.to_lowercase()),
    }
}
