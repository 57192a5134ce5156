import type { Expression } from "../expression/expression.ts";
import type { EvaluationSettings, PathResolver } from "../expression/frame.ts";
import type { Risk } from "../model/call.ts";
import { type Call, isNonBlank } from "../model/call.ts";
import type { ValueReader } from "./decision-values.ts";
import { findDataSource } from "./disclosure.ts";
import type { WarningCollector } from "./rule-mode.ts";
import type { Clause, Quantity } from "./rules/rule-kind.ts";
import { MissingValueError } from "./violations.ts";

/** What a rule can know beyond the call. Each is read only if a rule asks for it. */
export interface StateProvider {
  now(): number;
  facts(): unknown;
  labels(): readonly string[];
  /** As in `Transaction`. */
  willRerun?(): boolean;
}

/** The variables of a policy's expressions. One that is missing throws, and so blocks the call. */
export class Bindings implements EvaluationSettings {
  /** Set after the handler has run. */
  readResult: (() => unknown) | undefined = undefined;
  approver: { id: string; roles: readonly string[] } | undefined = undefined;
  resolvePath: PathResolver | undefined = undefined;
  allowsNonMapResult = false;
  /** Absent until a rule warns, unless every rule is in `warn` mode. */
  warnings: WarningCollector | undefined = undefined;
  /** Absent where no decision is recorded, so that no values are read. */
  valueReader: ValueReader | undefined = undefined;
  /** An earlier rule's request for approval. `needs_approval` makes it, so that any block comes first. */
  approvalRequest: Clause | undefined = undefined;
  readonly risk: Risk;
  readonly call: Call;
  /** `args.amount` if absent. */
  readonly amountExpression: Expression | undefined;
  readonly #state: StateProvider;

  constructor(call: Call, risk: Risk, amount: Expression | undefined, state: StateProvider) {
    this.risk = risk;
    this.call = call;
    this.amountExpression = amount;
    this.#state = state;
  }

  /** The same facts and labels, for other arguments or another context. */
  deriveForCall(call: Call): Bindings {
    return new Bindings(call, this.risk, this.amountExpression, this.#state);
  }

  /** The request keeps its first clause, and the explanation of every rule. */
  requestApproval(clause: Clause, explanation: string): void {
    const first = this.approvalRequest;
    this.approvalRequest = first
      ? { ...first, explanation: `${first.explanation} ${explanation}` }
      : { ...clause, explanation };
  }

  /** True if the store will discard this evaluation, which then serves only to find the entries to fetch. */
  willRerun(): boolean {
    return this.#state.willRerun?.() ?? false;
  }

  get args(): unknown {
    return this.call.args;
  }
  get amount(): number {
    const amount = this.amountExpression
      ? this.amountExpression.evaluate(this)
      : (this.call.args as { amount?: unknown }).amount;
    if (typeof amount === "number" && Number.isFinite(amount)) return amount;
    const expression = this.amountExpression;
    if (expression && findDataSource([{ expression }], this) !== "call")
      throw new TypeError(`The expression did not give a number: ${expression.source}`);
    throw new MissingValueError("The amount is missing or is not a number. Give it as a plain number.");
  }
  get tool(): string {
    return this.call.tool;
  }
  get agent(): string {
    return requireIdentityField(this.call.agent, "agent");
  }
  get tenant(): string {
    return requireIdentityField(this.call.tenant, "tenant");
  }
  get user(): string {
    return requireIdentityField(this.call.user, "user");
  }
  get channel(): string {
    return requireIdentityField(this.call.channel, "channel");
  }
  get conversation(): string {
    return requireIdentityField(this.call.conversation, "conversation");
  }
  get input(): string {
    return requireIdentityField(this.call.input, "input");
  }
  get context(): unknown {
    return this.call.context ?? {};
  }
  get facts(): unknown {
    return this.#state.facts();
  }
  get labels(): readonly string[] {
    return this.#state.labels();
  }
  get now(): Date {
    return new Date(this.#state.now());
  }
  get result(): unknown {
    return this.readResult?.();
  }
}

export function requireIdentityField(value: string | undefined, name: string): string {
  if (isNonBlank(value)) return value;
  throw new MissingValueError(
    `A rule needs the ${name}, and the application gave none. Tell the user that it failed.`,
  );
}

export function evaluateCondition(expression: Expression, bindings: Bindings): boolean {
  const value = expression.evaluate(bindings);
  if (typeof value === "boolean") return value;
  throw new TypeError(`The condition gave ${typeof value} and not true or false: ${expression.source}`);
}

export function evaluateQuantity(quantity: Quantity, bindings: Bindings): number {
  if (typeof quantity === "number") return quantity;
  const value = quantity.expression.evaluate(bindings);
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new TypeError(`The expression did not give a number: ${quantity.expression.source}`);
}
