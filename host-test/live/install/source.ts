// A build of the last commit, from scratch.

import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHECKOUT, folder, run } from "../processes.ts";
import { translates } from "./release.ts";

test("cargo install", async (t) => {
  const root = folder();
  // In the checkout's target folder, cargo would take the finished binary and build nothing.
  const env = { ...process.env, CARGO_TARGET_DIR: undefined };
  const source = ["--locked", "--git", pathToFileURL(CHECKOUT).href];
  await run("cargo", ["install", ...source, "--root", root, "libretranslate-mcp"], { env });
  await translates(t, join(root, "bin/libretranslate-mcp"));
});
