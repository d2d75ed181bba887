//! What the conventions of single formats ask of a project.

use super::*;
use crate::catalog::{self, Entry};
use crate::project::verbatra::hash_of_value;

const XLIFF: &str = "urn:oasis:names:tc:xliff:document:1.2";

fn project(format: &str, extension: &str, source: &str) -> Fixture {
    let project = Fixture::of(&[(&format!("en.{extension}"), source)]);
    let pattern = format!("{{locale}}.{extension}");
    project.configure(json!({ "format": format, "files": { "pattern": pattern } }));
    project
}

fn target(project: &Fixture, key: &str) -> Value {
    project.call("key_value", json!({ "locale": "de", "key": key }))["target"].clone()
}

#[test]
fn the_lock_gets_verbatras_reading_of_a_value_and_takes_ours_too() {
    let android = |text| format!("<resources><string name=\"k\">{text}</string></resources>");
    let xliff = format!(
        "<xliff version='1.2' xmlns='{XLIFF}'><file><body><trans-unit id='k'>\
         <source>See <g id='1'><x id='2'/></g></source></trans-unit></body></file></xliff>"
    );
    let detached = format!("See <g id=\"1\" xmlns=\"{XLIFF}\"><x id=\"2\"/></g>");
    for (format, source, theirs, ours) in [
        ("android-xml", android(r#""It's\there""#), "\"It's\there\"", "It's\there"),
        ("android-xml", android("\n  See\n  me\n"), "\n  See\n  me\n", "See me"),
        ("xliff", xliff, &detached, "See <g id=\"1\"><x id=\"2\"/></g>"),
        ("ini", r#"k="See C:\dir""#.into(), "See C:dir", r"See C:\dir"),
        ("ini", r#"k="See" ; note"#.into(), r#""See" ; note"#, "See"),
    ] {
        let reader = catalog::format(format).unwrap();
        let hash = |value| hash_of_value(value, &Entry::default(), reader).as_str().to_owned();
        let project = project(format, "txt", &source);
        project.write_json(VERBATRAS_LOCK, json!({ "version": 1, "locales": {} }));
        project.run(&german());
        assert_eq!(project.json(VERBATRAS_LOCK)["locales"]["de"]["k"], hash(theirs), "{source}");
        for (value, counts) in [(theirs, [0, 0, 1]), (ours, [0, 0, 1]), ("Other", [0, 1, 0])] {
            project.write_json(
                VERBATRAS_LOCK,
                json!({ "version": 1, "locales": { "de": { "k": hash(value) } } }),
            );
            assert_eq!(project.counts(), counts, "{value}");
        }
    }
}

#[test]
fn what_code_reads_is_copied() {
    let array = |name, item| {
        format!(
            "<resources><string-array name='{name}'><item>{item}</item></string-array></resources>"
        )
    };
    let resx = "<root><data name='k'><value>Teams</value><comment>{Locked}</comment></data></root>";
    let credits = "translator-credits";
    for (format, source, key, value) in [
        ("android-xml", array("reply_values", "reply"), "reply_values.0", "reply"),
        ("android-xml", array("core_values", "Respect"), "core_values.0", "Räspäct"),
        ("resx", resx.into(), "k", "Teams"),
        ("gettext-po", format!("msgid \"{credits}\"\nmsgstr \"\"\n"), credits, credits),
        ("fluent", "-brand-name = Firefox\n".into(), "-brand-name", "Firefox"),
        ("fluent", "-sync = Devices\n".into(), "-sync", "Dävicäs"),
    ] {
        let project = project(format, "txt", &source);
        project.run(&german());
        assert_eq!(target(&project, key), value);
    }
}

#[test]
fn a_plural_form_that_the_source_leaves_empty_is_made_from_other() {
    let source = json!({ "n_one": "One", "n_few": "", "n_other": "{{count}} items" });
    let project = Fixture::new(source, json!({ "targetLocales": ["pl"] }));
    project.run(&german());
    let items = "{{count}} itäms";
    let forms = json!({ "n_one": "Onä", "n_few": items, "n_many": items, "n_other": items });
    assert_eq!(project.json("pl.json"), forms);
    assert_eq!(project.queue()[0], json!({ "key": "n_few", "reasons": ["PLURAL_FORM_GUESSED"] }));
    assert_eq!(project.counts(), [0, 0, 4]);
}

/// A model whose noun agrees with the count before it.
fn agreeing() -> FakeHost {
    FakeHost::translating(|text| match text.split(' ').next() {
        Some(count @ ("1" | "21")) => format!("{count} singular"),
        Some(count @ ("2" | "3")) => format!("{count} paucal"),
        count => format!("{} plural", count.unwrap()),
    })
}

fn nouns(project: &Fixture, path: &str) -> Vec<String> {
    let text = project.read(path);
    let after_counts = text.split("{{count}} ").skip(1);
    after_counts.map(|rest| rest.split('"').next().unwrap().into()).collect()
}

#[test]
fn each_plural_form_is_worded_for_a_count_that_takes_it() {
    for (locale, one, expected) in [
        ("ro", "{{count}} file", &["singular", "paucal", "plural"][..]),
        ("ru", "One file", &["singular", "paucal", "plural", "plural"]),
        ("de", "{{count}} files", &["singular", "plural"]),
    ] {
        let source = json!({ "n_one": one, "n_other": "{{count}} files" });
        let project = Fixture::new(source, json!({ "targetLocales": [locale] }));
        project.run(&agreeing());
        assert_eq!(nouns(&project, &format!("{locale}.json")), expected, "{locale}");
    }

    let source = "msgid \"%d file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n";
    let project = Fixture::of(&[("en.po", source)]);
    let files = json!({ "pattern": "{locale}.po" });
    project.configure(json!({ "format": "gettext-po", "files": files, "targetLocales": ["pl"] }));
    project.run(&agreeing());
    let forms = "msgstr[0] \"%d singular\"\nmsgstr[1] \"%d paucal\"\nmsgstr[2] \"%d plural\"\n";
    assert!(project.read("pl.po").ends_with(forms), "{}", project.read("pl.po"));
}

#[test]
fn a_form_for_one_that_is_made_from_other_is_shown_as_21() {
    let source = json!({ "n_one": "One file", "n_other": "{{count}} files" });
    let host = agreeing();
    Fixture::new(source, json!({ "targetLocales": ["ru"] })).run(&host);
    assert_eq!(host.texts_sent(), ["21 Files", "3 Files", "25 Files"]);
}

#[test]
fn a_form_for_one_shows_the_count_wherever_it_serves_a_larger_one() {
    let source = json!({ "n_one": "One file", "n_other": "{{count}} files" });
    let host = agreeing();
    let project = Fixture::new(source, json!({ "targetLocales": ["sl"] }));
    project.run(&host);
    assert_eq!(host.texts_sent(), ["101 Files", "2 Files", "3 Files", "25 Files"]);

    // Latvian's `zero` is also for 10 to 20.
    let source =
        json!({ "n_zero": "No files", "n_one": "{{count}} file", "n_other": "{{count}} files" });
    let host = agreeing();
    Fixture::new(source, json!({ "targetLocales": ["lv"] })).run(&host);
    assert_eq!(host.texts_sent(), ["10 Files", "1 File", "25 Files"]);
}

#[test]
fn an_ordinal_is_worded_for_a_position_that_takes_it() {
    let source =
        json!({ "n_ordinal_one": "{{count}} place", "n_ordinal_other": "{{count}} place" });
    let host = agreeing();
    Fixture::new(source, json!({ "targetLocales": ["it"] })).run(&host);
    // Italian has a form for l'8º and l'11º.
    assert_eq!(host.texts_sent(), ["8 Place", "25 Place"]);
}

#[test]
fn a_plural_form_does_not_reuse_the_translation_of_another() {
    let source = json!({ "n_one": "{{count}} file", "n_other": "{{count}} files" });
    let project = Fixture::new(source, json!({ "targetLocales": ["ro"] }));
    project.write_json("ro.json", json!({ "n_other": "{{count}} de fișiere" }));
    project.run(&agreeing());
    assert_eq!(project.json("ro.json")["n_few"], "{{count}} paucal");
}

#[test]
fn a_flutter_placeholder_between_apostrophes_is_a_placeholder() {
    let source = json!({
        "declared": "Delete '{name}'?",
        "@declared": { "placeholders": { "name": {} } },
        "inferred": "Type '{name}' here",
    });
    let project = project("arb", "arb", &source.to_string());
    project.run(&german());
    assert_eq!(target(&project, "declared"), "Dälätä '{name}'?");
    assert_eq!(project.edit("declared", "„{name}“ löschen?")["accepted"], true);
    assert_eq!(project.edit("declared", "Löschen?")["details"], json!(["-{name}"]));
    assert_eq!(project.edit("inferred", "Hier tippen")["details"], json!(["-{name}"]));
}

#[test]
fn flutters_settings_say_whether_apostrophes_quote() {
    let project = project("arb", "arb", r#"{ "k": "See {name}" }"#);
    let french = FakeHost::translating(|text| text.replace("See ", "Voir l'"));
    for (settings, expected) in
        [("use-escaping: true\n", "Voir l''{name}"), ("arb-dir: .\n", "Voir l'{name}")]
    {
        project.write("l10n.yaml", settings);
        project.write("de.arb", "{}");
        project.run(&french);
        assert_eq!(target(&project, "k"), expected);
    }
}

#[test]
fn a_slug_that_is_no_longer_one_is_flagged() {
    let about = json!({ "description": "kebab-case" });
    let source = json!({ "a": "features", "@a": about, "b": "resources", "@b": about });
    let project = project("arb", "arb", &source.to_string());
    let model = |text: &str| if text.contains("eatures") { "neue Funktionen" } else { "quellen" };
    project.run(&FakeHost::translating(move |text| model(text).into()));
    assert_eq!(project.queue()[0]["reasons"], json!(["NOT_A_SLUG"]));
    assert_eq!(project.queue().as_array().unwrap().len(), 1, "{}", project.queue());
}

#[test]
fn a_fluent_line_that_looks_like_syntax_stays_text() {
    let project = project("fluent", "ftl", "k = Steps\nn = { $n } steps\n");
    for (key, value) in [
        ("k", "Schritte:\n* eins\n  [zwei]\n.title = drei"),
        ("k", "[eins]\n...zwei"),
        ("n", "{ $n ->\n   *[other] { $n } Schritte\n        * eins\n        ...zwei\n}"),
    ] {
        assert_eq!(project.edit(key, value), json!({ "accepted": true, "value": value }));
        assert_eq!(target(&project, key), value);
        assert_eq!(project.call("status_diff", json!({}))["locales"][0]["orphaned"], json!([]));
    }
}

#[test]
fn words_inside_a_java_expression_are_flagged() {
    let source = "a=Be less than ${inclusive ? 'or equal to ' : ''}{value}\n\
                  b=It's never ${formatter.format('%1$.2f', validatedValue)}\n";
    let project = project("properties", "properties", source);
    project.run(&german());
    assert_eq!(project.queue(), json!([{ "key": "a", "reasons": ["SENTENCE_UNTRANSLATED"] }]));
}
