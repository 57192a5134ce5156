import { readsCallData } from "../audit/call-redactor.ts";
import { type LoggedFields, toLoggedFields } from "../audit/events.ts";
import { BudgetError } from "../expression/budget.ts";
import type { Rule, RuleLocation, Violation } from "../model/call.ts";
import type { ExecutionStatus } from "../model/event.ts";
import type { CompletionReport, ResultResponse } from "../model/result.ts";
import { containsPlaceholder } from "../policy/rules/placeholder.ts";
import type { Clause } from "../policy/rules/rule-kind.ts";
import { createWithholding } from "../policy/violations.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { Conversation } from "../state/conversation.ts";
import { formatPolicyKey } from "../state/keys.ts";
import { markPlaceholderReceived } from "../state/placeholders.ts";
import type { SourceKeys } from "../state/provenance/keys.ts";
import { digestResultValues, storeResultDigests } from "../state/provenance/result-values.ts";
import type { Fact } from "../state/stored-facts.ts";
import type { Transaction } from "../store/store.ts";
import { RESULT_BOUNDS, toJson } from "../util/copy.ts";
import type { Json } from "../util/json.ts";
import type { CallContext } from "./call-context.ts";
import { type ClauseMatch, ResultClauses } from "./result-clauses.ts";
import { listSourceViews, toResultView } from "./result-view.ts";

type Output = Pick<CompletionReport, "result" | "error" | "extra">;

/** How the call ended after `failed_if`, and the violation that withholds its result, if any. */
export interface ResultEvaluation {
  status: ExecutionStatus;
  violation: Violation | undefined;
}

/** The variables that are equal on every use of an idempotency key. */
const KEY_BOUND_VARIABLES = new Set(["result", "args", "tool", "agent", "tenant", "user", "conversation"]);

/**
 * Applies the policy to a handler's output. The constructor does the work that grows with the output,
 * which is redaction, so that no store's lock is held meanwhile.
 */
export class ResultChecks {
  /** After redaction. */
  readonly output: Output = {};
  readonly #context: CallContext;
  readonly #report: CompletionReport;
  readonly #fault: Violation | undefined;
  readonly #clauses: ResultClauses;
  #loggedOutput: LoggedFields | undefined;
  #checkedView: Json | undefined;
  #sourceDigests: string[] | undefined;

  constructor(context: CallContext, report: CompletionReport, { recorded }: { recorded: boolean }) {
    this.#context = context;
    this.#report = report;
    this.#clauses = new ResultClauses(report.result);
    this.#fault = report.fault ?? this.#unreadable();
    if (this.#fault) return;
    try {
      const { redactor = (data: Json): Json => data } = context.plan;
      const { result, error, extra } = report;
      if (result !== undefined) this.output.result = redactor(result);
      if (error !== undefined) this.output.error = redactor(error) as string;
      if (extra !== undefined) this.output.extra = redactor(extra);
      if (recorded) this.getLoggedOutput();
    } catch {
      this.#fault = this.#couldNotCheck("invalid_result");
    }
  }

  /** The output as an event shows it. */
  getLoggedOutput(): LoggedFields {
    const { result, error } = this.output;
    this.#loggedOutput ??= toLoggedFields(
      { result, error, detail: this.#notRecorded() },
      this.#context.plan.redactsForLog,
    );
    return this.#loggedOutput;
  }

  /**
   * `partial` skips `failed_if`. `isSamePolicy` is for a stored result, which this policy has already
   * passed and redacted: only clauses that read mutable state are evaluated again.
   */
  evaluate(
    tx: Transaction,
    { partial, isSamePolicy }: { partial: boolean; isSamePolicy?: boolean },
  ): ResultEvaluation {
    const { plan, policy, paths } = this.#context;
    let status = this.#report.ending;
    let violation = this.#fault;
    const returned =
      this.#report.error === undefined && (status === "succeeded" || this.#report.result !== undefined);
    if (policy.mode === "off" || !returned) return { status, violation };

    const recordedPathCount = paths.recordedPaths?.size ?? 0;
    if (status === "succeeded" && !partial && plan.failedIf[0]) {
      const failure: ClauseMatch | undefined = this.#report.unreadable
        ? { clause: plan.failedIf[0], isUndecided: true }
        : this.#clauses.findFailure(plan.failedIf, this.#context.createBindings(tx));
      if (failure) status = failure.isUndecided ? "unknown" : "failed";
      if (failure?.isUndecided)
        violation ??= this.#couldNotCheck("failed_if", failure.clause.place, failure.error);
    }
    violation ??= this.#checkWithholding(
      tx,
      isSamePolicy ? plan.withholdIf.filter(readsMutableState) : plan.withholdIf,
    );
    // Paths from the raw result must not reach the log if the result itself does not.
    if (violation || plan.redactor) paths.truncateRecord(recordedPathCount);
    return { status, violation };
  }

