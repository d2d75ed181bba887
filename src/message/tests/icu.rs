use super::{noise, sentences, shouted, translated};
use crate::message::Dialect::Icu;
use crate::message::passage::icu_layout as layout;
use crate::message::syntax::{SourceUsage, TextContext};
use crate::message::tree::{self, PickedBy};

fn cause(text: &str) -> &'static str {
    Icu.parse(text).unwrap_err().cause
}

fn shown(text: &str) -> String {
    tree::visible(&Icu.parse(text).unwrap()).replace(tree::OBJECT, "_")
}

fn escaped(text: &str, branch_of: Option<PickedBy>) -> String {
    let context =
        TextContext { usage: &SourceUsage::default(), branch_of, is_last: branch_of.is_none() };
    let mut escaped = String::new();
    (Icu.definition().escape)(text, &mut escaped, context);
    escaped
}

#[test]
fn apostrophes_quote_only_before_syntax() {
    assert_eq!(shown("l'eau, it''s"), "l'eau, it's");
    assert_eq!(shown("'{a}' {b} '<i>' '#'"), "{a} _ <i> '#'");
    assert_eq!(shown("'{it''s}' ''{a}''"), "{it's} '_'");
    assert_eq!(shown("l'{a} and {b}"), "l{a} and {b}");
    assert_eq!(shown("a < b } <br/> <3"), "a < b } <br/> <3");
}

#[test]
fn arguments_take_types_styles_and_skeletons() {
    let text = "{ a } {b,number} {c, number, ::currency/EUR .00} {d, date, h 'o}clock'} {名前}";
    assert_eq!(shown(text), "_ _ _ _ _");
}

#[test]
fn branches_know_their_bytes() {
    let text = "é {n, selectordinal, offset:1 =0 {né} other {#th}}";
    let nodes = Icu.parse(text).unwrap();
    let choice = nodes[1].choice().unwrap();
    assert_eq!(choice.by, tree::PickedBy::Plural { is_ordinal: true, offset: 1 });
    let spans = choice.branches.iter().flat_map(|b| [&b.span, &b.key_span, &b.body]);
    let bytes: Vec<_> = spans.map(|span| &text[span.clone()]).collect();
    assert_eq!(bytes, [" =0 {né}", "=0", "né", " other {#th}", "other", "#th"]);
}

#[test]
fn invalid_messages_say_why() {
    for (text, expected) in [
        ("{", "an argument with no name"),
        ("{{a}}", "an argument with no name"),
        ("{a b}", "an unclosed argument"),
        ("{a, money}", "an unknown type of argument"),
        ("{a, number, }", "an empty style"),
        ("{a, plural}", "no comma before the branches"),
        ("{a, plural, one {x}}", "a plural or select with no `other` branch"),
        ("{a, plural, other {x} other {y}}", "a second branch with one key"),
        ("{a, plural, =x {x} other {y}}", "no whole number"),
        ("{a, plural, other {x", "an unclosed branch"),
        ("{a, select, =1 {x} other {y}}", "an unclosed plural or select"),
        ("<b>x", "an unclosed tag"),
        ("<b>x</i>", "a closing tag that does not match"),
        ("<b>{a, select, other {x</b>}}", "a closing tag that does not match"),
        ("<a href='x'>y</a>", "a tag that holds more than its name"),
    ] {
        assert_eq!(cause(text), expected, "{text}");
    }
    let error = Icu.parse("né {a b}").unwrap_err();
    assert_eq!(error.to_string(), "an unclosed argument at character 7");
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "{a,select,other{".repeat(depth) + "x" + &"}}".repeat(depth);
    assert!(layout(&nested(tree::MAX_DEPTH)).is_some());
    let too_deep = format!("more than {} levels of nesting", tree::MAX_DEPTH);
    assert_eq!(cause(&nested(100_000)), too_deep);
    assert_eq!(cause(&"<b>".repeat(100_000)), too_deep);
}

#[test]
fn only_valid_messages_with_a_choice_have_a_layout() {
    for text in ["Please select {item}", "{n, plural, one {x}}", "{n, plural, other {x}"] {
        assert!(layout(text).is_none(), "{text}");
    }
}

#[test]
fn prose_is_translated_around_and_inside_choices() {
    let text = "You have {n, plural, =0 {no files} other {<b>#</b> files}} in {dir} now.";
    let layout = layout(text).unwrap();
    assert_eq!(layout.original(), text);
    assert_eq!(sentences(&layout), ["You have _ in _ now.", "no files", "(_) files"]);
    assert_eq!(
        shouted(&layout),
        "YOU HAVE {n, plural, =0 {NO FILES} other {<b>#</b> FILES}} IN {dir} NOW."
    );
}

#[test]
fn html_and_spelled_numbers_are_read_as_icu_itself_does() {
    let text = "<a href=\"{url}\">{n, plural, other {{n, spellout} files}}</a><br>done";
    assert_eq!(
        shouted(&layout(text).unwrap()),
        "<a href=\"{url}\">{n, plural, other {{n, spellout} FILES}}</a><br>DONE"
    );
}

#[test]
fn a_models_text_never_becomes_syntax() {
    let layout = layout("{n, plural, other {word{a} more}}").unwrap();
    for (answer, expected) in [
        ("l'eau", "l'eau{a}l'eau"),
        ("l'", "l''{a}l''"),
        ("#1 {x}", "'#'1 '{x}'{a}'#'1 '{x}'"),
        ("'}'", "'''}'''{a}'''}'''"),
        ("a<b", "a'<'b{a}a'<'b"),
    ] {
        let expected = format!("{{n, plural, other {{{expected}}}}}");
        assert_eq!(translated(&layout, &|_| answer.into()), Some(expected));
    }
}

#[test]
fn escaped_text_reads_back_as_itself() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text = noise(&mut rng, &["'", "'", "{", "}", "#", "<", ">", "/", "a", " ", "é"], 10);
        let alone = escaped(&text, None);
        assert_eq!(shown(&alone), text, "{alone}");
        let branch = escaped(&text, Some(PickedBy::Plural { is_ordinal: false, offset: 0 }));
        let nodes = Icu.parse(&format!("{{n,plural,other{{{branch}}}}}")).unwrap();
        assert_eq!(tree::visible(&nodes[0].choice().unwrap().branches[0].nodes), text, "{branch}");
    }
}
