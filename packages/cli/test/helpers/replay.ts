import type { Policy } from "@checkrein/core";
import type { ReadOptions } from "../../src/records/entry.ts";
import { JsonSplitter } from "../../src/records/json-splitter.ts";
import { RecordReader } from "../../src/records/record-reader.ts";
import { Replayer, type ReplayOptions } from "../../src/replay/replayer.ts";

export const toJsonLines = (values: unknown[]) =>
  `${values.map((value) => JSON.stringify(value)).join("\n")}\n`;

/** Reads `text` in chunks of `chunk` bytes. */
export function readEntries(text: string, options: Partial<ReadOptions> = {}, chunk = Infinity) {
  const records = new RecordReader({ resolveAgent: () => "shop", ...options });
  const splitter = new JsonSplitter(records);
  const bytes = Buffer.from(text);
  for (let offset = 0; offset < bytes.length; offset += chunk)
    splitter.write(bytes.subarray(offset, offset + chunk));
  splitter.end();
  records.onArrayEnd();
  return records.entries;
}

export async function replayRecords(
  policy: Policy,
  values: unknown[] | string,
  options: ReplayOptions & Partial<ReadOptions> = {},
) {
  const replayer = new Replayer(policy, options);
  const calls = await replayer.replayEntries(
    readEntries(typeof values === "string" ? values : toJsonLines(values), options),
  );
  return [...calls, ...replayer.end()];
}

/** Such as `block limits`. */
export const formatVerdict = ({ verdict, rule }: { verdict: string; rule?: string }) =>
  rule ? `${verdict} ${rule}` : verdict;

/** A transcript in OpenAI's form, from `[tool, args, result]`. A call without a result is unanswered. */
export function createTranscript(id: string, calls: [string, unknown, unknown?][], fields = {}) {
  const messages = calls.flatMap(([name, args, result]) => [
    {
      role: "assistant",
      tool_calls: [{ id: "call_1", function: { name, arguments: JSON.stringify(args) } }],
    },
    ...(result === undefined
      ? []
      : [{ role: "tool", tool_call_id: "call_1", content: JSON.stringify(result) }]),
  ]);
  return { id, messages: [{ role: "user", content: "Help." }, ...messages], ...fields };
}
