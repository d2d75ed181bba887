use super::{
    Flavor, Kind::Markdown, Options, Phrases, flavored, only_doors_change, only_doors_change_with,
    sentences, translated, translated_with,
};

/// Asserts that only the doors change, with the flavor given and with none, and with both line
/// ends.
#[track_caller]
fn reads(flavor: Flavor, texts: &[&str]) {
    reads_if_given(flavor, texts);
    only_doors_change(Markdown, texts);
}

#[track_caller]
fn reads_if_given(flavor: Flavor, texts: &[&str]) {
    only_doors_change_with(Markdown, texts, &flavored(flavor));
    for text in texts {
        only_doors_change_with(Markdown, &[&text.replace('\n', "\r\n")], &flavored(flavor));
    }
}

#[test]
fn gfm() {
    reads(
        Flavor::Gfm,
        &[
            "See the [$DOOR door](https://example.com/api/$DOOR) for a door.",
            "A door for $5, `$DOOR` and $a + DOOR$ or $`DOOR`$.\n\n$$\nDOOR\n\n- DOOR\n$$\n",
            "A door \\[ DOOR \\] and \\\\(DOOR\\\\), but \\[a door\\].",
            "{{#include DOOR.rs}}\n\nA door \\{{#title DOOR}} :DOOR: here",
            "> [!NOTE]\n> A door\n\nA door\n: A red door.\n",
        ],
    );
    reads_if_given(Flavor::Gfm, &["!!! DOOR\n\n    DOOR\n"]);
}

#[test]
fn mkdocs() {
    reads(
        Flavor::Mkdocs,
        &[
            "!!! DOOR \"A **red** door\"\n\n    A door.\n\n        DOOR\n\n    ```\n    DOOR\n    ```\nA door",
            "=== \"A door\"\n    A door\n=== \"Next door\"\n\n    ???+ DOOR inline\n\n        - A door\n",
            "1.  A door\n\n    !!! DOOR\n\n        > A door\n",
            "A door\n\n:   A red door.\n\n    And a door.\n",
            ":octicons-DOOR-right-24:{ .DOOR } A [door](a){ .DOOR } with ++ctrl+DOOR++ and ==a door==\n{ .DOOR }",
            "*[KEY]: The DOOR\n\n--8<-- \"DOOR\"\n\n--8<--\nDOOR\n--8<--\n\n/// DOOR | A door\n    DOOR: DOOR\n\nA door\n///",
            "<div class=\"DOOR\" markdown>\n- A [door](DOOR)\n\n    ```\n    DOOR\n    ```\n</div>\n",
        ],
    );
    reads_if_given(
        Flavor::Mkdocs,
        &[
            "::: DOOR.module\n    DOOR: DOOR\n\nA door\n[DOOR]: DOOR.md\n",
            "<table>\n\n    <td>A door {{ DOOR }}</td>\n\n</table>\n# A door\n",
            "| A door | `DOOR | DOOR` |\n|-|-|\n",
            "<small>\n    :DOOR: A [door](DOOR)\n</small>\n\nA door was\n<!-- DOOR -->, A door",
            "<!-- DOOR --> A [door] [DOOR] (c)\n\n[DOOR]: DOOR",
        ],
    );
}

#[test]
fn myst() {
    reads(
        Flavor::Myst,
        &[
            "(DOOR-label)=\n# A door\n\n:class: DOOR\n",
            "````{admonition} A door\n:class: DOOR\n\nA door\n```{code-block} DOOR\n:caption: A door\nDOOR\n```\n````\nA door",
            "::::{tab-set}\n:::{tab-item} A door\n:sync: DOOR\nA door\n:::\n::::\n",
            "```{figure} DOOR.png\n---\nalt: A door\nname: DOOR\n---\nA door\n```\n\n```{DOOR} DOOR\nDOOR\n```",
            "A {py:class}`DOOR` and {ref}`a door <DOOR>` in {{ DOOR }}.\n\n$$\nDOOR\n$$ (DOOR)\n",
        ],
    );
    reads_if_given(
        Flavor::Myst,
        &["% DOOR\nA door\n\n+++ DOOR\n\n:DOOR: A door\n:param DOOR: A door\n"],
    );
}

#[test]
fn hugo() {
    reads(
        Flavor::Hugo,
        &[
            "{{< highlight go >}}\nDOOR\n\nDOOR\n{{< /highlight >}}\n{{<mermaid>}}\nDOOR\n{{</mermaid>}}\nA door",
            "{{< figure src=\"DOOR.svg\" caption=\"A door `DOOR` \\\"door\\\"\" class=\"DOOR\" >}}",
            "{{% alert title=\"A door\" color=DOOR %}}\nA [door]({{< ref \"DOOR\" >}}) of {{% param DOOR %}}\n{{% /alert %}}",
            "{{< tabpane >}}\n{{< tab \"DOOR\" >}}\nDOOR\n{{< /tab >}}\n{{< /tabpane >}}\n",
            "{{< tabs >}}\n  {{< tab \"A door\" >}}\n    A door\n  {{< /tab >}}\n{{< /tabs >}}\n",
            "A door {{</* DOOR title=\"DOOR\" */>}}\n{.DOOR}\n",
        ],
    );
}

