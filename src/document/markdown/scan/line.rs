//! One line of a page, as the rules see it.

use crate::document::prose::Span;

/// A line without its indent, its containers' prefixes and the white space at its end.
pub struct ContentLine<'t> {
    pub text: &'t str,
    pub start: usize,
    /// The columns of indent inside its container.
    pub indent: usize,
}

impl ContentLine<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// Where `rest`, with which the line ends, starts.
    pub fn start_of(&self, rest: &str) -> usize {
        self.end() - rest.len()
    }
}

/// Whether `line` is a heading that starts with `#`.
pub fn is_heading(line: &str) -> bool {
    let rest = line.trim_start_matches('#');
    rest.len() < line.len() && (rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// Whether `line` is a thematic break, or the underline of a heading.
pub fn is_rule(line: &str) -> bool {
    let Some(sign) = line.chars().next().filter(|sign| "-*_=".contains(*sign)) else {
        return false;
    };
    line.len() >= "---".len() && line.chars().all(|c| c == sign || c == ' ')
}
