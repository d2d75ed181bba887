//! Seeded pages that mix the syntax of all flavors.

use super::properties::hostile;
use super::{Flavor, Kind::Markdown, Options, through_with};
use crate::document::{Site, Translated};
use crate::message::{Layout, Part};
use fastrand::Rng;

const SEEDS: u64 = 32;

#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "§\n§\n\n", "# §\n\n", "- §\n\n    §\n\n", "!!! note \"A door\"\n\n    §\n\n", "§\n: §\n\n",
    ":::tip[A door]\n§\n:::\n\n", "```{note} A door\n:class: a\n§\n```\n\n", "> [!note] A door\n> §\n\n",
    "<Tab label=\"A door\">\n  §\n</Tab>\n\n", "<div markdown=\"1\">\n§\n</div>\n\n", "$$\na\n$$\n\n",
    "| § |\n|-|\n| § |\n\n",
];
#[rustfmt::skip]
const INLINES: &[&str] = &[
    "the door", "is red", "**a house**", "[a key](b.md#c)", "`a`", ":smile:", "$a$", "[[a|a door]]",
    "==red==", "<B>a door</B>", "{ref}`a door <b>`", "{{ a }}", "![a door](b.png)",
];
#[rustfmt::skip]
const DEBRIS: &[&str] = &[
    "{", "}", "{{<", ">}}", "{%", "%}", "<", ">", "</B>", "\"", "`", "```", ":::", "$", "\\", "\n", "\r",
    "\t", "    ", "é", "门", "[[", "]]", "](", "%%", "---\n", "import ", ":a: ", "{#a}", "<!--",
];

fn page(rng: &mut Rng) -> String {
    let pattern: String = (0..3).map(|_| BLOCKS[rng.usize(..BLOCKS.len())]).collect();
    let mut phrase = || {
        format!(
            "Open {} and {} now",
            INLINES[rng.usize(..INLINES.len())],
            INLINES[rng.usize(..INLINES.len())]
        )
    };
    pattern.chars().map(|c| if c == '§' { phrase() } else { c.into() }).collect()
}

fn all_options() -> impl Iterator<Item = Options> {
    let flavors = Flavor::NAMES.into_iter().map(Flavor::named).chain([None]);
    flavors.map(|flavor| Options { flavor, front_matter: vec!["title".into()] })
}

/// All that is not prose.
fn copied(layout: &Layout) -> Vec<&str> {
    let bytes = layout.parts.iter().map(|part| match part {
        Part::Copied(bytes) => bytes.as_str(),
        Part::Prose(_) => "",
    });
    bytes.collect()
}

#[test]
fn a_translation_lines_up_with_its_source_whatever_the_model_says() {
    for options in all_options() {
        let mut changed = 0;
        for seed in 0..SEEDS / 4 {
            let text = page(&mut Rng::with_seed(seed));
            let source = Markdown.read(&text, &options).unwrap().layout;
            let translation = through_with(&hostile(seed), Markdown, &text, &options);
            let context = format!("{options:?}, seed {seed}:\n{text}\n{translation}");
            changed += u64::from(translation != text);
            let translated = Markdown.read(&translation, &options).expect(&context).layout;
            assert_eq!(copied(&translated), copied(&source), "{context}");
        }
        assert!(changed > SEEDS / 8, "{options:?}: only {changed} pages changed");
    }
}

#[test]
fn a_page_full_of_debris_is_refused_or_keeps_its_bytes() {
    for options in all_options() {
        for seed in 0..SEEDS {
            let rng = &mut Rng::with_seed(seed);
            let mut text = page(rng);
            for _ in 0..rng.usize(1..12) {
                let at = text.floor_char_boundary(rng.usize(..=text.len()));
                text.insert_str(at, DEBRIS[rng.usize(..DEBRIS.len())]);
            }
            match Markdown.read(&text, &options) {
                Ok(read) => assert_eq!(read.layout.original(), text),
                Err(error) => assert!(error.line().is_some() && options.flavor.is_some(), "{text}"),
            }
            let beside = Translated {
                source_path: "a.md",
                target_path: "a.de.md",
                flavor: options.flavor,
                source: &text,
                translation: &text,
            };
            let mut site = Site::new(Markdown);
            site.add(&beside);
            assert!(site.keep_links(&beside, &|_| false).len() >= text.len(), "{text}");
        }
    }
}
