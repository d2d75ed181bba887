//! The title of a link, an image or a link definition.

use crate::document::prose::wrap::{self, Chunk};
use crate::document::prose::{Draft, Escapes, Source, Span, Spelling, slice};
use crate::message::{Piece, Role};

/// Lays out the title that `span` ends with. One that runs over several lines is copied.
pub fn lay_out(source: &Source, span: Span, draft: &mut Draft) {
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
    draft.passage(source.items(title, Escapes::Markdown), Role::Word, |_, spelling| {
        move |pieces: &[Piece]| {
            let escape = |c: char, _: &str, rest: &str| {
                let is_syntax = [opener, closer, '\\'].contains(&c)
                    || Spelling::starts_entity(rest)
                    || "|{`<$".contains(c) && !spelling.is_literal(c);
                is_syntax.then(|| format!("\\{c}"))
            };
            let mut chunks = Chunk::all(pieces, |words| spelling.write(words, escape));
            for Chunk { bytes, .. } in &mut chunks {
                // A bare one would escape whatever follows it now, even the closing quote.
                if (bytes.len() - bytes.trim_end_matches('\\').len()) % 2 == 1 {
                    bytes.push('\\');
                }
            }
            Some(wrap::join(&chunks, " "))
        }
    });
}
