//! Seeded paragraphs through the whole pipeline.

use super::word::{MAIN, docx};
use super::*;
use crate::document::tests::writers::written_anew;
use fastrand::Rng;
use std::cell::RefCell;
use std::collections::BTreeMap;

const SEEDS: u64 = 150;
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "[the house ]", "[ho]", "[use]", "[*red house]", "[* ]", "[^2]", "[. Open ]", "[{na]", "[me} ]",
    "[&lt;b&gt;]", "[&lt;/b&gt;]", "[门]", "<w:r><w:tab/></w:r>", "«(PAGE)|[1]»", "«(XE a)»",
    "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>", "<w:r><w:footnoteReference/></w:r>",
];
/// `§` stands for more words, and `#` for a new number.
const PAIRS: &[&str] = &[
    "<w:hyperlink>§</w:hyperlink>",
    "<w:sdt><w:sdtContent>§</w:sdtContent></w:sdt>",
    "«(HYPERLINK a)|§»",
    "«(HYPERLINK a)|§<w:smartTag>§»§</w:smartTag>",
    "<w:bookmarkStart w:id='#'/>§<w:bookmarkEnd w:id='#'/>",
    "<w:bookmarkStart w:id='#'/><w:hyperlink>§<w:bookmarkEnd w:id='#'/>§</w:hyperlink>",
    "<w:r><w:pict><w:p>§</w:p></w:pict></w:r>",
];

fn paragraph(rng: &mut Rng, depth: usize) -> String {
    let mut xml = String::new();
    for _ in 0..5 - depth {
        if depth < 2 && rng.usize(..4) == 0 {
            let pair = PAIRS[rng.usize(..PAIRS.len())].replace('#', &rng.u32(..).to_string());
            xml.extend(
                pair.chars().map(|c| if c == '§' { paragraph(rng, depth + 1) } else { c.into() }),
            );
        } else {
            xml += WORDS[rng.usize(..WORDS.len())];
        }
    }
    xml
}

/// Moves and drops words and markers, and adds markup.
fn hostile(seed: u64) -> FakeHost {
    let rng = RefCell::new(Rng::with_seed(seed));
    FakeHost::translating(move |text| {
        let rng = &mut *rng.borrow_mut();
        let mut words: Vec<_> = text.split(' ').chain(["Haus</w:t>&"]).collect();
        let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
        if rng.usize(..5) == 0 {
            words[at] = "";
        } else {
            words.swap(at, other);
        }
        words.join(" ")
    })
}

/// All elements but runs, sorted, after a check that text stands in runs and ranges run forwards.
fn structure(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let (mut names, mut started) = (Vec::new(), Vec::new());
    for node in document.descendants().skip(1) {
        let (name, parent) = (node.tag_name().name(), node.parent().unwrap().tag_name().name());
        let value = node.attributes().next().map_or("", |attribute| attribute.value());
        match name {
            "" => assert!(["t", "instrText", "delText"].contains(&parent), "{xml}"),
            "t" => assert_eq!(parent, "r", "{xml}"),
            "r" => assert!(!["r", "t"].contains(&parent), "{xml}"),
            "rPr" | "b" | "vertAlign" => {}
            _ => names.push(format!("{name} {value}")),
        }
        if name == "bookmarkStart" {
            started.push(value);
        }
        assert!(name != "bookmarkEnd" || started.contains(&value), "{xml}");
    }
    names.sort();
    names
}

#[test]
fn a_hostile_model_loses_no_element_and_adds_none() {
    let mut changed = 0;
    for seed in 0..SEEDS {
        let source = docx(&paragraph(&mut Rng::with_seed(seed), 0));
        let (before, after) =
            (part(&source, MAIN), part(&through(&hostile(seed), &source, "de"), MAIN));
        assert_eq!(structure(&after), structure(&before), "seed {seed}:\n{before}\n{after}");
        changed += u64::from(before != after);
    }
    assert!(changed > SEEDS * 3 / 4, "only {changed} paragraphs changed");
}

#[test]
fn a_paragraph_that_is_written_anew_keeps_its_text_and_its_elements() {
    // A text box that cuts a word steps behind it, so each paragraph's text is taken by itself.
    let text_of = |xml: &str| {
        let document = roxmltree::Document::parse(xml).unwrap();
        let mut paragraphs: BTreeMap<usize, String> = BTreeMap::new();
        for text in document.descendants().filter(|node| node.tag_name().name() == "t") {
            let paragraph = text.ancestors().find(|node| node.tag_name().name() == "p").unwrap();
            *paragraphs.entry(paragraph.range().start).or_default() += text.text().unwrap();
        }
        paragraphs.into_values().collect::<Vec<_>>()
    };
    for seed in 0..SEEDS {
        let source = docx(&paragraph(&mut Rng::with_seed(seed), 0));
        let (package, layout) = Package::open(&source).unwrap();
        let written = package.write(&written_anew(&layout).unwrap(), "en").unwrap();
        let (before, after) = (part(&source, MAIN), part(&written, MAIN));
        assert_eq!(text_of(&after), text_of(&before), "seed {seed}:\n{before}\n{after}");
        assert_eq!(structure(&after), structure(&before), "seed {seed}:\n{before}\n{after}");
    }
}

#[test]
fn a_faithful_model_loses_no_character() {
    let letters_of = |file: &[u8]| {
        let xml = part(file, MAIN).replace('ö', "o");
        let document = roxmltree::Document::parse(&xml).unwrap();
        let texts = document.descendants().filter(|node| node.tag_name().name() == "t");
        let mut letters: Vec<_> = texts.flat_map(|text| text.text().unwrap().chars()).collect();
        letters.iter_mut().for_each(char::make_ascii_lowercase);
        letters.retain(|&c| c != ' ');
        letters.sort_unstable();
        letters
    };
    for seed in 0..SEEDS {
        let source = docx(&paragraph(&mut Rng::with_seed(seed), 0));
        let file = translated(&source, &[("o", "ö")]);
        assert_eq!(letters_of(&file), letters_of(&source), "seed {seed}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_without_a_panic() {
    let whole = docx("[A ][*door]");
    let mut refused = 0;
    for at in (0..whole.len()).step_by(3) {
        let mut file = whole.clone();
        file[at] ^= 0xa5;
        let written = Package::open(&file)
            .and_then(|(package, layout)| package.write(&layout.original(), "de"));
        refused += usize::from(written.is_err());
    }
    assert!(refused > whole.len() / 6, "only {refused} were refused");
}
