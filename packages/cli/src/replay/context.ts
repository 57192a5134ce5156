import { type Admin, createAdmin, type Policy, type Rule } from "@checkrein/core";
import type { Plan } from "@checkrein/core/internal/authoring";
import {
  type AuthorizeRequest,
  type AuthorizeResponse,
  compilePolicy,
  createEngine,
  type Engine,
  type EvaluationRequest,
  type Violation,
} from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import { type Decision, type PendingCall, PendingCallQueue } from "./pending-call.ts";
import type { ReplayStore } from "./replay-store.ts";
import { explainMissingSource } from "./sources.ts";
import { REDACTED_FACT, UncertaintyTracker } from "./uncertainty.ts";

/** With a synchronous store, the engine is synchronous too. */
type SyncEngine = {
  [Step in "authorize" | "complete" | "observe" | "answerApproval"]: (
    ...args: Parameters<Engine[Step]>
  ) => Awaited<ReturnType<Engine[Step]>>;
};

/** Blocks that no policy decides: a kill switch, an invalid call, an outage, a cancellation, a reused key. */
const EXTERNAL_RULES = new Set<Rule | undefined>([
  "killed",
  "invalid_call",
  "unavailable",
  "cancelled",
  "replay",
]);

/** Makes the engine block a call and count the attempt, regardless of the rules. */
export const FORCED_BLOCK: Violation = { rule: "invalid_call", reason: "" };

const OUT_OF_ORDER =
  "A limit would block it, but its total includes later calls. Sort the transcripts by time, or give --now.";

const getBlockingRule = ({ verdict, rule }: Partial<Decision>): Rule | undefined =>
  verdict === "ask" ? undefined : rule;

/** The rule after which no other decides the call. In `block` mode, evaluation goes on after a warning. */
export function findStoppingRule({ mode }: Plan, decision: Decision): Rule | undefined {
  return decision.verdict === "allow" && mode === "block" ? undefined : getBlockingRule(decision);
}

export const isExternalRule = (rule: Rule | undefined): boolean => EXTERNAL_RULES.has(rule);

export interface DecisionOptions {
  /** Treats a call as approved if it needs approval and the record has no answer. */
  assumeApproved?: boolean;
  /** `false` omits the values behind each decision, for output that shows none. */
  readsValues?: boolean;
}

/** An engine on a replay store, with a tracker of what the record lacks. */
export class ReplayContext {
  readonly policy: Policy;
  readonly store: ReplayStore;
  readonly engine: SyncEngine;
  /** The same policy in `warn` mode, which charges a call regardless of its verdict. */
  readonly warnEngine: SyncEngine;
  readonly admin: Admin;
  readonly uncertainty: UncertaintyTracker;
  readonly pendingCalls = new PendingCallQueue();
  readonly assumeApproved: boolean;
  /** The agents for which the record has a grader's report. */
  readonly gradedAgents = new Set<string>();
  /** The entry that is being replayed. */
  entry: Entry | undefined;
  /** False while no report would show the values behind a decision. */
  #readsValues: boolean;

  constructor(
    policy: Policy,
    store: ReplayStore,
    { assumeApproved = false, readsValues = true }: DecisionOptions,
  ) {
    // An event lists only the paths that did not resolve to themselves.
    const resolvePath = (path: string): string | null => {
      const recorded = this.entry?.resolvedPaths?.[path];
      return recorded === undefined ? path : recorded;
    };
    this.policy = policy;
    this.store = store;
    this.assumeApproved = assumeApproved;
    this.#readsValues = readsValues;
    const createSyncEngine = (mode: Policy["mode"]): SyncEngine =>
      createEngine({
        policy: compileForReplay(policy, mode),
        store,
        records: false,
        resolvePath,
        wrapValueReader: (reader) =>
          this.#readsValues
            ? { readLoggedValue: (...args) => store.readUntracked(() => reader.readLoggedValue(...args)) }
            : undefined,
      }) as unknown as SyncEngine;
    this.engine = createSyncEngine(policy.mode);
    this.warnEngine = createSyncEngine("warn");
    this.admin = createAdmin({ store });
    this.uncertainty = new UncertaintyTracker(
      policy.grants.flatMap(({ selectors }) => selectors.map(([field]) => field)),
    );
  }

  /** A report omits a block that stays a block, so a recorded one gets its values only if it changes. */
  authorizeRecordedCall(entry: Entry, request: AuthorizeRequest): AuthorizeResponse {
    if (this.#readsValues && entry.verdict === "block") {
      this.#readsValues = false;
      const response = this.engine.authorize(request);
      this.#readsValues = true;
      if (response.verdict === "block" && !response.details?.warnings) return response;
      this.store.rollBack();
    }
    return this.engine.authorize(request);
  }

