//! A pattern's source in the file, and as an entry's value: without its indent.

use super::nesting::{Nesting, Place};

const EMPTY: &str = r#"{""}"#;

/// What Fluent would drop or take for syntax in some places. There it is written as a string literal
/// with a Unicode escape. People spell those literals plainly, so theirs stay in the value.
const GUARDED: [char; 6] = [' ', '\n', '\r', '[', '*', '.'];

/// The value of all that follows an `=`.
pub fn value(source: &str) -> String {
    let pattern = dedent(source);
    let plain = GUARDED.iter().fold(pattern.replace(EMPTY, ""), |text, &char| {
        text.replace(&literal(char), char.encode_utf8(&mut [0; 4]))
    });
    if guard(&plain) == pattern { plain } else { pattern }
}

/// What follows the `=` for `value`. Several lines start on a line of their own, after `indent`.
pub fn source(value: &str, indent: &str, line_end: &str) -> String {
    let pattern = guard(value);
    if !pattern.contains('\n') {
        return format!(" {pattern}");
    }
    let lines = pattern.split('\n');
    lines.flat_map(|line| [line_end, if line.is_empty() { "" } else { indent }, line]).collect()
}

fn dedent(source: &str) -> String {
    let mut lines = source.lines();
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let mut nesting = Nesting::default();
    _ = nesting.follow(first);
    // As in Fluent, the lines outside braces set the indent. Only without any do those inside.
    let indents = lines.clone().filter(|line| indent(line) < line.len()).map(|line| {
        let is_inside = nesting.place().is_some();
        _ = nesting.follow(line);
        (is_inside, indent(line))
    });
    let common = indents.min().map_or(0, |(_, indent)| indent);
    let rest = lines.flat_map(|line| {
        ["\n", if indent(line) == line.len() { "" } else { &line[indent(line).min(common)..] }]
    });
    let pattern: String = std::iter::once(first).chain(rest).collect();
    pattern.trim_start_matches('\n').into()
}

fn guard(value: &str) -> String {
    if value.is_empty() {
        return EMPTY.into();
    }
    let is_block = value.contains('\n');
    let (mut pattern, mut nesting, mut offset) = (String::new(), Nesting::default(), 0);
    for line in value.split_inclusive('\n') {
        let (indent, content) = (indent(line), line.trim_start_matches(' '));
        let misread = match nesting.place() {
            None if indent > 0 && content == "\n" => Some(0),
            None if is_block && content.starts_with(['[', '*', '.']) => Some(indent),
            Some(Place::Variants)
                if content.starts_with(['*', '.']) && !content.starts_with("*[") =>
            {
                Some(indent)
            }
            _ => None,
        };
        for (at, char) in line.char_indices() {
            let is_at_edge = offset + at == 0 || offset + at + 1 == value.len();
            if misread == Some(at) || char == '\r' || (is_at_edge && matches!(char, ' ' | '\n')) {
                pattern += &literal(char);
            } else {
                pattern.push(char);
            }
        }
        offset += line.len();
        _ = nesting.follow(line);
    }
    pattern
}

fn literal(char: char) -> String {
    format!(r#"{{"\u{:04X}"}}"#, u32::from(char))
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
