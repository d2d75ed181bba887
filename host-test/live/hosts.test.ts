// The three tools on every host and in both protocol eras.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session, http, serve, stdio, wasmtimeServe } from "./hosts.ts";
import { libreTranslate } from "./processes.ts";

const AUTH_TOKEN = "token-of-the-live-checks";
const settings = { LIBRETRANSLATE_URL: await libreTranslate(), AUTH_TOKEN };
const endpoints = { serve: await serve(settings), "wasmtime serve": await wasmtimeServe(settings) };
const transports = {
  stdio: () => stdio(settings),
  serve: () => http(endpoints.serve, AUTH_TOKEN),
  "wasmtime serve": () => http(endpoints["wasmtime serve"], AUTH_TOKEN),
};

for (const [host, transport] of Object.entries(transports)) {
  for (const [mode, version] of [
    ["legacy", "2025-11-25"],
    ["auto", "2026-07-28"],
  ] as const) {
    test(`${host}, protocol ${version}`, async (t) => {
      const session = await Session.open(t, transport(), mode);
      assert.equal(session.client.getNegotiatedProtocolVersion(), version);
      assert.deepEqual((await session.tools()).sort(), [
        "detect",
        "languages",
        "translate",
        "translate_batch",
      ]);

      await t.test("translate", async () => {
        const result = await session.call("translate", {
          q: "The children are playing in the garden.",
          target: "de",
        });
        assert.match(result.translatedText, /^Die Kinder spielen/);
        assert.equal(result.detectedLanguage.language, "en");
      });

      await t.test("detect gives one answer an input, in order", async () => {
        const q = [
          "Der Zug nach Hamburg fährt heute eine Stunde später ab.",
          "The library stays closed for the whole of next week.",
          "Meine Schwester backt jeden Sonntag einen frischen Kuchen.",
          "Nous prenons le petit déjeuner dans le jardin tous les matins.",
        ];
        const { detections } = await session.call("detect", { q });
        assert.deepEqual(
          detections.map((each: any) => each.language),
          ["de", "en", "de", "fr"],
        );
      });

      await t.test("languages", async () => {
        const { languages } = await session.call("languages");
        const english = languages.find((each: any) => each.code === "en");
        assert.deepEqual(english.targets.filter((code: string) => code !== "en").sort(), [
          "de",
          "fr",
          "ro",
        ]);
      });

      await t.test("translate_batch reports progress", async () => {
        let reports = 0;
        const args = { q: ["The water is cold."], source: "en", targets: ["de", "fr"] };
        const { results } = await session.call("translate_batch", args, () => reports++);
        assert.match(results[0].translations[0], /Wasser/);
        assert.match(results[1].translations[0], /eau/);
        assert.ok(reports > 0);
      });
    });
  }
}

for (const [host, endpoint] of Object.entries(endpoints)) {
  test(`${host} refuses a wrong token`, async (t) => {
    await assert.rejects(Session.open(t, http(endpoint, "another-token")), { status: 401 });
  });
}
