import { parsePolicy } from "@checkrein/core";
import { formatVerdict, readEntries, replayRecords, toJsonLines } from "./replay.ts";

/** `pay` needs an earlier `get`, and can be charged once. */
const policy = parsePolicy(`
version: 1
agents:
  shop:
    declared_tools:
      get: { remember: { as: orders, key: args.id } }
      pay:
        require: [{ that: "facts.orders[args.id].total == 10" }]
        limits: [{ name: payments, max: 1 }]
`);

export const replayVerdicts = async (records) =>
  (await replayRecords(policy, records)).map(
    ({ call, decision }) => `${call.tool} ${formatVerdict(decision)}`,
  );

export const readCalls = (records) =>
  readEntries(toJsonLines(records)).flatMap(({ checkedCall }) => checkedCall ?? []);
