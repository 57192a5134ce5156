import type { QualityReport, Violation } from "../model/call.ts";
import type { Source } from "../model/provenance.ts";
import type { SourceRecorder } from "../policy/provenance/check.ts";
import type { Scalar } from "../policy/provenance/selection.ts";
import type { BudgetStatus, ChargeRequest } from "../policy/rules/limits.ts";
import type { CompiledSource } from "../policy/rules/provenance.ts";
import type { RuleState } from "../policy/rules/rule-kind.ts";
import type { Transition, WorkflowStatus } from "../policy/rules/transition.ts";
import { filterOuterCalls, type InFlightCall, readInFlightCall } from "../state/in-flight-calls.ts";
import { isKilled } from "../state/kill-switch.ts";
import { addDueCharge, type DueCharge } from "../state/limits.ts";
import { findKeyTenant } from "../state/ownership.ts";
import { hasReceivedPlaceholder } from "../state/placeholders.ts";
import { SourceFinder } from "../state/provenance/source-finder.ts";
import { addDueTransition, type TransitionReservation } from "../state/workflows.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";

/** What the rules need from the request and from the call's approval. */
export interface RuleInput {
  fault?: Violation;
  quality?: QualityReport | "pending";
  needsApproval?: boolean;
  hasApproval?: boolean;
  owner?: string;
}

/** Gives the rules their view of the store, and collects what the call reserves if it runs. */
export class StoredRuleState implements RuleState {
  readonly fault: Violation | undefined;
  readonly hasApproval: boolean;
  readonly toolNeedsApproval: boolean;
  readonly charges: DueCharge[] = [];
  readonly transitions: TransitionReservation[] = [];
  /** The grader's report, if the call reached the quality gate. */
  appliedQuality: QualityReport | undefined;
  sources: SourceRecorder | undefined;
  #sourceFinder: SourceFinder | undefined;
  readonly #tx: Transaction;
  readonly #context: CallContext;
  readonly #quality: RuleInput["quality"];
  readonly #owner: string | undefined;

  constructor(
    tx: Transaction,
    context: CallContext,
    { fault, quality, needsApproval, hasApproval, owner }: RuleInput,
  ) {
    this.#tx = tx;
    this.#context = context;
    this.#quality = quality;
    this.#owner = owner;
    this.fault = fault;
    this.hasApproval = hasApproval === true;
    this.toolNeedsApproval = needsApproval === true;
  }

  findSource(value: Scalar, sources: readonly CompiledSource[]): Source | undefined {
    this.#sourceFinder ??= new SourceFinder(this.#tx, this.#context.call, this.#context.sourceKeys);
    return this.#sourceFinder.findSource(value, sources);
  }

  isKilled(): boolean {
    return isKilled(this.#tx, this.#context.call);
  }

  mayCopyPlaceholder(): boolean {
    const { call } = this.#context;
    const keyState = this.#context.readKeyRecord(this.#tx)?.state ?? "held";
    const isReplay = keyState !== "held" && !call.outerCalls;
    return !isReplay && !call.hasRedactedArgs && hasReceivedPlaceholder(this.#tx, call);
  }

  getAttemptCount(): number {
    const { turn } = this.#context;
    // An attempt that has an approval was counted when the approval was requested.
    return turn ? turn.getAttemptCount(this.#tx) + (this.hasApproval ? 0 : 1) : 0;
  }

  getRunCount(): number {
    return this.#context.turn?.getRunCount(this.#tx) ?? 0;
  }

  readQuality(): RuleInput["quality"] {
    if (this.#quality !== "pending") this.appliedQuality = this.#quality;
    return this.#quality;
  }

  reserveCharge(request: ChargeRequest): BudgetStatus {
    const prepaid = this.#readOuterCalls().flatMap((outer) => outer.charges);
    const { call, redactor } = this.#context;
    return addDueCharge(this.#tx, call, request, this.charges, prepaid, redactor);
  }

  reserveTransition(transition: Transition, key: unknown): WorkflowStatus {
    const outerCallIds = this.#readOuterCalls().map(({ id }) => id);
    return addDueTransition(
      this.#tx,
      transition,
      key,
      this.transitions,
      outerCallIds,
      this.#context.redactor,
      findKeyTenant(transition.key, this.#context.call.tenant),
    );
  }

  /** The records of this same call that outer guards have in flight on this store. */
  #readOuterCalls(): InFlightCall[] {
    const { outerCalls, tool } = this.#context.call;
    return filterOuterCalls(this.#tx, outerCalls, this.#owner).flatMap((id) => {
      const outer = readInFlightCall(this.#tx, id);
      return outer?.status === "running" && outer.tool === tool ? outer : [];
    });
  }
}
