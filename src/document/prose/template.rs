//! The tags of template languages. They are expanded before the document is parsed, so nothing
//! inside one is the document's own markup.

use super::item::{ItemKind, ProseItem};
use super::text::{Span, slice, tail};
use crate::message::Role;

const DELIMITERS: [(&str, &str); 6] =
    [("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>"), ("<?php", "?>"), ("<?=", "?>")];

/// Finds the tags of one text, from front to back.
#[derive(Default)]
pub struct TemplateFinder {
    /// For each kind of tag, how far its closer is known to be missing. No stretch is searched
    /// twice.
    unclosed_until: [usize; DELIMITERS.len()],
}

impl TemplateFinder {
    /// The tag at `start`, unless inline code or the paragraph's end comes before its closer.
    pub fn in_markdown(&mut self, text: &str, start: usize) -> Option<Span> {
        self.find(text, start, |rest| {
            let next_line = rest.strip_prefix('\n').map(|line| line.trim_start_matches([' ', '>']));
            starts_tag(rest)
                || rest.starts_with('`')
                || next_line.is_some_and(|line| line.starts_with(['\n', '\r', '~', '|', '#', '-']))
        })
    }

    /// An opener with a `barrier` before its closer is plain text, such as two braces in a script.
    fn find(&mut self, text: &str, start: usize, barrier: fn(&str) -> bool) -> Option<Span> {
        let rest = tail(text, start);
        let mut kinds = DELIMITERS.iter().zip(&mut self.unclosed_until);
        let ((opener, closer), until) =
            kinds.find(|((opener, _), until)| start >= **until && rest.starts_with(opener))?;
        // Hugo's shortcodes open with `{{<`.
        let inside = start + opener.len() + usize::from(rest.starts_with("{{<"));
        let is_program = opener.starts_with("<?");
        let stop = (inside..text.len()).find(|&at| {
            let rest = tail(text, at);
            rest.starts_with(closer) || !is_program && barrier(rest)
        });
        let stop = stop.unwrap_or(text.len());
        if !tail(text, stop).starts_with(closer) {
            *until = stop;
            return None;
        }
        let is_triple = rest.starts_with("{{{") && tail(text, stop).starts_with("}}}");
        Some(start..stop + closer.len() + usize::from(is_triple))
    }
}

/// One item for each tag of a template in a page of HTML.
pub fn in_html(text: &str) -> Vec<ProseItem> {
    let mut finder = TemplateFinder::default();
    let mut tags: Vec<ProseItem> = Vec::new();
    for (start, _) in text.match_indices(['{', '<']) {
        if tags.last().is_none_or(|last| start >= last.span.end)
            && let Some(span) = finder.find(text, start, starts_tag)
        {
            let kind = ItemKind::Token(role(slice(text, &span)));
            tags.push(ProseItem::new(span, kind));
        }
    }
    tags
}

/// Where the path stands in `tag`, if it is one of mdBook's helpers that name a file.
pub fn included_file(tag: &str) -> Option<Span> {
    let inside = tag.strip_prefix("{{")?.trim_ascii_start();
    let helpers = ["#include ", "#rustdoc_include ", "#playground "];
    let path = helpers.iter().find_map(|name| inside.strip_prefix(name))?.trim_ascii_start();
    let start = tag.len() - path.len();
    Some(start..start + path.find([':', ' ', '}'])?)
}

fn starts_tag(rest: &str) -> bool {
    let name = rest.strip_prefix("</").or_else(|| rest.strip_prefix('<'));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// The role of a template's `tag`. A value stands for a word, while a statement must keep its place
/// among the others.
pub fn role(tag: &str) -> Role {
    let is_value = match tag.strip_prefix("{{") {
        Some(inside) => {
            let inside = inside.trim_start_matches(['-', '~', ' ']);
            let word = inside.split(|c: char| !c.is_alphanumeric() && c != '_').next();
            !inside.starts_with(['#', '/', '^', '!', '<', '%'])
                && !matches!(word, Some("if" | "else" | "end" | "range" | "with" | "define"))
        }
        None => ["<%=", "<?=", "<?php echo"].iter().any(|opener| tag.starts_with(opener)),
    };
    if is_value { Role::Word } else { Role::Break }
}
