//! What the lock keeps of a paragraph beside its hashes, so that the page can be lined up again.

use super::page::Block;
use super::sketch::Sketch;
use crate::project::lock::Digest;
use std::fmt;

/// What the lock keeps of one paragraph, or of the end of a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub block: Block,
    /// Whether we have ever written the page. Until then, all of it is a person's.
    pub is_page_ours: bool,
    /// Of the source's words.
    pub sketch: Sketch,
    /// The lines before the paragraph, as we write them. Where the page differs, a person did it.
    pub gap: Vec<LineHash>,
}

/// The hash of one line, without the white space at its end. It is short, since the lock has one
/// for each line of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineHash(u32);

impl LineHash {
    const BLANK: Self = Self(0);

    pub fn of(line: &str) -> Self {
        match line.trim_end() {
            "" => Self::BLANK,
            line => Self(u32::max(Digest::of(line).bits() as u32 >> 8, 1)),
        }
    }

    /// One for each line of `gap`. The first ends a paragraph's line, and the last starts one.
    pub fn all(gap: &str) -> Vec<Self> {
        gap.split('\n').map(Self::of).collect()
    }

    pub fn is_blank(self) -> bool {
        self == Self::BLANK
    }
}

impl Note {
    /// Reads what `Display` writes.
    pub fn parse(written: &str) -> Option<Self> {
        let [block, author, sketch, gap] = written.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let line = |digits: &str| match digits {
            "" => Some(LineHash::BLANK),
            _ => u32::from_str_radix(digits, 16).ok().map(LineHash),
        };
        let blocks = [Block::Field, Block::Heading, Block::Cell, Block::Text];
        Some(Self {
            block: blocks.into_iter().find(|known| letter(*known) == block)?,
            is_page_ours: author == "w",
            sketch: Sketch::parse(sketch),
            gap: gap.split(',').map(line).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let author = if self.is_page_ours { "w" } else { "" };
        let line = |hash: &LineHash| match *hash {
            LineHash::BLANK => String::new(),
            LineHash(bits) => format!("{bits:x}"),
        };
        let gap: Vec<_> = self.gap.iter().map(line).collect();
        write!(formatter, "{}:{author}:{}:{}", letter(self.block), self.sketch, gap.join(","))
    }
}

fn letter(block: Block) -> &'static str {
    match block {
        Block::Field => "f",
        Block::Heading => "h",
        Block::Cell => "c",
        Block::Text => "p",
    }
}
