import { type Guard, type Identity, type Outcome, SetupError } from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  createInterceptor,
  GovernedRegistry,
  NO_SUCH_TOOL,
  requireAcknowledged,
  selectUserMessages,
  toJsonSchema,
} from "@checkrein/core/adapter";
import {
  detectNestedCall,
  emitWarning,
  getErrorMessage,
  IDENTITY_FIELDS,
  inheritIdentity,
  requireGuard,
  requireKnownOptions,
  requireToolList,
  toArguments,
} from "@checkrein/core/internal";
import { isZod3Schema, verifyTeam, verifyTool } from "./compat.ts";
import { createHandler, isStandardSchema } from "./handler.ts";
import { beginCall, type TeamCall } from "./identity.ts";
import type { CrewTool, Team } from "./kaiban.ts";
import { formatOutcome } from "./output.ts";

/** The identity of the calls. An enclosing `guard.turn` takes precedence. */
export interface GovernOptions extends Identity {
  /** The policy's agent that this role acts as. By default, the guard's own. */
  agent?: string;
  /** The team that uses the tools. It supplies the task, and cancels a waiting call when it stops or pauses. */
  team?: Team | (() => Team);
  /** Without `team`: names of tools for which you accept that an approval after `team.stop()` runs the call. */
  acknowledge?: readonly string[];
}

interface Layer extends Pick<GovernOptions, "agent" | "team" | "acknowledge"> {
  tool: CrewTool;
  /** The guard for `agent`. */
  agentGuard: Guard;
  identity: Identity;
}

interface CallContext extends CallOptions {
  layer: Layer;
  taskIdentity?: Identity;
}

const governedTools = new GovernedRegistry<Layer>();

const adapter: AdapterDefinition<CallContext, Outcome & { endsTurn: boolean }> = {
  getIdentity: ({ layer, taskIdentity }) => ({
    ...inheritIdentity(layer.identity, taskIdentity),
    userMessages: selectUserMessages(taskIdentity?.userMessages ?? [], layer.identity),
  }),
  getResumeKey: () => undefined,
  getCallOptions: (context) => context,
  formatOutcome: (outcome) => outcome,
};

/** Returns governed wrappers for one role's tools, of the same types. */
export function governTools<Tools extends readonly CrewTool[] | []>(
  tools: Tools,
  guard: Guard,
  options: GovernOptions = {},
): Tools {
  requireToolList(tools);
  requireGuard(guard);
  requireKnownOptions("governTools", options, [...IDENTITY_FIELDS, "agent", "team", "acknowledge"]);
  const { team } = options;
  if (team !== undefined && typeof team !== "function") {
    if (typeof team?.getStore !== "function") {
      throw new SetupError("`team` must be the team, or a function that returns it, such as `() => team`.");
    }
    verifyTeam(team);
  }
  return tools.map((tool) => governTool(tool, guard, options)) as Tools;
}

function governTool(source: CrewTool, guard: Guard, options: GovernOptions): CrewTool {
  if (typeof source?.invoke !== "function" || typeof source.name !== "string") {
    throw new SetupError("Each tool needs a `name` and an `invoke` method.");
  }
  const layer = createLayer(source, guard, options);
  const { tool, agentGuard } = layer;
  const { name, description, schema } = tool;
  verifyTool(tool);
  agentGuard.describe({ name, schema: isStandardSchema(schema) ? toJsonSchema(schema, "output") : schema });
  requireCancellable(layer);

  const invoke = (input: unknown, ...rest: unknown[]): Promise<unknown> =>
    invokeTool(layer, input ?? {}, rest);
  // A subclass keeps its fields and methods. LangChain runs a tool only through `invoke` and `call`.
  const wrapper = Object.create(tool, {
    invoke: { value: invoke },
    ...("call" in tool && { call: { value: invoke } }),
    schema: { value: toPromptSchema(schema), enumerable: true },
    name: { value: name, enumerable: true },
    description: { value: description, enumerable: true },
  });
  governedTools.register(wrapper, tool, guard, layer);
  return wrapper;
}

/** Governing again with the same guard replaces the outermost layer, and inherits the options that it omits. */
function createLayer(source: CrewTool, guard: Guard, options: GovernOptions): Layer {
  const [outermost] = governedTools.listLayers(source);
  const previous = outermost?.guard === guard ? outermost.value : undefined;
  const { agent = previous?.agent, team = outermost?.value.team } = options;
  // An agent can serve several teams in turn, each for a different caller.
  const isNewTeam = typeof previous?.team === "object" && previous.team !== team;
  return {
    tool: previous?.tool ?? source,
    agentGuard: agent === undefined ? guard : guard.forAgent(agent),
    identity: inheritIdentity(options, isNewTeam ? {} : previous?.identity),
    agent,
    team,
    acknowledge: options.acknowledge ?? previous?.acknowledge,
  };
}

/** Kaiban does not notify a tool when its team stops, so only `team` can cancel a wait for approval. */
function requireCancellable({ tool: { name }, agentGuard, team, acknowledge }: Layer): void {
  if (team || !agentGuard.describe({ name }).waits) return;
  const problem = `${name} can wait for approval, and would run if it were approved after team.stop().`;
  requireAcknowledged(name, `${problem} To prevent that, pass { team: () => team }.`, acknowledge);
}

async function invokeTool(layer: Layer, input: unknown, rest: unknown[]): Promise<unknown> {
  const { tool, agentGuard, team } = layer;
  const args = toArguments(input);
  const { schema, handler } = createHandler(tool, input, rest);
  const interceptor = createInterceptor(agentGuard, adapter, { name: tool.name, schema });
  let teamCall: TeamCall | undefined;
  try {
    // A gateway can replace the policy after set-up.
    requireCancellable(layer);
    teamCall = team && beginCall(typeof team === "function" ? team() : team, tool.name, args);
  } catch (error) {
    // Kaiban would report a thrown error to the model as an empty, successful result.
    emitWarning("A crew's call could not be checked", getErrorMessage(error));
    return formatOutcome(
      await interceptor.recordInvalidCall(
        args,
        { layer },
        "The application has not connected it to its team.",
      ),
    );
  }
  const context: CallContext = {
    layer,
    taskIdentity: teamCall?.identity,
    idempotencyKey: interceptor.describeTool().readOnly ? undefined : teamCall?.idempotencyKey,
    signal: teamCall?.signal,
    invalid: detectNestedCall(args),
  };
  const outcome = await interceptor.executeCall(args, context, handler);
  teamCall?.endCall();
  return formatOutcome(outcome);
}

/** Records a call to an unknown tool under the guard of `tools`. Rejects once it exceeds `calls_per_turn`. */
export async function recordUnknownCall(
  tools: readonly CrewTool[],
  { name, input }: { name: string; input: unknown },
  taskIdentity: Identity,
): Promise<void> {
  const [layer] = tools.flatMap((tool) => governedTools.find(tool) ?? []);
  if (!layer) return;
  const interceptor = createInterceptor(layer.agentGuard, adapter, { name });
  const outcome = await interceptor.recordInvalidCall(
    toArguments(input ?? {}),
    { layer, taskIdentity },
    NO_SUCH_TOOL,
  );
  if (outcome.endsTurn) throw new Error(outcome.reason);
}

/** Kaiban renders zod 3 and JSON Schema in its prompt, and renders any other schema as empty. */
function toPromptSchema(schema: unknown): unknown {
  if (!isStandardSchema(schema) || isZod3Schema(schema)) return schema;
  return toJsonSchema(schema, "input") ?? schema;
}
