import { createGuard, memoryStore, parsePolicy } from "@checkrein/core";
import { parseArguments } from "@checkrein/core/adapter";
import {
  AIMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  ToolMessage,
} from "@langchain/core/messages";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { RecordError } from "../../src/records/entry.ts";
import { JsonSplitter } from "../../src/records/json-splitter.ts";
import {
  createTranscript,
  formatVerdict,
  readEntries,
  replayRecords,
  toJsonLines,
} from "../helpers/replay.ts";

const policy = parsePolicy(`
version: 1
agents:
  shop:
    loops: { calls_per_turn: 5, repeats: 1 }
    declared_tools:
      get: { read_only: true, remember: { as: orders, key: args.id } }
      pay:
        require: [{ that: "amount <= facts.orders[args.id].total" }]
        limits: [{ name: all, sum: amount, max: 60 }]
      tip: { limits: [{ name: tips, by: user, per: 1h, max: 1 }] }
      ask: { needs_approval: true, limits: [{ name: asks, max: 1 }] }
`);

const call = fc.record({
  name: fc.constantFrom("get", "get", "pay", "pay", "löschen"),
  args: fc.oneof(
    { weight: 8, arbitrary: fc.record({ id: fc.constantFrom("A", 'B"]}'), amount: fc.constantFrom(5, 20) }) },
    { weight: 1, arbitrary: fc.constantFrom('{"id": ', "[1]", "") },
  ),
  result: fc.option(
    fc.record({ total: fc.constantFrom(10, 30), note: fc.string({ unit: "binary", maxLength: 6 }) }),
  ),
  inBlocks: fc.boolean(),
});
/** Parallel calls. They reuse the previous message's ids, and their results may be in reverse order. */
const round = fc.record({
  said: fc.option(fc.constantFrom("Again.", "Ça va?")),
  calls: fc.array(call, { maxLength: 3 }),
  backwards: fc.boolean(),
});
const conversations = fc.array(fc.array(round, { maxLength: 6 }), { minLength: 1, maxLength: 3 });

const text = (args) => (typeof args === "string" ? args : JSON.stringify(args));
const assignIds = (calls) => calls.map((each, i) => ({ ...each, id: `call_${i}` }));
const listAnsweredCalls = ({ calls, backwards }) =>
  (backwards ? assignIds(calls).toReversed() : assignIds(calls))
    .filter(({ result }) => result)
    .map(({ id, result, inBlocks }) => ({
      id,
      content: inBlocks ? [{ type: "text", text: text(result) }] : text(result),
    }));
const toToolUse = ({ id, name, args }) => ({ type: "tool_use", id, name, input: args });

const toLangChainMessages = (round) => {
  const calls = assignIds(round.calls).map(({ id, name, args }) => ({ id, name, args }));
  return [
    ...(round.said ? [new HumanMessage(round.said)] : []),
    new AIMessage({ content: calls.map(toToolUse), tool_calls: calls }),
    ...listAnsweredCalls(round).map(({ id, content }) => new ToolMessage({ tool_call_id: id, content })),
  ];
};

const FORMS = {
  OpenAI: (round) => [
    ...(round.said ? [{ role: "user", content: round.said }] : []),
    {
      role: "assistant",
      content: null,
      tool_calls: assignIds(round.calls).map(({ id, name, args }) => ({
        id,
        type: "function",
        function: { name, arguments: text(args) },
      })),
    },
    ...listAnsweredCalls(round).map(({ id, content }) => ({ role: "tool", tool_call_id: id, content })),
  ],
  Anthropic: (round) => [
    ...(round.said ? [{ role: "user", content: [{ type: "text", text: round.said }] }] : []),
    {
      role: "assistant",
      content: [{ type: "text", text: "On it." }, ...assignIds(round.calls).map(toToolUse)],
    },
    ...(listAnsweredCalls(round).length > 0
      ? [
          {
            role: "user",
            content: listAnsweredCalls(round).map(({ id, content }) => ({
              type: "tool_result",
              tool_use_id: id,
              content,
            })),
          },
        ]
      : []),
  ],
  "LangChain, serialised": toLangChainMessages,
  "LangChain, stored": (round) => mapChatMessagesToStoredMessages(toLangChainMessages(round)),
  "LangChain, flat": (round) =>
    mapChatMessagesToStoredMessages(toLangChainMessages(round)).map(({ type, data }) => ({ ...data, type })),
};

