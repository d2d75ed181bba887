use super::{check, report};
use crate::message::Dialect::{self, *};
use serde_json::json;

const FILES: &str = "{n, plural, one {# file in {dir}} other {# files in {dir}}}";
const FLUENT: &str = "{ $n ->\n [one] a file\n*[other] { $n } files\n}";

#[track_caller]
fn assert_pass(cases: &[(Dialect, &str, &str)]) {
    for (dialect, source, candidate) in cases {
        assert_eq!(check(*dialect, source, candidate), Ok(()), "{dialect:?}: {candidate}");
    }
}

/// Each case ends with the refusal's details, joined by spaces.
#[track_caller]
fn assert_refused(reason: &str, cases: &[(Dialect, &str, &str, &str)]) {
    for (dialect, source, candidate, details) in cases {
        let found =
            check(*dialect, source, candidate).map_err(|r| (r.reason.code(), r.details.join(" ")));
        assert_eq!(found, Err((reason, details.to_string())), "{dialect:?}: {candidate}");
    }
}

#[test]
fn placeholders_may_move_and_be_respelled() {
    assert_pass(&[
        (I18next, "{{a}} and {{b}}", "{{ b }} und {{a}}"),
        (Android, "%s has %d", "%2$d bei %1$s"),
        (Android, "100% sure", "100%ig sicher"),
        (Android, "%d%%", "%d٪"),
        (Gettext, "100% done, 5% off", "%100 bitti, %5 indirim"),
        (Gettext, "{} of {}", "{1} von {0}"),
        (Rails, "%B %d, %Y", "%e. %b %Y"),
        (Rails, "%<a>s", "%{a}"),
        (Rails, "is invalid", "Das Feld %{attribute} ist falsch"),
        (Rails, "%{attribute} %{message}", "%{message}"),
        (Vue, "{0} car|{0} cars", "{n} Auto|{n} Autos"),
        (Vue, "see @:a.b{'\"'}", "siehe @.lower:a.b{'“'}"),
        (Java, "${a ? 'or equal' : ''}{b}", "${a ? 'oder gleich' : ''}{b}"),
        (Java, "Can't open {0}", "Impossible d'ouvrir {0}"),
        (DotNet, "{0:MM/dd/yyyy}", "{0:dd.MM.yyyy}"),
        (Xliff, "<x id=\"1\" equiv-text=\"a\"/>", "<mrk mtype=\"seg\"><x id='1'/></mrk>"),
        (Fluent, "{ $a } { -b }", "{-b(case: \"dative\")} { NUMBER($a, useGrouping: 0) }"),
    ]);
}

#[test]
fn lost_changed_and_invented_placeholders_are_named() {
    assert_refused(
        "placeholder",
        &[
            (I18next, "Hi {{name}}", "Hallo {{Name}}", "-{{name}} +{{Name}}"),
            (I18next, "{{a}}", "{{a}} {b}", "+{b}"),
            (I18next, "$t(a) x", "x", "-$t(a)"),
            (Mustache, "Hi {{a}}", "", "-{{a}}"),
            (Rails, "Hi %{name}", "Hallo {name}", "-%{name} +{name}"),
            (Vue, "see @:a.b now", "siehe @:a.c jetzt", "-@:a.b +@:a.c"),
            (Rails, "Saved", "%{attribute} gespeichert", "+%{attribute}"),
            (Vue, "Save", "Spei|chern", "+|"),
            (Generic, "Hi {a}, %s", "Hallo", "-%s -{a}"),
            (Java, "${value} bad", "{value} schlecht", "-${value} +{value}"),
            (Java, "{0,number,percent}", "{0}", "-{0,number,percent} +{0}"),
            (DotNet, "{0:C}", "{0:N}", "-{0:C} +{0:N}"),
            (Apple, "%lld", "%d", "-%lld +%d"),
            (Apple, "%#@files@", "%#@Dateien@", "-%#@files@ +%#@Dateien@"),
            (Android, "%s has %d", "%d bei %s", "-%d -%s +%d +%s"),
            (Android, "<xliff:g>Play</xliff:g>", "<xliff:g>Spiel</xliff:g>", "-Play +Spiel"),
            (Gettext, "%s: %m", "x", "-%m -%s"),
            (Gettext, "%(a)s {b} %zu", "x", "-%(a)s -%zu -{b}"),
            (Xliff, "<g id=\"1\">a</g> %n1%", "a", "-<g id=\"1\">"),
            (
                Xliff,
                "<ph id=\"1\">br</ph>",
                "<ph id=\"1\">x</ph>",
                "-<ph id=\"1\">br</ph> +<ph id=\"1\">x</ph>",
            ),
            (Fluent, "{ $a } { -b } { F($c) }", "{ $c }", "-{ $a } -{ -b } -{ F($c) } +{ $c }"),
        ],
    );
}