  /** Returns the reason that `decision` is unreliable, if it is. */
  explainUncertainty({ plan }: PendingCall, entry: Entry, decision: Decision): string | undefined {
    const { store, uncertainty, policy } = this;
    if (policy.mode === "off") return undefined;
    // A placeholder can reach a model in a chunk, or in other output that the log does not contain.
    const isPlaceholderUncertain =
      entry.rule === "placeholder"
        ? !decision.rule && !plan.readOnly && !plan.allowsPlaceholder
        : decision.rule === "placeholder" && entry.policy === policy.digest;
    if (isPlaceholderUncertain) return "The log does not show whether the model had received [redacted].";
    if (store.hasReadRedacted) return REDACTED_FACT;
    if (entry.cut?.resolvedPaths || entry.scrubbed?.includes("resolvedPaths"))
      return "A rule read paths whose symbolic links are incomplete in the log.";
    const replayedRule = getBlockingRule(decision);
    const stoppingRule = findStoppingRule(plan, decision);
    // A block by a rule that read no missing value is certain, regardless of the other rules.
    const uncertainRead = uncertainty
      .listBeforeHandler(plan, entry, store.scope)
      .find(
        ({ rule, place }) =>
          !stoppingRule ||
          stoppingRule === "needs_approval" ||
          (rule === stoppingRule && (!place || place.path === decision.place?.path)),
      );
    if (uncertainRead) return uncertainRead.reason;

    const isReproduced = entry.policy === policy.digest && entry.rule === decision.rule;
    const missingSource = isReproduced
      ? undefined
      : explainMissingSource(plan, entry, store.scope, decision, uncertainty);
    if (missingSource) return missingSource;

    // A log is in evaluation order. Transcripts may not be.
    if (replayedRule === "limits" && store.hasSeenLaterCharge) return OUT_OF_ORDER;

    const recordedRule = getBlockingRule(entry);
    if (!recordedRule === !replayedRule && entry.verdict === decision.verdict) return undefined;
    if (uncertainty.hasGap && entry.policy === policy.digest)
      return "The same policy gave another verdict, based on earlier calls that the log lacks.";
    return (
      uncertainty.explainGap(plan, store, decision, entry.rule) ??
      (!recordedRule === !replayedRule
        ? undefined
        : uncertainty.explainDifference(plan, entry, store.scope, recordedRule, replayedRule))
    );
  }

  /** A verdict can be certain although a rule in `warn` mode read a value that the record lacks. */
  omitUncertainWarnings({ plan }: PendingCall, entry: Entry, decision: Decision): Decision {
    if (!decision.warnings) return decision;
    const uncertainReads = this.uncertainty.listBeforeHandler(plan, entry, this.store.scope);
    const warnings = decision.warnings.filter(
      (warning) =>
        !uncertainReads.some(
          ({ rule, place }) => rule === warning.rule && (!place || place.path === warning.place?.path),
        ),
    );
    return { ...decision, warnings: warnings.length > 0 ? warnings : undefined };
  }

  /**
   * Called after a call is charged with an uncertain verdict. A charge or transition that read a missing
   * value may be wrong.
   */
  markReservationsInexact({ call, plan }: PendingCall, entry: Entry): void {
    const { scope, hasReadRedacted } = this.store;
    const uncertainReads = this.uncertainty.listBeforeHandler(plan, entry, scope);
    this.uncertainty.markInexact(
      call.agent,
      plan,
      entry.time,
      (rule) => hasReadRedacted || uncertainReads.some((uncertainRead) => uncertainRead.rule === rule),
    );
  }

  /** Marks the loop counts of the call's turn as inexact from now on. */
  markTurnInexact({ call: { turn } }: PendingCall): void {
    const { turns } = this.store.scope;
    if (turn && turns.get(turn) === "exact") turns.set(turn, "inexact");
  }
}

/**
 * The recorded inputs that a replay cannot compute: a grader's report, and the tool's own approval
 * requirement.
 */
export function readCallerInputs(
  entry: Entry,
): Pick<Entry, "quality"> & Pick<EvaluationRequest, "fault" | "needsApproval" | "cannotAsk"> {
  const { rule, reason = "", place, detail, quality, approval, verdict } = entry;
  const hookFailed =
    rule === "quality" ? !quality : rule === "needs_approval" && !place && detail !== undefined;
  const unapproved = rule === "needs_approval" && detail === undefined;
  return {
    quality,
    fault: rule && hookFailed ? { rule, reason } : undefined,
    needsApproval: entry.toolAsks,
    cannotAsk: unapproved && verdict === "block" && !approval,
  };
}

/** Omits what changes no verdict: `no_progress` would hash every result, and `retention` would stage every write. */
function compileForReplay(policy: Policy, mode: Policy["mode"]): Policy {
  const agents = Object.entries(policy.definition.agents).map(([name, agent]) => [
    name,
    { ...agent, loops: { ...agent.loops, no_progress: 0 } },
  ]);
  const definition = { ...policy.definition, mode, retention: undefined, agents: Object.fromEntries(agents) };
  return compilePolicy(definition, (path) => policy.locate(path));
}
