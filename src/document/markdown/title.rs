//! The title of a link, an image or a link definition.

use crate::document::prose::wrap::{self, Chunk};
use crate::document::prose::{Escapes, LayoutBuilder, SourceSpelling, SourceText, Span, slice};
use crate::message::{Piece, Place, Role};

/// Lays out the title that `span` ends with. One that runs over several lines is copied.
pub fn lay_out(source: &SourceText, span: Span, builder: &mut LayoutBuilder) {
    let written = slice(&source.view, &span).trim_end();
    let Some(closer @ ('"' | '\'' | ')')) = written.chars().next_back() else { return };
    let opener = if closer == ')' { '(' } else { closer };
    let inside = slice(written, &(0..written.len() - 1));
    let opens = |&(at, _): &(usize, _)| slice(inside, &(0..at)).ends_with([' ', '\t', '\n', '>']);
    let Some((at, _)) = inside.rmatch_indices(opener).find(opens) else { return };
    let title = span.start + at + 1..span.start + inside.len();
    if slice(source.text, &title).contains(['\r', '\n']) {
        return;
    }
    let items = source.items(title, Escapes::Markdown);
    builder.passage(items, Role::Word, |_, spelling| TitleWriter { opener, closer, spelling });
}

/// Writes a title between the quotes or parentheses that its source has.
struct TitleWriter {
    opener: char,
    closer: char,
    spelling: SourceSpelling,
}

impl Place for TitleWriter {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let escape = |c: char, _: &str, rest: &str| {
            let is_syntax = [self.opener, self.closer, '\\'].contains(&c)
                || SourceSpelling::starts_entity(rest)
                || "|{`<$".contains(c) && !self.spelling.is_literal(c);
            if is_syntax { Some(format!("\\{c}")) } else { None }
        };
        let mut chunks = Chunk::all(pieces, |words| self.spelling.write(words, escape));
        for Chunk { bytes, .. } in &mut chunks {
            // A bare backslash would escape whatever follows it now, even the closing quote.
            if (bytes.len() - bytes.trim_end_matches('\\').len()) % 2 == 1 {
                bytes.push('\\');
            }
        }
        Some(wrap::join(&chunks, " "))
    }
}
