use super::{Kind::Html, only_doors_change, sentences, translated};

#[test]
fn sentences_stay_whole_across_tags_and_wraps() {
    let page = "<!DOCTYPE html><!-- keep this note --><p>Click <b>here</b> to\r\n  open the door.</p>\
        <img alt=\"A red house\" src=\"a.png\"><pre>let a_b = 1</pre><p>A caf&eacute; isn&rsquo;t far";
    assert_eq!(
        sentences(Html, page),
        ["Click here to open the door.", "A red house", "A café isn’t far"]
    );
}

#[test]
fn the_links_of_a_menu_are_no_sentence() {
    assert_eq!(sentences(Html, "<a href=a>Home</a> <a href=b>shop</a>"), ["Home", "Shop"]);
    assert_eq!(sentences(Html, "<span>Open</span> <span>the door</span>"), ["Open the door"]);
}

#[test]
fn prose_is_translated_and_all_else_is_copied() {
    only_doors_change(
        Html,
        &[
            "\u{feff}<!doctype DOOR><title>A door</title><!-- DOOR --><P CLASS=DOOR>A door</P>",
            "<script>if (a<b) x = '<p>DOOR</p>'</script><style>.DOOR{a{}}</style>A door",
            "<p>Type <code>DOOR <b>DOOR</b></code> or <kbd>DOOR</kbd> at the door <var>DOOR</var></p>",
            "<textarea placeholder='A door' name=DOOR>DOOR</textarea><pre><span title=DOOR>DOOR</span></pre>",
            "<p>A <svg><title>DOOR</title><path/></svg> door <math><mi>DOOR</mi></math> here</p>",
            "<input type=submit value=\"A door\"><input value=DOOR aria-label='A door'>",
            "<meta name=Description content=\"A door\"><meta name=author content=DOOR>",
            "<noscript><p class=\"DOOR\">A door</p></noscript><iframe title=\"A door\">DOOR</iframe>",
            "<ul>\n  <li>\n    <a href=\"DOOR\">\n      A door\n    </a>\n  </li>\n</ul>",
            "A door<br>\n   And a door <a href=\"DOOR",
        ],
    );
}

#[test]
fn marks_against_translation_hold_until_their_element_ends() {
    only_doors_change(
        Html,
        &[
            "<p>The <span translate=no title=DOOR>DOOR <i>DOOR</i></span> is a door</p>",
            "<div class='a notranslate'>DOOR<p translate=yes>A door</p><div>DOOR</div>DOOR</div>A door",
            "<p>A <b translate=no>DOOR <i translate=yes>A door</i> DOOR</b> A door",
            "<ul><li translate=no>DOOR<ul><li>DOOR</ul><li>A door</ul><p translate=NO>DOOR<p>A door",
            "<table><tr translate=no><td>DOOR<td>DOOR<tr><td translate=no>DOOR<td>A door</table>",
            "<img translate=no alt=DOOR>A door<p><code>DOOR</p>A door",
        ],
    );
}

#[test]
fn entities_and_templates_keep_their_bytes() {
    only_doors_change(
        Html,
        &[
            "<p>Never type &lt;script&gt;alert(1)&lt;/script&gt; at the door.</p>",
            "<p>&copy; The caf&eacute;&#39;s door &amp; R&amp;D &mdash; 10&nbsp;km&nbsp;</p>",
            "<p>A door at https://example.com/a_b?x=1&amp;y=2&z=3 for {{ DOOR | f('a') }}</p>",
            "{% if DOOR > 1 %}A door{% else %}No door{% endif %} <%= DOOR %> <?php $a->DOOR ?>",
            "<a href=\"{% url \"DOOR\" %}\" title=\"The door of {{DOOR}}\">A door</a>",
        ],
    );
}

#[test]
fn what_the_model_says_is_escaped_for_its_place() {
    let answer = &[("Door", "door"), ("door", "<b>\"a\" & 'b'</b>")];
    for (source, expected) in [
        ("<p>A door</p>", "<p>A &lt;b&gt;\"a\" &amp; 'b'&lt;/b&gt;</p>"),
        ("<img alt='A door'>", "<img alt='A &lt;b&gt;\"a\" &amp; &#39;b&#39;&lt;/b&gt;'>"),
        ("<img alt=door>", "<img alt=\"&lt;b&gt;&quot;a&quot; &amp; 'b'&lt;/b&gt;\">"),
    ] {
        assert_eq!(translated(Html, source, answer), expected);
    }
}

#[test]
fn a_page_in_a_legacy_encoding_gets_entities() {
    let page = "<title>A door</title><meta charset=iso-8859-1>";
    assert_eq!(translated(Html, page, &[("door", "Tür")]), page.replace("door", "T&#252;r"));
}

#[test]
fn a_no_break_space_stays_with_its_number() {
    let phrases = &[("\u{a0}", " "), ("minutes", "Minuten")];
    assert_eq!(translated(Html, "Wait 5&nbsp;minutes", phrases), "Wait 5&nbsp;Minuten");
}
