//! The kinds of Markdown that site generators read. Each is one [`Definition`].

mod definitions;
mod guess;
mod slugs;

pub use definitions::JUPYTER_ANCHORS;

use super::scan::Grammar;
use crate::document::DocumentError;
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

/// All that is particular to a flavor.
pub struct Definition {
    pub grammar: Grammar,
    /// Refuses a page that the flavor's template language would.
    pub check: fn(&str) -> Result<(), DocumentError>,
    /// Whether the generator stops at front matter that it cannot read.
    pub needs_valid_front_matter: bool,
    pub anchors: Anchors,
    /// Whether a relative link names a file. Hugo finds a page's files in any language by itself.
    pub links_name_files: bool,
    /// Whether a file that is not where its path says is looked for by its name, anywhere.
    pub finds_files_by_name: bool,
    /// The files or folders at the top of such a site.
    site_files: &'static [&'static str],
    /// Whether a line outside code can only be of this flavor.
    is_telltale: fn(&str) -> bool,
}

/// How headings get the anchors that links point at.
pub struct Anchors {
    /// Makes an anchor from a heading's words.
    pub slug: fn(&str) -> String,
    /// Stands before the number that tells equal anchors apart. Without it they stay equal.
    pub repeat_sign: Option<char>,
    pub ids: HeadingIds,
    /// Stands inside the braces of an id. Jinja, which many MkDocs sites use, reads `{#` as a comment.
    pub id_padding: &'static str,
    pub ids_start_with_letters: bool,
    /// Whether `/guide#setup` may lead to the translation. As it may also lead to the source, such a
    /// link cannot be rewritten, and its heading keeps the old anchor too.
    pub localizes_rooted_links: bool,
}

/// Whether a heading can be given an id, as in `# Title {#id}`.
#[derive(Clone, Copy, PartialEq)]
pub enum HeadingIds {
    Never,
    /// It takes an extension, so only a site that has such attributes is given more.
    WhereUsed,
    Always,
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
    pub const NAMES: [&str; 8] =
        ["gfm", "mdx", "mkdocs", "myst", "hugo", "jekyll", "vitepress", "obsidian"];

    /// Its name in a config.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The flavor that one of [`Self::NAMES`] stands for.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .zip(Self::NAMES)
            .find(|(_, known)| *known == name)
            .map(|(flavor, _)| flavor)
    }

    /// The flavor that a file's ending settles.
    pub fn of_path(path: &str) -> Option<Self> {
        let (_, ending) = path.rsplit_once('.')?;
        ending.eq_ignore_ascii_case("mdx").then_some(Self::Mdx)
    }

    /// The flavor of the site at the top of a folder. `has` says whether the folder holds a file or
    /// a folder of some name.
    pub fn of_site(has: impl Fn(&str) -> bool) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|flavor| flavor.definition().site_files.iter().any(|name| has(name)))
    }

    pub(in crate::document) fn definition(self) -> &'static Definition {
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
pub fn lenient_grammar(guess: Option<Flavor>) -> Grammar {
    match guess {
        None | Some(Flavor::Gfm) => definitions::ANY,
        Some(Flavor::Mdx) => definitions::MDX.grammar,
        Some(flavor) => Grammar {
            fallback: Some(&definitions::ANY),
            needs_end_tags: false,
            ..flavor.definition().grammar
        },
    }
}
