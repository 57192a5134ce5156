import type { KillScope } from "@checkrein/core";
import type { OptionSpecs, OptionValues } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable } from "../runtime/output.ts";

export const scopeOptions = {
  agent: { value: "NAME", help: "one agent's calls" },
  user: { value: "ID", help: "one user's calls" },
  tool: { value: "NAME", help: "calls of one tool" },
  tenant: { value: "ID", help: "one tenant's calls, alone or with --agent, --user or --tool" },
  all: { help: "every call" },
} as const satisfies OptionSpecs;

export function readScope({ tenant, agent, user, tool, all }: OptionValues<typeof scopeOptions>): KillScope {
  const selectorCount = [agent, user, tool, all].filter(Boolean).length;
  const isValid = tenant === undefined ? selectorCount === 1 : selectorCount <= 1 && !all;
  if (isValid) return { tenant, agent, user, tool };
  throw new UsageError(
    "Name one switch, with --agent, --user, --tool or --all. --tenant goes alone, or with one of the first three. `checkrein kill --list` shows those that are on.",
  );
}

export function formatScope(scope: KillScope): string {
  const fields = (["agent", "user", "tool", "tenant"] as const).filter((field) => scope[field] !== undefined);
  return (
    fields.map((field) => `${field} ${escapeUnprintable(JSON.stringify(scope[field]))}`).join(" in ") ||
    "everything"
  );
}
