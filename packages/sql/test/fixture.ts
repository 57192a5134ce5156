import { definePolicy, evaluate } from "@checkrein/core";

export const createPolicy = (rule = {}, rules = {}) =>
  definePolicy({
    version: 1,
    agents: { analyst: { declared_tools: { run_query: { sql: { argument: "query", ...rule }, ...rules } } } },
  });

export function createEvaluator(rule) {
  const policy = createPolicy(rule);
  return (query) => evaluate(policy, { tool: "run_query", args: { query } });
}
