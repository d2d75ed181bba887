use crate::catalog::tree::tests::{read, try_read, try_write};
use crate::catalog::{File, format};

const GO: &str = "go-i18n";
const EXTENSION: &str = "webextension-json";
const FORMATJS: &str = "formatjs-json";

#[test]
fn go_i18n_has_the_same_keys_in_every_layout_and_a_new_file_follows_it() {
    for source in [
        "- id: a.b\n  translation: A\n- id: m\n  translation:\n    one: One\n    other: Many\n",
        "a:\n  b: A\nm:\n  one: One\n  other: Many\n",
        "\"a.b\" = \"A\"\n\n[m]\none = \"One\"\nother = \"Many\"\n",
        "[a.b]\nother = \"A\"\n\n[m]\none = \"One\"\nother = \"Many\"\n",
        r#"{"a.b": {"other": "A"}, "m": {"one": "One", "other": "Many"}}"#,
        r#"[{"id": "a.b", "translation": "A"}, {"id": "m", "translation": {"one": "One", "other": "Many"}}]"#,
    ] {
        let edits = ["a.b=A", "m.one=One", "m.other=Many"];
        assert_eq!(read(GO, source), edits);
        assert_eq!(try_write(GO, "", source, &edits).unwrap(), source);
    }
}

#[test]
fn go_i18n_notes_are_no_texts() {
    let source = "[a]\ndescription = \"A note\"\nhash = \"sha1-0\"\nother = \"A\"\n";
    let [entry] = &try_read(GO, source).unwrap()[..] else { panic!("not one entry") };
    assert_eq!((&*entry.key, entry.description.as_deref()), ("a", Some("A note")));
    assert_eq!(try_write(GO, source, source, &["a"]).unwrap(), "");
}

#[test]
fn each_language_shapes_a_go_i18n_message_in_its_own_way() {
    let source = "a: A\nm:\n  one: One\n  other: Many\n";
    let target = "- id: a\n  translation:\n    one: x\n    other: y\n- id: m\n  translation: z\n";
    let file = |text| File { text, locale: "de", is_source: false };
    let entries = format(GO).unwrap().read_target(file(target), file(source)).unwrap();
    let found: Vec<_> = entries.iter().map(|entry| (&*entry.key, &*entry.value)).collect();
    assert_eq!(found, [("a", "y"), ("m.other", "z")]);
    assert_eq!(
        try_write(GO, target, source, &["a=w", "m.one=v"]).unwrap(),
        target.replace(": y", ": w").replace(": z", ":\n    one: v\n    other: z")
    );
    assert_eq!(
        try_write(GO, "- id: b\n  translation: B\n", source, &["a=A"]).unwrap(),
        "- id: b\n  translation: B\n- id: a\n  translation: A\n"
    );
}

#[test]
fn a_list_item_without_an_id_is_refused_with_its_line() {
    assert_eq!(try_read(GO, "- id: a\n  translation: A\n- translation: B\n").unwrap_err().line, 3);
}

#[test]
fn an_extensions_translation_defines_the_sources_placeholders() {
    let source = r#"{"a": {"message": "$USER$ $N$", "description": "D", "placeholders": {"user": {"content": "$2"}, "n": {"content": "$1"}}}}"#;
    assert_eq!(read(EXTENSION, source), ["a=$USER$ $N$"]);
    assert_eq!(try_write(EXTENSION, "", source, &["a=$USER$ $N$"]).unwrap(), source);
    let old = r#"{"a": {"message": "$USER$", "placeholders": {"USER": {"content": "$1"}}}}"#;
    assert_eq!(
        try_write(EXTENSION, old, source, &["a=$N$ $USER$"]).unwrap(),
        r#"{"a": {"message": "$N$ $USER$", "placeholders": {"USER": {"content": "$2"}, "n": {"content": "$1"}}}}"#
    );
}

#[test]
fn a_compiled_formatjs_target_stays_plain() {
    let source =
        r#"{"a.b": {"defaultMessage": "A", "description": "D"}, "c": {"defaultMessage": "C"}}"#;
    assert_eq!(try_write(FORMATJS, "", source, &["a.b=A", "c=C"]).unwrap(), source);
    assert_eq!(
        try_write(FORMATJS, r#"{"c": "1"}"#, source, &["a.b=2", "c=3"]).unwrap(),
        r#"{"c": "3", "a.b": "2"}"#
    );
}
