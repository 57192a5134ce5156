// Evaluates `failed_if` and `withhold_if` on every view of a raw result.
import { BudgetError } from "../expression/budget.ts";
import { PresenceTestError } from "../expression/presence.ts";
import { type Bindings, evaluateCondition } from "../policy/bindings.ts";
import type { Clause } from "../policy/rules/rule-kind.ts";
import { LostStateError } from "../state/lost-state.ts";
import type { Json } from "../util/json.ts";
import { listSideViews, type SideView, toResultView, unwrapResult } from "./result-view.ts";

/** A clause that is true, or that cannot be decided. */
export interface ClauseMatch {
  clause: Clause;
  isUndecided: boolean;
  error?: unknown;
}

/** Unlike other errors, these never mean that a clause was written for another shape of result. */
const CONCLUSIVE_ERRORS = [PresenceTestError, BudgetError, LostStateError];

export class ResultClauses {
  readonly #result: Json | undefined;
  #view: Json | undefined;
  #sideViews: SideView[] | undefined;

  constructor(result: Json | undefined) {
    this.#result = result;
  }

  get view(): Json {
    this.#view ??= toResultView(this.#result);
    return this.#view;
  }

  /** A tool may succeed with text or a list and fail with a map, so a presence test accepts all three. */
  findFailure(clauses: readonly Clause[], bindings: Bindings): ClauseMatch | undefined {
    bindings.allowsNonMapResult = true;
    const match = this.#matchView(clauses, bindings);
    if (match) return match;
    const sideMatch = this.#matchSideViews(
      clauses,
      bindings,
      ({ isUndecided }, { value }) => !isUndecided && isStructured(value),
    );
    // Unless the view only wraps that text, it reports success, and a failure beside it leaves the outcome unknown.
    return sideMatch && !unwrapResult(this.#result) ? { ...sideMatch, isUndecided: true } : sideMatch;
  }

  findWithholding(clauses: readonly Clause[], bindings: Bindings): ClauseMatch | undefined {
    const match = this.#matchView(clauses, bindings);
    if (match) return match;
    // A rule for fields does not apply to a caption, nor to a copy of the view in another shape.
    bindings.allowsNonMapResult = true;
    return this.#matchSideViews(
      clauses,
      bindings,
      ({ isUndecided }, { value, isCovered }) => !isUndecided || (isStructured(value) && !isCovered),
    );
  }

  #matchView(clauses: readonly Clause[], bindings: Bindings): ClauseMatch | undefined {
    for (const clause of clauses) {
      let match = matchClause(clause, bindings, () => this.view);
      const unwrapped = match?.isUndecided ? unwrapResult(this.#result) : undefined;
      // A clause that names the wrapper's key would find that key absent from the text, and pass.
      if (unwrapped && !readsResultField(clause, unwrapped.wrapperKey))
        match = matchClause(clause, bindings, () => unwrapped.value);
      if (match && !bindings.willRerun()) return match;
    }
    return undefined;
  }

  #matchSideViews(
    clauses: readonly Clause[],
    bindings: Bindings,
    isSignificant: (match: ClauseMatch, sideView: SideView) => boolean,
  ): ClauseMatch | undefined {
    for (const clause of clauses) {
      this.#sideViews ??= listSideViews(this.#result);
      for (const sideView of this.#sideViews) {
        const match = matchClause(clause, bindings, () => sideView.value);
        if (!match) continue;
        const isConclusive = CONCLUSIVE_ERRORS.some((type) => match.error instanceof type);
        if (isConclusive || isSignificant(match, sideView)) return match;
      }
    }
    return undefined;
  }
}

function matchClause(clause: Clause, bindings: Bindings, readResult: () => Json): ClauseMatch | undefined {
  bindings.readResult = readResult;
  try {
    return evaluateCondition(clause.expression, bindings) ? { clause, isUndecided: false } : undefined;
  } catch (error) {
    return { clause, isUndecided: true, error };
  }
}

function isStructured(value: Json): boolean {
  return typeof value === "object" && value !== null;
}

function readsResultField({ expression }: Clause, field: string): boolean {
  return expression.paths.some(({ path }) => path[0] === "result" && path[1] === field);
}
