use serde_json::{Value, json};

use super::XcStrings;
use crate::catalog::xml::tests::{Fixture, pairs};

const SAMPLE: Fixture = Fixture(&XcStrings, include_str!("../samples/apple-xcstrings.txt"));

fn unit(state: &str, value: &str) -> Value {
    json!({"stringUnit": {"state": state, "value": value}})
}

fn plural(forms: Value) -> Value {
    json!({"variations": {"plural": forms}})
}

fn with_german(key: &str, localization: Value) -> String {
    let mut catalog: Value = serde_json::from_str(SAMPLE.1).unwrap();
    catalog["strings"][key]["localizations"]["de"] = localization;
    catalog.to_string()
}

fn german(text: &str, key: &str) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["strings"][key]["localizations"]["de"].take()
}

#[test]
fn the_source_is_its_own_localization_or_else_the_key() {
    assert_eq!(
        pairs(&SAMPLE.source()),
        [
            ("%lld trails_one", "%lld trail"),
            ("%lld trails_other", "%lld trails"),
            ("Done", "Done"),
            ("Say \"hello\" to %@", "Say \"hello\" to %@"),
            ("continue[mac]", "Click to continue"),
            ("continue", "Tap to continue"),
            ("home.title", "Your trails\nand notes"),
            ("summary", "%#@photos@ in %#@albums@"),
            ("summary[albums]_one", "%arg album"),
            ("summary[albums]_other", "%arg albums"),
            ("summary[photos]_one", "%arg photo"),
            ("summary[photos]_other", "%arg photos"),
        ]
    );
}

#[test]
fn a_new_text_is_missing_and_one_in_review_is_not() {
    let entries = SAMPLE.read(&with_german("Done", unit("new", "Done")));
    assert_eq!(pairs(&entries), [("Done", "")]);
    assert_eq!(entries[0].text(), "Done");
    let target = with_german("Done", unit("needs_review", "Gut"));
    assert_eq!(pairs(&SAMPLE.read(&target)), [("Done", "Gut")]);
    assert_eq!(SAMPLE.write(&target, &[("Done", Some("Gut"))]), target);
    assert_eq!(
        german(&SAMPLE.write(&target, &[("Done", Some("Ja"))]), "Done"),
        unit("translated", "Ja")
    );
}

#[test]
fn a_language_is_added_as_xcode_would_write_it() {
    let german = r#"
        "de" : {
          "stringUnit" : {
            "state" : "translated",
            "value" : "Ja"
          }
        }"#;
    let written =
        SAMPLE.write(SAMPLE.1, &[("Done", Some("Ja")), ("Say \"hello\" to %@", Some("Ja"))]);
    let expected = SAMPLE
        .1
        .replacen(
            "{\n\n    }",
            &format!("{{\n      \"localizations\" : {{{german}\n      }}\n    }}"),
            1,
        )
        .replacen("\n        \"es\"", &format!("{german},\n        \"es\""), 1);
    assert_eq!(written, expected);
}

#[test]
fn substitutions_are_whole_from_the_first_form() {
    let written = SAMPLE.write(SAMPLE.1, &[("summary[albums]_few", Some("%arg albumy"))]);
    let mut expected = unit("new", "%#@photos@ in %#@albums@");
    let forms =
        json!({"few": unit("translated", "%arg albumy"), "other": unit("new", "%arg albums")});
    expected["substitutions"] = json!({
        "albums": {"argNum": 2, "formatSpecifier": "lld", "variations": {"plural": forms}},
        "photos": {
            "argNum": 1,
            "formatSpecifier": "lld",
            "variations": {"plural": {"other": unit("new", "%arg photos")}},
        },
    });
    assert_eq!(german(&written, "summary"), expected);
    assert_eq!(SAMPLE.write(&written, &[("summary[albums]_few", None)]), SAMPLE.1);
}

#[test]
fn a_language_may_vary_a_string_in_its_own_way() {
    let (one, other) = (unit("translated", "Eins"), unit("translated", "Viele"));
    let varied = with_german("Done", plural(json!({"one": one, "other": other})));
    assert_eq!(pairs(&SAMPLE.read(&varied)), [("Done", "Viele")]);
    assert_eq!(
        german(&SAMPLE.write(&varied, &[("Done", Some("Alle"))]), "Done"),
        plural(json!({"one": one, "other": unit("translated", "Alle")}))
    );

    let plain = with_german("%lld trails", other.clone());
    assert_eq!(pairs(&SAMPLE.read(&plain)), [("%lld trails_other", "Viele")]);
    assert_eq!(
        german(&SAMPLE.write(&plain, &[("%lld trails_one", Some("Eins"))]), "%lld trails"),
        plural(json!({"one": one, "other": other}))
    );
}

#[test]
fn what_is_no_catalog_or_not_in_it_is_refused() {
    assert!(SAMPLE.error("{}").ends_with("needs \"sourceLanguage\" and \"strings\""));
    assert!(
        SAMPLE.refusal(SAMPLE.1, "Trail Notes", "x").ends_with("the source has no such string")
    );
    let devices: serde_json::Map<_, _> =
        (0..200).map(|n| (n.to_string(), unit("new", ""))).collect();
    let crowded = with_german("Done", json!({"variations": {"device": devices}}));
    assert!(SAMPLE.error(&crowded).ends_with("\"Done\" has too many variants"));
}

#[test]
fn a_substitution_that_nothing_defines_is_refused() {
    assert!(SAMPLE.refusal(SAMPLE.1, "Done", "%#@count@ fertig").contains("does not define"));
}
