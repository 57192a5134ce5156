import type { Rule, RuleLocation } from "@checkrein/core";
import { listReads, type Plan, REDACTED, type Read, toResultView } from "@checkrein/core/internal/authoring";
import { hasIdDigest, isRecord } from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import type { Decision } from "./pending-call.ts";
import type { ReplayStore, Scope } from "./replay-store.ts";

/** A rule that reads a value that the record does not contain. */
interface Uncertainty {
  rule: Rule;
  /** Absent when every rule of this kind is affected. */
  place?: RuleLocation;
  reason: string;
}

/** What a tool's rules read, before and after its handler runs. */
interface PlanReads {
  before: Read[];
  after: Read[];
  roots: Set<string | undefined>;
  /** The reads that use a whole variable only as the key of a total or a workflow, as `by: user` does. */
  keys: Set<Read>;
}

export const REDACTED_FACT = "A rule reads part of a result that was redacted in the log.";
const EVICTED = "was evicted from the replay's state to save memory. Raise --memory.";
const RESULT_RULES = new Set<Rule | undefined>(["failed_if", "withhold_if", "remember"]);
const GRANT_FIELDS = ["tenant", "user", "channel", "conversation"] as const;
const NONE: readonly Uncertainty[] = [];

const ID_FIELDS = ["tenant", "user", "conversation", "turn", "channel"] as const;

/** True when redaction may have given different values of `field` the same logged form. */
function isAmbiguous({ scrubbed, checkedCall }: Entry, field: string): boolean {
  const idField = ID_FIELDS.find((name) => name === field);
  return scrubbed?.includes(field) === true && !(idField && hasIdDigest(checkedCall?.[idField] ?? ""));
}

export const isResultRule = (rule: Rule | undefined): boolean => RESULT_RULES.has(rule);

/** Tracks which values that rules read are missing from the record. */
export class UncertaintyTracker {
  readonly #selectors: Set<string>;
  readonly #reads = new WeakMap<Plan, PlanReads>();
  /** By `getTotalId`, the time until which the total may lack charges. */
  readonly #inexactLimits = new Map<string, number>();
  readonly #inexactWorkflows = new Set<string>();
  #gapTime: number | undefined;

  /** `selectors` are the fields that the policy's grants select on. */
  constructor(selectors: Iterable<string>) {
    this.#selectors = new Set(selectors);
  }

  get hasGap(): boolean {
    return this.#gapTime !== undefined;
  }

  recordGap(time: number): void {
    this.#gapTime = time;
  }

  /** The rules before the handler that cannot be evaluated from the record. */
  listBeforeHandler(plan: Plan, entry: Entry, scope: Scope): readonly Uncertainty[] {
    const uncertainties = this.#listUncertainReads("before", plan, entry, scope);
    if (this.#selectors.size === 0 && !scope.wasEvicted) return uncertainties;
    const additional = GRANT_FIELDS.flatMap((field): Uncertainty[] => {
      const reason = this.#selectors.has(field) && explainMissingValue([field], false, entry, scope);
      return reason ? [{ rule: "grants", reason }] : [];
    });
    if (scope.turns.get(entry.checkedCall?.turn ?? "") === "evicted")
      additional.push({ rule: "calls_per_turn", reason: `The turn ${EVICTED}` });
    return [...additional, ...uncertainties];
  }

  /** The result rules that cannot be evaluated. `redacted` is the entry, if its result has placeholders. */
  listAfterHandler(
    plan: Plan,
    entry: Entry,
    scope: Scope,
    redacted: Entry | undefined,
  ): readonly Uncertainty[] {
    const uncertainties = this.#listUncertainReads("after", plan, entry, scope);
    if (!redacted) return uncertainties;
    const view = { result: toResultView(redacted.result) };
    const reason = "A rule reads part of the result that was redacted in the log.";
    const redactedReads = this.#getReads(plan).after.filter(
      ({ path }) => path[0] === "result" && hasPlaceholder(view, path),
    );
    return [...uncertainties, ...redactedReads.map(({ rule, place }) => ({ rule, place, reason }))];
  }

  /**
   * Explains a decision that may differ from the record because a fact or a label is missing. A log does not
   * show where a conversation starts, so any conversation may have begun in the gap.
   */
  explainGap(
    plan: Plan,
    { scope, hasMissedFact: missedFact }: ReplayStore,
    decision: Decision,
    recordedRule?: Rule,
  ): string | undefined {
    if (!this.hasGap) return undefined;
    const { before, after } = this.#getReads(plan);
    const missingRead = [...before, ...after].find(({ rule, place, path: [root] }) => {
      if (rule !== recordedRule && !(rule === decision.rule && place.path === decision.place?.path))
        return false;
      if (root !== "labels") return root === "facts" && missedFact;
      const labels = listReadLabels(plan, place);
      return labels.length === 0 || !labels.every((label) => scope.hasLabel(label));
    });
    if (!missingRead) return undefined;
    const reads = `${missingRead.place.path} reads ${missingRead.path.join(".")}`;
    return `Its verdict would change, but ${reads}, and the conversation may have begun in the part of the log that is missing.`;
  }

  /** Records that a call ran whose charges or transitions could not be computed. */
  markInexact(agent: string, plan: Plan, time: number, isUncertain: (rule: Rule) => boolean): void {
    for (const limit of isUncertain("limits") ? plan.limits : [])
      this.#inexactLimits.set(getTotalId(agent, limit), time + (limit.window ?? Infinity));
    for (const { name } of isUncertain("transition") ? plan.transitions : [])
      this.#inexactWorkflows.add(name);
  }