#[test]
fn jekyll() {
    reads(
        Flavor::Jekyll,
        &[
            "{% highlight ruby %}\nDOOR\n\nDOOR\n{% endhighlight %}\n{% comment %}DOOR{% endcomment %}\nA door",
            "{: .DOOR}\nA [door]({% link DOOR.md %}){:target=\"DOOR\"} {{ \"<b>\" | DOOR }}\n{: #DOOR}",
            "{% include note.html content=\"A door\" type=\"DOOR\" title=DOOR %}",
            "{% raw %}\n```\n{% DOOR\n```\n{% endraw %}\n\n{::comment}\nDOOR\n{:/}\n",
            "| A door |\n|-|\n{% for DOOR in DOOR -%}\n| A door |\n{% endfor %}\n",
        ],
    );
    reads_if_given(
        Flavor::Jekyll,
        &["<div>\n    <h5>A door</h5>\n    <p markdown=\"1\">A [door](DOOR)</p>\n</div>\n"],
    );
}

#[test]
fn mdx() {
    reads(
        Flavor::Mdx,
        &[
            "import './DOOR.css'\n\nexport const DOOR = {\n  DOOR: 'DOOR',\n}\n\nA door",
            "<Button\n  variant=\"DOOR\"\n  onClick={() => DOOR > 1}\n  title=\"A door\"\n>\n  A door\n</Button>\n",
            "<Tabs>\n\t<TabItem value=\"DOOR\" label=\"A door\">\n\t\t1. A door\n\n\t\t   ```\n\t\t   DOOR\n\t\t   ```\n\t</TabItem>\n</Tabs>",
            ":::DOOR[A door]{#DOOR}\nA <Link to=\"DOOR\">door</Link> and <Code>DOOR</Code>\n:::\n\n:::tip A door\n:::",
        ],
    );
    reads_if_given(
        Flavor::Mdx,
        &[
            "# A door {#DOOR}\n\n    A door {props.DOOR} {/* it's a DOOR */} <>A door</> <!-- DOOR -->",
            "{DOOR.map((one) => (\n\n  <p>It's a DOOR</p>\n))}\n\nA door < 5 \\{ [a door](<a DOOR> '{')",
            "## A door \\{#DOOR}\n\n## A door {/* #DOOR */}",
            "<details>\n<summary>A door</summary>\nA *door*\n</details>",
        ],
    );
}

#[test]
fn vitepress() {
    reads(
        Flavor::Vitepress,
        &[
            "::: details A door {open}\nA door {{ DOOR }}\n:::\n\n::: code-group\n```js [DOOR]\nDOOR\n```\n:::\n\n[[toc]]\n",
            "<script setup>\nimport DOOR from './DOOR'\n\nDOOR\n</script>\n\n<<< @/DOOR.js{2}\n",
            "# A door <Badge type=\"DOOR\" text=\"A door\" :title=\"DOOR\" @click=\"DOOR\" /> {#DOOR}",
        ],
    );
}

#[test]
fn obsidian() {
    reads(
        Flavor::Obsidian,
        &[
            "See ![[DOOR.jpg|DOOR]] by the door, [[DOOR]] and [[DOOR#DOOR|a door]]. ^DOOR-1",
            "> [!DOOR]+ A door\n> The door.\n\nA ==door== here^[A door]",
            "| [[DOOR\\|A door]] | A door |\n|-|-|\n",
        ],
    );
    reads_if_given(
        Flavor::Obsidian,
        &["A door\nAnd a door %%DOOR%% #DOOR/DOOR\n\n%%\nDOOR\n\nDOOR\n%%"],
    );
}

#[test]
fn the_text_decides_a_missing_flavor() {
    for (text, flavor) in [
        ("!!! note\n    A", Some(Flavor::Mkdocs)),
        ("```{note}\n```", Some(Flavor::Myst)),
        ("import A from './a'", Some(Flavor::Mdx)),
        ("<script setup>\nimport A from './a'\n</script>", Some(Flavor::Vitepress)),
        ("```\n{{< a >}}\n```\n\n```{r}\n```\n\nimport the data from a file", None),
    ] {
        assert_eq!(Flavor::guess(text), flavor, "{text}");
    }
    // A guess is never a reason to refuse a page.
    only_doors_change(Markdown, &["import A from './DOOR'\n\nA door <3 {<br>"]);
}

#[test]
fn each_name_is_that_of_its_flavor() {
    for name in Flavor::NAMES {
        assert_eq!(serde_json::to_value(Flavor::named(name)).unwrap(), name);
    }
}

