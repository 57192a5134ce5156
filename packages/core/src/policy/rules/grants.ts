import * as z from "zod";
import { type Identity, isNonBlank, type Risk, type RuleLocation } from "../../model/call.ts";
import { createMatcher, type Matcher } from "../patterns.ts";
import { exceedsRisk } from "../risk.ts";
import { name, patterns, risk } from "../schema-parts.ts";
import { type Block, createBlock, DO_NOT_RETRY } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

const SELECTORS = ["tenant", "user", "channel", "conversation"] as const;

export const grantSchema = z
  .strictObject({
    tenant: name,
    user: name,
    channel: name,
    conversation: name,
    allow_tools: patterns,
    deny_tools: patterns,
    max_risk: risk,
  })
  .partial();

export interface Grant {
  selectors: [field: (typeof SELECTORS)[number], matches: Matcher][];
  allows: Matcher;
  denies: Matcher;
  maxRisk: Risk;
  place: RuleLocation;
}

export function compileGrant(grant: z.infer<typeof grantSchema>, place: RuleLocation): Grant {
  return {
    selectors: SELECTORS.flatMap((field): Grant["selectors"] => {
      const pattern = grant[field];
      return pattern === undefined ? [] : [[field, createMatcher([pattern])]];
    }),
    allows: createMatcher(grant.allow_tools ?? []),
    denies: createMatcher(grant.deny_tools ?? []),
    maxRisk: grant.max_risk ?? "high",
    place,
  };
}

export const grants: RuleKind<{ grants: readonly Grant[] }> = {
  compile: ({ policy }) => ({ grants: policy.grants }),
  stage: "stateless",
  createCheck: ({ grants, tool }) =>
    grants.length > 0 ? (bindings) => checkGrants(grants, bindings.call, tool, bindings.risk) : undefined,
};

/** A field that the call omits matches a grant's denials and `max_risk`, and never its allowances. */
function checkGrants(
  grants: readonly Grant[],
  caller: Identity,
  tool: string,
  risk: Risk,
): Block | undefined {
  const createGrantBlock = (place?: RuleLocation): Block =>
    createBlock(tool, "grants", `This user may not use it here. ${DO_NOT_RETRY}`, place);
  let isAllowed = false;
  for (const grant of grants) {
    const mayApply = grant.selectors.every(
      ([field, matches]) => !isNonBlank(caller[field]) || matches(caller[field]),
    );
    if (!mayApply) continue;
    if (grant.denies(tool) || exceedsRisk(risk, grant.maxRisk)) return createGrantBlock(grant.place);
    isAllowed ||= grant.allows(tool) && grant.selectors.every(([field]) => isNonBlank(caller[field]));
  }
  return isAllowed ? undefined : createGrantBlock(grants[0]?.place);
}
