//! Writes translated words as runs. Words are always escaped and always stand in a run of text, so
//! that they can become neither markup nor a field nor a formula.

use super::RunStyle;
use super::anchors::Floating;
use super::atom::StyleId;
use super::escaping::Escaping;
use crate::document::prose::SourceSpelling;
use crate::message::{Piece, Place};

/// What a token of the passage does.
#[derive(Clone, Copy)]
pub enum TokenAction {
    /// Its bytes are text, as a placeholder's are.
    Text,
    SetStyle(StyleId),
    /// Its bytes are XML, which stands between runs.
    Markup,
    /// Its bytes start or end a link or the like.
    Enter,
    Leave,
}

/// Writes the translation of one paragraph.
pub struct RunWriter {
    pub styles: Vec<RunStyle>,
    /// The style of the words that no marker surrounds.
    pub base: StyleId,
    pub escaping: Escaping,
    pub max_chars: usize,
    pub floating: Vec<Floating>,
    /// For each inline of the passage.
    pub actions: Vec<TokenAction>,
    pub spelling: SourceSpelling,
}

impl Place for RunWriter {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let length = pieces.iter().map(|piece| self.shown_chars(piece)).sum();
        if length > self.max_chars {
            return None;
        }
        let mut runs = Runs {
            writer: self,
            xml: String::new(),
            style: self.base,
            open_run: None,
            run_text: String::new(),
            depth: 0,
            follows_space: true,
            floating: &self.floating,
            written_chars: 0,
            length,
        };
        for piece in pieces {
            match piece {
                Piece::Text(words) => {
                    let words = self.spelling.write(words, |_, _, _| None);
                    words.split_inclusive(' ').for_each(|word| runs.text(word));
                }
                Piece::Token { index, bytes, .. } => runs.token(*self.actions.get(*index)?, bytes),
            }
        }
        Some(runs.finish())
    }
}

impl RunWriter {
    fn shown_chars(&self, piece: &Piece) -> usize {
        match piece {
            Piece::Text(words) => words.chars().count(),
            Piece::Token { index, bytes, .. } => match self.actions.get(*index) {
                Some(TokenAction::Text) => bytes.chars().count(),
                _ => 0,
            },
        }
    }
}

/// A paragraph while it is written.
struct Runs<'w> {
    writer: &'w RunWriter,
    xml: String,
    /// The style of the next words.
    style: StyleId,
    /// The style and the text of the run that is not yet in `xml`.
    open_run: Option<StyleId>,
    run_text: String,
    /// How many links and the like are open. Floating markup waits until none is.
    depth: usize,
    follows_space: bool,
    floating: &'w [Floating],
    written_chars: usize,
    length: usize,
}

impl Runs<'_> {
    fn text(&mut self, text: &str) {
        self.place_floating();
        if self.open_run != Some(self.style) {
            self.end_run();
            self.open_run = Some(self.style);
        }
        self.run_text += &self.writer.escaping.escaped(text, self.follows_space);
        self.follows_space = text.ends_with(' ');
        self.written_chars += text.chars().count();
    }

    fn token(&mut self, action: TokenAction, bytes: &str) {
        match action {
            TokenAction::Text => self.text(bytes),
            TokenAction::SetStyle(style) => self.style = style,
            TokenAction::Markup => {
                self.place_floating();
                self.markup(bytes);
                self.follows_space = false;
            }
            TokenAction::Enter => {
                self.place_floating();
                self.markup(bytes);
                self.depth += 1;
            }
            TokenAction::Leave => {
                self.markup(bytes);
                self.depth = self.depth.saturating_sub(1);
            }
        }
    }

    fn markup(&mut self, xml: &str) {
        self.end_run();
        self.xml += xml;
    }

    fn end_run(&mut self) {
        if let Some(style) = self.open_run.take() {
            self.xml += &self.writer.styles[style].run(&std::mem::take(&mut self.run_text));
        }
    }

    fn place_floating(&mut self) {
        let position = self.written_chars as f64 / self.length.max(1) as f64;
        while self.depth == 0
            && let [next, rest @ ..] = self.floating
            && next.position <= position
        {
            self.markup(&next.xml);
            self.floating = rest;
        }
    }

    fn finish(mut self) -> String {
        self.end_run();
        self.xml.extend(self.floating.iter().map(|rest| rest.xml.as_str()));
        self.xml
    }
}
