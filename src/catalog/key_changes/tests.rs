use super::{KeyError, add_key, remove_key, rename_key};
use crate::catalog::{File, format};

fn file<'a>(text: &'a str, locale: &'a str) -> File<'a> {
    File { text, locale, is_source: locale == "en" }
}

fn renamed(id: &str, text: &str, from: &str, to: &str) -> Result<String, KeyError> {
    rename_key(format(id).unwrap(), file(text, "en"), file(text, "en"), from, to).map(|it| it.text)
}

#[test]
fn a_targets_own_plural_forms_go_along_and_keys_that_look_like_them_stay() {
    let source = r#"{"n_one": "", "n_other": "{{count}}", "n_1": "", "pick": "", "pick_one": ""}"#;
    let target = r#"{"n_one": "a", "n_few": "b", "n_1": "c", "pick": "d", "pick_one": "e"}"#;
    let (json, source, target) =
        (format("i18next-json").unwrap(), file(source, "en"), file(target, "pl"));
    for (key, new_key) in [("n", "m"), ("n_one", "m_one")] {
        let text = rename_key(json, target, source, key, new_key).unwrap().text;
        assert_eq!(
            text,
            r#"{"m_one": "a", "m_few": "b", "n_1": "c", "pick": "d", "pick_one": "e"}"#
        );
    }
    let text = remove_key(json, target, source, "pick").unwrap().text;
    assert_eq!(text, r#"{"n_one": "a", "n_few": "b", "n_1": "c", "pick_one": "e"}"#);
    assert_eq!(
        rename_key(json, target, source, "n", "pick").unwrap_err(),
        KeyError::Taken("pick".into())
    );
}

#[test]
fn a_key_moves_to_another_parent_with_its_comment_and_without_its_siblings() {
    let text = "en:\n  a:\n    # A note\n    x: X\n    z: Z\n";
    assert_eq!(
        renamed("yaml", text, "a.x", "b.x").unwrap(),
        "en:\n  a:\n    z: Z\n  b:\n    # A note\n    x: X\n"
    );
    assert_eq!(renamed("ini", "[a]\nx=X\n", "a.x", "b.y").unwrap(), "[a]\n\n[b]\ny=X\n");
}

#[test]
fn a_description_cannot_end_its_comment() {
    let description = "a --> b --- */ c ?> d\ne=f\u{2028}g: h";
    for (id, text) in
        [("android-xml", ""), ("apple-strings", ""), ("php-array", ""), ("yaml", ""), ("ini", "")]
    {
        let added =
            add_key(format(id).unwrap(), file(text, "en"), "key", "Text", Some(description));
        assert!(added.unwrap().has_description, "{id}");
    }
}

#[test]
fn a_name_that_would_break_the_build_is_refused() {
    for id in ["android-xml", "arb", "webextension-json", "fluent"] {
        assert!(
            add_key(format(id).unwrap(), file("", "en"), "two words", "Text", None).is_err(),
            "{id}"
        );
    }
}
