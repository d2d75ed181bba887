use crate::document::Kind;

/// Who takes a file apart: this server, or LibreTranslate.
#[derive(Clone, Copy)]
pub enum Route {
    Here(Kind),
    Upload,
}

const HERE: [(&str, Kind); 12] = [
    ("md", Kind::Markdown),
    ("markdown", Kind::Markdown),
    ("html", Kind::Html),
    ("htm", Kind::Html),
    ("xhtml", Kind::Html),
    ("txt", Kind::TextFile),
    ("text", Kind::TextFile),
    ("srt", Kind::Srt),
    ("vtt", Kind::WebVtt),
    ("ass", Kind::SubStation),
    ("ssa", Kind::SubStation),
    ("ipynb", Kind::Notebook),
];
const UPLOADED: [&str; 6] = ["docx", "odt", "odp", "pptx", "epub", "pdf"];

impl Route {
    pub fn of(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        Self::all().find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|(_, route)| route)
    }

    pub fn extensions() -> String {
        Self::all().map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
    }

    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let here = HERE.into_iter().map(|(extension, kind)| (extension, Self::Here(kind)));
        here.chain(UPLOADED.map(|extension| (extension, Self::Upload)))
    }
}
