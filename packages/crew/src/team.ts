import { type Guard, type Identity, SetupError } from "@checkrein/core";
import { requireAcknowledged } from "@checkrein/core/adapter";
import { IDENTITY_FIELDS, requireKnownOptions } from "@checkrein/core/internal";
import {
  getTools,
  interceptUnknownTools,
  isBlockTaskTool,
  setTools,
  verifyAgent,
  verifyTeam,
} from "./compat.ts";
import { getTaskIdentity } from "./identity.ts";
import type { Agent, CrewTool, Team } from "./kaiban.ts";
import { governTools, recordUnknownCall } from "./tools.ts";

/** The identity of the team's calls. An enclosing `guard.turn` takes precedence. */
export interface TeamOptions extends Identity {
  /** Maps each role that has tools to an agent in the policy. By default, a role is the name of its agent. */
  roles?: Readonly<Record<string, string>>;
  /** Names of workflow-driven agents whose steps you accept are unchecked. Any other is a `SetupError`. */
  acknowledge?: readonly string[];
}

/** Governs the tools of each of the team's agents by its role. It mutates the agents, and returns the team. */
export function governTeam<Crew extends Team>(team: Crew, guard: Guard, options: TeamOptions = {}): Crew {
  if (typeof team?.getStore !== "function")
    throw new SetupError("The first argument must be a KaibanJS team.");
  requireKnownOptions("governTeam", options, [...IDENTITY_FIELDS, "roles", "acknowledge"]);
  verifyTeam(team);
  const { roles, acknowledge, ...identity } = options;
  const { agents, tasks } = team.getStore().getState();

  const governMemberTools = (member: Agent): CrewTool[] => {
    const { name, role, type } = member;
    verifyAgent(member);
    if (type === "WorkflowDrivenAgent") {
      const problem =
        "runs a workflow, whose steps are not tools and are not checked. Wrap them with guard.harness.";
      requireAcknowledged(name, `${name} ${problem}`, acknowledge);
    }
    return getTools(member).flatMap((tool) => {
      if (isBlockTaskTool(tool, member)) return tool;
      return governTools([tool], guard, { ...identity, agent: resolveAgent(role, roles), team });
    });
  };

  // A task can name an agent that the team does not list. No agent is mutated until all have been validated.
  const members = new Set([...agents, ...tasks.map(({ agent }) => agent)]);
  const toolsByMember = new Map([...members].map((member) => [member, governMemberTools(member)]));
  for (const [member, tools] of toolsByMember) {
    setTools(member, tools);
    interceptUnknownTools(member, (task, name, input) =>
      recordUnknownCall(tools, { name, input }, getTaskIdentity(team, task)),
    );
  }
  return team;
}

function resolveAgent(role: string, roles: TeamOptions["roles"]): string {
  const agent = roles ? Object.hasOwn(roles, role) && roles[role] : role;
  if (agent) return agent;
  const knownRoles = Object.keys(roles ?? {}).join(", ") || "none";
  throw new SetupError(
    `The role "${role}" has tools, and no agent in \`roles\`, which lists: ${knownRoles}.`,
  );
}
