import * as z from "zod";
import { coversLogRedaction } from "../../redaction/log-redaction.ts";
import { compileRedaction, DETECTOR_NAMES, type Redactor, type RedactRule } from "../../redaction/redact.ts";
import { condition, expression, name } from "../schema-parts.ts";
import type { Clause, RuleKind } from "./rule-kind.ts";

const fact = z.strictObject({
  as: name.describe("Later rules read it as facts.<as>[<key>]."),
  key: expression,
  value: expression.optional().describe("What to store; the result if absent."),
});

const schema = {
  failed_if: condition.describe("Marks an error that was returned as a value."),
  withhold_if: condition.describe("Replaces the whole result with a notice."),
  redact: z
    .array(z.union([z.enum(DETECTOR_NAMES), z.strictObject({ field: name })]))
    .describe("What to replace with [redacted] in results, errors and logged arguments."),
  remember: z.union([fact, z.array(fact)]).describe("Stores the result as a fact for later rules."),
};

export interface ResultPlan {
  failedIf: Clause[];
  withholdIf: Clause[];
  redactions: RedactRule[] | undefined;
  redactor: Redactor | undefined;
  /** `redactor` removes everything that the log's own redaction would. */
  redactsForLog: boolean;
  memories: { as: string; key: Clause; value: Clause | undefined }[];
}

/** The rules on a result. `ResultChecks` in the engine applies them. */
export const resultRules: RuleKind<ResultPlan, typeof schema> = {
  schema,
  expressions: {
    failed_if: { returns: "condition", adds: "result" },
    withhold_if: { returns: "condition", adds: "result" },
    "remember.[].key": { returns: "key", adds: "result" },
    "remember.[].value": { adds: "result" },
  },
  compile({ entries }) {
    const compileConditions = (rule: "failed_if" | "withhold_if"): Clause[] =>
      entries.flatMap(({ rules, locate, compileClause }) =>
        rules[rule] ? compileClause(rules[rule], rule, locate(rule)) : [],
      );
    const redactions = entries.flatMap(({ rules }) => rules.redact ?? []);
    return {
      failedIf: compileConditions("failed_if"),
      withholdIf: compileConditions("withhold_if"),
      redactions: redactions.length > 0 ? redactions : undefined,
      redactor: redactions.length > 0 ? compileRedaction(redactions) : undefined,
      redactsForLog: coversLogRedaction(redactions),
      memories: entries.flatMap(({ rules, locate, compileClause }) =>
        [rules.remember ?? []].flat().map(({ as, key, value }) => {
          const place = locate("remember");
          return {
            as,
            key: compileClause(key, "remember", place),
            value: value === undefined ? undefined : compileClause(value, "remember", place),
          };
        }),
      ),
    };
  },
};
