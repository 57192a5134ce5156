import { type SqlAnalyzer, setSqlAnalyzer } from "@checkrein/core/internal/sql";
import { loadModule } from "libpg-query";
import { analyzeQuery } from "./analyze.ts";

/** Loads PostgreSQL's parser, so that policies in this process can have `sql` rules. Call it before loading one. */
export async function enableSql(): Promise<void> {
  setSqlAnalyzer(await loadAnalyzer());
}

/** For the `checkrein` command, whose bundle has its own copy of core. Applications call `enableSql`. */
export async function loadAnalyzer(): Promise<SqlAnalyzer> {
  await loadModule();
  return Object.assign(analyzeQuery, { locateModule: () => import.meta.resolve("@checkrein/sql") });
}
