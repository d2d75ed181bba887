//! Formulas. Their delimiters also stand in prices, variables and escapes, so links and code win.

use crate::document::markdown::scan::{ContentLine, MarkLevel, Scanner};
use crate::document::prose::{ItemKind, slice, tail};
use crate::message::Role;

/// mdBook doubles the backslash.
const BRACKETS: [(&str, &str); 4] =
    [("\\\\[", "\\\\]"), ("\\\\(", "\\\\)"), ("\\[", "\\]"), ("\\(", "\\)")];

/// The most letters in a row that are variables, as in `xy`. More are a word.
const MAX_SYMBOL_LETTERS: usize = 2;

/// A formula whose opener has a line to itself, or `\begin{align}`. It may hold blank lines.
pub fn display(scanner: &mut Scanner, line: &ContentLine) -> Option<usize> {
    let closer = match line.text {
        "$$" => "$$".into(),
        "\\[" => "\\]".into(),
        "\\\\[" => "\\\\]".into(),
        _ => format!("\\end{{{}}}", line.text.strip_prefix("\\begin{")?.split_once('}')?.0),
    };
    let end = scanner.find_closer(line.start + "$$".len(), &closer)? + closer.len();
    // MyST puts the formula's label after it.
    let after = scanner.rest_of_line(end);
    if !after.trim_ascii().is_empty() && !after.trim_ascii().starts_with(['(', '{']) {
        return None;
    }
    scanner.block(line.start..end + after.len(), Vec::new())
}

/// `$x$`, `$$x$$` and GitHub's ``$`x`$``.
pub fn dollars(scanner: &mut Scanner, at: usize) -> Option<usize> {
    scanner.rest(at).strip_prefix('$')?;
    let near = scanner.nearby(at);
    if let Some(inside) = near.strip_prefix("$`") {
        let length = inside.find("`$")? + "$``$".len();
        return scanner.inline(at..at + length, ItemKind::Token(Role::Word));
    }
    let delimiter = if near.starts_with("$$") { "$$" } else { "$" };
    let inside = tail(near, delimiter.len());
    let is_unescaped = |end: &usize| !slice(inside, &(0..*end)).ends_with('\\');
    let length = inside.match_indices(delimiter).map(|(end, _)| end).find(is_unescaped)?;
    let (formula, after) = (slice(inside, &(0..length)), tail(inside, length + delimiter.len()));
    if formula.is_empty() || holds_markup(formula) {
        return None;
    }
    let mut end = at + length + 2 * delimiter.len();
    if delimiter == "$$" {
        end += label_length(after);
        return scanner.syntax(
            at..end,
            ItemKind::Token(Role::Word),
            Vec::new(),
            MarkLevel::BlockIfAlone,
        );
    }
    let starts_value =
        after.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || c == '{');
    let starts_word = after.starts_with(|c: char| c.is_ascii_lowercase()) && formula.contains(' ');
    if formula.trim() != formula
        || starts_value
        || starts_word
        || formula.ends_with(['(', '*', '_'])
    {
        return None;
    }
    scanner.inline(at..end, ItemKind::Token(Role::Word))
}

/// `\( x \)` and `\[ x \]`, unless they are just escaped brackets around words.
pub fn brackets(scanner: &mut Scanner, at: usize) -> Option<usize> {
    let (opener, closer) =
        BRACKETS.into_iter().find(|(opener, _)| scanner.rest(at).starts_with(opener))?;
    let (formula, _) = tail(scanner.nearby(at), opener.len()).split_once(closer)?;
    let has_command = formula.split('\\').skip(1).any(|name| name.starts_with(char::is_alphabetic));
    let has_word = formula
        .split(|c: char| !c.is_alphabetic())
        .any(|run| run.chars().count() > MAX_SYMBOL_LETTERS);
    let is_formula = opener.starts_with("\\\\")
        || formula.starts_with(char::is_whitespace)
        || has_command
        || formula.contains(['^', '=', '+', '_'])
        || opener == "\\(" && !has_word;
    if !is_formula || holds_markup(formula) {
        return None;
    }
    let end = at + opener.len() + formula.len() + closer.len();
    scanner.inline(at..end, ItemKind::Token(Role::Word))
}

fn holds_markup(formula: &str) -> bool {
    let holds_any = |signs: &[&str]| signs.iter().any(|sign| formula.contains(sign));
    // Brackets, stars and bars stand in real formulas too, but then beside commands and powers.
    holds_any(&["`", "://", "</"])
        || holds_any(&["](", "][", "**", " | "]) && !holds_any(&["\\", "^", "="])
}

/// The length of the ` (label)` by which MyST numbers a formula, at the end of its line.
fn label_length(after: &str) -> usize {
    let line = after.lines().next().unwrap_or_default().trim_ascii_end();
    let label = line.trim_ascii_start().strip_prefix('(').and_then(|label| label.strip_suffix(')'));
    if label.is_some_and(|label| !label.contains(' ')) { line.len() } else { 0 }
}
