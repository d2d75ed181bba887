// What starts the binary in an installed package: npm's launcher, and the bundle's script.

import assert from "node:assert/strict";
import { type SpawnSyncReturns, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { BINARY, CHECKOUT, LOOPBACK, folder, freePort } from "./processes.ts";

const PING = '{"jsonrpc":"2.0","id":7,"method":"ping"}\n';
const DEPENDENCY = `libretranslate-mcp-server-${process.platform}-${process.arch}`;

/** Lays out the two packages as npm does. */
function install(): { launcher: string; binary: string } {
  const modules = join(folder(), "node_modules");
  const launcher = join(modules, "libretranslate-mcp-server/launcher.cjs");
  const binary = join(modules, DEPENDENCY, "libretranslate-mcp");
  cpSync(join(CHECKOUT, "deploy/npm"), dirname(launcher), { recursive: true });
  mkdirSync(dirname(binary));
  copyFileSync(BINARY, binary);
  return { launcher, binary };
}

function node(args: string[], input = ""): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, args, { input, encoding: "utf8", env: {} });
}

function assertAnswersPing({ status, stdout, stderr }: SpawnSyncReturns<string>) {
  assert.equal(status, 0, stderr);
  assert.deepEqual(JSON.parse(stdout), { jsonrpc: "2.0", id: 7, result: {} });
}

test("npm's launcher passes on the streams, the arguments and the exit code", () => {
  const { launcher } = install();
  assertAnswersPing(node([launcher], PING));
  const { status, stdout, stderr } = node([launcher, "--project", "no such folder"]);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /folder no such folder/);
});

test("npm's launcher passes on a request to stop", async () => {
  const { launcher } = install();
  for (const signal of ["SIGTERM", "SIGINT"] as const) {
    const env = { HOST: LOOPBACK, PORT: String(await freePort()) };
    const server = spawn(process.execPath, [launcher, "serve"], { env });
    await once(server.stderr, "data");
    assert.equal((await fetch(`http://${LOOPBACK}:${env.PORT}/health`)).status, 200);
    server.kill(signal);
    assert.deepEqual(await once(server, "close"), [0, null]);
  }
});

test("npm's launcher dies of the signal that killed the binary", () => {
  const { launcher, binary } = install();
  writeFileSync(binary, "#!/bin/sh\nkill -TERM $$\n");
  assert.equal(node([launcher]).signal, "SIGTERM");
});

test("npm's launcher runs a binary that lost its mode", () => {
  const { launcher, binary } = install();
  chmodSync(binary, 0o644);
  assertAnswersPing(node([launcher], PING));
});

test("npm's launcher says why it has no binary", () => {
  const { launcher, binary } = install();
  const elsewhere = 'data:text/javascript,Object.defineProperty(process,"arch",{value:"s390x"})';
  const unsupported = node(["--import", elsewhere, launcher]);
  assert.equal(unsupported.status, 1);
  assert.match(unsupported.stderr, /no binary for \w+-s390x, only for .*linux-x64/);

  rmSync(dirname(binary), { recursive: true });
  const omitted = node([launcher]);
  assert.equal(omitted.status, 1);
  assert.match(omitted.stderr, new RegExp(`${DEPENDENCY} is missing.*--include=optional`));
});

test("the bundle starts when it was unpacked without file modes", () => {
  const bundle = folder();
  const [script, binary] = [join(bundle, "start.sh"), join(bundle, "libretranslate-mcp")];
  copyFileSync(join(CHECKOUT, "deploy/bundle/start.sh"), script);
  copyFileSync(BINARY, binary);
  for (const file of [script, binary]) chmodSync(file, 0o644);
  assertAnswersPing(spawnSync("/bin/sh", [script], { input: PING, encoding: "utf8", env: {} }));
});
