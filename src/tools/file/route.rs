//! The kinds of file that can be translated, by their endings.

use crate::document::package::{self, MAX_PACKAGE_BYTES};
use crate::document::{Kind, MAX_DOCUMENT_BYTES};

/// An upload and its answer are both held in memory, which is capped.
const MAX_UPLOAD_BYTES: usize = 16 << 20;

/// How a file is taken apart.
#[derive(Clone, Copy)]
pub enum Route {
    /// Here, as text of this kind.
    Text(Kind),
    /// Here, as a zip archive of XML parts.
    Package,
    /// By LibreTranslate, which protects nothing.
    Upload,
}

impl Route {
    /// The route for a file's ending, or `None` for a kind that cannot be translated.
    pub fn of(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        // These are opened only so that the refusal can say how to convert them.
        let old = package::OLD_ENDINGS.iter().map(|&ending| (ending, Self::Package));
        let mut routes = Self::all().chain(old);
        routes.find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|(_, route)| route)
    }

    /// The endings that can be translated, for a message.
    pub(super) fn extensions() -> String {
        Self::all().map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
    }

    /// The largest file of this kind that is read.
    pub(super) fn max_bytes(self) -> usize {
        match self {
            Self::Text(_) => MAX_DOCUMENT_BYTES,
            Self::Package => MAX_PACKAGE_BYTES,
            Self::Upload => MAX_UPLOAD_BYTES,
        }
    }

    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let texts = Kind::ENDINGS.iter().map(|&(extension, kind)| (extension, Self::Text(kind)));
        let packages = package::ENDINGS.iter().map(|&extension| (extension, Self::Package));
        texts.chain(packages).chain([("pdf", Self::Upload)])
    }
}
