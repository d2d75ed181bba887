//! The placeholders that go into the lock's hash. These lists are verbatra's, gaps included:
//! a change here would make every lock that is shared with it stale.

use crate::message::Dialect;
use crate::message::tree::{Node, NodeKind};
use std::collections::BTreeMap;
use unicode_normalization::char::is_combining_mark;

/// Every placeholder starts with one of these.
const STARTS: [char; 5] = ['{', '}', '<', '%', '$'];
/// Java's choices are read by recursion, and real ones nest a few levels deep.
const MAX_CHOICE_DEPTH: usize = 24;

const APPLE: PrintfRules = PrintfRules {
    flags: "-+0#",
    conversions: "@diuxXofeEgGcs",
    has_lengths: true,
    has_names: false,
};
const ANDROID: PrintfRules = PrintfRules {
    flags: "-+0#,(",
    conversions: "sSdfxXocCbBeEgG",
    has_lengths: false,
    has_names: false,
};
const GETTEXT: PrintfRules = PrintfRules {
    flags: "-+0# ",
    conversions: "disuoxXfFeEgGc",
    has_lengths: false,
    has_names: true,
};

/// Since 0.12 a name may be in any script, and resx has names as well as numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Until0_11,
    Current,
}

/// How one release of verbatra reads the values of one format.
#[derive(Clone, Copy, Debug)]
pub struct PlaceholderScanner {
    /// The format's name in a config.
    pub format: &'static str,
    pub release: Release,
}

/// A placeholder at the start of a text.
struct FoundPlaceholder {
    length: usize,
    /// As the hash lists it.
    token: String,
}

/// One platform's `%[position$][(name)][flags][width][.precision][length]conversion`.
struct PrintfRules {
    flags: &'static str,
    conversions: &'static str,
    has_lengths: bool,
    has_names: bool,
}

impl PlaceholderScanner {
    /// In text order. A format that verbatra lacks has none.
    pub fn placeholders(self, value: &str) -> Vec<String> {
        if !value.contains(STARTS) {
            return Vec::new();
        }
        let from = |at: usize| &value[at..];
        match self.format {
            "i18next-json" => scan(value, |at| mustache(from(at)).or_else(|| nesting(from(at)))),
            "ngx-translate-json" | "yaml" => scan(value, |at| mustache(from(at))),
            "vue-i18n-json" | "ini" => scan(value, |at| self.single_brace(value, at)),
            "resx" => scan(value, |at| self.composite(from(at))),
            "apple-strings" | "apple-stringsdict" | "apple-xcstrings" => {
                scan(value, |at| APPLE.read(from(at)))
            }
            "android-xml" => scan(value, |at| ANDROID.read(from(at))),
            "gettext-po" => scan(value, |at| GETTEXT.read(from(at))),
            "xliff" => {
                let last_bracket = value.rfind('>');
                scan(value, |at| inline_code(from(at), last_bracket > Some(at)))
            }
            "properties" => self.java_arguments(value, 0),
            "next-intl-json" | "arb" => parsed(Dialect::Icu, value),
            // verbatra has no Fluent, but our own version 1 locks hold these hashes.
            "fluent" => parsed(Dialect::Fluent, value),
            _ => Vec::new(),
        }
    }

