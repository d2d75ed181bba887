//! The flavors. Rules are tried in the order of their lists, and the first that finds something
//! wins. So each flavor lists its own, even where two lists look alike.

use super::definition::{Anchors, FlavorDefinition, HeadingIds};
use super::{slugs, telltales};
use crate::document::markdown::rules::{
    admonitions, blocks, hugo, inlines, liquid, math, mdx, myst, tags,
};
use crate::document::markdown::scan::FlavorGrammar;

/// For a page of unknown flavor: every rule that leaves ordinary prose alone.
pub const ANY: FlavorGrammar = FlavorGrammar {
    blocks: &[
        myst::directive,
        myst::target,
        admonitions::indented,
        admonitions::colon_fence,
        admonitions::slash_fence,
        admonitions::callout,
        blocks::definition,
        blocks::copied_line,
        blocks::snippet,
        math::display,
        mdx::evident_module_code,
    ],
    inlines: &[
        myst::role,
        liquid::extension,
        inlines::heading_attributes,
        inlines::attributes,
        inlines::pair,
        inlines::emoji,
        inlines::keys,
        inlines::wiki_link,
        inlines::block_id,
        math::dollars,
        math::brackets,
        tags::around_markdown,
        tags::component,
    ],
    ..COMMON
};

/// Any page may have been written for a template language, through a plugin or a later step.
const COMMON: FlavorGrammar = FlavorGrammar {
    blocks: &[],
    inlines: &[],
    templates: &[hugo::shortcode, liquid::tag, liquid::value, inlines::template],
    fallback: None,
    is_mdx: false,
    needs_end_tags: false,
    keeps_line_ends: false,
    code_holds_pipes: false,
    tries_own_text: false,
    unescapable: "",
};

/// GitHub's, and mdBook's. The `:::` and the definitions are those of common plugins.
pub const GFM: FlavorDefinition = FlavorDefinition {
    name: "gfm",
    grammar: FlavorGrammar {
        blocks: &[
            admonitions::callout,
            admonitions::colon_fence,
            admonitions::foreign,
            blocks::definition,
            blocks::copied_line,
            math::display,
        ],
        inlines: &[
            inlines::heading_attributes,
            inlines::attributes,
            inlines::emoji,
            inlines::wiki_link,
            math::dollars,
            math::brackets,
        ],
        ..COMMON
    },
    check: |_| Ok(()),
    needs_valid_front_matter: false,
    anchors: Anchors {
        slug: slugs::github,
        repeat_sign: Some('-'),
        ids: HeadingIds::Never,
        id_padding: "",
        ids_start_with_letters: false,
        localizes_rooted_links: false,
    },
    links_name_files: true,
    finds_files_by_name: false,
    site_files: &["book.toml"],
    is_telltale: |_| false,
};

/// MDX 3, with what Docusaurus and Starlight add to it.
pub const MDX: FlavorDefinition = FlavorDefinition {
    name: "mdx",
    grammar: FlavorGrammar {
        blocks: &[
            mdx::module_code,
            admonitions::colon_fence,
            admonitions::callout,
            blocks::copied_line,
            math::display,
        ],
        inlines: &[
            inlines::heading_attributes,
            tags::comment,
            mdx::jsx,
            mdx::escaped_id,
            mdx::expression,
            inlines::emoji,
            math::dollars,
        ],
        templates: &[],
        is_mdx: true,
        needs_end_tags: true,
        ..COMMON
    },
    needs_valid_front_matter: true,
    anchors: Anchors { ids: HeadingIds::WhereUsed, localizes_rooted_links: true, ..GFM.anchors },
    site_files: &["docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs"],
    is_telltale: telltales::is_mdx,
    ..GFM
};

/// Python-Markdown, with the extensions that Material for MkDocs recommends.
pub const MKDOCS: FlavorDefinition = FlavorDefinition {
    name: "mkdocs",
    grammar: FlavorGrammar {
        blocks: &[
            admonitions::indented,
            admonitions::slash_fence,
            admonitions::callout,
            blocks::autodoc,
            admonitions::colon_fence,
            blocks::definition,
            blocks::definition_in_paragraph,
            blocks::copied_line,
            blocks::snippet,
            math::display,
            tags::whole_element,
            tags::lone_inline_tag,
        ],
        inlines: &[
            inlines::heading_attributes,
            inlines::attributes,
            inlines::pair,
            inlines::emoji,
            inlines::keys,
            inlines::wiki_link,
            math::dollars,
            math::brackets,
            tags::around_markdown,
            tags::comment,
            inlines::spaced_reference,
            inlines::symbol,
        ],
        code_holds_pipes: true,
        tries_own_text: true,
        // An escaped bracket would start a formula.
        unescapable: "\"$%&'(,/:;<=?@[^|~",
        ..COMMON
    },
    anchors: Anchors {
        slug: slugs::python_markdown,
        repeat_sign: Some('_'),
        ids: HeadingIds::WhereUsed,
        id_padding: " ",
        ..GFM.anchors
    },
    site_files: &["mkdocs.yml", "mkdocs.yaml", "zensical.toml"],
    is_telltale: telltales::is_mkdocs,
    ..GFM
};