const LAYOUTS = [
  toJsonLines,
  (records) => JSON.stringify(records),
  (records) => JSON.stringify(records, null, 2),
  (records) => JSON.stringify({ conversations: records }, null, "\t"),
  (records) => records.map((record) => JSON.stringify(record, null, 1)).join("\n"),
  (records) => `\uFEFF# exported\r\n\r\n${toJsonLines(records).replaceAll("\n", "\r\n \r\n")}// end`,
  (records) =>
    `/* it's "all" { */\n${JSON.stringify(records, null, 2).replaceAll('"messages"', '// a "note }\n"messages"')}`,
  (records) =>
    toJsonLines(
      records.flatMap(({ id, messages }) => messages.map((message) => ({ sessionId: id, message }))),
    ),
];

/** Returns a guard's verdicts for the same calls, made live. */
async function runLive(all) {
  const guard = createGuard({ policy, store: memoryStore() });
  const verdicts = [];
  for (const [c, rounds] of all.entries()) {
    let turn = 0;
    for (const round of rounds) {
      if (round.said) turn++;
      const permits = new Map();
      for (const { id, name, args: given } of assignIds(round.calls)) {
        const { args, invalid } = parseArguments(given);
        const decision = await guard.preCheck(
          { tool: name, args, conversation: `c${c}`, turn: `t${turn}` },
          { invalid },
        );
        verdicts.push([`c${c}`, name, formatVerdict(decision)]);
        if (decision.verdict === "allow") permits.set(id, [decision, verdicts.at(-1)]);
      }
      for (const { id, content } of listAnsweredCalls(round)) {
        const [permit, line] = permits.get(id) ?? [];
        if (permit) line[2] = formatVerdict(await guard.postCheck(permit, { result: content }));
      }
    }
  }
  return verdicts;
}

