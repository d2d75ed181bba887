use crate::catalog::tree::tests::{read, try_read, try_write};
use crate::catalog::{File, format};

const PHP: &str = "php-array";

fn returning(items: &str) -> String {
    format!("<?php\nreturn [{items}];\n")
}

#[test]
fn every_spelling_of_a_string_is_read_as_php_reads_it() {
    for (literal, text) in [
        (r"'It\'s a \\ and a \n'", r"It's a \ and a \n"),
        (r#""\t\x41\101\u{e9}\$a \q \"b\" 5$ {a}""#, "\tAAé$a \\q \"b\" 5$ {a}"),
        (r#""caf\xC3\xA9""#, "café"),
        ("'a' .\n \"b\"", "ab"),
        ("<<<TEXT\n    a\\n\\\"\n\n      b\n    TEXT", "a\n\\\"\n\n  b"),
        ("<<<'TEXT'\n$a\\n\nTEXTS\nTEXT", "$a\\n\nTEXTS"),
    ] {
        assert_eq!(read(PHP, &returning(&format!("'k' => {literal},"))), [format!("k={text}")]);
    }
}

#[test]
fn code_is_left_alone() {
    for code in [
        "'k' => \"Hello $name\"",
        "'k' => \"Hello {$user['name']}\"",
        "'k' => 'a' . f('b', [1, 2]) . 'c'",
        "'k' => 'a' /* why */ . 'b'",
        "'k' => $on ? 'a' : 'b'",
        "'k' => fn ($n) => 'a'",
        "'k' => function () { return 'a'; }",
        "'k' => ['x' => 'a'] + $more",
        "'k' => ['a', 'x' => 'b']",
        "'k' => [...$more, 'a']",
        "'k' => \"\\xFF\"",
    ] {
        let text = returning(&format!("\n  {code},\n  'a' => 'A',\n"));
        assert_eq!(read(PHP, &text), ["a=A"], "{code}");
        let without = try_write(PHP, &text, "", &["a", "k"]).unwrap();
        assert_eq!(without, returning(&format!("\n  {code},\n")));
        assert!(!try_write(PHP, "", &text, &["a=B"]).unwrap().contains("'k'"));
        for edit in ["k=text", "k.x=text"] {
            let error = try_write(PHP, &text, "", &[edit]).unwrap_err();
            assert!(error.line == 3 && error.cause.contains("is PHP code"), "{error}");
        }
    }
    assert_eq!(read(PHP, &returning("Status::OPEN => 'Open', 'a' => 'A'")), ["a=A"]);
}

#[test]
fn a_translation_of_what_is_code_in_the_source_is_no_orphan() {
    let (source, target) = (returning("'k' => f()"), returning("'k' => 'Text'"));
    let file = |text| File { text, locale: "de", is_source: false };
    assert_eq!(format(PHP).unwrap().read_target(file(&target), file(&source)), Ok(Vec::new()));
}

#[test]
fn a_file_that_is_more_than_an_array_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("<?php\n$lang['a'] = 'A';\n", 3, "never run"),
        ("<?php\n\nif ($a) { return []; }", 3, "never run"),
        ("<?php\nreturn array_merge($a, ['a' => 'A']);", 2, "never run"),
        ("<?php\nreturn ['a' => 'A'] + $more;", 2, "never run"),
        ("<?php\nreturn [...$more, 'a' => 'A'];", 2, "never run"),
        ("<?php\nreturn ['a' => 'A'];\necho 1;", 3, "the end of the file"),
        ("<?php\nreturn [\n'a' => 'It's',\n'b' => 'It's'];", 3, "apostrophe"),
        ("<?php\nreturn [\n'a' => 'A'\n'b' => 'B'];", 4, "a comma"),
        ("<?php\nreturn [\n<<<<<<< HEAD\n'a' => 'A'];", 3, "merge conflict"),
        ("<?php\nreturn [\n'a' => \"{$b[\"c\"]}\"];", 3, "quotes of its own"),
        ("<?php\nreturn [ // ?>\n'a' => 'A'];", 2, "the rest of the array"),
        ("<h1>A page</h1>", 1, "<?php"),
    ] {
        let error = try_read(PHP, text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error}");
    }
    let deep = returning(&"[".repeat(100_000));
    assert_eq!(try_read(PHP, &deep).unwrap_err().code, "MAX_DEPTH_EXCEEDED");
}

#[test]
fn comments_and_commas_stay_as_they_stood() {
    let source = returning("'a' => 'A', 'b' => ['c' => 'C']");
    for (items, edits, expected) in [
        (
            "\n\t'a' => 'A', // one\n\t// last\n",
            &["b.c=$c"][..],
            "\n\t'a' => 'A', // one\n\t'b' => [\n\t\t'c' => '$c',\n\t],\n\t// last\n",
        ),
        (
            "\n\t'a' => \"A\" // one\n",
            &["a=$a", "z=Z"],
            "\n\t'a' => \"\\$a\", // one\n\t'z' => 'Z'\n",
        ),
        (
            "\n\t'a' => 'A',\n\t// about z\n\t'z' => 'Z',\n",
            &["a"],
            "\n\t// about z\n\t'z' => 'Z',\n",
        ),
        ("'a' => 'A'", &["b.c=C"], "'a' => 'A', 'b' => ['c' => 'C']"),
        ("\n    // none yet\n", &["a=A"], "\n    // none yet\n    'a' => 'A',\n"),
    ] {
        assert_eq!(try_write(PHP, &returning(items), &source, edits).unwrap(), returning(expected));
    }
}
