import type { PolicyDefinition } from "@checkrein/core";

type Tool = PolicyDefinition["agents"][string]["declared_tools"][string];

/** It is not constant, and it reads every argument, as any rule might. */
const OPAQUE_CONDITION = "args == context";
const OPAQUE_NAME = "hidden";

/**
 * What a guard must know of a policy whose text its key may not read: the tools, what to redact, and which kinds
 * of rule can pause a call or need its result. The fields are listed, so a new one is omitted by default.
 */
export function createPolicyOutline(definition: PolicyDefinition): PolicyDefinition {
  const { version, mode, deny_tools, max_risk, exempt_tools } = definition;
  const agents = mapValues(definition.agents, ({ mode, every_tool, declared_tools }) => ({
    mode,
    every_tool: every_tool && createToolOutline(every_tool),
    declared_tools: mapValues(declared_tools, createToolOutline),
  }));
  const workflows = {
    [OPAQUE_NAME]: { initial: OPAQUE_NAME, transitions: { [OPAQUE_NAME]: [OPAQUE_NAME] } },
  };
  return { version, mode, deny_tools, max_risk, exempt_tools, agents, workflows };
}

function createToolOutline(tool: Tool): Tool {
  const { risk, read_only, release_on_error, redact } = tool;
  const hideCondition = (condition: unknown): string | undefined =>
    condition ? OPAQUE_CONDITION : undefined;
  return {
    risk,
    read_only,
    release_on_error,
    redact,
    require: [{ that: OPAQUE_CONDITION }],
    needs_approval: hideCondition(tool.needs_approval),
    failed_if: hideCondition(tool.failed_if),
    withhold_if: hideCondition(tool.withhold_if),
    remember: tool.remember && { as: OPAQUE_NAME, key: "tool" },
    transition: tool.transition && { workflow: OPAQUE_NAME, key: "tool", to: OPAQUE_NAME },
  };
}

function mapValues<Input, Output>(
  record: Record<string, Input>,
  mapValue: (value: Input) => Output,
): Record<string, Output> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, mapValue(value)]));
}
