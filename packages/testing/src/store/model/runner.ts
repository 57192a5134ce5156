// Runs each step of a scenario on a real guard and on the reference model, and compares the two.

import { type Admin, createAdmin, createGuard, type Guard, type Outcome, type Permit } from "@checkrein/core";
import { runPermitted } from "@checkrein/core/adapter";
import type { Store } from "@checkrein/core/store";
import { expect } from "vitest";
import type { ModelApproval } from "./approvals.ts";
import { compilePolicy } from "./policy.ts";
import { createInnerGuard, pauseAndResume } from "./preludes.ts";
import { ReferenceModel } from "./reference.ts";
import { type CallStep, PHONE_USER, type Scenario, type Step } from "./scenarios.ts";
import {
  type Answer,
  type Caller,
  type HandlerBehavior,
  type HandlerPrelude,
  MINUTE,
  type ModelCall,
  type ModelOutcome,
  type ModelPolicy,
} from "./types.ts";

const by = "operator";
const FILLER = "x".repeat(3000);
const ERRORS: Partial<Record<HandlerBehavior, Error>> = {
  throws: new Error("It failed."),
  aborts: new DOMException("Aborted.", "AbortError"),
};

export interface RunnerOptions {
  /** Two connections to one store, one for each guard. */
  stores: [Store, Store];
  /** Writing this much makes the store evict all that it may. 0 for a store that never evicts. */
  evictionBytes: number;
  /** Collects the rules and situations that the scenarios reached. */
  coverage: Set<string | undefined>;
}

export class ScenarioRunner {
  readonly #model = new ReferenceModel();
  readonly #now = (): number => this.#model.now;
  readonly #options: RunnerOptions;
  readonly #scenario: Scenario;
  readonly #policies: Scenario["policies"];
  readonly #guards = new Map<ModelPolicy, Guard>();
  readonly #innerGuards = new Map<ModelPolicy, Guard>();
  /** It has no policy. */
  readonly #admin: Admin;
  readonly #calls: ModelCall[] = [];
  #guardIndex: 0 | 1 = 0;
  #caller: Caller = { user: PHONE_USER, conversation: "c1", channel: "slack" };
  #turnCount = 0;

  constructor(scenario: Scenario, options: RunnerOptions) {
    this.#scenario = scenario;
    this.#policies = [...scenario.policies];
    this.#options = options;
    this.#admin = createAdmin({ store: options.stores[0], now: this.#now });
  }

  async runScenario(): Promise<void> {
    const { steps, clockError } = this.#scenario;
    for (const [index, step] of steps.entries()) {
      this.#model.clockError = index === clockError.stepIndex ? clockError.minutes * MINUTE : 0;
      await this.#runStep(step);
    }
    this.#model.clockError = 0;
    await this.#compareFinalState();
  }

  async #runStep(step: Step): Promise<unknown> {
    const model = this.#model;
    switch (step.kind) {
      case "call":
        return this.#runCallStep(step);
      case "retry": {
        const approval = step.isApproval ? model.approvals.at(-1 - step.offset) : undefined;
        const call = approval?.call ?? this.#calls.at(-1 - step.offset);
        return call && this.#compareCall(call, step.behavior, approval);
      }
      case "answer": {
        const approval = model.approvals.at(-1 - step.offset);
        return approval && this.#compareAnswer(approval, step.answer);
      }
      case "turn":
        this.#caller = step.caller;
        return this.#turnCount++;
      case "switchGuard":
        this.#guardIndex = this.#guardIndex === 0 ? 1 : 0;
        return;
      case "policy":
        this.#policies[this.#guardIndex] = { ...step.policy };
        return;
      case "mode":
        this.#policies[this.#guardIndex] = { ...this.#policies[this.#guardIndex], mode: step.mode };
        return;
      case "wait":
        model.trueTime += step.minutes * MINUTE;
        return;
      case "settle":
        for (const { id } of await this.#admin.unsettled())
          await this.#admin.settle(id, { done: step.done, by });
        return model.settleAll(step.done);
      case "kill":
        return this.#toggleKillSwitch(step);
      case "prune":
        return this.#prune(model.now - step.minutesAgo * MINUTE);
      case "evict":
        return this.#evict();
    }
  }

