//! Each platform's own rules. A case ends with the refusal's details, which are empty if it passes.

use super::{check, details, flagged};
use crate::gate::Gate;
use crate::message::Dialect::{self, *};
use crate::message::SourceMessage;
use crate::message::planner::Leeway;

#[track_caller]
fn assert_verdicts(dialect: Dialect, cases: &[(&str, &str, &str)]) {
    for (source, candidate, expected) in cases {
        let found = details(check(dialect, source, candidate));
        let agrees = found.contains(expected) && found.is_empty() == expected.is_empty();
        assert!(agrees, "{dialect:?}: {candidate:?} gave {found:?}");
    }
}

#[test]
fn printf_may_touch_a_word_where_it_is_only_a_guest() {
    for dialect in [I18next, Rails, Java, Generic, Laravel, GoTemplate] {
        assert_verdicts(
            dialect,
            &[
                ("%d days ago", "%d日前", ""),
                ("%d days by %s", "%d일 %s님", ""),
                ("%d hours", "%dh", ""),
                ("%dh", "%d Std.", ""),
                ("%s left", "% s ging", "-%s"),
                ("100% sure", "100%sicher", ""),
            ],
        );
    }
}

#[test]
fn a_named_placeholder_may_show_more_or_less_often() {
    assert_verdicts(I18next, &[("{{a}}", "{{a}} {{a}}", ""), ("{{a}} {{a}}", "{{a, number}}", "")]);
    assert_verdicts(Android, &[("%s", "%1$s %1$s", ""), ("%s", "%s %s", "+%s")]);
    assert_verdicts(
        Icu,
        &[("{a} <b>x</b>", "{a} <b>{a}</b>", ""), ("<b>x</b>", "<b>x</b><b>y</b>", "+<b>")],
    );
}

#[test]
fn grammar_that_only_the_target_needs_passes() {
    let declined = "{ $case ->\n *[nom] Send\n  [gen] Sendu\n}";
    let by_gender = "{ $gender ->\n *[m] he\n  [f] she\n}";
    assert_verdicts(Fluent, &[("Send", declined, ""), (by_gender, declined, "+{ $case }")]);
    assert_verdicts(
        StringCatalog,
        &[
            ("starred", "%#@count@", ""),
            ("%@ has %lld posts", "%@ hat %#@posts@", ""),
            ("%@ has %lld posts", "%2$#@posts@", "-%@"),
            ("%#@a@ of %#@b@", "%#@total@, %#@part@", ""),
            ("%#@a@ of %#@b@", "%#@total@", "-%#@a@ -%#@b@ +%#@total@"),
            ("%arg files", "%lld Dateien", ""),
            ("%#@files@", "%2$@件", ""),
            ("%#@files@", "Dateien", "-%#@files@"),
        ],
    );
}

#[test]
fn words_and_breaks_that_a_language_has_no_use_for_may_go() {
    assert_verdicts(
        I18next,
        &[
            (" at ", " ", ""),
            ("Save", " ", "blank"),
            ("Available<br/>everywhere", "どこでも利用可能", ""),
            ("Done. <br> Thanks", "Fertig. Danke", ""),
            ("Head content", "Inhalt im <head>", ""),
            ("Done.<br/>Thanks", "Fertig. Danke", "-<br>"),
            ("Available everywhere", "Überall<br/>verfügbar", "+<br>"),
        ],
    );
}

#[test]
fn a_word_in_braces_is_no_item_of_dotnets_format() {
    assert_verdicts(
        DotNet,
        &[
            ("Use {filepath} here", "Usa {ruta} aquí", ""),
            ("Hello {name}", "Hallo {Name}", "-{name} +{Name}"),
            ("Hello {name}", "Hallo", "-{name}"),
            ("Hello {0}", "Hallo {name}", "-{0} +{name}"),
        ],
    );
}

