import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createGuard, loadPolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { createLangGraphRunner, createOpenAiRunner } from "./frameworks.ts";

const readLines = (name) =>
  readFileSync(new URL(`../../../../shared/airline/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const conversations = readLines("conversations.jsonl");
const names = [...new Set(readLines("expected.jsonl").map(({ tool }) => tool))];

/** Each user message, with the model's calls after it. A call's `handler` returns the recorded result. */
function splitTurns(messages) {
  const turns = [];
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    if (role === "user") turns.push({ input: content, steps: [] });
    const { steps } = turns.at(-1);
    if (tool_calls) steps.push(tool_calls.map(parseRecordedCall));
    if (role === "tool") steps.at(-1).find(({ id }) => id === tool_call_id).result = content;
  }
  return turns;
}

function parseRecordedCall({ id, function: { name, arguments: text } }) {
  const call = { id, tool: name, args: JSON.parse(text), runCount: 0, result: undefined };
  const handler = () => {
    call.runCount++;
    return call.result;
  };
  return Object.assign(call, { handler });
}

test.for([
  ["LangGraph", "checkrein.yaml", "expected.jsonl", createLangGraphRunner],
  ["OpenAI Agents", "checkrein.yaml", "expected.jsonl", createOpenAiRunner],
  ["LangGraph", "provenance.yaml", "expected-provenance.jsonl", createLangGraphRunner],
  ["OpenAI Agents", "provenance.yaml", "expected-provenance.jsonl", createOpenAiRunner],
])(
  "%s with %s produces all 572 verdicts, and no blocked handler runs",
  { timeout: 180_000 },
  async ([, policyFile, expectedFile, framework]) => {
    const policy = await loadPolicy(fileURLToPath(new URL(`../${policyFile}`, import.meta.url)));
    const expected = readLines(expectedFile);
    const events = [];
    const now = () => Date.parse("2024-05-15T15:00:00Z");
    const guard = createGuard({ policy, now, onEvent: (event) => events.push(event) });
    const calls = [];
    for (const { id, messages } of conversations) {
      const runTurn = framework({ guard, conversation: id, names });
      for (const turn of splitTurns(messages)) {
        await runTurn(turn);
        calls.push(...turn.steps.flat());
      }
    }

    const pickVerdict = ({ conversation, tool, verdict }) => ({ conversation, tool, verdict });
    expect(expected).toHaveLength(572);
    expect(events.filter(({ type }) => type === "before").map(pickVerdict)).toEqual(
      expected.map(pickVerdict),
    );
    expect(calls.map(({ runCount }) => runCount)).toEqual(
      expected.map(({ verdict }) => (verdict === "allow" ? 1 : 0)),
    );
    // Each block is a violation, not an evaluation error, and no result is withheld.
    expect(events.filter(({ detail, verdict }) => detail || verdict === "withhold")).toEqual([]);
  },
);
