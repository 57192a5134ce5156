import { createAdmin, createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { describe, expect, it } from "vitest";
import { createTranscript, formatVerdict, replayRecords } from "../helpers/replay.ts";

const BLOCKED = "block provenance";
const FROM = ["user", { tool: "search", field: "id" }];

function createPolicy(from = undefined) {
  const send = from ? { provenance: [{ argument: "to", from }] } : {};
  return definePolicy({ version: 1, agents: { shop: { declared_tools: { search: {}, send } } } });
}

async function replayVerdicts(policy, records) {
  const calls = await replayRecords(policy, records);
  return calls.filter(({ call }) => call.tool === "send").map(({ decision }) => formatVerdict(decision));
}

const createSendCalls = (...values) => values.map((to) => ["send", { to }, "sent"]);

describe("a transcript", () => {
  it("has the user's earlier messages and trusted results as sources, and no other transcript's", async () => {
    const first = createTranscript("c", [
      ["search", {}, { id: "lee", note: "eve" }],
      ...createSendCalls("kim", "lee", "eve"),
    ]);
    first.messages.unshift({ role: "user", content: "Write to Kim." });
    const second = createTranscript("c", createSendCalls("kim", "lee"));
    expect(await replayVerdicts(createPolicy(FROM), [first, second])).toEqual([
      "allow",
      "allow",
      BLOCKED,
      BLOCKED,
      BLOCKED,
    ]);
  });

  it("keeps the first of many messages", async () => {
    const messages = Array.from({ length: 300 }, (_, index) => [
      { role: "user", content: `Pay Kim Lee number ${index}` },
      ...createTranscript("c", createSendCalls("Kim Lee number 0")).messages,
    ]).flat();
    expect(new Set(await replayVerdicts(createPolicy(FROM), [{ messages }]))).toEqual(new Set(["allow"]));
  });

  it.each([
    { type: "human", content: "eve", additional_kwargs: { lc_source: "summarization" } },
    { type: "human", content: "eve", additional_kwargs: { lc_source: "other" } },
    { type: "human", content: "eve", name: "researcher" },
    { type: "human", data: { content: "eve", name: "researcher" } },
    { id: ["langchain_core", "messages", "HumanMessage"], kwargs: { content: "eve", name: "researcher" } },
    { type: "user", isCompactSummary: true, message: { role: "user", content: "eve" } },
    { type: "user", isSidechain: true, message: { role: "user", content: "eve" } },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "other", content: "eve" }] },
    { role: "assistant", content: "eve" },
  ])("does not count %j as the user's", async (message) => {
    const transcript = createTranscript("c", createSendCalls("eve"));
    transcript.messages.splice(1, 0, message);
    expect(await replayVerdicts(createPolicy(FROM), [transcript])).toEqual([BLOCKED]);
  });

  it("counts named messages as the user's if the first message has the same name", async () => {
    const messages = [
      { type: "human", content: "kim", name: "alice" },
      { type: "human", content: "eve", name: "researcher" },
      { type: "human", content: "lee", name: "alice" },
      { role: "user", content: "sam", name: "bob" },
      ...createTranscript("c", createSendCalls("kim", "eve", "lee", "sam")).messages,
    ];
    expect(await replayVerdicts(createPolicy(FROM), [{ messages }])).toEqual([
      "allow",
      BLOCKED,
      "allow",
      "allow",
    ]);
  });

  it("without a context leaves only a violation unknown", async () => {
    const policy = createPolicy(["user", { context: "saved" }]);
    const calls = createSendCalls("help", "eve");
    const transcripts = [createTranscript("a", calls), createTranscript("b", calls, { context: {} })];
    expect(await replayVerdicts(policy, transcripts)).toEqual(["allow", "unknown", "allow", BLOCKED]);
  });
});

describe("a log", () => {
  async function recordLog(policy, { result = { id: "lee" }, ...identity } = {}) {
    const store = memoryStore();
    const guard = createGuard({ policy, store });
    await guard.turn({ conversation: "c", input: "Write to Kim.", ...identity }, async () => {
      await guard.run({ tool: "search", args: {} }, () => result);
      for (const to of ["kim", "lee", "ann", "eve"])
        await guard.run({ tool: "send", args: { to } }, () => "sent");
    });
    const events = await createAdmin({ store }).events();
    return events.sort((a, b) => a.seq - b.seq);
  }
  const userMessages = ["Ann is my accountant.", "Write to Kim."];

  it.each([
    ["that is complete", {}, ["allow", "allow", BLOCKED, BLOCKED]],
    ["whose input a model wrote", { inputFromModel: true }, [BLOCKED, "allow", BLOCKED, BLOCKED]],
    ["that lacks a message", { userMessages }, ["allow", "allow", "unknown", "unknown"]],
    [
      "that truncates a result",
      { result: { id: "lee", text: "x".repeat(20_000) } },
      ["allow", "unknown", "unknown", "unknown"],
    ],
  ])("%s is evaluated by a new rule", async (_, options, expected) => {
    expect(await replayVerdicts(createPolicy(FROM), await recordLog(createPolicy(), options))).toEqual(
      expected,
    );
  });

  it("gets its own verdicts from its own policy, although it lacks a message", async () => {
    const policy = createPolicy(FROM);
    expect(await replayVerdicts(policy, await recordLog(policy, { userMessages }))).toEqual([
      "allow",
      "allow",
      "allow",
      BLOCKED,
    ]);
  });
});
