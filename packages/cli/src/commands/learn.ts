import { SourceCollector } from "../authoring/argument-sources.ts";
import { draftPolicy, meritsApproval } from "../authoring/draft.ts";
import {
  DEFAULT_AGENT,
  forceOption,
  isValidPolicyName,
  requireNoOverwrite,
  writePolicy,
} from "../authoring/policy-file.ts";
import { proposeProvenance } from "../authoring/provenance-proposals.ts";
import { type AgentUsage, UsageCollector } from "../authoring/usage.ts";
import { openSource, sourceOptions } from "../records/source.ts";
import { DEFAULT_POLICY, defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, formatCount, print, printJson, printNote } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";

export default defineCommand({
  description:
    "Draft a least-privilege policy from recorded calls: the tools that were used, caps from the amounts seen, the sources of arguments, shell commands, and approval for risky tools. It reads what replay reads.",
  usage: "[file...]",
  options: {
    ...sourceOptions,
    out: { value: "FILE", short: "o", help: "write the draft here, and not to standard output" },
    force: forceOption,
    json: { help: "print the draft and its evidence as JSON" },
  },
  examples: [
    "checkrein learn --store checkrein.db --out draft.yaml",
    "checkrein learn --agent support chats.jsonl",
  ],
  async run({ store, agent, out, force, json }, files) {
    if (out !== undefined) requireNoOverwrite(out, force);
    const source = await openSource(files, store);
    const usage = new UsageCollector();
    const sources = new SourceCollector();
    await withProgress({ label: "Learning", total: source.size }, async (onProgress) => {
      // Timestamps are not used here, so an invalid one must not stop the command.
      const defaults = {
        resolveAgent: (transcriptAgent?: string) => agent ?? transcriptAgent ?? DEFAULT_AGENT,
        now: 0,
      };
      for await (const entries of source.read(defaults, onProgress)) {
        for (const entry of entries) {
          usage.add(entry);
          sources.add(entry);
        }
      }
    });
    const skippedSummary = source.skipped.formatSummary();
    if (skippedSummary) printNote(skippedSummary);
    const agents = [...usage.agents].filter(
      ([name, observed]) => isValidPolicyName(name) && countCalls(observed) > 0,
    );
    const calls = agents.reduce((sum, [, observed]) => sum + countCalls(observed), 0);
    if (calls === 0)
      throw new UsageError("The record contains no tool call that ran, so there is nothing to learn from.");

    addProvenanceProposals(agents, sources);
    const policy = draftPolicy(out ?? DEFAULT_POLICY, agents, calls);
    if (out !== undefined) await writePolicy(out, policy, force);
    for (const name of agents.flatMap(([, { tools }]) => [...tools.keys()])) {
      if (!isValidPolicyName(name))
        printNote(
          escapeUnprintable(`A policy cannot name the tool "${name}" exactly, so the draft blocks it.`),
        );
    }
    if (json) printJson({ file: out, calls, policy, tools: agents.flatMap(listEvidence) });
    else if (out === undefined) print(policy.trimEnd());
    else
      print(
        `Wrote ${escapeUnprintable(out)}, from ${formatCount(calls, "call")}. Read it, then try it with checkrein replay.`,
      );
  },
});

function countCalls({ tools }: AgentUsage): number {
  return [...tools.values()].reduce((sum, { calls }) => sum + calls, 0);
}

function addProvenanceProposals(agents: readonly [string, AgentUsage][], sources: SourceCollector): void {
  const tools = agents.flatMap(([agent, { tools }]) =>
    [...tools].map(([name, usage]) => ({ agent, name, usage })),
  );
  const declared = tools.filter(({ name, usage }) => isValidPolicyName(name) && usage.calls > 0);
  const sourceNames = new Set(declared.map(({ name }) => name));
  // In a replay of the draft, a call that is pending approval has no result.
  for (const { name, usage } of declared) if (meritsApproval(name, usage)) sourceNames.delete(name);
  for (const { agent, name, usage } of declared) {
    const groups = sources.getArguments(agent, name);
    const proposals = groups && proposeProvenance(groups, (tool) => sourceNames.has(tool));
    if (proposals?.length) usage.provenance = proposals;
  }
}

function listEvidence([agent, { tools }]: [string, AgentUsage]): object[] {
  return [...tools].map(([tool, observed]) => ({
    agent,
    tool,
    ...observed,
    amounts: Object.fromEntries(observed.amounts),
  }));
}
