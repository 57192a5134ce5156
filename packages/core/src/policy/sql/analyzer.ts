// The seam to `@checkrein/sql`, which has the parser. It imports nothing, so the command can load it at startup.

export const SQL_STATEMENTS = ["select", "insert", "update", "delete"] as const;

export type SqlStatement = (typeof SQL_STATEMENTS)[number];

export interface SqlName {
  schema?: string;
  name: string;
}

/** One thing that a query needs the policy to allow. */
export type SqlUsage =
  | { kind: "statement"; statement: SqlStatement; construct?: string }
  | ({ kind: "table" } & SqlName)
  /** All of these can call a function. Safe built-in ones are not reported. */
  | ({ kind: "function" | "operator" | "type" | "field" } & SqlName)
  /** No policy allows it. `reason` is a sentence for the model. */
  | { kind: "forbidden"; reason: string };

export interface SqlAnalyzer {
  (query: string): SqlUsage[];
  /** Returns the URL of the module that exports `loadAnalyzer`, for another process to import. */
  locateModule?(): string;
}

let analyzer: SqlAnalyzer | undefined;
let loader: (() => Promise<SqlAnalyzer>) | undefined;

export function getSqlAnalyzer(): SqlAnalyzer | undefined {
  return analyzer;
}

export function setSqlAnalyzer(value: SqlAnalyzer): void {
  analyzer = value;
}

/** `load` is called when a policy file with an `sql` rule is first loaded. */
export function setSqlAnalyzerLoader(load: () => Promise<SqlAnalyzer>): void {
  loader = load;
}

export async function loadSqlAnalyzer(): Promise<void> {
  if (!analyzer && loader) analyzer = await loader();
}
