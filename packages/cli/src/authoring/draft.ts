import { guessRisk } from "@checkrein/core/internal/authoring";
import { formatCount } from "../runtime/output.ts";
import { findAmountArgument, formatAmountLines } from "./amounts.ts";
import {
  DENY_LINE,
  formatBuiltInRules,
  formatLimitLines,
  isBuiltInTool,
  listBuiltInTools,
  PROTECTION_LINES,
  SHELL_TOOL,
} from "./coding-agent.ts";
import { formatAgentLines, formatComment, formatPolicy, type ToolLines } from "./policy-file.ts";
import { formatProvenanceLines } from "./provenance-proposals.ts";
import { formatShellLines } from "./shell-proposals.ts";
import type { AgentUsage, ToolUsage } from "./usage.ts";

/** A policy's defaults, which a draft loosens only as far as the record needs. */
const DEFAULTS = { repeats: 3, callsPerTurn: 100, approvalMinutes: 15 };

/** Drafts the narrowest policy that allows every call that ran. */
export function draftPolicy(file: string, agents: readonly [string, AgentUsage][], calls: number): string {
  const notes = [
    `Drafted by \`checkrein learn\` from ${formatCount(calls, "call")}. A tool that is not listed here is blocked.`,
    "It allows every recorded call, even wrong ones. Read it, and tighten it, before you enforce it.",
  ];
  const lines = agents.flatMap(([name, agent]) => {
    const tools = [...agent.tools].sort(([a], [b]) => (a < b ? -1 : 1));
    const isCodingAgent = agent.tools.get(SHELL_TOOL)?.shell !== undefined;
    const used = tools
      .filter(([, { calls }]) => calls > 0)
      .map(([name, usage]) => (isCodingAgent ? draftHostTool : draftTool)(name, usage));
    const unused = tools.filter(([, { calls }]) => calls === 0).map(([name]) => name);
    const omissionNotes =
      unused.length > 0 ? [formatComment(`Left out, since no call ran: ${unused.join(", ")}.`)] : [];
    if (!isCodingAgent) return formatAgentLines(name, [...formatSettings(agent), ...omissionNotes], used);
    const settings = [
      ...formatLimitLines(agent.repeats, roundUp(agent.callsPerTurn)),
      ...PROTECTION_LINES,
      ...omissionNotes,
    ];
    return formatAgentLines(name, settings, [...used, ...listBuiltInTools(tools.map(([name]) => name))]);
  });
  return formatPolicy(file, notes, lines);
}

function formatSettings({ repeats, callsPerTurn, maxWaitMs }: AgentUsage): string[] {
  const loops: string[] = [];
  if (repeats > DEFAULTS.repeats)
    loops.push(`  # One turn ran an identical call ${repeats} times.`, `  repeats: ${repeats}`);
  if (callsPerTurn > DEFAULTS.callsPerTurn)
    loops.push(`  # One turn made ${callsPerTurn} calls.`, `  calls_per_turn: ${roundUp(callsPerTurn)}`);
  const minutes = Math.floor(maxWaitMs / 60_000) + 1;
  return [
    ...(loops.length > 0 ? ["loops:", ...loops] : []),
    ...(minutes > DEFAULTS.approvalMinutes
      ? [
          `# One call waited almost ${minutes} minutes for its approval.`,
          `approval_timeout: ${roundUp(minutes)}m`,
        ]
      : []),
  ];
}

/** The risk of a host's own tool is known, and its paths need no source. */
function draftHostTool(name: string, usage: ToolUsage): ToolLines {
  const { notes, rules } = draftTool(name, usage);
  if (name === SHELL_TOOL) {
    const lines = formatApprovalLines(name, usage);
    return { name, notes, rules: lines[0] === "shell:" ? [...lines, `  ${DENY_LINE}`] : lines };
  }
  if (!isBuiltInTool(name) || usage.held > 0) return { name, notes, rules };
  return { name, notes: [`${formatCount(usage.calls, "call")}.`], rules: formatBuiltInRules(name) };
}

function draftTool(name: string, usage: ToolUsage): ToolLines {
  const { calls, refused, registeredRisk } = usage;
  const risk = registeredRisk ?? guessRisk(name);
  const blockedNote = refused > 0 ? `, and ${refused} more blocked` : "";
  const notes = [
    `${formatCount(calls, "call")}${blockedNote}. Risk: ${risk}, ${registeredRisk ? "as registered" : "guessed from its name"}.`,
  ];
  return {
    name,
    notes,
    rules: [
      ...(risk === "low" ? [] : formatCapLines(usage)),
      ...formatProvenanceLines(usage.provenance ?? []),
      ...formatApprovalLines(name, usage),
    ],
  };
}

/** Whether the tool's history or risk calls for approval. */
export function meritsApproval(name: string, { held, registeredRisk, shell }: ToolUsage): boolean {
  return held > 0 || shell !== undefined || (registeredRisk ?? guessRisk(name)) === "high";
}

function formatApprovalLines(name: string, usage: ToolUsage): string[] {
  const { held, observed, shell, calls } = usage;
  // A `shell` rule blocks a call without a script, and must not lift an approval that the old policy required.
  if (shell?.scriptCount === calls && !observed && held === 0) return formatShellLines(shell);
  if (!meritsApproval(name, usage)) return [];
  if (observed) return ["# No approval: some of its calls are reported only after they have run."];
  const explanation =
    held > 0
      ? `# ${formatCount(held, "call")} needed approval. Narrow it with a condition, such as amount > 100.`
      : "# For its risk. Remove this if the tool is harmless, or give it a condition.";
  return [explanation, "needs_approval: true"];
}

function formatCapLines({ calls, amounts }: ToolUsage): string[] {
  const names = [...amounts.keys()];
  // A cap blocks a call without a valid amount, so one such call in the record prevents a cap.
  const name = findAmountArgument(names.filter((each) => amounts.get(each)?.calls === calls));
  const range = amounts.get(name ?? "");
  if (name && range) {
    const { least, most } = range;
    const rangeText = least === most ? `was always ${most}` : `ran from ${least} to ${most}`;
    return [`# ${name} ${rangeText}.`, ...formatAmountLines(name), `max_amount: ${roundUp(most)}`];
  }
  const partial = findAmountArgument(names);
  if (!partial) return [];
  const missingCount = calls - (amounts.get(partial)?.calls ?? 0);
  return [
    `# No cap: in ${formatCount(missingCount, "call")}, ${partial} was missing, negative or not a number.`,
  ];
}

/** Rounds up to two significant digits, so that a cap does not copy one call's exact amount. */
function roundUp(value: number): number {
  const rounded = Number(value.toPrecision(2));
  if (rounded >= value && Number.isFinite(rounded)) return rounded;
  const next = Number((rounded + 10 ** (Math.floor(Math.log10(value)) - 1)).toPrecision(2));
  return next >= value && Number.isFinite(next) ? next : value;
}
