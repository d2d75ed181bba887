// Documents and a locale project in a granted folder.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { Session, stdio } from "./hosts.ts";
import { BINARY, folder, libreTranslate, run } from "./processes.ts";
import { docx } from "./word.ts";

// With a prefix, because the download of a translated document must keep it too.
const settings = { LIBRETRANSLATE_URL: `${await libreTranslate("--url-prefix", "/lt")}/lt` };

async function translateFile(
  t: TestContext,
  path: string,
  content: string | Uint8Array,
): Promise<Buffer> {
  const project = folder();
  writeFileSync(join(project, path), content);
  const session = await Session.open(t, stdio(settings, ["--project", project, "--allow-spend"]));
  const { output } = await session.call("translate_file", { path, source: "en", target: "de" });
  assert.deepEqual(readFileSync(join(project, path)), Buffer.from(content));
  return readFileSync(join(project, output));
}

test("translate_file on Markdown", async (t) => {
  const source =
    "# The garden\r\n\r\n- [x] The water is cold.\r\n- Read `plant_list` in the evening.\r\n\r\n    \r\n~~~\r\nwater the_trees\r\n~~~\r\n";
  assert.match(
    (await translateFile(t, "guide.md", source)).toString(),
    /^# Der Garten\r\n\r\n- \[x\] Das Wasser.*\r\n- .*`plant_list`.*Abend.*\r\n\r\n {4}\r\n~~~\r\nwater the_trees\r\n~~~\r\n$/,
  );
});

test("translate_file on a docx", async (t) => {
  const parts = unzipSync(await translateFile(t, "letter.docx", docx("The water is cold.")));
  assert.deepEqual(Object.keys(parts).sort(), [
    "[Content_Types].xml",
    "_rels/.rels",
    "word/document.xml",
  ]);
  assert.match(strFromU8(parts["word/document.xml"]), /<w:t>Das Wasser ist kalt\.<\/w:t>/);
});

test("a project goes from no German file to in sync", async (t) => {
  const project = folder();
  const command = (...args: string[]) => run(BINARY, args, { cwd: project, env: settings });
  mkdirSync(join(project, "locales"));
  const english = {
    welcome: "Good morning, {{name}}!",
    garden: {
      child_one: "{{count}} child is playing.",
      child_other: "{{count}} children are playing.",
    },
    help: "Read <strong>the book</strong> in the evening.",
  };
  writeFileSync(join(project, "locales/en.json"), JSON.stringify(english, null, 2));

  await command("init", "--targets", "de");
  await assert.rejects(command("check"), { code: 1 });
  await command("sync");
  await command("check");

  const german = JSON.parse(readFileSync(join(project, "locales/de.json"), "utf8"));
  assert.match(german.welcome, /Morgen.*\{\{name\}\}/);
  assert.match(german.garden.child_one, /\{\{count\}\} Kind\b/);
  assert.match(german.garden.child_other, /\{\{count\}\} Kinder/);
  assert.match(german.help, /<strong>.*Buch<\/strong>/);

  // Any request to this address is refused, so a run that succeeds has sent none.
  const refusing = { LIBRETRANSLATE_URL: `${settings.LIBRETRANSLATE_URL}/nowhere` };
  await run(BINARY, ["sync"], { cwd: project, env: refusing });
  const session = await Session.open(t, stdio(settings, ["--project", project]));
  assert.equal((await session.call("status_check")).inSync, true);
});

test("Romanian puts “de” after the counts of `other`, and not after those of `few`", async () => {
  const project = folder();
  const english = { n_one: "You bought {{count}} book.", n_other: "You bought {{count}} books." };
  writeFileSync(join(project, "en.json"), JSON.stringify(english));

  await run(BINARY, ["init", "--targets", "ro"], { cwd: project, env: settings });
  await run(BINARY, ["sync"], { cwd: project, env: settings });

  const romanian = JSON.parse(readFileSync(join(project, "ro.json"), "utf8"));
  assert.match(romanian.n_few, /\{\{count\}\} căr/);
  assert.match(romanian.n_other, /\{\{count\}\} de căr/);
});
