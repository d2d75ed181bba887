use super::{Flavor, Kind, Options, flavored};
use crate::document::{Site, Translated, declare_language};
use crate::message::Part;

/// The files of the project that are no pages.
const FILES: [&str; 3] = ["docs/LICENSE", "docs/own.png", "de/own.png"];

struct Pair {
    path: &'static str,
    source: &'static str,
    translation: String,
}

fn page(path: &'static str, source: &'static str) -> Pair {
    Pair { path, source, translation: source.replace("# Red door", "# Rote Tür") }
}

fn kept_once(kind: Kind, options: &Options, pattern: &str, pages: &[Pair]) -> Vec<String> {
    let paths = |page: &Pair| {
        [format!("docs/{}", page.path), pattern.replace('*', page.path.trim_end_matches(".md"))]
    };
    let paths: Vec<_> = pages.iter().map(paths).collect();
    let translated: Vec<_> = pages
        .iter()
        .zip(&paths)
        .map(|(page, [source_path, target_path])| Translated {
            source_path,
            target_path,
            flavor: options.flavor,
            source: page.source,
            translation: &page.translation,
        })
        .collect();
    let mut site = Site::new(kind);
    for page in &translated {
        site.add(page);
    }
    // Other pages link to the ids that a page is written with.
    for page in &translated {
        let translation = &site.keep_links(page, &|path| FILES.contains(&path));
        site.add(&Translated { translation, ..*page });
    }
    translated.iter().map(|page| site.keep_links(page, &|path| FILES.contains(&path))).collect()
}

/// The pages with their links kept. Asserts that this is stable, and leaves the passages lined up.
#[track_caller]
fn kept(flavor: Flavor, pattern: &str, pages: &[Pair]) -> Vec<String> {
    let options = flavored(flavor);
    let texts = kept_once(Kind::Markdown, &options, pattern, pages);
    let again: Vec<_> = pages
        .iter()
        .zip(&texts)
        .map(|(page, text)| Pair { translation: text.clone(), ..*page })
        .collect();
    assert_eq!(kept_once(Kind::Markdown, &options, pattern, &again), texts);
    let passages = |text: &str| {
        let parts = Kind::Markdown.read(text, &options).unwrap().layout.parts;
        parts.iter().filter(|part| matches!(part, Part::Prose(_))).count()
    };
    for page in &again {
        assert_eq!(passages(&page.translation), passages(page.source));
    }
    texts
}

#[test]
fn a_heading_keeps_its_anchor_where_the_flavor_reads_ids() {
    for (flavor, source, expected) in [
        (
            Flavor::Hugo,
            "# Red door\n# Red door\n[a](#red-door)",
            "# Rote Tür {#red-door}\n# Rote Tür {#red-door-1}\n[a](#red-door)",
        ),
        (
            Flavor::Hugo,
            "\u{feff}# Red door {.a}\r\n# Red door {#b}",
            "\u{feff}# Rote Tür {.a #red-door}\r\n# Rote Tür {#b}",
        ),
        (
            Flavor::Jekyll,
            "# Red door\n{: #a}\n\n# Red door?",
            "# Rote Tür\n{: #a}\n\n# Rote Tür? {#red-door}",
        ),
        (Flavor::Vitepress, "# Red door: `a.b`", "# Rote Tür: `a.b` {#red-door-a-b}"),
        (
            Flavor::Mkdocs,
            "# Red door\n# Red door\n[a](b){ .c }",
            "# Rote Tür { #red-door }\n# Rote Tür { #red-door_1 }\n[a](b){ .c }",
        ),
        (Flavor::Mdx, "# Red door\n# A {#b}", "# Rote Tür {#red-door}\n# A {#b}"),
    ] {
        assert_eq!(kept(flavor, "de/*.md", &[page("a.md", source)]), [expected]);
    }
}

#[test]
fn elsewhere_the_links_are_rewritten_by_the_flavors_own_rule() {
    for (flavor, source, expected) in [
        (
            Flavor::Gfm,
            "# Red door\n# Red door\n[a](#red-door-1) `[a](#red-door)`",
            "# Rote Tür\n# Rote Tür\n[a](#rote-tür-1) `[a](#red-door)`",
        ),
        (Flavor::Mkdocs, "# Red door\n\n[a]: #red-door", "# Rote Tür\n\n[a]: #rote-tur"),
        (
            Flavor::Mdx,
            "# Red door\n<a href=\"#red-door\">a</a>",
            "# Rote Tür\n<a href=\"#rote-tür\">a</a>",
        ),
        (Flavor::Hugo, "# Red door #\n[a](#red-door)", "# Rote Tür #\n[a](#rote-tür)"),
        (
            Flavor::Obsidian,
            "# Red door\n[[#red door|a]] [b](#Red%20door)",
            "# Rote Tür\n[[#Rote Tür|a]] [b](#Rote%20Tür)",
        ),
    ] {
        assert_eq!(kept(flavor, "de/*.md", &[page("a.md", source)]), [expected]);
    }
}

#[test]
fn links_in_titles_and_to_nested_headings_are_kept_too() {
    let source = "# Red door\n## Red door 2\n> [!tip] [[#Red door#Red door 2]] [[#^red-door]] [[#^Red door]]";
    let expected = source.replace("# Red door", "# Rote Tür").replace("#Red door", "#Rote Tür");
    assert_eq!(kept(Flavor::Obsidian, "de/*.md", &[page("a.md", source)]), [expected]);
}

