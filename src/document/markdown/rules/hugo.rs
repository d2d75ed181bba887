//! Hugo's shortcodes: `{{< name argument="value" >}}` and `{{% name %}}`.

use super::arguments::{TagArgument, TagArguments};
use super::{Opener, name_length};
use crate::document::DocumentError;
use crate::document::markdown::scan::{MarkLevel, Scanner};
use crate::document::prose::{ItemKind, slice, tail};
use crate::message::Role;

/// The shortcodes, of Hugo and of common themes, whose body is not prose.
#[rustfmt::skip]
const CODE: &[&str] = &[
    "chart", "code", "code-toggle", "codeblock", "comment", "echarts", "goat", "graphviz",
    "highlight", "katex", "math", "mermaid", "plantuml", "qr",
];
/// The shortcodes that take a title by its position.
const TITLED: &[&str] =
    &["admonition", "collapse", "details", "expand", "notice", "spoiler", "tab"];
/// The shortcodes that stand for a URL or a value, and never have a body.
const VALUES: &[&str] = &["param", "ref", "relref"];

/// Longer than any example of a shortcode. It bounds the search for its end.
const MAX_SHOWN_BYTES: usize = 10_000;

struct Shortcode<'t> {
    /// Empty for one that is only shown, as `{{</* name */>}}` is.
    name: &'t str,
    is_closer: bool,
    arguments: TagArguments<'t>,
}

impl<'t> Shortcode<'t> {
    fn read(text: &'t str, at: usize) -> Option<Self> {
        let closer = closing_delimiter(tail(text, at))?;
        let inside = tail(text, at + "{{<".len()).trim_ascii_start();
        if inside.starts_with("/*") {
            let closer = format!("*/{closer}");
            let near = slice(inside, &(0..inside.floor_char_boundary(MAX_SHOWN_BYTES)));
            let end = text.len() - inside.len() + near.find(&closer)? + closer.len();
            return Some(Self {
                name: "",
                is_closer: false,
                arguments: TagArguments { all: Vec::new(), end },
            });
        }
        let named = inside.strip_prefix('/').unwrap_or(inside).trim_ascii_start();
        let (name, rest) = named.split_at(name_length(named, "-_/."));
        let arguments = TagArguments::read(text, text.len() - rest.len(), closer, "\"`")?;
        Some(Self { name, is_closer: inside.starts_with('/'), arguments })
    }

    fn closes_itself(&self, text: &str) -> bool {
        let inside = text.get(..self.arguments.end - ">}}".len()).unwrap_or_default();
        inside.trim_ascii_end().ends_with('/')
    }

    /// Docsy's tabs and cards hold code unless they say otherwise.
    fn holds_code(&self, is_in_code_tabs: bool) -> bool {
        let value = |name| self.arguments.value(name);
        let is_code_tab =
            is_in_code_tabs && value("text") != Some("true") || value("codelang").is_some();
        CODE.contains(&self.name)
            || self.name.ends_with(".inline")
            || value("code") == Some("true")
            || self.name == "tab" && is_code_tab
    }
}

fn closing_delimiter(text: &str) -> Option<&'static str> {
    match text.as_bytes() {
        [b'{', b'{', b'<', ..] => Some(">}}"),
        [b'{', b'{', b'%', ..] => Some("%}}"),
        _ => None,
    }
}

/// A shortcode, and with it its body if that is code.
pub fn shortcode(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let delimiter = closing_delimiter(scanner.rest(at))?;
    scanner.find_closer(at, delimiter)?;
    let shortcode = Shortcode::read(scanner.text, at)?;
    let Shortcode { name, arguments, .. } = &shortcode;
    let mut end = arguments.end;
    if shortcode.is_closer {
        scanner.tabs_hold_code &= *name != "tabpane";
        return scanner.syntax(
            at..end,
            ItemKind::Token(Role::Break),
            Vec::new(),
            MarkLevel::BlockIfAlone,
        );
    }
    if *name == "tabpane" {
        scanner.tabs_hold_code =
            arguments.value("text") != Some("true") && arguments.value("code") != Some("false");
    }
    let may_have_body =
        !name.is_empty() && !VALUES.contains(name) && !shortcode.closes_itself(scanner.text);
    let body_end = if may_have_body { closer(scanner, name, end) } else { None };
    let is_title = |argument: &TagArgument| {
        TITLED.contains(name)
            && (argument.name.is_empty() && argument.is_quoted() || argument.name == "name")
    };
    let mut fields = arguments.fields(scanner, is_title);
    match body_end {
        Some(body_end) if shortcode.holds_code(scanner.tabs_hold_code) => {
            // The title of a tab of code may name its language.
            if *name == "tab" {
                fields.clear();
            }
            end = body_end;
        }
        // Themes take the indent off a body.
        Some(body_end) if scanner.lines_after(end).next().is_some_and(|first| first.indent > 0) => {
            scanner.indent_allowed_until = scanner.indent_allowed_until.max(body_end);
        }
        _ => {}
    }
    let is_word = body_end.is_none() || end != arguments.end;
    let continues_sentence = body_end.is_none() && scanner.is_in_paragraph();
    let item_kind = ItemKind::Token(if is_word { Role::Word } else { Role::Break });
    scanner.syntax(
        at..end,
        item_kind,
        fields,
        if continues_sentence { MarkLevel::Inline } else { MarkLevel::BlockIfAlone },
    )
}

/// Where the next `{{< /name >}}` ends.
fn closer(scanner: &mut Scanner, name: &str, from: usize) -> Option<usize> {
    let needle = format!("/{name}");
    let mut at = from;
    while let Some(slash) = scanner.find_closer(at, &needle) {
        let start = scanner.before(slash).trim_ascii_end().len().saturating_sub("{{<".len());
        if let Some(found) = Shortcode::read(scanner.text, start).filter(|found| found.name == name)
        {
            return Some(found.arguments.end);
        }
        at = slash + 1;
    }
    None
}

/// Refuses what Hugo would. It reads shortcodes everywhere, also in code.
pub fn check(text: &str) -> Result<(), DocumentError> {
    let mut open: Vec<Opener> = Vec::new();
    let mut done = 0;
    for (at, _) in text.match_indices("{{") {
        let Some(delimiter) = closing_delimiter(tail(text, at)) else { continue };
        if at < done {
            continue;
        }
        let Some(shortcode) = Shortcode::read(text, at) else {
            return Err(DocumentError::syntax(
                text,
                at,
                format!("a shortcode lacks a quote or its {delimiter}"),
            ));
        };
        done = shortcode.arguments.end;
        if shortcode.is_closer {
            let Some(depth) = open.iter().rposition(|block| block.name == shortcode.name) else {
                return Err(DocumentError::syntax(
                    text,
                    at,
                    format!("/{} closes no shortcode", shortcode.name),
                ));
            };
            open.truncate(depth);
        } else if !shortcode.closes_itself(text) {
            open.push(Opener { name: shortcode.name, start: at });
        }
    }
    // Whether any other needs a closer is up to the site's templates.
    match open.iter().find(|block| block.name == "highlight") {
        Some(block) => Err(DocumentError::syntax(text, block.start, "highlight is never closed")),
        None => Ok(()),
    }
}
