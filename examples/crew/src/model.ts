import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { IAgentParams } from "kaibanjs";

/** Starts an OpenAI-compatible endpoint on loopback that returns `calls` in order, then a final answer. */
export async function startScriptedModel(
  ...calls: [tool: string, args: object][]
): Promise<IAgentParams["llmConfig"]> {
  const responses = calls.map(([action, actionInput]) => ({ action, actionInput }));
  const server = createServer((_, response) => {
    const content = JSON.stringify(responses.shift() ?? { finalAnswer: "Done." });
    response.writeHead(200, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content } }] }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const apiBaseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  // Kaiban reads `apiBaseUrl`, although its `llmConfig` type omits it.
  const settings = { provider: "openai", model: "gpt-4o-mini", apiKey: "none", apiBaseUrl } as const;
  return settings;
}
