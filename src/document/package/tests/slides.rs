use super::*;

const MAIN: (&str, &str) = ("presentationml.presentation.main", "");
const SLIDE: &str = "presentationml.slide";

#[test]
fn runs_that_look_the_same_are_one() {
    let run = |properties, text| format!("<a:r>{properties}<a:t>{text}</a:t></a:r>");
    let runs = [
        run(r#"<a:rPr lang="en-US" dirty="0"/>"#, "Open the d"),
        run(r#"<a:rPr lang="en-GB" err="1"/>"#, "oor "),
        run(r#"<a:rPr b="1"/>"#, "now"),
    ];
    let slide = format!("<a:p><a:pPr/>{}<a:endParaRPr/></a:p>", runs.concat());
    let expected = [
        run(r#"<a:rPr lang="de-DE" dirty="0"/>"#, "Open the Tür "),
        run(r#"<a:rPr b="1" lang="de-DE"/>"#, "now"),
    ];
    assert_eq!(
        content(&translated(&ooxml(&[MAIN, (SLIDE, &slide)]), DOOR), SLIDE),
        format!(r#"<a:p><a:pPr/>{}<a:endParaRPr lang="de-DE"/></a:p>"#, expected.concat())
    );
}

#[test]
fn only_prose_changes() {
    let text = |words| format!(r#"<a:p><a:r><a:rPr lang="de-DE"/><a:t>{words}</a:t></a:r></a:p>"#);
    let shape = |kind, words| format!(r#"<p:sp><p:ph type="{kind}"/>{}</p:sp>"#, text(words));
    for (name, xml) in [
        (SLIDE, text("A door") + r#"<p:cNvPr name="DOOR" descr="A door"/>"#),
        (
            SLIDE,
            text(
                "A door</a:t></a:r><a:br/><a:fld><a:t>DOOR</a:t></a:fld><a:r><a:rPr lang=\"de-DE\"/><a:t> a door",
            ),
        ),
        ("presentationml.notesSlide", shape("body", "A door")),
        ("presentationml.slideLayout", shape("title", "A DOOR") + &shape("ftr", "A door")),
        ("presentationml.comments", "<p:text>A door</p:text>".into()),
        ("drawingml.diagramData", text("A door")),
        ("drawingml.chart", "<c:f>DOOR!A1</c:f><c:strCache><c:v>A door</c:v></c:strCache>".into()),
    ] {
        let [source, expected] = doors(&xml);
        assert_eq!(content(&translated(&ooxml(&[MAIN, (name, &source)]), DOOR), name), expected);
    }
}
