//! Helpers for the XML and Apple formats' tests, and the limits that all XML shares.

use crate::catalog::{CatalogError, Edit, Entry, File, Format};

pub type Edits<'a> = &'a [(&'a str, Option<&'a str>)];

/// A format and a source catalog in English.
pub struct Fixture<'a>(pub &'a dyn Format, pub &'a str);

impl Fixture<'_> {
    pub fn source(&self) -> Vec<Entry> {
        self.0.read(file(self.1, "en")).unwrap()
    }

    pub fn read(&self, target: &str) -> Vec<Entry> {
        self.0.read(file(target, "de")).unwrap()
    }

    pub fn try_write(&self, target: &str, edits: Edits) -> Result<String, CatalogError> {
        let edits: Vec<_> = edits.iter().map(|&(key, value)| Edit { key, value }).collect();
        self.0.write(file(target, "de"), file(self.1, "en"), &edits)
    }

    #[track_caller]
    pub fn write(&self, target: &str, edits: Edits) -> String {
        self.try_write(target, edits).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, target: &str, key: &str, value: &str) -> String {
        self.try_write(target, &[(key, Some(value))]).unwrap_err().cause
    }

    /// As `CODE line N: cause`.
    #[track_caller]
    pub fn error(&self, target: &str) -> String {
        let error = self.0.read(file(target, "de")).unwrap_err();
        format!("{} {error}", error.code)
    }
}

fn file<'a>(text: &'a str, locale: &'a str) -> File<'a> {
    File { text, locale, is_source: locale == "en" }
}

pub fn pairs(entries: &[Entry]) -> Vec<(&str, &str)> {
    entries.iter().map(|entry| (&*entry.key, &*entry.value)).collect()
}

const ANDROID: Fixture = Fixture(&super::android::ANDROID, "");
const RESX: Fixture = Fixture(&super::resx::Resx, include_str!("samples/resx.txt"));

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    let error = ANDROID.error("<resources>\n<string name=\"a\">A & B</string>\n</resources>");
    assert!(error.starts_with("INVALID_XML line 2: ") && error.ends_with("&amp;"), "{error}");
    assert_eq!(
        ANDROID.error("<resources>\n<string name=\"a\">A</string>\n"),
        "INVALID_XML line 2: the root node was opened but never closed"
    );
    assert_eq!(
        ANDROID.error("\n<manifest/>"),
        "INVALID_STRUCTURE line 2: the root element is <manifest>, not <resources>"
    );
}

#[test]
fn entities_hold_only_a_bounded_amount_of_text() {
    let with = |dtd: &str, value: &str| {
        format!(
            "<!DOCTYPE resources [{dtd}]><resources><string name=\"a\">{value}</string></resources>"
        )
    };
    let nested = with("<!ENTITY a 'Trail'><!ENTITY b '&a; Notes'>", "&b;!");
    assert_eq!(pairs(&ANDROID.read(&nested)), [("a", "Trail Notes!")]);

    let wide = with(&format!("<!ENTITY a '{}'>", "x".repeat(10_000)), &"&a;".repeat(10_000));
    assert!(ANDROID.error(&wide).ends_with("could expand to more than 32 MiB"));
    let level = |n: usize| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(10));
    let deep =
        with(&("<!ENTITY e0 'x'>".to_owned() + &(1..10).map(level).collect::<String>()), "&e9;");
    assert!(ANDROID.error(&deep).contains("entity reference loop"));
    assert!(ANDROID.error(&with("<!ENTITY a '<b>x</b>'>", "&a;")).contains("holds markup"));
    let external = with("<!ENTITY a SYSTEM 'other.xml'>", "&a;");
    assert!(ANDROID.error(&external).contains("unknown entity reference 'a'"));
}

#[test]
fn depth_attributes_prefixes_and_keys_are_limited() {
    let deep = format!("<resources>{}{}</resources>", "<b>".repeat(50_000), "</b>".repeat(50_000));
    assert!(ANDROID.error(&deep).starts_with("MAX_DEPTH_EXCEEDED"));
    let root = |name: &str, count| {
        format!("<resources{}/>", (0..count).map(|n| format!(" {name}{n}='u'")).collect::<String>())
    };
    assert!(ANDROID.error(&root("a", 101)).ends_with("more than 100 attributes"));
    assert!(ANDROID.error(&root("xmlns:a", 33)).contains("more than 32 namespace prefixes"));
    let (name, items) = ("n".repeat(10_000), "<item/>".repeat(10_000));
    let array =
        format!("<resources><string-array name='{name}'>{items}</string-array></resources>");
    assert!(ANDROID.error(&array).ends_with("the keys add up to more than 64 MiB"));
}

