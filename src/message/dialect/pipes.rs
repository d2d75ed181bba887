//! Plural forms separated by `|`: vue-i18n's, and Symfony's with their intervals.

use super::tree::{self, Branch, Choice, Kind, Node, Parsed, Selection, run};
use super::{Dialect, Syntax, may_be_count, reader};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    Always,
    /// Unless it is spaced like the `Home | Shop` of a title, which has no interval either.
    WhenTight,
    Never,
}

/// `nodes` as one choice, when they hold forms.
pub fn split(syntax: Syntax, when: Split, text: &str, nodes: Vec<Node>) -> Parsed<Vec<Node>> {
    if when == Split::Never {
        return Ok(nodes);
    }
    let is_symfony = syntax.dialect == Dialect::Xliff;
    // Symfony writes a pipe that is text as `||`.
    let is_doubled = |at: usize| text[..at].ends_with('|') || text[at + 1..].starts_with('|');
    let pipes = nodes.iter().filter(|node| matches!(node.kind, Kind::Stray('|')));
    let pipes = pipes.map(|node| node.span.start).filter(|at| !(is_symfony && is_doubled(*at)));
    let mut start = 0;
    let forms = pipes.chain([text.len()]).map(|end| std::mem::replace(&mut start, end + 1)..end);
    let forms: Vec<_> = forms.collect();
    let [_, .., last] = forms.as_slice() else { return Ok(nodes) };
    // No set of intervals ends with zero, so there `{0}` is a placeholder.
    let has_intervals = is_symfony && !text[last.clone()].trim_start().starts_with("{0}");
    let interval = |form: &Range<usize>| interval(&text[form.clone()]).filter(|_| has_intervals);
    let is_tight =
        |form: &Range<usize>| !text[form.clone()].starts_with(' ') || interval(form).is_some();
    if when == Split::WhenTight && !forms[1..].iter().any(is_tight) {
        return Ok(nodes);
    }
    let mut branches = Vec::new();
    for (index, form) in forms.iter().enumerate() {
        let key_span = form.start..form.start + interval(form).unwrap_or(0);
        let key: String = text[key_span.clone()].split_whitespace().collect();
        let is_default = form == last;
        // The forms for none and one come first, and in Arabic's six the form for two follows.
        let is_small = index < 2 || (index == 2 && forms.len() == 6) || key.starts_with('{');
        branches.push(Branch {
            key: if key.is_empty() {
                format!("{index}/{}", forms.len())
            } else {
                format!("={key}")
            },
            is_default,
            may_drop_count: is_small && !is_default,
            span: form.clone(),
            body: key_span.end..form.end,
            nodes: reader::read(syntax, &text[..form.end], key_span.end)?,
            key_span,
        });
    }
    let choice = Choice { selector: count(&branches), by: Selection::Pipes, branches };
    Ok(vec![Node { span: 0..text.len(), kind: Kind::Choice(choice) }])
}

fn count(branches: &[Branch]) -> Option<String> {
    let shown: Vec<_> = tree::placeholders(&branches.last()?.nodes).collect();
    let count = shown.iter().find(|placeholder| may_be_count(&placeholder.id, shown.len() == 1))?;
    Some(count.id.clone())
}

/// The length of the `{0}`, `{1,2}` or `]1,Inf[` that starts `form`, with the space around it.
fn interval(form: &str) -> Option<usize> {
    let trimmed = form.trim_start();
    let inside = trimmed.strip_prefix(['{', '[', ']'])?;
    let (numbers, after) =
        inside.split_at(run(inside, |c| c.is_ascii_digit() || "-+., *Inf".contains(c)));
    let after = match trimmed.starts_with('{') {
        true => after.strip_prefix('}').filter(|_| !numbers.contains(['I', 'n', 'f'])),
        false => after.strip_prefix(['[', ']']).filter(|_| numbers.contains(',')),
    };
    Some(form.len() - after.filter(|_| !numbers.is_empty())?.trim_start().len())
}
