import { Server } from "@modelcontextprotocol/server";
import { expect, it } from "vitest";
import {
  CARD,
  createCall,
  createClient,
  createFixture,
  createGovernance,
  createNotification,
  createRequest,
  DEPLOYMENTS,
  EVERY_DEPLOYMENT,
  INFO,
} from "../helpers.ts";

const URI = "mail://ana@example.com/1";
const RULES = { redact: ["card_number", "email", { field: "name" }] };
const EVERY_TOOL = { hooks: { agent: { every_tool: RULES } } };
const encodeBase64 = (text) => Buffer.from(text).toString("base64");

function createServer() {
  const capabilities = { resources: {}, prompts: {}, completions: {} };
  const server = new Server(INFO, { capabilities, instructions: `Pay with ${CARD}.` });
  const handlers = {
    "resources/list": () => ({ resources: [{ uri: URI, name: "mail", description: CARD }] }),
    "resources/read": ({ params: { uri } }) => {
      if (uri !== URI) throw new Error(`No ${CARD}`);
      const json = JSON.stringify({ name: "Ana", card: CARD });
      return {
        contents: [
          { uri, text: json },
          { uri, blob: encodeBase64(`a ${CARD}`) },
        ],
      };
    },
    "prompts/get": () => ({
      messages: [
        { role: "user", content: { type: "text", text: CARD } },
        { role: "user", content: { type: "resource", resource: { uri: URI, text: CARD } } },
      ],
    }),
    "completion/complete": () => ({ completion: { values: [CARD, "cash"] } }),
  };
  for (const [method, handler] of Object.entries(handlers)) server.setRequestHandler(method, handler);
  return server;
}

it.each(EVERY_DEPLOYMENT)(
  "redacts resources, prompts and instructions %s (%s)",
  async (deployment, revision) => {
    const client = createClient(revision);
    await DEPLOYMENTS[deployment](client, createServer, createGovernance({}, EVERY_TOOL.hooks).guard, {});

    expect(client.getInstructions()).toBe("Pay with [redacted].");
    expect((await client.listResources()).resources).toEqual([
      { uri: URI, name: "mail", description: "[redacted]" },
    ]);
    expect((await client.readResource({ uri: URI })).contents).toEqual([
      { uri: URI, text: '{"name":"[redacted]","card":"[redacted]"}' },
      { uri: URI, blob: encodeBase64("a [redacted]") },
    ]);
    await expect(client.readResource({ uri: "mail://other" })).rejects.toThrow("No [redacted]");
    expect((await client.getPrompt({ name: "pay" })).messages.map(({ content }) => content)).toEqual([
      { type: "text", text: "[redacted]" },
      { type: "resource", resource: { uri: URI, text: "[redacted]" } },
    ]);
    const request = { ref: { type: "ref/prompt", name: "pay" }, argument: { name: "card", value: "" } };
    expect((await client.complete(request)).completion.values).toEqual(["[redacted]", "cash"]);
  },
);

it("redacts a resource by one tool's rules once that tool has been called", async () => {
  const { sendFromClient, respond, clientInbox } = createFixture();
  async function readResource(id) {
    await sendFromClient(createRequest(id, "resources/read", { uri: URI }));
    await respond({ contents: [{ uri: URI, text: CARD }] });
    return clientInbox.at(-1).result.contents[0].text;
  }
  expect(await readResource(1)).toBe(CARD);
  await sendFromClient(createCall(2, "read"));
  await respond({ content: [{ type: "resource_link", uri: URI, name: "mail" }] });
  expect(await readResource(3)).toBe("[redacted]");
});

it("redacts a log message and a sampling request that precede any call", async () => {
  const { sendFromServer, clientInbox } = createFixture({ "*": RULES });
  await sendFromServer(createNotification("message", { level: "info", data: CARD }));
  await sendFromServer(createRequest(1, "sampling/createMessage", { systemPrompt: CARD }));
  expect(clientInbox.map(({ params }) => params)).toEqual([
    { level: "info", data: "[redacted]" },
    { systemPrompt: "[redacted]" },
  ]);
});

it("redacts the sampling request in a prompt's input_required result", async () => {
  const { sendFromClient, respond, clientInbox } = createFixture({}, EVERY_TOOL);
  const createResult = (systemPrompt) => ({
    resultType: "input_required",
    inputRequests: { draft: { method: "sampling/createMessage", params: { systemPrompt } } },
    requestState: "state",
  });
  await sendFromClient(createRequest(1, "prompts/get", { name: "pay" }));
  await respond(createResult(CARD));
  expect(clientInbox[0].result).toEqual(createResult("[redacted]"));
});

it("responds with an error if a result is too deep to redact", async () => {
  const { sendFromClient, respond, clientInbox } = createFixture({}, EVERY_TOOL);
  await sendFromClient(createRequest(1, "resources/read", { uri: URI }));
  await respond({ contents: JSON.parse(`${"[".repeat(50_000)}{"text":"${CARD}"}${"]".repeat(50_000)}`) });
  expect(clientInbox).toEqual([{ jsonrpc: "2.0", id: 1, error: expect.objectContaining({ code: -32603 }) }]);
});
