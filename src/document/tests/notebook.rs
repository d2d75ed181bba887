use super::Kind::{Markdown, Notebook};
use super::{only_doors_change, sentences, translated};
use crate::document::notebook::readable;
use crate::message::Part;
use serde_json::{Value, json};

fn notebook(markdown: &str) -> String {
    let lines: Vec<_> = markdown.split_inclusive('\n').collect();
    let cells = json!({ "cells": [{ "cell_type": "markdown", "source": lines }], "nbformat": 4 });
    serde_json::to_string_pretty(&cells).unwrap()
}

#[test]
fn only_markdown_cells_change() {
    only_doors_change(
        Notebook,
        &[r##"{"cells": [
          {"source": ["# A door\n", "\n", "`DOOR` \ud83c\udf89 $DOOR$\n", "\n", "A \"door\"\n"], "cell_type": "markdown"},
          {"cell_type": "markdown", "source": "A door\n\n    DOOR", "metadata": {"tags": ["DOOR"]}},
          {"cell_type": "markdown", "source": []},
          {"cell_type": "code", "source": ["# A DOOR"], "outputs": [{"text": ["A DOOR"]}]},
          {"cell_type": "raw", "source": ["A DOOR"]}], "metadata": {"title": "DOOR", "n": 1.50}}"##],
    );
}

#[test]
fn a_cell_is_translated_as_markdown_is_and_keeps_one_string_a_line() {
    let long = "Anyone may open the **red door** of the house and walk in at any time of day,";
    let markdown = format!("> {long}\n> {long}\n> they say.\n\nA door.");
    let phrases = &[("door", "\"Tür\" \\ und Tor"), ("they say", "sagt man")];
    assert_eq!(sentences(Notebook, &notebook(&markdown)), sentences(Markdown, &markdown));
    let written = translated(Notebook, &notebook(&markdown), phrases);
    assert_eq!(written, notebook(&translated(Markdown, &markdown, phrases)));
    assert!(serde_json::from_str::<Value>(&written).is_ok());
}

#[test]
fn a_passage_can_be_read_as_markdown() {
    let layout = Notebook.layout(&notebook("A \"red\"\ndoor")).unwrap();
    let Part::Prose(passage) = &layout.parts[1] else { panic!() };
    assert_eq!(readable(&passage.original), "A \"red\"\ndoor");
}

#[test]
fn what_is_no_notebook_is_refused_with_its_cause() {
    for (text, cause) in [
        ("{\"cells\": [\n<<<<<<< HEAD", "line 2"),
        (r#"{"worksheets": [], "nbformat": 3}"#, "format 4: missing field `cells`"),
        (r#"{"cells": [{"cell_type": "markdown", "source": [1]}]}"#, "Cell 1"),
    ] {
        let message = Notebook.layout(text).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_numbers_that_only_python_writes_are_read_and_kept() {
    let notebook = r#"{"cells": [
        {"cell_type": "code", "source": "\\", "outputs": [{"x": [NaN, -Infinity]}]},
        {"cell_type": "markdown", "source": "A \"NaN\" door to Infinity"}
    ]}"#;
    only_doors_change(Notebook, &[notebook]);
}
