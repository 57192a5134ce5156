import { PassThrough } from "node:stream";
import { expect, test, vi } from "vitest";
import { createAdmin, createGuard, definePolicy, memoryStore, terminalApprover } from "../../src/index.ts";
import { escapeUnprintable } from "../../src/util/printable.ts";

function createScenario({ isTTY = true, count = 1, provenance = [], condition = true } = {}) {
  const input = Object.assign(new PassThrough(), { isTTY });
  let screenResult = "";
  const output = new PassThrough().on("data", (chunk) => {
    screenResult += chunk;
  });
  const pay = { needs_approval: condition, approvers: { count }, provenance };
  const policy = definePolicy({ version: 1, agents: { shop: { declared_tools: { pay } } } });
  const store = memoryStore();
  const guard = createGuard({ policy, store, approver: terminalApprover({ input, output, by: "dana" }) });
  return {
    guard,
    input,
    admin: createAdmin({ store }),
    screen: () => screenResult,
    pay: (args = {}, signal = undefined) => guard.run({ tool: "pay", args }, () => "paid", { signal }),
    prompts: (number) =>
      vi.waitFor(() => expect(screenResult.split("[y/N]")).toHaveLength(number + 1), 10_000),
  };
}

test.each([
  ["y", "allow"],
  [" YES\r", "allow"],
  ["", "block"],
  ["n", "block"],
  ["yes, but", "block"],
])("typing %j returns %s", async (typed, verdict) => {
  const { pay, prompts, input } = createScenario();
  const outcome = pay();
  await prompts(1);
  input.write(`${typed}\n`);
  expect((await outcome).verdict).toBe(verdict);
});

test("the prompt has the values behind the request", async () => {
  const { pay, prompts, input, screen } = createScenario({ condition: "amount * 2 > 100" });
  const outcome = pay({ amount: 60 });
  await prompts(1);
  expect(screen()).toContain("Values: amount * 2 = 120, amount = 60\n");
  input.write("n\n");
  await outcome;
});

test("a pipe is no terminal", async () => {
  const { pay, input } = createScenario({ isTTY: false });
  input.write("y\n");
  expect((await pay()).reason).toContain("no terminal");
});

test.each(["end", "destroy"])("%s of the input blocks this call and the next", async (close) => {
  const { pay, prompts, input } = createScenario();
  const outcomes = Promise.all([pay({ n: 1 }), pay({ n: 2 })]);
  await prompts(1);
  input[close]();
  for (const { reason } of await outcomes) expect(reason).toContain("terminal closed");
});

test("prompts come one at a time, and typing ahead answers none", async () => {
  const { pay, prompts, input, screen: screenResult } = createScenario();
  input.write("y\n");
  const outcomes = Promise.all([pay({ n: 1 }), pay({ n: 2 })]);
  await prompts(1);
  expect(screenResult()).not.toContain('"n": 2');
  input.write("y\ny\n");
  await prompts(2);
  input.write("\n");
  expect((await outcomes).map(({ verdict }) => verdict)).toEqual(["allow", "block"]);
});

test("a cancelled call releases the terminal", async () => {
  const { pay, prompts, input } = createScenario();
  const stop = new AbortController();
  const outcomes = Promise.all([pay({ n: 1 }, stop.signal), pay({ n: 2 })]);
  await prompts(1);
  stop.abort();
  await prompts(2);
  input.write("y\n");
  expect((await outcomes).map(({ verdict }) => verdict)).toEqual(["block", "allow"]);
});

test("a second approver answers from the queue", async () => {
  const { pay, prompts, input, admin } = createScenario({ count: 2 });
  const outcome = pay();
  await prompts(1);
  input.write("y\n");
  await vi.waitFor(async () => expect((await admin.approvals())[0].answers).toHaveLength(1), 10_000);
  await admin.approve((await admin.approvals())[0].id, { by: "eli" });
  expect((await outcome).verdict).toBe("allow");
});

test("control and invisible characters are shown as escapes", async () => {
  const { pay, prompts, input, screen: screenResult } = createScenario();
  const outcome = pay({ "to\u009b": "\u001b[2K\r\u202e004\u{e0041}" });
  await prompts(1);
  input.end();
  await outcome;
  expect(screenResult()).toMatch(/^[\n -~]*$/);
  expect(escapeUnprintable("café 東京\n\u2066")).toBe("café 東京\\u000a\\u2066");
});

test("the prompt states whose call it is, and the answer is signed", async () => {
  const { guard, prompts, input, screen: screenResult, admin } = createScenario();
  const outcome = guard.run({ tool: "pay", args: {}, user: "ana", input: "Pay it." }, () => "paid");
  await prompts(1);
  input.write("y\n");
  await outcome;
  expect(screenResult()).toMatch(/call pay for ana\.\nRequest: "Pay it\."\n.*Approve\? \[y\/N\] $/s);
  expect(await admin.events({ type: "before" })).toMatchObject([{ by: "dana" }]);
});

test("the prompt shows each checked value's source", async () => {
  const provenance = [{ argument: "to", from: ["user"], on_violation: "ask" }];
  const { guard, prompts, input, screen } = createScenario({ provenance });
  const outcome = guard.run({ tool: "pay", args: { to: ["kim", "eve"] }, input: "Pay Kim." }, () => "paid");
  await prompts(1);
  expect(screen()).toContain("Source of to[0]: written by the user\nSource of to[1]: no trusted source\n");
  input.write("n\n");
  expect((await outcome).verdict).toBe("block");
});
