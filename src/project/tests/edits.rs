use super::*;

const RETRANSLATE: &str = "translation_retranslate_entry";

#[test]
fn an_edit_changes_its_own_bytes_and_its_own_lock_entry() {
    let project = Fixture::new(json!({ "a": "Save", "b": "Two" }), json!({}));
    project.write("de.json", "\u{feff}{\r\n\t\"b\":\"Zwei\", \"n\": 1.0,\r\n\t\"a\": \"alt\"\r\n}");
    assert_eq!(project.edit("a", "Sichern"), json!({ "accepted": true, "value": "Sichern" }));
    assert_eq!(
        project.read("de.json"),
        "\u{feff}{\r\n\t\"b\":\"Zwei\", \"n\": 1.0,\r\n\t\"a\": \"Sichern\"\r\n}"
    );
    assert_eq!(project.call("lock_state", json!({}))["locales"][0]["keyCount"], 1);

    project.write_json("en.json", json!({ "a": "Save it", "b": "Two" }));
    assert_eq!(project.counts(), [0, 1, 1]);
    project.edit("a", "Sichern");
    assert_eq!(project.counts(), [0, 0, 2]);
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let project = Fixture::new(json!({ "a": "Hi {{name}}", "b": "Your key" }), json!({}));
    for (key, value, reason) in
        [("a", "Hallo", "placeholder"), ("b", "", "empty"), ("b", "Code [REDACTED]", "redacted")]
    {
        let verdict = project.edit(key, value);
        assert_eq!((&verdict["accepted"], &verdict["reason"]), (&json!(false), &json!(reason)));
        assert!(verdict["details"][0].is_string());
    }
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
}

#[test]
fn a_singular_may_follow_the_placeholders_of_the_plural() {
    let source = json!({ "n_one": "One file", "n_other": "{{count}} files" });
    let project = Fixture::new(source, json!({ "targetLocales": ["ru"] }));
    let edit = json!({ "locale": "ru", "key": "n_one", "value": "{{count}} файл" });
    assert_eq!(project.call("translation_edit_entry", edit)["accepted"], true);
    // In Russian, this form also serves 21.
    let verdict = project.call(RETRANSLATE, json!({ "locale": "ru", "key": "n_one" }));
    assert_eq!(verdict["value"], "{{count}} filäs");
    assert_eq!(verdict["reviewReasons"], json!(["PLURAL_FORM_GUESSED"]));
}

#[test]
fn a_retranslation_keeps_what_it_replaced_until_someone_has_looked() {
    let project = Fixture::new(json!({ "a": "Open" }), json!({}));
    project.edit("a", "Öffnen");
    let verdict = project.call(RETRANSLATE, json!({ "locale": "de", "key": "a" }));
    assert_eq!(verdict, json!({ "accepted": true, "value": "Opän", "reviewReasons": [] }));
    let entry = json!({ "key": "a", "reasons": ["TRANSLATION_REPLACED"], "previous": "Öffnen" });
    assert_eq!(project.queue(), json!([entry]));
    project.edit("a", "Opän");
    assert_eq!(project.queue(), json!([]));
}

#[test]
fn a_retranslation_that_loops_is_not_written() {
    let project = Fixture::new(json!({ "a": "Open the door" }), json!({}));
    let host = FakeHost::translating(|_| "Tür ".repeat(100));
    let verdict =
        project.call_on(&host, RETRANSLATE, json!({ "locale": "de", "key": "a" })).unwrap();
    assert_eq!((&verdict["accepted"], &verdict["reason"]), (&json!(false), &json!("degenerate")));
    assert!(!project.path("de.json").exists());
}

#[test]
fn a_second_call_for_one_entry_is_refused_while_others_go_on() {
    let project = Fixture::new(json!({ "a": "Open", "b": "Close" }), json!({}));
    let settings = project.settings(RETRANSLATE);
    let host = FakeHost::translating(move |text| {
        let meanwhile = |tool, arguments| german().call_tool(&settings, tool, arguments);
        let same = meanwhile("translation.retranslateEntry", json!({ "locale": "de", "key": "a" }));
        assert!(same.unwrap_err().error.contains("already in progress"));
        meanwhile(RETRANSLATE, json!({ "locale": "de", "key": "b" })).unwrap();
        meanwhile("translation_edit_entry", json!({ "locale": "de", "key": "a", "value": "Auf" }))
            .unwrap();
        umlauts(text)
    });
    let verdict =
        project.call_on(&host, RETRANSLATE, json!({ "locale": "de", "key": "a" })).unwrap();
    assert_eq!(verdict["reason"], "changed");
    assert_eq!(project.json("de.json"), json!({ "b": "Closä", "a": "Auf" }));
    assert_eq!(project.call(RETRANSLATE, json!({ "locale": "de", "key": "a" }))["accepted"], true);
}

#[test]
fn plurals_go_to_the_companion_file() {
    let plurals = "<plist version=\"1.0\"><dict><key>n</key><dict>\
        <key>NSStringLocalizedFormatKey</key><string>%#@v@</string><key>v</key><dict>\
        <key>NSStringFormatSpecTypeKey</key><string>NSStringPluralRuleType</string>\
        <key>NSStringFormatValueTypeKey</key><string>d</string>\
        <key>one</key><string>%d file</string><key>other</key><string>%d files</string>\
        </dict></dict></dict></plist>";
    let project = Fixture::of(&[
        ("Base.lproj/A.strings", "\"a\" = \"Open\";\n"),
        ("Base.lproj/A.stringsdict", plurals),
    ]);
    let files = json!({ "pattern": "{locale}.lproj/A.strings", "source": "Base.lproj/A.strings" });
    project
        .configure(json!({ "format": "apple-strings", "targetLocales": ["pl"], "files": files }));
    project.run(&german());
    assert_eq!(project.counts(), [0, 0, 5]);
    assert_eq!(project.read("pl.lproj/A.strings").trim(), "\"a\" = \"Opän\";");
    assert!(project.read("pl.lproj/A.stringsdict").contains("<key>few</key>"));
}

#[test]
fn locales_can_share_one_file() {
    let catalog = json!({ "sourceLanguage": "en", "strings": { "Open": {} }, "version": "1.0" });
    let project = Fixture::of(&[]);
    project.write_json("A.xcstrings", catalog);
    let files = json!({ "pattern": "A{locale}.xcstrings" });
    project.configure(
        json!({ "format": "apple-xcstrings", "targetLocales": ["de", "fr"], "files": files }),
    );
    assert_eq!(project.run(&german())["succeeded"], json!(["de", "fr"]));
    assert_eq!(
        keys(&project.json("A.xcstrings")["strings"]["Open"]["localizations"]),
        ["de", "fr"]
    );
    assert_eq!(project.counts(), [0, 0, 1]);
}
