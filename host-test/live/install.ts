// Each way to install, from an empty folder. scripts/check-install runs this after scripts/release.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { Session, stdio } from "./hosts.ts";
import { CHECKOUT, type Settings, folder, libreTranslate, required, run } from "./processes.ts";

const url = await libreTranslate();
const dist = join(required("CARGO_TARGET_DIR"), "dist");
process.chdir(folder());

function released(ending: string): string {
  return join(
    dist,
    readdirSync(dist).find((name) => name.endsWith(ending)) ??
      assert.fail(`no ${ending} in ${dist}`),
  );
}

async function translates(
  t: TestContext,
  command: string,
  args: string[] = [],
  env: Settings = { LIBRETRANSLATE_URL: url },
) {
  const session = await Session.open(t, stdio(env, args, command));
  assert.match(await session.toGerman("The water in {place} is cold."), /Wasser.*\{place\}/);
  return session;
}

test("the archive", async (t) => {
  const archive = released(".tar.gz");
  await run("tar", ["-xzf", archive]);
  const unpacked = join(process.cwd(), basename(archive, ".tar.gz"));
  assert.deepEqual(readdirSync(unpacked).sort(), [
    "LICENSE",
    "README.md",
    "docs",
    "libretranslate-mcp",
    "libretranslate-mcp.wasm",
    "spin-bridge.wasm",
    "spin.toml",
  ]);
  const binary = join(unpacked, "libretranslate-mcp");
  await translates(t, binary);

  await t.test("on a baseline CPU", async (t) => {
    await translates(t, "qemu-x86_64", ["-cpu", "qemu64", binary]);
  });
});

test("the bundle", async (t) => {
  const extensionPath = join(folder(), "Desktop Extensions");
  assert.ok(
    await unpackExtension({ mcpbPath: released(".mcpb"), outputDir: extensionPath, silent: true }),
  );
  const manifest = JSON.parse(readFileSync(join(extensionPath, "manifest.json"), "utf8"));
  assert.equal(manifest.user_config.api_key.sensitive, true);

  for (const [choice, chosen, offered] of [
    ["no folder", {}, []],
    ["an emptied folder field", { project: "" }, []],
    ["a folder", { project: extensionPath }, ["status_check"]],
    [
      "a folder and spending",
      { project: extensionPath, allow_spend: true },
      ["status_check", "translate_file"],
    ],
  ] as const) {
    await t.test(`with ${choice}`, async (t) => {
      const userConfig = { url, ...chosen };
      const config = await getMcpConfigForManifest({
        manifest,
        extensionPath,
        userConfig,
        systemDirs: {},
        pathSeparator: "/",
      });
      assert.ok(config);
      const tools = await (await translates(t, config.command, config.args, config.env)).tools();
      assert.deepEqual(
        ["status_check", "translate_file"].filter((name) => tools.includes(name)),
        offered,
      );
    });
  }
});

test("cargo install", async (t) => {
  const root = folder();
  // In the checkout's target folder, cargo would take the finished binary and build nothing.
  delete process.env.CARGO_TARGET_DIR;
  await run("cargo", [
    "install",
    "--locked",
    "--git",
    pathToFileURL(CHECKOUT).href,
    "--root",
    root,
    "libretranslate-mcp",
  ]);
  await translates(t, join(root, "bin/libretranslate-mcp"));
});
