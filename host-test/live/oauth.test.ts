// The official client signs in through a real issuer, and keys change under a running server.

import assert from "node:assert/strict";
import { type KeyObject, constants, generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { Session, http, serve, wasmtimeServe } from "./hosts.ts";
import { User, WRITE_SCOPE, startIssuer } from "./issuer.ts";
import { LOOPBACK, type Settings, folder, freePort, libreTranslate } from "./processes.ts";

const LIBRETRANSLATE_URL = await libreTranslate();
const issuer = await startIssuer();

/** A server must be told its own address, so its port is chosen first. */
async function settings(more: Settings): Promise<Settings> {
  const PORT = String(await freePort());
  const OAUTH_RESOURCE = `http://${LOOPBACK}:${PORT}/mcp`;
  return { LIBRETRANSLATE_URL, PORT, OAUTH_RESOURCE, OAUTH_ISSUER: issuer.url, ...more };
}

for (const [host, start] of Object.entries({ serve, "wasmtime serve": wasmtimeServe })) {
  test(`the official client signs in and translates on ${host}`, async (t) => {
    const oauth = { OAUTH_JWKS: issuer.jwks, OAUTH_WRITE_SCOPE: WRITE_SCOPE };
    const endpoint = await start(await settings({ ...oauth, AUTH_TOKEN: "token-of-the-team" }));
    const user = new User();
    const transport = () =>
      new StreamableHTTPClientTransport(new URL(endpoint), { authProvider: user });

    const first = transport();
    await assert.rejects(Session.open(t, first), UnauthorizedError);
    await first.finishAuth(user.callback);
    for (const mode of ["legacy", "auto"] as const) {
      const session = await Session.open(t, transport(), mode);
      assert.match(await session.toGerman("The water is cold."), /Wasser/);
    }
    await Session.open(t, http(endpoint, "token-of-the-team"));
  });
}

const PSS = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 };
const P1363 = { dsaEncoding: "ieee-p1363" } as const;
const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
const SIGNERS = {
  RS256: { ...rsa, hash: "sha256", options: {} },
  PS256: { ...rsa, hash: "sha256", options: PSS },
  ES256: { ...generateKeyPairSync("ec", { namedCurve: "P-256" }), hash: "sha256", options: P1363 },
  ES384: { ...generateKeyPairSync("ec", { namedCurve: "P-384" }), hash: "sha384", options: P1363 },
  EdDSA: { ...generateKeyPairSync("ed25519"), hash: null, options: {} },
};
type Algorithm = keyof typeof SIGNERS;

function keySet(...keys: KeyObject[]): string {
  return JSON.stringify({ keys: keys.map((key) => key.export({ format: "jwk" })) });
}

/** The status of a call of `tool`, with a token that `alg`'s key has signed. */
async function statusOf(endpoint: string, alg: Algorithm, tool = "languages", scope = "") {
  const { privateKey, hash, options } = SIGNERS[alg];
  const claims = { iss: issuer.url, aud: endpoint, exp: Math.round(Date.now() / 1000) + 600, scope };
  const signed = [{ alg }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const signature = sign(hash, Buffer.from(signed), { key: privateKey, ...options });
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { authorization: `Bearer ${signed}.${signature.toString("base64url")}` },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: tool } }),
  });
  await response.body?.cancel();
  return response.status;
}

test("each usual algorithm is taken, and writing needs the scope", async () => {
  const OAUTH_JWKS = keySet(...Object.values(SIGNERS).map((signer) => signer.publicKey));
  const given = await settings({ OAUTH_JWKS, OAUTH_WRITE_SCOPE: WRITE_SCOPE });
  const endpoint = await serve(given, ["--project", folder()]);
  for (const algorithm of Object.keys(SIGNERS) as Algorithm[]) {
    assert.equal(await statusOf(endpoint, algorithm), 200, algorithm);
  }
  assert.equal(await statusOf(endpoint, "RS256", "entries_write"), 403);
  assert.equal(await statusOf(endpoint, "RS256", "entries_write", WRITE_SCOPE), 200);
});

test("the key file is read again when it changes", async () => {
  const OAUTH_JWKS_FILE = join(folder(), "jwks.json");
  writeFileSync(OAUTH_JWKS_FILE, keySet(SIGNERS.RS256.publicKey));
  const endpoint = await serve(await settings({ OAUTH_JWKS_FILE }));
  const statuses = async () => [
    await statusOf(endpoint, "RS256"),
    await statusOf(endpoint, "ES256"),
  ];
  assert.deepEqual(await statuses(), [200, 401]);
  for (const [text, expected] of [
    [keySet(SIGNERS.ES256.publicKey), [401, 200]],
    ['{"keys": [{"kty"', [401, 200]],
    [keySet(), [401, 401]],
  ] as const) {
    writeFileSync(OAUTH_JWKS_FILE, text);
    assert.deepEqual(await statuses(), expected, text);
  }
});
