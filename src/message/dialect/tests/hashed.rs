use crate::message::Dialect::{self, *};

#[test]
fn the_hash_lists_what_verbatra_lists() {
    let cases: &[(Dialect, &str, &[&str])] = &[
        (
            I18next,
            "{{ a, n }} $t(k, {{b}}) {c} {{{d}}} $t(",
            &["{{ a, n }}", "$t(k, {{b}})", "{{d}}"],
        ),
        (Mustache, "{{a}} $t(k) {b}", &["{{a}}"]),
        (Rails, "%{a} {{b}}", &["{{b}}"]),
        (Vue, "{ a }|{0} {{b}} {'@'} @:c {1x} {d-e}", &["{a}", "{0}", "{d-e}"]),
        (SingleBrace, "{a} {a} {b}} %s", &["{a}", "{a}"]),
        (Icu, "{a, number} <b>{c}</b><br/> '{d}'", &["{a}", "<b>", "{c}"]),
        (Icu, "{n, plural, one {# {a} {b}} other {# {a} {a}}}", &["{n}", "{a}"]),
        (Icu, "{a} {b", &[]),
        (Java, "'{0}' { 1 , number , #.# } ${x} {a.b} {{c}}", &["{0}", "{1,number,#.#}", "{x}"]),
        (Java, "{0,choice,0#none|1<{0} of {1}}", &["{0,choice}", "{0}", "{1}"]),
        (DotNet, "{0 , -10:C} {{a}} }", &["{0,-10:C}", "{{", "}}", "}"]),
        (Apple, "%1$05.2f %lld %@ %% 5% sure", &["%1$f", "%d", "%@", "%%"]),
        (Android, "%1$s %,d %n <b>%S</b>", &["%1$s", "%d", "%S"]),
        (Gettext, "%(name)s %-5d %ld 5% sure {a}", &["%(name)s", "%d", "%s"]),
        (Xliff, "<g id=\"1\">a</g><x/><bpt>{{ b }}", &["<g id=\"1\">", "<x/>", "{ b }"]),
        (Fluent, "{NUMBER($a)} { -b(c: \"d\") } {\"{\"}", &["{ $a }", "{ -b }"]),
    ];
    for (dialect, value, expected) in cases {
        assert_eq!(dialect.placeholders(value), *expected, "{dialect:?}: {value}");
    }
}

#[test]
fn only_some_values_are_plurals_by_their_text() {
    assert!(Vue.is_plural("a {'|'} b"));
    assert!(Icu.is_plural("{g, select, other {{n, selectordinal, other {#}}}}"));
    assert!(!Icu.is_plural("{g, select, other {x}}"));
    assert!(!Icu.is_plural("{n, plural, one {x}}"));
    assert!(!Xliff.is_plural("one|many"));
}