#[test]
fn unescaped_syntax_is_refused_with_its_cure() {
    assert_refused(
        "placeholder",
        &[
            (Android, "%s", "%s 5 %", "+% a lone % (write %%) at character 6"),
            (Vue, "a{'@'}b", "a@b", "+@ a lone @ (write {'@'}) at character 2"),
            (Java, "The {0}", "L'eau {0}", "+' a lone apostrophe (write '') at character 2"),
            (DotNet, "{0}", "{0}}", "+} a lone brace (write {{ or }}) at character 4"),
        ],
    );
}

#[test]
fn a_translation_may_have_its_own_branches() {
    assert_pass(&[
        (
            Icu,
            FILES,
            "{n, plural, =0 {nic} one {plik w {dir}} few {# w {dir}} other {{n} w {dir}}}",
        ),
        (Icu, FILES, "In {dir}: {n} {n, plural, one {Datei} other {Dateien}}"),
        (Icu, FILES, "{dir}: {n, number} 件"),
        (Icu, "{n} files", "{n, plural, one {eine Datei} other {# Dateien}}"),
        (Icu, "{n, plural, =0 {none} other {{a}}}", "{n, plural, other {# {a}}}"),
        (Icu, "{g, select, other {x}}", "{g, select, female {y} other {x}}"),
        (Java, "{0,choice,1#a|1<{0} b}", "{0,choice,1#a|2#{0,number} b|4<{0} c}"),
        (Vue, "car | {n} cars", "brak | {n} auto | {n} auta | {n} aut"),
        (Vue, "{n} car | {n} cars", "{n} 台"),
        (Vue, "{0} Following", "{0} a|{0} b|{0} c"),
        (Xliff, "{{ limit }} a|{{ limit }} b", "x|{{ limit }} b|{{ limit }} c"),
        (Xliff, "{0} none|]0,Inf[ %count% b", "{0} nic|{1} a|[2,Inf[ %count% b"),
        (Xliff, "Home | {a}", "{a} | Start"),
        (Fluent, FLUENT, "{ $n } 件"),
        (Fluent, FLUENT, "{ $n ->\n [two] ab\n [few] { $n } c\n*[many] { $n } d\n}"),
        (Fluent, "{ -a } ran", "{ -a.gender ->\n [feminine] { -a } x\n*[other] { -a } y\n}"),
    ]);
}

#[test]
fn every_branch_is_held_to_its_source() {
    let gender = "{g, select, male {his {a}} other {theirs}}";
    assert_refused(
        "placeholder",
        &[
            (Icu, FILES, "{n, plural, one {# x} other {# x {dir}}}", "-{dir}"),
            (Icu, FILES, "{n, plural, few {x {dir}} other {# x {dir}}}", "-#"),
            (Icu, FILES, "{n, plural, few {# {dir} {x}} other {# {dir}}}", "+{x}"),
            (Icu, gender, "{g, select, male {sein} other {ihr {a}}}", "-{a}"),
            (Icu, gender, "{g, select, Mann {sein {a}} other {ihr}}", "-branch male +branch Mann"),
            (Icu, gender, "{Geschlecht, select, other {ihr}}", "-{g} +{Geschlecht}"),
            (Icu, "<b>{a}</b> x", "<b>x</b> {a}", "-{a} inside <b>"),
            (Vue, "car | {n} cars", "a | b | c", "-{n}"),
            (Vue, "{name} a | {name} b", "a | {name} b", "-{name}"),
            (Fluent, FLUENT, "Dateien", "-{ $n }"),
        ],
    );
}

#[test]
fn harmless_changes_to_markup_pass() {
    assert_pass(&[
        (I18next, "<b>a</b><br/><0>b</0>", "<0>b</0><br><b>a</b>"),
        (I18next, "less", "a < b, x<y, <3, <me@example.com>"),
        (I18next, "Use <a rel=x …>", "Nimm <a rel=x ...>"),
        (I18next, "Press <Enter>", "<Eingabe> drücken"),
        (
            I18next,
            "<a title=\"x > y\" href=\"https://a.org/en\">a</a>",
            "<a href='https://a.org/de' title=y>b</a>",
        ),
        (Vue, "<b>one</b>|<b>{n}</b>", "<b>a</b>|<b>{n}</b>|<b>{n}</b>"),
    ]);
}

