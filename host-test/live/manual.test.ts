// Keeps the manual true: its examples are run against a real LibreTranslate, and its links followed.
//
// The examples of one page run from top to bottom, in one new folder and one shell. A fenced block
// is an example if its first line is one of these. Any other block, such as ```sh, is not run.
//
//   ```json file=PATH      Writes the block to PATH. Any language may stand for json.
//   ```json result=PATH    PATH must hold the block.
//   ```console             Each "$ command" must print the lines below it, on stdout and stderr.
//   ```console app=NAME    The same, after the repository $APPS_DIR/NAME is copied into the folder.
//   ```jsonc call          Each "// tool {arguments}" must return the JSON below it.
//
// A command goes on after a line that ends in a backslash, and may leave a server running with "&".
// In what it prints, "…" stands for any text of a line, and alone on a line for any lines. The
// default addresses, localhost:5000 and port 8787, stand for those of the test's own servers.
//
// UPDATE_DOCS=1 writes the real results into the pages. TEST_MODEL_URL names a LibreTranslate that
// already runs with the test model. Where two wordings are close, the model's choice depends on the
// CPU, so run a new example with CT2_FORCE_CPU_ISA=GENERIC and CT2_USE_MKL=0 too.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { Example, Workspace } from "./manual/examples.ts";
import { Page } from "./manual/page.ts";
import { libreTranslate } from "./processes.ts";

/** A command that waits for ever must fail its page. The model on a busy machine needs far less. */
const PAGE_LIMIT_MS = 10 * 60_000;

const readme = new Page("README.md");
const pages = [readme, ...Page.allIn("docs")];
const instance = process.env.TEST_MODEL_URL || (await libreTranslate());

test("every link leads to a file and a heading that exist", () => {
  const broken = pages.flatMap((page) =>
    page
      .links()
      .filter(({ file, anchor }) => !existsSync(file) || (anchor && !new Page(file).has(anchor)))
      .map(({ href }) => `${page.name}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test("the README lists every page", () => {
  const listed = readme.links().map((link) => link.file);
  const unlisted = pages.filter((page) => page !== readme && !listed.includes(page.file));
  assert.deepEqual(unlisted.map((page) => page.name), []);
});

test("the README and each of its guides start with an example and its result", () => {
  const guides = readme.links("Guides").map((link) => new Page(link.file));
  assert.notEqual(guides.length, 0, "The README has no links under the heading Guides.");
  const lacking = [readme, ...guides].filter(
    (page) => !Example.among(page.openingBlocks()).some((example) => example.showsResult()),
  );
  assert.deepEqual(lacking.map((page) => page.name), []);
});

for (const page of pages) {
  const examples = Example.among(page.blocks());
  if (examples.length === 0) continue;
  const lacksApps = !process.env.APPS_DIR && examples.some((example) => example.app);
  const skip = lacksApps && "NOT RUN: they need real repositories, and APPS_DIR is not set";

  test(`the examples of ${page.name}`, { skip, timeout: PAGE_LIMIT_MS }, async (t) => {
    const workspace = await Workspace.open(t, instance);
    for (const example of examples) {
      const real = await example.run(workspace);
      if (process.env.UPDATE_DOCS) page.rewrite(example.block, real);
      else assert.equal(real, example.block.text);
    }
  });
}
