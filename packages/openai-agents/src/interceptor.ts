// Translates the SDK's calls for core's interceptor. Every kind of tool uses it.
import type { ApprovalAnswer, Completion, Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  createInterceptor,
  deriveKey,
  type Handler,
  parseArguments,
  type ToolDefinition,
  type ToolInterceptor,
  UNNAMED_APPROVER,
} from "@checkrein/core/adapter";
import { copyWith } from "@checkrein/core/internal";
import { resolveIdentity } from "./identity.ts";
import { type Binding, findBindings } from "./registry.ts";
import type { Run } from "./run/run.ts";
import { readCallArguments } from "./tools/arguments.ts";
import type { AnyAgent, AnyContext, LocalCall } from "./types.ts";

/** What the SDK discloses about one call. */
export interface CallContext extends CallOptions {
  run: Run;
  callId: string | undefined;
  /** By default, the run's. */
  runContext?: AnyContext;
  /** Distinguishes tools of the same name, so that an approval for one is not valid for another. */
  recipient?: string;
  /** The arguments as JSON, before the schema was applied. */
  rawArguments?: string;
  /** By default it is derived from `run`, `callId` and `recipient`. */
  resumeKey?: string;
  /** The call was made in an earlier run, so it does not count towards this turn's loop limits. */
  isHistorical?: boolean;
}

/** The schema of a tool whose arguments the SDK fixes before approval. */
export const NO_EDITS: Pick<ToolDefinition, "schema" | "parsed"> = {
  parsed: true,
  schema: { "~standard": { validate: () => ({ issues: [{ message: "this tool cannot take an edit" }] }) } },
};

export class CallInterceptor {
  readonly #name: string;
  readonly #adapter: AdapterDefinition<CallContext, Outcome>;
  readonly #core: ToolInterceptor<CallContext, Outcome>;

  constructor(binding: Binding, tool: ToolDefinition) {
    this.#name = tool.name;
    this.#adapter = defineAdapter(binding, tool.name);
    this.#core = createInterceptor(binding.guard, this.#adapter, tool);
  }

