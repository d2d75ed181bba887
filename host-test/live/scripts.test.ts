// Eight scripts in both directions, through LibreTranslate's own code with a phrase book for its
// model. It shows what becomes of case, marks and spaces, and says nothing of a model's wording.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Session, stdio } from "./hosts.ts";
import { libreTranslate } from "./processes.ts";

const BOOK = join(import.meta.dirname, "phrase-book.json");
const [hello, saved, sure, download]: Record<string, string>[] = JSON.parse(
  readFileSync(BOOK, "utf8"),
);
const OTHERS = Object.keys(hello).filter((code) => code !== "en");
/** Enough to pass the length up to which a text goes whole. */
const SENTENCES_OF_LONG_TEXT = 60;

function texts(code: string): string[] {
  const gap = ["ja", "zh"].includes(code) ? "" : " ";
  const greeting = hello[code].replace("#", "{{name}}");
  return [
    greeting,
    sure[code],
    download[code],
    [greeting, saved[code], sure[code]].join(gap),
    [`<b>${saved[code]}</b>`, sure[code]].join(gap),
    Array(SENTENCES_OF_LONG_TEXT).fill(saved[code]).join(gap),
  ];
}

const settings = { LIBRETRANSLATE_URL: await libreTranslate("--phrase-book", BOOK) };

test("scripts", async (t) => {
  const session = await Session.open(t, stdio(settings));
  const translate = async (q: string, source: string, target: string): Promise<string> =>
    (await session.call("translate", { q, source, target })).translatedText;

  for (const other of OTHERS) {
    for (const [source, target] of [
      ["en", other],
      [other, "en"],
    ]) {
      await t.test(`${source} to ${target}`, async () => {
        const translations = texts(source).map((text) => translate(text, source, target));
        assert.deepEqual(await Promise.all(translations), texts(target));
      });
    }
  }

  await t.test("capitals and small letters follow the target's rules", async () => {
    for (const [q, target, expected] of [
      ["DELETE", "tr", "SİL"],
      ["download", "tr", "indir"],
      ["DELETE", "el", "ΔΙΑΓΡΑΦΗ"],
      ["delete", "ru", "удалить"],
    ]) {
      assert.equal(await translate(q, "en", target), expected);
    }
  });

  await t.test("raw shows the damage that the others are spared", async () => {
    const args = { q: sure.en, source: "en", target: "zh", raw: true };
    assert.equal((await session.call("translate", args)).translatedText, "你确定吗？?");
  });
});
