//! The second try after an echo, and the names that it must leave alone.

use super::*;

#[test]
fn an_echo_is_asked_again_as_a_sentence_with_alternatives() {
    let host = phrase_book(&[
        (
            "Add account to list.",
            &["Add account to list.", "Add Konto zur Liste.", "Konto hinzufügen."],
        ),
        ("Movie Genres.", &["Movie Genres.", "Filmgenres.", "Film Genres.", "Movie-Genres."]),
        ("Sold.", &["Sold.", "Verkauft."]),
        ("Blocked users.", &["Gesperrte Benutzer."]),
        ("Release date.", &["Erscheinungsdatum."]),
        ("Send SMS now.", &["Send SMS now.", "Jetzt funken.", "Jetzt SMS schicken."]),
    ]);
    for (text, expected) in [
        ("Add account to list", "Konto hinzufügen"),
        ("Movie Genres", "Filmgenres"),
        ("Sold.", "Verkauft."),
        ("Blocked users:", "Gesperrte Benutzer:"),
        ("BLOCKED USERS", "GESPERRTE BENUTZER"),
        ("Release Date", "Erscheinungsdatum"),
        ("Send SMS now", "Jetzt SMS schicken"),
    ] {
        let result = translate(&host, text);
        assert_eq!((result["translatedText"].as_str(), codes(&result)), (Some(expected), vec![]));
    }
}

#[test]
fn a_word_that_resembles_the_source_does_not_count_as_untranslated() {
    let host = phrase_book(&[
        (
            "Add account to list.",
            &["Add account to list.", "Konto zur Liste hinzufügen.", "Account hinzufügen."],
        ),
        ("Save a note.", &["Save a note.", "Eine Notiz ablegen.", "Speichern."]),
        ("Open the list.", &["Open the list.", "打开list.", "打开列表."]),
    ]);
    for (text, expected) in [
        ("Add account to list", "Konto zur Liste hinzufügen"),
        ("Save a note", "Eine Notiz ablegen"),
        ("Open the list", "打开列表"),
    ] {
        assert_eq!(translate(&host, text)["translatedText"], expected);
    }
}

#[test]
fn names_and_acronyms_stay() {
    let host = phrase_book(&[
        ("Slack.", &["Slack.", "Schwäche.", "Knack."]),
        ("John Smith.", &["John Smith.", "Johannes Smith.", "Herr John Smith.", "John Smith:."]),
        ("John smith.", &["John Schmied."]),
    ]);
    for name in ["Slack", "John Smith", "SMS"] {
        assert_eq!(translate(&host, name)["translatedText"], name);
    }
    assert_eq!(host.texts_sent(), ["Slack", "Slack.", "John Smith", "John Smith.", "SMS"]);
}

#[test]
fn one_language_gets_no_second_try() {
    let host = FakeHost::echoing();
    call(&host, "translate", json!({ "q": "Add an account", "target": "en" })).unwrap();
    assert_eq!(host.texts_sent(), ["Add an account"]);
}

#[test]
fn an_instance_without_alternatives_still_gets_a_second_try() {
    for refusal in ["alternatives parameter must be <= 0", "unknown field"] {
        let host = FakeHost::new(move |seen| match seen.body.get("alternatives") {
            Some(_) => answer(400, json!({ "error": refusal })),
            None => seen.answered_by(|text| text.replace("Blocked users.", "Gesperrte Nutzer.")),
        });
        assert_eq!(translate(&host, "Blocked users")["translatedText"], "Gesperrte Nutzer");
    }
}
