//! The kinds of document, and the endings of their files.

/// A format of text that is translated as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A string, in which every line end counts.
    Text,
    /// Plain text whose paragraphs may be wrapped at a column.
    TextFile,
    Html,
    Markdown,
    Srt,
    WebVtt,
    /// ASS and SSA.
    SubStation,
    Notebook,
}

impl Kind {
    /// Every ending that stands for a kind, without its dot.
    pub const ENDINGS: [(&str, Self); 13] = [
        ("md", Self::Markdown),
        ("mdx", Self::Markdown),
        ("markdown", Self::Markdown),
        ("html", Self::Html),
        ("htm", Self::Html),
        ("xhtml", Self::Html),
        ("txt", Self::TextFile),
        ("text", Self::TextFile),
        ("srt", Self::Srt),
        ("vtt", Self::WebVtt),
        ("ass", Self::SubStation),
        ("ssa", Self::SubStation),
        ("ipynb", Self::Notebook),
    ];

    /// The kind that the ending of `path` stands for, whatever its case.
    pub fn of_path(path: &str) -> Option<Self> {
        let (_, ending) = path.rsplit_once('.')?;
        let found = Self::ENDINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(ending));
        found.map(|&(_, kind)| kind)
    }

    /// Whether it has no markup.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Text | Self::TextFile)
    }

    /// Whether it is a format of subtitles.
    pub fn has_cues(self) -> bool {
        matches!(self, Self::Srt | Self::WebVtt | Self::SubStation)
    }
}
