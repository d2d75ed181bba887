//! The blocks that hold prose.

/// The kind of leaf block that holds a passage, which decides what must be escaped in it.
#[derive(Clone, Copy, PartialEq)]
pub enum LeafKind {
    Paragraph,
    /// One that starts with `#`. An underlined one is written as a paragraph is.
    Heading,
    Cell,
}