describe("transcripts", () => {
  it.each(Object.entries(FORMS))(
    "in %s form get the verdicts of a live guard, in any layout",
    async (_, form) => {
      const property = fc.asyncProperty(conversations, fc.constantFrom(...LAYOUTS), async (all, layout) => {
        const records = all.map((rounds, c) => ({ id: `c${c}`, messages: rounds.flatMap(form) }));
        const calls = await replayRecords(policy, layout(records));
        expect(
          calls.map(({ call, decision }) => [call.conversation, call.tool, formatVerdict(decision)]),
        ).toEqual(await runLive(all));
      });
      await fc.assert(property, { seed: 7, numRuns: 120 });
    },
  );

  it("are parsed the same at any chunk boundary", () => {
    const property = fc.property(
      conversations,
      fc.constantFrom(...LAYOUTS),
      fc.integer({ min: 1, max: 99 }),
      (all, layout, chunk) => {
        const file = layout(
          all.map((rounds, c) => ({ id: `c${c}`, messages: rounds.flatMap(FORMS.OpenAI) })),
        );
        const read = (size) =>
          readEntries(file, { now: 0 }, size).map(({ type, checkedCall: proposal, result }) => [
            type,
            proposal?.args,
            result,
          ]);
        expect(read(chunk)).toEqual(read(Infinity));
      },
    );
    fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it("are parsed or rejected with a message, for any content", async () => {
    const keys =
      "role type content tool_calls function name arguments id kwargs data message tool_call_id timestamp input";
    const words = fc.constantFrom("assistant", "user", "tool", "ai", "tool_use", "tool_result", "get");
    const { message } = fc.letrec((tie) => ({
      message: fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("value"), { maxKeys: 6 }),
      value: fc.oneof(
        { maxDepth: 3 },
        words,
        fc.jsonValue({ maxDepth: 1 }),
        tie("message"),
        fc.array(tie("message"), { maxLength: 2 }),
      ),
    }));
    const messages = fc.array(
      fc.tuple(words, message).map(([role, fields]) => ({ role, ...fields })),
      { maxLength: 3 },
    );
    const property = fc.asyncProperty(messages, async (messages) => {
      const outcome = await replayRecords(policy, [{ messages }]).catch((error) => error);
      if (!Array.isArray(outcome)) expect(outcome).toBeInstanceOf(RecordError);
    });
    await fc.assert(property, { seed: 7, numRuns: 500 });
  });

  it("are rejected for a duplicate key, or for calls that would be skipped", () => {
    const twice = '{"messages": [{"role": "user", "content": ": a \\"b\\": {"}],\n"id": 1, "messages" : []}';
    expect(() => readEntries(twice)).toThrow('The key "messages" is given twice');
    expect(readEntries(twice.replace('"messages" :', '"role":'))).toHaveLength(1);
    expect(() => readEntries('{"role": "assistant", "parts": [{"type": "tool-get"}]}')).toThrow(/`parts`/);
    expect(() => readEntries('{"role": "assistant", "content": [{"toolUse": {"name": "get"}}]}')).toThrow(
      /may be a tool call/,
    );
  });

  it("are rejected with the number of a truncated line", () => {
    const line = JSON.stringify(createTranscript("c", [["get", { id: "A" }, { total: 1 }]]));
    const property = fc.property(fc.nat(3), fc.integer({ min: 1, max: line.length - 1 }), (bad, length) => {
      const lines = [0, 1, 2, 3].map((i) => (i === bad ? line.slice(0, length) : line));
      const splitter = new JsonSplitter({ onValue() {}, onArrayEnd() {} });
      expect(() => {
        splitter.write(Buffer.from(lines.join("\n\n")));
        splitter.end();
      }).toThrow(/not valid JSON/);
      expect(splitter.line).toBe(bad * 2 + 1);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

describe("a transcript's", () => {
  const verdicts = async (records, options = {}) =>
    (await replayRecords(policy, records, options)).map(({ decision }) => formatVerdict(decision));
  const order = JSON.stringify({ total: 10 });
  const paying = { role: "assistant", tool_calls: [{ id: "2", name: "pay", args: { id: "A", amount: 1 } }] };
  const getting = { role: "assistant", tool_calls: [{ id: "1", name: "get", args: { id: "A" } }] };

  it.each([
    [
      "Anthropic error",
      [
        getting,
        {
          role: "user",
          content: [{ type: "tool_result", tool_use_id: "1", is_error: true, content: order }],
        },
      ],
      false,
    ],
    [
      "LangChain error",
      [getting, { type: "tool", tool_call_id: "1", status: "error", content: order }],
      false,
    ],
    ["result for another id", [getting, { role: "tool", tool_call_id: "9", content: order }], false],
    [
      "result with guidance",
      [getting, { role: "tool", tool_call_id: "1", content: `${order}\n\n[Checkrein] Use it.` }],
      true,
    ],
    [
      "LangChain content block",
      [getting, new ToolMessage({ tool_call_id: "1", contentBlocks: [{ type: "text", text: order }] })],
      true,
    ],
    [
      "function_call",
      [
        { role: "assistant", function_call: { name: "get", arguments: '{"id":"A"}' } },
        { role: "function", name: "get", content: order },
      ],
      true,
    ],
    [
      "Responses item",
      [
        { type: "function_call", call_id: "1", name: "get", arguments: '{"id":"A"}' },
        { type: "function_call_output", call_id: "1", output: order },
      ],
      true,
    ],
    [
      "AI SDK part",
      [
        {
          role: "assistant",
          content: [{ type: "tool-call", toolCallId: "1", toolName: "get", input: { id: "A" } }],
        },
        {
          role: "tool",
          content: [{ type: "tool-result", toolCallId: "1", output: { type: "json", value: { total: 10 } } }],
        },
      ],
      true,
    ],
  ])("%s stores a fact: %#", async (_, messages, storesFact) => {
    expect(await verdicts([{ messages: [...messages, paying] }])).toEqual([
      "allow",
      storesFact ? "allow" : "block require",
    ]);
  });

  it("invalid_tool_calls are calls", async () => {
    const message = new AIMessage({
      content: "",
      invalid_tool_calls: [
        { id: "1", name: "get", args: "{oops", error: "bad" },
        { id: "2", name: "get" },
      ],
    });
    expect(await verdicts([{ messages: [message] }])).toEqual(["block invalid_call", "block invalid_call"]);
  });

  it("facts end with it, even if the next has its name", async () => {
    const records = [
      createTranscript("c", [["get", { id: "A" }, { total: 10 }]]),
      createTranscript("c", [["pay", { id: "A", amount: 1 }]]),
    ];
    expect(await verdicts(records)).toEqual(["allow", "block require"]);
  });

  it("user and times are used, and a missing user gives unknown", async () => {
    const tips = (more) =>
      ["09:00", "09:30", "11:00"].map((at) =>
        createTranscript(at, [["tip", {}, 1]], { timestamp: `2027-01-04 ${at}:00`, ...more }),
      );
    expect(await verdicts(tips({ user: "ann" }))).toEqual(["allow", "block limits", "allow"]);
    expect(await verdicts(tips({}), { user: "ann", now: 0 })).toEqual([
      "allow",
      "block limits",
      "block limits",
    ]);
    expect(await verdicts(tips({}))).toEqual(["unknown", "unknown", "unknown"]);
  });

  it("missing time gives unknown for a rule that reads it", async () => {
    const dated = parsePolicy(
      `{ version: 1, agents: { shop: { declared_tools: { get: { require: [{ that: 'now == timestamp("2027-01-04T09:00:00Z")' }] } } } } }`,
    );
    const seconds = Date.parse("2027-01-04T09:00Z") / 1000;
    const times = [seconds, seconds * 1e3, seconds * 1e6, seconds * 1e9, `${seconds}`];
    const texts = ["09:00:00.000000", "09:00:00 UTC", "10:00:00+01", "10:00:00 +0100"];
    const stamps = [undefined, ...times, ...texts.map((time) => `2027-01-04 ${time}`)];
    const calls = await replayRecords(
      dated,
      stamps.map((timestamp) => ({ messages: [{ ...getting, timestamp }] })),
    );
    expect(calls.map(({ decision }) => decision.verdict)).toEqual(
      stamps.map((at) => (at ? "allow" : "unknown")),
    );
  });

  it("limit does not block a call because of a later charge", async () => {
    const tips = ["11:00", "09:00", "11:30"].map((at) =>
      createTranscript(at, [["tip", {}, 1]], { user: "ann", timestamp: `2027-01-04T${at}Z` }),
    );
    expect(await verdicts(tips)).toEqual(["allow", "unknown", "block limits"]);
  });

  it("pending call does not run without assumeApproved", async () => {
    const records = [
      createTranscript("c", [
        ["ask", { n: 1 }, 1],
        ["ask", { n: 2 }, 1],
      ]),
    ];
    expect(await verdicts(records)).toEqual(["ask needs_approval", "ask needs_approval"]);
    expect(await verdicts(records, { assumeApproved: true })).toEqual(["ask needs_approval", "block limits"]);
  });

  it("block notice from a guard is its recorded verdict", async () => {
    const refusal = {
      role: "tool",
      tool_call_id: "1",
      content: "The call to get did not run. The policy forbids it.",
    };
    const [get, pay] = await replayRecords(policy, [{ messages: [getting, refusal, paying] }]);
    expect([get.recorded.verdict, get.decision.verdict, pay.decision.verdict]).toEqual([
      "block",
      "allow",
      "unknown",
    ]);
  });
});
