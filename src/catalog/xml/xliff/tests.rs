use super::Xliff;
use crate::catalog::xml::tests::{Fixture, pairs};

const ONE: Fixture = Fixture(&Xliff, include_str!("../samples/xliff.txt"));
const TWO: Fixture = Fixture(&Xliff, include_str!("../samples/xliff-2.txt"));

fn document(units: &str) -> String {
    format!("<xliff version=\"1.2\"><file original=\"app\"><body>{units}</body></file></xliff>")
}

#[test]
fn a_source_gives_its_targets_or_else_its_sources() {
    let entries = ONE.source();
    assert_eq!(
        pairs(&entries),
        [
            ("title", "Your trails"),
            (
                "greeting",
                r#"Hello <x id="INTERPOLATION" equiv-text="{{ name }}"/>, walk <g id="1" ctype="bold">slowly</g>!"#
            ),
            ("7", "Miles &amp; feet, or \"metric\""),
            ("terms", "<![CDATA[Read the <b>terms</b> first.]]>"),
            ("subject", "There is {{ count }} new trail.|There are {{ count }} new trails."),
        ]
    );
    assert_eq!(entries[0].description.as_deref(), Some("The first screen."));
    let entries = TWO.source();
    assert_eq!(
        pairs(&entries),
        [
            ("title", "Your trails"),
            ("intro#0", r#"Hello <ph id="1" dataRef="d1"/>."#),
            ("intro#1", r#"Walk <pc id="2">slowly</pc>."#),
        ]
    );
    assert_eq!(entries[0].description.as_deref(), Some("The first screen."));
}

#[test]
fn a_target_that_is_absent_blank_or_new_is_missing() {
    let target = document(
        r#"<trans-unit id="a"><source>A</source></trans-unit>
        <trans-unit id="b"><source>B</source><target> </target></trans-unit>
        <trans-unit id="c"><source>C</source><target state="new">C</target></trans-unit>
        <trans-unit id="d"><source>D</source><target state="needs-review-translation">E</target></trans-unit>"#,
    );
    assert_eq!(pairs(&ONE.read(&target)), [("a", ""), ("b", ""), ("c", ""), ("d", "E")]);
}

#[test]
fn an_edit_updates_the_state_and_an_outdated_source() {
    let before = r#"<trans-unit id="title" approved="yes"><source>Trails</source><target state="final"/></trans-unit>"#;
    let after = r#"<trans-unit id="title" approved="no"><source>Your trails</source><target state="translated">Wege</target></trans-unit>"#;
    assert_eq!(ONE.write(&document(before), &[("title", Some("Wege"))]), document(after));
}

#[test]
fn a_new_file_of_1_2_copies_units_with_their_place() {
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
  <file source-language="en" datatype="plaintext" original="app" target-language="de">
    <body>
      <group id="settings">
        <trans-unit id="7" resname="settings.units">
          <source>settings.units</source>
          <target>Meilen</target>
        </trans-unit>
      </group>
    </body>
  </file>
</xliff>
"#;
    assert_eq!(ONE.write("", &[("7", Some("Meilen"))]), expected);
    let grown = ONE.write(expected, &[("terms", Some("AGB")), ("subject", Some("Neu"))]);
    assert_eq!(grown.matches("<group id=\"settings\">").count(), 1);
    assert!(grown.contains("</trans-unit>\n        <group id=\"advanced\">\n"), "{grown}");
    assert!(grown.contains("original=\"mail\" target-language=\"de\">\n    <body>"), "{grown}");
}

#[test]
fn a_new_file_of_2_0_keeps_whole_units() {
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="de">
  <file id="app">
    <group id="help">
      <unit id="intro">
        <originalData>
          <data id="d1">%s</data>
        </originalData>
        <segment>
          <source>Hello <ph id="1" dataRef="d1"/>.</source>
        </segment>
        <ignorable>
          <source> </source>
        </ignorable>
        <segment state="translated">
          <source>Walk <pc id="2">slowly</pc>.</source>
          <target>Geh <pc id="2">langsam</pc>.</target>
        </segment>
      </unit>
    </group>
  </file>
</xliff>
"#;
    assert_eq!(TWO.write("", &[("intro#1", Some("Geh <pc id=\"2\">langsam</pc>."))]), expected);
    let swapped = TWO.write(expected, &[("intro#0", Some("Hallo.")), ("intro#1", None)]);
    assert_eq!(pairs(&TWO.read(&swapped)), [("intro#0", "Hallo."), ("intro#1", "")]);
    assert!(!TWO.write(expected, &[("intro#0", None), ("intro#1", None)]).contains("<unit"));

    let copy = TWO.write(TWO.1, &[("title", Some("Wege"))]);
    assert!(copy.contains("trgLang=\"de\"") && copy.contains("<segment state=\"translated\">"));
    assert!(TWO.refusal(TWO.1, "brand", "x").contains("translate=\"no\""));
}

#[test]
fn a_value_is_inline_xml_or_is_refused() {
    for value in ["a\r\nb &#13;", "&quot; > <x id='1' />", "<![CDATA[<&]]><!-- c -->"] {
        let written = ONE.write("", &[("title", Some(value))]);
        assert_eq!(pairs(&ONE.read(&written)), [("title", value)]);
    }
    for value in ["A & B", "<Enter>", "&#1;", "]]>", "</value><value>", "<x id=1/>", "<t:x/>"] {
        assert!(ONE.refusal("", "title", value).contains("not well formed"), "{value}");
    }
    assert!(ONE.refusal("", "title", "<note/>").contains("no inline element <note>"));
    assert!(ONE.refusal("", "unknown", "x").ends_with("the source has no such unit"));
}

#[test]
fn an_id_in_several_files_is_keyed_by_its_file() {
    let file = |name: &str| {
        format!(
            "<file original='{name}'><body><trans-unit id='n'><source>{name}</source></trans-unit></body></file>"
        )
    };
    let source = format!("<xliff version='1.2'>{}{}</xliff>", file("a"), file("b"));
    let project = Fixture(&Xliff, &source);
    assert_eq!(pairs(&project.source()), [("a:n", "a"), ("b:n", "b")]);
    assert_eq!(
        pairs(&project.read(&project.write("", &[("b:n", Some("B"))]))),
        [("a:n", ""), ("b:n", "B")]
    );
    assert!(project.error(&source.replace("'b'", "'a'")).ends_with("two units have the id \"n\""));
}

#[test]
fn a_copied_unit_brings_the_namespaces_that_it_uses() {
    let source = document("<trans-unit id='a' t:max='9'><source>A</source></trans-unit>");
    let source = source.replace("<xliff", "<xliff xmlns:t='urn:tool'");
    let project = Fixture(&Xliff, &source);
    assert_eq!(
        pairs(&project.read(&project.write(&document(""), &[("a", Some("B"))]))),
        [("a", "B")]
    );
}
