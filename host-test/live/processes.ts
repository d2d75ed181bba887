// The servers and folders that a test file uses. All are gone when the file ends.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

export type Settings = Record<string, string>;

export const LOOPBACK = "127.0.0.1";
export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const BINARY = required("LIBRETRANSLATE_MCP_BIN");

/** The first start installs LibreTranslate and fetches its model. */
const START_LIMIT_MS = 20 * 60_000;

export const run = promisify(execFile);

export function required(name: string): string {
  return process.env[name] || assert.fail(`${name} is not set. Run this through scripts/.`);
}

const folders: string[] = [];
process.on("exit", () => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

export function folder(): string {
  const path = mkdtempSync(join(tmpdir(), "libretranslate-mcp-"));
  folders.push(path);
  return path;
}

/** Starts a server on a free port or the chosen one, and gives its origin once it listens. */
export async function listening(
  launch: (port: string) => { command: string; args: string[]; env: NodeJS.ProcessEnv },
  chosenPort?: string,
): Promise<string> {
  const port = chosenPort ? Number(chosenPort) : await freePort();
  const { command, args, env } = launch(String(port));
  const server = spawn(command, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  process.on("exit", () => server.kill());
  let log = "";
  server.stderr.on("data", (chunk) => (log += chunk));
  // A running server must not keep the tests from ending.
  server.unref();
  (server.stderr as Socket).unref();

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await accepts(port))) {
    const isRunning = server.exitCode === null && server.signalCode === null;
    assert.ok(isRunning && Date.now() < deadline, `${command} did not start:\n${log}`);
    await setTimeout(100);
  }
  return `http://${LOOPBACK}:${port}`;
}

/** A real LibreTranslate with the test model. */
export function libreTranslate(...flags: string[]): Promise<string> {
  return listening((port) => ({
    command: join(CHECKOUT, "scripts/libretranslate"),
    args: ["--test-model", "--port", port, ...flags],
    env: process.env,
  }));
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
