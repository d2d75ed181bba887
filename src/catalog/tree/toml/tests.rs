use crate::catalog::tree::tests::{read, try_read, try_write};

const TOML: &str = "toml";

#[test]
fn a_table_is_one_map_wherever_its_parts_stand() {
    let text = "a.b = '1'\nn = 1\na.c = \"2\"\n[d.e]\nf = '3'\n[[g]]\nh = '4'\n[d]\ni = ['', '5']";
    assert_eq!(read(TOML, text), ["a.b=1", "a.c=2", "g.0.h=4", "d.e.f=3", "d.i.1=5"]);
}

#[test]
fn a_new_key_goes_where_its_table_allows() {
    for (text, edit, expected) in [
        ("a = '1' # one\n\n[t]\n", "b=2", "a = '1' # one\nb = \"2\"\n\n[t]\n"),
        (
            "[t]\n  a = '1'\n\n[u]\nc = '3'\n",
            "t.b=2",
            "[t]\n  a = '1'\n  b = \"2\"\n\n[u]\nc = '3'\n",
        ),
        ("[t]\nu.a = '1'\nz = '0'\n", "t.u.b=2", "[t]\nu.a = '1'\nu.b = \"2\"\nz = '0'\n"),
        ("[t.u]\na = '1'\n", "t.b=2", "[t.u]\na = '1'\n\n[t]\nb = \"2\"\n"),
        ("[t]\na = '1'\n", "b=2", "b = \"2\"\n\n[t]\na = '1'\n"),
        ("t = { a = '1' }\n", "t.b=2", "t = { a = '1', b = \"2\" }\n"),
        ("a = '1'", "t.u v.b=2", "a = '1'\n\n[t.\"u v\"]\nb = \"2\"\n"),
        ("[n]\none = '1'\nother = '5'\n", "n.few=2", "[n]\none = '1'\nfew = \"2\"\nother = '5'\n"),
        ("# None yet\n", "a=1", "# None yet\n\na = \"1\"\n"),
        (
            "[[l]]\na = '1'\n[[l]]\na = '2'\n",
            "l.0.t.b=3",
            "[[l]]\na = '1'\nt = { b = \"3\" }\n[[l]]\na = '2'\n",
        ),
    ] {
        assert_eq!(try_write(TOML, text, "", &[edit]).unwrap(), expected);
    }
}

#[test]
fn a_table_goes_with_its_last_text() {
    let text = "a = '1'\n\n[t]\nb = '2'\n\n# About u\n[u]\nc = '3'\n";
    assert_eq!(
        try_write(TOML, text, "", &["t.b"]).unwrap(),
        "a = '1'\n\n# About u\n[u]\nc = '3'\n"
    );
}

#[test]
fn a_broken_file_gets_its_line() {
    for text in
        ["a = '1'\na = '2'", "a = '1'\nb = \"2", "a = '1'\n<<<<<<< HEAD", "\nt = { a.b = '1' }"]
    {
        assert_eq!(try_read(TOML, text).unwrap_err().line, 2, "{text}");
    }
    assert!(try_read(TOML, &format!("a = {}", "[".repeat(100_000))).is_err());
    assert!(try_read(TOML, &format!("{}a = '1'", "a.".repeat(100_000))).is_err());
}
