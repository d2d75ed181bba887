use super::Yaml;
use crate::catalog::tree::tests::{read, try_read, try_write};
use crate::catalog::{Edit, Entry, File, Format};

fn write(target: &str, source: &str, edits: &[&str]) -> String {
    try_write("yaml", target, source, edits).unwrap()
}

/// Checks edits of a file that is its own source, with either line end.
#[track_caller]
fn assert_edit(before: &str, edits: &[&str], after: &str) {
    assert_eq!(write(before, before, edits), after);
    let [before, after] = [before, after].map(|text| text.replace('\n', "\r\n"));
    assert_eq!(write(&before, &before, edits), after);
}

#[test]
fn only_texts_are_entries() {
    let text =
        "a: no\nb: 1.5\nc: true\nd:\ne: ~\nf: !!str 2\ng: ! '%d'\nh: !ruby/regexp /x/\n404: é\n";
    assert_eq!(read("yaml", text), ["a=no", "f=2", "g=%d", "404=é"]);
}

#[test]
fn what_is_no_catalog_gets_its_line_and_cause() {
    for (text, code, line) in [
        ("a: b\nc: d: e\n", "INVALID_YAML", 2),
        ("a: b\nc: *unknown\n", "INVALID_YAML", 2),
        ("a: b\n---\nc: d\n", "INVALID_STRUCTURE", 3),
        ("- a\n", "INVALID_STRUCTURE", 1),
        ("a: b\n{{c}}: d\n", "INVALID_STRUCTURE", 2),
        ("a: &a [*a]\n", "INVALID_STRUCTURE", 1),
        (&format!("a:\n{}b", "- ".repeat(200)), "MAX_DEPTH_EXCEEDED", 2),
    ] {
        let error = try_read("yaml", text).unwrap_err();
        assert_eq!((error.code, error.line), (code, line), "{error}");
    }
}

#[test]
fn aliases_cannot_blow_up() {
    let level = |n| format!("l{0}: &l{0} [{1}]\n", n + 1, format!("*l{n}, ").repeat(10));
    let text = String::from("l0: &l0 x\n") + &(0..12).map(level).collect::<String>();
    assert_eq!(try_read("yaml", &text).unwrap_err().cause, "aliases expand to more than 8 MiB");
}

#[test]
fn an_edit_keeps_quotes_and_comments() {
    assert_edit(
        "a: x # 1\nb: 'x'  # 2\nc: \"x\" # 3\nd: x\n  y\n\ne: # 4\nf: &f x\n",
        &["a=A", "b=it's", "c=C", "d=D", "e=E", "f=F"],
        "a: A # 1\nb: 'it''s'  # 2\nc: \"C\" # 3\nd: D\n\ne: E # 4\nf: &f F\n",
    );
}

#[test]
fn what_a_yaml_1_1_loader_would_misread_is_quoted() {
    for value in ["no", "oN", "~", "1e3", "1_000", "12:30", "@a", "#a", "a: b", "a #b", ":a", "a:"]
    {
        assert_edit("k: x\n", &[&format!("k={value}")], &format!("k: \"{value}\"\n"));
    }
    assert_edit("k: 'x'\n", &["k=a\u{2028}\u{85}\0\n"], "k: \"a\\u2028\\u0085\\u0000\\n\"\n");
    assert_edit("k: [x]\n", &["k.0=a, b"], "k: [\"a, b\"]\n");
}

#[test]
fn a_block_scalar_stays_one_if_it_can() {
    let text = "a: | # c\n    x\n    y\n\nb: >-\n  x\n  y\n# d\n";
    assert_edit(text, &["a=1\n\n2", "b=3\n"], "a: |- # c\n    1\n\n    2\n\nb: >\n  3\n# d\n");
    assert_edit(text, &["a= 1", "c=4"], "a: \" 1\" # c\n\nb: >-\n  x\n  y\nc: \"4\"\n# d\n");
    assert_edit("a: |+\n  x\n\n", &["b=y"], "a: |+\n  x\n\nb: \"y\"\n");
}

#[test]
fn members_are_added_and_removed_in_every_kind_of_collection() {
    let text = "m:\n    a: A # 1\n    l:\n    - x: X\n      w: W\nf: {a: A, b: B}\n...\n";
    assert_edit(
        text,
        &["m.l.0.z=Z", "m.l.1=I", "m.n.o=O", "f.c=C", "t=T"],
        "m:\n    a: A # 1\n    l:\n    - x: X\n      w: W\n      z: Z\n    - I\n    \"n\":\n        \
         o: O\nf: {a: A, b: B, c: C}\nt: T\n...\n",
    );
    assert_edit(
        text,
        &["m.a", "m.l.0.x", "f.a"],
        "m:\n    l:\n    -\n      w: W\nf: {b: B}\n...\n",
    );
    assert_edit(text, &["m.a", "m.l.0.x", "m.l.0.w"], "f: {a: A, b: B}\n...\n");
}

#[test]
fn the_first_and_the_last_key_can_go() {
    assert_edit("a: A\nb: B\n", &["a"], "b: B\n");
    assert_edit("a: A\n# c\n", &["a", "b=B"], "b: B\n# c\n");
    assert_edit("a: A\n...\n", &["a"], "{}\n...\n");
}