  async #runCallStep({ tool, args, key, behavior, prelude, answer, repeatCount }: CallStep): Promise<void> {
    const keyField = key === "resume" ? { resumeKey: `r${this.#calls.length}` } : { idempotencyKey: key };
    const call = { ...this.#caller, turn: "", tool, args, ...keyField };
    this.#calls.push(call);
    for (let count = 0; count < repeatCount; count++) {
      const approval = await this.#compareCall(call, behavior, undefined, prelude);
      if (!approval || answer === undefined) continue;
      await this.#compareAnswer(approval, answer);
      await this.#compareCall(call, behavior, approval, prelude);
    }
  }

  /** Returns the approval that the call is waiting for, if any. */
  async #compareCall(
    original: ModelCall,
    behavior: HandlerBehavior,
    approval?: ModelApproval,
    prelude?: HandlerPrelude,
  ): Promise<ModelApproval | undefined> {
    const call = { ...original, args: { ...original.args }, turn: `turn-${this.#turnCount}` };
    const policy = this.#policies[this.#guardIndex];
    const guard = this.#getGuard(policy);
    // A keyed call finds its approval through its key.
    const namedApproval = call.idempotencyKey || call.resumeKey ? undefined : approval;
    const prediction = this.#model.predictCall(policy, call, behavior, namedApproval);

    const decision = await guard.preCheck<ModelCall["args"]>(call, { approval: namedApproval?.id });
    let actual: ModelOutcome = { verdict: decision.verdict };
    if (decision.verdict === "block") actual.rule = decision.rule;
    else if (decision.verdict === "replay")
      actual = { ...summarizeOutcome(decision.outcome), isReplay: true };
    else if (decision.verdict === "allow") {
      const outcome = await this.#runHandler(decision, call, behavior, prelude);
      actual = { ...summarizeOutcome(outcome), ranWith: decision.args };
    } else if (prediction.approval) {
      prediction.approval.id ||= decision.id;
      expect(decision.id).toBe(prediction.approval.id);
    }
    expect(actual, JSON.stringify(call)).toEqual(prediction.outcome);

    const { rule, isReplay, hasGuidance, ranWith } = actual;
    const isEdited = ranWith && ranWith.amount !== call.args.amount;
    for (const label of [
      rule,
      isReplay && "replayed",
      hasGuidance && "guidance",
      isEdited ? "edited" : undefined,
    ]) {
      this.#options.coverage.add(label);
    }
    return prediction.approval;
  }

  async #runHandler(
    permit: Permit<ModelCall["args"]>,
    call: ModelCall,
    behavior: HandlerBehavior,
    prelude: HandlerPrelude | undefined,
  ): Promise<Outcome> {
    const policy = this.#policies[this.#guardIndex];
    const guard = this.#getGuard(policy);
    const { labels, read_only } = policy.tools[call.tool] ?? {};
    const error = ERRORS[behavior];
    const completion = error ? { error } : { result: behavior };
    // Both preludes evaluate the rules again, by when the call has set its own labels.
    if (policy.mode === "off" || labels || !prelude) return guard.postCheck(permit, completion);

    if (prelude === "pauses") {
      if (!call.resumeKey || read_only) return guard.postCheck(permit, completion);
      this.#options.coverage.add(prelude);
      const outcome = await guard.postCheck(await pauseAndResume(guard, permit, call), completion);
      // A resume does not repeat its call's warning.
      return { rule: permit.rule, ...outcome } as Outcome;
    }
    this.#options.coverage.add(prelude);
    const store = this.#options.stores[this.#guardIndex];
    const innerGuard = this.#innerGuards.get(policy) ?? createInnerGuard(policy, store, this.#now);
    this.#innerGuards.set(policy, innerGuard);
    let innerOutcome: Outcome | undefined;
    const outcome = await runPermitted(guard, permit, async () => {
      innerOutcome = await innerGuard.run({ tool: call.tool, args: permit.args }, () => "ok");
      return completion;
    });
    expect(innerOutcome).toMatchObject({ verdict: "allow", result: "ok" });
    return outcome;
  }

  async #compareAnswer(approval: ModelApproval, answer: Answer): Promise<void> {
    const args = typeof answer === "number" ? { ...approval.call.args, amount: answer } : undefined;
    const response =
      answer === "reject"
        ? this.#admin.reject(approval.id, { by })
        : this.#admin.approve(approval.id, { by, args, skipEditCheck: true });
    if (approval.answer(answer, this.#model.now)) await response;
    else
      await expect(response).rejects.toMatchObject({ code: approval.isRemoved ? "not_found" : "conflict" });
  }

  async #toggleKillSwitch({ scope, isInterrupted, isResumed }: Step & { kind: "kill" }): Promise<void> {
    if (!this.#model.toggleKillSwitch(scope)) return this.#admin.resume({ ...scope, by });
    if (isInterrupted) {
      const [store] = this.#options.stores;
      const failingStore = {
        transact: store.transact.bind(store),
        events: store.events.bind(store),
        list: () => Promise.reject(new Error("interrupted")),
      };
      const admin = createAdmin({ store: failingStore as unknown as Store, now: this.#now });
      await expect(admin.kill({ ...scope, by })).rejects.toThrow("interrupted");
    } else await this.#admin.kill({ ...scope, by });
    if (isResumed) await this.#toggleKillSwitch({ kind: "kill", scope, isInterrupted, isResumed });
  }

  async #prune(before: number): Promise<void> {
    await this.#admin.prune({ before, by });
    this.#model.prune(before);
    // Pruning ends the turns that have been idle since `before`.
    this.#turnCount++;
    await this.#findRemovedApprovals();
  }

  async #evict(): Promise<void> {
    const { stores, evictionBytes } = this.#options;
    if (evictionBytes === 0) return;
    await stores[0].transact((tx) => {
      for (let index = 0; index * FILLER.length < evictionBytes; index++)
        tx.set(`filler:${index}`, FILLER, "until-pruned");
    }, this.#model.now);
    this.#model.evict();
    await this.#findRemovedApprovals();
  }

  /** A store may remove any closed approval, and no open one. */
  async #findRemovedApprovals(): Promise<void> {
    for (const approval of this.#model.approvals) {
      if (approval.isRemoved || (await this.#admin.approval(approval.id))) continue;
      expect(approval.getStatus(this.#model.now)).toBe("closed");
      approval.isRemoved = true;
      this.#options.coverage.add("removed approval");
    }
  }

  async #compareFinalState(): Promise<void> {
    const model = this.#model;
    const actualBudgets = (await this.#admin.budgets()).map(({ limit, by, used }) => [
      [limit, by].join(),
      used,
    ]);
    const expectedBudgets = [...model.totals].map(([name, total]) => [
      name,
      String(total.getUsedTenths(model.now) / 10),
    ]);
    expect(Object.fromEntries(actualBudgets)).toEqual(
      Object.fromEntries(expectedBudgets.filter(([, used]) => used !== "0")),
    );
    for (const id of [1, 2]) {
      expect((await this.#admin.workflow("order", id)).state ?? "open").toBe(model.getWorkflowState(id));
    }
    expect(await this.#admin.verify()).toMatchObject({ ok: true });
  }

  #getGuard(modelPolicy: ModelPolicy): Guard {
    const store = this.#options.stores[this.#guardIndex];
    const guard =
      this.#guards.get(modelPolicy) ??
      // `onEvent` wraps each transaction, so one of the two guards has it.
      createGuard({
        policy: compilePolicy(modelPolicy),
        agent: "clerk",
        store,
        now: this.#now,
        onEvent: this.#guardIndex ? () => {} : undefined,
      });
    this.#guards.set(modelPolicy, guard);
    return guard;
  }
}

function summarizeOutcome({ verdict, rule, guidance }: Outcome): ModelOutcome {
  return { verdict, rule, hasGuidance: guidance ? true : undefined };
}
