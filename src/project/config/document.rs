//! What a set of documents has beside the fields of any set.

/// The values of `format` that make a set one of documents.
pub const FORMATS: [&str; 5] = ["markdown", "html", "text", "notebook", "subtitles"];

/// How the pages of a set are read.
pub struct DocumentSettings {
    pub format: &'static str,
    /// `None` leaves it to each page's ending and text.
    pub flavor: Option<String>,
    /// The fields to translate. `None` stands for the usual ones.
    pub front_matter: Option<Vec<String>>,
}
