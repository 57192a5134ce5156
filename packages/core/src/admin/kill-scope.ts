// A kill switch matches names exactly, so one with a misspelled name stops nothing.
import { toLoggedId } from "../audit/logged-id.ts";
import { RequestError } from "../model/errors.ts";
import type { KillScope } from "../model/state.ts";
import { hasWildcard } from "../policy/patterns.ts";
import type { Policy } from "../policy/policy.ts";
import { findNearest, quoteName } from "../util/wording.ts";
import type { AdminContext } from "./context.ts";

/** Rejects a pattern, and a declared name in another letter case. Any other unknown name may be a new one. */
export async function requireExactNames(context: AdminContext, scope: KillScope): Promise<void> {
  for (const [field, name] of Object.entries(scope) as [keyof KillScope, string][]) {
    const declared = listDeclaredNames(context.policy, field);
    const variant = declared.find((each) => each.toLowerCase() === name.trim().toLowerCase());
    if ((!variant && !hasWildcard(name)) || (await isKnownName(context, field, name))) continue;
    const fix = variant
      ? `Did you mean ${quoteName(variant)}?`
      : `It accepts no wildcard: set one for each ${field}.`;
    throw new RequestError(
      "invalid",
      `Nothing was stopped: a kill switch matches the ${field} ${quoteName(name)} exactly. ${fix}`,
    );
  }
}

/** Returns a warning if neither the policy nor the log has the switch's agent or tool. */
export async function getUnknownNameWarning(
  context: AdminContext,
  scope: KillScope,
): Promise<string | undefined> {
  const field = scope.agent === undefined ? "tool" : "agent";
  const name = scope[field];
  if (!context.policy || name === undefined || (await isKnownName(context, field, name))) return undefined;
  const suggestion = !context.isRestricted && findNearest(name, listDeclaredNames(context.policy, field));
  const fix = suggestion ? `Did you mean ${quoteName(suggestion)}?` : "Check the spelling.";
  return `The policy and the log have no ${field} named ${quoteName(name)}, and names match exactly. ${fix}`;
}

async function isKnownName(
  { store, policy }: AdminContext,
  field: keyof KillScope,
  name: string,
): Promise<boolean> {
  if (listDeclaredNames(policy, field).includes(name)) return true;
  // The switch's own `admin` event also has the name.
  for (const type of ["before", "observed", "approval"] as const)
    if ((await store.events({ type, [field]: toLoggedId(name), newest: true, limit: 1 })).length > 0)
      return true;
  return false;
}

function listDeclaredNames(policy: Policy | undefined, field: keyof KillScope): readonly string[] {
  const agents = policy?.definition.agents ?? {};
  if (field !== "tool") return field === "agent" ? Object.keys(agents) : [];
  const patterns = Object.values(agents).flatMap((agent) => Object.keys(agent.declared_tools));
  return patterns.filter((pattern) => !hasWildcard(pattern));
}
