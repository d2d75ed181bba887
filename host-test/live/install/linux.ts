// The archives and the bundle for Linux.

import assert from "node:assert/strict";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run } from "../processes.ts";
import {
  ARM,
  DIST,
  LINUX,
  WINDOWS,
  bundleCommand,
  readJson,
  released,
  translates,
  unpacked,
  unpackedBundle,
} from "./release.ts";

test("the checksums", async () => {
  for (const target of [LINUX, ARM, WINDOWS]) {
    const { stdout } = await run("shasum", ["--check", released(`${target}.sha256`)], {
      cwd: DIST,
    });
    assert.equal(stdout.match(/: OK$/gm)?.length, 2, stdout);
  }
});

test("the archive for x86-64, also on a baseline CPU", async (t) => {
  const binary = await unpacked(LINUX);
  await translates(t, binary);
  await translates(t, "qemu-x86_64", ["-cpu", "qemu64", binary]);
});

test("the archive for Arm, on a baseline CPU", async (t) => {
  await translates(t, "qemu-aarch64", ["-cpu", "cortex-a53", await unpacked(ARM)]);
});

test("the bundle, unpacked without file modes", async (t) => {
  const bundle = await unpackedBundle(LINUX);
  for (const name of readdirSync(bundle)) chmodSync(join(bundle, name), 0o644);
  const manifest = readJson(bundle, "manifest.json");
  assert.equal(manifest.user_config.api_key.sensitive, true);

  const folderTools = ["status_check", "translate_file"];
  for (const [choice, chosen, offered] of [
    ["no folder", {}, []],
    ["an emptied folder field", { project: "" }, []],
    ["a folder", { project: bundle }, ["status_check"]],
    ["a folder and spending", { project: bundle, allow_spend: true }, folderTools],
  ] as const) {
    await t.test(`with ${choice}`, async (t) => {
      const { command, args, env } = await bundleCommand(manifest, bundle, chosen);
      const tools = await (await translates(t, command, args, env)).tools();
      assert.deepEqual(
        folderTools.filter((name) => tools.includes(name)),
        offered,
      );
    });
  }
});
