use super::*;

const MAIN: &str = "spreadsheetml.sheet.main";
const STRINGS: &str = "spreadsheetml.sharedStrings";
const SHEET: &str = "spreadsheetml.worksheet";
const TABLE: &str = "spreadsheetml.table";

fn strings(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("<si><t>{text}</t></si>")).collect()
}

fn columns(names: &[&str]) -> String {
    names.iter().map(|name| format!(r#"<tableColumn name="{name}"/>"#)).collect()
}

#[test]
fn only_prose_changes() {
    for sheet in [
        r#"<c t="inlineStr"><is><t>A door</t></is></c><c t="e"><f>DOOR!A1&amp;"a DOOR!"</f><v>DOOR</v></c>"#,
        r#"<c t="str"><v>A door</v></c><c t="str"><f>B1</f><v>A DOOR</v></c>"#,
        r#"<dataValidation prompt="A door" sqref="A1"><formula1>"DOOR,b"</formula1></dataValidation>"#,
        r#"<oddHeader>&amp;L&amp;"DOOR,Bold"A door &amp;&amp; more&amp;RA door &amp;P</oddHeader>"#,
        "<comment><text><r><t>A door\nA door</t></r></text></comment>",
    ] {
        let [source, expected] = doors(sheet);
        let file = translated(&ooxml(&[(MAIN, ""), (SHEET, &source)]), DOOR);
        assert_eq!(content(&file, SHEET), expected);
    }
}

#[test]
fn a_cell_never_becomes_a_formula() {
    let sheet = r#"<c t="s"><v>0</v></c>"#;
    let source = ooxml(&[(MAIN, ""), (SHEET, sheet), (STRINGS, &strings(&["Open it"]))]);
    let file = translated(&source, &[("Open it", "=SUM(A1)</t><f> _x0041_")]);
    assert_eq!(content(&file, STRINGS), strings(&["=SUM(A1)&lt;/t&gt;&lt;f&gt; _x005F_x0041_"]));
    assert_eq!(content(&file, SHEET), sheet);
}

#[test]
fn what_formulas_depend_on_stays_and_is_reported() {
    for user in [
        r#"<f>COUNTIF(A:A,"&lt;&gt;RED DOOR")</f>"#,
        "<f>SUM(Sales[[#This Row],[Red door]])</f>",
        r#"<formula1>"Wall,Red door"</formula1>"#,
        r#"<filter val="Red door"/>"#,
    ] {
        let source =
            ooxml(&[(MAIN, ""), (SHEET, user), (STRINGS, &strings(&["Red door", "A door"]))]);
        assert_eq!(content(&translated(&source, DOOR), STRINGS), strings(&["Red door", "A Tür"]));
        assert!(Package::open(&source).unwrap().0.warnings[0].message.contains("\"Red door\""));
    }
}

#[test]
fn a_table_keeps_its_names_equal_to_its_headers_and_distinct() {
    let names = ["A door", "A gate"];
    let source = ooxml(&[
        (MAIN, ""),
        (TABLE, &columns(&names)),
        (STRINGS, &strings(&["A door", "A gate", "My door"])),
    ]);
    let file = translated(&source, DOOR);
    assert_eq!(content(&file, TABLE), columns(&["A Tür", "A gate"]));
    assert_eq!(content(&file, STRINGS), strings(&["A Tür", "A gate", "My Tür"]));

    let file = translated(&source, &[("door", "Tür"), ("gate", "tür")]);
    assert_eq!(content(&file, TABLE), columns(&names));
    assert_eq!(content(&file, STRINGS), strings(&["A door", "A gate", "My Tür"]));
}

#[test]
fn a_first_run_has_the_font_of_its_cell() {
    let styles = r#"<fonts><font/><font><sz val="9"/><name val="Arial"/></font></fonts>
        <cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>"#;
    let run = |bold, text| {
        format!(r#"<r><rPr>{bold}<sz val="9"/><rFont val="Arial"/></rPr><t>{text}</t></r>"#)
    };
    let string =
        format!("<si><r><t>You must </t></r>{}{}</si>", run("<b/>", "not"), run("", " sign it."));
    let sheet = r#"<c t="s" s="1"><v>0</v></c>"#;
    let file =
        ooxml(&[(MAIN, ""), (SHEET, sheet), (STRINGS, &string), ("spreadsheetml.styles", styles)]);
    assert_eq!(sent_of(&file), ["You must X0X not X1X sign it."]);
}

#[test]
fn old_results_of_formulas_are_calculated_again() {
    let sheet = r#"<c t="str"><f>A1</f><v>A door</v></c>"#;
    let file = translated(&ooxml(&[(MAIN, "<sheets/><extLst/>"), (SHEET, sheet)]), DOOR);
    assert_eq!(content(&file, MAIN), r#"<sheets/><calcPr fullCalcOnLoad="1"/><extLst/>"#);
    assert_eq!(content(&file, SHEET), sheet);
}
