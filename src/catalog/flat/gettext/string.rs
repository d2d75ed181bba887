//! The quoted strings of a PO file.

/// Gettext's own tools keep lines this short.
const LINE_WIDTH: usize = 79;

const UNCLOSED: &str = "the string lacks its closing quote";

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

/// Reads a quoted string from just after its opening quote, and appends its bytes to `value`. Gives
/// what follows the closing quote.
pub fn unquote<'a>(mut rest: &'a str, value: &mut Vec<u8>) -> Result<&'a str, &'static str> {
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\', '\n']).ok_or(UNCLOSED)?);
        value.extend(plain.bytes());
        if let Some(after) = special.strip_prefix('"') {
            return Ok(after);
        }
        rest = unescape(special.strip_prefix('\\').ok_or(UNCLOSED)?, value)?;
    }
}

/// Reads an escape from just after its backslash, and appends its byte to `value`. Gives what
/// follows.
fn unescape<'a>(escape: &'a str, value: &mut Vec<u8>) -> Result<&'a str, &'static str> {
    if let Some(next_line) = escape.strip_prefix('\n').or(escape.strip_prefix("\r\n")) {
        return Ok(next_line);
    }
    let (byte, rest) = match *escape.as_bytes().first().ok_or(UNCLOSED)? {
        b'0'..=b'7' => number(escape, 3, 8)?,
        b'x' => number(&escape[1..], usize::MAX, 16)?,
        sign @ (b'\'' | b'?') => (sign, &escape[1..]),
        letter => match ESCAPES.iter().find(|(known, _)| *known == letter) {
            Some(&(_, byte)) => (byte, &escape[1..]),
            None => return Err(r"unknown escape; a backslash itself is written as \\"),
        },
    };
    value.push(byte);
    Ok(rest)
}

/// The byte that up to `max_digits` digits at the start of `text` spell, and what follows them.
fn number(text: &str, max_digits: usize, radix: u32) -> Result<(u8, &str), &'static str> {
    let length = text.chars().take(max_digits).take_while(|c| c.is_digit(radix)).count();
    let (digits, rest) = text.split_at(length);
    let byte = u8::from_str_radix(digits, radix).map_err(|_| "the escape spells no byte")?;
    Ok((byte, rest))
}

/// A field as gettext lays it out: a line break ends a line, and so does the width if it `wraps`.
pub fn field(keyword: &str, value: &str, wraps: bool, line_end: &str) -> String {
    let room = if wraps { LINE_WIDTH - r#""""#.len() } else { usize::MAX };
    let lines = escaped_lines(value, room);
    if let [line] = &lines[..]
        && keyword.len() + line.chars().count() < room
    {
        return format!("{keyword} \"{line}\"");
    }
    let mut field = format!("{keyword} \"\"");
    for line in &lines {
        field.extend([line_end, "\"", line, "\""]);
    }
    field
}

/// `value`, escaped and cut after its line breaks and wherever a line would pass `room` characters.
fn escaped_lines(value: &str, room: usize) -> Vec<String> {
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
    lines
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
