import { loadPolicy, type Policy } from "@checkrein/core";
import { parseInteger } from "../operations/options.ts";
import { parseTimestamp } from "../operations/time.ts";
import { RecordError } from "../records/entry.ts";
import { openSource, sourceOptions } from "../records/source.ts";
import { JsonLinesWriter } from "../replay/json-lines-writer.ts";
import type { ReplayedCall } from "../replay/pending-call.ts";
import { Replayer } from "../replay/replayer.ts";
import { Report } from "../replay/report.ts";
import { DEFAULT_POLICY, defineCommand } from "../runtime/command.ts";
import { EXIT, UsageError } from "../runtime/exit.ts";
import { print, printNote } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";

const NO_CALLS = "The record contains no tool calls.";

export default defineCommand({
  description:
    "Evaluate recorded calls under a policy, and show which verdicts would change. It reads a store, an exported log, transcripts, coding agents' sessions, or traces, from files or directories. No tool runs, and nothing is written.",
  usage: "[file...]",
  options: {
    policy: {
      value: "FILE",
      env: "CHECKREIN_POLICY",
      default: DEFAULT_POLICY,
      help: "the policy to evaluate",
    },
    ...sourceOptions,
    tenant: { value: "ID", help: "the tenant, where a transcript names none" },
    user: { value: "ID", help: "the user, where a transcript names none" },
    channel: { value: "NAME", help: "the channel, where a transcript names none" },
    now: {
      value: "TIME",
      parse: parseTimestamp,
      help: "evaluate every call at this time, instead of its recorded time",
    },
    assumeApproved: { help: "treat each call that newly needs approval as approved" },
    examples: { value: "N", parse: parseInteger, default: "3", help: "how many calls to show for each rule" },
    memory: {
      value: "MIB",
      parse: parseInteger,
      default: "64",
      help: "the memory limit for the state of conversations",
    },
    failOnChange: { help: "exit 1 if any verdict would change" },
    failOnUnknown: { help: "exit 1 if any call cannot be evaluated" },
    changed: { help: "with --json: only calls that change or cannot be evaluated, each with `was`" },
    json: { help: "print a line for each call: {conversation, tool, verdict, rule, reason}" },
  },
  examples: [
    "checkrein replay --policy draft.yaml --store checkrein.db --fail-on-change",
    "checkrein replay --policy draft.yaml --now 2027-01-04T09:00:00Z --json conversations.jsonl",
  ],
  async run(options, files) {
    const { tenant, user, channel, now, json } = options;
    const policy = await loadPolicy(options.policy);
    const agent = createAgentResolver(policy, options.agent);
    const source = await openSource(files, options.store);
    const exampleCount = json ? 0 : options.examples;
    const replayer = new Replayer(policy, {
      assumeApproved: options.assumeApproved,
      readsValues: exampleCount > 0,
      maxBytes: options.memory * 2 ** 20,
    });
    const report = new Report(exampleCount);
    const lines = new JsonLinesWriter(options.changed);

    async function emitCalls(calls: ReplayedCall[]): Promise<boolean> {
      for (const call of calls) report.add(call);
      if (!json || calls.length === 0) return true;
      const isOutputOpen = await lines.add(calls);
      // The exit code covers the whole record, even if standard output closed early.
      return isOutputOpen || options.failOnChange || options.failOnUnknown;
    }
    async function replaySource(onProgress: (done: number) => void): Promise<void> {
      try {
        for await (const entries of source.read(
          { resolveAgent: agent, tenant, user, channel, now, logNow: now },
          onProgress,
        )) {
          if (!(await emitCalls(await replayer.replayEntries(entries)))) return;
          // A pipe may be idle for a long time.
          if (source.size === undefined) await lines.flush();
        }
      } finally {
        await lines.flush();
      }
      await emitCalls(replayer.end());
      report.end();
      await lines.end();
    }
    if (json && process.stdout.isTTY) await replaySource(() => {});
    else await withProgress({ label: "Replaying", total: source.size }, replaySource);

    // Otherwise a wrong file or a failed export would look like a policy that changes nothing.
    if (report.calls === 0 && (options.failOnChange || options.failOnUnknown)) throw new UsageError(NO_CALLS);
    if (report.calls === 0) printNote(NO_CALLS);
    if (!json) report.print();
    const skippedSummary = source.skipped.formatSummary();
    if (skippedSummary) (json ? printNote : print)(skippedSummary);
    if (replayer.hasGap) {
      printNote(
        "The log is incomplete: it was pruned or filtered. Facts, labels and charges from the missing events are not counted.",
      );
    }
    const hasFailed =
      (options.failOnChange && report.changed > 0) || (options.failOnUnknown && report.unknown > 0);
    return hasFailed ? EXIT.failed : EXIT.ok;
  },
});

function createAgentResolver(
  policy: Policy,
  agentOption: string | undefined,
): (transcriptAgent: string | undefined) => string {
  const choices = `Give --agent, with one of: ${policy.agents.join(", ")}.`;
  if (agentOption !== undefined && !policy.agents.includes(agentOption)) {
    throw new UsageError(`The policy has no agent "${agentOption}". ${choices}`);
  }
  return (transcriptAgent) => {
    const agent = agentOption ?? policy.soleAgent ?? transcriptAgent;
    if (agent !== undefined) return agent;
    throw new RecordError(`This transcript names no agent, and the policy has several. ${choices}`);
  };
}
