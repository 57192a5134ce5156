import { describe, expect, it } from "vitest";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";

const START_MS = Date.parse("2027-01-04T09:00:00Z");
const EXPECTED = ["get allow", "pay allow", "pay block limits"];

describe("OpenTelemetry spans", () => {
  const createSpan = (second, attributes, parentSpanId = "0") => ({
    traceId: "t",
    spanId: String(second),
    parentSpanId,
    startTimeUnixNano: `${START_MS + second * 1000}000000`,
    endTimeUnixNano: `${START_MS + second * 1000 + 500}000000`,
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({
      key: `gen_ai.${key}`,
      value: { stringValue },
    })),
  });
  const createToolSpan = (
    second,
    name,
    content = { "tool.call.arguments": '{"id":"A"}', "tool.call.result": '{"total":10}' },
  ) => createSpan(second, { "operation.name": "execute_tool", "tool.name": name, ...content });
  const createInput = (content) => ({
    "input.messages": JSON.stringify([{ role: "user", parts: [{ type: "text", content }] }]),
  });
  const toBatches = (spans) =>
    spans.map((span) => ({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }));

  it("are ordered by time, and only the outermost input is the user's", async () => {
    const payment = createToolSpan(3, "pay");
    const subAgent = createSpan(2, createInput("eve"), "1");
    const root = createSpan(0, createInput("Pay A."), "");
    const records = toBatches([
      createToolSpan(4, "pay"),
      payment,
      payment,
      subAgent,
      createToolSpan(1, "get"),
      root,
    ]);
    expect(await replayVerdicts(records)).toEqual(EXPECTED);
    expect(readCalls(records).map(({ input }) => input)).toEqual(["Pay A.", "Pay A.", "Pay A."]);
    expect(JSON.stringify(readCalls(toBatches([subAgent, createToolSpan(1, "get"), payment])))).not.toContain(
      "eve",
    );
  });

  it("without arguments or results give unknown", async () => {
    const withoutResult = createToolSpan(1, "get", { "tool.call.arguments": '{"id":"A"}' });
    expect(await replayVerdicts(toBatches([withoutResult, createToolSpan(2, "pay")]))).toEqual([
      "get allow",
      "pay unknown",
    ]);
    expect(await replayVerdicts(toBatches([createToolSpan(1, "get"), createToolSpan(2, "pay", {})]))).toEqual(
      ["get allow", "pay unknown"],
    );
  });

  const lookup = createToolSpan(1, "get");
  const createRequest = (second, id, ...parts) =>
    createSpan(second, {
      "output.messages": JSON.stringify([
        {
          role: "assistant",
          parts: [{ type: "tool_call", id, name: "pay", arguments: { id: "A" } }, ...parts],
        },
      ]),
    });
  const createPayment = (second, id) =>
    createToolSpan(second, "pay", { "tool.call.id": id, "tool.call.arguments": '{"id":"A"}' });
  const denial = createSpan(3, {
    "input.messages": JSON.stringify([
      { role: "tool", parts: [{ type: "tool_call_response", id: "1", response: { denied: true } }] },
    ]),
  });

  it.each([
    ["has no span, as its tool's other calls do", [createRequest(2, "1"), createPayment(5, "2")]],
    ["has a denial as its response", [createRequest(2, "1"), denial]],
    ["awaits approval", [createRequest(2, "1", { type: "tool_approval_request", tool_call_id: "1" })]],
  ])("give a request that %s a verdict and no charge", async (_, spans) => {
    const verdicts = await replayVerdicts(toBatches([lookup, createRequest(4, "2"), ...spans]));
    expect(verdicts).toEqual(["get allow", "pay allow", "pay allow"]);
  });

  it("count a call once if it resumes in a later trace", () => {
    const spans = [createRequest(2, "1"), { ...createPayment(3, "1"), traceId: "u" }];
    expect(readCalls(toBatches(spans))).toHaveLength(1);
  });

  it("count a call once if its client and server each have a span", () => {
    const server = { ...createToolSpan(3, "pay"), parentSpanId: "2" };
    const next = { ...createToolSpan(4, "get"), parentSpanId: "3" };
    const calls = readCalls(toBatches([createPayment(2, "1"), server, next]));
    expect(calls.map(({ tool }) => tool)).toEqual(["pay", "get"]);
  });

  it("are rejected for a call in another convention", () => {
    const span = { traceId: "t", name: "pay", attributes: { "tool.name": "pay" } };
    expect(() => readCalls([span])).toThrow("may be a tool call");
  });
});

describe("a Langfuse trace", () => {
  const createObservation = (second, fields) => ({
    id: `o${second}`,
    traceId: "t",
    startTime: new Date(START_MS + second * 1000),
    ...fields,
  });
  const createTrace = (observations) => ({
    id: "t",
    timestamp: new Date(START_MS),
    sessionId: "s",
    userId: "kim",
    input: "Pay A.",
    observations,
  });
  const names = ["get", "pay", "pay"];
  const history = names.flatMap((name, index) => [
    { role: "assistant", tool_calls: [{ id: `c${index}`, function: { name, arguments: '{"id":"A"}' } }] },
    { role: "tool", tool_call_id: `c${index}`, content: '{"total":10}' },
  ]);
  const generations = names.map((_, index) =>
    createObservation(index * 2 + 1, {
      type: "GENERATION",
      input: history.slice(0, index * 2),
      output: history[index * 2],
    }),
  );
  const tools = names.map((name, index) =>
    createObservation(index * 2 + 2, { type: "TOOL", name, input: { id: "A" }, output: '{"total":10}' }),
  );

  it.each([
    ["tool observations", createTrace(tools.toReversed())],
    ["generations", createTrace(generations)],
    ["both", createTrace([...tools, ...generations])],
    [
      "tools with Python's text as input",
      createTrace([...tools.map((tool) => ({ ...tool, input: "{'id': 'A'}" })), ...generations]),
    ],
    [
      "Python functions",
      createTrace(tools.map((tool) => ({ ...tool, input: { args: [], kwargs: tool.input } }))),
    ],
    [
      "generations without a role",
      createTrace(generations.map((each) => ({ ...each, output: { tool_calls: each.output.tool_calls } }))),
    ],
    ["a page of observations", { data: [...tools, ...generations], meta: {} }],
  ])("has each call once, from %s", async (_, record) => {
    expect(await replayVerdicts([record])).toEqual(EXPECTED);
  });

  it("gives its calls their identity", () => {
    expect(readCalls([createTrace(tools)])[0]).toMatchObject({
      conversation: "s",
      user: "kim",
      input: "Pay A.",
    });
  });

  it("is rejected without its observations", () => {
    expect(() => readCalls([{ data: [createTrace(["o1"])] }])).toThrow("only the ids");
  });
});
