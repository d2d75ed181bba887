//! What must be said about a flavor.

use crate::document::DocumentError;
use crate::document::markdown::scan::FlavorGrammar;

/// All that is particular to a flavor.
pub struct FlavorDefinition {
    /// How configs and arguments spell it, which is the name of its variant in lower case.
    pub name: &'static str,
    pub grammar: FlavorGrammar,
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
    pub site_files: &'static [&'static str],
    /// Whether a line outside code can only be of this flavor.
    pub is_telltale: fn(&str) -> bool,
}

/// How headings get the anchors that links point at.
pub struct Anchors {
    /// Makes an anchor from a heading's words.
    pub slug: fn(&str) -> String,
    /// Stands before the number that tells equal anchors apart. Without it they stay equal.
    pub repeat_sign: Option<char>,
    pub ids: HeadingIds,
    /// Stands inside the braces of an id. Jinja, which many MkDocs sites use, reads `{#` as a
    /// comment.
    pub id_padding: &'static str,
    pub ids_start_with_letters: bool,
    /// Whether `/guide#setup` may lead to the translation. As it may also lead to the source, such
    /// a link cannot be rewritten, and its heading keeps the old anchor too.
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
