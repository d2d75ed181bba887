//! An echo through the writers. The pipeline copies a passage that comes back unchanged, so here
//! each one is handed to its writer with its own words and tokens.

use super::properties::{KINDS, SEEDS, document};
use super::structure::Structure;
use super::{Flavor, Kind, Options};
use crate::message::{Inline, Layout, Part, Passage, Piece};
use fastrand::Rng;

/// The text of `layout`, with no passage copied. `None` if a writer refuses its own words.
pub fn written_anew(layout: &Layout) -> Option<String> {
    let write = |part: &Part| match part {
        Part::Copied(bytes) => Some(bytes.clone()),
        Part::Prose(passage) => passage.place.write(&own_pieces(passage)?),
    };
    layout.parts.iter().map(write).collect()
}

fn own_pieces(passage: &Passage) -> Option<Vec<Piece>> {
    let piece = |(index, inline): (usize, &Inline)| match inline {
        Inline::Text(words) => Some(Piece::Text(words.clone())),
        Inline::Token(token) => {
            Some(Piece::Token { index, role: token.role, bytes: written_anew(&token.content)? })
        }
    };
    passage.inlines.iter().enumerate().map(piece).collect()
}

/// The characters of all the prose in `layout`, in order and without the white space.
pub fn prose_of(layout: &Layout) -> String {
    let mut prose = String::new();
    for part in &layout.parts {
        let Part::Prose(passage) = part else { continue };
        for inline in &passage.inlines {
            match inline {
                Inline::Text(words) => prose.extend(words.split_whitespace()),
                Inline::Token(token) => prose += &prose_of(&token.content),
            }
        }
    }
    prose
}

#[track_caller]
fn assert_same_bytes(kind: Kind, flavor: Option<Flavor>, text: &str) {
    let options = Options { flavor, front_matter: vec!["title".into(), "description".into()] };
    let layout = kind.read(text, &options).unwrap().layout;
    assert!(prose_of(&layout).contains("door"), "{text}");
    assert_eq!(written_anew(&layout).as_deref(), Some(text));
}

#[test]
fn each_kind_of_document_is_written_as_it_was() {
    for (kind, text) in [
        (Kind::TextFile, "Open the door.\n\n- A <red> door & key\n"),
        (Kind::Html, "<p>A <b>red</b> door &amp; key <img alt='The door&#39;s key'></p>"),
        (
            Kind::Markdown,
            "# A *door*\n\n> [A \\* door](a \"Its key\") `b`\n\n| A \\| door |\n|-|\n",
        ),
        (Kind::Markdown, "---\ntitle: 'The door''s key'\ndescription: >\n  A red door\n---\n"),
        (Kind::Markdown, "+++\ntitle = \"A \\\"red\\\" door\"\n+++\n"),
        (Kind::Srt, "1\n00:00:01,000 --> 00:00:02,000\n<i>Open the door,</i>\nand walk in.\n"),
        (Kind::WebVtt, "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>A door &amp; key.\n"),
        (
            Kind::SubStation,
            "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,A {\\i1}red{\\i0} door.\n",
        ),
        (Kind::Notebook, r#"{"cells": [{"cell_type": "markdown", "source": ["A \"red\" door"]}]}"#),
    ] {
        assert_same_bytes(kind, None, text);
    }
}

#[test]
fn each_flavor_is_written_as_it_was() {
    for (flavor, text) in [
        (Flavor::Gfm, "> [!note] A door\n> A ~~red~~ door\n"),
        (Flavor::Mdx, "<Tab label=\"A door\">\n  A {name} \\{ door\n</Tab>\n"),
        (Flavor::Mkdocs, "!!! note \"A door\"\n\n    A ==red== door ++ctrl+s++\n"),
        (Flavor::Myst, "```{figure} a.png\n:alt: A door\n\nSee {ref}`the door <a>` now\n```\n"),
        (Flavor::Hugo, "{{< figure caption=\"A \\\"red\\\" door\" >}}\n"),
        (Flavor::Jekyll, "{% include note.html content='A door' %}\n\nA {{ color }} door\n"),
        (Flavor::Vitepress, "::: tip A door\nA <Badge text=\"red\" /> door\n:::\n"),
        (Flavor::Obsidian, "See [[Page|the door]] now\nand #tag too\n"),
    ] {
        assert_same_bytes(Kind::Markdown, Some(flavor), text);
    }
}

/// Lines may be wrapped elsewhere, and signs may be escaped otherwise.
#[test]
fn a_seeded_document_keeps_its_prose_and_its_structure() {
    for kind in KINDS {
        for seed in 0..SEEDS {
            let text = document(&mut Rng::with_seed(seed), kind);
            let context = format!("{kind:?}, seed {seed}:\n{text}");
            let source = kind.layout(&text).unwrap();
            let written = written_anew(&source).expect(&context);
            let context = format!("{context}\n{written}");
            assert_eq!(prose_of(&kind.layout(&written).unwrap()), prose_of(&source), "{context}");
            assert_eq!(Structure::of(kind, &written), Structure::of(kind, &text), "{context}");
        }
    }
}
