//! Tells a word from a run of code: a URL, an address, a path, an identifier, a handle or a flag.

use super::token::is_name;
use super::{codes, paths, placeholders, symbols, tags};
use crate::language::is_unspaced;
use crate::message::scan::{first_bytes, run_length};

/// Folders whose name shows that a word with slashes is a path, and no "either/or".
const FOLDERS: [&str; 16] = [
    "api", "app", "bin", "build", "config", "dist", "doc", "docs", "etc", "lib", "packages",
    "scripts", "src", "target", "tests", "usr",
];
/// How the media types start that cannot be prose, as "audio/video" and "text/image" can.
#[rustfmt::skip]
const MEDIA_TYPES: [&str; 20] = [
    "application/gzip", "application/json", "application/octet", "application/pdf",
    "application/x", "application/zip", "audio/mp", "image/gif", "image/jp", "image/png",
    "image/svg", "image/webp", "multipart/", "text/cs", "text/event-stream", "text/html",
    "text/markdown", "text/plain", "text/xml", "video/mp",
];
/// From this length, a mix of letters and digits is a hash or a key.
const MIN_HASH_LEN: usize = 7;
/// Longer than any sum of money.
const MAX_AMOUNT_BYTES: usize = 32;
/// Longer than any URL scheme in use.
const MAX_SCHEME_BYTES: usize = 32;

/// What a run of characters is, with its length in bytes.
pub enum WordKind {
    Code(usize),
    Plain(usize),
}

/// Tells what starts at byte `start` of `text`.
pub fn classify(text: &str, start: usize) -> WordKind {
    let (before, rest) = text.split_at(start);
    if let Some(len) = url(rest) {
        return WordKind::Code(len);
    }
    if let Some(len) = amount(rest) {
        return WordKind::Code(len);
    }
    if rest.starts_with("...") {
        return WordKind::Plain(run_length(rest, |c| c == '.'));
    }
    // What follows a token directly, as in `{name}.Then`, starts no path and no flag.
    let stands_free = !before.ends_with(|c: char| c.is_alphanumeric() || "}>)]`".contains(c));
    let leads = |c| if stands_free { "/\\.~@#-*_".contains(c) } else { c == '_' };
    if !rest.starts_with(|c| is_letter(c) || leads(c)) {
        return WordKind::Plain(0);
    }
    if let Some(name) = rest.strip_prefix(['#', '@'])
        && name.starts_with(is_unspaced)
    {
        return WordKind::Code(1 + run_length(name, char::is_alphanumeric));
    }
    let len = word_length(text, start);
    let word = rest[..len].trim_end_matches(['.', ':', '?', '-', '=', '&', '@', '~', '*']);
    // In "iOS-style" and "OpenAI-compatible" only the name is kept.
    if let Some((name, tail)) = word.split_once('-')
        && name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && tail.bytes().all(|byte| byte.is_ascii_lowercase())
        && is_code(name)
    {
        return WordKind::Code(name.len());
    }
    let after = &rest[word.len()..];
    if !word.contains(is_letter) {
        WordKind::Plain(len)
    } else if let Some(arguments) = placeholders::arguments(after)
        && is_call(word, arguments)
    {
        WordKind::Code(word.len() + arguments.len())
    } else if is_code(word) {
        WordKind::Code(word.len() + paths::tail(word, after))
    } else {
        WordKind::Plain(len)
    }
}

/// A number with both kinds of separator, such as `1,250.00`. Models change one kind into the
/// other, and so make another number of it.
fn amount(rest: &str) -> Option<usize> {
    let near = first_bytes(rest, MAX_AMOUNT_BYTES);
    let run = &near[..run_length(near, |c| c.is_ascii_digit() || ".,".contains(c))];
    let number = run.trim_end_matches(['.', ',']);
    let is_amount = number.starts_with(|c: char| c.is_ascii_digit())
        && number.contains('.')
        && number.contains(',')
        && number.split(['.', ',']).nth(1).is_some_and(|group| group.len() == 3);
    is_amount.then_some(number.len())
}

