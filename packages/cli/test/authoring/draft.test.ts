import { parsePolicy } from "@checkrein/core";
import { findPolicyWarnings } from "@checkrein/core/internal/authoring";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { draftPolicy } from "../../src/authoring/draft.ts";
import { isValidPolicyName } from "../../src/authoring/policy-file.ts";
import { UsageCollector } from "../../src/authoring/usage.ts";
import { createTranscript, readEntries, replayRecords, toJsonLines } from "../helpers/replay.ts";
import { runTraffic } from "../helpers/traffic.ts";

function learnPolicy(records: unknown[]) {
  const usage = new UsageCollector();
  for (const entry of readEntries(toJsonLines(records))) usage.add(entry);
  return parsePolicy(draftPolicy("checkrein.yaml", [...usage.agents], 0));
}

async function expectSoundDraft(records: unknown[]) {
  const policy = learnPolicy(records);
  expect(findPolicyWarnings(policy)).toEqual([]);
  const calls = await replayRecords(policy, records);
  const refused = calls.filter(
    ({ recorded, decision }) => recorded.verdict === "allow" && !/allow|ask/.test(decision.verdict),
  );
  expect(
    refused
      .filter(({ decision }) => decision.verdict !== "unknown")
      .map(({ call, decision }) => ({ call, decision })),
  ).toEqual([]);
}

describe("a draft passes check, and blocks no call in its input", () => {
  it("in transcripts with any names, amounts and loops", async () => {
    const name = fc.oneof(
      fc.constantFrom("get_order", "send_money", "pay", "null", "007", "a: b #c", "constructor"),
      fc.constantFrom("“pay”", "1.000", "\u0001".repeat(500)),
      fc.string({ unit: "binary", minLength: 1, maxLength: 5 }).filter(isValidPolicyName),
    );
    const amount = fc.oneof(
      { weight: 9, arbitrary: fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }) },
      fc.constantFrom(-1, "5", null),
    );
    const args = fc.dictionary(fc.constantFrom("amount", "unitPrice"), amount);
    const burst = fc
      .tuple(name, args, fc.constantFrom(1, 1, 1, 5, 60))
      .map(([name, args, times]) => Array(times).fill([name, args, "ok"]));
    const calls = fc
      .array(burst, { minLength: 1, maxLength: 4 })
      .map((bursts) => createTranscript("c", bursts.flat()));
    await fc.assert(fc.asyncProperty(fc.array(calls, { minLength: 1, maxLength: 2 }), expectSoundDraft), {
      seed: 7,
      numRuns: 150,
    });
  });

  it.each([1, 2, 3, 4, 5, 6])("in a log with approvals, seed %d", async (seed) => {
    await expectSoundDraft((await runTraffic(seed, { lossy: seed % 2 === 0, steps: 300 })).events);
  });
});

it("never turns a tool name into a wildcard", () => {
  const policy = learnPolicy([
    createTranscript("c", [
      ["*", {}, 1],
      ["get_*", {}, 1],
      ["get_a", {}, 1],
    ]),
  ]);
  expect(policy.definition.agents.shop.declared_tools).toEqual({ get_a: {} });
});
