use super::{Flavor, Kind::Markdown, flavored};

#[test]
fn a_page_that_its_own_parser_would_refuse_fails_with_its_line() {
    for (flavor, text, line) in [
        (Flavor::Mdx, "A\n\n<Tabs>\n\nB", 3),
        (Flavor::Mdx, "<Tabs>\n<Tab>\nB\n</Tabs>", 2),
        (Flavor::Mdx, "A\n</Tabs>", 2),
        (Flavor::Mdx, "A\nline<br>", 2),
        (Flavor::Mdx, "A <b>b\n\nc</b>", 1),
        (Flavor::Mdx, "A\n\nB {c", 3),
        (Flavor::Mdx, "A\n\nB {your name}", 3),
        (Flavor::Mdx, "A\n\nB {\"c\": 1}", 3),
        (Flavor::Mdx, "A\n\nB {@link c}", 3),
        (Flavor::Mdx, "A\n\nB {...}", 3),
        (Flavor::Mdx, "A\n\nB {1,}", 3),
        (Flavor::Mdx, "A\n\n<B style={color: 'red'} />", 3),
        (Flavor::Mdx, "A\n\n<B c={} />", 3),
        (Flavor::Mdx, "A\n\nimport {B} from c", 3),
        (Flavor::Mdx, "A\n\nB <3", 3),
        (Flavor::Mdx, "A\n\n<https://example.com>", 3),
        (Flavor::Mdx, "A\n\n<a b=c />", 3),
        (Flavor::Mdx, "A\n\nexport const a = {\n\nB", 3),
        (Flavor::Mdx, "A\n\nimport the data first", 3),
        (Flavor::Mdx, "---\ntitle: A\nb: c: d\n---\n", 3),
        (Flavor::Hugo, "+++\na = 1\ntitle = A\n+++\n", 3),
        (Flavor::Hugo, "A\n{{< figure src=\"a >}}", 2),
        (Flavor::Hugo, "A\n{{< figure\n\n{{< b >}}", 2),
        (Flavor::Hugo, "A\n```\n{{< /tab >}}\n```", 3),
        (Flavor::Hugo, "A\n{{< highlight go >}}\nb", 2),
        (Flavor::Jekyll, "A\n{% if a %}\nB", 2),
        (Flavor::Jekyll, "{% for a in b %}\n{% if a %}\n{% endfor %}", 2),
        (Flavor::Jekyll, "A\n\n{% endif %}", 3),
        (Flavor::Jekyll, "A\n`{{ a }`", 2),
        (Flavor::Jekyll, "A\n{% raw %}", 2),
        (Flavor::Vitepress, "A\n\n<Card>\n\nB", 3),
        (Flavor::Vitepress, "A\n\nA Vec<String> of b", 3),
    ] {
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut spellings = vec![text.into(), from_windows];
        // TOML allows no lone carriage return.
        if !text.starts_with("+++") {
            spellings.push(text.replace('\n', "\r"));
        }
        for text in spellings {
            let error = Markdown.read(&text, &flavored(flavor)).err();
            assert_eq!(error.and_then(|error| error.line()), Some(line), "{text}");
            assert!(Markdown.layout(&text).is_ok(), "{text}");
        }
    }
}

#[test]
fn what_only_looks_broken_is_read() {
    for (flavor, text) in [
        (Flavor::Mdx, "`<a>` and `{`, a < b, $\\frac{a b}{c}$\n\n```\n<b> {\n```\n\n[a]: <b c>"),
        (Flavor::Mdx, "```mdx-code-block\n<Tabs>\n```\n\n</Tabs>"),
        (Flavor::Mdx, "{a ? b : c} {a++} {} <B c={{d: 1}} e=\"f={g h}\" {...i} />"),
        (Flavor::Hugo, "{{</* /tab */>}} {{< a `b\"` />}} {{ c"),
        (Flavor::Jekyll, "{% raw %}{% if {{ a {% endraw %} {% plugin %}{% endplugin %}"),
        (Flavor::Jekyll, "---\nrender_with_liquid: false\n---\n{% if"),
        (Flavor::Mkdocs, "---\na: b: c\n---\n{% if"),
        (
            Flavor::Vitepress,
            "A<br>`<b>` <Badge /> <img src=a>\n\n<script setup>\nlet a: Ref<B>\n</script>",
        ),
    ] {
        assert_eq!(Markdown.read(text, &flavored(flavor)).err(), None, "{text}");
    }
}
