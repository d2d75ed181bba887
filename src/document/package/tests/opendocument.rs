use super::*;

const STYLES: &str = r#"<office:automatic-styles>
    <style:style style:name="Typed" style:family="text"><style:text-properties rsid="01"/></style:style>
    <style:style style:name="Bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
    </office:automatic-styles>"#;

fn root(xml: &str) -> String {
    let declare = |(prefix, name)| {
        format!(r#" xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#)
    };
    let own = ["office", "text", "table", "style"].map(|name| (name, name));
    let others = [("draw", "drawing"), ("svg", "svg-compatible"), ("fo", "xsl-fo-compatible")];
    format!("<root{}>{xml}</root>", own.into_iter().chain(others).map(declare).collect::<String>())
}

pub fn odt(body: &str) -> Vec<u8> {
    zipped(&[
        ("content.xml", root(&format!("{STYLES}{body}"))),
        ("styles.xml", root("<office:styles/><text:p>A door</text:p>")),
        ("META-INF/manifest.xml", "<manifest/>".into()),
        ("mimetype", "application/vnd.oasis.opendocument.text".into()),
    ])
}

#[test]
fn spans_that_look_the_same_are_one() {
    let body = r#"<text:p>
        You m<text:span text:style-name="Typed">ust <text:span text:style-name="Bold">not</text:span>
        si</text:span><text:bookmark text:name="a"/>gn it.</text:p>"#;
    assert_eq!(sent_of(&odt(body)), ["You must X0X not X1X sign it.", "A door"]);
}

#[test]
fn only_prose_changes() {
    for body in [
        r#"<text:h>A <text:span text:style-name="Bold">door</text:span><text:tab/>A <text:a>door</text:a></text:h>"#,
        r#"<text:p><text:s/>A door<text:s text:c="9"/>A door by <text:author-name>DOOR</text:author-name></text:p>"#,
        "<text:p>A door<text:note><text:note-citation>DOOR</text:note-citation><text:p>A door</text:p></text:note></text:p>",
        r#"<text:p>A <office:annotation office:name="a"><text:p>A door</text:p></office:annotation>door<office:annotation-end office:name="a"/></text:p>"#,
        r#"<text:p><draw:frame draw:name="DOOR"><svg:desc>A door</svg:desc></draw:frame></text:p>"#,
        "<text:tracked-changes><text:p>A DOOR</text:p></text:tracked-changes>",
        r#"<office:spreadsheet><table:table table:name="DOOR">
           <table:table-cell office:value-type="string"><text:p>A door</text:p></table:table-cell>
           <table:table-cell office:value-type="string"><text:p>Red DOOR</text:p></table:table-cell>
           <table:table-cell office:value-type="date"><text:p>DOOR 1</text:p></table:table-cell>
           <table:table-cell table:formula='of:=IF([.A1]="red DOOR")'><text:p>A DOOR</text:p></table:table-cell>
           </table:table></office:spreadsheet>"#,
    ] {
        let [source, expected] = doors(body);
        assert_eq!(
            content(&translated(&odt(&source), DOOR), "content.xml"),
            format!("{STYLES}{expected}")
        );
    }
}

#[test]
fn the_language_is_declared_and_the_media_type_comes_first() {
    let file = translated(
        &odt(r#"<style:text-properties fo:language="en"/><text:p>A door</text:p>"#),
        DOOR,
    );
    let declared = r#"<style:text-properties fo:language="de" fo:country="DE"/>"#;
    assert!(part(&file, "content.xml").contains(declared));
    assert!(part(&file, "styles.xml").contains(declared));
    assert!(part(&file, "styles.xml").contains("<text:p>A Tür</text:p>"));
    assert!(file[30..].starts_with(b"mimetypeapplication/vnd.oasis"));
}
