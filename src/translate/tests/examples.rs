//! Wording that follows the project's own translations.

use super::*;
use crate::message::plain_text_layout;
use crate::runtime::Call;
use crate::translate::{Examples, Glossary, Job, SavedAnswers, Translator};

fn translate_like(host: &FakeHost, locale: &str, pairs: &[(&str, &str)], text: &str) -> String {
    let settings = settings(&[]);
    let mut translator = Translator::new(Call::new(host, &settings));
    let pairs = pairs.iter().map(|&(source, target)| (source.into(), target.into()));
    translator.set_examples(Some(Examples::new(pairs).into()));
    let glossary = Glossary::default();
    let job = Job { source: Some("en"), target: locale, glossary: &glossary, alternatives: 0 };
    translator.translate(&job, &[plain_text_layout(text)]).into_whole().unwrap().0.text
}

#[test]
fn the_alternative_in_the_projects_words_is_chosen() {
    let host = phrase_book(&[
        (
            "Open requests of X0X",
            &["Offene Forderungen von X0X", "Offene Anfragen", "Offene Anfragen von X0X"],
        ),
        ("Close the window", &["Das Fenster schließen", "Fenster", "Das Fenster ganz schließen"]),
        ("Admin", &["Verwaltung", "Admin"]),
        ("Export", &["Export", "Ausfuhr", "Exportieren"]),
        ("Slack", &["Slack", "Knack"]),
        ("Home.", &["Home.", "Heim.", "Startseite."]),
    ]);
    let pairs = [
        ("New request", "Neue Anfrage"),
        ("Ask the admin", "Den Admin fragen"),
        ("Go home", "Zur Startseite"),
        ("Export all", "Alle exportieren"),
    ];
    for (text, expected) in [
        ("Open requests of {name}", "Offene Anfragen von {name}"),
        ("Close the window", "Das Fenster schließen"),
        ("Admin", "Admin"),
        ("Export", "Exportieren"),
        ("Slack", "Slack"),
        ("Home", "Startseite"),
    ] {
        assert_eq!(translate_like(&host, "de", &pairs, text), expected);
    }
}

#[test]
fn a_project_without_translations_asks_for_no_alternatives() {
    let host = FakeHost::translating(accents);
    translate_like(&host, "de", &[], "Close the window");
    assert_eq!(host.seen.borrow()[0].body.get("alternatives"), None);
}

#[test]
fn a_near_match_is_adapted_and_nothing_is_sent() {
    let pairs = [
        ("Move {a} to {b}", "Do {b} przenieś {a}"),
        ("Keep 2 files", "Zachowaj 2 pliki"),
        ("&Export as PDF...", "&Eksportuj jako PDF..."),
        ("Delete {name}", "Usuń"),
    ];
    let host = FakeHost::translating(accents);
    for (text, expected) in [
        ("Move {file} to {folder}:", "Do {folder} przenieś {file}:"),
        ("Keep 2 Files", "Zachowaj 2 pliki"),
        ("Export as CSV", "Eksportuj jako CSV"),
    ] {
        assert_eq!(translate_like(&host, "pl", &pairs, text), expected);
    }
    assert_eq!(host.texts_sent(), [""; 0]);
    for text in ["Keep 5 files", "Keep 2 files?", "Delete {user}"] {
        assert_eq!(
            translate_like(&host, "pl", &pairs, text),
            accents(text).replace("{usér}", "{user}")
        );
    }
}

#[test]
fn saved_answers_are_not_asked_for_again() {
    let (host, settings) = (FakeHost::translating(accents), settings(&[]));
    let glossary = Glossary::default();
    let job = Job { source: Some("en"), target: "fr", glossary: &glossary, alternatives: 0 };
    let mut saved = serde_json::to_string(&SavedAnswers::default()).unwrap();
    for (text, expected) in [("One", "Oné"), ("One\nThree", "Oné\nThréé")] {
        let mut answers = serde_json::from_str(&saved).unwrap();
        let mut translator = Translator::new(Call::new(&host, &settings));
        let outcome = translator.translate_resuming(&job, &[plain_text_layout(text)], &mut answers);
        assert_eq!(outcome.into_whole().unwrap().0.text, expected);
        saved = serde_json::to_string(&answers).unwrap();
    }
    assert_eq!(host.texts_sent(), ["One", "Three"]);
}
