//! Random strings of every dialect's syntax, through the parsers, the layouts and the gate.

use crate::gate::check;
use crate::message::Dialect::{self, *};
use crate::message::dialect::Syntax;
use crate::message::dialect::tests::{edited, noise};
use crate::message::dialect::tree;
use fastrand::Rng;

const DIALECTS: [Dialect; 13] = [
    I18next,
    Mustache,
    Vue,
    Icu,
    Rails,
    SingleBrace,
    Java,
    DotNet,
    Apple,
    Android,
    Gettext,
    Xliff,
    Fluent,
];

#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    "{", "}", "{{", "}}", "{a}", "{{b}}", "{0}", "{}", "'", "''", "\"", "\\", "#", "|", "||", "@", "@:", "$", "${", "$t(",
    "(", ")", "[", "]", "*", ".", ",", ":", "-", "=", "%", "%%", "%s", "%d", "%1$", "%(", "%<", "%{", "%#@", "%Y", "l", "t", "n",
    "<", ">", "/", "<b>", "</b>", "<a href=", "<!--", "-->", "<script>", "&", "&amp;", "&#", ";", "<![CDATA[", "]]>",
    "<g id=\"1\">", "</g>", "<ph id=\"2\">", "</ph>", "<xliff:g>", "</xliff:g>", "^[", "]1,Inf[", "{'", "'}", "{\"", "\"}", "\\u",
    "{n, plural, one {", "} other {", "{g,select,other{", "{0,choice,0#", "|1<", "{ $n ->\n [one] ", "\n*[other] ", "\n}", "{ $a }",
    " ", " ", "\n", "\r\n", "\u{1}", "word", "two words", "1", "é", "≤", "語", "😀",
];

#[test]
fn nothing_panics_and_a_layout_holds_its_input() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let (value, other) = (noise(&mut rng, FRAGMENTS, 9), noise(&mut rng, FRAGMENTS, 9));
        for dialect in DIALECTS {
            if let Err(refusal) = check(dialect, &value, &other, rng.bool()) {
                assert!(!refusal.details.is_empty());
            }
            let Some(prepared) = dialect.layout(&value, "en") else { continue };
            assert_eq!(check(dialect, &value, &value, false), Ok(()), "{dialect:?}: {value:?}");
            let (_, nodes) = Syntax::of(dialect, &value).unwrap();
            if tree::choices(&nodes).next().is_none() {
                assert_eq!(prepared.layout.original(), value, "{dialect:?}");
            }
            if let Some(rewritten) = edited(&prepared.layout, &|_| ()) {
                assert_eq!(
                    check(dialect, &value, &rewritten, false),
                    Ok(()),
                    "{dialect:?}: {value:?}, {rewritten:?}"
                );
            }
        }
    }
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
        let error = Syntax::of(dialect, &start.repeat(50_000)).unwrap_err();
        assert!(error.cause.contains("nesting"), "{dialect:?}: {error}");
    }
}
