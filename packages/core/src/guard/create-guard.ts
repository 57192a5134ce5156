import { createEngine } from "../engine/local.ts";
import type { Engine, ResolveResponse } from "../engine/protocol.ts";
import type { Call } from "../model/call.ts";
import { SetupError } from "../model/errors.ts";
import type { Policy } from "../policy/policy.ts";
import { findStatefulRule } from "../policy/stateful-rule.ts";
import { summarizeTool } from "../policy/tool-summary.ts";
import { memoryStore } from "../store/memory.ts";
import { runApprovedCalls } from "./approved-calls.ts";
import { authorizeCall, cancelCall, rejectCall, requestApproval } from "./authorization.ts";
import { addCancellationRetry } from "./cancellation-retry.ts";
import { cancelApproval, cancelApprovals } from "./conversation-approvals.ts";
import { completeDetachedCall } from "./detached-calls.ts";
import type { Guard, GuardHooks, GuardOptions } from "./guard.ts";
import { createHarness } from "./harness.ts";
import { Hooks } from "./hooks.ts";
import { type Args, type CheckOptions, LIFECYCLE, type Lifecycle } from "./lifecycle.ts";
import { observeCall } from "./observation.ts";
import { validateHooks } from "./options.ts";
import type { Outcome } from "./outcome.ts";
import { addPathResolution } from "./path-resolution.ts";
import { type Permit, postCheck, preCheck, toPendingApproval, toPendingBlock, toPermit } from "./permits.ts";
import { InFlightTracker, type Runtime } from "./runtime.ts";
import { runInTurn } from "./scope.ts";
import { addTracing } from "./tracing.ts";

export function createGuard({ policy, store, onEvent, now, ...hooks }: GuardOptions): Guard {
  if (typeof policy?.getPlan !== "function") {
    throw new SetupError(
      "createGuard needs a policy from `await loadPolicy(file)` or `definePolicy({ … })`.",
    );
  }
  if (store !== undefined && typeof store?.transact !== "function") {
    throw new SetupError(
      "`store` must be from `sqliteStore(path)`, `postgresStore(url)` or `memoryStore()`. " +
        "If it is a promise of one, await it.",
    );
  }
  if (!store) requireStatelessPolicy(policy);
  return createGuardForEngine(createEngine({ policy, store: store ?? memoryStore(), onEvent, now }), hooks);
}

/** A restart would silently lift these rules, so the memory store must be chosen explicitly. */
function requireStatelessPolicy(policy: Policy): void {
  const rule = findStatefulRule(policy);
  if (rule === undefined) return;
  throw new SetupError(
    `${rule}, so the guard needs a \`store\`. Pass \`await sqliteStore(path)\` ` +
      "from @checkrein/store-sqlite, `await postgresStore(url)` from @checkrein/store-postgres, " +
      "or `memoryStore()` if a restart may forget them.",
  );
}

/** The caller's half of a guard, over an engine in this process or behind a gateway. */
export function createGuardForEngine(engine: Engine<ResolveResponse>, hooks: GuardHooks): Guard {
  validateHooks(hooks, engine.policy);
  const agent = hooks.agent ?? engine.policy.soleAgent;
  if (agent === undefined) {
    throw new SetupError(
      `Set \`agent\` to the agent that this guard is for: ${engine.policy.agents.join(", ")}.`,
    );
  }
  const inFlight = new InFlightTracker();
  const extended = addTracing(addCancellationRetry(addPathResolution(engine)));
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= inFlight.drain().then(() => extended.close()));
  return createAgentGuard({ engine: extended, hooks: new Hooks(hooks), agent, inFlight }, close);
}

function createLifecycle(runtime: Runtime): Lifecycle {
  const { inFlight } = runtime;
  return {
    authorizeCall: (call, options, conventions) =>
      inFlight.track(authorizeCall(runtime, call, options, conventions)),
    requestApproval: (call, options) => inFlight.track(requestApproval(runtime, call, options)),
    cancelCall: (call, reason, options, scope) =>
      inFlight.track(cancelCall(runtime, call, reason, options, scope)),
    rejectCall: (call, cause, options) => inFlight.track(rejectCall(runtime, call, cause, options)),
    observeCall: (call, completion, options) =>
      inFlight.track(observeCall(runtime, call, completion, options)),
    completeDetachedCall: (call, detached, completion, options) =>
      inFlight.track(completeDetachedCall(runtime, call, detached, completion, options)),
    cancelApprovals: (identity, reason, options) =>
      inFlight.track(cancelApprovals(runtime, identity, reason, options)),
  };
}

function createAgentGuard(runtime: Runtime, close: Guard["close"]): Guard {
  const lifecycle = createLifecycle(runtime);

  async function run(
    call: Call,
    handler: (args: Args, permit: Permit) => unknown,
    options?: CheckOptions,
  ): Promise<Outcome> {
    const authorization = await lifecycle.authorizeCall(call, { cannotPause: true, ...options });
    if (authorization.status === "finished") return authorization.outcome;
    if (authorization.status === "pending") return toPendingBlock(authorization);
    return await authorization.execution.runHandler((args, execution) => handler(args, toPermit(execution)));
  }

  const guard: Guard = {
    run: run as Guard["run"],
    harness: createHarness({ ...runtime, run: run as Guard["run"] }),
    turn: runInTurn,
    preCheck: ((call, options = {}) => preCheck(lifecycle, call, options)) as Guard["preCheck"],
    postCheck: postCheck as Guard["postCheck"],
    async hold(call, options = {}) {
      const approval = await lifecycle.requestApproval(call, options);
      return approval && toPendingApproval(approval);
    },
    runApprovedCalls: (options) => runtime.inFlight.track(runApprovedCalls(runtime, options)),
    cancelApproval: (id, reason) => runtime.inFlight.track(cancelApproval(runtime, id, reason)),
    observe: ((call, completion, options = {}) =>
      lifecycle.observeCall(call, completion, options)) as Guard["observe"],
    describe: (tool) => summarizeTool(runtime.engine.policy, runtime.agent, tool, runtime.hooks.options),
    forAgent: (agent) => createAgentGuard({ ...runtime, agent }, close),
    close,
  };
  return Object.assign(guard, { [LIFECYCLE]: lifecycle });
}
