use super::date_pattern::is_date_pattern;
use crate::catalog::{CatalogError, Edit, Entry, File, Plural, format};

const I18NEXT: &str = "i18next-json";
const NGX: &str = "ngx-translate-json";

pub fn try_read(id: &str, text: &str) -> Result<Vec<Entry>, CatalogError> {
    format(id).unwrap().read(File { text, locale: "en", is_source: true })
}

/// Each entry as `key=value`.
pub fn read(id: &str, text: &str) -> Vec<String> {
    try_read(id, text).unwrap().iter().map(|each| format!("{}={}", each.key, each.value)).collect()
}

/// An edit is `key=value`, or a key to remove.
pub fn try_write(
    id: &str,
    target: &str,
    source: &str,
    edits: &[&str],
) -> Result<String, CatalogError> {
    let edits = edits.iter().map(|edit| match edit.split_once('=') {
        Some((key, value)) => Edit { key, value: Some(value) },
        None => Edit { key: edit, value: None },
    });
    let target = File { text: target, locale: "pt-BR", is_source: false };
    let source = File { text: source, locale: "en", is_source: true };
    format(id).unwrap().write(target, source, &edits.collect::<Vec<_>>())
}

fn write(target: &str, source: &str, edits: &[&str]) -> String {
    try_write(I18NEXT, target, source, edits).unwrap()
}

#[test]
fn keys_are_escaped_paths() {
    let text = r#"{"a": {"b.c": "1", "d\\": ["2", 3, {"": "4"}]}, "n": null}"#;
    assert_eq!(read(I18NEXT, text), [r"a.b\.c=1", r"a.d\\.0=2", r"a.d\\.2.=4"]);
    assert_eq!(read(NGX, text), ["a.b.c=1", r"a.d\\.0=2", r"a.d\\.2.=4"]);
}

#[test]
fn broken_json_gets_its_line_and_cause() {
    for (text, message) in [
        ("{\n\"a\": \"b\",\n}", "line 2: JSON allows no comma after the last value"),
        ("{\"a\": \"b\"\n\"c\": 1}", "line 2: expected a comma or }, found '\"'"),
        ("{\n\"a\": \"b\n}", "line 2: a string is not closed on its line"),
        ("{\"a\": \"\\x\"}", "line 1: a string has an invalid escape"),
        ("{\"a\": \"\t\"}", r"line 1: a control character must be written as \u0009"),
        ("{'a': 1}", r"line 1: expected a name in double quotes, found '\''"),
        ("{\"a\": 01}", "line 1: expected a value, found '0'"),
        ("{\"a\": [,]}", "line 1: expected a value, found ','"),
        ("// c\n{}", "line 1: expected a value, found a comment, which JSON does not allow"),
        ("{\n<<<<<<< HEAD", "line 2: expected a name in double quotes, found a merge conflict"),
        ("{}\n{}", "line 2: expected the end of the file, found '{'"),
    ] {
        let error = try_read(I18NEXT, text).unwrap_err();
        assert_eq!((error.code, &*error.to_string()), ("INVALID_JSON", message));
    }
}

