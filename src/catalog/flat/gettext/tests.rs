use super::Gettext;
use super::plural_rule::PluralRule;
use crate::catalog::flat::testing::{assert_broken, assert_reads, fuzz, source, target, write};
use crate::catalog::{Format, Plural};

const SOURCE: &str = r#"#. A note.
#: a.c:1
#, fuzzy, c-format
#| msgid "Older"
msgid "Open %s"
msgstr "A guess"

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""
"#;

const HEADER: &str = r#"msgid ""
msgstr ""
"Language: cs\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n>=2 "
"&& n<=4 ? 1 : 2;\n"
"#;

fn edit(text: &str, edits: &[(&str, Option<&str>)]) -> String {
    write(&Gettext, target("pl", text), SOURCE, edits).unwrap()
}

/// Each form's category, starred where it may drop the count.
fn forms(locale: &str, text: &str) -> String {
    let forms = Gettext.plural_forms(target(locale, text))(&Plural::new("g", "other"));
    assert!(forms.iter().enumerate().all(|(index, form)| form.key == format!("g[{index}]")));
    let form = |it: &crate::catalog::PluralForm| {
        format!("{}{}", it.form.category, if it.form.may_drop_count() { "*" } else { "" })
    };
    forms.iter().map(form).collect::<Vec<_>>().join(" ")
}

#[test]
fn keys_and_notes_are_verbatras() {
    let text = "#.  One \n#.\n#.Two\nmsgctxt \"a[\"\nmsgid \"b\\\\[0]\"\nmsgid_plural \"bs\"\nmsgstr[0] \"x\"\n";
    let entry = Gettext.read(source(text)).unwrap().remove(0);
    assert_eq!(entry.key, "a\\[\u{e000}b\\\\\\[0][0]");
    assert_eq!(entry.description.as_deref(), Some(" One \n\nTwo"));
    assert_eq!((entry.meaning.as_deref(), entry.is_plural), (Some("bs"), true));
}

#[test]
fn a_guess_or_a_blank_is_the_msgid_in_a_source_and_missing_in_a_target() {
    let keys = ["Open %s", "%d file[0]", "%d file[1]"];
    assert_reads(
        &Gettext,
        source(SOURCE),
        &[(keys[0], "Open %s"), (keys[1], "%d file"), (keys[2], "%d files")],
    );
    assert_reads(&Gettext, target("de", SOURCE), &keys.map(|key| (key, "")));
}

#[test]
fn reads_every_escape_and_layout() {
    let text = "  msgid\"a\" \"b\" msgstr\n\n\t\"\\n\\t\\r\\a\\b\\f\\v\\\\\\\"\\303\\251\\x41\\\nz\" # note\n#, fuzzy\n#~ msgid \"c\"\n#~ msgstr \"d\"\nmsgid \"e\"\nmsgstr \"f\"";
    assert_reads(
        &Gettext,
        target("de", text),
        &[("ab", "\n\t\r\x07\x08\x0c\x0b\\\"éAz"), ("e", "f")],
    );
}

#[test]
fn a_broken_file_gets_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("msgid \"a\"\nmsgstr \"b\n", 2, "closing quote"),
        ("msgid \"a\"\nmsgstr \"C:\\dir\"\n", 2, "unknown escape"),
        ("msgid \"a\"\nmsgstr \"\\351\"\n", 2, "not UTF-8"),
        ("msgid \"a\"\n\nmsgid \"b\"\n", 3, "expected msgstr"),
        ("msgid \"a\"\nmsgstr b\n", 2, "quoted string"),
        (
            "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"\"\nmsgstr[2] \"\"\n",
            4,
            "expected msgstr[1]",
        ),
        ("msgid \"a\"\nmsgstr \"\"\n<<<<<<< HEAD\n", 3, "expected msgid"),
        ("msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"\n", 3, "twice"),
        ("# a\rmsgid \"a\"\rmsgstr \"\"\r", 1, "lone CR"),
        ("msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=euc-jp\\n\"\n", 3, "EUC-JP"),
    ] {
        assert_broken(&Gettext, text, line, cause);
    }
    for rule in ["n", "n/0", "(n", "n !", &"(".repeat(900), &"!".repeat(100_000)] {
        let text =
            format!("msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=2; plural={rule};\"\n");
        assert_broken(&Gettext, &text, 3, "Plural-Forms must");
    }
}

