import { createAdmin, createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { expect, it } from "vitest";
import { formatVerdict, replayRecords } from "../helpers/replay.ts";

const EMAIL = "ana@example.com";

it("reports a rule on a redacted argument as unknown, and distinguishes the log's placeholders from the model's", async () => {
  const declared_tools = {
    read: { read_only: true, redact: ["email"] },
    send: { redact: ["email"], require: [{ that: "args.to.endsWith('@example.com')", else: "No." }] },
    write: { redact: ["email"] },
  };
  const policy = definePolicy({ version: 1, agents: { shop: { declared_tools } } });
  const store = memoryStore();
  const guard = createGuard({ policy, store });
  const calls = [["read"], ["send", EMAIL], ["write", EMAIL], ["write", "[redacted]"]];
  for (const [tool, to] of calls) await guard.run({ tool, args: { to }, conversation: "c1" }, () => EMAIL);

  const events = await createAdmin({ store }).events();
  expect(JSON.stringify(events)).not.toContain(EMAIL);
  const verdicts = (await replayRecords(policy, events)).map(({ decision }) => formatVerdict(decision));
  expect(verdicts).toEqual(["allow", "unknown", "allow", "block placeholder"]);
});