    fn is_name(self, name: &str) -> bool {
        if self.release == Release::Current {
            let is_word = name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || is_combining_mark(c) || "_$-".contains(c));
            return is_word || (!name.is_empty() && name.chars().all(char::is_numeric));
        }
        let other_starts = match self.format {
            "resx" => return name.parse::<u32>().is_ok(),
            "properties" => "_$",
            _ => "_",
        };
        let is_word = name
            .starts_with(|c: char| c.is_ascii_alphabetic() || other_starts.contains(c))
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$-".contains(c));
        is_word || (!name.is_empty() && name.chars().all(|c| c.is_ascii_digit()))
    }

    /// `{name}`, where it is not part of `{{name}}`.
    fn single_brace(self, value: &str, at: usize) -> Option<FoundPlaceholder> {
        let inside = inside_braces(&value[at..])?;
        let length = inside.len() + 2;
        let is_single = !value[..at].ends_with('{') && !value[at + length..].starts_with('}');
        let name = inside.trim();
        if !is_single || !self.is_name(name) {
            return None;
        }
        Some(FoundPlaceholder { length, token: format!("{{{name}}}") })
    }

    /// .NET's `{0,-10:C}`. Its doubled and lone braces count too.
    fn composite(self, text: &str) -> Option<FoundPlaceholder> {
        let brace = text.chars().next().filter(|c| "{}".contains(*c))?;
        if text[1..].starts_with(brace) {
            return Some(verbatim(&text[..2]));
        }
        let Some(inside) = inside_braces(text) else { return Some(verbatim(&text[..1])) };
        let (head, format) = split_while(inside, |c| c != ':');
        let (name, alignment) = head.split_once(',').unwrap_or((head, "0"));
        if !self.is_name(name.trim()) || alignment.trim().parse::<i32>().is_err() {
            return Some(verbatim(&text[..1]));
        }
        let head: String = head.split_whitespace().collect();
        Some(FoundPlaceholder { length: inside.len() + 2, token: format!("{{{head}{format}}}") })
    }

    /// MessageFormat's arguments, and those in the branches of each choice.
    fn java_arguments(self, text: &str, depth: usize) -> Vec<String> {
        let closes = closing_braces(text);
        let (mut found, mut end) = (Vec::new(), 0);
        for (at, _) in text.match_indices('{') {
            if at < end {
                continue;
            }
            if depth == 0 && text[at + 1..].starts_with('{') {
                end = at + 2;
                continue;
            }
            let Some(&close) = closes.get(&at) else { continue };
            let inside = &text[at + 1..close];
            let (name, rest) = split_while(inside, |c| !",{}".contains(c));
            if !self.is_name(name.trim()) || rest.starts_with(['{', '}']) {
                continue;
            }
            let parts: Vec<_> = inside.splitn(3, ',').map(str::trim).collect();
            match parts[..] {
                [name, kind @ ("plural" | "select" | "selectordinal" | "choice"), branches] => {
                    found.push(format!("{{{name},{kind}}}"));
                    if depth < MAX_CHOICE_DEPTH {
                        found.extend(self.java_arguments(branches, depth + 1));
                    }
                }
                _ => found.push(format!("{{{}}}", parts.join(","))),
            }
            end = close + 1;
        }
        found
    }
}

impl PrintfRules {
    /// The token keeps only the position, the name and the conversion.
    fn read(&self, text: &str) -> Option<FoundPlaceholder> {
        if text.starts_with("%%") {
            return Some(verbatim("%%"));
        }
        let (position, rest) = split_position(text.strip_prefix('%')?);
        let (name, rest) = if self.has_names { split_name(rest) } else { ("", rest) };
        let mut rest = after_digits(rest.trim_start_matches(|c| self.flags.contains(c)));
        if let Some(precision) = rest.strip_prefix('.')
            && precision.starts_with(|c: char| c.is_ascii_digit())
        {
            rest = after_digits(precision);
        }
        if self.has_lengths {
            rest = after_length(rest);
        }
        let conversion = rest.chars().next().filter(|c| self.conversions.contains(*c))?;
        let length = text.len() - rest.len() + 1;
        Some(FoundPlaceholder { length, token: format!("%{position}{name}{conversion}") })
    }
}

/// Asks `read` for a placeholder at each byte offset where one may start.
fn scan(value: &str, read: impl Fn(usize) -> Option<FoundPlaceholder>) -> Vec<String> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    for (at, _) in value.match_indices(STARTS) {
        if at >= end
            && let Some(found) = read(at)
        {
            tokens.push(found.token);
            end = at + found.length;
        }
    }
    tokens
}

fn verbatim(token: &str) -> FoundPlaceholder {
    FoundPlaceholder { length: token.len(), token: token.into() }
}

fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn split_position(text: &str) -> (&str, &str) {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    if digits.is_empty() || !rest.starts_with('$') {
        return ("", text);
    }
    text.split_at(digits.len() + 1)
}

