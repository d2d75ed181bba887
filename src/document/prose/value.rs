//! A string that its format quotes or escapes as a whole, such as a title in front matter.

use crate::message::{Layout, Piece, protect};
use std::rc::Rc;

/// Lays out the string `words`, which stands in the document as `written`. `write` gives the bytes
/// for other words, or `None` if they cannot stand there.
pub fn layout(
    written: &str,
    words: &str,
    write: impl Fn(&str) -> Option<String> + 'static,
) -> Layout {
    if !words.contains(char::is_alphabetic) {
        return Layout::copied(written);
    }
    let place =
        move |pieces: &[Piece]| write(&Piece::join(pieces, |text, joined| joined.push_str(text)));
    let mut layout = Layout::default();
    layout.prose(written, protect::inlines(words), Rc::new(place));
    layout
}
