// What `@checkrein/sql` and the command need to supply the parser of the `sql` rule.
export {
  getSqlAnalyzer,
  type SqlAnalyzer,
  type SqlName,
  type SqlStatement,
  type SqlUsage,
  setSqlAnalyzer,
  setSqlAnalyzerLoader,
} from "../policy/sql/analyzer.ts";