#[test]
fn links_between_pages_lead_to_the_translations() {
    let pages = [
        page("a.md", "[a](b/c.md#red-door) [b](./b/c#red-door) [c](d.md#e)"),
        page("b/c.md", "# Red door"),
    ];
    assert_eq!(
        kept(Flavor::Gfm, "de/*.md", &pages)[0],
        "[a](b/c.md#rote-tür) [b](./b/c#rote-tür) [c](d.md#e)"
    );
    assert_eq!(
        kept(Flavor::Gfm, "docs/*.de.md", &pages)[0],
        "[a](b/c.de.md#rote-tür) [b](./b/c#red-door) [c](d.md#e)"
    );
    let pages = [page("a.md", "[[c#Red door]]"), page("b/c.md", "# Red door")];
    assert_eq!(kept(Flavor::Obsidian, "de/*.md", &pages)[0], "[[c#Rote Tür]]");
    assert_eq!(kept(Flavor::Obsidian, "docs/*.de.md", &pages)[0], "[[c.de#Rote Tür]]");
}

#[test]
fn a_link_from_the_root_of_an_mdx_site_works_in_both_languages() {
    let pages = [page("a.md", "[a](/docs/b#red-door)"), page("b.md", "A\n\n# Red door")];
    assert_eq!(
        kept(Flavor::Mdx, "de/*.md", &pages),
        ["[a](/docs/b#red-door)", "A\n\n<a id=\"red-door\"></a>\n\n# Rote Tür"]
    );
}

#[test]
fn relative_links_still_lead_to_their_files() {
    for (flavor, source, expected) in [
        (
            Flavor::Gfm,
            "![a](i/a%20b.png 'c') [d](LICENSE) ![e](own.png) [f](/g.png) [h](https://i.org/j.png)",
            "![a](../docs/i/a%20b.png 'c') [d](../docs/LICENSE) ![e](own.png) [f](/g.png) [h](https://i.org/j.png)",
        ),
        (
            Flavor::Gfm,
            "<img src=\"a.png\" srcset=\"b.png 2x\">\n\n```\n{{#include c.rs:2}}\n```",
            "<img src=\"../docs/a.png\" srcset=\"../docs/b.png 2x\">\n\n```\n{{#include ../docs/c.rs:2}}\n```",
        ),
        (
            Flavor::Mdx,
            "import A from './A'\nimport B from '@site/B'\n\n<img src={require('./c.png').default} />",
            "import A from '../docs/A'\nimport B from '@site/B'\n\n<img src={require('../docs/c.png').default} />",
        ),
        (Flavor::Myst, "```{figure} a.png\n```", "```{figure} ../docs/a.png\n```"),
        (Flavor::Obsidian, "![a](a.png) [b](LICENSE)", "![a](a.png) [b](../docs/LICENSE)"),
        (Flavor::Hugo, "![a](a.png)", "![a](a.png)"),
    ] {
        assert_eq!(kept(flavor, "de/*.md", &[page("a.md", source)]), [expected]);
    }
    let html = [page("a.html", "<link href=a.css><a href='a.html#b'>c</a>")];
    assert_eq!(
        kept_once(Kind::Html, &Options::default(), "de/*", &html),
        ["<link href=../docs/a.css><a href='a.html#b'>c</a>"]
    );
}

#[test]
fn a_notebooks_links_are_kept_by_jupyters_rule() {
    let source = r##"{"cells": [{"cell_type": "markdown", "source": ["# Red door\n", "[a](#Red-door) ![b](b.png)"]}]}"##;
    let expected = source
        .replace("Red door", "Rote Tür")
        .replace("Red-door", "Rote-Tür")
        .replace("b.png", "../docs/b.png");
    assert_eq!(
        kept_once(Kind::Notebook, &Options::default(), "de/*", &[page("a.ipynb", source)]),
        [expected]
    );
}

#[test]
fn a_reworded_heading_mends_old_links_and_a_persons_link_stays() {
    let source = "# Red door\n[a](#red-door) [b](#red-door) ![c](c.png)";
    let translation =
        "# Rotes Tor\n![c](mine.png) [b](#rote-tür) [a](https://a.de) [d](#red-door)".into();
    assert_eq!(
        kept(Flavor::Gfm, "de/*.md", &[Pair { path: "a.md", source, translation }]),
        ["# Rotes Tor\n![c](mine.png) [b](#rotes-tor) [a](https://a.de) [d](#rotes-tor)"]
    );
}

#[test]
fn lang_and_dir_follow_the_locale() {
    for (html, locale, expected) in [
        (
            "<!doctype html><html lang=\"en\"><p lang=en>",
            "ar",
            "<!doctype html><html lang=\"ar\" dir=\"rtl\"><p lang=en>",
        ),
        (
            "<HTML dir='rtl' lang=he xml:lang='he'>",
            "pt_BR",
            "<HTML dir='ltr' lang=pt-BR xml:lang='pt-BR'>",
        ),
        ("<html>", "de", "<html lang=\"de\">"),
        ("<html lang=\"{{ page.lang }}\">", "de", "<html lang=\"{{ page.lang }}\">"),
        ("<p>A part of a page", "fa", "<p>A part of a page"),
    ] {
        assert_eq!(declare_language(html, locale), expected);
    }
}
