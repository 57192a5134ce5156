// An independent, simple implementation of a policy's meaning, to compare the guard with. It shares no code
// with the guard.

import type { KillScope } from "@checkrein/core";
import { ModelApproval } from "./approvals.ts";
import { findStaticViolation, violatesRequirement } from "./rules.ts";
import { type Charge, ModelFacts, ModelTotal, ModelTurn, toTenths } from "./state.ts";
import {
  getSignature,
  type HandlerBehavior,
  type ModelCall,
  type ModelOutcome,
  type ModelPolicy,
  TRANSITIONS,
} from "./types.ts";

interface UsedKey {
  signature: string;
  /** Absent once it is pruned or evicted. */
  response?: { outcome: ModelOutcome; behavior: HandlerBehavior; time: number };
  isEvicted?: boolean;
}

interface Reservation {
  charges: Charge[];
  id: number;
  to: string | undefined;
}

interface DueCharge {
  total: ModelTotal;
  tenths: number;
}

export interface Prediction {
  outcome: ModelOutcome;
  /** With the verdict `ask`. */
  approval?: ModelApproval;
}

function getOrCreate<Value>(map: Map<string, Value>, keyParts: unknown[], Type: new () => Value): Value {
  const key = keyParts.join();
  if (!map.has(key)) map.set(key, new Type());
  return map.get(key) as Value;
}

const isInScope = (scope: KillScope, call: ModelCall): boolean =>
  (scope.user ?? call.user) === call.user && (scope.tool ?? call.tool) === call.tool;

export class ReferenceModel {
  trueTime = Date.UTC(2027, 0, 4);
  clockError = 0;
  readonly totals = new Map<string, ModelTotal>();
  readonly approvals: ModelApproval[] = [];
  readonly killScopes = new Set<KillScope>();
  readonly #facts = new Map<string, ModelFacts>();
  readonly #turns = new Map<string, ModelTurn>();
  readonly #keys = new Map<string, UsedKey | ModelApproval>();
  readonly #reviewedCalls = new Set<string>();
  readonly #taintedConversations = new Set<string | undefined>();
  readonly #workflowStates = new Map<number, string>();
  #unsettled: Reservation[] = [];

  get now(): number {
    return this.trueTime + this.clockError;
  }