/// `main()`, `print("hi")` and `os.open(path)`, but no "file(s)" or "GitHub(our host)".
fn is_call(name: &str, arguments: &str) -> bool {
    arguments == "()"
        || arguments.starts_with("(\"")
        || arguments.starts_with("('")
        || (name.starts_with(char::is_lowercase) && is_code(name))
}

/// Whether `c` is a letter or a digit of a script that puts spaces between its words.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || (!c.is_ascii()
            && (c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c))
            && !is_unspaced(c)
            && !symbols::is_symbol(c))
}

/// The length of the run from `start` on that may be one piece of code: letters, and the signs that
/// join them in paths, addresses and names.
fn word_length(text: &str, start: usize) -> usize {
    let rest = &text[start..];
    // After `%APPDATA%`, or from a drive or a server on, a backslash starts no escape such as `\n`.
    let mut is_windows_path = matches!(text.as_bytes()[..start], [.., b'A'..=b'Z', b'%'])
        || matches!(rest.as_bytes(), [_, b':', b'\\', ..] | [b'\\' | b'.', b'\\', ..]);
    let ends_here = |&(at, c): &(usize, char)| {
        let (done, ahead) = (&rest[..at], &rest[at..]);
        match c {
            _ if is_letter(c) => at > 0 && !done.ends_with(is_letter) && starts_url(ahead),
            '\\' | '&' if at > 0 && !is_windows_path && codes::find(done, ahead).is_some() => true,
            '\\' => {
                let is_escape =
                    |c| !is_letter(c) || ("nrt".contains(c) && !FOLDERS.contains(&done));
                is_windows_path |= !ahead[1..].starts_with(is_escape);
                !is_windows_path
            }
            '\'' => !(at == 1 && is_address(&ahead[1..])),
            '*' => !(at == 0 || done.ends_with('/')),
            '.' => (at > 0 && ahead.starts_with("...")) || done.ends_with("..."),
            '-' => at > 1 && ahead.starts_with("--"),
            '>' => !(at > 1 && done.ends_with('-') && is_member(done, &ahead[1..])),
            '&' | '_' => at > 0 && tags::find(&text[..start + at], ahead).is_some(),
            '#' | '@' => at > 0 && placeholders::length(done, ahead).is_some(),
            '~' => ahead.starts_with("~~"),
            _ => !"/:+=?".contains(c),
        }
    };
    rest.char_indices().find(ends_here).map_or(rest.len(), |(at, _)| at)
}

/// `user->name`, but no "File->Save".
fn is_member(owner: &str, member: &str) -> bool {
    owner.starts_with(|c: char| c.is_ascii_lowercase())
        && member.starts_with(|c: char| c.is_ascii_lowercase())
}

/// Whether `text` starts with an e-mail address, as it does after the apostrophe of "o'neil@".
fn is_address(text: &str) -> bool {
    let name = run_length(text, |c| is_name(c) || c == '.');
    name > 0 && text[name..].starts_with('@')
}

fn is_code(word: &str) -> bool {
    if word.contains(['_', '\\', '@', '=', '#', '>']) || word.contains("::") || word.ends_with("++")
    {
        return true;
    }
    match word.as_bytes() {
        [b'/' | b'~' | b'*', ..] => has_ascii_letter(word),
        // Relative paths and hidden files.
        [b'.', b'.', b'/', ..] | [b'.', b'/' | b'a'..=b'z', ..] => true,
        // A program's flags, and the usual start of an API key.
        [b'-', b'-', b'a'..=b'z', ..]
        | [b'-', b'a'..=b'z' | b'A'..=b'Z']
        | [b's', b'k', b'-', ..] => true,
        _ => {
            is_camel_case(word)
                || is_hash(word)
                || is_firm(word)
                || has_port(word)
                || is_path(word)
                || is_dotted(word)
        }
    }
}

