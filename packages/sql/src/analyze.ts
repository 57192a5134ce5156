import type { SqlUsage } from "@checkrein/core/internal/sql";
import { hasSqlDetails, parseSync } from "libpg-query";
import { UsageCollector } from "./usage-collector.ts";

const MAX_QUERY_BYTES = 1024 * 1024;
/** The parser's C string ends at a NUL, and a lone surrogate has no UTF-8 form, so a driver could send other text. */
const UNENCODABLE_CHARACTER = /[\0\p{Surrogate}]/u;

/** Lists everything in `query` that a policy must allow. */
export function analyzeQuery(query: string): SqlUsage[] {
  const forbid = (reason: string): SqlUsage[] => [{ kind: "forbidden", reason }];
  if (Buffer.byteLength(query) > MAX_QUERY_BYTES) return forbid("The query is larger than 1 MiB.");
  if (UNENCODABLE_CHARACTER.test(query)) return forbid("The query contains a NUL or a lone surrogate.");
  try {
    const { stmts = [] } = query.trim() ? parseSync(query) : {};
    if (stmts.length === 0) return forbid("The query has no statement.");
    return stmts.flatMap(({ stmt }) => new UsageCollector().collectUsages(stmt));
  } catch (error) {
    if (error instanceof RangeError) return forbid("The query is nested too deeply.");
    if (!hasSqlDetails(error)) throw error;
    // The parser's message quotes the query, which can contain data that is redacted.
    const position = (error.sqlDetails?.cursorPosition ?? 0) + 1;
    return forbid(`The query does not parse as PostgreSQL, at character ${position}.`);
  }
}
