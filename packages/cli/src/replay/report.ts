import type { JsonObject } from "@checkrein/core";
import { redactForLog } from "@checkrein/core/internal/engine";
import { formatValues } from "@checkrein/core/internal/messages";
import { formatLocation } from "../authoring/findings.ts";
import { formatRuleName } from "../operations/rule-text.ts";
import { colorize, escapeUnprintable, formatCount, print, type Style } from "../runtime/output.ts";
import type { Decision, ReplayedCall } from "./pending-call.ts";

interface Group {
  title: string;
  style: Style;
  calls: number;
  examples: ReplayedCall[];
}

const MAX_ARGUMENTS_LENGTH = 100;

export function isChanged({ decision, recorded }: ReplayedCall): boolean {
  return decision.verdict !== "unknown" && decision.verdict !== recorded.verdict;
}

/** Counts changed verdicts by rule, and keeps a few examples of each. */
export class Report {
  calls = 0;
  changed = 0;
  unknown = 0;
  warned = 0;
  readonly #maxExampleCount: number;
  readonly #groups = new Map<string, Group>();
  readonly #unfinished: ReplayedCall[] = [];

  constructor(examples: number) {
    this.#maxExampleCount = examples;
  }

  add(replayed: ReplayedCall): void {
    if (replayed.isFinished) this.#countCall(replayed);
    else this.#unfinished.push(replayed);
  }

  /** Requires that every call has finished. */
  end(): void {
    for (const replayed of this.#unfinished.splice(0)) this.#countCall(replayed);
  }

  #countCall(replayed: ReplayedCall): void {
    const { decision, recorded } = replayed;
    this.calls++;
    if (decision.verdict === "unknown") {
      this.unknown++;
      this.#addToGroup(`Cannot be evaluated: ${decision.reason}`, "yellow", replayed);
    } else if (isChanged(replayed)) {
      this.changed++;
      const rule =
        decision.verdict === "allow"
          ? recorded.rule && `no longer ${formatRuleName(recorded)}`
          : formatRule(decision);
      this.#addToGroup(
        `${recorded.verdict} → ${decision.verdict}${rule ? `: ${rule}` : ""}`,
        "red",
        replayed,
      );
    }
    if (decision.warnings) this.warned++;
    for (const warning of decision.warnings ?? []) {
      const example = { ...replayed, decision: { ...warning, verdict: decision.verdict } };
      this.#addToGroup(`Warning: ${formatRule(example.decision)}`, "yellow", example);
    }
  }

  print(): void {
    const groups = [...this.#groups.values()].sort(
      (a, b) => Number(b.style === "red") - Number(a.style === "red") || b.calls - a.calls,
    );
    for (const { title, style, calls, examples } of groups) {
      print(`${colorize(style, title)}  (${formatCount(calls, "call")})`);
      let previousReason: string | undefined;
      for (const { call, decision } of examples) {
        if (decision.verdict !== "unknown" && decision.reason && decision.reason !== previousReason)
          print(`  ${escapeUnprintable(decision.reason)}`);
        previousReason = decision.reason;
        const args = JSON.stringify(call.args);
        const truncatedArgs =
          args.length > MAX_ARGUMENTS_LENGTH ? `${args.slice(0, MAX_ARGUMENTS_LENGTH)}…` : args;
        print(colorize("dim", `    ${call.conversation ?? "-"}  ${call.tool} ${truncatedArgs}`));
        if (decision.values)
          print(colorize("dim", escapeUnprintable(`      ${formatValues(decision.values)}`)));
      }
      print();
    }
    const findings = [
      this.changed > 0 ? `${formatCount(this.changed, "verdict")} would change` : "no verdict would change",
      this.warned > 0 && `${formatCount(this.warned, "call")} would get a warning`,
      this.unknown > 0 && `${formatCount(this.unknown, "call")} cannot be evaluated`,
    ];
    print(`Replayed ${formatCount(this.calls, "call")}: ${findings.filter(Boolean).join(", ")}.`);
  }

  #addToGroup(title: string, style: Style, replayed: ReplayedCall): void {
    const group = this.#groups.get(title) ?? { title, style, calls: 0, examples: [] };
    this.#groups.set(title, group);
    if (group.calls++ >= this.#maxExampleCount) return;
    // Unlike a log, a transcript is not redacted, and reports are often shared or stored by CI.
    const { call } = replayed;
    group.examples.push({ ...replayed, call: { ...call, args: redactForLog(call.args) as JsonObject } });
  }
}

function formatRule(decision: Decision): string {
  return formatRuleName(decision) + (decision.place ? `, ${formatLocation(decision.place)}` : "");
}