#[test]
fn a_sentence_stays_whole_across_a_flavors_inline_syntax() {
    let text = "Open {{< param a >}} and [[b]] with :key: or [this](c){.d} ==red== door.";
    assert_eq!(sentences(Markdown, text), ["Open and with or this red door."]);
}

#[test]
fn what_the_model_says_is_escaped_as_the_flavor_reads_it() {
    let cases: [(Flavor, &str, Phrases, &str); 7] = [
        (Flavor::Mkdocs, "A door", &[("door", "<b $x$")], "A &#60;b &#36;x&#36;"),
        (Flavor::Jekyll, "A door", &[("door", "{% b")], "A &#123;% b"),
        (Flavor::Mdx, "A door", &[("door", "{b <5")], "A \\{b \\<5"),
        (
            Flavor::Mdx,
            "a door",
            &[("a door", "import it"), ("A door", "import it")],
            "&#105;mport it",
        ),
        (
            Flavor::Mdx,
            "<Card title=\"A door\" />",
            &[("door", "\"b\"")],
            "<Card title=\"A &quot;b&quot;\" />",
        ),
        (
            Flavor::Hugo,
            "{{< a title=Door >}}",
            &[("Door", "Die \"Tür\"")],
            "{{< a title=\"Die \\\"Tür\\\"\" >}}",
        ),
        (
            Flavor::Myst,
            "```{image} a\n:alt: A door\n```",
            &[("A door", "Tür: rot")],
            "```{image} a\n:alt: \"Tür: rot\"\n```",
        ),
    ];
    for (flavor, source, answer, expected) in cases {
        assert_eq!(translated_with(Markdown, source, answer, &flavored(flavor)), expected);
    }
}

#[test]
fn mkdocs_keeps_its_abbreviations_and_its_links_without_a_label() {
    let page = |line: &str| format!("{line}\n\n[door]: a\n*[KEY]: Keep Every Yard");
    let phrases = &[("door", "Tür"), ("KEY", "Schlüssel")];
    assert_eq!(
        translated_with(
            Markdown,
            &page("A KEY and a [door][b]"),
            phrases,
            &flavored(Flavor::Mkdocs)
        ),
        page("A KEY and a [Tür][door][b]")
    );
}

#[test]
fn what_only_looks_like_a_flavors_syntax_is_prose_or_code() {
    only_doors_change(
        Markdown,
        &[
            "A door \\(the red door\\) at 10:30:15, if DOOR_a==DOOR_b or DOOR_c==DOOR_d",
            "A door:\n\n    import DOOR from 'DOOR'\n\n    DOOR\n",
        ],
    );
}

#[test]
fn an_excited_sentence_is_no_admonition() {
    assert!(translated(Markdown, "!!! Do not open the door", &[("door", "Tür")]).ends_with("Tür"));
}

#[test]
fn a_link_in_a_title_still_finds_its_definition() {
    let page = |title: &str| format!("!!! note \"{title}\"\n\n[door]: a");
    assert_eq!(translated(Markdown, &page("A [door]"), &[("door", "Tür")]), page("A [Tür][door]"));
}

#[test]
fn a_bare_url_ends_where_it_did() {
    let phrases = &[("See ", "见"), (" for more.", "了解更多。")];
    assert_eq!(
        translated(Markdown, "See https://example.com/a for more.", phrases),
        "见 https://example.com/a 了解更多。"
    );
}

#[test]
fn prose_in_unknown_syntax_is_warned_of_with_its_line() {
    let warnings = |text: &str, options: &Options| Markdown.read(text, options).unwrap().warnings;
    for (flavor, text) in [
        (Flavor::Myst, "A\n\n```{recipe}\nStir it until it is smooth.\n```"),
        (Flavor::Hugo, "A\n\n{{< box note=\"Stir it until it is smooth\" >}}"),
        (Flavor::Mdx, "A\n\n<Box note=\"Stir it until it is smooth\" />"),
        (Flavor::Mdx, "A\n\n<Box all={['Stir it until it is smooth']} />"),
        (Flavor::Gfm, "A\n\n!!! note\n\n    Stir."),
    ] {
        let [warning] = &warnings(text, &flavored(flavor))[..] else { panic!("{text}") };
        assert_eq!(warning.code, "PROSE_SKIPPED");
        assert!(warning.message.starts_with("At line 3,"), "{}", warning.message);
    }
    assert!(
        warnings(
            "```{code-block}\nthis is all just code\n```\n{{< a b=\"c d\" >}}",
            &Options::default()
        )
        .is_empty()
    );
}

#[test]
fn a_lone_carriage_return_ends_a_line_for_every_rule() {
    let page = "import A from 'a'\r\r# A door\r\r<A>\r    A door\r</A>\r";
    only_doors_change_with(Markdown, &[page], &flavored(Flavor::Mdx));
    assert_eq!(Flavor::guess("A door\r\r!!! note\r"), Some(Flavor::Mkdocs));
}
