import fc from "fast-check";
import { expect, it } from "vitest";
import { parseJson, serializeJson } from "../src/proxy/json.ts";
import { CARD, createGovernance, createRouterFixture, createTextResult, flushEventLoop } from "./helpers.ts";

const settings = { seed: 20260728, numRuns: 400 };
const anyJson = fc.jsonValue({ maxDepth: 2 });
/** Usually one of `values`, and occasionally any JSON value. */
const biasTowards = (...values) => fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...values) }, anyJson);
const MODERN = { "io.modelcontextprotocol/protocolVersion": "2026-07-28" };

const clientMessage = fc.record({
  jsonrpc: biasTowards("2.0"),
  id: biasTowards(0, 1, 2, 3, "1", undefined),
  method: biasTowards(
    ...Array(6).fill("tools/call"),
    ...[
      "TOOLS/CALL",
      "tools/list",
      "tasks/result",
      "tasks/get",
      "tasks/list",
      "ping",
      "notifications/cancelled",
    ],
  ),
  params: fc.record({
    name: biasTowards("read", "read", "pay", "drop"),
    arguments: fc.record({ amount: biasTowards(1, 10, 11, -1, "1") }),
    requestId: fc.constantFrom(0, 1, 2, 3, "1"),
    taskId: biasTowards("t"),
    task: fc.constantFrom(undefined, {}),
    _meta: biasTowards(undefined, undefined, MODERN),
  }),
});

const task = { taskId: "t", status: "completed", statusMessage: CARD, result: createTextResult(CARD) };
const rawResponse = fc.constantFrom(
  { result: createTextResult(CARD) },
  { result: { content: CARD, structuredContent: [CARD], [CARD]: 1 } },
  { result: { isError: true, _meta: { note: CARD } } },
  { result: { task, ...createTextResult(CARD) } },
  { result: { resultType: "task", ...task } },
  { result: { ...task, tasks: [task], error: { message: CARD } } },
  { result: { resultType: "input_required", inputRequests: { a: CARD }, ...createTextResult(CARD) } },
  { result: CARD },
  { error: { code: 1, message: CARD, data: CARD } },
  { result: createTextResult(CARD), error: { code: 1, message: CARD } },
  { id: undefined, method: "notifications/message", params: { level: "info", data: CARD } },
  { id: undefined, method: "notifications/progress", params: { progressToken: 1, message: CARD } },
  { id: undefined, method: "notifications/tasks", params: task },
);

const step = fc.record({
  fromClient: fc.oneof(
    { weight: 6, arbitrary: clientMessage },
    fc.array(clientMessage, { maxLength: 3 }),
    anyJson,
  ),
  /** The server responds to any earlier request about a tool: early, late or repeatedly. */
  responses: fc.array(fc.tuple(fc.nat(), rawResponse), { maxLength: 2 }),
  waits: fc.boolean(),
});

it("for any messages, only allowed calls run, no unredacted text leaks, and every call completes", async () => {
  const counts = { forwarded: 0, redacted: 0 };
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 3, maxLength: 25, size: "max" }),
    async (steps) => {
      const agent = { every_tool: { redact: ["card_number"] }, loops: { repeats: 0 } };
      const { guard, admin } = createGovernance({ pay: { max_amount: 10 }, read: {} }, { agent });
      const { router, serverInbox, clientInbox } = createRouterFixture(guard, {
        tools: ["pay", "read", "drop"].map((name) => ({ name })),
      });
      for (const { fromClient, responses, waits } of steps) {
        await router.receiveFromClient(fromClient);
        if (waits) await flushEventLoop();
        const requests = serverInbox.filter(({ method }) => /^t(?:ool|ask)s\//.test(method));
        if (!requests.some(({ method }) => method === "tools/call")) continue;
        for (const [index, response] of responses) {
          const { id } = requests[index % requests.length];
          await router.receiveFromServer({ jsonrpc: "2.0", id, ...response });
        }
      }
      await flushEventLoop();
      await router.close();

      const calls = serverInbox.filter(({ method }) => /tools\/call/i.test(method));
      for (const { params } of calls) {
        const { amount } = params.arguments;
        const withinCap = typeof amount === "number" && amount >= 0 && amount <= 10;
        expect(params.name === "read" || (params.name === "pay" && withinCap)).toBe(true);
      }
      expect(JSON.stringify(clientInbox)).not.toContain(CARD);
      const allowed = await admin.events({ type: "before", verdict: "allow" });
      expect(allowed.length).toBeGreaterThanOrEqual(calls.length);
      expect(await admin.events({ type: "after" })).toHaveLength(allowed.length);
      counts.forwarded += calls.length;
      counts.redacted += Number(JSON.stringify(clientInbox).includes("[redacted]"));
    },
  );
  await fc.assert(property, settings);
  expect(counts.forwarded).toBeGreaterThan(400);
  expect(counts.redacted).toBeGreaterThan(100);
});

it("each request with a unique id gets exactly one response", async () => {
  const property = fc.asyncProperty(
    fc.array(clientMessage, { maxLength: 12 }),
    rawResponse,
    async (messages, raw) => {
      const { router, serverInbox, clientInbox } = createRouterFixture(
        createGovernance({ pay: { max_amount: 10 }, read: {} }).guard,
      );
      await router.receiveFromClient(messages.map((message, id) => ({ ...message, id })));
      await flushEventLoop();
      for (const { id } of [...serverInbox, ...serverInbox])
        await router.receiveFromServer({ jsonrpc: "2.0", id, ...raw });
      await router.close("The server has gone.");
      const respondedIds = clientInbox.filter(({ method }) => !method).map(({ id }) => id);
      expect(respondedIds.sort((a, b) => a - b)).toEqual(messages.map((_, id) => id));
    },
  );
  await fc.assert(property, settings);
});

it("integers of any length survive parsing and serialization", () => {
  const member = fc.oneof(
    fc.bigInt().map(String),
    fc.string({ unit: "binary" }).map((text) => JSON.stringify(text)),
    fc.bigInt().map((n) => `"\\":${n}"`),
  );
  const property = fc.property(fc.array(member), (members) => {
    const text = `{"ids":[${members.join(",")}]}`;
    expect(serializeJson(parseJson(text))).toBe(text);
  });
  fc.assert(property, settings);
});
