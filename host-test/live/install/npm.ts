// The npm packages, published to a registry on loopback that knows no other.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LOOPBACK, type Settings, folder, listening, required, run } from "../processes.ts";
import { DIST, ENGLISH, GERMAN, readJson, translates, url } from "./release.ts";

const NAME = "libretranslate-mcp-server";

function startRegistry(): Promise<string> {
  const storage = folder();
  const config = join(storage, "config.yaml");
  const packages = { "**": { access: "$all", publish: "$all" } };
  writeFileSync(config, JSON.stringify({ storage, packages, max_body_size: "100mb" }));
  return listening((port) => ({
    command: required("VERDACCIO_BIN"),
    args: ["--config", config, "--listen", `${LOOPBACK}:${port}`],
    env: process.env,
  }));
}

/** The environment of a user who has never run npm, and whose registry is `registry`. */
function newUser(registry: string): Settings {
  const HOME = folder();
  // npm publishes nothing without a token, though this registry wants none.
  const token = `${registry.replace("http:", "")}/:_authToken=none`;
  writeFileSync(join(HOME, ".npmrc"), `registry=${registry}\n${token}\naudit=false\n`);
  return { HOME, PATH: required("PATH"), LIBRETRANSLATE_URL: url };
}

test("npm", async (t) => {
  const registry = await startRegistry();
  for (const name of readdirSync(DIST).filter((name) => name.endsWith(".tgz"))) {
    await run("npm", ["publish", join(DIST, name)], { env: newUser(registry) });
  }

  await t.test("npx translates in a terminal, from an empty folder", async () => {
    const args = ["-y", NAME, "translate", "--from", "en", "--to", "de", ENGLISH];
    const { stdout } = await run("npx", args, { cwd: folder(), env: newUser(registry) });
    assert.match(stdout, GERMAN);
  });

  await t.test("server.json starts the package that names it", async (t) => {
    const server = readJson(DIST, "server.json");
    const { identifier, version, runtimeHint } = server.packages[0];
    const env = newUser(registry);
    const { stdout } = await run("npm", ["view", `${identifier}@${version}`, "mcpName"], { env });
    assert.equal(stdout.trim(), server.name);
    await translates(t, runtimeHint, ["-y", `${identifier}@${version}`], env);
  });

  await t.test("each platform gets its own binary and no other", async () => {
    for (const platform of ["linux-x64", "linux-arm64", "win32-x64"]) {
      const [prefix, [os, cpu]] = [folder(), platform.split("-")];
      const args = ["install", "--prefix", prefix, "--os", os, "--cpu", cpu, NAME];
      await run("npm", args, { env: newUser(registry) });
      const installed = readdirSync(join(prefix, "node_modules")).filter((one) => one[0] !== ".");
      assert.deepEqual(installed.sort(), [NAME, `${NAME}-${platform}`]);
    }
  });
});
