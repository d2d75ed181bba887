//! What the CommonMark parser reads in place of a page, and the way back from its offsets.

use super::scan::ScanFindings;
use crate::document::prose::{Span, slice, tail, with_line_feeds};

/// A page with its flavor's syntax disguised, and without the indents that would read as code.
pub struct ParserInput {
    pub text: String,
    /// In order.
    shifts: Vec<Shift>,
}

/// From offset `at` of the input on, the page is `by` bytes ahead.
struct Shift {
    at: usize,
    by: usize,
}

impl ParserInput {
    pub fn new(findings: &ScanFindings) -> Self {
        let whole = without_misleading_signs(&with_line_feeds(&findings.disguised));
        let mut input = Self { text: String::with_capacity(whole.len()), shifts: Vec::new() };
        let mut done = 0;
        for cut in &findings.cuts {
            if cut.start >= done {
                input.text.push_str(slice(&whole, &(done..cut.start)));
                input.shifts.push(Shift { at: input.text.len(), by: cut.end - input.text.len() });
                done = cut.end;
            }
        }
        input.text.push_str(tail(&whole, done));
        input
    }

    /// Where `span` of the input stands in the page, without any cut at its edges.
    pub fn in_page(&self, span: &Span) -> Span {
        let shift = |count: usize| count.checked_sub(1).map_or(0, |last| self.shifts[last].by);
        let start = span.start + shift(self.shifts.partition_point(|shift| shift.at <= span.start));
        let end = span.end + shift(self.shifts.partition_point(|shift| shift.at < span.end));
        start..end.max(start)
    }
}

/// Covers the signs that the parser would take for emphasis and readers would not, as in
/// `https://example.com/_a_/`.
fn without_misleading_signs(text: &str) -> String {
    let mut covered = String::with_capacity(text.len());
    let mut is_url = false;
    for (at, c) in text.char_indices() {
        let after = || tail(text, at + 1);
        let shown = match c {
            '_' | '~'
                if is_url
                    && covered.ends_with(['/', '=', '#', '?', '&', '%'])
                    && after().starts_with(|next: char| !next.is_whitespace()) =>
            {
                '%'
            }
            _ => c,
        };
        covered.push(shown);
        is_url = (is_url || c == ':' && after().starts_with("//"))
            && !c.is_whitespace()
            && !")>`".contains(c);
    }
    covered
}
