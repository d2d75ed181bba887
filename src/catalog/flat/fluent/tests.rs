use super::Fluent;
use crate::catalog::Format;
use crate::catalog::flat::testing::{assert_broken, assert_reads, fuzz, source, target, write};

const SOURCE: &str = "# About the field.\nfield = Name\n    .hint =\n        Two\n        lines\n-brand = Lantern\n    .gender = neuter\n";

fn edit(text: &str, edits: &[(&str, Option<&str>)]) -> String {
    write(&Fluent, target("de", text), SOURCE, edits).unwrap()
}

#[test]
fn a_value_is_the_pattern_without_its_indent() {
    let text = "a = one  \n   two\n\n     three  \nb =\n  .c = { \"[\" }\nd = { $n ->\n      [one] x\n     *[other] y\n  }\ne =\n    so { $n ->\n  *[other] y\n}\n    on\n";
    let expected = [
        ("a", "one  \ntwo\n\n  three"),
        ("b.c", "{ \"[\" }"),
        ("d", "{ $n ->\n    [one] x\n   *[other] y\n}"),
        ("e", "so { $n ->\n*[other] y\n}\non"),
    ];
    assert_reads(&Fluent, source(text), &expected);
    assert_reads(&Fluent, source(&text.replace('\n', "\r\n")), &expected);
}

#[test]
fn a_last_line_of_spaces_is_blank() {
    assert_reads(&Fluent, source("a = A\n# End\n   "), &[("a", "A")]);
}

#[test]
fn comments_describe_and_some_attributes_are_not_prose() {
    let text = "# Loose\n\n## Group\na = A\n# One\n#\n# Two\nb = B\n  .accesskey = K\n-c = C\n  .gender = f\n";
    let entries = Fluent.read(source(text)).unwrap();
    let facts: Vec<_> =
        entries.iter().map(|it| (it.description.as_deref(), it.is_not_prose)).collect();
    let note = Some("One\n\nTwo");
    assert_eq!(facts, [(None, false), (note, false), (note, true), (None, false), (None, true)]);
}

#[test]
fn junk_is_an_error_on_its_line() {
    assert_broken(&Fluent, "a = A\nb = { $x\nc = C\n", 2, "not closed");
    assert_broken(&Fluent, "a = A }\n", 1, "closes nothing");
    assert_broken(&Fluent, "a = A\nb =\n", 2, "\"b\"");
    assert_broken(&Fluent, "a = A\nb =\r", 2, "\"b\"");
    assert_broken(&Fluent, "a = A\n\tmore\n", 2, "not tabs");
    assert_broken(&Fluent, "a = A\n  [x] more\n", 2, "starts its line");
    assert_broken(&Fluent, "a = { $n ->\n  [one] x\n  }\n", 3, "default variant");
    assert_broken(&Fluent, "a = A\n\na = B\n", 3, "a is defined twice");
    assert_broken(&Fluent, "a = A\rb = B\r", 1, "lone CR");
    assert_broken(&Fluent, "a = A\nb = B\rc = C\n", 2, "lone CR");
}

#[test]
fn what_would_crash_or_stall_the_parser_does_not_reach_it() {
    assert_broken(&Fluent, "a = { \"\\u00é\" }", 1, "escapes");
    assert_broken(&Fluent, &format!("a = {}", "{".repeat(100_000)), 1, "nested");
    assert_broken(&Fluent, &format!("a = {{ {}", "F(".repeat(100_000)), 1, "nested");
    assert_broken(&Fluent, &format!("a = {}", "{ \"}\" ->\n *[a] ".repeat(100_000)), 101, "nested");
    assert_broken(
        &Fluent,
        &format!("a = {{ F({}) }}", "x: 1,".repeat(100_000)),
        1,
        "named arguments",
    );
    assert_broken(&Fluent, &format!("a = A\n{}", " .b = B\n".repeat(51)), 52, "50 attributes");
}

#[test]
fn text_never_becomes_syntax() {
    let value = " a\n.b = c\n  [d]\n*e\nf = g\n# h\n";
    let text = edit("field  =  x\nnext = y\n", &[("field", Some(value))]);
    let expected = r#"field  =
    {"\u0020"}a
    {"\u002E"}b = c
      {"\u005B"}d]
    {"\u002A"}e
    f = g
    # h{"\u000A"}
next = y
"#;
    assert_eq!(text, expected);
    assert_reads(&Fluent, target("de", &text), &[("field", value), ("next", "y")]);
    assert_eq!(edit("field  =  x\n", &[("field", Some("[y]"))]), "field  =  [y]\n");
    assert_eq!(edit("field = x\n", &[("field", Some(""))]), "field = {\"\"}\n");
}

#[test]
fn an_invalid_pattern_or_id_is_refused() {
    for (key, value, cause) in [
        ("field", "a } b", "closes nothing"),
        ("field", "{ 1 + 2 }", "Expected"),
        ("no id", "x", "Expected"),
    ] {
        let error = write(&Fluent, target("de", ""), SOURCE, &[(key, Some(value))]).unwrap_err();
        assert!(error.cause.contains(cause) && error.cause.contains(key), "{error}");
    }
}

#[test]
fn the_source_stands_in_for_a_part_until_it_is_translated() {
    let text = edit("a = A", &[("field", Some("Feld"))]);
    let expected = r#"a = A

# About the field.
field = Feld
    .hint =
        { "untranslated" ->
           *[source]
                Two
                lines
        }
"#;
    assert_eq!(text, expected);
    assert_reads(&Fluent, target("de", &text), &[("a", "A"), ("field", "Feld")]);
    let whole = edit(&text, &[("field.hint", Some("Zwei"))]);
    assert_eq!(whole, "a = A\n\n# About the field.\nfield = Feld\n    .hint = Zwei\n");
    assert_eq!(edit(&whole, &[("field.hint", None)]), text);
    assert_eq!(edit(&text, &[("field", None)]), "a = A\n\n");
    assert_reads(
        &Fluent,
        target("de", &edit("", &[("-brand.gender", Some("f"))])),
        &[("-brand.gender", "f")],
    );
}

#[test]
fn parts_come_and_go_within_their_message() {
    let text = "field =\n  .old = x\n  .other = y  \nb = B\n";
    let edits = [("field.hint", Some("H")), ("field", Some("F")), ("field.old", None)];
    assert_eq!(edit(text, &edits), "field = F\n  .other = y  \n  .hint = H\nb = B\n");
    assert_eq!(edit("b = B\n  .c = C\n", &[("b", None)]), "b =\n  .c = C\n");
    assert_eq!(edit("# Loose\n", &[("b", Some("B"))]), "# Loose\n\nb = B\n");
}

#[test]
fn survives_fuzzing() {
    let pieces = [
        "a = x",
        "\nb = y",
        "\nc =",
        "\n-t = z",
        "\n  .p = q",
        "\n .r =",
        "\n    ",
        "\n",
        "\r\n",
        "\r",
        " ",
        "é",
        "[",
        "*",
        ".",
        "\n# n\n",
        "{ $v }",
        "{ $n ->\n  *[o] w\n }",
        "{ $n ->\n *[o] w",
        "\n}",
        "{\"}\"}",
        "{\"\\u0020\"}",
        "{\"\"}",
        "{ F(",
        "\"\\u",
        "\t",
    ];
    fuzz(&Fluent, &pieces);
}