#[test]
fn damaged_and_dangerous_markup_is_refused() {
    let link = "<a href=\"/a\">x</a>";
    assert_refused(
        "markup",
        &[
            (I18next, link, "x", "-</a> -<a href>"),
            (I18next, "<B>x</B>", "<b>x</b>", "-</B> -<B> +</b> +<b>"),
            (I18next, "x", "x <img src=a onerror=b", "+<img onerror src"),
            (I18next, "x", "<script>", "+<script>"),
            (
                I18next,
                "<b><i>x</i></b>",
                "<b><i>x</b></i>",
                "the tags do not close in the order in which they open",
            ),
            (I18next, link, "<a href=\"\\\\b.org/a\">x</a>", "-href=\"\" +href=\"//b.org\""),
            (
                I18next,
                link,
                "<a href=\" Java\tScript:f\">x</a>",
                "-href=\"\" +href=\"JavaScript:f\"",
            ),
            (I18next, link, "<a href=\"&#106;s:f\">x</a>", "-href=\"\" +href=\"&#106;s:f\""),
            (I18next, "<i style=a>", "<i style=b>", "-style=\"a\" +style=\"b\""),
            (I18next, "<!--a-->", "<!--b-->", "-<!--a--> +<!--b-->"),
            (I18next, "<style>a</style>", "<style>b</style>", "-<style>a +<style>b"),
            (I18next, "x", &"<x>".repeat(300), "300 tags, where 256 are allowed"),
            (Icu, "a<br/>B", "a B", "-<br>"),
            (Xliff, "a", "a & b", "a lone & (write &amp;) at character 3"),
            (Xliff, "<g id=\"1\">a</g>", "<g id=\"1\">a", "an unclosed element at character 12"),
            (Xliff, "a", "&lt;b&gt;a", "+<b>"),
            (
                Xliff,
                "<bx id=\"1\"/><ex id=\"1\"/>",
                "<ex id=\"1\"/><bx id=\"1\"/>",
                "an inline code closes before it opens",
            ),
        ],
    );
}

#[test]
fn a_candidate_that_does_not_parse_is_refused() {
    assert_refused(
        "icu",
        &[
            (Icu, "plain", "a {", "an argument with no name at character 4"),
            (Icu, "{a", "{a", "an unclosed argument at character 3"),
            (Fluent, "{ $a }", "{ $a", "an unclosed { at character 5"),
            (Fluent, "a", "a\n} b", "a lone } (write {\"}\"}) at character 3"),
            (
                Fluent,
                FLUENT,
                "{ $n ->\n [other] { $n }\n}",
                "an invalid Fluent pattern at character 1",
            ),
        ],
    );
    assert_refused(
        "placeholder",
        &[(Icu, "{a}", "{a", "-{a} an unclosed argument at character 3")],
    );
}

#[test]
fn runaway_and_blank_values_are_refused() {
    let long: String = (0..40).map(|n| format!("w{n} ")).collect();
    let looping = format!("{{g, select, a {{{long}}} other {{{}}}}}", "na".repeat(8));
    assert_refused(
        "degenerate",
        &[
            (I18next, "Save now", &long, "18 times as long as its source"),
            (I18next, "Save", &"ja ".repeat(9), "\"ja \" repeats 8 or more times in a row"),
            (I18next, "Save", "aaaaaaaa", "\"a\" repeats 8 or more times in a row"),
            (Icu, "{g, select, other {Save}}", &looping, "\"na\" repeats 8 or more times in a row"),
        ],
    );
    let filler = crate::message::SourceMessage::new(I18next, "xxxxxxxxxxxxxxxx -> 99");
    let gate = crate::gate::Gate::new("de");
    assert!(gate.check(&filler, "Xxxxxxxxxxxxxxxx -> 99", Default::default()).is_ok());
    assert!(gate.check(&filler, "yyyyyyyyyyyyyyyy -> 99", Default::default()).is_err());
    assert_refused(
        "empty",
        &[
            (I18next, "Save", " \n", "the value is blank, and its source is not"),
            (Vue, "car | cars", "Auto | ", "a branch is blank, and none of the source's is"),
        ],
    );
    assert_pass(&[(I18next, "Save", &long), (I18next, " ", ""), (I18next, "••••••••", "••••••••")]);
}

#[test]
fn a_report_has_every_finding() {
    assert_eq!(
        json!(report(I18next, "<b>{{a}}</b>", "{{b}}")),
        json!({
            "hasPlaceholders": true, "matches": false, "missing": ["{{a}}"], "extra": ["{{b}}"],
            "icuValid": true, "markupMatches": false, "markupDetails": ["-</b>", "-<b>"],
        })
    );
    assert!(!report(Icu, "plain", "{").icu_valid);
}
