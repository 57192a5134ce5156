import { describe, expect, it } from "vitest";
import { createRelay, governMessages } from "../src/index.ts";
import { createFixture, EMAIL, RULES } from "./fixture.ts";
import {
  createCall,
  createExecution,
  createRequest,
  createResult,
  createStep,
  createSummary,
  createTaskResult,
  createText,
} from "./messages.ts";

const lookUp = createCall("a", "look_up", {});
const found = createResult(lookUp, `Bought by ${EMAIL}.`);
const createRefund = (id, amount) => createCall(id, "refund", { amount });
const createPaidResult = (call) => createResult(call, `Paid ${call.arguments}.`);

describe("a call", () => {
  it("is recorded as observed, never as blocked", async () => {
    const { relay, events } = createFixture();
    const call = createRefund("a", 500);
    const [, , { content }] = await relay(
      [createText("Refund me."), ...createStep([call], [createPaidResult(call)])],
      {
        user: "ana",
      },
    );
    expect(content).toMatchObject([
      { call_id: "a", is_error: true, content: expect.stringContaining("had already run") },
    ]);
    expect(await events()).toMatchObject([
      {
        type: "observed",
        ran: true,
        verdict: "withhold",
        rule: "max_amount",
        user: "ana",
        input: "Refund me.",
      },
    ]);
    expect(JSON.stringify([content, await events()])).not.toContain("did not run");
  });

  it.each(['{"amount": ', "[1]", "null", '{"amount": NaN}'])(
    "with the arguments %s gets a verdict",
    async (text) => {
      const { relay, getVerdicts } = createFixture();
      const call = createCall("a", "refund", text);
      expect(JSON.stringify(await relay(createStep([call], [createResult(call, "Paid.")])))).not.toContain(
        "Paid",
      );
      expect(await getVerdicts()).toEqual(["invalid_call"]);
    },
  );

  it.each(["", "same"])("with the id %j is matched by index", async (id) => {
    const { relay, getVerdicts } = createFixture();
    const calls = [createRefund(id, 500), createRefund(id, 5)];
    const cancelled = createRequest([createRefund(id, 1), createRefund(id, 2)]);
    const [, , { content }, { results }] = await relay([
      cancelled,
      ...createStep(calls, calls.map(createPaidResult)),
    ]);
    expect(content.map(({ is_error }) => is_error)).toEqual([true, false]);
    expect(results).toEqual(content);
    expect(await getVerdicts()).toEqual(["max_amount", "allow"]);
  });

  it("is matched by id when steps overlap and results are reordered", async () => {
    const { relay, getVerdicts } = createFixture();
    const [a, b, c] = [createRefund("a", 500), createRefund("b", 5), createRefund("c", 6)];
    await relay([
      createRequest([a, b]),
      createRequest([c]),
      createExecution([createPaidResult(b), createPaidResult(a)]),
      createExecution([createPaidResult(c)]),
    ]);
    expect(await getVerdicts()).toEqual(["allow", "max_amount", "allow"]);
  });

  it("that needed approval has its result withheld", async () => {
    const { relay, getVerdicts } = createFixture({ look_up: { needs_approval: true } });
    expect(JSON.stringify(await relay(createStep([lookUp], [found])))).not.toContain(EMAIL);
    expect(await getVerdicts()).toEqual(["needs_approval"]);
  });

  it("is evaluated as the agent that made it", async () => {
    const { guard, relay, events } = createFixture(RULES, { billing: { declared_tools: { refund: {} } } });
    const call = createRefund("a", 500);
    const messages = ["clerk", "constructor"].flatMap((source) =>
      createStep([call], [createPaidResult(call)], source),
    );
    await relay(messages, { agents: { clerk: guard.forAgent("billing") } });
    expect(await events()).toMatchObject([
      { agent: "billing", verdict: "allow" },
      { agent: "main", rule: "max_amount" },
    ]);
  });
});

