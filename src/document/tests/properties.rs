//! Seeded documents through the whole pipeline.

use super::structure::Structure;
use super::{Kind, through};
use crate::testing::FakeHost;
use fastrand::Rng;
use std::cell::RefCell;

pub(super) const SEEDS: u64 = 150;
pub(super) const KINDS: [Kind; 5] =
    [Kind::Html, Kind::Markdown, Kind::Srt, Kind::WebVtt, Kind::TextFile];

/// `§` stands for a phrase.
struct Grammar {
    blocks: &'static [&'static str],
    inlines: &'static [&'static str],
    end: &'static str,
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "the", "door", "Open", "red", "house", "is", "and", "café", "门", "5", "now.", "yes,", "(so)",
    "a < b", "R&D", "{name}", "%s", "https://example.com/a_b", "🎉", "don't", "\"it\"", "*", "C#",
];
#[rustfmt::skip]
const MARKUP: &[&str] = &[
    "<b>", "</p>", "<script>", "<!--", "-->", "&amp;", "&", "<", ">", "\"", "'", "*", "**", "_", "~~",
    "`", "```", "[", "]", "[a](b)", "[label]", "[^1]", "![", "!", "(", ")", "|", "\\", "#", "# ", "- ",
    "1. ", "---", "===", ":", "\n", "\n\n", "\r\n", "    ", "[x] ", "{", "}", "$", "X0X", "X9X",
];

#[rustfmt::skip]
fn grammar(kind: Kind) -> Grammar {
    match kind {
        Kind::Html => Grammar {
            blocks: &[
                "<p>§</p>\n", "<p>§\n  §", "<div class=a>§<br>§</div>", "<ul><li>§<li>§</ul>",
                "<table><tr><td>§<td>§</table>", "<pre>a  b</pre>", "<script>a<b</script>", "§",
                "<div translate=no>§</div>",
            ],
            inlines: &[
                "<b>§</b>", "<a href=a title='A door'>§</a>", "<img alt=door>", "<code>a b</code>",
                "<img alt=\"a &quot;red&quot; door\">", "<!-- a -->", "&lt;i&gt;", "&nbsp;", "<i>§",
            ],
            end: "",
        },
        Kind::Markdown | Kind::Notebook => Grammar {
            blocks: &[
                "§\n§\n\n", "# §\n", "§\n---\n", "> §\n> §  \n> §\n\n", "- §\n  §\n- [ ] §\n\n",
                "1. §\n\n   > §\n\n", "| § | § |\n|-|-|\n| § | § |\n\n", "```\na b\n```\n",
                "> [!NOTE]\n> §\n\n", "<div>\n§\n</div>\n\n",
            ],
            inlines: &[
                "*§*", "**§**", "_§_", "~~§~~", "[§](a \"A door\")", "![*a* house](b)",
                "[label]", "[§][label]",
                "`a b`", "<b>§</b>", "<img alt='A door'>", "[^1]", "\\*", "&lt;", "[1]", "<http://a.b>",
            ],
            end: "\n\n[label]: c 'A door'\n\n[^1]: A door\n",
        },
        Kind::Srt | Kind::WebVtt | Kind::SubStation => Grammar {
            blocks: &[
                "1\n00:00:01.000 --> 00:00:02.000\n§\n§\n\n",
                "00:00:03.000 --> 00:00:04.000 line:0\n- §\n- §\n\n",
            ],
            inlines: &["<i>§</i>", "<c.red>§</c>", "<00:00:01.500>", "&amp;"],
            end: "",
        },
        Kind::Text | Kind::TextFile => Grammar {
            blocks: &[
                "§\n\n", "- §\n- §\n",
                "Anyone may open the door of the house and walk in, § and\nthen §.\n\n",
            ],
            inlines: &["`a b`", "<b>§</b>"],
            end: "",
        },
    }
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn expand(rng: &mut Rng, pattern: &str, grammar: &Grammar, depth: usize) -> String {
    let phrase = |rng: &mut Rng| {
        let word = |_| match rng.usize(..4) {
            0 if depth < 2 => {
                let inline = pick(rng, grammar.inlines);
                expand(rng, inline, grammar, depth + 1)
            }
            _ => pick(rng, WORDS).into(),
        };
        (0..4 - depth).map(word).collect::<Vec<_>>().join(" ")
    };
    pattern.chars().map(|c| if c == '§' { phrase(rng) } else { c.into() }).collect()
}

pub(super) fn document(rng: &mut Rng, kind: Kind) -> String {
    let grammar = grammar(kind);
    let pattern: String = (0..rng.usize(1..4)).map(|_| pick(rng, grammar.blocks)).collect();
    let text = expand(rng, &pattern, &grammar, 0) + grammar.end;
    if rng.bool() { text.replace('\n', "\r\n") } else { text }
}

/// A document with markup thrown in anywhere.
fn damaged(rng: &mut Rng, kind: Kind) -> String {
    let mut text = document(rng, kind);
    for _ in 0..rng.usize(..8) {
        let at = text.floor_char_boundary(rng.usize(40.min(text.len())..=text.len()));
        text.insert_str(at, pick(rng, MARKUP));
    }
    text
}

/// Moves, drops, doubles and joins words and markers, and adds markup.
pub(super) fn hostile(seed: u64) -> FakeHost {
    let rng = RefCell::new(Rng::with_seed(seed));
    FakeHost::translating(move |text| {
        let rng = &mut *rng.borrow_mut();
        let mut words: Vec<_> = text.split(' ').collect();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
            match rng.usize(..8) {
                0 => words[at] = "",
                1 => words.insert(at, words[other]),
                2 | 3 => words.swap(at, other),
                _ => words.insert(rng.usize(..=words.len()), pick(rng, MARKUP)),
            }
        }
        words.iter().flat_map(|&word| [word, if rng.usize(..5) == 0 { "" } else { " " }]).collect()
    })
}

