use super::*;
use crate::document::Kind;

pub const MAIN: &str = "wordprocessingml.document.main";
const STYLES: &str = "wordprocessingml.styles";

/// Spells out a short form of Word's XML: `[a]` is a run, `[*a]` a bold one and `[^a]` a raised
/// one. `«`, `|` and `»` are the marks of a field, and `(CODE)` is its instruction.
pub fn spelled(short: &str) -> String {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    short
        .replace("[*", "<w:r><w:rPr><w:b/></w:rPr><w:t>")
        .replace("[^", r#"<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>"#)
        .replace('[', "<w:r><w:t>")
        .replace(']', "</w:t></w:r>")
        .replace('«', &mark("begin"))
        .replace('|', &mark("separate"))
        .replace('»', &mark("end"))
        .replace('(', "<w:r><w:instrText>")
        .replace(')', "</w:instrText></w:r>")
}

pub fn docx(paragraph: &str) -> Vec<u8> {
    ooxml(&[(MAIN, &format!("<w:p>{}</w:p>", spelled(paragraph)))])
}

#[track_caller]
fn assert_becomes(paragraph: &str, phrases: Phrases, expected: &str) {
    let written = content(&translated(&docx(paragraph), phrases), MAIN);
    assert_eq!(written, format!("<w:p>{}</w:p>", spelled(expected)));
}

#[test]
fn formatting_moves_with_its_words() {
    assert_becomes(
        "[You must ][*not ][sign the contract.]",
        &[(
            "You must X0X not X1X sign the contract",
            "Sie dürfen den Vertrag X0X nicht X1X zeichnen",
        )],
        "[Sie dürfen den Vertrag ][*nicht][ zeichnen.]",
    );
}

#[test]
fn the_model_gets_what_it_gets_of_the_same_markdown() {
    for (paragraph, markdown) in [
        ("[You must ][*not][ sign it.]", "You must **not** sign it."),
        ("[*Nearly all of this is bold][ here.]", "**Nearly all of this is bold** here."),
        ("[*All is bold.]", "**All is bold.**"),
        ("[Your pay]<w:proofErr/>[ment is 1,2][50.00 in all.]", "Your payment is 1,250.00 in all."),
        (
            "[Dear {{first][*_na][me}}, write to help_][desk@example.com now.]",
            "Dear **{{first_name}}**, write to help_desk@example.com now.",
        ),
        ("[It is un][*believ][able, they say.]", "It is **unbelievable**, they say."),
        (
            "[Read ]<w:hyperlink>[the ][*whole][ guide]</w:hyperlink>[ first.]",
            "Read [the **whole** guide](a) first.",
        ),
        ("[Read ]«(HYPERLINK a)|[the guide]»[ first.]", "Read [the guide](a) first."),
        ("[See page ]«(PAGEREF a)|[one]»[ first.]", "See page `one` first."),
        (
            r#"[Call ]<w:r><w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr><w:t>open it</w:t></w:r>[ first.]"#,
            "Call `open it` first.",
        ),
    ] {
        let of_markdown = sent(Kind::Markdown.layout(markdown).unwrap());
        assert_eq!(sent_of(&docx(paragraph)), of_markdown, "{paragraph}");
    }
}

#[test]
fn what_nobody_sees_cuts_no_word() {
    for between in [
        r#"<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>"#,
        r#"<w:del><w:r><w:delText>old</w:delText></w:r></w:del>"#,
        "<w:r><w:lastRenderedPageBreak/></w:r><w:r><w:softHyphen/></w:r>",
        "«(XE money)»",
        r#"<w:r w:rsidR="1"><w:rPr><w:rFonts w:hint="cs"/><w:noProof/><w:lang w:val="en"/></w:rPr><w:t/></w:r>"#,
    ] {
        assert_eq!(
            sent_of(&docx(&format!("[The pay]{between}[ment is due.]"))),
            ["The payment is due."]
        );
    }
    let inserted = r#"[The p]<w:ins w:id="1">[ay]</w:ins><w:ins w:id="2">[men]</w:ins>[t is due.]"#;
    assert_eq!(sent_of(&docx(inserted)), ["The X0X payment X1X is due."]);
}

#[test]
fn only_prose_changes() {
    for paragraph in [
        r#"<w:pPr><w:pStyle w:val="DOOR"/></w:pPr>[A door]<w:r><w:tab/></w:r>[A door &amp; more]"#,
        "[A door by ]«(IF )«(REF DOOR)|[DOOR]»|[A DOOR]»[ and m][^2]",
        r#"[A door by ]<w:fldSimple w:instr="AUTHOR">[A DOOR]</w:fldSimple>"#,
        "«(TOC)|<w:hyperlink>[A door]«(PAGEREF a)|[DOOR]»</w:hyperlink></w:p><w:p>[A door]»",
        "[A door]«(BIBLIOGRAPHY)|[A DOOR]</w:p><w:p>[A DOOR]</w:p><w:p>[A DOOR]»[A door]",
        "[A ]<w:del><w:r><w:delText>DOOR</w:delText></w:r></w:del><w:ins>[door]</w:ins>",
        "[A door]<w:moveFrom>[A DOOR]</w:moveFrom>",
        "[A door ]<w:sdt><w:sdtPr><w:dropDownList/></w:sdtPr><w:sdtContent>[DOOR]</w:sdtContent></w:sdt>",
        "[A ]<w:sdt><w:sdtPr/><w:sdtContent>[door]</w:sdtContent></w:sdt>",
        r#"<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>[A DOOR]"#,
        r#"[A door]<w:r><w:drawing><wp:docPr name="DOOR" descr="A door"/><w:p>[A door]</w:p></w:drawing></w:r>"#,
        r#"<w:r><w:drawing><wp:docPr name="DOOR" descr="A &quot;door&quot;"/></w:drawing></w:r>"#,
    ] {
        let [source, expected] = doors(paragraph);
        assert_becomes(&source, DOOR, &expected);
    }
}

#[test]
fn a_paragraph_in_a_typewriter_font_is_no_code() {
    let font = r#"<w:rPr><w:rFonts w:ascii="Courier New"/></w:rPr>"#;
    let [source, expected] =
        doors(&format!("<w:r>{font}<w:t>{}it</w:t></w:r>[!]", "A door and ".repeat(9)));
    assert_becomes(&source, DOOR, &expected);
}

#[test]
fn a_comment_moves_with_its_words() {
    let commented = |words| {
        format!(
            r#"<w:commentRangeStart w:id="1"/>[{words}]<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>"#
        )
    };
    assert_becomes(
        &format!("[Open ]{}[ now]", commented("it")),
        &[("Open X0X it X1X now", "Jetzt bitte X0X das X1X öffnen")],
        &format!("[Jetzt bitte ]{}[ öffnen]", commented("das")),
    );
}

#[test]
fn a_footnote_after_a_full_stop_joins_no_sentences() {
    let paragraph = r#"[It is red.]<w:r><w:footnoteReference w:id="1"/></w:r>[ Open it.]"#;
    assert_eq!(sent_of(&docx(paragraph)), ["It is red.", "Open it."]);
}

#[test]
fn a_run_asks_to_keep_the_spaces_at_its_ends() {
    let written = part(&translated(&docx("[A ][*door]"), DOOR), MAIN);
    assert!(written.contains(r#"<w:t xml:space="preserve">A </w:t>"#), "{written}");
    assert!(written.contains("<w:t>Tür</w:t>"), "{written}");
}

#[test]
fn words_become_no_markup() {
    assert_becomes("[A door]", &[("door", "</w:t> & \u{ffff}b")], "[A &lt;/w:t&gt; &amp; b]");
}

#[test]
fn all_parts_with_text_are_translated_and_the_others_keep_their_bytes() {
    let door = format!("<w:p>{}</w:p>", spelled("[A door]"));
    let names = ["header", "footer", "footnotes", "endnotes", "comments", "glossary"]
        .map(|name| format!("wordprocessingml.{name}"));
    let mut parts: Vec<_> = names.iter().map(|name| (name.as_str(), door.as_str())).collect();
    let number = format!("<w:p>{}</w:p>", spelled("[1][2]"));
    parts.push((MAIN, &number));
    let source = ooxml(&parts);
    let file = translated(&source, DOOR);
    for name in &names[..5] {
        assert_eq!(content(&file, name), door.replace("door", "Tür"));
    }
    for name in [MAIN, &names[5], "[Content_Types].xml"] {
        assert_eq!(part(&file, name), part(&source, name));
    }
}

#[test]
fn the_words_in_the_numbers_of_a_list_are_translated() {
    let name = "wordprocessingml.numbering";
    let levels = r#"<w:lvlText w:val="The door %1.%2"/><w:lvlText w:val="o"/>"#;
    let source = ooxml(&[(MAIN, ""), (name, levels)]);
    assert_eq!(sent_of(&source), ["The door X0X"]);
    assert_eq!(content(&translated(&source, DOOR), name), levels.replace("door", "Tür"));
}

#[test]
fn the_language_is_declared() {
    let defaults = |inner| {
        format!(
            "<w:docDefaults><w:rPrDefault><w:rPr>{inner}</w:rPr></w:rPrDefault></w:docDefaults>"
        )
    };
    let run = r#"<w:p><w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t>A door</w:t></w:r></w:p>"#;
    for (styles, language, expected) in [
        (defaults(r#"<w:lang w:val="en-US"/>"#), "de", r#"<w:lang w:val="de-DE"/>"#),
        (String::new(), "pt", r#"<w:lang w:val="pt-PT"/>"#),
        ("<w:docDefaults/>".into(), "zt", r#"<w:lang w:val="zh-TW" w:eastAsia="zh-TW"/>"#),
        (defaults(""), "he", r#"<w:lang w:val="he-IL" w:bidi="he-IL"/>"#),
    ] {
        let file = through(&knowing(DOOR), &ooxml(&[(MAIN, run), (STYLES, &styles)]), language);
        assert_eq!(content(&file, STYLES), defaults(expected));
        assert!(content(&file, MAIN).contains(expected), "{language}");
    }
}
