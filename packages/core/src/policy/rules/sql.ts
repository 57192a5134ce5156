import * as z from "zod";
import type { Redactor } from "../../redaction/redact.ts";
import type { Bindings } from "../bindings.ts";
import { type DefinitionNode, selectNodes, selectTools } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import { createRulesCheck, type RuleOptions, ruleOptionsSchema } from "../rule-mode.ts";
import { compileAllowances, explainViolation, type SqlAllowances } from "../sql/allowances.ts";
import { getSqlAnalyzer, loadSqlAnalyzer, SQL_STATEMENTS } from "../sql/analyzer.ts";
import {
  analyzeArgument,
  argumentPath,
  compileArgument,
  createQuoteFilter,
  type StringArgument,
} from "../string-argument.ts";
import { type Block, createBlock, createEvaluationBlock } from "../violations.ts";
import type { Clause, RuleKind } from "./rule-kind.ts";

const names = z.array(
  z.string().regex(/^[^.]+(?:\.[^.]+)?$/, "a name has at most one dot, as in orders or reporting.daily"),
);

const schema = {
  sql: z
    .strictObject({
      ...ruleOptionsSchema,
      argument: argumentPath.describe("The argument that contains the query."),
      statements: z.array(z.enum(SQL_STATEMENTS)).min(1).optional().describe("select if absent."),
      tables: names.optional().describe("Any table if absent. A name with no schema is in public."),
      functions: names.optional().describe("Allowed beside the built-in functions that have no side effect."),
    })
    .describe("Parses an argument with PostgreSQL's parser. It requires @checkrein/sql."),
};

export interface SqlRule extends SqlAllowances, RuleOptions, Pick<Clause, "place"> {
  argument: StringArgument;
}

export const sql: RuleKind<{ sql: SqlRule[]; redactor?: Redactor }, typeof schema> = {
  schema,
  validate: requireAnalyzer,
  // A gateway's client compiles the policy too, and needs no parser.
  compile: ({ entries }) => ({
    sql: entries.flatMap((entry) => {
      if (!entry.rules.sql) return [];
      const { name, mode, argument, statements = ["select"], tables, functions } = entry.rules.sql;
      const place = entry.locate("sql");
      return {
        name,
        mode,
        place,
        argument: compileArgument(entry, argument, "sql", place),
        ...compileAllowances({ statements, tables, functions }),
      };
    }),
  }),
  stage: "stateless",
  createCheck: ({ tool, sql: rules, redactor }) =>
    createRulesCheck(rules, (rule, bindings) => findViolation(tool, rule, bindings, redactor)),
};

function findViolation(
  tool: string,
  rule: SqlRule,
  bindings: Bindings,
  redactor: Redactor | undefined,
): Block | undefined {
  try {
    const canQuote = createQuoteFilter(rule.argument, bindings, redactor);
    const analyzeQuery = getSqlAnalyzer();
    if (!analyzeQuery) throw new Error("@checkrein/sql is not enabled in this process.");
    for (const usage of analyzeArgument(rule.argument, bindings, analyzeQuery)) {
      const explanation = explainViolation(usage, rule, canQuote);
      if (explanation) return createBlock(tool, "sql", explanation, rule.place);
    }
    return undefined;
  } catch (error) {
    return createEvaluationBlock(tool, "sql", error, rule.place, { source: "call" });
  }
}

function selectSqlRules(definition: DefinitionNode): readonly DefinitionNode[] {
  return selectNodes(selectTools(selectNodes([definition], "agents.*")), "sql");
}

export async function loadSqlAnalyzerIfUsed(definition: unknown): Promise<void> {
  if (selectSqlRules({ value: definition, path: [] }).length > 0) await loadSqlAnalyzer();
}

function requireAnalyzer(definition: DefinitionNode): Problem[] {
  if (getSqlAnalyzer()) return [];
  return selectSqlRules(definition).map(({ path }) => ({
    path,
    message: "The sql rule needs PostgreSQL's parser, which is not enabled.",
    fix: "Install @checkrein/sql, and call its `await enableSql()` before the policy is loaded.",
  }));
}
