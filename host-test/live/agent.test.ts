// What an agent's work on an app costs, with the official client. None of it needs LibreTranslate.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Session, stdio } from "./hosts.ts";
import { LOOPBACK, folder, freePort } from "./processes.ts";

const VERBS = "open close share delete rename restore archive export pin hide".split(" ");
const THINGS = "folder message contact album note list device account".split(" ");
const PHRASES: Record<string, (verb: string, thing: string) => string> = {
  label: (verb, thing) => `${verb} ${thing}`,
  confirm: (verb, thing) => `Do you want to ${verb} the ${thing} {{name}}?`,
  failed: (verb, thing) => `Could not ${verb} the ${thing}.`,
  hint: (verb, thing) => `Tap to ${verb} this ${thing}`,
  denied: (verb, thing) => `Only <b>owners</b> may ${verb} a ${thing}.`,
};

/** 400 strings, by thing and then by action. */
function catalog(): Record<string, Record<string, string>> {
  const section = (thing: string) =>
    VERBS.flatMap((verb) =>
      Object.entries(PHRASES).map(([name, phrase]) => [`${verb}-${name}`, phrase(verb, thing)]),
    );
  return Object.fromEntries(THINGS.map((thing) => [thing, Object.fromEntries(section(thing))]));
}

class App {
  readonly root = folder();

  constructor(files: Record<string, unknown>) {
    mkdirSync(join(this.root, "locales"));
    for (const [locale, content] of Object.entries(files)) {
      writeFileSync(join(this.root, `locales/${locale}.json`), JSON.stringify(content, null, 2));
    }
  }

  text(locale: string): string {
    return readFileSync(join(this.root, `locales/${locale}.json`), "utf8");
  }

  /** A session with nothing at the upstream's address, so that any request would fail. */
  async open(t: TestContext, ...flags: string[]): Promise<Session> {
    const settings = { LIBRETRANSLATE_URL: `http://${LOOPBACK}:${await freePort()}` };
    return Session.open(
      t,
      stdio(settings, ["--project", this.root, "--tools", "compact", ...flags]),
    );
  }
}

test("400 missing strings take at most 8 calls, and 4 times the catalog's characters", async (t) => {
  const app = new App({ en: catalog() });
  const session = await app.open(t);
  await session.call("project_init", { targets: ["de"] });
  let [calls, characters] = [0, 0];
  const call = async (name: string, args: Record<string, unknown>) => {
    const result = await session.call(name, args);
    calls += 1;
    characters += JSON.stringify(args).length + JSON.stringify(result).length;
    return result;
  };

  let cursor: string | undefined;
  do {
    const page = await call("entries_list", { locale: "de", state: "missing", cursor });
    const entries = page.entries.map(({ key, source }: Record<string, string>) => ({
      key,
      value: `Auf Deutsch: ${source}`,
    }));
    const written = await call("entries_write", { locale: "de", entries });
    assert.deepEqual(written, { accepted: entries.length, refused: [] });
    cursor = page.nextCursor;
  } while (cursor);

  const { locales } = await session.call("status_check");
  assert.deepEqual([locales[0].upToDate, locales[0].missing], [400, 0]);
  const ratio = characters / app.text("en").length;
  t.diagnostic(`${calls} calls, ${ratio.toFixed(2)} times the catalog's characters`);
  assert.ok(calls <= 8 && ratio <= 4);
});

test("search, add, rename and remove take one call each", async (t) => {
  const app = new App({ en: { save: "Save" }, de: { save: "Speichern" }, fr: { save: "Garder" } });
  const session = await app.open(t);
  await session.call("project_init");
  const all = () => ["en", "de", "fr"].map((locale) => JSON.parse(app.text(locale)));

  const found = await session.call("entries_list", { locale: "de", query: "SPEICH" });
  assert.deepEqual(
    found.entries.map(({ key }: { key: string }) => key),
    ["save"],
  );

  await session.call("key_add", { key: "quit", value: "Quit" });
  const { locales } = await session.call("status_check");
  assert.deepEqual(
    locales.map(({ missing }: { missing: number }) => missing),
    [1, 1],
  );

  await session.call("key_rename", { key: "save", newKey: "keep" });
  assert.deepEqual(all(), [
    { keep: "Save", quit: "Quit" },
    { keep: "Speichern" },
    { keep: "Garder" },
  ]);

  assert.match(JSON.stringify(await session.call("key_remove", { key: "keep" })), /Speichern/);
  assert.deepEqual(all(), [{ quit: "Quit" }, {}, {}]);
});

test("the compact list has at most 16 tools in 12,000 characters, and the rest stay callable", async (t) => {
  const session = await new App({ en: { save: "Save" } }).open(t, "--allow-spend");
  const { tools } = await session.client.listTools();
  const shown = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  const characters = JSON.stringify(shown).length;
  t.diagnostic(`${tools.length} tools in ${characters} characters`);
  assert.ok(tools.length <= 16 && characters <= 12_000);

  await session.call("project_init", { targets: ["de"] });
  assert.ok(!(await session.tools()).includes("key_value"));
  assert.equal((await session.call("key_value", { locale: "de", key: "save" })).source, "Save");
});

test("each prompt can be had with its required arguments", async (t) => {
  const { client } = await new App({}).open(t);
  const { prompts } = await client.listPrompts();
  assert.equal(prompts.length, 4);
  for (const { name, arguments: all = [] } of prompts) {
    const needed = all.filter(({ required }) => required).map(({ name }) => [name, "kab"]);
    const { messages } = await client.getPrompt({ name, arguments: Object.fromEntries(needed) });
    assert.equal(messages[0].content.type, "text");
  }
});
