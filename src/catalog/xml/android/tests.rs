use super::ANDROID;
use crate::catalog::xml::node::STAND_IN;
use crate::catalog::xml::tests::{Fixture, pairs};

const SAMPLE: Fixture = Fixture(&ANDROID, include_str!("../samples/android-xml.txt"));

fn resources(inside: &str) -> String {
    format!("<resources>\n{inside}\n</resources>")
}

/// The element that is written for `value` in a file with no namespaces.
fn written(key: &str, value: &str) -> String {
    let text = SAMPLE.write("<resources>\n</resources>", &[(key, Some(value))]);
    assert_eq!(pairs(&SAMPLE.read(&text)), [(key, value)]);
    text.lines().nth(1).unwrap().trim().into()
}

#[test]
fn values_are_what_the_app_gets() {
    let entries = SAMPLE.source();
    assert_eq!(
        pairs(&entries),
        [
            ("welcome", "Welcome to Trail Notes, %1$s!"),
            ("ready", "Tap \"Start\" when you're ready.\nGood luck & have fun 😀"),
            ("quoted", "  It's padded  "),
            ("wrapped", "This sentence is wrapped over two lines."),
            ("handle", "@trails is our handle"),
            ("title", "@string/welcome"),
            (
                "styled",
                r#"Walk <b>slowly</b> and read <a href="https://example.org/?a=1&amp;b=2">the guide</a>."#
            ),
            (
                "distance",
                r#"You walked <xliff:g id="distance" example="5 km">%1$s</xliff:g> today."#
            ),
            ("escaped", "Keep <b>left</b> at the fork."),
            ("html", r#"Read the <a href="https://example.org">terms</a> first."#),
            ("odds", "50% sun and 50% rain"),
            ("trails[one]", "%d trail"),
            ("trails[other]", "%d trails"),
            ("photos[one]", r#"<xliff:g id="count">%d</xliff:g> new photo"#),
            ("photos[other]", r#"<xliff:g id="count">%d</xliff:g> new photos"#),
            ("grades.0", "Easy"),
            ("grades.1", "@string/ready"),
            ("grades.2", "Hard"),
        ]
    );
    let copied = entries.iter().filter(|entry| entry.is_not_prose).map(|entry| &*entry.key);
    assert_eq!(copied.collect::<Vec<_>>(), ["title", "grades.1"]);
    assert_eq!(entries.iter().filter(|entry| entry.is_plural).count(), 4);
}

#[test]
fn tags_are_stored_as_the_source_stores_them() {
    assert_eq!(
        written("styled", "<b>a</b> <i>"),
        r#"<string name="styled"><b>a</b> &lt;i&gt;</string>"#
    );
    assert_eq!(
        written("escaped", "<b>a</b>"),
        r#"<string name="escaped">&lt;b&gt;a&lt;/b&gt;</string>"#
    );
    assert_eq!(
        written("html", "<a>'</a>"),
        r#"<string name="html"><![CDATA[<a>\'</a>]]></string>"#
    );
    assert_eq!(
        written("distance", "<xliff:g>%1$s</xliff:g>"),
        r#"<string name="distance" xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"><xliff:g>%1$s</xliff:g></string>"#
    );
    assert!(SAMPLE.refusal("", "styled", "<a href=x>a</a>").contains("not well formed"));
}

#[test]
fn text_never_becomes_syntax() {
    assert_eq!(written("title", "@string/ready"), r#"<string name="title">@string/ready</string>"#);
    assert_eq!(
        written("ready", "@string/ready"),
        r#"<string name="ready">\@string/ready</string>"#
    );
    assert_eq!(
        written("ready", "?  \"\r "),
        r#"<string name="ready">\? \u0020\"\u000D\u0020</string>"#
    );
    assert_eq!(written("odds", "halb"), r#"<string name="odds" formatted="false">halb</string>"#);
    assert_eq!(
        written("ready", "1% a 2% b"),
        r#"<string name="ready" formatted="false">1% a 2% b</string>"#
    );
    assert!(written("ready", "%1%%?").contains("formatted=\"false\""));
    assert_eq!(written("ready", "%1$s %2$d%%"), r#"<string name="ready">%1$s %2$d%%</string>"#);
}

#[test]
fn a_new_file_has_no_gap_that_would_crash_the_app() {
    let text =
        SAMPLE.write("", &[("trails[few]", Some("%d szlaki")), ("grades.2", Some("Trudny"))]);
    let expected = r#"<?xml version="1.0" encoding="utf-8"?>
<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
    <plurals name="trails">
        <item quantity="few">%d szlaki</item>
        <item quantity="other">%d trails</item> <!-- MARK -->
    </plurals>
    <string-array name="grades">
        <item>Easy</item> <!-- MARK -->
        <item>@string/ready</item> <!-- MARK -->
        <item>Trudny</item>
    </string-array>
</resources>
"#;
    assert_eq!(text, expected.replace("MARK", STAND_IN));
    assert_eq!(pairs(&SAMPLE.read(&text)), [("trails[few]", "%d szlaki"), ("grades.2", "Trudny")]);

    let text = SAMPLE.write(&text, &[("grades.0", Some("Easy")), ("trails[one]", Some("szlak"))]);
    assert!(text.contains("<item>Easy</item>\n"));
    assert!(
        text.contains("\"trails\">\n        <item quantity=\"one\">szlak</item>\n        <item")
    );
    assert!(!SAMPLE.write(&text, &[("grades.0", None), ("grades.2", None)]).contains("grades"));
}

#[test]
fn each_product_has_its_own_key() {
    let source = resources(
        r#"<string name="a">Phone</string><string name="a" product="tablet">Tablet</string>"#,
    );
    let project = Fixture(&ANDROID, &source);
    assert_eq!(pairs(&project.source()), [("a", "Phone"), ("a@tablet", "Tablet")]);
    assert!(
        project.write("", &[("a@tablet", Some("T"))]).contains(r#"name="a" product="tablet">T<"#)
    );
}

#[test]
fn what_aapt2_would_refuse_is_named() {
    for (inside, cause) in [
        ("<string name='a'/><string name='a'/>", "\"a\" is defined twice"),
        ("<string>A</string>", "<string> has no name"),
        ("<string name='a'>C:\\users</string>", "\\u must be followed by four hexadecimal digits"),
        (
            "<plurals name='a'><item quantity='1'/></plurals>",
            "the quantity must be zero, one, two, few, many or other",
        ),
    ] {
        assert_eq!(SAMPLE.error(&resources(inside)), format!("INVALID_STRUCTURE line 2: {cause}"));
        assert_eq!(SAMPLE.refusal(&resources(inside), "ready", "x"), cause);
    }
    assert!(SAMPLE.refusal(SAMPLE.1, "app_id", "x").contains("translatable=\"false\""));
}

#[test]
fn compose_keeps_quotes_and_spaces_and_knows_four_escapes() {
    let compose = Fixture(&super::COMPOSE, "");
    let with = |xml: &str| format!("<resources><string name=\"a\">{xml}</string></resources>");
    let entries = compose.read(&with(r#" "It\'s"  <b>\u00e9</b>\n\\n\u12"#));
    assert_eq!(pairs(&entries), [("a", " \"It\\'s\"  é\n\\n\\u12")]);
    let written = compose.write(&with(""), &[("a", Some("@l'été \"%s\" %s\n"))]);
    assert_eq!(written, with(r#"@l'été "%s" %s\n"#));
}
