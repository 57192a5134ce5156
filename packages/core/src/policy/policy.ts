import { LRUCache } from "lru-cache";
import type { VariableSources } from "../expression/variables.ts";
import type { RuleLocation } from "../model/call.ts";
import { type Json, sha256, toCanonicalJson } from "../util/json.ts";
import { parseDuration } from "./duration.ts";
import { formatPath } from "./loading/policy-error.ts";
import { createMatcher, hasWildcard, type Matcher } from "./patterns.ts";
import { type AgentSettings, compilePlan, type Entry, type Plan } from "./plan.ts";
import { compileGrant, type Grant } from "./rules/grants.ts";
import type { WorkflowDefinition } from "./rules/transition.ts";
import type { AgentDefinition, Mode, PolicyDefinition } from "./schema.ts";
import { toVariableSources } from "./variables.ts";

export type Path = readonly (string | number)[];
export type Locate = (path: Path) => { file?: string; line?: number } | undefined;

/** One source of a policy. `file` is absent if the text came from no file. */
export interface PolicyFile {
  file?: string;
  text: string;
}

interface AgentIndex {
  settings: AgentSettings;
  everyTool: Entry[];
  exact: Map<string, Entry>;
  /** Least specific first. */
  wildcards: { matches: Matcher; entry: Entry }[];
  /** The plans of the tools in `exact`. */
  plans: Map<string, Plan>;
}

/** A model can invent any number of names, so the plans of tools that are not declared by name are evictable. */
const MAX_OTHER_PLAN_COUNT = 10_000;

/** A valid policy. Each tool's rules are compiled once, on first use. */
export class Policy {
  /** With the members of the included files, and no `include`. */
  readonly definition: PolicyDefinition;
  /** The root file, then those that it includes. Empty for a policy that is defined in code. */
  readonly files: readonly PolicyFile[];
  /** An agent may relax it, so a call is decided by its `Plan.mode`. */
  readonly mode: Mode;
  readonly agents: readonly string[];
  readonly grants: readonly Grant[];
  readonly variables: VariableSources;
  readonly isDenied: Matcher;
  readonly isExempt: Matcher;
  readonly #locate: Locate | undefined;
  readonly #agents: Map<string, AgentIndex>;
  readonly #otherPlans = new LRUCache<string, Plan>({
    maxSize: MAX_OTHER_PLAN_COUNT,
    sizeCalculation: () => 1,
  });
  #digest: string | undefined;

  constructor(definition: PolicyDefinition, locate?: Locate, files: readonly PolicyFile[] = []) {
    this.files = files;
    this.definition = definition;
    this.#locate = locate;
    this.mode = definition.mode ?? "block";
    this.agents = Object.keys(definition.agents);
    this.variables = toVariableSources(definition.variables);
    this.grants = (definition.grants ?? []).map((grant, index) =>
      compileGrant(grant, this.locate(["grants", index])),
    );
    this.#agents = new Map(
      Object.entries(definition.agents).map(([name, agent]) => [name, indexAgent(name, agent, this.mode)]),
    );
    this.isDenied = createMatcher(definition.deny_tools ?? []);
    this.isExempt = createMatcher(definition.exempt_tools ?? []);
  }

  /** Identifies this policy in events. It covers all files; comments, layout and key order do not change it. */
  get digest(): string {
    this.#digest ??= sha256(toCanonicalJson(JSON.parse(JSON.stringify(this.definition)) as Json)).slice(
      0,
      16,
    );
    return this.#digest;
  }

  /** The default agent, if the policy has only one. */
  get soleAgent(): string | undefined {
    return this.agents.length === 1 ? this.agents[0] : undefined;
  }

  getPlan(agent: string, tool: string): Plan {
    return this.#agents.get(agent)?.plans.get(tool) ?? this.#findOrCompilePlan(agent, tool);
  }

  getWorkflow(name: string): WorkflowDefinition | undefined {
    const workflows = this.definition.workflows ?? {};
    return Object.hasOwn(workflows, name) ? workflows[name] : undefined;
  }

  locate(path: Path): RuleLocation {
    const { file, line } = this.#locate?.(path) ?? {};
    return { path: formatPath(path), ...(file && { file }), ...(line && { line }) };
  }

  #findOrCompilePlan(agent: string, tool: string): Plan {
    const cacheKey = JSON.stringify([agent, tool]);
    const cachedPlan = this.#otherPlans.get(cacheKey);
    if (cachedPlan) return cachedPlan;

    const index = this.#agents.get(agent) ?? indexAgent(agent, { declared_tools: {} }, this.mode);
    const exact = index.exact.get(tool);
    const declaring = index.wildcards.filter(({ matches }) => matches(tool)).map(({ entry }) => entry);
    if (exact) declaring.push(exact);
    // An undeclared tool runs in `warn` and `off` mode, and its result still needs `every_tool`'s checks.
    const entries = [...index.everyTool, ...declaring];
    const { settings } = index;
    const plan = compilePlan({
      policy: this,
      agent,
      tool,
      isDeclared: declaring.length > 0,
      settings,
      entries,
    });
    if (exact) index.plans.set(tool, plan);
    else this.#otherPlans.set(cacheKey, plan);
    return plan;
  }
}

function indexAgent(name: string, agent: AgentDefinition, policyMode: Mode): AgentIndex {
  const { no_progress = 2, failures = 3, repeats = 3, calls_per_turn = 100 } = agent.loops ?? {};
  const path = ["agents", name];
  const entries = Object.entries(agent.declared_tools).map(([pattern, rules]) => ({
    pattern,
    entry: { rules, path: [...path, "declared_tools", pattern], exact: !hasWildcard(pattern) },
  }));
  const getSpecificity = (pattern: string): number => pattern.replaceAll("*", "").length;
  return {
    settings: {
      mode: policyMode === "block" ? (agent.mode ?? "block") : policyMode,
      loops: { no_progress, failures, repeats, calls_per_turn },
      approvalTimeout: parseDuration(agent.approval_timeout ?? "15m"),
    },
    everyTool: agent.every_tool
      ? [{ rules: agent.every_tool, path: [...path, "every_tool"], exact: false }]
      : [],
    exact: new Map(entries.filter(({ entry }) => entry.exact).map(({ pattern, entry }) => [pattern, entry])),
    wildcards: entries
      .filter(({ entry }) => !entry.exact)
      .sort((a, b) => getSpecificity(a.pattern) - getSpecificity(b.pattern))
      .map(({ pattern, entry }) => ({ matches: createMatcher([pattern]), entry })),
    plans: new Map(),
  };
}

/** Does not validate the definition. `loadPolicy` and `definePolicy` do. */
export function compilePolicy(definition: PolicyDefinition, locate?: Locate): Policy {
  return new Policy(definition, locate);
}
