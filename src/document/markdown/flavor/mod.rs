//! The kinds of Markdown that site generators read. A flavor is a variant of `Flavor`, with one
//! `FlavorDefinition` in `definitions`.

mod definition;
mod definitions;
mod guess;
mod slugs;
mod telltales;

pub use definition::{Anchors, HeadingIds};
pub use definitions::JUPYTER_ANCHORS;

use super::scan::FlavorGrammar;
use definition::FlavorDefinition;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The Markdown of one site generator, or of several that agree.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Flavor {
    Gfm,
    Mdx,
    Mkdocs,
    Myst,
    Hugo,
    Jekyll,
    Vitepress,
    Obsidian,
}

impl Flavor {
    const ALL: [Self; 8] = [
        Self::Gfm,
        Self::Mdx,
        Self::Mkdocs,
        Self::Myst,
        Self::Hugo,
        Self::Jekyll,
        Self::Vitepress,
        Self::Obsidian,
    ];
    /// How settings and arguments spell the flavors.
    pub const NAMES: [&str; Self::ALL.len()] = {
        let mut names = [""; Self::ALL.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = Self::ALL[index].name();
            index += 1;
        }
        names
    };

    /// Its name in a config.
    pub const fn name(self) -> &'static str {
        self.definition().name
    }

    /// The flavor that one of [`Self::NAMES`] stands for.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|flavor| flavor.name() == name)
    }

    /// The flavor that a file's ending settles.
    pub fn of_path(path: &str) -> Option<Self> {
        let (_, ending) = path.rsplit_once('.')?;
        if ending.eq_ignore_ascii_case("mdx") { Some(Self::Mdx) } else { None }
    }

    /// The flavor of the site at the top of a folder. `has` says whether the folder holds a file or
    /// a folder of some name.
    pub fn of_site(has: impl Fn(&str) -> bool) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|flavor| flavor.definition().site_files.iter().any(|name| has(name)))
    }

    pub(in crate::document) const fn definition(self) -> &'static FlavorDefinition {
        match self {
            Self::Gfm => &definitions::GFM,
            Self::Mdx => &definitions::MDX,
            Self::Mkdocs => &definitions::MKDOCS,
            Self::Myst => &definitions::MYST,
            Self::Hugo => &definitions::HUGO,
            Self::Jekyll => &definitions::JEKYLL,
            Self::Vitepress => &definitions::VITEPRESS,
            Self::Obsidian => &definitions::OBSIDIAN,
        }
    }
}

/// The grammar for a page whose flavor is at best a `guess`. It copies what might be any flavor's.
pub fn lenient_grammar(guess: Option<Flavor>) -> FlavorGrammar {
    match guess {
        None | Some(Flavor::Gfm) => definitions::ANY,
        Some(Flavor::Mdx) => definitions::MDX.grammar,
        Some(flavor) => FlavorGrammar {
            fallback: Some(&definitions::ANY),
            needs_end_tags: false,
            ..flavor.definition().grammar
        },
    }
}
