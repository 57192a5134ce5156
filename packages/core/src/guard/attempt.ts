import type { EvaluationRequest } from "../engine/protocol.ts";
import { createInvalidCallBlock, readCall } from "../engine/read-call.ts";
import {
  CALL_FIELDS,
  type Call,
  type CheckedCall,
  IDENTITY_FIELDS,
  type Identity,
  type Violation,
} from "../model/call.ts";
import { describeUnknownKey } from "../model/known-keys.ts";
import { applyEdit } from "../state/approvals/edits.ts";
import { createId } from "../util/ids.ts";
import type { JsonObject } from "../util/json.ts";
import { encodeTypedValues } from "../util/typed-values.ts";
import type { HookResult, Hooks } from "./hooks.ts";
import type { Args, AuthorizeOptions } from "./lifecycle.ts";
import type { Runtime } from "./runtime.ts";
import { type EnclosingCall, getEnclosingCall, mergeIdentity, resolveIdentity } from "./scope.ts";

const OPTION_NAMES = [
  "schema",
  "parsed",
  "needsApproval",
  "signal",
  "identity",
  "invalid",
  "cannotPause",
  "approval",
  "answer",
  "outlivesRequest",
  "reservesPending",
  "resultUnseen",
  "transcript",
] as const satisfies (keyof AuthorizeOptions)[];

/** The caller's side of one attempt at a call: its private copies, and what the hooks returned for them. */
export class CallAttempt {
  readonly request: EvaluationRequest & { operation: "authorize" };
  readonly options: AuthorizeOptions;
  /** For the handler. */
  args: Args;
  /** As the caller passed them. `off` mode runs these if they are invalid. */
  readonly rawArgs: Args;
  /** Without what `enrich` adds. */
  readonly identity: Identity;
  /** The call as it would run, with a reviewer's edit. `request.call` keeps the original arguments. */
  call: CheckedCall;
  /** The same call under another guard, if that guard's handler made this attempt. */
  readonly outerCall: EnclosingCall | undefined;
  /** Any of these ends a wait for approval, so that stopping a run also voids its sub-agents' approvals. */
  readonly signals: readonly (AbortSignal | undefined)[];
  /** Why the caller's fields or options cannot be trusted. It blocks the call in every mode. */
  readonly usageError: string | undefined;
  /** The policy is in `off` mode, so no hook runs. */
  readonly isOff: boolean;
  readonly #hooks: Hooks;
  #originalArgs: Args;

  /** Copies the arguments synchronously, so that the caller cannot change them afterwards. */
  constructor(runtime: Runtime, input: Call, options: AuthorizeOptions) {
    const { engine, hooks, agent } = runtime;
    const identity = resolveIdentity(input, options.identity);
    const { call, args, fault } = readCall(input, agent, identity);
    const enclosingCall = getEnclosingCall();
    call.outerCalls = enclosingCall?.findOuterCalls(runtime, call);
    call.transcript = options.transcript;
    this.outerCall = call.outerCalls && enclosingCall;
    this.signals = [options.signal, ...(enclosingCall?.signals ?? [])];
    this.#hooks = hooks;
    this.options = options;
    this.#originalArgs = args;
    this.args = args;
    this.rawArgs = input.args === undefined ? args : (input.args as Args);
    this.isOff = engine.policy.mode === "off";
    this.call = call;
    this.identity = mergeIdentity(call);
    this.usageError =
      findUsageError(input, options) ??
      findIdError("user", identity.user) ??
      findIdError("tenant", identity.tenant);
    const invalid = this.usageError ?? (this.isOff ? undefined : options.invalid);
    this.request = {
      operation: "authorize",
      id: createId(),
      call,
      fault: invalid === undefined ? fault : createInvalidCallBlock(call.tool, invalid),
      approval: options.approval,
      defer: selectDeferral(hooks, options),
      quality: hooks.options.grader && "pending",
      revision: 0,
    };
  }

  get fault(): Violation | undefined {
    return this.request.fault;
  }

  /** Applies the schema, `enrich` and the tool's own `needsApproval`. */
  async prepare(): Promise<void> {
    const { schema, parsed, needsApproval } = this.options;
    const { tool } = this.call;
    if (schema && !parsed && !this.fault) {
      const output = this.#unwrap(await this.#hooks.parse(tool, schema, this.args));
      if (!this.fault) this.#replaceArguments(output);
    }
    if (this.request.defer === "return") {
      this.request.argTypes = encodeTypedValues(this.args);
      this.request.hasSchema = schema && true;
    }
    if (this.isOff) return;
    if (this.#hooks.hasEnricher(tool)) await this.enrich();
    if (needsApproval && !this.fault) {
      this.request.needsApproval = this.#unwrap(
        await this.#hooks.needsApproval(tool, needsApproval, this.args),
      );
    }
  }

  async enrich(): Promise<void> {
    if (this.fault || this.isOff || !this.#hooks.hasEnricher(this.call.tool)) return;
    const baseContext = this.identity.context as JsonObject | undefined;
    const enriched = await this.#hooks.enrich({ ...this.call, context: baseContext }, this.args);
    const context = this.#unwrap(enriched) ?? baseContext;
    this.call = { ...this.call, context };
    this.request.call = { ...this.request.call, context };
    this.request.baseContext = baseContext ?? {};
  }

  async grade(): Promise<void> {
    this.request.quality = this.#unwrap(await this.#hooks.grade(this.call, this.args));
  }

  /** An edit is validated but not transformed again: it runs as the reviewer wrote it. */
  async acceptEdit(args: JsonObject, revision: number): Promise<void> {
    const { schema } = this.options;
    this.args = applyEdit(this.#originalArgs, this.request.call.args, structuredClone(args)) as Args;
    this.call = { ...this.call, args };
    this.request.revision = revision;
    this.request.quality = this.#hooks.options.grader && "pending";
    if (schema) this.#unwrap(await this.#hooks.parse(this.call.tool, schema, this.args));
    await this.enrich();
  }

  setFault(fault: Violation): void {
    this.request.fault ??= fault;
  }

  #replaceArguments(output: unknown): void {
    const { call, args, fault } = readCall({ ...this.call, args: output }, this.call.agent);
    if (fault) this.setFault(fault);
    this.#originalArgs = args;
    this.args = args;
    this.call = { ...this.call, args: call.args };
    this.request.call = this.call;
  }

  #unwrap<Value>(result: HookResult<Value>): Value | undefined {
    if (!result.fault) return result.value;
    this.setFault(result.fault);
    return undefined;
  }
}

function selectDeferral(
  { options: { approver } }: Hooks,
  options: AuthorizeOptions,
): EvaluationRequest["defer"] {
  if (approver === "defer") return "return";
  return approver === "queue" && options.outlivesRequest ? "wait" : undefined;
}

/** `off` mode runs other invalid calls, but no kill switch could match an id that is not readable. */
function findIdError(field: string, id: unknown): string | undefined {
  const isReadable = id == null || typeof id === "string" || Number.isSafeInteger(id);
  return isReadable ? undefined : `Its ${field} is not text.`;
}

/** An ignored `idempotency_key`, `needs_approval` or `userId` would lift the check that it was meant to add. */
function findUsageError(call: Call, options: AuthorizeOptions): string | undefined {
  const field =
    describeUnknownKey(call, CALL_FIELDS) ?? describeUnknownKey(options.identity, IDENTITY_FIELDS);
  if (field) return `The application made it with an unknown field ${field}`;
  const option = describeUnknownKey(options, OPTION_NAMES);
  return option && `The application made it with an unknown option ${option}`;
}
