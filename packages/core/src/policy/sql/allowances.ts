// Compares what a query uses with what one `sql` rule allows.
import { REDACTED } from "../../redaction/redact.ts";
import { createMatcher, hasWildcard } from "../patterns.ts";
import type { QuoteFilter } from "../string-argument.ts";
import type { SqlName, SqlStatement, SqlUsage } from "./analyzer.ts";

type NameMatcher = (name: SqlName) => boolean;

export interface SqlAllowances {
  statements: readonly SqlStatement[];
  allowsTable: NameMatcher;
  allowsFunction: NameMatcher;
}

export function compileAllowances(rule: {
  statements: readonly SqlStatement[];
  tables?: readonly string[];
  functions?: readonly string[];
}): SqlAllowances {
  const tables = rule.tables?.map(parseName).map(createTableMatcher);
  const functions = (rule.functions ?? []).map(parseName).map(createFunctionMatcher);
  return {
    statements: rule.statements,
    allowsTable: (table) => !tables || tables.some((matches) => matches(table)),
    allowsFunction: (call) => functions.some((matches) => matches(call)),
  };
}

function parseName(entry: string): SqlName {
  const index = entry.indexOf(".");
  return index < 0 ? { name: entry } : { schema: entry.slice(0, index), name: entry.slice(index + 1) };
}

/** PostgreSQL searches `pg_catalog` first, and the name of every table there starts with `pg_`. */
function resolveTableSchema({ schema, name }: SqlName): string {
  return schema ?? (name.startsWith("pg_") ? "pg_catalog" : "public");
}

function createTableMatcher(entry: SqlName): NameMatcher {
  const matchesSchema = createMatcher([resolveTableSchema(entry)]);
  const matchesName = createMatcher([entry.name]);
  return (table) => matchesName(table.name) && matchesSchema(resolveTableSchema(table));
}

/** A call with no schema can be to a built-in function, so `public.*` does not match it. */
function createFunctionMatcher(entry: SqlName): NameMatcher {
  const matchesSchema = createMatcher(entry.schema === undefined ? ["public", "pg_catalog"] : [entry.schema]);
  const matchesName = createMatcher([entry.name]);
  const matchesUnqualified =
    entry.schema === undefined || (matchesSchema("public") && !hasWildcard(entry.name));
  return ({ schema, name }) =>
    matchesName(name) && (schema === undefined ? matchesUnqualified : matchesSchema(schema));
}

/** Returns why `usage` is not allowed, or `undefined` if it is. */
export function explainViolation(
  usage: SqlUsage,
  allowances: SqlAllowances,
  canQuote: QuoteFilter,
): string | undefined {
  if (usage.kind === "forbidden") return usage.reason;
  if (usage.kind === "statement") {
    const { statement, construct } = usage;
    if (allowances.statements.includes(statement)) return undefined;
    const subject = construct ? `${construct}, which counts as ${statement}` : `${statement} statements`;
    return `The policy does not allow ${subject}. It allows: ${allowances.statements.join(", ")}.`;
  }
  const { kind, schema, name } = usage;
  if (kind === "table" ? allowances.allowsTable(usage) : allowances.allowsFunction(usage)) return undefined;
  const fullName = schema === undefined ? name : `${schema}.${name}`;
  const quotedName = JSON.stringify(canQuote(fullName) ? fullName : REDACTED);
  return kind === "field"
    ? `The policy does not allow the field ${quotedName}, which can be a function call. Name the columns in an alias, as in "AS t(a, b)".`
    : `The policy does not allow the ${kind} ${quotedName}.`;
}
