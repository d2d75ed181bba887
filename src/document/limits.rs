//! How large a document may be.

/// Room for a page with embedded images. A document is taken apart in memory, which is capped.
pub const MAX_DOCUMENT_BYTES: usize = 8 << 20;

/// Punctuation marks and line ends. Each can start a passage, which takes about a kilobyte of
/// memory. No document of up to a mebibyte has more.
pub const MAX_MARKS: usize = 1 << 20;

/// Far deeper than real pages nest. It bounds the search for an end tag's element.
pub const MAX_DEPTH: usize = 256;