fn has_ascii_letter(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// "iOS", "maxRetries" and "IOError", but not "URLs" or "kB".
fn is_camel_case(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has_hump = bytes.windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'A'..=b'Z']));
    let ends_acronym =
        |run: &[u8]| matches!(run, [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z']);
    (has_hump && word.len() > 2) || bytes.windows(4).any(ends_acronym)
}

/// A long word that changes between letters and digits more than once.
fn is_hash(word: &str) -> bool {
    let is_change = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric)
            && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    };
    word.len() >= MIN_HASH_LEN && word.as_bytes().windows(2).filter(is_change).count() > 1
}

/// "AT&T" and "R&D".
fn is_firm(word: &str) -> bool {
    word.contains('&') && !word.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// `localhost:8080`.
fn has_port(word: &str) -> bool {
    let Some((host, port)) = word.rsplit_once(':') else { return false };
    host.ends_with(char::is_alphabetic) && port.len() > 1 && port.parse::<u16>().is_ok()
}

/// `src/main`, `assets/` and `image/png`, but no "either/or".
fn is_path(word: &str) -> bool {
    let Some((first, _)) = word.split_once('/') else { return false };
    FOLDERS.contains(&first)
        || (word.ends_with('/') && has_ascii_letter(word))
        || MEDIA_TYPES.iter().any(|start| word.starts_with(start))
}

/// A file, a host, a member or a version, but no "e.g", "3.14" or "end.Next".
fn is_dotted(word: &str) -> bool {
    let Some((first, last)) = word.rsplit_once('.') else { return false };
    if last.starts_with(|c: char| c.is_ascii_digit()) {
        let is_grouped = word.split('.').skip(1).all(|group| group.len() == 3);
        return (first.contains('.') && !is_grouped) || first.starts_with(char::is_alphabetic);
    }
    let is_abbreviation = last.len() == 1 && word.split('.').all(|part| part.len() <= 2);
    let lacks_a_space = last.starts_with(char::is_uppercase)
        && !first.contains('.')
        && !first.starts_with(char::is_uppercase);
    !first.is_empty() && last.starts_with(is_name) && !is_abbreviation && !lacks_a_space
}

fn starts_url(text: &str) -> bool {
    let start = first_bytes(text, MAX_SCHEME_BYTES);
    let scheme = run_length(start, |c| c.is_ascii_alphanumeric() || c == '+');
    let after = &text[scheme..];
    match &text[..scheme] {
        "" => false,
        "www" => after.strip_prefix('.').is_some_and(|host| host.starts_with(is_letter)),
        "mailto" | "tel" | "urn" | "data" if !after.starts_with(": ") && after.len() > 1 => {
            after.strip_prefix(':').is_some_and(|body| body.starts_with(|c| is_name(c) || c == '+'))
        }
        _ => after.starts_with("://"),
    }
}

/// The length of the URL that starts `rest`, without the punctuation of its sentence.
fn url(rest: &str) -> Option<usize> {
    if !starts_url(rest) {
        return None;
    }
    let mut at = 0;
    let mut open_brackets = 0_usize;
    let mut previous = ' ';
    while let Some(character) = rest[at..].chars().next() {
        match character {
            '(' | '[' => open_brackets += 1,
            ')' | ']' if open_brackets == 0 => break,
            ')' | ']' => open_brackets -= 1,
            _ if !continues_url(previous, character) => break,
            _ => {}
        }
        let placeholder =
            if character == '{' { placeholders::length("", &rest[at..]) } else { None };
        at += placeholder.unwrap_or(character.len_utf8());
        previous = character;
    }
    Some(rest[..at].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(']).len())
}

fn continues_url(previous: char, next: char) -> bool {
    // Unspaced prose follows a URL without a gap, but a path may be in that script too.
    if is_unspaced(next) {
        return next.is_alphanumeric() && (is_unspaced(previous) || "/=#_".contains(previous));
    }
    (next.is_ascii_graphic() && !"<>\"`|}".contains(next)) || is_letter(next)
}
