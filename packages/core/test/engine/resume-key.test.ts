import { expect, it } from "vitest";
import { createGuard, definePolicy } from "../../src/index.ts";

const policy = definePolicy({ version: 1, agents: { clerk: { declared_tools: { pay: {} } } } });
const call = { tool: "pay", args: {}, user: "ana", conversation: "c-1", resumeKey: "one" };

it.each([{ user: undefined }, { user: "ben" }, { conversation: undefined }])(
  "a call resumed with %o neither runs again nor shows its result",
  async (change) => {
    const guard = createGuard({ policy });
    let runs = 0;
    const pay = () => `receipt ${++runs}`;
    await guard.run(call, pay);
    expect(await guard.run({ ...call, ...change }, pay)).toMatchObject({
      verdict: "block",
      rule: "invalid_call",
    });
    expect(await guard.run(call, pay)).toMatchObject({ result: "receipt 1", replayed: true });
    expect(runs).toBe(1);
  },
);
