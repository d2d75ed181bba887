//! The quoted strings of a PO file.

/// Gettext's own tools keep lines this short.
const LINE_WIDTH: usize = 79;

/// Letters after a backslash, and what they stand for.
const ESCAPES: [(u8, u8); 9] = [
    (b'n', b'\n'),
    (b't', b'\t'),
    (b'r', b'\r'),
    (b'a', 0x07),
    (b'b', 0x08),
    (b'v', 0x0b),
    (b'f', 0x0c),
    (b'\\', b'\\'),
    (b'"', b'"'),
];

/// Adds to `value` the string that `inner` starts inside of, and gives what follows its closing quote.
pub fn unquote<'a>(mut inner: &'a str, value: &mut Vec<u8>) -> Result<&'a str, &'static str> {
    const UNCLOSED: &str = "the string lacks its closing quote";
    loop {
        let (plain, rest) = inner.split_at(inner.find(['"', '\\', '\n']).ok_or(UNCLOSED)?);
        value.extend(plain.bytes());
        let (byte, length) = match rest.as_bytes() {
            [b'"', ..] => return Ok(&rest[1..]),
            [b'\\', b'\n', ..] => (None, 2),
            [b'\\', b'\r', b'\n', ..] => (None, 3),
            [b'\\', b'0'..=b'7', ..] => number(rest, 1, 3, 8)?,
            [b'\\', b'x', ..] => number(rest, 2, usize::MAX, 16)?,
            [b'\\', sign @ (b'\'' | b'?'), ..] => (Some(*sign), 2),
            [b'\\', letter, ..] => {
                let escape = ESCAPES.iter().find(|(known, _)| known == letter);
                (Some(escape.ok_or(r"unknown escape; a backslash itself is written as \\")?.1), 2)
            }
            _ => return Err(UNCLOSED),
        };
        value.extend(byte);
        inner = &rest[length..];
    }
}

/// The byte that the digits after `start` spell, and where they end.
fn number(
    escape: &str,
    start: usize,
    most: usize,
    radix: u32,
) -> Result<(Option<u8>, usize), &'static str> {
    let end =
        start + escape[start..].chars().take(most).take_while(|char| char.is_digit(radix)).count();
    let byte =
        u8::from_str_radix(&escape[start..end], radix).map_err(|_| "the escape spells no byte")?;
    Ok((Some(byte), end))
}

/// A field as gettext lays it out: a line break ends a line, and so does the width if it `wraps`.
pub fn field(keyword: &str, value: &str, wraps: bool, line_end: &str) -> String {
    let room = if wraps { LINE_WIDTH - r#""""#.len() } else { usize::MAX };
    let mut lines = Vec::new();
    for paragraph in value.split_inclusive('\n') {
        let (mut line, mut width) = (String::new(), 0);
        for word in paragraph.split_inclusive(' ').map(escape) {
            let word_width = word.chars().count();
            if width > 0 && width + word_width > room {
                lines.push(std::mem::take(&mut line));
                width = 0;
            }
            line += &word;
            width += word_width;
        }
        lines.push(line);
    }
    match &lines[..] {
        [line] if keyword.len() + line.chars().count() < room => format!("{keyword} \"{line}\""),
        _ => lines
            .iter()
            .fold(format!("{keyword} \"\""), |field, line| field + line_end + "\"" + line + "\""),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for char in text.chars() {
        match ESCAPES.iter().find(|(_, byte)| char::from(*byte) == char) {
            Some((letter, _)) => escaped.extend(['\\', char::from(*letter)]),
            None => escaped.push(char),
        }
    }
    escaped
}

/// Whether a file was written without `--no-wrap`, going by its msgids.
pub fn is_wrapped(text: &str) -> bool {
    !text.lines().any(|line| line.starts_with("msgid") && line.chars().count() > LINE_WIDTH + 1)
}

/// Why `msgfmt` would refuse `value` as a translation of `id`.
pub fn objection(id: &str, value: &str) -> Option<&'static str> {
    if value.contains(['\0', '\x04']) {
        Some("gettext cannot hold the control characters U+0000 and U+0004")
    } else if value.is_empty() || id.is_empty() {
        None
    } else if id.starts_with('\n') != value.starts_with('\n') {
        Some(
            "in gettext a translation starts with a line break only if its msgid does, and then it must",
        )
    } else if id.ends_with('\n') != value.ends_with('\n') {
        Some(
            "in gettext a translation ends with a line break only if its msgid does, and then it must",
        )
    } else {
        None
    }
}
