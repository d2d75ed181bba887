//! The kinds of file that can be translated, by their endings.

use crate::document::{Kind, MAX_DOCUMENT_BYTES};

/// An upload and its answer are both held in memory, which is capped.
const MAX_UPLOAD_BYTES: usize = 16 << 20;
const UPLOADED: [&str; 6] = ["docx", "odt", "odp", "pptx", "epub", "pdf"];

/// How a file is taken apart.
#[derive(Clone, Copy)]
pub enum Route {
    /// Here, as text of this kind.
    Text(Kind),
    /// By LibreTranslate, which protects nothing.
    Upload,
}

impl Route {
    /// The route for a file's ending, or `None` for a kind that cannot be translated.
    pub fn of(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        Self::all().find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|(_, route)| route)
    }

    pub(super) fn extensions() -> String {
        Self::all().map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn max_bytes(self) -> usize {
        match self {
            Self::Text(_) => MAX_DOCUMENT_BYTES,
            Self::Upload => MAX_UPLOAD_BYTES,
        }
    }

    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let texts = Kind::ENDINGS.iter().map(|&(extension, kind)| (extension, Self::Text(kind)));
        texts.chain(UPLOADED.map(|extension| (extension, Self::Upload)))
    }
}
