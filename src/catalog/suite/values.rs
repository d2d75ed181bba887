//! Texts that are syntax in some format.

use fastrand::Rng;

use crate::gate;
use crate::message::Dialect;

#[rustfmt::skip]
pub const AWKWARD: &[&str] = &[
    "\"", "'", "''", "\"quoted\"", "it's", "\"\"\"", "`", "\\", "\\\\", "\\n", "\\u0041", "\\\"",
    "&", "&amp;", "&#10;", "&name;", "<", ">", "a < b", "]]>", "<![CDATA[", "-->", "?>",
    "\n", "a\nb", "a\n\nb", "a\n b", "a \nb", "a\r\nb", "a\rb", "\n\n", "\t", " ", "  ", "a  b",
    "@", "@string/name", "?", "#", " # c", ";", " ; c", "!", "//", "/* c */", "*/",
    ":", ": ", "a: b", ":day", "=", "a = b", ",", "-", "- ", "---", "\n---\n", "...", ".", "*", "|", "%",
    "[", "]", "[a]", "\n[a]\n", "\nkey = value", "\nmsgid \"a\"", "\n.a = b", "\n*[a] b", "{", "}", "$",
    "no", "Yes", "OFF", "null", "~", "true", "1e3", "0x1F", "1_000", "12:30", "2024-01-02", ".5", "<<",
    "é", "e\u{301}", "日本語", "مرحبا", "😀", "\u{a0}", "\u{3000}", "\u{200b}", "\u{feff}",
    "\u{85}", "\u{2028}", "\u{2029}", "\u{7f}", "\u{c}", "\u{0}", "\u{1b}", "\u{ffff}",
    "words that go on for long enough to be wrapped by a format which wraps its lines at eighty",
];

/// One to three awkward texts in a row.
pub fn random(rng: &mut Rng) -> String {
    (0..rng.usize(1..=3)).map(|_| AWKWARD[rng.usize(..AWKWARD.len())]).collect()
}

/// `text` alone, before and after `source`, where the gate accepts that as its translation.
pub fn candidates(dialect: Dialect, source: &str, text: &str) -> Vec<String> {
    let text = encoded(dialect, text);
    let candidates = [format!("{text}{source}"), format!("{source}{text}"), text];
    candidates
        .into_iter()
        .filter(|value| gate::tests::check(dialect, source, value).is_ok())
        .collect()
}

/// Values that a format cannot hold. It must refuse those, or else read them back.
pub fn may_be_refused(id: &str, value: &str) -> bool {
    let is_not_in_xml = |c: char| c < ' ' && !"\t\n\r".contains(c) || c == '\u{ffff}';
    match id {
        "xliff" | "resx" | "android-xml" | "apple-stringsdict" => value.contains(is_not_in_xml),
        // msgfmt wants a line end at either edge only where the msgid has one.
        "gettext-po" => value.starts_with('\n') || value.ends_with('\n') || value.contains('\0'),
        _ => false,
    }
}

/// In two dialects a value is source code.
fn encoded(dialect: Dialect, text: &str) -> String {
    match dialect {
        Dialect::Xliff => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            text.replace('\r', "&#13;")
        }
        Dialect::Fluent => fluent(text),
        _ => text.into(),
    }
}

fn fluent(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let write = |(at, &char): (usize, &char)| {
        let starts_line = at == 0 || chars[at - 1] == '\n';
        let is_syntax = match char {
            '{' | '}' => true,
            '[' | '*' | '.' => starts_line,
            ' ' | '\n' => starts_line || chars.get(at + 1).is_none_or(|&next| next == '\n'),
            _ => char.is_control(),
        };
        if is_syntax { format!("{{ \"\\u{:04X}\" }}", u32::from(char)) } else { char.into() }
    };
    chars.iter().enumerate().map(write).collect()
}
