import { inspect } from "node:util";
import { RunnableLambda } from "@langchain/core/runnables";
import { tool } from "@langchain/core/tools";
import { interrupt, task } from "@langchain/langgraph";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import {
  AGENTS,
  APPROVE,
  createCall,
  createConversation,
  createInput,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  THREAD,
} from "../helpers.ts";

const RAW = "write to ana@example.com";
const fields = { name: "read", schema: z.object({}) };

describe.each(["governToolNode", "governMiddleware"])("what a handler publishes under %s", (name) => {
  const createAgent = (read, rules, options?) =>
    createConversation(AGENTS[name], [[createCall("read")]], {
      tools: [read],
      ...createTestGuard({ read: rules }),
      options,
    }).agent;

  it.each([
    [{}, [{ note: RAW }]],
    [{ redact: ["email"] }, [{ note: "write to [redacted]" }]],
    [{ withhold_if: true }, []],
  ])("applies %j to `writer` output", async (rules, expected) => {
    const read = tool((_, { writer }) => String(writer({ note: RAW })), fields);
    const chunks = [];
    for await (const chunk of await createAgent(read, rules).stream(createInput(), {
      ...THREAD,
      streamMode: "custom",
    }))
      chunks.push(chunk);
    expect(chunks).toEqual(expected);
  });

  it.each(["writer", "generator"])("redacts a value that spans the chunks of a %s", async (source) => {
    const deltas = RAW.match(/.{1,5}/g);
    const handlers = {
      writer: (_, { writer }) => String(deltas.map((delta) => writer(delta))),
      async *generator() {
        yield* deltas;
        return "done";
      },
    };
    const agent = createAgent(tool(handlers[source], fields), { redact: ["email"] });
    let text = "";
    const config = { ...THREAD, streamMode: ["custom", "tools"] };
    for await (const [mode, chunk] of await agent.stream(createInput(), config))
      text += mode === "custom" ? chunk : chunk.event === "on_tool_event" ? chunk.data : "";
    expect(text).toBe("write to [redacted]");
  });

  it.each([
    ["asTool", RunnableLambda.from(() => RAW).asTool(fields)],
    ["a nested tool", tool(() => tool(() => RAW, fields).invoke({}), fields)],
  ])("hides the raw events of %s, unless the tool is acknowledged", async (_, read) => {
    async function readEvents(options) {
      const events = [];
      const agent = createAgent(read, { redact: ["email"] }, options);
      for await (const event of agent.streamEvents(createInput(), { ...THREAD, version: "v2" }))
        events.push(event);
      return inspect(events, { depth: 30, maxArrayLength: null });
    }
    expect((await readEvents({})).includes(RAW)).toBe(false);
    expect((await readEvents({ acknowledge: ["read"] })).includes(RAW)).toBe(true);
  });
});

it.each(Object.entries(AGENTS))(
  "an approved call does not get its sibling's task() result under %s",
  async (_, build) => {
    const pay = task("pay", (amount) => `paid ${amount}`);
    const tools = [
      tool(({ amount }) => pay(amount), { name: "pay", schema: z.object({ amount: z.number() }) }),
    ];
    const steps = [[createCall("pay", { amount: 5 }), createCall("pay", { amount: 300 })]];
    const { sendMessage, resume } = createConversation(build, steps, {
      tools,
      ...createTestGuard({ pay: { needs_approval: "amount > 100" } }),
    });
    const [pause] = getInterrupts(await sendMessage());
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(["paid 5", "paid 300"]);
  },
);

it("redacts the value of a handler's own interrupt, and resumes the handler", async () => {
  const handler = () => interrupt({ question: "Write to ana@example.com?" });
  const tools = [tool(handler, { name: "ask", schema: z.object({}) })];
  const { guard } = createTestGuard({ ask: { redact: ["email"] } });
  const { sendMessage, resume } = createConversation(AGENTS.governToolNode, [[createCall("ask")]], {
    tools,
    guard,
  });
  const [{ id, value }] = getInterrupts(await sendMessage());
  expect(value).toEqual({ question: "Write to [redacted]?" });
  expect(getResultTexts(await resume({ [id]: "Yes." }))).toEqual(["Yes."]);
});