#[test]
fn shapes_that_are_no_catalog_are_refused() {
    let long_keys = format!(r#"{{"{}": [{}""]}}"#, "k".repeat(1 << 20), r#""","#.repeat(100));
    for (id, text, code) in [
        (I18NEXT, "[]", "INVALID_STRUCTURE"),
        (I18NEXT, r#"{"a.b": "1", "a": {"b": "2"}}"#, "INVALID_STRUCTURE"),
        (I18NEXT, &r#"{"a":"#.repeat(100_000), "MAX_DEPTH_EXCEEDED"),
        (I18NEXT, &long_keys, "INVALID_STRUCTURE"),
        (NGX, r#"{"a.b": "1", "c": {"d": "2"}}"#, "MIXED_STRUCTURE"),
        (NGX, r#"{"a": {"b.c": {"d": "2"}}}"#, "MIXED_STRUCTURE"),
    ] {
        assert_eq!(try_read(id, text).unwrap_err().code, code);
    }
}

#[test]
fn the_last_of_two_equal_names_counts_and_both_are_removed() {
    for padding in [0, 20] {
        let others: String = (0..padding).map(|n| format!(r#""n{n}": {n}, "#)).collect();
        let text = format!(r#"{{"a": "1", {others}"b": "2", "a": "3"}}"#);
        assert_eq!(read(I18NEXT, &text), ["b=2", "a=3"]);
        assert_eq!(write(&text, "", &["a=4"]), text.replace(r#""3""#, r#""4""#));
        assert_eq!(write(&text, "", &["a"]), format!(r#"{{{others}"b": "2"}}"#));
    }
}

#[test]
fn new_keys_follow_the_sources_order_and_the_targets_layout() {
    let source = r#"{"a": "A", "b": {"c": "C", "n": 1.0}, "d.e": "D"}"#;
    let edits = [r"d\.e=3", "b.c=2"];
    for (target, expected) in [
        (r#"{"a":"1"}"#, r#"{"a":"1","b":{"c":"2","n":1.0},"d.e":"3"}"#),
        (
            "{\r\n\t\"a\" : \"1\"\r\n}",
            "{\r\n\t\"a\" : \"1\",\r\n\t\"b\" : {\r\n\t\t\"c\" : \"2\",\r\n\t\t\"n\" : 1.0\r\n\t},\
             \r\n\t\"d.e\" : \"3\"\r\n}",
        ),
        ("", r#"{"b": {"c": "2", "n": 1.0}, "d.e": "3"}"#),
    ] {
        assert_eq!(write(target, source, &edits), expected);
    }
}

#[test]
fn a_new_file_with_the_sources_values_is_the_source() {
    let source =
        "{\r\n    \"a\": [\r\n        \"x\",\r\n        2\r\n    ],\r\n    \"b\": {}\r\n}\r\n";
    assert_eq!(write("", source, &["a.0=x"]), source);
}

#[test]
fn list_items_keep_their_places() {
    let source = r#"{"l": ["a", "b", "c"]}"#;
    assert_eq!(write("", source, &["l.1=B"]), r#"{"l": [null, "B"]}"#);
    assert_eq!(
        write(r#"{"l": [null]}"#, source, &["l.2=C", "l.0=A"]),
        r#"{"l": ["A", null, "C"]}"#
    );
    assert_eq!(write(source, source, &["l.1"]), r#"{"l": ["a", null, "c"]}"#);
    assert_eq!(write(r#"{"l": [null, "b"]}"#, source, &["l.0=A", "l.1"]), r#"{"l": ["A"]}"#);
    assert_eq!(write(source, source, &["l.1", "l.2"]), r#"{"l": ["a"]}"#);
    assert_eq!(write(source, source, &["l.0", "l.1", "l.2"]), "{}");
    assert!(try_write(I18NEXT, source, source, &["l.4000000000=x"]).is_err());
}

#[test]
fn a_translation_in_the_way_goes_only_if_it_is_removed() {
    let (text, nested) = (r#"{"a": "1"}"#, r#"{"a": {"b": "2"}}"#);
    let error = try_write(I18NEXT, text, nested, &["a.b=2"]).unwrap_err();
    assert_eq!(error.cause, r#""a" is a text here, so it cannot hold nested keys"#);
    let error = try_write(I18NEXT, nested, text, &["a=1"]).unwrap_err();
    assert_eq!(error.cause, r#""a" holds nested keys here, so it cannot be a text"#);
    assert_eq!(write(text, nested, &["a.b=2", "a"]), nested);
    assert_eq!(write(nested, text, &["a=1", "a.b"]), text);
}

#[test]
fn a_new_plural_form_goes_beside_its_group() {
    let source = r#"{"n_one": "", "n_other": "", "z": ""}"#;
    let whole = r#"{"n_one": "1", "n_few": "2", "n_many": "5", "n_other": "x", "z": "z"}"#;
    let partial = r#"{"n_one": "1", "n_other": "x", "z": "z"}"#;
    assert_eq!(write(partial, source, &["n_many=5", "n_few=2"]), whole);
    let edits = ["z=z", "n_other=x", "n_many=5", "n_few=2", "n_one=1"];
    assert_eq!(write(r#"{"n_one": "1", "z": "z"}"#, source, &edits), whole);
    assert_eq!(write("", source, &edits), whole);
}

#[test]
fn only_real_groups_are_plurals_but_the_hash_counts_every_suffix() {
    let text = r#"{"n_zero": "", "n_one": "", "n_other": "", "pick_one": "", "pick_many": "",
        "posts_other": "", "way_one": "", "way_two": "", "way_other": "",
        "p_ordinal_two": "", "p_ordinal_other": ""}"#;
    let entries = try_read(I18NEXT, text).unwrap();
    assert!(entries.iter().all(|entry| entry.is_plural));
    let plurals = entries.into_iter().filter_map(|entry| entry.plural);
    let forms: Vec<_> = plurals.map(|plural| format!("{} {}", plural.group, plural.form)).collect();
    assert_eq!(forms, ["n zero", "n one", "n other", "p_ordinal two", "p_ordinal other"]);

    let polish = File { text: "", locale: "pl", is_source: false };
    let forms_of = format(I18NEXT).unwrap().plural_forms(polish);
    let keys = |group| {
        forms_of(&Plural::new(group, "other")).into_iter().map(|form| form.key).collect::<Vec<_>>()
    };
    assert_eq!(keys("n"), ["n_one", "n_few", "n_many", "n_other"]);
    assert_eq!(keys("p_ordinal"), ["p_ordinal_other"]);
}

#[test]
fn ngx_translate_keeps_each_file_flat_or_nested() {
    let (flat, nested) = (r#"{"a.b": "1", "a.c": "2"}"#, r#"{"a": {"b": "1", "c": "2"}}"#);
    for source in [flat, nested] {
        let write = |target| try_write(NGX, target, source, &["a.b=1", "a.c=2"]).unwrap();
        assert_eq!(write(r#"{"a.b": "0"}"#), flat);
        assert_eq!(write(r#"{"a": {"b": "0"}}"#), nested);
        assert_eq!(write(""), source);
    }
}

#[test]
fn arb_metadata_describes_messages_and_is_not_copied() {
    let source = "{\n  \"@@x\": 1,\n  \"a\": \"{n, plural, other{#}}\",\n  \
                  \"@a\": {\"description\": \"Count\"}\n}\n";
    let [entry] = &try_read("arb", source).unwrap()[..] else { panic!("not one entry") };
    assert_eq!((entry.description.as_deref(), entry.is_plural), (Some("Count"), true));
    let write = |target, edit| try_write("arb", target, source, &[edit]).unwrap();
    assert_eq!(write("", "a=A"), "{\n  \"@@locale\": \"pt_BR\",\n  \"a\": \"A\"\n}\n");
    assert_eq!(write(source, "a"), "{\n  \"@@x\": 1\n}\n");
}

#[test]
fn date_patterns_are_told_from_prose() {
    for pattern in ["%Y-%m-%d", "%B %-d at %H:%M", "MMM d, yyyy", "h:mm a", "MMMM Do YYYY"] {
        assert!(is_date_pattern(pattern), "{pattern}");
    }
    for prose in ["%d of %d", "100% by May", "%amount% of %b%", "Hmm", "mm", "A to Z", "Do a"] {
        assert!(!is_date_pattern(prose), "{prose}");
    }
}
