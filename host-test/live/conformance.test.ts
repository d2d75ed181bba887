// The official conformance suite. We judge its checks ourselves, because its exit code leaves out
// warnings and the scenarios that it does not score yet.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve, wasmtimeServe } from "./hosts.ts";
import { NOT_APPLICABLE } from "./not-applicable.ts";
import { folder, libreTranslate, run } from "./processes.ts";

interface Check {
  name: string;
  status: "SUCCESS" | "FAILURE" | "WARNING" | "SKIPPED" | "INFO";
  errorMessage?: string;
}

const SUITE = join(import.meta.dirname, "node_modules/.bin/conformance");

/** Scenarios that must have a passed check, or the suite has not reached the server. */
const EXERCISED = {
  "2025-11-25": [
    "server-initialize",
    "ping",
    "tools-list",
    "prompts-list",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "server-stateless",
    "tools-list",
    "prompts-list",
    "caching",
    "http-header-validation",
    "dns-rebinding-protection",
  ],
};

const excused = new Set(
  Object.values(NOT_APPLICABLE)
    .flatMap((scenarios) => Object.entries(scenarios))
    .flatMap(([scenario, ids]) => ids.map((id) => `${scenario}:${id}`)),
);

async function checks(url: string, version: string): Promise<Check[]> {
  const results = folder();
  await run(SUITE, ["server", "--url", url, "--requirements", version, "-o", results]).catch(
    (error) => {
      // It exits with 1 for the checks that do not apply, too.
      if (error.code !== 1) throw error;
    },
  );
  return readdirSync(results).flatMap((entry) => {
    const scenario = entry.replace(/^server-(.*)-\d{4}-\d\d-\d\dT.*$/, "$1");
    const found: (Check & { id: string })[] = JSON.parse(
      readFileSync(join(results, entry, "checks.json"), "utf8"),
    );
    return found.map((check) => ({ ...check, name: `${scenario}:${check.id}` }));
  });
}

const settings = { LIBRETRANSLATE_URL: await libreTranslate() };

for (const [host, start] of Object.entries({ serve, "wasmtime serve": wasmtimeServe })) {
  test(`conformance of ${host}`, async (t) => {
    const url = await start(settings);
    const unused = new Set(excused);

    for (const [version, scenarios] of Object.entries(EXERCISED)) {
      await t.test(`protocol ${version}`, async (t) => {
        const all = await checks(url, version);
        const passed = all.filter(({ status }) => status === "SUCCESS");
        const failed = all.filter(({ status }) => status === "FAILURE" || status === "WARNING");
        for (const { name } of failed) unused.delete(name);

        const unexcused = failed.filter(({ name }) => !excused.has(name));
        assert.deepEqual(
          unexcused.map(({ name, errorMessage }) => `${name}: ${errorMessage}`),
          [],
        );
        for (const scenario of scenarios) {
          assert.ok(
            passed.some(({ name }) => name.startsWith(`${scenario}:`)),
            `${scenario} did not run`,
          );
        }
        t.diagnostic(`${passed.length} checks passed, ${failed.length} do not apply`);
      });
    }
    assert.deepEqual([...unused], [], "these no longer fail: take them out of not-applicable.ts");
  });
}