  /**
   * Explains a difference from the record that may come from inexact state and not from the policy. One of
   * `recordedRule` and `replayedRule` is the rule that blocked the call.
   */
  explainDifference(
    plan: Plan,
    entry: Entry,
    scope: Scope,
    recordedRule?: Rule,
    replayedRule?: Rule,
  ): string | undefined {
    const rule = recordedRule ?? replayedRule;
    const { agent, turn = "" } = entry.checkedCall ?? {};
    const explainInexact = (stateName: string): string =>
      `${stateName} depends on earlier calls that are incomplete in the record.`;
    if (rule === "calls_per_turn" || rule === "repeats") {
      const mayBeMerged = ["args", "user", "conversation", "turn"].some((field) => isAmbiguous(entry, field));
      const isUndercounted =
        scope.turns.get(turn) === "inexact" || (this.hasGap && recordedRule !== undefined);
      return mayBeMerged || isUndercounted ? explainInexact("The turn's count") : undefined;
    }
    if (rule === "transition") {
      const isUncertain = plan.transitions.some(
        ({ name }) => this.hasGap || this.#inexactWorkflows.has(name),
      );
      return isUncertain ? explainInexact("The workflow's state") : undefined;
    }
    // Missing charges only lower a total, so a new block by a limit is certain.
    if (recordedRule !== "limits") return undefined;
    const isUncertain = plan.limits.some(
      (limit) =>
        entry.time < (this.#inexactLimits.get(getTotalId(agent, limit)) ?? 0) ||
        (this.#gapTime !== undefined && entry.time < this.#gapTime + (limit.window ?? Infinity)),
    );
    return isUncertain ? explainInexact("The limit's total") : undefined;
  }

  #listUncertainReads(
    phase: "before" | "after",
    plan: Plan,
    entry: Entry,
    scope: Scope,
  ): readonly Uncertainty[] {
    const reads = this.#getReads(plan);
    const isComplete = !entry.cut && !entry.scrubbed && !scope.wasEvicted && scope.missingFacts.size === 0;
    if (isComplete && !entry.missingFields?.some((field) => reads.roots.has(field))) return NONE;
    return reads[phase].flatMap((read) => {
      const { rule, place, path, guarded } = read;
      const [root = ""] = path;
      // A key needs only to be distinct, which a redacted id with a digest is.
      if (reads.keys.has(read) && entry.scrubbed?.includes(root) && !isAmbiguous(entry, root)) return [];
      const reason = explainMissingValue(path, guarded, entry, scope);
      return reason ? [{ rule, place, reason }] : [];
    });
  }

  #getReads(plan: Plan): PlanReads {
    let reads = this.#reads.get(plan);
    if (!reads) {
      const all = listReads(plan);
      reads = {
        before: all.filter(({ rule }) => !isResultRule(rule)),
        after: all.filter(({ rule }) => isResultRule(rule)),
        roots: new Set(all.map(({ path }) => path[0])),
        keys: findKeyReads(plan, all),
      };
      this.#reads.set(plan, reads);
    }
    return reads;
  }
}

function getTotalId(agent: string | undefined, { name, sharedBy }: Plan["limits"][number]): string {
  return JSON.stringify([sharedBy ? null : agent, name]);
}

function findKeyReads({ limits, transitions }: Plan, reads: readonly Read[]): Set<Read> {
  const keyClauses = [...limits.flatMap(({ by }) => by ?? []), ...transitions.map(({ key }) => key)];
  return new Set(
    keyClauses.flatMap(
      ({ expression, place }) =>
        reads.find(
          (read) => read.place.path === place.path && read.path.join(".") === expression.plainPath?.join("."),
        ) ?? [],
    ),
  );
}

function listReadLabels({ clauses }: Plan, { path }: RuleLocation): string[] {
  return clauses
    .flatMap(({ expression, place }) => (place.path === path ? expression.paths : []))
    .flatMap(({ path: [root, label] }) => (root === "labels" && label) || []);
}

function explainMissingValue(
  path: readonly string[],
  guarded: boolean,
  entry: Entry,
  scope: Scope,
): string | undefined {
  const [root = "", name] = path;
  const reads = `A rule reads ${path.join(".")}`;
  if (root === "result") return undefined;
  if (root === "facts" || root === "labels") {
    if (scope.wasEvicted) return `The conversation ${EVICTED}`;
    if (isAmbiguous(entry, "conversation") || (root === "facts" && isAmbiguous(entry, "user")))
      return `${reads}, and the user or conversation id was redacted in the log.`;
    const isMissing =
      root === "facts" && (name === undefined ? scope.missingFacts.size > 0 : scope.missingFacts.has(name));
    return isMissing ? `${reads}, and the record lacks a result that would be remembered there.` : undefined;
  }
  if (entry.missingFields?.includes(root) && !guarded) {
    const option = ["tenant", "user", "channel", "now"].includes(root) ? ` Give one with --${root}.` : "";
    return `${reads}, and the transcript has no ${root === "now" ? "time" : root}.${option}`;
  }
  if (entry.cut?.[root] !== undefined) return `${reads}, and ${root} is truncated in the log.`;
  const isRedacted = entry.scrubbed?.includes(root) && hasPlaceholder(entry.checkedCall, path);
  return isRedacted ? `${reads}, which was redacted in the log.` : undefined;
}

/** True when a redaction placeholder is on `path`, or anywhere in the value at `path`. */
export function hasPlaceholder(root: unknown, path: readonly string[]): boolean {
  let value = root;
  for (const step of path) {
    if (!isRecord(value)) break;
    if (!Object.hasOwn(value, step)) return Object.keys(value).some((key) => key.includes(REDACTED));
    value = value[step];
  }
  return (typeof value === "string" ? value : (JSON.stringify(value) ?? "")).includes(REDACTED);
}
