//! How the pages of a set are read, from the set's config.

use crate::document::{Flavor, Kind, Options, USUAL_FRONT_MATTER};
use crate::project::config::{DocumentSettings, SetFormat};
use crate::project::layout::Catalog;

/// The kind of document that the page `catalog` is.
pub fn kind_of(catalog: &Catalog) -> Kind {
    match settings_of(catalog).map(|settings| settings.format) {
        Some("markdown") => Kind::Markdown,
        Some("html") => Kind::Html,
        Some("notebook") => Kind::Notebook,
        Some("subtitles") => {
            Kind::of_path(&catalog.name).filter(|kind| kind.has_cues()).unwrap_or(Kind::Srt)
        }
        _ => Kind::TextFile,
    }
}

/// The flavor and the fields of front matter, as its set gives them.
pub fn options_of(catalog: &Catalog) -> Options {
    let Some(settings) = settings_of(catalog) else { return Options::default() };
    let usual = || USUAL_FRONT_MATTER.iter().map(|&field| field.into()).collect();
    Options {
        flavor: settings.flavor.as_deref().and_then(Flavor::named),
        front_matter: settings.front_matter.clone().unwrap_or_else(usual),
    }
}

fn settings_of(catalog: &Catalog) -> Option<&DocumentSettings> {
    match &catalog.set.format {
        SetFormat::Document(settings) => Some(settings),
        SetFormat::Catalog(_) => None,
    }
}
