//! The formats other than Markdown. In each, a correction stays while the source changes.

use super::site;
use serde_json::json;

#[test]
fn html() {
    let page = "<html lang=\"en\"><h1>Hello</h1><p>Read <b>the rest</b>.</p><img alt=Tree></html>";
    let fixture = site("html", &[("docs/a.html", page)], json!({ "format": "html" }));
    fixture.sync();
    fixture.replace("de/a.html", "Hällo", "Guten Tag");
    fixture.edit(&fixture.key_of("Tree"), "Ein Baum");
    fixture.replace("docs/a.html", "<p>", "<p>Welcome.</p><p>");
    assert_eq!(fixture.sent_by_sync(), ["Welcome."]);
    let expected = "<html lang=\"de\"><h1>Guten Tag</h1><p>Wälcomä.</p><p>Räad <b>thä räst</b>.</p>\
                    <img alt=\"Ein Baum\"></html>";
    assert_eq!(fixture.read("de/a.html"), expected);
    fixture.assert_in_sync();
}

#[test]
fn text() {
    for separator in ["\n\n", "\n"] {
        let page = |lines: &[&str]| lines.join(separator) + "\n";
        let fixture = site(
            "txt",
            &[("docs/a.txt", &page(&["One here.", "Three here."]))],
            json!({ "format": "text" }),
        );
        fixture.sync();
        fixture.replace("de/a.txt", "Onä härä.", "Eins.");
        fixture.write("docs/a.txt", page(&["Three here.", "Seven.", "One here."]));
        assert_eq!(fixture.sent_by_sync(), ["Seven."]);
        assert_eq!(fixture.read("de/a.txt"), page(&["Thrää härä.", "Sävän.", "Eins."]));
    }
}

#[test]
fn notebook() {
    let notebook = |cells: &[&[&str]]| {
        let cell = |lines| json!({ "cell_type": "markdown", "metadata": {}, "source": lines });
        format!(
            "{:#}\n",
            json!({ "cells": cells.iter().map(cell).collect::<Vec<_>>(), "nbformat": 4 })
        )
    };
    let first: &[&str] = &["# Hello\n", "\n", "Read the rest."];
    let fixture =
        site("ipynb", &[("docs/a.ipynb", &notebook(&[first]))], json!({ "format": "notebook" }));
    fixture.sync();
    fixture.edit(&fixture.key_of("Read"), "Lies \"weiter\".");
    fixture.write("docs/a.ipynb", notebook(&[&["Welcome."], first]));
    assert_eq!(fixture.sent_by_sync(), ["Welcome."]);
    let expected = notebook(&[&["Wälcomä."], &["# Hällo\n", "\n", "Lies \"weiter\"."]]);
    assert_eq!(fixture.read("de/a.ipynb"), expected);
}

#[test]
fn subtitles() {
    let cues = |first_second: usize, texts: &[&str]| -> String {
        let cue = |(index, text): (usize, &&str)| {
            let second = first_second + index;
            format!("{}\n00:00:0{second},000 --> 00:00:0{second},990\n{text}\n\n", index + 1)
        };
        texts.iter().enumerate().map(cue).collect()
    };
    let source = cues(1, &["I have never", "seen this film before.", "Goodbye."]);
    let fixture = site("srt", &[("docs/a.srt", &source)], json!({ "format": "subtitles" }));
    assert_eq!(fixture.sent_by_sync(), ["I have never seen this film before.", "Goodbye."]);
    fixture.replace("de/a.srt", "Goodbyä.", "Tschüss.");
    fixture.write(
        "docs/a.srt",
        cues(2, &["Hello.", "I have never", "seen this play before.", "Goodbye."]),
    );
    assert_eq!(fixture.sent_by_sync(), ["Hello.", "I have never seen this play before."]);
    let expected = cues(2, &["Hällo.", "I havä nävär", "sään this play bäforä.", "Tschüss."]);
    assert_eq!(fixture.read("de/a.srt"), expected);
}

#[test]
fn a_page_without_prose_is_copied_and_kept_up_to_date() {
    let fixture = super::synced("```\nold\n```\n");
    fixture.replace(super::SOURCE, "old", "new");
    fixture.sync_offline();
    assert_eq!(fixture.read(super::TARGET), "```\nnew\n```\n");
}