/// A passage that comes back unchanged is copied, so this is about the readers. For the writers,
/// see `writers`.
#[test]
fn an_echo_gives_back_the_input() {
    for kind in KINDS {
        for seed in 0..SEEDS {
            let text = damaged(&mut Rng::with_seed(seed), kind);
            assert_eq!(through(&FakeHost::echoing(), kind, &text), text, "{kind:?}, seed {seed}");
        }
    }
}

#[test]
fn a_hostile_model_never_changes_the_structure() {
    for kind in KINDS {
        let mut changed = 0;
        for seed in 0..SEEDS {
            let text = document(&mut Rng::with_seed(seed), kind);
            let translation = through(&hostile(seed), kind, &text);
            assert_eq!(
                Structure::of(kind, &translation),
                Structure::of(kind, &text),
                "{kind:?}, seed {seed}:\n{text}\n{translation}"
            );
            changed += u64::from(translation != text);
        }
        assert!(changed > SEEDS * 3 / 4, "{kind:?}: only {changed} documents changed");
    }
}

#[test]
fn a_damaged_document_is_still_translated() {
    for kind in KINDS {
        let is_changed = |&seed: &u64| {
            let text = damaged(&mut Rng::with_seed(seed), kind);
            through(&hostile(seed), kind, &text) != text
        };
        assert!((0..SEEDS).filter(is_changed).count() as u64 > SEEDS * 3 / 4, "{kind:?}");
    }
}

#[test]
fn a_faithful_model_has_all_prose_translated() {
    for kind in KINDS {
        for seed in 0..SEEDS {
            let text = document(&mut Rng::with_seed(seed), kind).replace("translate=no", "");
            let host = FakeHost::translating(|text| text.replace("ouse", "aus"));
            // With an underscore it is an identifier.
            let translation =
                through(&host, kind, &text).replace("house_", "").replace("_house", "");
            assert!(
                !translation.contains("house"),
                "{kind:?}, seed {seed}:\n{text}\n{translation}"
            );
        }
    }
}
