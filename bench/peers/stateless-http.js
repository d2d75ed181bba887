// A stateless server as the TypeScript SDK 1.x has them: a new server and transport for each request.
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

async function translate({ text, source, target }) {
  const answer = await fetch(`${process.env.LIBRETRANSLATE_URL}/translate`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ q: text, source, target, alternatives: 3 }),
  });
  return { content: [{ type: "text", text: JSON.stringify(await answer.json()) }] };
}

const listener = createServer(async (request, response) => {
  const server = new McpServer({ name: "peer", version: "1" });
  const inputSchema = { text: z.string(), source: z.string(), target: z.string() };
  server.registerTool("translate", { inputSchema }, translate);
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
});
listener.listen(0, "127.0.0.1", () => console.error(`on http://127.0.0.1:${listener.address().port}/`));
