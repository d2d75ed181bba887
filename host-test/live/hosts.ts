// Our server on each of its hosts, reached with the official client.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { TestContext } from "node:test";
import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BINARY, LOOPBACK, type Settings, folder, listening, required, run } from "./processes.ts";

/** On a busy machine the model is slow, and these tests are not about time. */
const PATIENCE_MS = 600_000;
const PATIENT: Settings = { CALL_TIMEOUT_MS: "0", LIBRETRANSLATE_TIMEOUT_MS: String(PATIENCE_MS) };

export function stdio(settings: Settings, args: string[] = [], command = BINARY): Transport {
  return new StdioClientTransport({
    command,
    args,
    env: { ...PATIENT, LOG_LEVEL: "error", ...settings },
  });
}

export function http(url: string, token: string): Transport {
  const headers = { authorization: `Bearer ${token}` };
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
}

/** Starts `serve`, and gives its MCP endpoint. `settings.PORT` chooses the port. */
export async function serve(settings: Settings, args: string[] = []): Promise<string> {
  const env = { ...PATIENT, ...settings };
  const origin = await listening(
    (PORT) => ({ command: BINARY, args: ["serve", ...args], env: { ...env, PORT } }),
    settings.PORT,
  );
  return `${origin}/mcp`;
}

/** Starts `wasmtime serve` as docs/hosts.md does, and gives its MCP endpoint. */
export async function wasmtimeServe(settings: Settings): Promise<string> {
  const exported = folder();
  await run(BINARY, ["export", exported], { env: {} });
  const env = { ...PATIENT, ...settings };
  const passed = Object.keys(env).flatMap((name) => ["--env", name]);
  const component = join(exported, "libretranslate-mcp.wasm");
  const launch = (port: string) => ({
    command: required("WASMTIME_BIN"),
    args: ["serve", "--addr", `${LOOPBACK}:${port}`, "-S", "cli", ...passed, component],
    env,
  });
  return `${await listening(launch, settings.PORT)}/mcp`;
}

export class Session {
  readonly client: Client;

  private constructor(mode: VersionNegotiationMode) {
    this.client = new Client(
      { name: "live-checks", version: "1" },
      { versionNegotiation: { mode } },
    );
  }

  /** A session that ends with the test. */
  static async open(t: TestContext, transport: Transport, mode: VersionNegotiationMode = "legacy") {
    const session = new Session(mode);
    t.after(() => session.client.close());
    await session.client.connect(transport);
    // The client checks each result against the output schema that it has listed.
    await session.tools();
    return session;
  }

  async tools(): Promise<string[]> {
    return (await this.client.listTools()).tools.map((tool) => tool.name);
  }

  /** The structured result of a call that must succeed. */
  async call(
    name: string,
    args: Record<string, unknown> = {},
    onprogress?: () => void,
  ): Promise<any> {
    const result = await this.client.callTool(
      { name, arguments: args },
      { timeout: PATIENCE_MS, onprogress },
    );
    assert.ok(!result.isError, JSON.stringify(result.content));
    return result.structuredContent;
  }

  /** The failure of a call that must fail. */
  async failure(
    name: string,
    args: Record<string, unknown>,
  ): Promise<{ error: string; code: string }> {
    const { isError, content } = await this.client.callTool(
      { name, arguments: args },
      { timeout: PATIENCE_MS },
    );
    assert.ok(isError && content[0]?.type === "text", JSON.stringify(content));
    return JSON.parse(content[0].text);
  }

  async toGerman(q: string, more: Record<string, unknown> = {}): Promise<string> {
    return (await this.call("translate", { q, source: "en", target: "de", ...more }))
      .translatedText;
  }
}