describe("a result", () => {
  const streamed = createStep([lookUp], [found]);
  const [request, execution, summary] = streamed;
  const handoff = {
    type: "HandoffMessage",
    source: "assistant",
    target: "billing",
    content: "Over to billing.",
    context: [
      { type: "AssistantMessage", source: "assistant", content: [lookUp] },
      { type: "FunctionExecutionResultMessage", content: [found] },
    ],
  };

  it.each([
    ["the execution event and the summary", streamed],
    [
      "a summary without results",
      [request, execution, { ...summary, tool_calls: undefined, results: undefined }],
    ],
    [
      "a summary in a custom format",
      [request, execution, { ...summary, content: `Mail: ${EMAIL.toUpperCase()}` }],
    ],
    ["a summary without earlier messages", [summary]],
    ["the TaskResult that ends a stream", [...streamed, createTaskResult(streamed)]],
    ["a TaskResult without earlier messages", [createTaskResult(streamed)]],
    ["a TaskResult after summaries only", [summary, createTaskResult(streamed)]],
    ["a TaskResult of summaries", [...streamed, createTaskResult([summary])]],
    ["a Response", [request, execution, { chat_message: summary, inner_messages: [request, execution] }]],
    ["a handoff's context", [request, execution, handoff, createTaskResult([request, execution, handoff])]],
    ["a handoff without earlier messages", [handoff]],
    ["a server's envelopes", streamed.map((data) => ({ type: "message", data }))],
    [
      "a subclass",
      [
        { ...request, type: "MyRequest" },
        { ...execution, type: "MyExecution" },
      ],
    ],
  ])("is redacted, and evaluated once, in %s", async (_, messages) => {
    const { relay, getVerdicts } = createFixture();
    const before = JSON.stringify(messages);
    const relayed = await relay(messages);
    expect(JSON.stringify(relayed.at(-1))).toContain("Bought by [redacted].");
    expect(JSON.stringify(relayed).toLowerCase()).not.toContain(EMAIL);
    expect(await getVerdicts()).toEqual(["allow"]);
    expect(JSON.stringify(messages)).toBe(before);
  });

  it.each([
    ["an execution event", execution],
    ["a summary", { ...summary, tool_calls: undefined, results: undefined }],
  ])("is withheld from %s whose request is unknown", async (_, createMessage) => {
    const { relay, getVerdicts } = createFixture({ "*": {} });
    expect(JSON.stringify(await relay([createMessage]))).not.toContain(EMAIL);
    expect(await getVerdicts()).toEqual(["invalid_call"]);
  });

  it("is not passed in a summary on the verdict of an earlier step", async () => {
    const earlier = createStep([lookUp], [createResult(lookUp, "Nothing.")]).slice(0, 2);
    const messages = [...earlier, request, { ...summary, tool_calls: undefined, results: undefined }];
    expect(JSON.stringify(await createFixture().relay(messages))).not.toContain(EMAIL);
  });

  it.each([
    "{'new', 'a: b'}",
    "datetime.datetime(2030, 1, 2, tzinfo=datetime.timezone(datetime.timedelta(seconds=3600)))",
    "Note(text='Fine :)')",
  ])("has its fields redacted beside %s", async (other) => {
    const printed = `{'other': ${other}, 'buyer': {'address': '7 Elm St'}}`;
    const [, { content }] = await createFixture().relay(
      createStep([lookUp], [createResult(lookUp, printed)]),
    );
    expect(JSON.parse(content[0].content)).toEqual({ other, buyer: { address: "[redacted]" } });
  });

  it("that resembles a Python repr stays a string, at any length", async () => {
    const { relay } = createFixture({ look_up: {} });
    for (const fragment of ["None", "inf", "a(", "'\\", "<", "{"]) {
      const messages = createStep([lookUp], [createResult(lookUp, `[${fragment.repeat(200_000)}`)]);
      expect(await relay(messages)).toEqual(messages);
    }
  });

  it("that is allowed leaves every message unchanged", async () => {
    const results = [createResult(lookUp, "{'total': 120}", null)];
    const messages = [
      createText("Hi."),
      createRequest([lookUp]),
      createExecution(results),
      { ...createSummary([lookUp], results), content: "Custom." },
    ];
    expect(await createFixture().relay([...messages, createTaskResult(messages)])).toEqual([
      ...messages,
      createTaskResult(messages),
    ]);
  });

  it("is parsed as data when it is a Python repr", async () => {
    const { relay } = createFixture({ look_up: { ...RULES.look_up, withhold_if: "result.sealed" } });
    const printed = String.raw`{'sealed': False, 'buyer': {'address': "7 O'Hara St", 'note': 'It\'s "None"\n\xa0'}, 'at': datetime.date(2030, 1, 2), 'sizes': (1.5e-07,), 7: None}`;
    const [, { content }] = await relay(createStep([lookUp], [createResult(lookUp, printed)]));
    expect(JSON.parse(content[0].content)).toEqual({
      sealed: false,
      buyer: { address: "[redacted]", note: 'It\'s "None"\n\xa0' },
      at: "datetime.date(2030, 1, 2)",
      sizes: [1.5e-7],
      7: null,
    });
  });
});

describe("a relay", () => {
  it("resolves in order when it is not awaited, and starts a turn when the user writes", async () => {
    const { guard, getVerdicts } = createFixture();
    const relay = createRelay(guard);
    const again = createStep([createRefund("", 5)], [createPaidResult(createRefund("", 5))]);
    const messages = [...again, ...again, ...again, ...again, createText("Once more."), ...again];
    const order = [];
    await Promise.all(
      [...messages, createTaskResult(messages)].map((each, index) =>
        relay(each).then(() => order.push(index)),
      ),
    );
    expect(order).toEqual([...messages.keys(), messages.length]);
    expect(await getVerdicts()).toEqual(["allow", "allow", "allow", "repeats", "allow"]);
  });

  it("rejects an unreadable message, and accepts the next one", async () => {
    const relay = createRelay(createFixture().guard);
    const cycle = {};
    cycle.self = cycle;
    await expect(relay(JSON.stringify(createExecution([found])))).rejects.toThrow("Parse its JSON first");
    await expect(relay(Buffer.from("{}"))).rejects.toThrow("Parse its JSON first");
    await expect(relay(createExecution(EMAIL))).rejects.toThrow("must be an array of objects");
    await expect(relay(cycle)).rejects.toThrow("nested past");
    expect(await relay(createText("Hi."))).toEqual(createText("Hi."));
  });
});

it("rejects options that governing a second time would lose", async () => {
  const { guard, relay } = createFixture();
  const once = () => governMessages([createRequest([lookUp])], guard, { user: "ana" });
  expect(await relay(once(), { user: "ana" })).toHaveLength(1);
  await expect(relay(once(), { agents: { main: createFixture().guard } })).rejects.toThrow(/Give its agents/);
});
