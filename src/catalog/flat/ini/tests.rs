use super::Ini;
use crate::catalog::flat::testing::{assert_broken, assert_reads, fuzz, source, target, write};

const SOURCE: &str = "top = 1\n[a]\nx = 1\ny = 2\n[b.c]\nz = 3\n";

fn edit(text: &str, edits: &[(&str, Option<&str>)]) -> String {
    write(&Ini, target("de", text), SOURCE, edits).unwrap()
}

#[test]
fn reads_sections_quotes_and_comments() {
    let text = r#"top=a = b ; c
[ s.t ] ; note
 # note
k.\ = " x\n\"y\" C:\dir" ; note
joomla="<a href="u">v</a>"
said = "Hi" she said
[other]
k = 1
[s.t]
said = "Bye" he said
"#;
    let expected = [
        ("top", "a = b ; c"),
        (r"s\.t.k\.\\", " x\n\"y\" C:\\dir"),
        (r"s\.t.joomla", r#"<a href="u">v</a>"#),
        (r"s\.t.said", r#""Bye" he said"#),
        ("other.k", "1"),
    ];
    assert_reads(&Ini, source(text), &expected);
}

#[test]
fn a_broken_line_is_named() {
    assert_broken(&Ini, "a=1\n[open\n", 2, "closing ]");
    assert_broken(&Ini, "[]\n", 1, "no name");
    assert_broken(&Ini, "[a] b\n", 1, "only a comment");
    assert_broken(&Ini, "[a]\nb = one\n  two\n", 3, "name = value");
    assert_broken(&Ini, &format!("[{}]", "a".repeat(501)), 1, "too long");
}

#[test]
fn quotes_stay_and_come_only_where_needed() {
    assert_eq!(edit("top = \"a\" ; note\n", &[("top", Some("b\\"))]), "top = \"b\\\\\" ; note\n");
    assert_eq!(edit("top=a\n", &[("top", Some("b; \"c\"\\"))]), "top=b; \"c\"\\\n");
    assert_eq!(edit("top=a\n", &[("top", Some("b\n[c]"))]), "top=\"b\\n[c]\"\n");
    assert_eq!(edit("q=\"\"\ntop=a\n", &[("top", Some("b; c"))]), "q=\"\"\ntop=\"b; c\"\n");
}

#[test]
fn a_new_key_goes_into_its_section() {
    let edits = [(r"b\.c.z", Some("Z")), ("a.y", Some("Y")), ("top", Some("T"))];
    assert_eq!(edit("", &edits), "top = T\n\n[b.c]\nz = Z\n\n[a]\ny = Y\n");
    let text = "; head\n\n[a]\nx=X\n\n; about d\n[d]\nw=W";
    assert_eq!(
        edit(text, &edits),
        "; head\n\ntop=T\n[a]\nx=X\ny=Y\n\n; about d\n[d]\nw=W\n\n[b.c]\nz=Z\n"
    );
}

#[test]
fn removal_takes_every_repeat() {
    assert_eq!(edit("[a]\nx=1\n[b]\nx=2\n[a]\nx=3\n", &[("a.x", None)]), "[a]\n[b]\nx=2\n[a]\n");
}

#[test]
fn survives_fuzzing() {
    let pieces = [
        "a=", "\nb = ", "\n[s]\n", "\n[t.u]", "x", "=", " ", "\t", "\n", "\r", "\r\n", "\\", "\"",
        ";", "#", "é", "\u{a0}", ":",
    ];
    fuzz(&Ini, &pieces);
}