fn split_name(text: &str) -> (&str, &str) {
    let Some(inside) = text.strip_prefix('(') else { return ("", text) };
    let (name, rest) = split_while(inside, |c| c.is_alphanumeric() || "_.-".contains(c));
    if name.is_empty() || !rest.starts_with(')') {
        return ("", text);
    }
    text.split_at(name.len() + 2)
}

fn after_length(text: &str) -> &str {
    let lengths = ["hh", "ll", "h", "l", "q", "z", "t", "j", "L"];
    let mut rests = lengths.into_iter().filter_map(|length| text.strip_prefix(length));
    rests.find(|rest| rest.starts_with(|c| "diuoxXfFeEgGaAcs".contains(c))).unwrap_or(text)
}

/// What stands between the `{` that starts `text` and its `}`, when that holds no other brace.
fn inside_braces(text: &str) -> Option<&str> {
    let (inside, rest) = split_while(text.strip_prefix('{')?, |c| !"{}".contains(c));
    if rest.starts_with('}') { Some(inside) } else { None }
}

/// By the offset of each `{`, that of the `}` that closes it.
fn closing_braces(text: &str) -> BTreeMap<usize, usize> {
    let (mut open, mut closes) = (Vec::new(), BTreeMap::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(at);
        } else if let Some(start) = open.pop() {
            closes.insert(start, at);
        }
    }
    closes
}

/// `{{name}}`.
fn mustache(text: &str) -> Option<FoundPlaceholder> {
    let length = inside_braces(text.strip_prefix('{')?)?.len() + 4;
    text.get(..length).filter(|token| token.ends_with("}}")).map(verbatim)
}

/// i18next's `$t(key)`.
fn nesting(text: &str) -> Option<FoundPlaceholder> {
    let last = "$t(".len() + text.strip_prefix("$t(")?.find(['(', ')'])?;
    let token = &text[..=last];
    if token.ends_with(')') { Some(verbatim(token)) } else { None }
}

/// XLIFF's opening inline tags, and anything in braces. `has_bracket` says whether a `>` follows,
/// which saves a search for each `<` that is never closed.
fn inline_code(text: &str, has_bracket: bool) -> Option<FoundPlaceholder> {
    let Some(tag) = text.strip_prefix('<') else {
        let inside = inside_braces(text).filter(|inside| !inside.is_empty())?;
        return Some(verbatim(&text[..inside.len() + 2]));
    };
    let (name, _) = split_while(tag, |c| c.is_ascii_alphanumeric() || c == '_');
    if !has_bracket || !["x", "g", "bx", "ex", "ph", "it", "mrk"].contains(&name) {
        return None;
    }
    Some(verbatim(&text[..=text.find('>')?]))
}

/// A message that does not parse has no placeholders.
fn parsed(dialect: Dialect, value: &str) -> Vec<String> {
    let nodes = dialect.parse(value).unwrap_or_default();
    in_every_branch(&nodes).into_iter().map(str::to_owned).collect()
}

/// Each token of a choice counts as often as in the branch that has it least.
fn in_every_branch(nodes: &[Node]) -> Vec<&str> {
    let mut found = Vec::new();
    for node in nodes {
        match &node.kind {
            NodeKind::Placeholder(placeholder) if placeholder.label != "#" => {
                found.push(&*placeholder.id)
            }
            NodeKind::Choice(choice) => {
                let branches = choice.branches.iter().map(|branch| in_every_branch(&branch.nodes));
                found.extend(choice.selector.as_deref());
                found.extend(branches.reduce(shared).unwrap_or_default());
            }
            _ => {}
        }
    }
    found
}

/// The `tokens` that `others` has too, each as often as both have it.
fn shared<'a>(mut tokens: Vec<&'a str>, others: Vec<&'a str>) -> Vec<&'a str> {
    let mut unmatched = BTreeMap::<_, isize>::new();
    for token in others {
        *unmatched.entry(token).or_default() += 1;
    }
    tokens.retain(|token| {
        let left = unmatched.entry(token).or_default();
        *left -= 1;
        *left >= 0
    });
    tokens
}
