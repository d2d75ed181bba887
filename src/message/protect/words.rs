//! Tells a word from a run of code: a URL, an address, a path, an identifier, a handle or a flag.

use super::{codes, is_name, paths, placeholders, span, symbols, tags};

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

/// The run at the start of some text, with its length.
pub enum Word {
    Code(usize),
    Plain(usize),
}

pub fn classify(text: &str, start: usize) -> Word {
    let (before, rest) = text.split_at(start);
    if let Some(len) = url(rest) {
        return Word::Code(len);
    }
    if let Some(len) = amount(rest) {
        return Word::Code(len);
    }
    if rest.starts_with("...") {
        return Word::Plain(span(rest, |c| c == '.'));
    }
    // What follows a token directly, as in `{name}.Then`, starts no path and no flag.
    let stands_free = !before.ends_with(|c: char| c.is_alphanumeric() || "}>)]`".contains(c));
    let leads = |c| if stands_free { "/\\.~@#-*_".contains(c) } else { c == '_' };
    if !rest.starts_with(|c| is_letter(c) || leads(c)) {
        return Word::Plain(0);
    }
    if let Some(name) = rest.strip_prefix(['#', '@'])
        && name.starts_with(is_unspaced)
    {
        return Word::Code(1 + span(name, char::is_alphanumeric));
    }
    let len = run_length(text, start);
    let word = rest[..len].trim_end_matches(['.', ':', '?', '-', '=', '&', '@', '~', '*']);
    // In "iOS-style" and "OpenAI-compatible" only the name is kept.
    if let Some((name, tail)) = word.split_once('-')
        && name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && tail.bytes().all(|byte| byte.is_ascii_lowercase())
        && is_code(name)
    {
        return Word::Code(name.len());
    }
    let after = &rest[word.len()..];
    let arguments = placeholders::arguments(after);
    match arguments {
        _ if !word.contains(is_letter) => Word::Plain(len),
        Some(arguments) if is_call(word, arguments) => Word::Code(word.len() + arguments.len()),
        _ if is_code(word) => Word::Code(word.len() + paths::tail(word, after)),
        _ => Word::Plain(len),
    }
}

/// A number with both kinds of separator, such as `1,250.00`. Models change one kind into the other,
/// and so make another number of it.
fn amount(rest: &str) -> Option<usize> {
    let near = super::window(rest, MAX_AMOUNT_BYTES);
    let run = &near[..span(near, |c| c.is_ascii_digit() || ".,".contains(c))];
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

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || (!c.is_ascii()
            && (c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c))
            && !is_unspaced(c)
            && !symbols::is_symbol(c))
}

fn run_length(text: &str, start: usize) -> usize {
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
            '.' => at > 0 && ahead.starts_with("...") || done.ends_with("..."),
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
    let name = span(text, |c| is_name(c) || c == '.');
    name > 0 && text[name..].starts_with('@')
}

fn is_code(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has = |test: fn(&u8) -> bool| bytes.iter().any(test);
    if word.contains(['_', '\\', '@', '=', '#', '>']) || word.contains("::") || word.ends_with("++")
    {
        return true;
    }
    match bytes {
        [b'/' | b'~' | b'*', ..] => return has(u8::is_ascii_alphabetic),
        [b'.', b'.', b'/', ..] | [b'.', b'/' | b'a'..=b'z', ..] => return true,
        [b'-', b'-', b'a'..=b'z', ..] | [b'-', b'a'..=b'z' | b'A'..=b'Z'] => return true,
        [b's', b'k', b'-', ..] => return true,
        _ => {}
    }
    // "URLs" and "kB" are words, "iOS", "maxRetries" and "IOError" are names.
    let is_camel = word.len() > 2
        && bytes.windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'A'..=b'Z']))
        || bytes
            .windows(4)
            .any(|run| matches!(run, [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z']));
    let changes = bytes.windows(2).filter(|pair| {
        pair.iter().all(u8::is_ascii_alphanumeric)
            && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    });
    let is_hash = word.len() >= MIN_HASH_LEN && changes.count() > 1;
    let is_firm = word.contains('&') && !has(u8::is_ascii_lowercase);
    let has_port = word.rsplit_once(':').is_some_and(|(host, port)| {
        host.ends_with(char::is_alphabetic) && port.len() > 1 && port.parse::<u16>().is_ok()
    });
    let is_path = word.split_once('/').is_some_and(|(first, _)| {
        FOLDERS.contains(&first)
            || (word.ends_with('/') && has(u8::is_ascii_alphabetic))
            || MEDIA_TYPES.iter().any(|start| word.starts_with(start))
    });
    is_camel || is_hash || is_firm || has_port || is_path || is_dotted(word)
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
    let start = super::window(text, MAX_SCHEME_BYTES);
    let scheme = span(start, |c| c.is_ascii_alphanumeric() || c == '+');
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

fn url(rest: &str) -> Option<usize> {
    if !starts_url(rest) {
        return None;
    }
    let (mut at, mut brackets, mut last) = (0, 0_usize, ' ');
    while let Some(c) = rest[at..].chars().next() {
        let belongs = match c {
            '(' | '[' => {
                brackets += 1;
                true
            }
            ')' | ']' => brackets.checked_sub(1).map(|fewer| brackets = fewer).is_some(),
            // Unspaced prose follows a URL without a gap, but a path may be in that script too.
            _ if is_unspaced(c) => {
                c.is_alphanumeric() && (is_unspaced(last) || "/=#_".contains(last))
            }
            _ => (c.is_ascii_graphic() && !"<>\"`|}".contains(c)) || is_letter(c),
        };
        if !belongs {
            break;
        }
        let placeholder = (c == '{').then(|| placeholders::length("", &rest[at..])).flatten();
        at += placeholder.unwrap_or(c.len_utf8());
        last = c;
    }
    Some(rest[..at].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(']).len())
}
