import { createAdmin, createGuard, memoryStore, parsePolicy } from "@checkrein/core";
import { expect, it } from "vitest";
import { createTranscript, formatVerdict, replayRecords } from "../helpers/replay.ts";

const policy = parsePolicy(`version: 1
grants: [{ tenant: "*", allow_tools: ["*"] }, { tenant: "trial-*", deny_tools: [pay] }]
agents:
  shop:
    declared_tools:
      look_up: { read_only: true, remember: { as: orders, key: args.id } }
      pay: { require: [{ that: args.id in facts.orders }], limits: [{ name: payments, by: tenant, max: 1 }] }
`);
const ORDER = { id: "O-1" };

const listVerdicts = async (records, options?) =>
  (await replayRecords(policy, records, options)).map(({ decision }) => formatVerdict(decision));

it("gives a log of several tenants its recorded verdicts", async () => {
  const store = memoryStore();
  const guard = createGuard({ policy, store });
  const steps = [
    ["acme", "look_up", "allow"],
    ["globex", "pay", "block require"],
    ["acme", "pay", "allow"],
    ["acme", "pay", "block limits"],
    ["trial-1", "pay", "block grants"],
    [undefined, "look_up", "block grants"],
  ];
  const verdicts = [];
  for (const [tenant, tool] of steps)
    verdicts.push(
      formatVerdict(
        await guard.run({ tenant, user: "ana", conversation: "c1", tool, args: ORDER }, () => ORDER),
      ),
    );
  expect(verdicts).toEqual(steps.map(([, , verdict]) => verdict));
  expect(await listVerdicts(await createAdmin({ store }).events())).toEqual(verdicts);
});

it("reads a transcript's tenant, or else the option, and reports a transcript that has neither", async () => {
  const createRecord = (fields?) =>
    createTranscript(
      "c1",
      [
        ["look_up", ORDER, ORDER],
        ["pay", ORDER, "paid"],
      ],
      fields,
    );
  const verdicts = await listVerdicts([createRecord({ tenant_id: "acme" }), createRecord()], {
    tenant: "trial-1",
  });
  expect(verdicts).toEqual(["allow", "allow", "allow", "block grants"]);
  const [{ decision }] = await replayRecords(policy, [createRecord()]);
  expect(decision).toMatchObject({ verdict: "unknown", reason: expect.stringContaining("--tenant") });
});

it("separates the interleaved messages of two tenants that have one conversation id", async () => {
  const toMessages = (tenant, tool) =>
    createTranscript("c1", [[tool, ORDER, ORDER]]).messages.map((message) => ({
      ...message,
      tenant,
      conversation: "c1",
    }));
  const messages = [
    ...toMessages("acme", "look_up"),
    ...toMessages("globex", "pay"),
    ...toMessages("acme", "pay"),
  ];
  expect(await listVerdicts(messages)).toEqual(["allow", "block require", "allow"]);
});
