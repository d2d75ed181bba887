use super::Properties;
use crate::catalog::flat::testing::{assert_broken, assert_reads, fuzz, source, target, write};

fn edit(text: &str, edits: &[(&str, Option<&str>)]) -> String {
    write(&Properties, target("de", text), "a : b\r\n", edits).unwrap()
}

#[test]
fn reads_as_java_does() {
    let text = "# not \\\n a=1\rb : 2 \r\n\x0cc 3\nd\ne==\\u00e9\\ud83d\\ude00\\q\n! x\nf\\ \\:g=x\\\n   #y\\\\\nh=\\u00\\\n 41\na=last\\";
    let expected = [
        ("a", "last"),
        ("b", "2 "),
        ("c", "3"),
        ("d", ""),
        ("e", "=é😀q"),
        ("f :g", "x#y\\"),
        ("h", "A"),
    ];
    assert_reads(&Properties, source(text), &expected);
}

#[test]
fn a_no_break_space_is_text() {
    assert_reads(&Properties, source("\u{a0} \u{a0}"), &[("\u{a0}", "\u{a0}")]);
}

#[test]
fn a_bad_escape_names_its_line() {
    assert_broken(&Properties, "a=1\npath=C:\\users\n", 2, "four hex digits");
    assert_broken(&Properties, "a=\\u00é9", 1, "four hex digits");
}

#[test]
fn a_merge_conflict_names_its_line() {
    let text = "a=1\n<<<<<<< HEAD\nb=2\n=======\nb=3\n>>>>>>> main\n";
    assert_broken(&Properties, text, 2, "merge conflict");
}

#[test]
fn an_edit_replaces_only_the_value_that_counts() {
    let text = "a=1\nb   :  x \\\n   y\n# note\na=2\nc\n";
    let edits = [("a", Some(" 3\n")), ("b", Some("=z")), ("c", Some("v"))];
    assert_eq!(edit(text, &edits), "a=1\nb   :  \\=z\n# note\na=\\ 3\\n\nc=v\n");
    assert_eq!(edit(text, &[("a", None), ("b", None)]), "# note\nc\n");
}

#[test]
fn only_a_file_with_raw_text_gets_more() {
    assert_eq!(edit("# Jörg\na=b\n", &[("a", Some("ü😀"))]), "# Jörg\na=\\u00FC\\uD83D\\uDE00\n");
    assert_eq!(edit("a=ö\n", &[("a", Some("ü😀\u{85}"))]), "a=ü😀\\u0085\n");
}

#[test]
fn a_new_key_follows_the_files_style() {
    assert_eq!(edit("", &[("x y", Some("1"))]), "x\\ y : 1\r\n");
    assert_eq!(edit("\na     = b", &[("x", Some("1"))]), "\na     = b\nx = 1\n");
    assert_eq!(edit("a=b\\\n", &[("x", Some("1"))]), "a=b\\\n\nx=1\n");
}

#[test]
fn survives_fuzzing() {
    let pieces = [
        "a", "b=", "c : ", "=", " ", "\t", "\n", "\r", "\r\n", "\\", "\\\n", "#", "!", "é", "\\u",
        "\\u0041", "\u{a0}",
    ];
    fuzz(&Properties, &pieces);
}
