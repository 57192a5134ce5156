import Big from "big.js";
import * as z from "zod";
import type { QualityReport } from "../../model/call.ts";
import { SetupError } from "../../model/errors.ts";
import type { Grader, Proposal } from "../guard.ts";

/** A boolean, or a verdict with a score from 0 to 1 and a note for the model. A grader's report is accepted too. */
export type CheckResult =
  boolean | { passed: boolean; score?: number; note?: string; checks?: QualityReport["checks"] };

export interface QualityCheck {
  name: string;
  check(proposal: Proposal): CheckResult | Promise<CheckResult>;
  /** 1 by default. */
  weight?: number;
  /** If it fails, the proposal fails whatever its score. */
  required?: boolean;
  /** The tools that it applies to. All of them by default. */
  tools?: readonly string[];
  /** What the model is told when it fails. */
  advice?: string;
}

export interface WeightedGraderOptions {
  checks: readonly QualityCheck[];
  /** The minimum weighted score that passes, from 0 to 1. By default 1: every check in full. */
  threshold?: number;
}

const fraction = z.number().min(0).max(1);

const optionsSchema = z.strictObject({
  threshold: fraction.optional(),
  checks: z
    .array(
      z.strictObject({
        name: z.string().min(1),
        check: z.function(),
        weight: z.number().positive().optional(),
        required: z.boolean().optional(),
        tools: z.array(z.string()).min(1).optional(),
        advice: z.string().optional(),
      }),
    )
    .min(1),
});

const verdictSchema = z.object({
  passed: z.boolean(),
  score: fraction.optional(),
  note: z.string().optional(),
  checks: z.array(z.object({ passed: z.boolean(), note: z.string().optional() })).optional(),
});

/** Runs the checks together. One that throws or returns an unexpected value blocks the proposal, whatever its weight. */
export function weightedGrader(options: WeightedGraderOptions): Grader {
  const valid = optionsSchema.safeParse(options);
  if (!valid.success)
    throw new SetupError(`weightedGrader cannot use its options.\n${z.prettifyError(valid.error)}`);
  const { checks, threshold = 1 } = options;

  return async (proposal) => {
    const applicable = checks.filter(({ tools }) => tools?.includes(proposal.tool) ?? true);
    if (applicable.length === 0) return { passed: true, score: 1, checks: [] };
    const results = await Promise.all(applicable.map((check) => runCheck(check, proposal)));
    // In exact decimals, so that weights of 0.1 and 0.7 meet a threshold of 0.8.
    const possible = results.reduce((sum, { weight }) => sum.plus(weight), new Big(0));
    const earned = results.reduce(
      (sum, { weight, score }) => sum.plus(new Big(weight).times(score)),
      new Big(0),
    );
    const hasRequired = applicable.every(({ required }, index) => !required || results[index]?.passed);
    return {
      passed: hasRequired && earned.gte(possible.times(threshold)),
      score: earned.div(possible).toNumber(),
      checks: results,
    };
  };
}

async function runCheck(
  { name, check, weight = 1, advice }: QualityCheck,
  proposal: Proposal,
): Promise<QualityReport["checks"][number] & { score: number; weight: number }> {
  const returned = await check(proposal);
  const verdict = verdictSchema.safeParse(
    typeof returned === "boolean" ? { passed: returned } : returned,
  ).data;
  if (!verdict) throw new TypeError(`The check "${name}" must return true, false or { passed, score }.`);
  const { passed, score = Number(passed), checks = [] } = verdict;
  const innerNotes = checks.flatMap((inner) => (inner.passed ? [] : (inner.note ?? []))).join(" ");
  const note = verdict.note ?? (passed ? undefined : innerNotes || advice);
  return { name, passed, score, weight, ...(note && { note }) };
}
