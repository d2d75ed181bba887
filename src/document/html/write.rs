//! Words written so that they never read as HTML.

use crate::document::prose::SourceSpelling;
use crate::document::prose::wrap::{self, Chunk};
use crate::message::{Piece, Place};
use std::cell::Cell;
use std::rc::Rc;

/// Shared by all of a page's passages, since its title may come before its declaration.
#[derive(Clone, Default)]
pub struct DeclaredCharset {
    /// The page says that it is not Unicode, so only ASCII and entities mean the same to all.
    pub is_legacy: Rc<Cell<bool>>,
}

/// Where in a page words are written, which decides what must be escaped.
#[derive(Clone, Copy)]
pub enum HtmlContext {
    Text,
    Attribute { quote: Option<char> },
}

impl HtmlContext {
    /// The writer of a passage that stands here.
    pub fn place(self, spelling: SourceSpelling, charset: &DeclaredCharset) -> impl Place + use<> {
        let is_legacy = Rc::clone(&charset.is_legacy);
        move |pieces: &[Piece]| self.write(pieces, &spelling, is_legacy.get())
    }

    fn write(self, pieces: &[Piece], spelling: &SourceSpelling, is_legacy: bool) -> Option<String> {
        let quote = match self {
            Self::Text => None,
            Self::Attribute { quote } => quote.or(Some('"')),
        };
        let escape = |c: char, _: &str, rest: &str| match c {
            '&' => Some("&amp;".into()),
            '<' => Some("&lt;".into()),
            '>' => Some("&gt;".into()),
            '"' if quote == Some(c) => Some("&quot;".into()),
            _ => {
                let opens_template =
                    c == '{' && !rest.chars().nth(1).is_some_and(char::is_alphabetic);
                // A pipe would end the cell of a Markdown table that the tag stands in.
                let is_new_pipe = c == '|' && quote.is_some() && !spelling.is_literal(c);
                let is_foreign = is_legacy && !c.is_ascii();
                let needs_entity = quote == Some(c) || opens_template || is_new_pipe || is_foreign;
                if needs_entity { Some(format!("&#{};", u32::from(c))) } else { None }
            }
        };
        let mut chunks = Chunk::all(pieces, |words| spelling.write(words, escape));
        for token in chunks.iter_mut().filter(|chunk| !chunk.is_words) {
            // A bare `<` was harmless before a space, but any word may follow it now.
            if let Some(before) = token.bytes.strip_suffix('<') {
                token.bytes = format!("{before}&lt;");
            }
        }
        match self {
            Self::Text => Some(wrap::filled(chunks, spelling.wrap.as_ref())),
            Self::Attribute { quote: Some(_) } => Some(wrap::join(&chunks, " ")),
            Self::Attribute { quote: None } => {
                let value = wrap::join(&chunks, " ");
                if value.contains('"') { None } else { Some(format!("\"{value}\"")) }
            }
        }
    }
}
