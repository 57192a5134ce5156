import { InMemoryTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import { expect, it } from "vitest";
import { governServer } from "../../src/index.ts";
import { createClient, createGovernance, createTextResult, INFO } from "../helpers.ts";

async function connect(redact, outputSchema, handleCall) {
  const server = new Server(INFO, { capabilities: { tools: {}, logging: {} } });
  const tools = [{ name: "read", inputSchema: { type: "object" }, outputSchema }];
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", handleCall);
  const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
  await governServer(server, createGovernance({ read: { redact } }).guard).connect(serverTransport);
  const client = createClient("2025-11-25");
  await client.connect(clientTransport);
  await client.listTools();
  return client;
}

it.each([
  [{ type: "string", format: "email" }, "ana@example.com"],
  [{ type: "string", pattern: "^[a-z]+$", maxLength: 3 }, "ana"],
  [{ enum: ["gold", "silver"] }, "gold"],
  [{ type: "integer", minimum: 1 }, 7],
  [{ type: "object", properties: { a: { type: "number" } }, required: ["a"] }, { a: 1 }],
  [{ type: "array", items: { const: 1 }, minItems: 1 }, [1]],
  [{ oneOf: [{ type: "number" }, { type: "boolean" }] }, true],
  [{ $ref: "#/$defs/count" }, 3],
])("the official client accepts a result whose field of schema %j is redacted", async (schema, value) => {
  const outputSchema = {
    type: "object",
    properties: { value: schema, emails: { type: "array", uniqueItems: true, items: { format: "email" } } },
    required: ["value"],
    $defs: { count: { type: "integer" } },
  };
  const structuredContent = { value, emails: ["a@example.com", "b@example.com"], plan: "basic" };
  const client = await connect(["email", { field: "value" }], outputSchema, () => ({
    content: [],
    structuredContent,
  }));
  expect(await client.callTool({ name: "read", arguments: {} })).toEqual({
    content: [],
    structuredContent: { value: "[redacted]", emails: ["[redacted]", "[redacted]"], plan: "basic" },
  });
});

it("redacts a value that spans progress or log notifications", async () => {
  const client = await connect(["card_number"], undefined, async ({ params }, { mcpReq }) => {
    for (const [progress, text] of ["Paid with 4111 11", "11 1111 ", "1111 in 2 parts"].entries()) {
      const { progressToken } = params._meta;
      await mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken, progress, message: text },
      });
      await mcpReq.notify({ method: "notifications/message", params: { level: "info", data: { text } } });
    }
    return createTextResult("done");
  });
  const received = { progress: "", log: "" };
  client.setNotificationHandler("notifications/message", ({ params }) => {
    received.log += params.data.text;
  });
  await client.callTool(
    { name: "read", arguments: {} },
    {
      onprogress: ({ message }) => {
        received.progress += message;
      },
    },
  );
  expect(received).toEqual({
    progress: "Paid with [redacted] in 2 parts",
    log: "Paid with [redacted] in 2 parts",
  });
});