  /** For `needsApproval`. If it returns true, the call is saved in the run's metadata. */
  async requiresApproval(modelArgs: unknown, context: CallContext): Promise<boolean> {
    const { run, callId, rawArguments } = context;
    const args = restorePausedArguments(modelArgs, context);
    if (callId === undefined || !(await this.#core.requiresApproval(args, context))) return false;
    const { context: _context, userMessages: _messages, ...identity } = this.#adapter.getIdentity(context);
    const call = { ...identity, tool: this.#name, args, resumeKey: this.#adapter.getResumeKey(context) };
    const callKey = run.getCallKey(callId);
    for (const { metadata } of run.listLineage()) {
      // Another nested run may have used this call id, and its answers do not apply.
      if (metadata.held[callKey]?.call.resumeKey !== call.resumeKey) delete metadata.answers[callKey];
      metadata.held[callKey] = { call, given: rawArguments && normalizeArguments(rawArguments) };
    }
    return true;
  }

  executeCall(modelArgs: unknown, context: CallContext, handler: Handler<Completion>): Promise<Outcome> {
    const { run, callId } = context;
    const args = restorePausedArguments(modelArgs, context);
    const isTracked = callId !== undefined && this.#core.describeTool().readOnly;
    const fingerprint = isTracked ? deriveKey(this.#name, args ?? null) : "";
    const reread = isTracked && run.rereads.claimReread(fingerprint, callId);
    return this.#core.executeCall(
      args,
      copyWith(this.#addDecision(context), { reread }),
      (evaluatedArgs, execution) => {
        if (isTracked) run.rereads.recordRead(fingerprint, callId);
        return handler(evaluatedArgs, execution);
      },
    );
  }

  /**
   * For a call that the SDK or the provider runs. `interceptors` has one for each guard, outermost first.
   * It returns the outcome if the call must not run.
   */
  static async checkCall(
    interceptors: CallInterceptor[],
    args: unknown,
    context: CallContext,
  ): Promise<Outcome | undefined> {
    const [outer, ...inner] = interceptors;
    if (!outer) return undefined;
    // Inner guards on the same store share the charges of an outer call only while it is in flight.
    const resultUnseen = inner.length === 0 || outer.#core.describeTool().needsResult.length > 0;
    const authorization = await outer.#core.authorizeCall(args, {
      ...outer.#addDecision(context),
      resultUnseen,
    });
    if (authorization.status !== "authorized") return outer.#core.formatOutcome(authorization, context);
    const { execution } = authorization;
    const outcome = await execution.runInScope(() => CallInterceptor.checkCall(inner, args, context));
    if (!resultUnseen) await execution.completeCall({ result: undefined });
    return outcome;
  }

  /** Records a call that the SDK reports as rejected without invoking its tool. */
  recordRejection(modelArgs: unknown, context: CallContext, note?: string): Promise<unknown> {
    const callKey = context.run.getCallKey(context.callId ?? "");
    const { args = modelArgs, resumeKey } = context.run.metadata.held[callKey]?.call ?? {};
    const decision = getDecisionOptions(context.run, callKey, { approved: false, note });
    return this.#core.authorizeCall(args, { ...context, ...decision, resumeKey });
  }

  recordInvalidCall(args: unknown, context: CallContext, reason: string): Promise<Outcome> {
    return this.#core.recordInvalidCall(args, context, reason);
  }

  observeCall(args: unknown, context: CallContext, completion: Completion): Promise<Outcome> {
    return this.#core.observeCall(args, context, completion);
  }

  /** The SDK's approval is only submitted as an answer: the store decides whether it counts. */
  #addDecision(context: CallContext): CallContext {
    const { run, callId } = context;
    if (callId === undefined) return context;
    const callKey = run.getCallKey(callId);
    if (!run.metadata.held[callKey] || !run.isApproved(this.#name, callId)) return context;
    return { ...context, ...getDecisionOptions(run, callKey, { approved: true }) };
  }
}

function defineAdapter(binding: Binding, toolName: string): AdapterDefinition<CallContext, Outcome> {
  return {
    getIdentity({ run, runContext = run.context, isHistorical }) {
      const identity = resolveIdentity(binding, run.metadata, runContext?.context);
      return isHistorical ? { ...identity, loops: false } : identity;
    },
    getResumeKey({ run, callId, resumeKey, recipient = "" }) {
      if (resumeKey !== undefined || callId === undefined) return resumeKey;
      // The key includes the tool's name, because a handler may pass its details to another tool.
      return `${run.metadata.id}/${run.getCallKey(callId)}/${toolName}${recipient}`;
    },
    getCallOptions(context) {
      const { run, signal = run.signal } = context;
      run.markGoverned();
      return copyWith(context, { signal, batch: run.batch, transcript: run.metadata.transcript });
    },
    // Handlers return a completion, because they know whether a result is a failure.
    mapCompletion: (completion) => ("error" in completion ? completion : (completion.result as Completion)),
    formatOutcome(outcome, { run }) {
      if (outcome.endsTurn) run.endReason = outcome.reason;
      return outcome;
    },
  };
}

/** A default such as a random id differs on each parse, and the reviewer approved the first value. */
function restorePausedArguments(args: unknown, { run, callId = "", rawArguments }: CallContext): unknown {
  const paused = run.metadata.held[run.getCallKey(callId)];
  if (!paused || rawArguments === undefined || paused.given !== normalizeArguments(rawArguments)) return args;
  return JSON.stringify(paused.call.args) === JSON.stringify(args) ? args : paused.call.args;
}

/** `needsApproval` receives parsed JSON and `invoke` the model's string, so their whitespace differs. */
function normalizeArguments(json: string): string {
  return JSON.stringify(parseArguments(json).args);
}

/** The SDK's decision, attributed to the reviewers that were passed to `answer`, if any. */
function getDecisionOptions(run: Run, callKey: string, decision: Omit<ApprovalAnswer, "by">): CallOptions {
  const answers = run.findAnswers(callKey) ?? [];
  if (typeof answers === "string") return { cancelReason: answers };
  const isAttributed = decision.approved ? answers.length > 0 : answers.some(({ approved }) => !approved);
  return { answers: isAttributed ? answers : [{ ...decision, by: UNNAMED_APPROVER }] };
}

/** Records a rejection with each guard of `agent`'s tool. */
export function recordRejection(
  run: Run,
  agent: AnyAgent,
  toolName: string,
  toolCall: LocalCall,
  note: string | undefined,
): Promise<unknown> {
  const args = readCallArguments(toolCall);
  const context = { run, callId: toolCall.callId };
  return Promise.all(
    findBindings(agent, toolName).map((binding) =>
      new CallInterceptor(binding, { name: toolName }).recordRejection(args, context, note),
    ),
  );
}

/** Describes the rules that would not apply to a tool whose result the SDK does not disclose. */
export function describeUnseenResult({ guard }: Binding, toolName: string): string | undefined {
  const { needsResult } = guard.describe({ name: toolName });
  if (needsResult.length === 0) return undefined;
  return `The result of ${toolName} cannot be checked, so ${needsResult.join(", ")} would not apply to it.`;
}
