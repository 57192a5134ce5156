// `runApprovedCalls`: runs the deferred calls that reviewers have approved, in a process that made none of them.
import type { ApprovedCall } from "../engine/protocol.ts";
import type { Identity } from "../model/call.ts";
import { SetupError } from "../model/errors.ts";
import { requireKnownOptions } from "../model/known-keys.ts";
import { createBlock } from "../policy/violations.ts";
import { restoreTypedValues } from "../util/typed-values.ts";
import { authorizeCall } from "./authorization.ts";
import { resolveHarnessed } from "./harness.ts";
import { Hooks } from "./hooks.ts";
import type { Args } from "./lifecycle.ts";
import { isRecordOfFunctions } from "./options.ts";
import type { Outcome } from "./outcome.ts";
import { type Permit, toPermit } from "./permits.ts";
import type { Runtime } from "./runtime.ts";
import type { Schema } from "./schema.ts";
import { runOutsideScope } from "./scope.ts";

const SCHEMA_MISSING =
  "An edit changed the names or types of its arguments, and `schemas` has none for this tool. It stays approved.";

export interface RunApprovedCallsOptions {
  /** By tool name: a function, harnessed or not. The calls of other tools are left for another worker. */
  // biome-ignore lint/suspicious/noExplicitAny: each handler declares the type of its own arguments
  handlers: Record<string, (args: any, permit: Permit) => unknown>;
  /** By tool name. Each validates a reviewer's edit, as the tool's own schema does on a retry. */
  schemas?: Record<string, Schema>;
  /** Once it is aborted, no further call starts. */
  signal?: AbortSignal;
}

/** What became of one approved call, and whom to notify. */
export interface ApprovedCallResult extends Pick<Identity, "tenant" | "user" | "conversation" | "channel"> {
  /** The id of the approval and of the call. */
  id: string;
  tool: string;
  outcome: Outcome;
}

export async function runApprovedCalls(
  guardRuntime: Runtime,
  options: RunApprovedCallsOptions,
): Promise<ApprovedCallResult[]> {
  if (!isRecordOfFunctions(options?.handlers))
    throw new SetupError(
      "runApprovedCalls needs `handlers`: an object with a function for each tool's name.",
    );
  requireKnownOptions("runApprovedCalls", options, ["handlers", "schemas", "signal"]);
  // Whatever the guard's own approver is, a worker never waits for an answer.
  const runtime = { ...guardRuntime, hooks: new Hooks({ ...guardRuntime.hooks.options, approver: "defer" }) };
  const { engine, agent, inFlight } = runtime;
  const isStopped = (): boolean => inFlight.isClosing || options.signal?.aborted === true;
  const request = { agents: [agent], tools: Object.keys(options.handlers) };
  const results: ApprovedCallResult[] = [];
  let after: string | undefined;
  while (!isStopped()) {
    const page = await engine.listApprovedCalls({ ...request, after }).catch((error) => {
      // The results so far must reach the caller. Its next run meets the error again, if it lasts.
      if (results.length === 0) throw error;
    });
    for (const approved of page?.calls ?? []) {
      if (isStopped()) break;
      // An enclosing turn's identity is not this call's.
      const outcome = await runOutsideScope(() => runApprovedCall(runtime, approved, options));
      const { tool, tenant, user, conversation, channel } = approved.call;
      if (outcome) results.push({ id: approved.id, tool, tenant, user, conversation, channel, outcome });
    }
    after = page?.after;
    if (after === undefined) break;
  }
  return results;
}

/** Returns nothing if another process has started the call, or its approval is pending again. */
async function runApprovedCall(
  runtime: Runtime,
  approved: ApprovedCall,
  { handlers, schemas = {} }: RunApprovedCallsOptions,
): Promise<Outcome | undefined> {
  const { id, call, argTypes } = approved;
  const { tool } = call;
  const missingHook = findMissingHook(runtime.hooks, approved);
  if (missingHook) {
    const reason = `It was requested under a guard with \`${missingHook}\`, which this guard lacks. It stays approved.`;
    return createBlock(tool, "unavailable", reason);
  }
  const handler = handlers[tool] as RunApprovedCallsOptions["handlers"][string];
  const harnessed = resolveHarnessed(handler, runtime, tool);
  const runHandler = harnessed?.callHandler ?? handler;
  const schema = Object.hasOwn(schemas, tool) ? schemas[tool] : harnessed?.schema;
  if (!schema && approved.hasChangedTypes && approved.hooks.includes("schema"))
    return createBlock(tool, "unavailable", SCHEMA_MISSING);
  const authorization = await authorizeCall(
    runtime,
    // The turn has ended. Its id remains, since without a conversation the facts are stored under it.
    { ...call, args: restoreTypedValues(call.args, argTypes), loops: false },
    { approval: id, schema, parsed: true },
  );
  if (authorization.status === "authorized")
    return authorization.execution.runHandler((args: Args, execution) =>
      runHandler(args, toPermit(execution)),
    );
  if (authorization.status === "pending") return undefined;
  const { outcome } = authorization;
  return outcome.verdict === "block" && outcome.approval === undefined ? outcome : undefined;
}

/** Without the hook, a rule would be evaluated on less than it was when the call was requested. */
function findMissingHook(
  hooks: Hooks,
  { call, hooks: required, isEdited }: ApprovedCall,
): string | undefined {
  if (required.includes("enrich") && !hooks.hasEnricher(call.tool)) return "enrich";
  return required.includes("grader") && isEdited && !hooks.options.grader ? "grader" : undefined;
}
