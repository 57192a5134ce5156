import * as z from "zod";
import { createInvalidCallBlock } from "../engine/read-call.ts";
import type { CheckedCall, QualityReport, Violation } from "../model/call.ts";
import { getErrorMessage } from "../model/errors.ts";
import { createBlock, createWithholding } from "../policy/violations.ts";
import { ARGUMENT_BOUNDS, copyData, toJson } from "../util/copy.ts";
import { isRecord, type JsonObject } from "../util/json.ts";
import { addTimeout } from "../util/timeout.ts";
import type { Enricher, GuardHooks, Proposal } from "./guard.ts";
import type { Args, CheckOptions } from "./lifecycle.ts";
import { describeIssues, type Schema } from "./schema.ts";

export type HookResult<Value> = { value: Value; fault?: undefined } | { fault: Violation };

const reportSchema = z.object({
  passed: z.boolean(),
  score: z.number(),
  checks: z.array(
    z.object({
      name: z.string(),
      passed: z.boolean(),
      score: z.number().optional(),
      weight: z.number().optional(),
      note: z.string().optional(),
    }),
  ),
});

/** Calls the application's hooks. One that throws, times out or returns an unexpected value yields a violation. */
export class Hooks {
  readonly options: GuardHooks;
  readonly hasResultChecks: boolean;
  readonly #enrichers: Map<string, Enricher>;

  constructor(options: GuardHooks) {
    this.options = options;
    this.hasResultChecks = (options.resultChecks?.length ?? 0) > 0;
    this.#enrichers = new Map(Object.entries(options.enrich ?? {}));
  }

  hasEnricher(tool: string): boolean {
    return this.#enrichers.has(tool);
  }

  async parse(tool: string, schema: Schema, args: Args): Promise<HookResult<unknown>> {
    try {
      const parsed = await this.#callWithTimeout(() =>
        schema["~standard"].validate(copyData(args, ARGUMENT_BOUNDS)),
      );
      return parsed.issues
        ? { fault: createInvalidCallBlock(tool, describeIssues(parsed.issues)) }
        : { value: parsed.value };
    } catch (error) {
      return {
        fault: {
          ...createInvalidCallBlock(tool, "Its arguments could not be validated."),
          detail: getErrorMessage(error),
        },
      };
    }
  }

  /** The call's context, with the enricher's result merged in. */
  async enrich(call: CheckedCall, args: Args): Promise<HookResult<JsonObject>> {
    try {
      const returned = await this.#callWithTimeout(({ signal }) => {
        const proposal = createProposal(call, args, signal);
        return this.#enrichers.get(call.tool)?.(proposal.args, proposal);
      });
      const added = toJson(returned, ARGUMENT_BOUNDS);
      if (!isRecord(added)) throw new TypeError("`enrich` must return an object.");
      // A look-up that found nothing is a result too, and the caller's value must not replace it.
      const remaining = Object.entries(call.context ?? {}).filter(
        ([name]) => !Object.hasOwn(returned ?? {}, name),
      );
      return { value: { ...Object.fromEntries(remaining), ...added } };
    } catch (error) {
      const reason =
        "What the policy needs to know could not be looked up. Try again later, or tell the user.";
      return { fault: { ...createBlock(call.tool, "unavailable", reason), detail: getErrorMessage(error) } };
    }
  }

  async grade(call: CheckedCall, args: Args): Promise<HookResult<QualityReport>> {
    try {
      const report = await this.#callWithTimeout(({ signal }) =>
        this.options.grader?.(createProposal(call, args, signal)),
      );
      return { value: reportSchema.parse(report) };
    } catch (error) {
      const reason = "The quality gate could not grade it. Try again later, or tell the user.";
      return { fault: { ...createBlock(call.tool, "quality", reason), detail: getErrorMessage(error) } };
    }
  }

  async needsApproval(
    tool: string,
    test: CheckOptions["needsApproval"],
    args: Args,
  ): Promise<HookResult<boolean>> {
    try {
      const copy = copyData(args, ARGUMENT_BOUNDS) as Args;
      const value = typeof test === "function" ? await this.#callWithTimeout(() => test(copy)) : test;
      if (typeof value !== "boolean") throw new TypeError("`needsApproval` must return true or false.");
      return { value };
    } catch (error) {
      const reason = "Whether it needs approval could not be worked out. Tell the user that it failed.";
      return { fault: { ...createBlock(tool, "needs_approval", reason), detail: getErrorMessage(error) } };
    }
  }

  /** The result as the custom checks leave it. Their errors are dropped, since they may quote it. */
  async checkResult(call: CheckedCall, result: unknown, failed: boolean): Promise<HookResult<unknown>> {
    let value = result;
    try {
      for (const check of this.options.resultChecks ?? []) {
        const returned: unknown = await this.#callWithTimeout(({ signal }) =>
          check(value, { failed, ...createProposal(call, call.args, signal) }),
        );
        if (returned === true) continue;
        const { withhold, replace } = isRecord(returned) ? returned : ({} as Record<string, unknown>);
        if (withhold === undefined && replace !== undefined) value = replace;
        else {
          const reason = typeof withhold === "string" ? withhold : "A check did not pass it.";
          return { fault: createWithholding(call.tool, "result_check", reason) };
        }
      }
      return { value };
    } catch {
      return {
        fault: createWithholding(call.tool, "result_check", "A check on it failed or took too long."),
      };
    }
  }

  /** A controller creates its `signal` on first use, which is slow, so `hook` reads it only if it needs one. */
  async #callWithTimeout<Value>(
    hook: (controller: { signal: AbortSignal }) => Value,
  ): Promise<Awaited<Value>> {
    const { hookTimeoutMs = 30_000 } = this.options;
    const controller = new AbortController();
    const returned = hook(controller);
    if (typeof (returned as PromiseLike<unknown> | undefined)?.then !== "function")
      return returned as Awaited<Value>;
    return addTimeout(Promise.resolve(returned), hookTimeoutMs, () => {
      controller.abort();
      return new Error(`The hook did not return within ${hookTimeoutMs} ms.`);
    });
  }
}

function createProposal(call: CheckedCall, args: Args, signal: AbortSignal): Proposal {
  const copy = (data: unknown): Args => copyData(data, ARGUMENT_BOUNDS) as Args;
  const { outerCalls: _, ...fields } = call;
  return { signal, ...fields, args: copy(args), context: copy(call.context ?? {}) };
}
