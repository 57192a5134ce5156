import type { Expression } from "../expression/expression.ts";
import type { Rule, RuleLocation } from "../model/call.ts";
import type { Plan } from "./plan.ts";

/** One value that one rule reads, with everything inside it. */
export interface Read {
  rule: Rule;
  place: RuleLocation;
  /** It starts with a variable's name. `amount` is replaced by the values that it is computed from. */
  path: readonly string[];
  /** The rule tests whether the value is present. */
  guarded: boolean;
}

/** All that a tool's rules can read, as far as their form shows it. */
export function listReads(plan: Plan): Read[] {
  const amount = plan.amount?.reads ?? [["args", "amount"]];
  const isGuarded = ({ paths }: Expression, path: readonly string[]): boolean =>
    paths.some((tested) => tested.guarded && path.every((step, i) => step === tested.path[i]));
  return [
    ...plan.caps.flatMap(({ place }) =>
      amount.map((path): Read => ({ rule: "max_amount", place, path, guarded: false })),
    ),
    ...plan.provenance.map(
      ({ selector, place }): Read => ({
        rule: "provenance",
        place,
        path: ["args", ...truncateAtWildcard(selector)],
        guarded: false,
      }),
    ),
    ...plan.clauses.flatMap(({ expression, rule, place }) =>
      expression.reads
        .flatMap((path) => (path[0] === "amount" ? amount : [path]))
        .map((path) => ({ rule, place, path, guarded: isGuarded(expression, path) })),
    ),
  ];
}

function truncateAtWildcard(path: readonly string[]): readonly string[] {
  return path.includes("*") ? path.slice(0, path.indexOf("*")) : path;
}