#[test]
fn the_targets_rule_says_what_each_form_stands_for() {
    assert_eq!(forms("ja", HEADER), "one* few other");
    assert_eq!(forms("ja", ""), "other");
    assert_eq!(forms("fr", ""), "one* other");
    assert_eq!(forms("ru", ""), "one few other");
    assert_eq!(forms("ar", ""), "zero* one* two* few many other");
    assert_eq!(
        forms("de", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=!(n*2-1 > 1+0/1);\""),
        "other one*"
    );
}

#[test]
fn each_language_gets_its_own_rule() {
    for (forms, locales) in [
        (1, "ja zh-Hant zh_TW ko id th vi"),
        (2, "de en-GB fr pt_BR pt-PT es tr hi fa is mk fil xx"),
        (3, "ru uk be pl cs sk lt lv ro he hr bs sr@latin sr-Latn"),
        (4, "sl gd br dsb"),
        (5, "ga"),
        (6, "ar cy"),
    ] {
        for locale in locales.split(' ') {
            assert_eq!(PluralRule::of(locale).forms, forms, "{locale}");
        }
    }
    assert_eq!(PluralRule::of("pt-BR").text, "nplurals=2; plural=(n > 1);");
    assert_eq!(PluralRule::of("pt-PT").text, "nplurals=2; plural=(n != 1);");
}

#[test]
fn an_edit_clears_the_guess() {
    let expected = SOURCE.replace("fuzzy, ", "").replace("#| msgid \"Older\"\n", "");
    assert_eq!(edit(SOURCE, &[("Open %s", Some("A guess"))]), expected);
    assert_eq!(edit(SOURCE, &[("Open %s", Some(""))]), SOURCE);
}

#[test]
fn a_new_file_gets_its_languages_header_and_the_sources_comments() {
    let edits = [
        ("Open %s", Some("A\n\"b\"")),
        ("%d file[0]", Some("0")),
        ("%d file[1]", Some("1")),
        ("%d file[2]", Some("2")),
    ];
    let expected = r#"msgid ""
msgstr ""
"Project-Id-Version: \n"
"PO-Revision-Date: \n"
"Last-Translator: Automatically generated\n"
"Language-Team: none\n"
"Language: pl\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"

#. A note.
#: a.c:1
#, c-format
msgid "Open %s"
msgstr ""
"A\n"
"\"b\""

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] "0"
msgstr[1] "1"
msgstr[2] "2"
"#;
    assert_eq!(edit("", &edits), expected);
    // Without a header, the plurals need one.
    assert_eq!(edit(SOURCE, &edits), expected);
}

#[test]
fn a_templates_header_is_filled_in() {
    let template = r#"# Title
#, fuzzy
msgid ""
msgstr ""
"Language: \n"
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""
"#;
    let expected = r#"# Title
msgid ""
msgstr ""
"Language: zh_TW\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d 個"
"#;
    assert_eq!(
        write(&Gettext, target("zh-TW", template), SOURCE, &[("%d file[0]", Some("%d 個"))])
            .unwrap(),
        expected
    );
}

#[test]
fn a_plural_is_held_back_from_gettext_until_it_has_every_form() {
    let begun = edit(HEADER, &[("%d file[0]", Some("a"))]);
    assert!(begun.contains("#, fuzzy, incomplete, c-format\n"), "{begun}");
    assert_reads(
        &Gettext,
        target("cs", &begun),
        &[("%d file[0]", "a"), ("%d file[1]", ""), ("%d file[2]", "")],
    );
    let whole = edit(&begun, &[("%d file[1]", Some("b")), ("%d file[2]", Some("c"))]);
    assert!(whole.contains("\n#, c-format\n") && !whole.contains("fuzzy"), "{whole}");
    assert_eq!(edit(&whole, &[("%d file[1]", None), ("%d file[2]", None)]), begun);
    assert_eq!(edit(&begun, &[("%d file[0]", None)]), HEADER);
}