/// myst-parser, for Sphinx and Jupyter Book.
pub const MYST: FlavorDefinition = FlavorDefinition {
    name: "myst",
    grammar: FlavorGrammar {
        blocks: &[
            myst::directive,
            myst::field,
            myst::target,
            myst::comment,
            admonitions::colon_fence,
            admonitions::callout,
            blocks::definition,
            math::display,
        ],
        inlines: &[
            myst::role,
            inlines::heading_attributes,
            inlines::attributes,
            math::dollars,
            math::brackets,
        ],
        ..COMMON
    },
    anchors: Anchors { slug: slugs::trimmed_github, ..GFM.anchors },
    site_files: &["conf.py", "myst.yml", "_toc.yml"],
    is_telltale: telltales::is_myst,
    ..GFM
};

/// Goldmark, with Hugo's shortcodes.
pub const HUGO: FlavorDefinition = FlavorDefinition {
    name: "hugo",
    grammar: FlavorGrammar {
        inlines: &[
            inlines::heading_attributes,
            inlines::attributes,
            inlines::pair,
            inlines::emoji,
            math::dollars,
            math::brackets,
        ],
        ..GFM.grammar
    },
    check: hugo::check,
    needs_valid_front_matter: true,
    anchors: Anchors { slug: slugs::trimmed_github, ids: HeadingIds::Always, ..GFM.anchors },
    links_name_files: false,
    finds_files_by_name: false,
    site_files: &["hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "archetypes"],
    is_telltale: telltales::is_hugo,
};

/// kramdown, after Liquid.
pub const JEKYLL: FlavorDefinition = FlavorDefinition {
    name: "jekyll",
    grammar: FlavorGrammar {
        blocks: &[
            admonitions::callout,
            admonitions::colon_fence,
            admonitions::foreign,
            blocks::definition,
            blocks::copied_line,
            math::display,
            tags::whole_element,
            tags::lone_inline_tag,
        ],
        inlines: &[
            liquid::extension,
            inlines::heading_attributes,
            inlines::attributes,
            inlines::emoji,
            inlines::wiki_link,
            math::dollars,
            math::brackets,
            tags::around_markdown,
            tags::comment,
        ],
        code_holds_pipes: true,
        unescapable: "%&,/;?@^",
        ..COMMON
    },
    check: liquid::check,
    needs_valid_front_matter: true,
    anchors: Anchors {
        slug: slugs::kramdown,
        ids: HeadingIds::Always,
        ids_start_with_letters: true,
        ..GFM.anchors
    },
    site_files: &["_config.yml", "_config.yaml"],
    is_telltale: telltales::is_jekyll,
    ..GFM
};

/// markdown-it, with Vue's components.
pub const VITEPRESS: FlavorDefinition = FlavorDefinition {
    name: "vitepress",
    grammar: FlavorGrammar {
        blocks: &[
            admonitions::colon_fence,
            admonitions::callout,
            admonitions::tab_divider,
            admonitions::foreign,
            blocks::definition,
            blocks::copied_line,
            blocks::code_import,
            blocks::comment_include,
            math::display,
        ],
        inlines: &[
            inlines::heading_attributes,
            inlines::attributes,
            inlines::emoji,
            inlines::wiki_link,
            math::dollars,
            tags::unclosed,
            tags::component,
        ],
        needs_end_tags: true,
        ..COMMON
    },
    needs_valid_front_matter: true,
    anchors: Anchors { slug: slugs::vitepress, ids: HeadingIds::Always, ..GFM.anchors },
    site_files: &[".vitepress"],
    is_telltale: telltales::is_vitepress,
    ..GFM
};

/// Obsidian's notes, in which every line end shows.
pub const OBSIDIAN: FlavorDefinition = FlavorDefinition {
    name: "obsidian",
    grammar: FlavorGrammar {
        blocks: &[
            admonitions::callout,
            admonitions::colon_fence,
            admonitions::foreign,
            math::display,
        ],
        inlines: &[
            inlines::wiki_link,
            inlines::percent_comment,
            inlines::pair,
            inlines::block_id,
            inlines::hashtag,
            inlines::emoji,
            math::dollars,
        ],
        keeps_line_ends: true,
        ..COMMON
    },
    anchors: Anchors { slug: slugs::obsidian, repeat_sign: None, ..GFM.anchors },
    finds_files_by_name: true,
    site_files: &[".obsidian"],
    is_telltale: telltales::is_obsidian,
    ..GFM
};

/// A notebook's cells may be of any flavor, but their anchors are Jupyter's.
pub const JUPYTER_ANCHORS: Anchors =
    Anchors { slug: slugs::jupyter, repeat_sign: None, ..GFM.anchors };
