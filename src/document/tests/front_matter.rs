use super::{Kind, Options, Phrases, only_doors_change_with, translated_with};
use crate::document::USUAL_FRONT_MATTER;

fn usual() -> Options {
    let fields = USUAL_FRONT_MATTER.iter().chain(&["keywords", "hero.actions.text"]);
    Options { flavor: None, front_matter: fields.map(ToString::to_string).collect() }
}

#[test]
fn only_the_chosen_fields_change() {
    only_doors_change_with(
        Kind::Markdown,
        &[
            "---\ntitle: A door # DOOR\nslug: DOOR\nsidebar:\n  label: 'A door'\n  title: DOOR\n---\nA door",
            "\u{feff}---\r\n# é\r\ndescription: >-\r\n  A door\r\n\r\nkeywords: [A door, \"A door\"]\r\n---\r\n",
            "---\ndescription: |\n  A door.\n  Next door.\nhero:\n  actions:\n    - text: A door\n      link: DOOR\n---",
            "---\ntitle:\ndescription: &a A door\nlinktitle: *a\nDOOR: DOOR\n---",
            "+++\ntitle = \"A door\"\nslug = 'DOOR'\nkeywords = ['A door']\n[sidebar]\nlabel = 'A door'\n+++\n",
            "{\n  \"title\": \"A door\",\n  \"slug\": \"DOOR\"\n}\n\nA door",
        ],
        &usual(),
    );
    only_doors_change_with(
        Kind::Html,
        &["---\ntitle: A door\nlayout: DOOR\n---\n<p>A door"],
        &usual(),
    );
}

#[test]
fn a_value_is_quoted_when_its_new_words_need_it() {
    let cases: [(&str, Phrases, &str); 7] = [
        ("title: A door", &[("A door", "Tür: rot")], "title: \"Tür: rot\""),
        ("title: A door", &[("A door", "No")], "title: \"No\""),
        ("title: A door", &[("A door", "\"Tür\" da")], "title: \"\\\"Tür\\\" da\""),
        ("title: 'A door'", &[("A door", "L'huis")], "title: 'L''huis'"),
        ("keywords: [A door]", &[("A door", "Tür, Tor")], "keywords: [\"Tür, Tor\"]"),
        ("title: A\n  door", &[("door", "Tür")], "title: A Tür"),
        ("title = 'A door'", &[("A door", "L'huis")], "title = \"L'huis\""),
    ];
    for (source, answer, expected) in cases {
        let fence = if source.contains('=') { "+++" } else { "---" };
        let page = |fields: &str| format!("{fence}\n{fields}\n{fence}\n");
        assert_eq!(
            translated_with(Kind::Markdown, &page(source), answer, &usual()),
            page(expected)
        );
    }
}

#[test]
fn fields_that_cannot_be_read_fail_with_their_line() {
    let error = Kind::Markdown.read("---\na: b\ntitle: c: d\n---\n", &usual()).err().unwrap();
    assert_eq!(error.line(), Some(3));
}
