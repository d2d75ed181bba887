//! A text as the translation pipeline sees it: prose that holds opaque tokens, and bytes to copy.
//!
//! Every string of a catalog and every document is parsed to a [`Layout`].

use std::rc::Rc;

/// A text taken apart. Joining the parts as they are gives it back, byte for byte.
#[derive(Clone, Default)]
pub struct Layout {
    pub parts: Vec<Part>,
}

/// One stretch of a layout.
#[derive(Clone)]
pub enum Part {
    /// Bytes that go to the output as they are.
    Copied(String),
    Prose(Passage),
}

/// A paragraph, a heading, an attribute or a message: sentences that are translated together.
#[derive(Clone)]
pub struct Passage {
    /// The bytes as they stood. They are kept when translation changes nothing.
    pub original: String,
    pub inlines: Vec<Inline>,
    /// Writes its translation.
    pub place: Rc<dyn Place>,
}

/// One stretch of a passage.
#[derive(Clone)]
pub enum Inline {
    /// Words as a reader sees them: unescaped, and with a space for each soft line wrap.
    Text(String),
    Token(Token),
}

/// Something inside a sentence that the model must not touch.
#[derive(Clone)]
pub struct Token {
    pub role: Role,
    /// Mostly copied bytes, but it may hold prose of its own, such as an image's `alt`.
    pub content: Layout,
    /// For the count in a plural form: a number that the model may see in its place, so that the
    /// words agree with it.
    pub sample: Option<u8>,
}

/// The part that a token plays in its sentence, which says how it may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Stands for a word, and may move: a placeholder, a URL, inline code.
    Word,
    /// Starts a pair, such as `<b>`. A pair may move, but keeps the tokens that it holds.
    Open,
    /// Ends the innermost pair.
    Close,
    /// Ends a sentence and stays where it is: a line break, or a separator such as `|`.
    Break,
}

/// One stretch of a translated passage.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// Words to escape. They hold no line break that the passage's own text did not hold.
    Text(String),
    /// A token's finished bytes, with the index of its `Inline` in the passage.
    Token { index: usize, role: Role, bytes: String },
}

/// Where a passage stands, such as in an attribute or a plural's branch. It knows how text must be
/// escaped there.
pub trait Place {
    /// The passage's new bytes, in which no `Piece::Text` reads as syntax. `None` says that the
    /// pieces cannot be written so, and makes the pipeline translate the passage again more
    /// cautiously.
    fn write(&self, pieces: &[Piece]) -> Option<String>;
}

impl<F: Fn(&[Piece]) -> Option<String>> Place for F {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        self(pieces)
    }
}

impl Piece {
    /// Joins `pieces`, passing each text through `escape`.
    pub fn join(pieces: &[Self], escape: impl Fn(&str, &mut String)) -> String {
        let mut joined = String::new();
        for piece in pieces {
            match piece {
                Self::Text(text) => escape(text, &mut joined),
                Self::Token { bytes, .. } => joined.push_str(bytes),
            }
        }
        joined
    }
}

impl Layout {
    /// A layout with nothing to translate.
    pub fn copied(bytes: &str) -> Self {
        Self { parts: vec![Part::Copied(bytes.into())] }
    }

    /// Appends bytes to copy.
    pub fn copy(&mut self, bytes: &str) {
        match self.parts.last_mut() {
            Some(Part::Copied(last)) => last.push_str(bytes),
            _ => self.parts.push(Part::Copied(bytes.into())),
        }
    }

    /// Appends a passage, whose bytes are `original`.
    pub fn prose(&mut self, original: &str, inlines: Vec<Inline>, place: Rc<dyn Place>) {
        self.parts.push(Part::Prose(Passage { original: original.into(), inlines, place }));
    }

    /// Sets [`Token::sample`] on the tokens whose bytes pass `is_count`.
    pub fn count_as(&mut self, sample: u8, is_count: impl Fn(&str) -> bool) {
        for part in &mut self.parts {
            let Part::Prose(passage) = part else { continue };
            for inline in &mut passage.inlines {
                if let Inline::Token(token) = inline
                    && token.role == Role::Word
                    && is_count(&token.content.original())
                {
                    token.sample = Some(sample);
                }
            }
        }
    }

    /// The text that this layout was made from.
    pub fn original(&self) -> String {
        let bytes = self.parts.iter().map(|part| match part {
            Part::Copied(bytes) => bytes.as_str(),
            Part::Prose(passage) => &passage.original,
        });
        bytes.collect()
    }
}

impl Inline {
    /// A token that holds only bytes to copy.
    pub fn token(role: Role, bytes: &str) -> Self {
        Self::Token(Token { role, content: Layout::copied(bytes), sample: None })
    }
}