  /** `namedApproval` is the approval that a call without a key presents. */
  predictCall(
    { agentMode = "block", ...definition }: ModelPolicy,
    call: ModelCall,
    behavior: HandlerBehavior,
    namedApproval?: ModelApproval,
  ): Prediction {
    const policy = { ...definition, mode: definition.mode === "block" ? agentMode : definition.mode };
    const key = call.idempotencyKey
      ? [call.user, call.conversation, call.idempotencyKey].join()
      : (call.resumeKey ?? "");
    const keyUse = this.#keys.get(key);
    const presented = keyUse instanceof ModelApproval ? keyUse : namedApproval;
    const isMatch = presented && !presented.isRemoved && getSignature(presented.call) === getSignature(call);
    const approval = isMatch ? presented : undefined;
    const turn = this.#getTurn(call);
    const blockCall = (rule: string): Prediction => {
      if (call.idempotencyKey && presented && (approval || presented.isRemoved)) {
        this.#keys.delete(key);
        if (presented.bindsRetries(policy.mode, this.now))
          this.#reviewedCalls.add(key + getSignature(presented.call));
      }
      if (approval) approval.close();
      else turn.attemptCount++;
      return { outcome: { verdict: "block", rule } };
    };

    if ([...this.killScopes].some((scope) => isInScope(scope, call))) return blockCall("killed");
    if (presented && (!approval || approval.getStatus(this.now) === "closed"))
      return blockCall("needs_approval");
    if (keyUse && !(keyUse instanceof ModelApproval)) {
      if (!keyUse.isEvicted && keyUse.signature !== getSignature(call)) return blockCall("invalid_call");
      return { outcome: { ...predictReplay(policy, call, keyUse), isReplay: true } };
    }
    const needsNewApproval =
      policy.mode !== "block" && !approval && this.#reviewedCalls.has(key + getSignature(call));
    if (policy.mode === "off" && !approval && !needsNewApproval)
      return { outcome: { verdict: "allow", ranWith: call.args } };

    const rules = policy.tools[call.tool] ?? {};
    const edited = { ...call, args: { ...call.args, amount: approval?.editedAmount ?? call.args.amount } };
    const dueCharges: DueCharge[] = [];
    const warnings: string[] = [];
    let rule =
      policy.mode === "off"
        ? undefined
        : this.#findViolation(policy, edited, approval !== undefined, dueCharges, warnings);
    if (approval?.getStatus(this.now) === "pending")
      return rule ? blockCall(rule) : { outcome: { verdict: "ask" }, approval };
    if (rule && policy.mode === "block") return blockCall(rule);

    if (approval) approval.close();
    else turn.attemptCount++;
    if (needsNewApproval) return { outcome: { verdict: "ask" }, approval: this.#createApproval(call, key) };
    if (!rule && !approval && rules.needs_approval && call.args.amount > 0.2) {
      if (policy.mode === "block")
        return { outcome: { verdict: "ask" }, approval: this.#createApproval(call, key) };
      rule = "needs_approval";
    }

    const outcome = this.#runCall(policy, edited, behavior, dueCharges);
    if (approval?.editedAmount !== undefined) outcome.hasGuidance = true;
    if (key && (call.idempotencyKey || approval || !rules.read_only)) {
      this.#keys.set(key, { signature: getSignature(call), response: { outcome, behavior, time: this.now } });
    }
    return { outcome: { rule: rule ?? warnings[0], ...outcome, ranWith: edited.args } };
  }

  /** Returns whether the switch is now on. */
  toggleKillSwitch(scope: KillScope): boolean {
    if (this.killScopes.delete(scope)) return false;
    this.killScopes.add(scope);
    for (const approval of this.approvals) if (isInScope(scope, approval.call)) approval.close();
    return true;
  }

  settleAll(done: boolean): void {
    for (const reservation of this.#unsettled.splice(0)) this.#settle(reservation, done);
  }

  prune(before: number): void {
    for (const facts of this.#facts.values()) facts.prune(before);
    for (const used of this.#listUsedKeys())
      if ((used.response?.time ?? before) < before) used.response = undefined;
  }

  /** Loses everything that a bounded store may evict while it has capacity for pinned entries. */
  evict(): void {
    for (const state of [...this.#facts.values(), ...this.#turns.values()]) state.evict();
    for (const used of this.#listUsedKeys()) Object.assign(used, { response: undefined, isEvicted: true });
    this.#unsettled = this.#unsettled.filter(({ to }) => to);
  }

  getWorkflowState(id: number): string {
    return this.#workflowStates.get(id) ?? "open";
  }

  #listUsedKeys(): UsedKey[] {
    return [...this.#keys.values()].filter((use): use is UsedKey => !(use instanceof ModelApproval));
  }

  #createApproval(call: ModelCall, key: string): ModelApproval {
    const approval = new ModelApproval(call, this.now);
    this.approvals.push(approval);
    if (key) this.#keys.set(key, approval);
    return approval;
  }

  #findViolation(
    policy: ModelPolicy,
    call: ModelCall,
    isAttemptCounted: boolean,
    dueCharges: DueCharge[],
    warnings: string[],
  ): string | undefined {
    const { calls_per_turn, repeats } = policy.loops;
    const { transition, limits = [], require = [], polls } = policy.tools[call.tool] ?? {};
    const turn = this.#getTurn(call);
    const { id, amount } = call.args;
    let rule: string | undefined;
    if (calls_per_turn > 0 && turn.attemptCount + Number(!isAttemptCounted) > calls_per_turn)
      rule = "calls_per_turn";
    const state = {
      facts: this.#getFacts(call),
      isTainted: this.#taintedConversations.has(call.conversation),
    };
    rule ??= findStaticViolation(policy, call, state);
    if (
      violatesRequirement(
        require.filter(({ mode }) => mode === "warn"),
        call,
        state,
      )
    )
      warnings.push("require");
    const isLegal = !transition || TRANSITIONS[this.getWorkflowState(id)]?.includes(transition.to);
    if (!isLegal || (transition && this.#isReserved(id))) rule ??= "transition";
    if (rule && policy.mode === "block") return rule;

    for (const limit of limits) {
      const tenths = toTenths(limit.sum ? amount : 1);
      const by = limit.by && (limit.by === "user" ? call.user : id);
      let isViolated = tenths < 0 || (limit.by !== undefined && !by);
      if (!isViolated) {
        const total = getOrCreate(this.totals, [limit.name, by], ModelTotal);
        dueCharges.push({ total, tenths });
        isViolated = total.check(limit, this.now, this.trueTime) + tenths > toTenths(limit.max);
      }
      if (isViolated && limit.mode === "warn") warnings.push("limits");
      else if (isViolated) rule ??= "limits";
    }
    return rule ?? (repeats > 0 && !polls && turn.getRunCount(call) >= repeats ? "repeats" : undefined);
  }

  #runCall(
    policy: ModelPolicy,
    call: ModelCall,
    behavior: HandlerBehavior,
    dueCharges: DueCharge[],
  ): ModelOutcome {
    const rules = policy.tools[call.tool] ?? {};
    const isEnforced = policy.mode !== "off";
    const { id } = call.args;
    const turn = this.#getTurn(call);
    const reservation = {
      charges: dueCharges.map(({ total, tenths }) => total.addCharge(tenths, this.now)),
      id,
      to: isEnforced && !this.#isReserved(id) ? rules.transition?.to : undefined,
    };
    if (rules.labels) this.#taintedConversations.add(call.conversation);

    if (
      behavior === "throws" ||
      behavior === "aborts" ||
      (behavior === "error" && rules.failed_if && isEnforced)
    ) {
      if (rules.release_on_error && behavior !== "aborts") this.#settle(reservation, false);
      else this.#unsettled.push(reservation);
      return { verdict: "allow", hasGuidance: turn.countFailure(call, policy.loops) || undefined };
    }
    this.#settle(reservation, true);
    const isWithheld = withholdsResult(policy, call, behavior);
    const hasGuidance =
      turn.countSuccess(call, isWithheld ? undefined : behavior, rules, policy.loops) || undefined;
    if (isWithheld) return { verdict: "withhold", rule: "withhold_if" };
    if (rules.remember) this.#getFacts(call).remember(id, this.now);
    return { verdict: "allow", hasGuidance };
  }

  #settle({ charges, id, to }: Reservation, done: boolean): void {
    if (done && to) this.#workflowStates.set(id, to);
    if (!done) for (const charge of charges) charge.tenths = 0;
  }

  #isReserved(id: number): boolean {
    return this.#unsettled.some((reservation) => reservation.to && reservation.id === id);
  }

  #getTurn({ turn, user, conversation }: ModelCall): ModelTurn {
    return getOrCreate(this.#turns, [turn, user, conversation], ModelTurn);
  }

  #getFacts({ turn, user, conversation }: ModelCall): ModelFacts {
    return getOrCreate(this.#facts, [user, conversation ?? turn], ModelFacts);
  }
}

function withholdsResult(
  { mode, tools }: ModelPolicy,
  { tool }: ModelCall,
  behavior: HandlerBehavior,
): boolean {
  return mode !== "off" && tools[tool]?.withhold_if !== undefined && behavior === "secret";
}

/** A stored result is checked again, against the current policy. */
function predictReplay(policy: ModelPolicy, call: ModelCall, { response }: UsedKey): ModelOutcome {
  if (!response) return { verdict: "withhold", rule: "replay" };
  const { outcome, behavior } = response;
  if (outcome.verdict === "withhold") return outcome;
  if (policy.mode === "block" && !policy.tools[call.tool])
    return { verdict: "withhold", rule: "declared_tools" };
  return withholdsResult(policy, call, behavior)
    ? { ...outcome, verdict: "withhold", rule: "withhold_if" }
    : outcome;
}