#[test]
fn new_entries_follow_the_layout_of_the_file() {
    let (old, new) = ("<string name=\"a\">A</string>", "<string name=\"b\">B</string>");
    for (before, after) in [
        (
            "<resources>\r\n\tOLD <!-- c -->\r\n\r\n</resources>",
            "<resources>\r\n\tOLD <!-- c -->\r\n\tNEW\r\n\r\n</resources>",
        ),
        ("<resources>OLD</resources>", "<resources>OLDNEW</resources>"),
        ("<resources />\n", "<resources>\n    NEW\n</resources>\n"),
        ("<resources></resources>", "<resources>\n    NEW\n</resources>"),
    ] {
        let fill = |text: &str| text.replace("OLD", old).replace("NEW", new);
        assert_eq!(ANDROID.write(&fill(before), &[("b", Some("B"))]), fill(after));
    }
    let replaced = ANDROID
        .write(&format!("<resources>\n  {old}\n</resources>"), &[("a", None), ("b", Some("B"))]);
    assert_eq!(replaced, format!("<resources>\n  {new}\n</resources>"));
}

#[test]
fn utf8_is_not_written_under_another_declared_encoding() {
    let target = "<?xml version='1.0' encoding='iso-8859-1'?><resources/>";
    assert!(ANDROID.refusal(target, "a", "Größe").contains("declares the encoding ISO-8859-1"));
    assert_eq!(pairs(&ANDROID.read(&ANDROID.write(target, &[("a", Some("Weg"))]))), [("a", "Weg")]);
}

#[test]
fn resx_lists_only_strings_for_people() {
    let entries = RESX.source();
    assert_eq!(
        pairs(&entries),
        [
            ("Welcome", "Welcome back, {0}!"),
            ("Total", "Total: {0,-10:C} for {{all}} trails"),
            ("saveButton.Text", "&Save <now>"),
            ("$this.Text", "Your trails"),
            ("Two Lines", "Pack water.\nStart early. "),
            ("Short", "Go"),
        ]
    );
    assert_eq!(entries[0].description.as_deref(), Some("{0} is a first name."));
    assert!(RESX.refusal(RESX.1, "saveButton.Size", "1").ends_with("not a string resource"));
    assert_eq!(RESX.write(RESX.1, &[("$this.Icon", None)]), RESX.1);
}

#[test]
fn a_new_resx_file_has_the_header_and_keeps_spaces() {
    let written = RESX.write("", &[("Short", Some("Los & "))]);
    assert!(
        written.contains(
            "<root>\n  <resheader name=\"resmimetype\">\n    <value>text/microsoft-resx<"
        )
    );
    assert_eq!(written.matches("<resheader").count(), 4);
    assert!(written.ends_with(
        "  <data name=\"Short\" xml:space=\"preserve\">\n    <value>Los &amp; </value>\n  </data>\n</root>\n"
    ));
    let padded = RESX.write(RESX.1, &[("Short", Some(" "))]);
    assert!(padded.contains("<data name=\"Short\" xml:space=\"preserve\"><value> </value></data>"));
    assert!(RESX.refusal("", "Short", "\u{1b}").ends_with("cannot hold the character U+001B"));
}

#[test]
fn a_resx_comment_locks_words_or_the_whole_string() {
    let read = |comment: &str| {
        let data = format!("<data name=\"a\"><value>A</value><comment>{comment}</comment></data>");
        let entry = RESX.read(&format!("<root>{data}</root>")).remove(0);
        (entry.is_not_prose, entry.locked.join("|"))
    };
    assert_eq!(read("A name. {Locked}"), (true, String::new()));
    assert_eq!(
        read(r#"{Locked="Acme Cloud", "{0}"} and {Locked="B"}"#),
        (false, "Acme Cloud|{0}|B".into())
    );
    assert_eq!(read("{Locked=qps-ploc}"), (false, String::new()));
}

#[test]
fn an_xliff_width_in_characters_is_a_length_limit() {
    for (group, unit, limit) in [
        ("", r#"maxwidth="12" size-unit="char""#, Some(12)),
        (r#"maxwidth="8""#, "", Some(8)),
        (r#"size-unit="pixel""#, r#"maxwidth="120""#, None),
    ] {
        let unit = format!("<trans-unit id=\"a\" {unit}><source>A</source></trans-unit>");
        let text =
            format!("<xliff><file><body><group {group}>{unit}</group></body></file></xliff>");
        assert_eq!(Fixture(&super::xliff::Xliff, &text).source()[0].max_length, limit);
    }
}
