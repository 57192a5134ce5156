import { emitWarning } from "../audit/warnings.ts";
import type { Guard } from "../guard/guard.ts";
import type { Args, Authorization, AuthorizeOptions, HandlerConventions } from "../guard/lifecycle.ts";
import { toPendingBlock } from "../guard/permits.ts";
import type { Call } from "../model/call.ts";
import { getErrorMessage } from "../model/errors.ts";
import { copyWith } from "../util/records.ts";
import type { AdapterDefinition, CallOptions, ToolDefinition, ToolInterceptor } from "./definition.ts";
import { getLifecycle } from "./set-up.ts";

/** Bounds a `requestApproval` that keeps returning answers that do not count. */
const MAX_APPROVAL_REQUEST_COUNT = 20;

const UNREADABLE_CONTEXT = "The function that says who it is for failed.";

interface TranslatedCall {
  call: Call;
  options: AuthorizeOptions;
  cancelReason?: string;
  /** The framework's own approval rule, when the policy leaves it to the framework. */
  unenforcedRule?: CallOptions["frameworkNeedsApproval"];
  /** The adapter could not read the context, so the caller is unknown. */
  isUnreadable?: true;
}

/** Throws a `SetupError` if the policy reads an argument that `tool.jsonSchema` lacks. */
export function createInterceptor<Context, Output>(
  guard: Guard,
  adapter: AdapterDefinition<Context, Output>,
  tool: ToolDefinition,
): ToolInterceptor<Context, Output> {
  const lifecycle = getLifecycle(guard);
  const { name, risk, schema, parsed } = tool;
  const describeTool: ToolInterceptor<Context, Output>["describeTool"] = () => guard.describe({ name, risk });
  guard.describe({ name, risk, schema: tool.jsonSchema });

  function translateCall(args: unknown, context: Context): TranslatedCall {
    try {
      const callOptions = adapter.getCallOptions?.(context) ?? {};
      const { idempotencyKey, batch, reread, signal, invalid, resultUnseen, cancelReason, answers } =
        callOptions;
      const { canPause = adapter.requestApproval !== undefined, frameworkNeedsApproval } = callOptions;
      const resumeKey = adapter.getResumeKey(context);
      const unenforcedRule =
        frameworkNeedsApproval && !describeTool().enforced ? frameworkNeedsApproval : undefined;
      const ownRule = unenforcedRule ? undefined : frameworkNeedsApproval;
      const options: AuthorizeOptions = {
        identity: adapter.getIdentity(context),
        schema,
        parsed,
        signal,
        invalid,
        resultUnseen,
        needsApproval: combineRules([tool.needsApproval, callOptions.needsApproval, ownRule]),
        cannotPause: !canPause,
        approval: callOptions.approvalId,
        transcript: callOptions.transcript,
        outlivesRequest: callOptions.outlivesRequest,
        reservesPending: callOptions.reservesPending,
        answer: answers?.length ? answers : undefined,
      };
      const call = { tool: name, args, risk, idempotencyKey, resumeKey, batch, reread };
      return { call, options, cancelReason, unenforcedRule };
    } catch (error) {
      emitWarning("An adapter could not read a call's context", getErrorMessage(error));
      return {
        call: { tool: name, args, risk },
        options: { invalid: UNREADABLE_CONTEXT },
        isUnreadable: true,
      };
    }
  }

  async function authorizeCall(args: unknown, context: Context): Promise<Authorization> {
    const { call, options, cancelReason, isUnreadable } = translateCall(args, context);
    // Without the user, even `off` mode could not apply the kill switch.
    if (isUnreadable)
      return { status: "finished", outcome: await lifecycle.rejectCall(call, UNREADABLE_CONTEXT, {}) };
    if (cancelReason !== undefined) {
      return { status: "finished", outcome: await lifecycle.cancelCall(call, cancelReason, options) };
    }
    const conventions: HandlerConventions = {
      wrapsToolOnly: true,
      isInterrupt: (error) => adapter.isInterrupt?.(error) ?? false,
      mapCompletion: (completion) => adapter.mapCompletion?.(completion, context) ?? completion,
    };
    let authorization = await lifecycle.authorizeCall(call, options, conventions);
    for (let count = 0; authorization.status === "pending" && count < MAX_APPROVAL_REQUEST_COUNT; count++) {
      const { approval, answerError } = authorization;
      const answer = options.cannotPause
        ? undefined
        : await adapter.requestApproval?.(approval, context, answerError);
      // A cancelled run goes on to the guard, which voids the approval.
      if (!answer?.length && !options.signal?.aborted) break;
      const resumed = { ...options, approval: approval.id, answer: answer?.length ? answer : undefined };
      authorization = await lifecycle.authorizeCall(call, resumed, conventions);
    }
    return authorization;
  }

  const formatOutcome: ToolInterceptor<Context, Output>["formatOutcome"] = (input, context) => {
    const outcome =
      "verdict" in input ? input : input.status === "pending" ? toPendingBlock(input) : input.outcome;
    const endsTurn = outcome.verdict === "block" && outcome.endsTurn === true;
    return adapter.formatOutcome(copyWith(outcome, { endsTurn }), context);
  };

  return {
    describeTool,
    authorizeCall,
    formatOutcome,
    async executeCall(args, context, handler) {
      const authorization = await authorizeCall(args, context);
      if (authorization.status !== "authorized") return formatOutcome(authorization, context);
      return formatOutcome(await authorization.execution.runHandler(handler), context);
    },
    async requiresApproval(args, context) {
      const { call, options, cancelReason, unenforcedRule, isUnreadable } = translateCall(args, context);
      if (isUnreadable || cancelReason !== undefined) return false;
      if (unenforcedRule && options.invalid === undefined && (await applyRule(unenforcedRule, args as Args)))
        return true;
      return (await lifecycle.requestApproval(call, options)) !== undefined;
    },
    cancelCall(args, context, reason) {
      const { call, options } = translateCall(args, context);
      return lifecycle.cancelCall(call, reason, options);
    },
    async recordInvalidCall(args, context, reason) {
      const { call, options } = translateCall(args, context);
      const unkeyed = { ...call, idempotencyKey: undefined, resumeKey: undefined };
      return formatOutcome(
        await lifecycle.rejectCall(unkeyed, reason, { identity: options.identity }),
        context,
      );
    },
    async completeDetachedCall(args, context, detached, completion) {
      const { call, options } = translateCall(args, context);
      return formatOutcome(
        await lifecycle.completeDetachedCall(call, detached, completion, options),
        context,
      );
    },
    async observeCall(args, context, completion) {
      const { call, options } = translateCall(args, context);
      return formatOutcome(await lifecycle.observeCall(call, completion, options), context);
    },
  };
}

type ApprovalRule = AuthorizeOptions["needsApproval"];

function applyRule(rule: NonNullable<ApprovalRule>, args: Args): boolean | Promise<boolean> {
  return typeof rule === "function" ? rule(args) : rule;
}

/** The first value other than `false` is returned as it is, so that the guard rejects a non-boolean. */
function combineRules(candidates: ApprovalRule[]): ApprovalRule {
  const rules = candidates.filter((rule) => !!rule) as NonNullable<ApprovalRule>[];
  if (rules.length <= 1) return rules[0];
  return async (args) => {
    for (const rule of rules) {
      const value = await applyRule(rule, args);
      if (value !== false) return value;
    }
    return false;
  };
}