#[test]
fn an_edit_that_would_change_a_neighbour_is_refused() {
    let text = "a: |\n  A\nb: B\n  # c\n";
    let error = try_write("yaml", text, text, &["b"]).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the edit would also change \"a\"");
}

#[test]
fn a_file_without_keys_gets_its_first() {
    for (before, after) in [
        ("", "a: A\n"),
        ("# c", "# c\na: A\n"),
        ("# c\n", "# c\na: A\n"),
        ("---\n", "---\na: A\n"),
        ("--- {}\n", "---\na: A\n"),
        ("{}\n", "a: A\n"),
    ] {
        assert_eq!(write(before, "a: x\n", &["a=A"]), after);
    }
}

#[test]
fn aliases_follow_their_anchor_until_they_are_edited() {
    let text = "m: &m\n  a: &a A\n  b: B\nc: *a\nd: *m\ne:\n  <<: *m\n  b: own\n";
    assert_eq!(read("yaml", text), ["m.a=A", "m.b=B", "c=A", "d.a=A", "d.b=B", "e.b=own", "e.a=A"]);
    assert_edit(text, &["m.a=X", "c=X", "d.a=X", "e.a=X"], &text.replace(" A", " X"));
    assert_edit(
        text,
        &["c=C", "d.b=D", "e.a=E"],
        "m: &m\n  a: &a A\n  b: B\nc: C\nd:\n  a: A\n  b: D\ne:\n  <<: *m\n  b: own\n  a: E\n",
    );
    assert_edit(text, &["e.a"], &format!("{text}  a: ~\n"));
    assert!(try_write("yaml", text, text, &["m.a"]).is_err(), "c would name nothing");
}

const RAILS: &str = "---
en:
  date:
    formats:
      short: \"%e\"
    month_names:
    -
    - January
    order:
    - :day
  number:
    format:
      precision: 3
      round_mode: default
  files:
    one: One file
    other: '%{count} files'
  404: |
    Not found
";

#[test]
fn rails_keys_omit_the_locale() {
    let entries = try_read("yaml", RAILS).unwrap();
    let keys = |keep: fn(&&Entry) -> bool| {
        entries.iter().filter(keep).map(|entry| &*entry.key).collect::<Vec<_>>()
    };
    assert_eq!(
        keys(|entry| entry.is_not_prose),
        ["date.formats.short", "date.order.0", "number.format.round_mode"]
    );
    assert_eq!(keys(|entry| entry.plural.is_some()), ["files.one", "files.other"]);
    assert_eq!(read("yaml", "menu:\n  a: A\n"), ["menu.a=A"]);
    assert_eq!(read("yaml", "base: &b\n  a: A\nen-US:\n  <<: *b\n"), ["a=A"]);
}

#[test]
fn a_new_rails_file_is_shaped_as_its_source() {
    let entries = read("yaml", RAILS);
    let mut edits: Vec<&str> = entries.iter().map(String::as_str).collect();
    edits.push("files.many=Many");
    let expected = RAILS.replace("en:", "pt-BR:").replace("-\n    - J", "- ~\n    - J");
    assert_eq!(
        write("", RAILS, &edits),
        expected.replace("    other", "    many: Many\n    other")
    );
}

#[test]
fn a_target_may_have_forms_for_a_text_and_a_text_for_forms() {
    let source = "en:\n  m: Million\n  f:\n    one: File\n    other: Files\n";
    let text = "de:\n  m:\n    one: Million\n    other: Millionen\n  f: Dateien\n";
    let (target, model) = (
        File { text, locale: "de", is_source: false },
        File { text: source, locale: "en", is_source: true },
    );
    let entries = Yaml.read_target(target, model).unwrap();
    let found: Vec<_> = entries.iter().map(|entry| (&*entry.key, &*entry.value)).collect();
    assert_eq!(found, [("m", "Millionen"), ("f.one", "Dateien"), ("f.other", "Dateien")]);

    let write = |key, value| Yaml.write(target, model, &[Edit { key, value }]).unwrap();
    assert!(found.iter().all(|&(key, value)| write(key, Some(value)) == text));
    assert_eq!(write("m", Some("Mio")), text.replace("Millionen", "Mio"));
    assert_eq!(write("m", None), "de:\n  f: Dateien\n");
    let forms = "f:\n    one: Datei\n    other: Dateien";
    assert_eq!(write("f.one", Some("Datei")), text.replace("f: Dateien", forms));
}

#[test]
fn an_explicit_key_goes_with_its_question_mark() {
    assert_edit("a: A\n? >-\n  b\n: B\n", &["b", "c=C"], "a: A\nc: C\n");
    assert_edit("{a: A, ? b\n  : B}\n", &["a"], "{? b\n  : B}\n");
}

#[test]
fn a_rails_target_keeps_its_root() {
    let edit = ["files.one=Um"];
    assert_eq!(write("pt:\n", RAILS, &edit), "pt:\n  files:\n    one: Um\n");
    let emptied = write("pt:\n  a: A\n", RAILS, &["a"]);
    assert_eq!(emptied, "pt:\n  {}\n");
    assert_eq!(write(&emptied, RAILS, &edit), "pt:\n  files:\n    one: Um\n");
    let error = try_write("yaml", RAILS, RAILS, &edit).unwrap_err();
    assert_eq!(error.cause, "as in the source, the only key at the top must be `pt-BR`");
}
