use super::samples::SAMPLES;
use super::{edited, prepare, sentences, shouted, translated};
use crate::message::Dialect::{self, *};
use crate::message::{Layout, SourceMessage, passage};

fn layout(dialect: Dialect, value: &str) -> Layout {
    let layout = prepare(dialect, value, "en").unwrap_or_else(|| panic!("invalid: {value}")).layout;
    assert_eq!(layout.original(), value);
    layout
}

#[test]
fn a_model_gets_whole_sentences_and_no_syntax() {
    let cases: &[(Dialect, &str, &[&str])] = &[
        (I18next, "Hi {{a}}, see <0>$t(k, {\"n\": {{n}} })</0>", &["Hi _, see (_)"]),
        (Mustache, "Go <a href=\"{{url}}\">home</a>", &["Go (home)"]),
        (
            Mustache,
            "Got {n, plural, one {a {b}} other {# more}} now",
            &["Got _ now", "a _", "_ more"],
        ),
        (Vue, "Ask me{'@'}example.com or @.lower:a.b now", &["Ask _ or _ now"]),
        (Vue, "no cars | one car | {n} cars", &["no cars ", " one car ", " _ cars"]),
        (Icu, "{n} file{n, plural, one {} other {s}} left", &["_ _ left", "file", "files"]),
        (Icu, "{g, select, other {They left.}} Call again.", &["¶ Call again.", "They left."]),
        (Rails, "Pay %<sum>.2f to %{name}", &["Pay _ to _"]),
        (Rails, "%B %-d at %H:%M", &["_ _ at _:_"]),
        (Java, "It''s under ${a ? 'or at ' : ''}{0}", &["It's under _"]),
        (Java, "Got {0,choice,0#no files|1<{0} files} now", &["Got _ now", "no files", "_ files"]),
        (DotNet, "Pay {0,-10:C} or {{all}}", &["Pay _ or _"]),
        (Apple, "Sent %#@files@ and ^[%lld item](inflect: true)", &["Sent _ and (_ item)"]),
        (Android, "Use <xliff:g id=\"a\">Big %s App</xliff:g> <b>now</b>", &["Use _ (now)"]),
        (Gettext, "100% sure of %(a)s and {b!r:>5}", &["100% sure of _ and _"]),
        (I18next, "Press <Button primary large>it</Button> now", &["Press (it) now"]),
        (I18next, "(1)[one item];(2-inf)[{{count}} items];", &["one item", "_ items"]),
        (Laravel, "The :Attribute of :user_name at 10:30", &["The _ of _ at 10:30"]),
        (Laravel, "{0} None|[1,*] :count books", &["None", "_ books"]),
        (Symfony, "one: A pear|more: %count% pears", &["A pear", "_ pears"]),
        (Qt, "Sent %n file(s) to %L1", &["Sent _ file(s) to _"]),
        (GoTemplate, "Hi{{ if .A }} dear {{ .A }}{{ end }} there", &["Hi( dear _) there"]),
        (WebExtension, "No $LINK_START$trackers$LINK_END$ on $SITE$", &["No (trackers) on _"]),
        (Flutter, "Press <Enter> for '{name}'", &["Press _ for '_'"]),
        (
            Dialect::of_gettext_flags(["python-format"].into_iter()),
            "Up 40% since May",
            &["Up 40_ May"],
        ),
        (Xliff, "A &amp; B <ph id=\"1\">&lt;br&gt;</ph> <g id=\"2\">go</g>", &["A & B _ (go)"]),
        (Xliff, "<bpt id=\"1\">{\\b </bpt>Bold<ept id=\"1\">}</ept>", &["(Bold)"]),
        (Xliff, "<![CDATA[Be <b>bold</b>]]> &lt;i&gt;now&lt;/i&gt;", &["Be (bold) (now)"]),
        (Xliff, "Use <mrk id=\"1\" translate=\"no\">Big App</mrk>", &["Use _"]),
        (Xliff, "{0} None|]0,Inf[ %count% apples", &["None", "_ apples"]),
        (Xliff, "{V, plural, =1 {one} other {<x id=\"I\"/> more}}", &["one", "_ more"]),
        (
            Fluent,
            "Got { $n ->\n  [one] a { -b }\n *[other] lots\n} now",
            &["Got _ now", "a _", "lots"],
        ),
    ];
    for (dialect, value, expected) in cases {
        assert_eq!(sentences(&layout(*dialect, value)), *expected, "{dialect:?}: {value}");
    }
}

/// The pipeline copies a passage that comes back unchanged, so this calls each place itself.
#[test]
fn every_dialects_writer_spells_its_samples_as_they_stand() {
    for (dialect, value) in SAMPLES {
        // A word whose ending is a choice moves into the branches, so that a model sees it whole.
        let expected = value
            .replace("file{n, plural, one {} other {s}}", "{n, plural, one {file} other {files}}");
        assert_eq!(edited(&layout(*dialect, value), &|_| ()), Some(expected), "{dialect:?}");
    }
}

#[test]
fn every_dialects_new_words_read_back_the_same() {
    let model = |text: &str| text.replace('e', "é");
    for (dialect, value) in SAMPLES {
        let source = layout(*dialect, value);
        let written = translated(&source, &model).unwrap();
        let expected: Vec<_> = sentences(&source).iter().map(|it| model(it)).collect();
        assert_ne!(written, *value);
        let read_back = SourceMessage::new(*dialect, &written);
        let layout = passage::layout(&read_back.parsed().syntax, &written, read_back.nodes());
        assert_eq!(sentences(&layout), expected, "{dialect:?}: {written}");
    }
}

