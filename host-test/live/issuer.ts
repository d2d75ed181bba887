// A real OpenID provider on loopback, and a user who signs in to it.

import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import Provider, { type JWK } from "oidc-provider";
import { LOOPBACK, freePort } from "./processes.ts";

export const WRITE_SCOPE = "translations:write";
/** Nothing listens there: the user stops at the redirect, and reads the code from its address. */
const CALLBACK = `http://${LOOPBACK}/callback`;
/** A sign-in and a consent take about six. */
const MAX_PAGES = 20;

/** Starts an issuer of JWT access tokens, for any resource that a client names. */
export async function startIssuer(): Promise<{ url: string; jwks: string }> {
  const port = await freePort();
  const url = `http://${LOOPBACK}:${port}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(url, {
    jwks: { keys: [privateKey.export({ format: "jwk" }) as JWK] },
    cookies: { keys: ["key-of-the-live-checks"] },
    scopes: ["openid", "offline_access", WRITE_SCOPE],
    features: {
      registration: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({ scope: WRITE_SCOPE, accessTokenFormat: "jwt" }),
        useGrantedResource: () => true,
      },
    },
  });
  const server = provider.listen(port, LOOPBACK).unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return { url, jwks: await (await fetch(`${url}/jwks`)).text() };
}

/** What an MCP client keeps while it signs in, and its user's browser. */
export class User implements OAuthClientProvider {
  readonly redirectUrl = CALLBACK;
  readonly clientMetadata = { redirect_uris: [CALLBACK], token_endpoint_auth_method: "none" };
  /** What the issuer sent the browser back with. */
  callback = new URLSearchParams();
  #client?: StoredOAuthClientInformation;
  #tokens?: StoredOAuthTokens;
  #discovery?: OAuthDiscoveryState;
  #verifier = "";

  clientInformation = () => this.#client;
  saveClientInformation = (client: StoredOAuthClientInformation) => void (this.#client = client);
  tokens = () => this.#tokens;
  saveTokens = (tokens: StoredOAuthTokens) => void (this.#tokens = tokens);
  discoveryState = () => this.#discovery;
  saveDiscoveryState = (state: OAuthDiscoveryState) => void (this.#discovery = state);
  codeVerifier = () => this.#verifier;
  saveCodeVerifier = (verifier: string) => void (this.#verifier = verifier);

  /** Follows the issuer's redirects, and submits its sign-in and consent forms. */
  async redirectToAuthorization(start: URL): Promise<void> {
    const cookies = new Map<string, string>();
    let address = start;
    let form: URLSearchParams | undefined;
    for (let page = 0; page < MAX_PAGES; page++) {
      const response: Response = await fetch(address, {
        method: form ? "POST" : "GET",
        body: form,
        headers: { cookie: [...cookies.values()].join("; ") },
        redirect: "manual",
      });
      for (const cookie of response.headers.getSetCookie()) {
        cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
      }
      const html = await response.text();
      const location = response.headers.get("location");
      if (location?.startsWith(CALLBACK)) {
        this.callback = new URL(location).searchParams;
        return;
      }
      if (location) {
        address = new URL(location, address);
        form = undefined;
      } else {
        const prompt = html.match(/name="prompt" value="(\w+)"/)?.[1] ?? assert.fail(html);
        form = new URLSearchParams({ prompt, login: "user-1", password: "any" });
      }
    }
    assert.fail("the issuer never sent the user back");
  }
}