#[test]
fn the_other_forms_of_a_guess_keep_their_text_and_stay_guesses() {
    let forms = [("%d file[0]", Some("a")), ("%d file[1]", Some("b")), ("%d file[2]", Some("c"))];
    let whole = edit(HEADER, &forms);
    let edited = edit(&whole.replace("#, c", "#, fuzzy, c"), &forms[..1]);
    assert_eq!(edited, whole.replace("#, c", "#, fuzzy, fuzzy-form-1, fuzzy-form-2, c"));
    let entries = Gettext.read(target("cs", &edited)).unwrap();
    let found: Vec<_> = entries.iter().map(|entry| (&*entry.value, entry.text())).collect();
    assert_eq!(found, [("a", "a"), ("", "b"), ("", "c")]);
    assert_eq!(edit(&edited, &forms[1..]), whole);
}

#[test]
fn a_translation_can_be_read_for_its_msgids() {
    let edits = [("Open %s", Some("Otevřít %s")), ("%d file[2]", Some("c"))];
    assert_reads(
        Gettext.source_reader().unwrap(),
        source(&edit(HEADER, &edits)),
        &[("Open %s", "Open %s"), ("%d file[0]", "%d file"), ("%d file[1]", "%d files")],
    );
}

#[test]
fn a_plural_in_use_with_too_few_forms_stays_in_use() {
    let text = format!(
        "{HEADER}\nmsgid \"%d file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"x\"\nmsgstr[1] \"y\"\n"
    );
    assert_eq!(edit(&text, &[("%d file[0]", Some("z"))]), text.replace("\"x\"", "\"z\""));
    assert_eq!(edit(&text, &[("%d file[2]", Some("z"))]), text + "msgstr[2] \"z\"\n");
}

#[test]
fn a_msgid_is_never_there_twice() {
    let kept = "\n#~ msgctxt \"other\"\n#~ msgid \"Open %s\"\n#~ msgstr \"y\"\n";
    let obsolete = format!(
        "{HEADER}\n#, fuzzy\n#~| msgid \"Older\"\n#~ msgid \"\"\n#~ \"Open %s\"\n#~ msgstr \"x\"\n{kept}"
    );
    let revived = edit(HEADER, &[("Open %s", Some("z"))]);
    assert_eq!(edit(&obsolete, &[("Open %s", Some("z"))]), revived + kept);

    let singular = format!("{HEADER}\nmsgid \"%d file\"\nmsgstr \"x\"\n");
    assert_eq!(
        edit(&singular, &[("%d file[1]", Some("b"))]),
        edit(HEADER, &[("%d file[1]", Some("b"))])
    );
}

#[test]
fn what_msgfmt_would_refuse_is_refused() {
    for (key, value, cause) in [
        ("Open %s", "a\n", "ends with a line break"),
        ("Open %s", "\na", "starts with a line break"),
        ("Open %s", "a\0", "control characters"),
        ("%d file[3]", "a", "nplurals=3"),
        ("Unknown", "a", "no such message"),
    ] {
        let error =
            write(&Gettext, target("cs", HEADER), SOURCE, &[(key, Some(value))]).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn survives_fuzzing() {
    let pieces = [
        "msgid \"a\"\nmsgstr \"b\"\n",
        "msgctxt \"c\" msgid \"[0]\" msgstr \"\"",
        "msgid \"p\"\nmsgid_plural \"q\"\nmsgstr[0] \"r\"\n",
        "msgid \"d\"\r\nmsgstr \"e\"",
        "msgstr[1] \"s\"\n",
        "msgid \"\"\nmsgstr \"Language: \\n\"\n",
        "#~ msgid \"a\"\n#~ msgstr \"o\"\n",
        "#~ msgid \"d\"\n",
        "#, fuzzy\n",
        "#, fuzzy, incomplete\n",
        "#| x\n",
        "# é\n",
        "#. n\n",
        "#",
        "\n",
        "\r\n",
        " ",
        "\"é\\x41\"",
        "\\",
    ];
    fuzz(&Gettext, &pieces);
}
