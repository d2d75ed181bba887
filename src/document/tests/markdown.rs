use super::{Kind::Markdown, Phrases, only_doors_change, sentences, translated};

#[test]
fn sentences_stay_whole_across_markup_and_wraps() {
    let text = "> - Open **the [red](a.md)\n>   door** with `key` and\r\n>   <b>go</b> in.\n\n\
        Line one  \nLine two\n\n[Docs](a) | [Shop](b)\n";
    assert_eq!(
        sentences(Markdown, text),
        ["Open the red door with and go in.", "Line one", "Line two", "Docs", "Shop"]
    );
}

#[test]
fn prose_is_translated_and_all_else_is_copied() {
    only_doors_change(
        Markdown,
        &[
            "\u{feff}---\r\ntitle: DOOR\r\n---\r\n# A door {#DOOR}\r\n\r\nA door\r\n===\r\n",
            "+++\ntitle = 'DOOR'\n+++\n## A door ##\n\n---\nA door: yes\n\n---\n",
            "---\n\nA door\n\n---\n",
            "```DOOR\nDOOR\n```\n\n    DOOR\n\nA `DOOR` door and $DOOR$ or <https://DOOR.org>",
            "A [door](DOOR.md \"A door\") and ![A *red* door](<a DOOR.png> 'A door') here",
            "[![A door](DOOR.svg)](DOOR)\n[![A door](DOOR.svg)][DOOR]\n\n[DOOR]: DOOR (A door)\n[//]: # (DOOR)",
            "| A door | `DOOR` |\n|---|:-:|\n| A \\| door | A<br>A door |\n",
            "- [x] A door\n- [ ] A ~~door~~\n\n1. A door[^DOOR] and[^DOOR2] more\n\n[^DOOR]: A door\n",
            "> [!NOTE]\n> A door\\\n> And a door  \n> too.\n> Next door.",
            "> [!DOOR]- A door\n\n:::DOOR\nA door\n:::\n\n!!! DOOR\n    A door\n",
            "A door at https://example.com/_DOOR_/a_b for {{DOOR_name}} or {{ a *DOOR* }} [[DOOR]]",
            "See [the door]({{ site.DOOR }}/a) and [a door][DOOR].\n{% include DOOR.html %}\nA door",
            "**Name:** A door\n**Size:** A door",
        ],
    );
}

#[test]
fn html_in_markdown_is_read_as_html() {
    only_doors_change(
        Markdown,
        &[
            "<p align=\"DOOR\">\n  <img alt=\"A door\">\n  A *door*\n</p>\n\n<!-- DOOR -->\n",
            "Press <kbd>DOOR</kbd> or <span translate=\"no\">*DOOR*</span> at <abbr title=\"A door\">the door</abbr>",
            "<div translate=\"no\">\n\nDOOR\n\n</div>\n\nA <code>DOOR\n\nA door of Vec<T> here",
            "> <details>\n> <summary>A door</summary>\n> A door\n> </details>",
            "<a href=\"DOOR\">\nA door</a> And a door\n\n<script>\nDOOR\n\nDOOR\n</script>\n",
        ],
    );
}

#[test]
fn ordinary_prose_gets_no_backslashes() {
    only_doors_change(
        Markdown,
        &[
            "A door [1] costs ~5 (or $5-$10), 2 * 3 < 7 & more! Is C# a door? -5 is: snake_case.",
            "1\\. A \\*door\\* &amp; a caf&eacute; for \\$5 in C:\\Users",
        ],
    );
}

#[test]
fn a_link_named_by_its_text_still_resolves() {
    let text = "A [door], a [door][] and ![A door] or [key].\n\n[Door]: a\n[key]: b\n[a door]: c";
    let expected =
        text.replace("[door]", "[Tür][door]").replace("[]", "").replace("![", "![A Tür][");
    assert_eq!(translated(Markdown, text, &[("door", "Tür")]), expected);
}

#[test]
fn what_the_model_says_never_becomes_markup() {
    let cases: [(&str, Phrases, &str); 8] = [
        ("May first", &[("May first", "1. Mai")], "1\\. Mai"),
        ("A door", &[("A door", "# *a* [b](c) <i> `d`")], "\\# \\*a\\* \\[b\\](c) \\<i> \\`d\\`"),
        ("|A door|\n|-|", &[("door", "b|c")], "|A b\\|c|\n|-|"),
        ("# A door", &[("door", "b #")], "# A b \\#"),
        ("A [door]\n\n[b]: c", &[("door", "b")], "A \\[b\\]\n\n[b]: c"),
        ("A [door]", &[("door", "[b]")], "A \\[\\[b\\]\\]"),
        ("A door", &[("door", "&amp; {{b}}")], "A \\&amp; \\{\\{b}}"),
        ("[A](b \"A door\")", &[("door", "\"c\"")], "[A](b \"A \\\"c\\\"\")"),
    ];
    for (source, answer, expected) in cases {
        assert_eq!(translated(Markdown, source, answer), expected);
    }
}

#[test]
fn a_wrapped_paragraph_is_wrapped_again_inside_its_blocks() {
    let text = "> - We open the door and then we walk through the door and after that we\r\n\
                >   close the door.\r\n";
    let expected = "> - We open the large gate and then we walk through the large gate and\r\n\
                    >   after that we close the large gate.\r\n";
    assert_eq!(translated(Markdown, text, &[("door", "large gate")]), expected);
}

#[test]
fn emphasis_is_still_emphasis_when_a_word_touches_it() {
    for (source, expected) in [
        ("Open _red_ door", "打开*红*门"),
        ("Open **\"red\"** door", "打开 **\"红\"** 门"),
        ("Open ***red*** door", "打开***红***门"),
    ] {
        let phrases = &[("Open ", "打开"), ("red", "红"), (" door", "门")];
        assert_eq!(translated(Markdown, source, phrases), expected);
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    only_doors_change(Markdown, &["# A door\r\rThe *red* door\r\r```\rDOOR\r```\r\r- A door\r"]);
}

#[test]
fn the_branches_of_a_plural_are_translated() {
    let text = "See {DOOR, plural, one {<b>#</b> wide door} other {# wide doors}} in the door.";
    only_doors_change(Markdown, &[text]);
    only_doors_change(super::Kind::Html, &[text]);
    assert_eq!(sentences(Markdown, text), ["See", "1 Wide door", "25 Wide doors", "In the door."]);
}