#[test]
fn a_tag_with_bare_attributes_is_a_tag_if_something_closes_it() {
    let button = "Press <Button primary large>the button</Button> here";
    assert_verdicts(
        I18next,
        &[
            (button, "Drück <Button primary large>den Knopf</Button>", ""),
            (button, "Drück <Button primär groß>den Knopf</Button>", "-<Button large primary>"),
            ("<b>Use</b> <input file>", "<b>Nimm</b> <Eingabe Datei>", ""),
            ("x", "<script a b>", "+<script a b>"),
        ],
    );
}

#[test]
fn flutter_has_its_own_part_of_icu() {
    let files = "{n, plural, one{{n} file} other{{n} files}}";
    assert_verdicts(
        Flutter,
        &[
            ("Press <Enter> to go on", "Mit <Enter> weiter", ""),
            ("the {name}", "l'{name}", ""),
            ("x", "a } b", "a lone }"),
            (files, "{n, plural, one{# a} other{{n} b}}", "a # that Flutter shows as it is"),
            (files, "{n, plural, =3{a} other{{n} b}}", "a branch that Flutter does not have"),
            (files, "{n, plural, offset:1 other{{n} b}}", "an offset"),
            (files, "{n, selectordinal, other{{n} b}}", "a selectordinal"),
            ("{n}", "{n, number}", "an unknown type"),
        ],
    );
    assert_verdicts(
        FlutterEscaped,
        &[
            ("the {name}", "l''{name}", ""),
            ("water", "l'eau", "a lone apostrophe"),
            ("{a}", "'{a}'", "-{a}"),
        ],
    );
    let dialect_of = |values: &[&str]| Dialect::of_arb(values.iter().copied());
    assert_eq!(dialect_of(&["Open '{name}'", "It's here", "typo''"]), Flutter);
    assert_eq!(dialect_of(&["Open {name}", "It''s here"]), FlutterEscaped);
    assert_eq!(dialect_of(&["Type '{' here"]), FlutterEscaped);
    assert_eq!(dialect_of(&["{n, number} items"]), Icu);
}

#[test]
fn laravel_replaces_the_names_that_its_source_has() {
    assert_verdicts(
        Laravel,
        &[
            ("The :attribute is bad", ":Attribute ist falsch", ""),
            (":userName left", "ユーザー:userNameが退出", ""),
            ("in :name", ":namessa", ""),
            (":userName left", ":username ging", "-:userName +:username"),
            (":min to :minCount", ":minCount", "-:min"),
            ("Hi :name", "Hallo : name", "-:name"),
            ("Required", ":attribute fehlt", ""),
            ("At 10:30, see https://a.org", "Um 10:30:mailto:a", ""),
            ("Home | Shop", "Start | Laden | Mehr", ""),
        ],
    );
}

#[test]
fn qt_compose_and_extensions_have_numbered_arguments() {
    assert_verdicts(
        Qt,
        &[
            ("%1 of %2", "%L2 中 %1, 5%", ""),
            ("50% of %1", "%1 %50", ""),
            ("%1", "% 1", "-%1"),
            ("%1", "%1 %2", "+%2"),
        ],
    );
    assert_verdicts(
        Compose,
        &[
            ("%1$d% done", "%1$d % fertig", ""),
            ("Hi %1$s", "Hallo %s", "-%1$s +%s"),
            ("%1$d%", "%1$d%%", "+%%"),
        ],
    );
    assert_verdicts(
        WebExtension,
        &[
            ("Hi $USER$", "Hallo $user$ für $$5", ""),
            ("Hi $USER$", "Hallo $NUTZER$", "-$USER$ +$NUTZER$"),
            ("Hi $1", "Hallo", "-$1"),
            ("Pay", "Zahle 5 $", "a lone $"),
            ("$LINK_START$a$LINK_END$", "$LINK_END$a$LINK_START$", "closes before it opens"),
        ],
    );
}

