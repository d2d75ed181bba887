//! Writes a passage with as few backslashes as leave its markup as it was.

use super::escape::{Escaper, Strictness};
use super::events::Labels;
use super::leaf_kind::LeafKind;
use super::scan::FlavorGrammar;
use super::token_syntax::TokenSyntax;
use super::{flanking, verify};
use crate::document::prose::SourceSpelling;
use crate::document::prose::wrap::{self, Chunk};
use crate::message::{Piece, Place};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Writes the translation of one paragraph, heading or cell.
pub struct Writer {
    pub block: LeafKind,
    pub grammar: FlavorGrammar,
    pub labels: Rc<Labels>,
    /// By the index of its inline.
    pub syntax: BTreeMap<usize, TokenSyntax>,
    pub spelling: SourceSpelling,
}

impl Place for Writer {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let syntax = |piece: &Piece| match piece {
            Piece::Token { index, .. } => self.syntax.get(index),
            Piece::Text(_) => None,
        };
        let syntax: Vec<_> = pieces.iter().map(syntax).collect();
        self.write_checked(pieces, &syntax, Strictness::LikeSource)
            .or_else(|| self.write_checked(pieces, &syntax, Strictness::EverySign))
    }
}

impl Writer {
    /// `None` unless the result reads as it is meant to. It is wrapped if it then still does.
    fn write_checked(
        &self,
        pieces: &[Piece],
        syntax: &[Option<&TokenSyntax>],
        strictness: Strictness,
    ) -> Option<String> {
        let is_sound = |chunks: &[Chunk]| {
            verify::reads_as_meant(chunks, syntax, self.block, self.grammar, &self.labels)
        };
        let mut chunks = self.chunks(pieces, syntax, strictness);
        flanking::mend(&mut chunks, syntax);
        flanking::set_urls_apart(&mut chunks, syntax);
        if let Some(wrap) = &self.spelling.wrap {
            let mut wrapped = chunks.clone();
            wrap.fill(&mut wrapped);
            if is_sound(&wrapped) {
                return Some(wrap::join(&wrapped, &wrap.newline));
            }
        }
        if is_sound(&chunks) { Some(wrap::join(&chunks, "")) } else { None }
    }

    /// Each of `pieces` as it is written. `syntax` has one item for each.
    fn chunks(
        &self,
        pieces: &[Piece],
        syntax: &[Option<&TokenSyntax>],
        strictness: Strictness,
    ) -> Vec<Chunk> {
        let mut chunks: Vec<Chunk> = Vec::with_capacity(pieces.len());
        let mut open = Vec::new();
        let mut previous = '\n';
        for (index, (piece, syntax)) in pieces.iter().zip(syntax).enumerate() {
            let is_words = syntax.is_none() && is_words(piece);
            let written = match (piece, syntax) {
                (Piece::Text(words), _) | (Piece::Token { bytes: words, .. }, _) if is_words => {
                    let next = pieces.get(index + 1).and_then(|next| bytes(next).chars().next());
                    let (block, grammar, spelling) = (self.block, &self.grammar, &self.spelling);
                    Escaper { block, grammar, spelling, strictness, previous, next }.write(words)
                }
                (Piece::Token { bytes, .. }, Some(TokenSyntax::CloseLabel(label))) => {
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
                Some(TokenSyntax::Open) => open.push(index),
                Some(TokenSyntax::Close | TokenSyntax::CloseLabel(_)) => {
                    open.pop();
                }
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
