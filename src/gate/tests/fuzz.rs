//! Random strings of every dialect's syntax, through the parsers, the layouts and the gate.

use super::check;
use crate::gate::{Gate, shortcut};
use crate::message::Dialect::{self, *};
use crate::message::SourceMessage;
use crate::message::planner::Leeway;
use crate::message::tests::samples::dialects;
use crate::message::tests::{edited, noise, prepare};
use crate::message::tree;
use fastrand::Rng;

#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    "{", "}", "{{", "}}", "{a}", "{{b}}", "{0}", "{}", "'", "''", "\"", "\\", "#", "|", "||", "@", "@:", "$", "${", "$t(",
    "(", ")", "[", "]", "*", ".", ",", ":", "-", "=", "%", "%%", "%s", "%d", "%1$", "%(", "%<", "%{", "%#@", "%Y", "l", "t", "n",
    "<", ">", "/", "<b>", "</b>", "<a href=", "<!--", "-->", "<script>", "&", "&amp;", "&#", ";", "<![CDATA[", "]]>",
    "<g id=\"1\">", "</g>", "<ph id=\"2\">", "</ph>", "<xliff:g>", "</xliff:g>", "^[", "]1,Inf[", "{'", "'}", "{\"", "\"}", "\\u",
    "{n, plural, one {", "} other {", "{g,select,other{", "{0,choice,0#", "|1<", "{ $n ->\n [one] ", "\n*[other] ", "\n}", "{ $a }",
    ":name", "%1", "%n", "$A$", "~", "(1)[", "];", "[2,*]", "{{ if .A }}", "{{ end }}", "{{ .A }}",
    " ", " ", "\n", "\r\n", "\u{1}", "word", "two words", "1", "é", "≤", "語", "😀",
];

#[test]
fn nothing_panics_and_a_layout_holds_its_input() {
    let mut rng = Rng::with_seed(2);
    let dialects = dialects();
    let mut faults = Vec::new();
    for _ in 0..150 {
        let (value, other) = (noise(&mut rng, FRAGMENTS, 9), noise(&mut rng, FRAGMENTS, 9));
        for &dialect in &dialects {
            if let Err(refusal) = check(dialect, &value, &other) {
                assert!(!refusal.details.is_empty());
            }
            faults.extend(fault(dialect, &value).map(|it| format!("{dialect:?}: {value:?}: {it}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What goes wrong when `value` is laid out and written again in its own words.
fn fault(dialect: Dialect, value: &str) -> Option<String> {
    let layout = prepare(dialect, value, "en")?.layout;
    let as_its_own_translation = check(dialect, value, value);
    if tree::has_choice(&dialect.parse(value).unwrap()) {
        // Random forms may well be wrong for the language.
        as_its_own_translation.ok()?;
    } else if as_its_own_translation.is_err() || layout.original() != value {
        return Some(format!("{:?}, {as_its_own_translation:?}", layout.original()));
    }
    let rewritten = edited(&layout, &|_| ())?;
    check(dialect, value, &rewritten).err().map(|refusal| format!("{rewritten:?}, {refusal:?}"))
}

#[test]
fn the_shortcuts_pass_nothing_that_the_full_rules_refuse() {
    let mut rng = Rng::with_seed(3);
    let mut taken = 0;
    for _ in 0..400 {
        let token = *rng.choice(FRAGMENTS).unwrap();
        let [source, candidate] = [(); 2].map(|()| {
            [noise(&mut rng, &[" ", "a", "1", "é"], 2), token.into(), noise(&mut rng, FRAGMENTS, 1)]
                .concat()
        });
        taken += checked_shortcuts(&source, &candidate);
    }
    assert!(taken > 1000, "only {taken} took the shortcut");
}

#[test]
fn plain_tags_take_the_shortcut_only_where_the_full_rules_agree() {
    const TAGS: &[&str] = &["<b>", "</b>", "<0>", "</0>", "<br/>", "<Enter>", "<style>", "{{a}}"];
    let mut rng = Rng::with_seed(4);
    let mut taken = 0;
    for _ in 0..400 {
        let tags = [(); 2].map(|()| *rng.choice(TAGS).unwrap());
        let source = tags.map(|tag| noise(&mut rng, FRAGMENTS, 1) + tag).concat();
        let source = source + &noise(&mut rng, FRAGMENTS, 1);
        let candidate = tags.map(|tag| noise(&mut rng, &[" ", "a", ">", "é"], 2) + tag).concat();
        taken += checked_shortcuts(&source, &candidate);
    }
    assert!(taken > 1000, "only {taken} took the shortcut");
}

/// In how many dialects `candidate` takes the shortcut. The full rules must pass it in each.
fn checked_shortcuts(source: &str, candidate: &str) -> usize {
    let gate = Gate::new("de");
    let mut taken = 0;
    for dialect in dialects() {
        let message = SourceMessage::new(dialect, source);
        if shortcut::is_verbatim(&message, candidate) {
            let report = gate.report(&message, candidate, Leeway::default());
            let passes = report.matches && report.markup_matches && report.icu_valid;
            assert!(passes, "{dialect:?}: {source:?}, {candidate:?}: {report:?}");
            taken += 1;
        }
    }
    taken
}

#[test]
fn deep_nesting_is_an_error() {
    for (dialect, start) in [
        (Icu, "{a,select,other{"),
        (Mustache, "{a,select,other{"),
        (Java, "{0,choice,0#"),
        (Xliff, "<g>"),
        (Fluent, "{"),
        (Fluent, "{F(G("),
        (Fluent, "{$a ->\n*[b] "),
    ] {
        let error = dialect.parse(&start.repeat(50_000)).unwrap_err();
        assert!(error.cause.contains("nesting"), "{dialect:?}: {error}");
    }
}
