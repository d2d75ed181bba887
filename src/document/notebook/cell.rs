//! A cell's source, which JSON holds as one string or as a list of lines.

use crate::document::prose::{LayoutBuilder, Span, slice};
use crate::message::{Layout, Part, Passage, Piece};
use serde_json::Value;
use serde_json::value::RawValue;
use std::rc::Rc;

pub struct MarkdownCell<'t> {
    file: &'t str,
    /// Its place among all the cells of the notebook, counted from 1.
    pub number: usize,
    pub markdown: String,
    /// For each byte of `markdown`, where the file spells its character.
    spelled_at: Vec<Span>,
    /// What the file has between two lines of a list, quotes included.
    line_separator: Rc<str>,
}

impl<'t> MarkdownCell<'t> {
    /// `source` is borrowed from `file`.
    pub fn read(file: &'t str, number: usize, source: &'t RawValue) -> serde_json::Result<Self> {
        let strings: Vec<&RawValue> = if source.get().starts_with('[') {
            serde_json::from_str(source.get())?
        } else {
            vec![source]
        };
        let offset = |string: &RawValue| string.get().as_ptr().addr() - file.as_ptr().addr();
        let line_separator = match strings.as_slice() {
            [first, second, ..] => {
                slice(file, &(offset(first) + first.get().len() - 1..offset(second) + 1))
            }
            _ => "",
        };
        let mut cell = Self {
            file,
            number,
            markdown: String::new(),
            spelled_at: Vec::new(),
            line_separator: line_separator.into(),
        };
        for string in strings {
            let text: String = serde_json::from_str(string.get())?;
            cell.push(&text, offset(string) + 1);
        }
        Ok(cell)
    }

    /// Adds `text`, which the file spells from the offset `start` on.
    fn push(&mut self, text: &str, mut start: usize) {
        for c in text.chars() {
            let length = match self.file.as_bytes().get(start..) {
                Some([b'\\', b'u', ..]) => "\\u0000".len() * c.len_utf16(),
                Some([b'\\', ..]) => 2,
                _ => c.len_utf8(),
            };
            self.spelled_at.extend(std::iter::repeat_n(start..start + length, c.len_utf8()));
            start += length;
        }
        self.markdown += text;
    }

    /// Puts the passages of `layout`, which is that of the Markdown, into the notebook's `builder`.
    pub fn lay_out(&self, layout: Layout, builder: &mut LayoutBuilder) {
        let mut offset = 0;
        for part in layout.parts {
            match part {
                Part::Copied(bytes) => offset += bytes.len(),
                Part::Prose(passage) => {
                    let start = offset;
                    offset += passage.original.len();
                    self.put(passage, start..offset, builder);
                }
            }
        }
    }

    /// Where the file spells `span` of the Markdown.
    pub fn in_file(&self, span: Span) -> Option<Span> {
        let spelled = self.spelled_at.get(span)?;
        Some(spelled.first()?.start..spelled.last()?.end)
    }

    fn put(&self, passage: Passage, span: Span, builder: &mut LayoutBuilder) {
        let Some(span) = self.in_file(span) else { return };
        let Passage { inlines, place, .. } = passage;
        let line_separator = Rc::clone(&self.line_separator);
        let in_json = move |pieces: &[Piece]| Some(escaped(&place.write(pieces)?, &line_separator));
        let mut layout = Layout::default();
        layout.prose(slice(self.file, &span), inlines, Rc::new(in_json));
        builder.put(span, layout);
    }
}

/// `markdown` as it is written inside a JSON string.
fn escaped(markdown: &str, line_separator: &str) -> String {
    let escape = |line: &str| {
        let quoted = Value::from(line).to_string();
        slice(&quoted, &(1..quoted.len() - 1)).to_owned()
    };
    markdown.split_inclusive('\n').map(escape).collect::<Vec<_>>().join(line_separator)
}