  #checkWithholding(tx: Transaction, clauses: readonly Clause[]): Violation | undefined {
    const match =
      clauses.length > 0 && this.#clauses.findWithholding(clauses, this.#context.createBindings(tx));
    if (!match) return undefined;
    const { place } = match.clause;
    return match.isUndecided
      ? this.#couldNotCheck("withhold_if", place, match.error)
      : createWithholding(
          this.#context.plan.tool,
          "withhold_if",
          "The policy does not let it be shown.",
          place,
        );
  }

  /** Also records that the caller receives a redaction placeholder, if it does. */
  createResponse(
    tx: Transaction,
    { status, violation }: ResultEvaluation,
    guidance?: string,
  ): ResultResponse {
    const { call, redactor } = this.#context;
    const { result, error, extra } = this.output;
    const raw = this.#report;
    const isRedacted = raw.redacted || result !== raw.result || error !== raw.error || extra !== raw.extra;
    if ((isRedacted && !violation) || containsPlaceholder(guidance)) markPlaceholderReceived(tx, call);
    if (!violation) return { verdict: "allow", ending: status, result, error, extra, guidance };
    const { rule, reason, place } = violation;
    // A custom check's reason may quote the result.
    return { verdict: "withhold", rule, reason: redactor?.redactText(reason) ?? reason, place, guidance };
  }

  /** Stores all of the tool's facts, or none and a violation. */
  storeFacts(tx: Transaction): Violation | undefined {
    const { plan, call, redactor } = this.#context;
    if (plan.memories.length === 0) return undefined;
    const bindings = this.#context.createBindings(tx);
    bindings.readResult = () => this.#getCheckedView();
    // The result is redacted already, so the tool's rules apply only to what a clause takes from the call.
    const redact = (data: Json, clause: Clause | undefined): Json =>
      redactForLog(
        redactor && clause && readsCallData(clause.expression) ? redactor.redactScalars(data) : data,
      );
    const facts: [name: string, fact: Fact, redacted: Fact][] = [];
    for (const { as, key, value } of plan.memories) {
      try {
        const id = formatPolicyKey(key.expression.evaluate(bindings));
        const data =
          toJson(value ? value.expression.evaluate(bindings) : bindings.result, RESULT_BOUNDS) ?? null;
        facts.push([
          as,
          { key: id, value: data },
          { key: redact(id, key) as string, value: redact(data, value) },
        ]);
      } catch (error) {
        return this.#couldNotCheck("remember", key.place, error);
      }
    }
    const conversation = new Conversation(tx, call);
    for (const fact of facts) conversation.remember(...fact);
    return undefined;
  }

  /** Digests the values that `provenance` trusts. The cost grows with the result, so call it before a transaction. */
  prepareSources(): void {
    const { plan, call } = this.#context;
    const { result, error } = this.output;
    if (plan.resultSources.length === 0 || plan.mode === "off" || result === undefined || error !== undefined)
      return;
    const keys = this.#context.sourceKeys;
    if (!keys) return;
    const views = listSourceViews(result, this.#getCheckedView());
    this.#sourceDigests = digestResultValues(keys, plan.resultSources, views, call.args);
  }

  storeSources(tx: Transaction): void {
    if (this.#sourceDigests)
      storeResultDigests(tx, this.#context.sourceKeys as SourceKeys, this.#sourceDigests);
  }

  /** The view of the redacted result. */
  #getCheckedView(): Json {
    const isUnchanged = this.output.result === this.#report.result;
    this.#checkedView ??= isUnchanged ? this.#clauses.view : toResultView(this.output.result);
    return this.#checkedView;
  }

  #unreadable(): Violation | undefined {
    const { unreadable } = this.#report;
    if (unreadable === undefined) return undefined;
    const { plan, policy } = this.#context;
    const rules =
      policy.mode === "off" ? 0 : plan.failedIf.length + plan.withholdIf.length + plan.memories.length;
    if (rules === 0 && !plan.redactor) return undefined;
    return createWithholding(plan.tool, "invalid_result", `It cannot be checked: ${unreadable}.`);
  }

  #notRecorded(): string | undefined {
    return this.#report.unreadable && `The result is not recorded: ${this.#report.unreadable}.`;
  }

  /** The error is left out even of the log, since it may quote the raw result. */
  #couldNotCheck(rule: Rule, place?: RuleLocation, error?: unknown): Violation {
    const limit = error instanceof BudgetError ? " It passed its work budget." : "";
    return createWithholding(
      this.#context.plan.tool,
      rule,
      `A rule (${rule}) could not be checked against it.${limit}`,
      place,
    );
  }
}

function readsMutableState({ expression }: Clause): boolean {
  return [...expression.variables].some((name) => !KEY_BOUND_VARIABLES.has(name));
}
