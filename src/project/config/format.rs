//! A set's `format`: that of a catalog, or a kind of document with its settings.

use crate::catalog::{self, Format};
use serde_json::json;

/// The values of `format` that make a set one of documents.
pub const DOCUMENT_FORMATS: [&str; 5] = ["markdown", "html", "text", "notebook", "subtitles"];

/// How the pages of a set are read.
pub struct DocumentSettings {
    pub format: &'static str,
    /// `None` leaves it to each page's ending and text.
    pub flavor: Option<String>,
    /// The fields to translate. `None` stands for the usual ones.
    pub front_matter: Option<Vec<String>>,
}

/// What the files of a set are.
pub enum SetFormat {
    Catalog(&'static dyn Format),
    Document(DocumentSettings),
}

impl SetFormat {
    /// Its name in a config.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Catalog(format) => format.id(),
            Self::Document(settings) => settings.format,
        }
    }

    /// Whether one file holds every locale.
    pub fn holds_all_locales(&self) -> bool {
        matches!(self, Self::Catalog(format) if format.holds_all_locales())
    }
}

/// Tells the author of a config that needs code how to write one that does not.
pub fn example(source: &str, targets: &[String], pattern: &str) -> String {
    let config = json!({
        "sourceLocale": source,
        "targetLocales": targets,
        "format": "i18next-json",
        "files": { "pattern": pattern },
    });
    format!(
        "Write the settings as plain data in .verbatrarc.json, like this: {config} The formats \
         are {}. `libretranslate-mcp init` can also write a config.",
        format_ids()
    )
}

/// Every value that `format` may have, for a message.
pub fn format_ids() -> String {
    let ids: Vec<_> = catalog::formats().map(Format::id).chain(DOCUMENT_FORMATS).collect();
    ids.join(", ")
}
