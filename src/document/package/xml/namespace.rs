//! The namespaces that we tell apart. A file may give them any prefix.

/// An element's namespace and local name.
#[derive(Clone, Copy, PartialEq)]
pub struct Name<'x>(pub Namespace, pub &'x str);

/// A namespace that one of the formats gives a meaning.
#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Word,
    /// DrawingML: the text of slides, shapes, charts and diagrams.
    Drawing,
    Chart,
    Slide,
    Sheet,
    ThreadedComment,
    /// The shapes of older Word files.
    Vml,
    /// OpenDocument's `office:`, `text:`, `table:`, `style:`, `draw:` and `svg:`.
    Office,
    Text,
    Table,
    Style,
    Draw,
    Svg,
    DublinCore,
    Other,
}

impl Namespace {
    /// Office Open XML has two addresses for each: the usual one, and that of its Strict variant.
    pub fn of(uri: &str) -> Self {
        if let Some(rest) = uri.strip_prefix("http://schemas.openxmlformats.org/") {
            return match rest {
                "wordprocessingml/2006/main" => Self::Word,
                "drawingml/2006/main" => Self::Drawing,
                "drawingml/2006/chart" => Self::Chart,
                "presentationml/2006/main" => Self::Slide,
                "spreadsheetml/2006/main" => Self::Sheet,
                _ => Self::Other,
            };
        }
        match uri {
            "http://purl.oclc.org/ooxml/wordprocessingml/main" => Self::Word,
            "http://purl.oclc.org/ooxml/drawingml/main" => Self::Drawing,
            "http://purl.oclc.org/ooxml/drawingml/chart" => Self::Chart,
            "http://purl.oclc.org/ooxml/presentationml/main" => Self::Slide,
            "http://purl.oclc.org/ooxml/spreadsheetml/main" => Self::Sheet,
            "http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments" => {
                Self::ThreadedComment
            }
            "urn:schemas-microsoft-com:vml" => Self::Vml,
            "urn:oasis:names:tc:opendocument:xmlns:office:1.0" => Self::Office,
            "urn:oasis:names:tc:opendocument:xmlns:text:1.0" => Self::Text,
            "urn:oasis:names:tc:opendocument:xmlns:table:1.0" => Self::Table,
            "urn:oasis:names:tc:opendocument:xmlns:style:1.0" => Self::Style,
            "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" => Self::Draw,
            "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" => Self::Svg,
            "http://purl.org/dc/elements/1.1/" => Self::DublinCore,
            _ => Self::Other,
        }
    }
}
