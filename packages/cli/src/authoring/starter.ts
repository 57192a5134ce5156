import { findAmountArgument, formatAmountLines } from "./amounts.ts";
import { formatAgentLines, formatPolicy, type ToolLines } from "./policy-file.ts";
import { formatStarterRules, isLikelyReadOnly } from "./starter-rules.ts";
import type { DiscoveredTool } from "./tool-discovery.ts";

const NOTES = ["After each change, run `checkrein check`."];
const DECLARED = "# A tool that is not listed here is blocked.";
const EXAMPLE = [
  `${DECLARED} Replace the {} with your tools, such as:`,
  "#   look_up_order:",
  "#     read_only: true",
  "#     remember: { as: orders, key: args.order_id }",
  "#   issue_refund:",
  "#     max_amount: 1000",
  "#     needs_approval: amount > 100",
  "#     require:",
  "#       - { that: args.order_id in facts.orders, else: Look the order up first. }",
  '# To allow and record every tool, and draft a policy later with `checkrein learn`: { "*": {} }',
];

export function createStarterPolicy(file: string, agent: string, tools: readonly DiscoveredTool[]): string {
  return formatPolicy(
    file,
    NOTES,
    formatAgentLines(agent, tools.length > 0 ? [DECLARED] : EXAMPLE, tools.map(describeTool)),
  );
}

/** `read_only` relaxes other checks, so it is only suggested in a comment. */
function describeTool(tool: DiscoveredTool): ToolLines {
  const { name, description, args } = tool;
  const summary = description?.trim().split(/\n|(?<=\.)\s/, 1)[0];
  const notes = [summary, args.length > 0 && `Arguments: ${args.map(([name]) => name).join(", ")}`];
  const amount = findAmountArgument(args.flatMap(([name, isNumber]) => (isNumber ? name : [])));
  const rules: string[] = [];
  if (isLikelyReadOnly(tool)) rules.push("# read_only: true");
  else if (amount)
    rules.push(...[...formatAmountLines(amount), "max_amount: 100"].map((line) => `# ${line}`));
  rules.push(...formatStarterRules(tool));
  return { name, notes: notes.filter((note): note is string => !!note), rules };
}
