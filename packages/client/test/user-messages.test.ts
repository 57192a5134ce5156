import { definePolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { sendWithUserMessages } from "../src/user-messages.ts";
import { createFixture } from "./fixture.ts";

const from = ["user", { tool: "search", field: "id" }];
const policy = definePolicy({
  version: 1,
  agents: {
    support: {
      declared_tools: {
        search: {},
        send: { provenance: [{ argument: "to", from }] },
        pay: { provenance: [{ argument: "to", from, on_violation: "ask" }] },
      },
    },
  },
});
const userMessages = ["Write to Kim.", ...Array.from({ length: 100 }, (_, index) => `Message ${index}`)];
const identity = { user: "ana", conversation: "c1", input: userMessages.at(-1), userMessages };

test("a gateway finds a value in any message or trusted result, and records each call once", async () => {
  const { connect, admin } = await createFixture({ policy });
  const guard = await connect();
  await guard.run({ tool: "search", args: {}, ...identity }, () => ({ id: "lee" }));
  for (const to of ["kim", "lee", "eve"])
    await guard.run({ tool: "send", args: { to }, ...identity }, () => "sent");
  const events = await admin.events({ tool: "send", type: "before" });
  expect(events.sort((a, b) => a.seq - b.seq)).toMatchObject([
    { verdict: "allow", earlierMessageCount: 100, sources: [{ from: "user" }] },
    { verdict: "allow", earlierMessageCount: 100, sources: [{ from: from[1] }] },
    { verdict: "block", rule: "provenance", sources: [{ from: null }] },
  ]);
});

test("a gateway's approval has the sources, and an observed call is checked too", async () => {
  const { connect, admin } = await createFixture({ policy });
  const guard = await connect();
  const decision = guard.preCheck({ tool: "pay", args: { to: ["kim", "eve"] }, ...identity });
  await expect.poll(() => admin.approvals(), { timeout: 20_000 }).toHaveLength(1);
  const [{ id, sources }] = await admin.approvals();
  expect(sources.map((source) => source.from)).toEqual(["user", null]);
  await admin.reject(id, { by: "dana" });
  expect((await decision).rule).toBe("needs_approval");
  const observeCall = (to) =>
    guard.observe({ tool: "send", args: { to }, ...identity, conversation: to }, { result: 1 });
  expect([(await observeCall("kim")).verdict, (await observeCall("eve")).verdict]).toEqual([
    "allow",
    "withhold",
  ]);
});

test("a gateway indexes the messages that precede the latest ones of a first call", async () => {
  const { connect, admin } = await createFixture({ policy });
  const guard = await connect();
  await guard.run({ tool: "search", args: {}, ...identity }, () => ({ id: "lee" }));
  const { user, conversation } = identity;
  const outcome = await guard.run({ tool: "send", args: { to: "kim" }, user, conversation }, () => "sent");
  expect(outcome.verdict).toBe("allow");
  expect(await admin.events({ tool: "search", type: "before" })).toHaveLength(1);
});

test("a request has only the latest messages unless the gateway needs the rest", async () => {
  const sentCounts = [];
  const responses = [
    { verdict: "allow" },
    { verdict: "resolve", needsUserMessages: true },
    { verdict: "allow" },
  ];
  const send = async (call) => sentCounts.push(call.userMessages.length) && responses.shift();
  const call = { agent: "support", tool: "send", args: {}, userMessages };
  await sendWithUserMessages(call, policy, send);
  await sendWithUserMessages(call, policy, send);
  expect(sentCounts).toEqual([16, 16, 101]);
});
