//! Lines with a meaning of their own.

use super::name_length;
use crate::document::markdown::scan::{ContentLine, LinkKind, Scanner, is_destination_and_title};
use crate::document::prose::{slice, tail};

const SNIPPET: &str = "--8<--";

/// `: A definition`, which is to the parser a list item after its term.
pub fn definition(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    if !line.text.starts_with(": ") && !line.text.starts_with(":\t") {
        return None;
    }
    scanner.disguise(line.start..line.start + 1, "-", ' ');
    Some(scanner.open_item(line, 1, 0))
}

/// Lines that hold no prose: an abbreviation's definition, a table of contents, a leaf directive.
pub fn copied_line(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    if let Some((abbreviation, _)) =
        line.text.strip_prefix("*[").and_then(|rest| rest.split_once("]:"))
    {
        scanner.found.abbreviations.push(abbreviation.into());
        return scanner.block(line.span(), Vec::new());
    }
    let is_marker = ["[TOC]", "[[toc]]", "[[_TOC_]]", "^"]
        .iter()
        .any(|marker| marker.eq_ignore_ascii_case(line.text));
    let is_directive = line.text.strip_prefix("::").is_some_and(|named| {
        let rest = tail(named, name_length(named, "-_"));
        rest.len() < named.len() && (rest.is_empty() || rest.starts_with(['[', '{']))
    });
    if is_directive {
        scanner.skip(line.span());
    } else if !is_marker {
        return None;
    }
    scanner.block(line.span(), Vec::new())
}

/// PyMdown's `--8<-- "file"`, or a list of files between two such marks.
pub fn snippet(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let file = line.text.trim_start_matches(';').strip_prefix(SNIPPET)?;
    let mut end = line.end();
    if file.is_empty() {
        let closer = scanner.find_closer(end, SNIPPET);
        end = closer.map_or(end, |closer| scanner.line_end(closer));
    }
    scanner.block(line.start..end, Vec::new())
}

/// `::: package.module` of mkdocstrings, with the YAML that is indented below it.
pub fn autodoc(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let name = line.text.strip_prefix("::: ")?;
    if name_length(name, "._") < name.len() || scanner.is_in_container() {
        return None;
    }
    let options = scanner
        .lines_after(line.start)
        .take_while(|next| next.indent > line.indent && !next.text.is_empty());
    scanner.block(line.start..options.last().map_or(line.end(), |option| option.end()), Vec::new())
}

/// VitePress's `<<< ./example.js#region{2}`.
pub fn code_import(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let path = line.text.strip_prefix("<<<")?.trim_ascii_start();
    let start = line.start_of(path);
    scanner.link(start..start + path.find(['#', '{', ' ']).unwrap_or(path.len()), LinkKind::File);
    scanner.block(line.span(), Vec::new())
}

/// VitePress's `<!--@include: ./part.md{3,}-->`, which stays the comment that it looks like.
pub fn comment_include(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let path = line
        .text
        .strip_prefix("<!--")?
        .trim_ascii_start()
        .strip_prefix("@include:")?
        .trim_ascii_start();
    let path_and_lines = slice(path, &(0..path.find("-->")?));
    let length = path_and_lines.find(['#', '{', ' ']).unwrap_or(path_and_lines.len());
    scanner.link(line.start_of(path)..line.start_of(path) + length, LinkKind::File);
    None
}

/// Python-Markdown reads a link definition even in the middle of a paragraph.
pub fn definition_in_paragraph(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let (label, rest) = line.text.strip_prefix('[')?.split_once("]:")?;
    let destination = rest.trim_ascii_start();
    let is_definition =
        !label.contains(['[', ']', '^']) && !rest.is_empty() && is_destination_and_title(rest);
    if !is_definition || !scanner.is_in_paragraph() {
        return None;
    }
    let start = line.start_of(destination);
    scanner.link(start..start + destination.find(' ').unwrap_or(destination.len()), LinkKind::Url);
    scanner.found.labels.push(label.into());
    scanner.block(line.span(), Vec::new())
}
