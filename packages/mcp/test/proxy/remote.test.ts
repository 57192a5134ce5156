import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it } from "vitest";
import {
  CARD,
  createCall,
  createRequest,
  createTextResult,
  getText,
  MODERN_META,
  serveFetch,
  serveScriptedHttp,
} from "../helpers.ts";
import { startStdioProxy } from "./helpers.ts";

const RULES = { pay: { redact: ["card_number"], limits: [{ name: "calls", max: 1 }] } };

const respondWithResult = ({ id }, result) => Response.json({ jsonrpc: "2.0", id, result });

const respondWithPayment = (message) => respondWithResult(message, createTextResult("Paid."));

/** Without `code`, the body is not JSON-RPC. */
function respondWithError({ id }, status, code?) {
  if (code === undefined) return new Response(CARD, { status, headers: { "retry-after": "7" } });
  const error = { code, message: `No ${CARD}`, data: { card: CARD, scope: "pay" } };
  return Response.json({ jsonrpc: "2.0", id: status === 200 ? id : null, error }, { status });
}

/** The server responds with each of `responders` in turn. */
async function connectToScript(...responders) {
  const url = await serveScriptedHttp((...request) => responders.shift()(...request));
  return startStdioProxy(RULES, { server: { url } });
}

describe("a call that the server rejects", () => {
  const params = { _meta: MODERN_META, requestState: 'checkrein:{"key":"checkrein:1"}' };

  it.each([
    [401],
    [403],
    [404],
    [413],
    [429],
    [401, -32001],
    [400, -32600],
    [400, -32020],
    [400, -32022],
    [200, -32021],
    [200, -32042],
  ])("with status %i and code %s keeps neither its charge nor its key", async (status, code?) => {
    const { send, getCharge } = await connectToScript(
      (message) => respondWithError(message, status, code),
      respondWithPayment,
    );
    expect(await send(createCall(1, "pay", {}, params))).toHaveProperty("error");
    expect(await getCharge()).toBe(0);
    expect(getText((await send(createCall(2, "pay", {}, params))).result)).toBe("Paid.");
    expect(await getCharge()).toBe(1);
  });

  it.each([
    [400],
    [408],
    [500],
    [503],
    [500, -32042],
    [200, -32601],
    [200, -32602],
    [200, -32603],
    [200, 429],
  ])("with status %i and code %s may have run, so it stays charged", async (status, code?) => {
    const { send, getCharge } = await connectToScript((message) => respondWithError(message, status, code));
    expect(await send(createCall(1, "pay"))).toHaveProperty("error");
    expect(await getCharge()).toBe(1);
  });

  it.each([200, 400, 401, 404, 500])(
    "with status %i keeps the error's code and its redacted data",
    async (status) => {
      const { send } = await connectToScript((message) => respondWithError(message, status, -32001));
      expect((await send(createCall(1, "pay"))).error).toEqual({
        code: -32001,
        message: "No [redacted]",
        data: { card: "[redacted]", scope: "pay" },
      });
    },
  );

  it("without a JSON-RPC error reports the status and Retry-After", async () => {
    const { send } = await connectToScript((message) => respondWithError(message, 429));
    expect((await send(createCall(1, "pay"))).error.data).toEqual({ status: 429, retryAfter: "7" });
  });

  it("at tools/list fails with that error, and is recorded as blocked", async () => {
    const url = await serveFetch(() => respondWithError({}, 401));
    const { send, listOutcomes } = await startStdioProxy(RULES, { server: { url } });
    expect((await send(createCall(1, "pay"))).error.data.status).toBe(401);
    expect(await listOutcomes()).toEqual(["invalid_call"]);
  });
});

it("a refused connection releases the charge", async () => {
  const server = createServer(async (request, response) => {
    const { id } = JSON.parse((await request.toArray()).join(""));
    response.writeHead(200, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: { tools: [{ name: "pay" }] } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { send, getCharge } = await startStdioProxy(RULES, {
    server: { url: `http://127.0.0.1:${server.address().port}` },
  });
  await send(createRequest(1, "tools/list"));
  await once(server.close(), "close");
  expect((await send(createCall(2, "pay"))).error.message).toContain("ECONNREFUSED");
  expect(await getCharge()).toBe(0);
});

it("a 429 for a task's result neither ends the task nor releases its charge", async () => {
  const { send, getCharge, listOutcomes } = await connectToScript(
    (message) => respondWithResult(message, { task: { taskId: "t", status: "working" } }),
    (message) => respondWithError(message, 429),
    respondWithPayment,
  );
  await send(createCall(1, "pay", {}, { task: {} }));
  expect((await send(createRequest(2, "tasks/result", { taskId: "t" }))).error.data.status).toBe(429);
  expect(getText((await send(createRequest(3, "tasks/result", { taskId: "t" }))).result)).toBe("Paid.");
  expect([await getCharge(), await listOutcomes()]).toEqual([1, ["allow", "succeeded"]]);
});

it("an error with a null id and status 200 ends its request", async () => {
  const { send } = await connectToScript(() => respondWithError({ id: null }, 200, -32001));
  expect(await send(createCall(1, "pay"))).toMatchObject({ id: 1, error: { code: -32001 } });
});

it("an HTTP error for another method keeps its code and data", async () => {
  const { send } = await connectToScript((message) => respondWithError(message, 404, -32601));
  expect((await send(createRequest(1, "prompts/list"))).error).toMatchObject({
    code: -32601,
    data: { scope: "pay" },
  });
});

it.each([
  ["application/json", (lines) => lines.join("\n")],
  [
    "text/event-stream",
    (lines) => `id: 9007199254740993\n${lines.map((line) => `data: ${line}\n`).join("")}\n`,
  ],
])("long integers are exact in a request and in a multi-line %s response", async (type, formatBody) => {
  const bodies = [];
  const { send, lines } = await connectToScript(({ id }, body) => {
    bodies.push(body);
    const parts = [
      `{"jsonrpc":"2.0","id":"${id}","result":{"content":[],"structuredContent":{"id":`,
      "19007199254740993}}}",
    ];
    return new Response(formatBody(parts), { headers: { "content-type": type } });
  });
  await send(
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"id":9007199254740993}}}',
  );
  expect(bodies[0]).toContain('"arguments":{"id":9007199254740993}');
  expect(lines[0]).toContain('{"id":19007199254740993}');
});
