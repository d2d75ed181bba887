// Instances as their operators restrict them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { Session, stdio } from "./hosts.ts";
import { folder, libreTranslate } from "./processes.ts";

const SENTENCES = [
  "The water is cold.",
  "The sky is blue.",
  "The house is old.",
  "The dog is small.",
  "The book is new.",
];
const IN_ORDER = /Wasser.*Himmel.*Haus.*Hund.*Buch/;

/** The instance's own answer, which shows that its limit is in force. */
async function statusOf(url: string, q: string | string[]): Promise<number> {
  const body = JSON.stringify({ q, source: "en", target: "de" });
  const response = await fetch(`${url}/translate`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  await response.body?.cancel();
  return response.status;
}

test("--char-limit", async (t) => {
  const url = await libreTranslate("--char-limit", "40");
  const session = await Session.open(t, stdio({ LIBRETRANSLATE_URL: url }));
  assert.equal(await statusOf(url, SENTENCES.join(" ")), 400);
  assert.match(await session.toGerman(SENTENCES.join(" ")), IN_ORDER);

  await t.test("one sentence above the limit is cut, and keeps its placeholder", async () => {
    const q = "The children of {family} play in the garden, and the parents read a book.";
    assert.match(await session.toGerman(q), /Kinder.*\{family\}.*Garten.*Eltern.*Buch/);
  });
});

test("--batch-limit", async (t) => {
  const url = await libreTranslate("--batch-limit", "2");
  const session = await Session.open(t, stdio({ LIBRETRANSLATE_URL: url }));
  assert.equal(await statusOf(url, SENTENCES), 400);
  const { results } = await session.call("translate_batch", {
    q: SENTENCES,
    source: "en",
    targets: ["de"],
  });
  assert.equal(results[0].translations.length, SENTENCES.length);
  assert.match(results[0].translations.join(" "), IN_ORDER);
});

test("--req-limit", async (t) => {
  const LIBRETRANSLATE_URL = await libreTranslate("--req-limit", "3", "--req-flood-threshold", "6");
  const patient = await Session.open(t, stdio({ LIBRETRANSLATE_URL }));
  const hurried = await Session.open(t, stdio({ LIBRETRANSLATE_URL, CALL_TIMEOUT_MS: "10000" }));
  // Use up the minute, as another user of the instance would.
  const statuses = [];
  while (statuses.length < 6 && statuses.at(-1) !== 429) {
    statuses.push(await statusOf(LIBRETRANSLATE_URL, SENTENCES[0]));
  }
  assert.equal(statuses.at(-1), 429);

  await t.test("a call that cannot wait is told of the limit", async () => {
    const { code, error } = await hurried.failure("translate", {
      q: SENTENCES[1],
      source: "en",
      target: "de",
    });
    assert.equal(code, "RATE_LIMITED");
    assert.match(error, /3 per 1 minute/);
  });

  await t.test("a call that can wait does, and earns no ban", async () => {
    assert.match(await patient.toGerman(SENTENCES[1]), /Himmel/);
  });
});

test("--api-keys", async (t) => {
  const key = "key-of-the-live-checks";
  const keys = join(folder(), "keys.db");
  const LIBRETRANSLATE_URL = await libreTranslate(
    "--api-keys",
    "--under-attack",
    "--api-keys-db-path",
    keys,
  );
  const database = new DatabaseSync(keys);
  database.prepare("INSERT INTO api_keys (api_key, req_limit) VALUES (?, 100)").run(key);
  database.close();
  const withKey = (LIBRETRANSLATE_API_KEY: string) =>
    Session.open(t, stdio({ LIBRETRANSLATE_URL, LIBRETRANSLATE_API_KEY }));

  const session = await withKey(key);
  assert.match(await session.toGerman("The water is cold."), /Wasser/);
  assert.equal(
    (await session.call("detect", { q: "The library stays closed next week." })).language,
    "en",
  );

  for (const [given, expected] of [
    ["", "MISSING_API_KEY"],
    ["not-the-key-at-all", "AUTH_FAILED"],
  ] as const) {
    const { code, error } = await (
      await withKey(given)
    ).failure("translate", { q: "Good night.", source: "en", target: "de" });
    assert.equal(code, expected);
    assert.match(error, /LIBRETRANSLATE_API_KEY/);
    assert.doesNotMatch(error, /not-the-key/);
  }
});

test("--api-keys with --req-limit 0", async (t) => {
  const key = "key-of-the-live-checks";
  const keys = join(folder(), "keys.db");
  const flags = ["--api-keys", "--req-limit", "0", "--api-keys-db-path", keys];
  const LIBRETRANSLATE_URL = await libreTranslate(...flags);
  const database = new DatabaseSync(keys);
  database.prepare("INSERT INTO api_keys (api_key, req_limit) VALUES (?, 100)").run(key);
  database.close();

  const keyless = await Session.open(t, stdio({ LIBRETRANSLATE_URL }));
  const args = { q: "Good night.", source: "en", target: "de" };
  assert.equal((await keyless.failure("translate", args)).code, "MISSING_API_KEY");

  const project = folder();
  writeFileSync(join(project, "letter.pdf"), pdf("The water is cold."));
  const settings = { LIBRETRANSLATE_URL, LIBRETRANSLATE_API_KEY: key };
  const session = await Session.open(t, stdio(settings, ["--project", project, "--allow-spend"]));
  const { output } = await session.call("translate_file", {
    path: "letter.pdf",
    source: "en",
    target: "de",
  });
  assert.match(readFileSync(join(project, output), "latin1"), /^%PDF/);
});

/** One page with one line. It has no table of offsets, which readers rebuild. */
function pdf(line: string): string {
  const text = `BT /F 12 Tf 72 720 Td (${line}) Tj ET`;
  const font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << ${font} >> >>`,
    `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}

test("--url-prefix", async (t) => {
  const origin = await libreTranslate("--url-prefix", "/machine/translation");
  const at = (path: string) => Session.open(t, stdio({ LIBRETRANSLATE_URL: origin + path }));
  for (const path of ["/machine/translation", "/machine/translation/"]) {
    assert.match(await (await at(path)).toGerman("The water is cold."), /Wasser/);
  }
  const { error } = await (
    await at("")
  ).failure("translate", { q: "Good night.", source: "en", target: "de" });
  assert.match(error, /301.*\/machine\/translation/);
});
