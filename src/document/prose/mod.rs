//! What the readers of all formats share. A reader cuts the source of a paragraph into
//! `ProseItem`s: words, spaces, entities and markup. `LayoutBuilder::passage` pairs the markup
//! (`arrange`), finds what the model must not touch (`words`), and notes how the source is spelled
//! and wrapped, so that a writer can do likewise (`spelling`, `wrap`).

mod arrange;
mod builder;
mod entity;
mod item;
mod sentence;
mod source;
mod spelling;
mod stand_in;
pub mod template;
mod text;
pub mod value;
mod words;
pub mod wrap;

pub use arrange::{EMPHASIS, LINK};
pub use builder::{LayoutBuilder, PassageDetail};
pub use item::{ItemKind, ProseItem};
pub use sentence::{ends_sentence, reads_as_prose};
pub use source::{Escapes, FILLER, SourceText};
pub use spelling::SourceSpelling;
pub use stand_in::StandIn;
pub use text::{Span, lines, slice, tail, with_line_feeds};
