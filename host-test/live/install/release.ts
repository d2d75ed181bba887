// The files of a release, and what each way to install must be able to do.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { Session, stdio } from "../hosts.ts";
import { type Settings, folder, libreTranslate, required, run } from "../processes.ts";

export const LINUX = "x86_64-unknown-linux-musl";
export const ARM = "aarch64-unknown-linux-musl";
export const WINDOWS = "x86_64-pc-windows-gnu";
export const DIST = join(required("CARGO_TARGET_DIR"), "dist");

export const ENGLISH = "The water in {place} is cold.";
export const GERMAN = /Wasser.*\{place\}/;

export const url = process.env.LIBRETRANSLATE_URL || (await libreTranslate());
// Each folder and server is cleaned up by a listener of its own.
process.setMaxListeners(0);
process.chdir(folder());

/** The file of the release whose name has this ending. */
export function released(ending: string): string {
  const name = readdirSync(DIST).find((name) => name.endsWith(ending));
  return join(DIST, name ?? assert.fail(`no ${ending} in ${DIST}`));
}

/** Unpacks a target's archive, and gives the path of its binary. */
export async function unpacked(target: string): Promise<string> {
  const parent = folder();
  if (target === WINDOWS) {
    await run("python3", ["-m", "zipfile", "--extract", released(`${target}.zip`), parent]);
  } else {
    await run("tar", ["-xzf", released(`${target}.tar.gz`), "-C", parent]);
  }
  const binary = target === WINDOWS ? "libretranslate-mcp.exe" : "libretranslate-mcp";
  const root = join(parent, readdirSync(parent)[0]);
  const others = ["libretranslate-mcp.wasm", "spin-bridge.wasm", "spin.toml"];
  assert.deepEqual(readdirSync(root).sort(), ["LICENSE", "README.md", "docs", binary, ...others]);
  return join(root, binary);
}

/** Unpacks a target's bundle as a desktop client does, and gives its folder. */
export async function unpackedBundle(target: string): Promise<string> {
  const outputDir = join(folder(), "Desktop Extensions");
  const mcpbPath = released(`${target}.mcpb`);
  assert.ok(await unpackExtension({ mcpbPath, outputDir, silent: true }));
  return outputDir;
}

/** The command that a desktop client makes of a bundle's manifest and the user's choices. */
export async function bundleCommand(
  manifest: any,
  extensionPath: string,
  chosen: Record<string, string | boolean>,
) {
  const userConfig = { url, ...chosen };
  const options = { manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: "/" };
  return (await getMcpConfigForManifest(options)) ?? assert.fail("the manifest has no command");
}

export function readJson(...path: string[]): any {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

/** Starts a server on stdio with the official client, and has it translate a sentence. */
export async function translates(
  t: TestContext,
  command: string,
  args: string[] = [],
  settings: Settings = {},
): Promise<Session> {
  const transport = stdio({ LIBRETRANSLATE_URL: url, ...settings }, args, command);
  const session = await Session.open(t, transport);
  assert.match(await session.toGerman(ENGLISH), GERMAN);
  return session;
}

/** A folder with an English catalog, an empty German one, and a page. */
export function newProject(): string {
  const project = join(folder(), "My App");
  mkdirSync(join(project, "locales"), { recursive: true });
  mkdirSync(join(project, "docs"));
  writeFileSync(join(project, "locales/en.json"), JSON.stringify({ water: ENGLISH }));
  writeFileSync(join(project, "locales/de.json"), "{}");
  writeFileSync(join(project, "docs/guide.md"), `${ENGLISH}\r\n`);
  return project;
}
