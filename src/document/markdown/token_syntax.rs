//! What the reader of a passage tells its writer about each token.

/// What a token is to Markdown, and so what it must still be in the translation.
pub enum TokenSyntax {
    /// Code, a tag, an image or the like, which stands alone.
    Atom,
    /// A flavor's own syntax, which the parser does not see.
    Mark,
    /// The same, where it opens a pair. Some words would keep it from finding its closer.
    OpeningMark,
    /// Starts emphasis or a link.
    Open,
    Close,
    /// Ends `[label]`, which becomes `[translation][label]`.
    CloseLabel(String),
}