#[test]
fn syntax_keeps_its_spelling_around_new_words() {
    for (dialect, value, expected) in [
        (Icu, "see '{name}' or 'help'", "SEE '{name}' OR 'HELP'"),
        (Icu, "a '<i></i>{' b", "A '<i></i>{' B"),
        (Icu, "line<br/>next", "LINE<br/>NEXT"),
        (Vue, "ask me{'@'}example.com", "ASK me{'@'}example.com"),
        (Java, "it''s '{'{0}'}' now", "IT''S '{'{0}'}' NOW"),
        (Java, "can't find '{0}'", "CAN'T FIND '{0}'"),
        (Android, "%d%% done", "%d%% DONE"),
        (Xliff, "be &lt;b&gt;bold&lt;/b&gt;", "BE &lt;b&gt;BOLD&lt;/b&gt;"),
        (Fluent, "{\" \"}one\ntwo { DATETIME($d) }", "{\" \"}ONE\nTWO { DATETIME($d) }"),
    ] {
        assert_eq!(shouted(&layout(dialect, value)), expected);
    }
}

#[test]
fn a_models_text_is_escaped_or_refused() {
    for (dialect, value, answer, expected) in [
        (Vue, "word", "a|b@c{", Some("a{'|'}b{'@'}c{'{'}")),
        (Vue, "@:key word", ", ja", Some("@:key{','} ja")),
        (Vue, "word{a}", "C:\\", Some("C:{'\\\\'}{a}")),
        (Android, "%s word", " 5% ab", Some("%s 5%% ab")),
        (Android, "word", "5% ab", Some("5% ab")),
        (Android, "word", "%s", None),
        (Android, "word", "<b>", None),
        (Java, "{0} word", " l'eau {", Some("{0} l''eau '{'")),
        (Java, "{min} word", " l'eau", Some("{min} l'eau")),
        (Java, "{0,choice,0#word}", "l'eau", Some("{0,choice,0#l’eau}")),
        (Java, "{0,choice,0#word}", "a|1#b", None),
        (DotNet, "{0} word", " {1", Some("{0} {{1")),
        (Flutter, "word{a}", "l'", Some("l'{a}")),
        (Flutter, "word", "{", None),
        (FlutterEscaped, "word{a}", "l'", Some("l''{a}")),
        (WebExtension, "word", "5 $", Some("5 $$")),
        (Compose, "%1$d word", " 5%", Some("%1$d 5%")),
        (I18next, "(1)[word];", "a; b", Some("(1)[a, b];")),
        (I18next, "word", "{{x}}", None),
        (I18next, "word", "{{", None),
        (Rails, "word", "%{x}", None),
        (Gettext, "{a} word", " }", None),
        (Xliff, "word", "a & b < c\u{1}", Some("a &amp; b &lt; c")),
        (Xliff, "word|word", "a|b", None),
        (Fluent, "word\nword", "[a}", Some("[a{\"}\"}\n{\"[\"}a{\"}\"}")),
    ] {
        let written = translated(&layout(dialect, value), &|_| answer.into());
        assert_eq!(written.as_deref(), expected, "{dialect:?}: {answer}");
    }
}

#[test]
fn arguments_that_go_by_turn_are_numbered_when_they_move() {
    let reversed = |dialect, value| edited(&layout(dialect, value), &|pieces| pieces.reverse());
    assert_eq!(reversed(Android, "%s of %s").unwrap(), "%2$s of %1$s");
    assert_eq!(reversed(Apple, "%@ of %.1f%%").unwrap(), "%2$.1f%% of %1$@");
    assert_eq!(reversed(Gettext, "%(a)s of %(b)s").unwrap(), "%(b)s of %(a)s");
    assert_eq!(reversed(Gettext, "%s of %s"), None);
    assert_eq!(reversed(Gettext, "{} of {}"), None);
}

#[test]
fn patterns_and_symbols_hold_no_prose() {
    let patterns = [
        "%Y-%m-%d",
        "%a, %d %b %Y %H:%M:%S %z",
        "%Y-%m-%dT%H:%M",
        "d MMM yyyy",
        "N j, Y",
        "F Y",
        "m/d/Y P",
        "h:mm a",
        "yyyy-MM-dd'T'HH:mm",
        "MMMM Do YYYY",
        "EEE, MMM d",
        "H:i",
        "yMMMd",
        "https://example.com/a_b",
        "—",
        "12",
        "",
        "%n %u",
        "%{a}: %{b}",
    ];
    for value in patterns {
        assert!(sentences(&layout(Rails, value)).is_empty(), "{value}");
    }
    for value in [
        "N/A",
        "A-Z",
        "Add",
        "Do",
        "Odd",
        "SSH",
        "a.m.",
        "Y/N",
        "%d m",
        "SMS",
        "I'm off at %H:%M",
        "%d: %m",
        "Hmm",
    ] {
        assert!(!crate::message::dates::is_pattern(value), "{value}");
    }
}

#[test]
fn an_invalid_source_has_no_layout() {
    for (dialect, value) in [
        (Icu, "{n, plural, one {x}}"),
        (Xliff, "<g id=\"1\">open"),
        (Xliff, "a & b"),
        (Fluent, "{ $a"),
        (Fluent, "{ \"\\uü\" }"),
        (Fluent, "{ $n ->\n [one] x\n}"),
        (Java, "{0,choice,none}"),
    ] {
        assert!(prepare(dialect, value, "de").is_none(), "{value}");
    }
}
