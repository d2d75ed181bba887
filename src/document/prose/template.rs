//! The tags of template languages and site generators. They are expanded before the document is
//! parsed, so nothing inside one is the document's own markup.

use super::{Span, lines, slice, tail};
use crate::message::Role;

pub type Tag = (Span, Role);

const DELIMITERS: [(&str, &str); 7] = [
    ("{{", "}}"),
    ("{%", "%}"),
    ("{#", "#}"),
    ("<%", "%>"),
    ("<?php", "?>"),
    ("<?=", "?>"),
    ("[[", "]]"),
];

/// How the lines start that extensions of Markdown read: admonitions, tabs, attributes, contents.
const DIRECTIVES: [&str; 9] =
    [":::", "!!! ", "??? ", "???+ ", "=== \"", "{:", "[TOC]", "--8<--", "import {"];

pub fn in_html(text: &str) -> Vec<Tag> {
    delimited(text, |opener| opener != "[[", starts_tag)
}

pub fn in_markdown(text: &str) -> Vec<Tag> {
    let ends_inline = |rest: &str| {
        let next_line = rest.strip_prefix('\n').map(|line| line.trim_start_matches([' ', '>']));
        rest.starts_with('`')
            || next_line.is_some_and(|line| line.starts_with(['\n', '\r', '~', '|', '#', '-']))
    };
    let mut tags = delimited(text, |_| true, |rest| starts_tag(rest) || ends_inline(rest));
    // `[[1]](url)` is a link, not a wiki's.
    tags.retain(|(span, _)| {
        !slice(text, span).starts_with('[') || !tail(text, span.end).starts_with(['(', '['])
    });
    tags.extend(lines(text).filter_map(|line| directive(text, line)));
    tags.sort_by_key(|(span, _)| span.start);
    tags.dedup_by(|(next, _), (kept, _)| next.start < kept.end);
    tags
}

fn starts_tag(rest: &str) -> bool {
    let name = rest.strip_prefix("</").or_else(|| rest.strip_prefix('<'));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// An opener with a `barrier` before its closer is plain text, such as two braces in a script.
fn delimited(
    text: &str,
    is_known: impl Fn(&str) -> bool,
    barrier: impl Fn(&str) -> bool,
) -> Vec<Tag> {
    let mut tags = Vec::new();
    // No stretch is searched twice for the same closer.
    let mut unclosed_until = [0; DELIMITERS.len()];
    let mut done = 0;
    for (start, _) in text.match_indices(['{', '<', '[']) {
        let rest = tail(text, start);
        let found = DELIMITERS.iter().zip(&mut unclosed_until).find(|((opener, _), until)| {
            start >= done.max(**until) && rest.starts_with(opener) && is_known(opener)
        });
        let Some(((opener, closer), until)) = found else { continue };
        // Hugo's shortcodes open with `{{<`.
        let inside = start + opener.len() + usize::from(rest.starts_with("{{<"));
        let is_program = opener.starts_with("<?");
        let stop = (inside..text.len()).find(|&at| {
            let rest = tail(text, at);
            rest.starts_with(closer) || !is_program && barrier(rest)
        });
        match stop.filter(|&stop| tail(text, stop).starts_with(closer)) {
            Some(stop) => {
                let is_triple = rest.starts_with("{{{") && tail(text, stop).starts_with("}}}");
                done = stop + closer.len() + usize::from(is_triple);
                tags.push((start..done, role(slice(text, &(start..done)))));
            }
            None => *until = stop.unwrap_or(text.len()),
        }
    }
    tags
}

/// A value stands for a word. A statement must keep its place among the others.
fn role(tag: &str) -> Role {
    let is_value = match tag.strip_prefix("{{") {
        Some(inside) => {
            let inside = inside.trim_start_matches(['-', '~', ' ']);
            let word = inside.split(|c: char| !c.is_alphanumeric() && c != '_').next();
            !inside.starts_with(['#', '/', '^', '!', '<', '%'])
                && !matches!(word, Some("if" | "else" | "end" | "range" | "with" | "define"))
        }
        None => ["<%=", "<?=", "<?php echo", "[["].iter().any(|opener| tag.starts_with(opener)),
    };
    if is_value { Role::Word } else { Role::Break }
}

fn directive(text: &str, line: Span) -> Option<Tag> {
    let written = slice(text, &line).trim_start_matches([' ', '\t', '>']);
    let start = line.end - written.len();
    let is_import = written.starts_with("import ")
        && (written.contains(" from '") || written.contains(" from \""));
    if is_import || DIRECTIVES.iter().any(|directive| written.starts_with(directive)) {
        return Some((start..line.end, Role::Break));
    }
    let (alert, after) = written.strip_prefix("[!")?.split_once(']')?;
    let is_alert = alert.chars().all(char::is_alphabetic) && !after.starts_with(['(', '[', ':']);
    let end = line.end - after.trim_start_matches(['+', '-']).len();
    is_alert.then_some((start..end, Role::Break))
}
