use super::AppleStrings;
use crate::catalog::xml::tests::{Fixture, pairs};

const SAMPLE: Fixture = Fixture(&AppleStrings, include_str!("../samples/apple-strings.txt"));

#[test]
fn escapes_bare_keys_and_comments_are_read() {
    let entries = SAMPLE.source();
    assert_eq!(
        pairs(&entries)[3..7],
        [
            ("quote", "Tap \"Start\" when you're ready.\nGood luck!"),
            ("CFBundleDisplayName", "Trail Notes"),
            ("cafe", "Café on the way 😀"),
            ("export.path", "Saved to\tC:\\Trails; see /* all */ files"),
        ]
    );
    let description = |index: usize| entries[index].description.as_deref();
    assert_eq!(description(0), Some("The title of the first screen."));
    assert_eq!((description(3), description(7)), (None, Some("Over\n   two lines.")));
}

#[test]
fn the_rarer_forms_of_the_syntax_are_read_and_edited() {
    let target = "{\n  \"Done\";\n  a = 'x\\101\r\ny';\n  b = 1; b = 2;\n}\n";
    assert_eq!(pairs(&SAMPLE.read(target)), [("Done", "Done"), ("a", "xA\ny"), ("b", "2")]);
    assert_eq!(
        SAMPLE.write(
            target,
            &[("Done", Some("Fertig")), ("b", Some("3")), ("a", None), ("c", Some("\u{1b}"))]
        ),
        "{\n  \"Done\" = \"Fertig\";\n  b = 1; b = \"3\";\n  \"c\" = \"\\U001B\";\n}\n"
    );
}

#[test]
fn an_entry_comes_and_goes_with_its_comment() {
    let first = "/* The title of the first screen. */\n\"home.title\" = \"Wege\";\n";
    let both = SAMPLE.write("", &[("home.title", Some("Wege")), ("quote", Some("Los"))]);
    assert_eq!(both, format!("{first}\n\"quote\" = \"Los\";\n"));
    assert_eq!(SAMPLE.write(&both, &[("home.title", None)]), "\"quote\" = \"Los\";\n");
    assert_eq!(SAMPLE.write("a = b; /* of a */\nc = d;", &[("c", None)]), "a = b; /* of a */\n");
    assert_eq!(
        SAMPLE.write("a = b; // end", &[("c", Some("d"))]),
        "a = b; // end\n\"c\" = \"d\";\n"
    );
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (text, error) in [
        ("\"a\" = \"b\"\n\n\"c\" = \"d\";", "line 1: expected ; after the value, found '\"'"),
        ("\n\"a\" = \"b;", "line 2: a string has no closing quote"),
        ("\n/* open", "line 2: a comment has no closing */"),
        ("\"a\" = “b”;", "line 1: expected a value in quotes, found '“'"),
        ("a = \"\\Uzz\";", "line 1: write this escape as \\U and four hexadecimal digits"),
    ] {
        assert_eq!(SAMPLE.error(text), format!("INVALID_STRUCTURE {error}"));
    }
}
