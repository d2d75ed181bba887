use super::I18next;
use crate::catalog::tree::tests::{try_read, try_write};
use crate::catalog::{File, Format};

/// The keys that `target` needs for the source's first plural.
fn needs(source: &str, locale: &str, target: &str) -> String {
    let entries = try_read(I18next.id(), source).unwrap();
    let Some(plural) = entries.into_iter().find_map(|entry| entry.plural) else {
        return String::new();
    };
    let forms = I18next.plural_forms(File { text: target, locale, is_source: false })(&plural);
    forms.into_iter().map(|form| form.key).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_target_has_its_languages_forms_in_the_sources_layout() {
    let version_3 = r#"{"n": "An item", "n_plural": "{{count}} items"}"#;
    let bare = r#"{"n": "An item", "n_other": "{{count}} items"}"#;
    let array = r#"{"n": ["%d day ago", "%d days ago"]}"#;
    for (source, locale, target, keys) in [
        (version_3, "de", "", "n n_plural"),
        (version_3, "ru", "", "n_0 n_1 n_2"),
        (version_3, "ja", "", "n_0"),
        (bare, "de", "", "n n_other"),
        (bare, "de", r#"{"n_one": ""}"#, "n_one n_other"),
        (bare, "ru", "", "n n_one n_few n_many n_other"),
        (bare, "ru", r#"{"n": "", "n_few": ""}"#, "n n_few n_many n_other"),
        (bare, "ja", "", "n n_other"),
        (array, "ja", "", "n.0"),
        (array, "fr", "", "n.0 n.1"),
        (array, "pl", "", "n.0 n.1 n.2"),
        (array, "ar", "", "n.0 n.1 n.2 n.3 n.4 n.5"),
    ] {
        assert_eq!(needs(source, locale, target), keys, "{source} in {locale}");
    }
}

#[test]
fn keys_and_lists_that_only_look_like_plurals_are_none() {
    for source in [
        r#"{"reason": "Reason", "reason_other": "Other"}"#,
        r#"{"step_0": "{{count}} to go", "step_1": "{{count}} done"}"#,
        r#"{"tips": ["Invite a friend", "You have {{count}} credits left"]}"#,
        r#"{"tabs": ["Book", "Books"]}"#,
        r#"{"n": ["%d day", "%d days", "%d weeks"]}"#,
    ] {
        assert_eq!(needs(source, "ru", ""), "", "{source}");
    }
}

#[test]
fn numbered_forms_stand_where_the_source_has_their_plural() {
    let source = r#"{"n": "", "n_plural": "", "z": ""}"#;
    let written = try_write(I18next.id(), "", source, &["z=z", "n_1=b", "n_0=a"]).unwrap();
    assert_eq!(written, r#"{"n_0": "a", "n_1": "b", "z": "z"}"#);
}
