import { createReadStream, createWriteStream, openSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { expectResult } from "../measure.ts";
import { type CommandCost, runCommand } from "../processes.ts";
import { formatCount, formatMegabytes, formatRate, type Row, type Table, within } from "../report.ts";
import type { Settings } from "../suite.ts";
import {
  BUDGETED,
  createCapRules,
  createCaps,
  createDefinition,
  createRefunds,
  handleRefund,
  INPUT,
  type Refund,
  writePolicy,
} from "../workload.ts";

const CALLS_PER_CONVERSATION = 10;
const caps = createCaps(30);
const cases = createRefunds(caps);
const getCall = (serial: number): Refund => cases[serial % cases.length] as Refund;

/** Saves conversations in OpenAI's chat form, one to a line. */
export function writeTranscripts(path: string, calls: number): Promise<void> {
  function createExchange(serial: number): object[] {
    const { tool: name, args } = getCall(serial);
    const call = {
      id: `call-${serial}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    };
    return [
      { role: "user", content: INPUT },
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content: JSON.stringify(handleRefund(args)) },
    ];
  }
  function* lines(): Generator<string> {
    for (let first = 0; first < calls; first += CALLS_PER_CONVERSATION) {
      const messages = Array.from({ length: CALLS_PER_CONVERSATION }, (_, n) =>
        createExchange(first + n),
      ).flat();
      yield `${JSON.stringify({ id: `conversation-${first}`, messages })}\n`;
    }
  }
  return pipeline(lines, createWriteStream(path));
}

export function createReplayRows({ milliseconds, peakBytes }: CommandCost, calls: number): Row[] {
  return [
    {
      label: "`replay`, calls",
      ours: milliseconds / calls,
      unit: formatRate,
      target: within(1000 / 50_000, formatRate),
    },
    {
      label: "`replay`, peak memory",
      ours: peakBytes,
      unit: formatMegabytes,
      target: within(300e6, formatMegabytes),
    },
  ];
}

export default async function* ({ selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const calls = selectSize(1_000_000, 10_000);
  const [transcripts, verdicts] = [
    join(tempDirectory, "transcripts.jsonl"),
    join(tempDirectory, "verdicts.jsonl"),
  ];
  await writeTranscripts(transcripts, calls);
  const policy = writePolicy(
    join(tempDirectory, "policy.yaml"),
    createDefinition(createCapRules(caps, BUDGETED)),
  );

  const args = ["replay", "--policy", policy, "--user", "user-1", "--json", transcripts];
  const replay = runCommand(args, openSync(verdicts, "w"));
  let evaluatedCount = 0;
  for await (const line of createInterface(createReadStream(verdicts))) {
    expectResult(JSON.parse(line).verdict, getCall(evaluatedCount++).expected ? "allow" : "block");
  }
  expectResult(evaluatedCount, calls);

  const learn = runCommand(["learn", transcripts]);
  yield {
    title: `Commands on transcripts of ${formatCount(calls)} calls`,
    rows: [
      ...createReplayRows(replay, calls),
      { label: "`learn`, calls", ours: learn.milliseconds / calls, unit: formatRate },
      { label: "`learn`, peak memory", ours: learn.peakBytes, unit: formatMegabytes },
    ],
  };
}
