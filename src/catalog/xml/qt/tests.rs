use super::QtLinguist;
use crate::catalog::xml::tests::{Fixture, pairs};
use crate::catalog::{File, Format, Mark};

const QT: QtLinguist = QtLinguist { reads_sources: false };
const SAMPLE: Fixture = Fixture(&QT, include_str!("../samples/qt-ts.txt"));
const SERVE: &str = "RecipeBox\u{e000}Serve\u{e000}a dish";

fn in_recipe_box(messages: &str) -> String {
    format!(
        "<TS language=\"de\">\n<context>\n    <name>RecipeBox</name>{messages}\n</context>\n</TS>\n"
    )
}

fn serve(translation: &str) -> String {
    in_recipe_box(&format!(
        "\n    <message>\n        <source>Serve</source>\n        <comment>a dish</comment>\n        {translation}\n    </message>"
    ))
}

#[test]
fn a_sources_finished_translation_is_its_wording() {
    assert_eq!(
        pairs(&SAMPLE.source()),
        [
            ("RecipeBox\u{e000}&Open \"%1\"", "&Open \"%1\""),
            (SERVE, "Serve"),
            ("RecipeBox\u{e000}%n recipe(s)[0]", "%n recipe"),
            ("RecipeBox\u{e000}%n recipe(s)[1]", "%n recipes"),
            ("RecipeBox\u{e000}Serve", "Serve"),
            ("Timer\u{e000}%n minute(s) \\[left][0]", "%n minute(s) [left]"),
            ("timer-stop", "Stop the timer"),
        ]
    );
}

#[test]
fn a_new_file_has_the_sources_messages_and_none_of_its_translations() {
    let new = SAMPLE.write("", &[(SERVE, Some("Servieren"))]);
    assert!(new.contains("language=\"de\"") && !new.contains("Print"), "{new}");
    let entries = SAMPLE.read(&new);
    let texts: Vec<&str> = entries.iter().map(|entry| entry.text()).collect();
    assert_eq!(texts, ["", "Servieren", "", "", "", "", "", ""]);
}

#[test]
fn a_message_that_the_target_lacks_is_copied_into_its_context() {
    let written = SAMPLE.write(&in_recipe_box(""), &[(SERVE, Some("It's"))]);
    assert_eq!(written, serve("<translation>It&apos;s</translation>"));
}

#[test]
fn an_unfinished_or_vanished_text_is_seen_but_does_not_count() {
    for state in ["unfinished", "vanished"] {
        let target = serve(&format!("<translation type=\"{state}\">Alt</translation>"));
        let file = |text| File { text, locale: "de", is_source: false };
        let [entry] = &QT.read_target(file(&target), file(SAMPLE.1)).unwrap()[..] else {
            panic!("{state}")
        };
        assert_eq!((&*entry.value, entry.text(), entry.mark), ("", "Alt", Some(Mark::Fuzzy)));
        assert_eq!(
            SAMPLE.write(&target, &[(SERVE, Some("Neu"))]),
            serve("<translation>Neu</translation>")
        );
    }
}

#[test]
fn only_the_first_length_variant_is_the_entry() {
    let target = serve(
        "<translation variants=\"yes\"><lengthvariant>Lang</lengthvariant><lengthvariant>K</lengthvariant></translation>",
    );
    assert_eq!(SAMPLE.write(&target, &[(SERVE, Some("Neu"))]), target.replace("Lang<", "Neu<"));
}

#[test]
fn a_plural_is_unfinished_until_it_has_every_form() {
    let key = |index| format!("RecipeBox\u{e000}%n recipe(s)[{index}]");
    let begun = SAMPLE.write(&in_recipe_box(""), &[(&key(0), Some("a"))]);
    assert!(begun.contains("unfinished\""), "{begun}");
    assert_eq!(pairs(&SAMPLE.read(&begun)), [(&*key(0), "a"), (&*key(1), "")]);
    assert!(!SAMPLE.write(&begun, &[(&key(1), Some("b"))]).contains("unfinished"));
    assert!(SAMPLE.refusal(&begun, &key(2), "c").contains("2 numerus forms"));
}
