// Texts that LibreTranslate damages when it gets them as they are.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session, stdio } from "./hosts.ts";
import { libreTranslate } from "./processes.ts";

interface Case {
  q: string;
  format?: "html" | "markdown";
  /** Each of these stands in the translation exactly once. */
  kept?: string[];
  german: RegExp;
}

const CASES: Record<string, Case> = {
  placeholders: {
    q: "Dear {{first_name}}, we have found {total} new books for you.",
    kept: ["{{first_name}}", "{total}"],
    german: /Bücher/,
  },
  "printf placeholders": {
    q: "The user %1$s has bought %2$d books.",
    kept: ["%1$s", "%2$d"],
    german: /Bücher/,
  },
  "an identifier and a URL": {
    q: "Change pool_idle_limit and read https://example.org/user_guide/x_y?a=1&b=2 before the meeting.",
    kept: ["pool_idle_limit", "https://example.org/user_guide/x_y?a=1&b=2"],
    german: /\bvor\b/i,
  },
  "an ICU plural": {
    q: "{n, plural, one {# child is playing} other {# children are playing}}",
    german: /^\{n, plural, one \{# Kind [^{}#]+\} other \{# Kinder [^{}#]+\}\}$/,
  },
  "text that touches a token": {
    q: "The train leaves at 9:{minute} with v{first}.{second} on board.",
    kept: ["9:{minute}", "v{first}.{second}"],
    german: /Zug/,
  },
  "an entity": { q: "Use &nbsp; between the two words.", kept: ["&nbsp;"], german: /zwischen/ },
  "text after an emoji": {
    q: "The house is ready 🚀 The garden is green.",
    german: /^Das Haus .*🚀 Der Garten/u,
  },
  "white space at the edges": {
    q: "\t Open the window\n\n",
    german: /^\t \S.*Fenster\S*( \S+)*\n\n$/,
  },
  CRLF: { q: "The sky is blue.\r\nThe water is cold.", german: /^Der Himmel.*\.\r\nDas Wasser/ },
  "an echo": { q: "Add account to list", german: /Konto.*Liste[^.]*$/ },
  "an echoed title": { q: "Movie Genres", german: /^Film/ },
  "an acronym": { q: "SMS", german: /^SMS$/ },
  "a name": { q: "John Smith", german: /^John Smith$/ },
  "an access key": { q: "E&xit the game", german: /^(?=.*Spiel)[^&]*&\p{L}[^&]*$/u },
  "a word between placeholders": {
    q: "No $START$houses$END$ found",
    german: /\$START\$Häuser\$END\$/,
  },
  "a word after an entity": {
    q: "<i>The water is cold.</i>&nbsp;The house is old.",
    german: /^<i>Das Wasser ist kalt\.<\/i>&nbsp;Das Haus /,
  },
  "lower case": { q: "close the window", german: /Fenster/ },
  "escaped HTML": {
    q: "<p>Do not write &lt;iframe&gt; in the letter.</p>",
    format: "html",
    kept: ["&lt;iframe&gt;"],
    german: /^<p>[^<>]*nicht[^<>]*<\/p>$/,
  },
  "an HTML page": {
    q: '<!DOCTYPE html><!-- leave this alone --><p>The <em>small</em> dog sleeps in the garden.</p><img alt="A green tree" src="t_1.png"><pre>var x_y = 2</pre>',
    format: "html",
    german:
      /^<!DOCTYPE html><!-- leave this alone --><p>Der <em>kleine<\/em> Hund [^<]*Garten\.<\/p><img alt="[^"]*Baum" src="t_1\.png"><pre>var x_y = 2<\/pre>$/,
  },
  Markdown: {
    q: "## The first day\n\nRead [the book](notes/day_one.md) in the evening.\n\n```sh\ncp -r old_site new_site\n```\n",
    format: "markdown",
    german:
      /^## Der erste Tag\n\n.*\[.*Buch\]\(notes\/day_one\.md\).*\n\n```sh\ncp -r old_site new_site\n```\n$/,
  },
};

const settings = { LIBRETRANSLATE_URL: await libreTranslate() };

test("cases", async (t) => {
  const session = await Session.open(t, stdio(settings));

  for (const [name, { q, format, kept = [], german }] of Object.entries(CASES)) {
    await t.test(name, async () => {
      const translation = await session.toGerman(q, { format });
      assert.match(translation, german);
      for (const token of kept) {
        assert.equal(translation.split(token).length - 1, 1, `${token} in: ${translation}`);
      }
    });
  }

  await t.test("raw shows the damage that the others are spared", async () => {
    const translation = await session.toGerman("Change pool_idle_limit before the meeting.", {
      raw: true,
    });
    assert.doesNotMatch(translation, /pool_idle_limit/);
  });

  for (const target of ["de-AT", "de_DE", "German"]) {
    await t.test(`the target ${target}`, async () => {
      assert.match(await session.toGerman("The water is cold.", { target }), /Wasser/);
    });
  }

  await t.test("a language that is not offered is refused with those that are", async () => {
    const { code, error } = await session.failure("translate", {
      q: "Good night.",
      source: "en",
      target: "ja",
    });
    assert.equal(code, "UNSUPPORTED_LANGUAGE");
    for (const offered of ["de (German)", "fr (French)", "ro (Romanian)"]) {
      assert.ok(error.includes(offered), error);
    }
  });

  await t.test("a glossary", async () => {
    const glossary = [{ term: "garden", translation: "Stadtpark" }, { term: "Blue Moon" }];
    assert.match(
      await session.toGerman("Blue Moon is playing in the garden.", { glossary }),
      /Blue Moon.*Stadtpark/,
    );
  });

  await t.test(
    "the official server's spelling gets alternatives, each with its placeholder",
    async () => {
      const text = "We are very happy to see {name} again.";
      const { translatedText, alternatives } = await session.call("translate", {
        text,
        source: "en",
        target: "de",
      });
      assert.ok(alternatives.length > 0 && !alternatives.includes(translatedText));
      for (const each of [translatedText, ...alternatives]) assert.match(each, /\{name\}/);
    },
  );
});