#[test]
fn a_go_template_must_still_run() {
    assert_verdicts(
        GoTemplate,
        &[
            ("{{ .Count }} min", "{{- .Count -}}分", ""),
            ("{{ .Name }} left", "{{ .Name }} {{ if .Female }}a{{ else }}b{{ end }}", ""),
            ("{{ .Count }} min", "{{ .Anzahl }} min", "-{{ .Count }} +{{ .Anzahl }}"),
            ("{{ .Count }} min", "{{ .Count } min", "an unclosed {{"),
            ("{{ if .A }}a{{ end }}", "{{ if .A }}a", "a block with no {{ end }}"),
        ],
    );
}

#[test]
fn i18nexts_intervals_keep_their_shape() {
    let source = "(1)[one item];(2-inf)[{{count}} items];";
    assert_verdicts(
        I18next,
        &[
            (source, "(1)[eins];(2-4)[{{count}} a];(5-inf)[{{count}} b];", ""),
            (source, "(1)[eins];(2-inf)[viele];", "-{{count}}"),
            (source, "(1)[eins];(2-unendlich)[{{count}} a];", "intervals"),
        ],
    );
}

/// `msgfmt --check-format` refuses each value that is refused here, and passes the others.
#[test]
fn a_gettext_flag_picks_the_syntax() {
    let grew = "Sales grew 40% since May.";
    for (flag, source, candidate, expected) in [
        ("python-format", grew, "Plus 40% seit Mai.", ""),
        ("python-format", grew, "Seit Mai plus 40 %.", "-% s"),
        ("python-format", "%s of %s", "%2$s von %1$s", "a numbered argument"),
        ("python-format", "%(a)s", "%(a)s 5%", "a lone %"),
        ("no-python-format", grew, "Seit Mai plus 40 %.", ""),
        ("c-format", "%s of %d", "%2$d von %1$s", ""),
        ("c-format", "%s of %s", "%s von %2$s", "numbered and unnumbered"),
        ("c-format", "%d", "%Id", ""),
        ("java-format", "The {0}", "l'{0}", "a lone apostrophe"),
        ("java-format", "The {0}", "l''{0}", ""),
        ("python-brace-format", "{a}", "{ a }", "-{a}"),
        ("python-brace-format", "{a}", "{a} {{b}}", ""),
        ("java-format", "The {0}", "{0} {}", "a brace"),
        ("javascript-format", "%s", "%s %1$s", "numbered and unnumbered"),
        ("php-format", "%s", "%s %1$s", ""),
        ("kde-format", "%1", "%1 %5", "+%5"),
        ("qt-format", "%1", "%L1", "-%1 +%L1"),
        ("sh-format", "$a or ${b}", "${a} oder $b", ""),
        ("sh-format", "$a", "$a 5$", "a $ that starts no variable"),
        ("csharp-format", "{0}", "{0} }", "a lone brace"),
        ("ruby-format", "%{a}", "%<a>s", ""),
        ("boost-format", "%1% %2%", "%2% %1%", ""),
    ] {
        assert_verdicts(flagged(flag), &[(source, candidate, expected)]);
    }
}

/// `msgfmt` passes it, but Python takes the word's first letter for the conversion.
#[test]
fn a_directive_that_runs_into_a_word_is_not_the_sources() {
    assert_verdicts(flagged("python-format"), &[("%(n)s seconds", "%(n) sekund", "-%(n)s")]);
}

#[test]
fn a_locked_term_must_stay() {
    let source = SourceMessage::new(DotNet, "Sign in to Acme Cloud")
        .with_locked_terms(&["Acme Cloud".into()]);
    let verdict = |candidate| details(Gate::new("de").check(&source, candidate, Leeway::default()));
    assert_eq!(verdict("Bei Acme Cloud anmelden"), "");
    assert_eq!(verdict("Bei Acme Wolke anmelden"), "-Acme Cloud");
    let layout = source.prepare("de", None).unwrap().layout;
    assert_eq!(crate::message::tests::sentences(&layout), ["Sign in to _"]);
}
