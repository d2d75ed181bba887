//! Converts between a pattern as the file spells it and the value of its entry.
//!
//! A value has no indent. Fluent would also drop some of its characters or take them for syntax,
//! such as a leading space, so in the file those are *guarded*: written as `{"\u0020"}`. People
//! spell such literals as `{" "}`, so theirs can be told from ours, and stay in the value.

use super::nesting::{Enclosure, Nesting};

/// How the empty value is spelled.
const EMPTY: &str = r#"{""}"#;

/// The characters that may need a guard.
const GUARDED: [char; 6] = [' ', '\n', '\r', '[', '*', '.'];

/// The value that `spelling`, which is all that follows an `=`, stands for.
pub fn decode(spelling: &str) -> String {
    let pattern = dedent(spelling);
    let mut plain = pattern.replace(EMPTY, "");
    for character in GUARDED {
        plain = plain.replace(&literal(character), character.encode_utf8(&mut [0; 4]));
    }
    // Literals are taken out only if writing the value would put just these back.
    if guard(&plain) == pattern { plain } else { pattern }
}

/// What follows the `=` for `value`. Several lines start on a line of their own, after `indent`.
pub fn encode(value: &str, indent: usize, line_end: &str) -> String {
    let pattern = guard(value);
    if !pattern.contains('\n') {
        return format!(" {pattern}");
    }
    let indent = " ".repeat(indent);
    let mut spelling = String::new();
    for line in pattern.split('\n') {
        spelling += line_end;
        if !line.is_empty() {
            spelling.extend([&indent, line]);
        }
    }
    spelling
}

/// How many spaces start `line`.
pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Whether `line` has nothing but spaces.
pub fn is_blank(line: &str) -> bool {
    indent(line) == line.len()
}

fn dedent(spelling: &str) -> String {
    let common = common_indent(spelling);
    let mut lines = spelling.lines();
    let mut pattern = lines.next().unwrap_or_default().trim_start_matches(' ').to_owned();
    for line in lines {
        pattern.push('\n');
        if !is_blank(line) {
            pattern += &line[indent(line).min(common)..];
        }
    }
    pattern.trim_start_matches('\n').into()
}

/// The indent of the lines after the first. As in Fluent, the lines outside braces set it, and
/// those inside only if there are no others.
fn common_indent(spelling: &str) -> usize {
    let mut lines = spelling.lines();
    let mut nesting = Nesting::default();
    _ = nesting.follow(lines.next().unwrap_or_default());
    let (mut outside, mut inside) = (None, None);
    for line in lines.filter(|line| !is_blank(line)) {
        let least = if nesting.innermost().is_some() { &mut inside } else { &mut outside };
        *least = Some(indent(line).min(least.unwrap_or(usize::MAX)));
        _ = nesting.follow(line);
    }
    outside.or(inside).unwrap_or(0)
}

fn guard(value: &str) -> String {
    if value.is_empty() {
        return EMPTY.into();
    }
    let has_several_lines = value.contains('\n');
    let mut pattern = String::new();
    let mut nesting = Nesting::default();
    let mut line_start = 0;
    for line in value.split_inclusive('\n') {
        let misread = misread_at(line, nesting.innermost(), has_several_lines);
        for (at, character) in line.char_indices() {
            let is_at_edge = line_start + at == 0 || line_start + at + 1 == value.len();
            let would_be_trimmed = is_at_edge && matches!(character, ' ' | '\n');
            if misread == Some(at) || would_be_trimmed || character == '\r' {
                pattern += &literal(character);
            } else {
                pattern.push(character);
            }
        }
        line_start += line.len();
        _ = nesting.follow(line);
    }
    pattern
}

/// Where the start of `line` has a character that Fluent would not read as text.
fn misread_at(line: &str, enclosure: Option<Enclosure>, has_several_lines: bool) -> Option<usize> {
    let indent = indent(line);
    let content = &line[indent..];
    let starts_with_syntax = match enclosure {
        None if indent > 0 && content == "\n" => return Some(0),
        None => has_several_lines && content.starts_with(['[', '*', '.']),
        Some(Enclosure::Variants) => content.starts_with(['*', '.']) && !content.starts_with("*["),
        Some(Enclosure::Expression | Enclosure::Arguments) => false,
    };
    starts_with_syntax.then_some(indent)
}

fn literal(character: char) -> String {
    format!(r#"{{"\u{:04X}"}}"#, u32::from(character))
}
