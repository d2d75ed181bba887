//! Writes a passage with as few backslashes as leave its markup as it was.

use super::escape::Context;
use super::events::Labels;
use super::scan::Grammar;
use super::{Block, flanking, verify};
use crate::document::prose::Spelling;
use crate::document::prose::wrap::{self, Chunk};
use crate::message::{Piece, Place};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a token is to Markdown.
pub enum Syntax {
    Atom,
    /// A flavor's own syntax, which the parser does not see.
    Mark,
    /// The same, where it opens a pair. Some words would keep it from finding its closer.
    OpeningMark,
    Open,
    Close,
    /// Ends `[label]`, which becomes `[translation][label]`.
    CloseLabel(String),
}

pub struct Writer {
    pub block: Block,
    pub grammar: Grammar,
    pub labels: Rc<Labels>,
    /// By the index of its inline.
    pub syntax: BTreeMap<usize, Syntax>,
    pub spelling: Spelling,
}

impl Place for Writer {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let syntax = |piece: &Piece| match piece {
            Piece::Token { index, .. } => self.syntax.get(index),
            Piece::Text(_) => None,
        };
        let syntax: Vec<_> = pieces.iter().map(syntax).collect();
        let checked = |chunks: &[Chunk], newline: &str| {
            verify::reads_as_meant(chunks, &syntax, self).then(|| wrap::join(chunks, newline))
        };
        [false, true].into_iter().find_map(|is_strict| {
            let mut chunks = self.chunks(pieces, &syntax, is_strict);
            flanking::mend(&mut chunks, &syntax);
            flanking::set_urls_apart(&mut chunks, &syntax);
            let wrapped = self.spelling.wrap.as_ref().and_then(|wrap| {
                let mut chunks = chunks.clone();
                wrap.fill(&mut chunks);
                checked(&chunks, &wrap.newline)
            });
            wrapped.or_else(|| checked(&chunks, ""))
        })
    }
}

impl Writer {
    fn chunks(&self, pieces: &[Piece], syntax: &[Option<&Syntax>], is_strict: bool) -> Vec<Chunk> {
        let mut chunks: Vec<Chunk> = Vec::with_capacity(pieces.len());
        let mut open = Vec::new();
        let mut previous = '\n';
        for (index, (piece, syntax)) in pieces.iter().zip(syntax).enumerate() {
            let is_words = syntax.is_none() && is_words(piece);
            let written = match (piece, syntax) {
                (Piece::Text(words), _) | (Piece::Token { bytes: words, .. }, _) if is_words => {
                    let next = pieces.get(index + 1).and_then(|next| bytes(next).chars().next());
                    let (block, grammar, spelling) = (self.block, &self.grammar, &self.spelling);
                    Context { block, grammar, spelling, is_strict, previous, next }.write(words)
                }
                (Piece::Token { bytes, .. }, Some(Syntax::CloseLabel(label))) => {
                    let text = chunks.iter().skip(open.last().map_or(0, |open| open + 1));
                    let is_same = text.flat_map(|chunk| chunk.bytes.bytes()).eq(label.bytes());
                    let suffix = bytes
                        .strip_prefix("][]")
                        .or_else(|| bytes.strip_prefix(']'))
                        .unwrap_or_default();
                    if is_same { bytes.clone() } else { format!("][{label}]{suffix}") }
                }
                _ => bytes(piece).into(),
            };
            match syntax {
                Some(Syntax::Open) => open.push(index),
                Some(Syntax::Close | Syntax::CloseLabel(_)) => drop(open.pop()),
                _ => {}
            }
            let starts_line = written.trim_end_matches([' ', '\t', '>']).ends_with(['\r', '\n']);
            previous =
                if starts_line { '\n' } else { written.chars().next_back().unwrap_or(previous) };
            chunks.push(Chunk { bytes: written, is_words });
        }
        chunks
    }
}

/// A sign that was no markup where it stood may need a backslash where it stands now.
fn is_words(piece: &Piece) -> bool {
    match piece {
        Piece::Text(_) => true,
        Piece::Token { bytes, .. } => {
            bytes == "\\" || bytes.chars().all(|c| "#*<>[]_`|~".contains(c))
        }
    }
}

fn bytes(piece: &Piece) -> &str {
    match piece {
        Piece::Text(bytes) | Piece::Token { bytes, .. } => bytes,
    }
}
