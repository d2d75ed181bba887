//! Word's fields. Each is a row of runs: a mark that begins it, its instruction, a mark that
//! separates, the result that Word last computed, and a mark that ends it. Fields nest, and may
//! span paragraphs.

use crate::document::package::paragraph::{Markup, MarkupKind};
use crate::document::package::xml::{Element, ElementExt};

/// The results of these are prose: a link's text, and the headings in a table of contents.
const PROSE_FIELDS: [&str; 2] = ["HYPERLINK", "TOC"];
/// These mark entries for an index or a table of contents, and show nothing.
const HIDDEN_FIELDS: [&str; 4] = ["RD", "TA", "TC", "XE"];
const PAIR_NAME: &str = "field";

/// The fields that are open at some point of a part.
#[derive(Default)]
pub struct OpenFields {
    open: Vec<WordField>,
    /// The runs that are being copied, to become one piece of markup.
    copied: String,
    /// Whether the start of these runs has been given out, at the end of a paragraph or a link.
    is_interrupted: bool,
}

struct WordField {
    instruction: String,
    shows_prose: bool,
    /// Whether it lies in a field that is copied.
    is_inside_copied: bool,
}

impl OpenFields {
    /// Whether what comes next is part of a field that stays as it is.
    pub fn is_copying(&self) -> bool {
        self.open.last().is_some_and(|field| field.is_inside_copied || !field.shows_prose)
    }

    /// Takes `xml`, which spells `element`. Gives all that was copied, once prose follows again.
    pub fn copy(&mut self, element: Element, xml: &str) -> Option<Markup<'static>> {
        self.copied += xml;
        let mut kind = MarkupKind::Break;
        for inner in element.descendants() {
            match (inner.local_name(), self.open.last_mut()) {
                ("instrText", Some(field)) => field.instruction += &inner.own_text(),
                ("fldChar", _) => kind = self.pass_mark(inner.value("fldCharType")),
                _ => {}
            }
        }
        if self.is_copying() {
            return None;
        }
        if std::mem::take(&mut self.is_interrupted) {
            kind = MarkupKind::Break;
        }
        Some(Markup::new(kind, std::mem::take(&mut self.copied)))
    }

    /// Gives what was copied so far, where the element that holds it ends.
    pub fn interrupt(&mut self) -> Option<Markup<'static>> {
        if self.copied.is_empty() {
            return None;
        }
        self.is_interrupted = true;
        Some(Markup::new(MarkupKind::Break, std::mem::take(&mut self.copied)))
    }

    /// What the copied runs are to the sentence, should they end with this mark.
    fn pass_mark(&mut self, mark: Option<&str>) -> MarkupKind {
        match (mark, self.open.last_mut()) {
            (Some("begin"), _) => {
                let is_inside_copied = self.is_copying();
                self.open.push(WordField {
                    instruction: String::new(),
                    shows_prose: false,
                    is_inside_copied,
                });
                MarkupKind::Break
            }
            (Some("separate"), Some(field)) => {
                field.shows_prose = shows_prose(&field.instruction);
                MarkupKind::Start(PAIR_NAME.into())
            }
            (Some("end"), _) => match self.open.pop() {
                Some(field) if field.shows_prose => MarkupKind::End(PAIR_NAME.into()),
                Some(field) if is_one_of(&field.instruction, &HIDDEN_FIELDS) => MarkupKind::Point,
                Some(_) => MarkupKind::Word,
                None => MarkupKind::Break,
            },
            _ => MarkupKind::Break,
        }
    }
}

/// Whether the result of a field with this instruction is to be translated.
pub fn shows_prose(instruction: &str) -> bool {
    is_one_of(instruction, &PROSE_FIELDS)
}

fn is_one_of(instruction: &str, names: &[&str]) -> bool {
    let own = instruction.split_whitespace().next().unwrap_or_default();
    names.iter().any(|name| name.eq_ignore_ascii_case(own))
}
