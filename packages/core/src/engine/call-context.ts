import { CallRedactor } from "../audit/call-redactor.ts";
import {
  type EventFields,
  type LoggedFields,
  type LoggedOutputSource,
  recordEvent,
  toLoggedCallFields,
} from "../audit/events.ts";
import type { Expression } from "../expression/expression.ts";
import type { CheckedCall, Risk } from "../model/call.ts";
import type { EventType } from "../model/event.ts";
import { Bindings } from "../policy/bindings.ts";
import type { ValueReader } from "../policy/decision-values.ts";
import { resolveRisk } from "../policy/evaluate.ts";
import type { Plan } from "../policy/plan.ts";
import type { Policy } from "../policy/policy.ts";
import { Conversation } from "../state/conversation.ts";
import {
  findUseWithoutTenant,
  type IdempotencyRecord,
  readIdempotencyRecord,
  saveIdempotencyRecord,
} from "../state/idempotency.ts";
import { encodeKeySegment, encodeTenantSegment } from "../state/keys.ts";
import { getSourceKeys, type SourceKeys } from "../state/provenance/keys.ts";
import { UserText } from "../state/provenance/user-text.ts";
import { Turn } from "../state/turn.ts";
import type { Transaction } from "../store/store.ts";
import { type Json, type JsonObject, sha256, toCanonicalJson } from "../util/json.ts";
import { readLoggedValue, redactCall } from "./logged-values.ts";
import { PathTable } from "./path-table.ts";

const NO_PATHS = new PathTable();

export interface ContextOptions {
  /** `false` records no event for a call, for a store that keeps none. */
  records: boolean;
  /** Replaces the reader of the values behind a decision. With `undefined`, none is read. */
  wrapValueReader?: (reader: ValueReader) => ValueReader | undefined;
}

/** A call, with everything that can be derived from it before a store's lock is taken. */
export class CallContext implements ValueReader {
  readonly policy: Policy;
  readonly id: string;
  readonly call: CheckedCall;
  readonly plan: Plan;
  readonly risk: Risk;
  /** Replaced at the start of each decision. */
  paths: PathTable = NO_PATHS;
  /** Absent for a call outside any turn, which has no loops to count. */
  readonly turn: Turn | undefined;
  /** The store key of the call's idempotency record. */
  readonly recordKey: string | undefined;
  /** The fields that all of the call's events share. */
  readonly loggedCall: LoggedFields;
  /** Absent if the tool has no `redact` rule. */
  readonly redactor: CallRedactor | undefined;
  readonly #options: ContextOptions;
  readonly #supersededValues: readonly string[] | undefined;
  #fingerprint: string | undefined;
  #sourceKeys: SourceKeys | undefined;
  #redactedCall: CheckedCall | undefined;

  constructor(
    policy: Policy,
    id: string,
    call: CheckedCall,
    options: ContextOptions,
    recordKey = getRecordKey(call),
    supersededValues?: readonly string[],
  ) {
    const { agent, tool, tenant, user, conversation, turn, channel, input, loops, args, context } = call;
    this.policy = policy;
    this.id = id;
    this.call = call;
    this.plan = policy.getPlan(agent, tool);
    this.risk = resolveRisk(this.plan, call.risk);
    this.recordKey = recordKey;
    this.#options = options;
    this.#supersededValues = supersededValues;

    const { risk: registeredRisk, reread, outerCalls } = call;
    const { risk } = this;
    this.redactor =
      this.plan.redactor && new CallRedactor(this.plan.redactor, { args, context, supersededValues });
    this.loggedCall = toLoggedCallFields(
      options.records
        ? {
            call: id,
            agent,
            tool,
            tenant,
            user,
            conversation,
            turn,
            channel,
            input,
            inputFromModel: input === undefined ? undefined : call.inputFromModel,
            earlierMessageCount: countEarlierMessages(call),
            loops,
            args,
            context,
            reread,
            outerCalls,
            risk,
            registeredRisk,
            policy: policy.digest,
          }
        : { call: id },
      this.redactor,
    );
    this.turn = turn && loops !== false ? new Turn(call, this.plan, this.fingerprint) : undefined;
  }

  /** Records an event with the call's fields, the paths that this decision has read, `fields` and `output`. */
  recordEvent(tx: Transaction, type: EventType, fields: EventFields, output?: LoggedOutputSource): void {
    if (!this.#options.records) return;
    const { recordedPaths } = this.paths;
    if (recordedPaths) fields.resolvedPaths = Object.fromEntries(recordedPaths);
    const fieldSets = [this.loggedCall, toLoggedCallFields(fields, this.redactor)];
    if (output) fieldSets.push(output.getLoggedOutput());
    recordEvent(tx, type, fieldSets);
  }

  /** Equal for identical calls, whatever the order of their keys. */
  get fingerprint(): string {
    const { agent, tool, args } = this.call;
    this.#fingerprint ??= sha256(toCanonicalJson([agent, tool, args])).slice(0, 32);
    return this.#fingerprint;
  }

  /** The tenant, user and conversation that own the call's key. */
  get caller(): string {
    const { tenant, user, conversation } = this.call;
    return encodeTenantSegment(tenant) + encodeKeySegment(user, conversation);
  }

  /** Absent for a call with neither a conversation nor a turn. */
  get sourceKeys(): SourceKeys | undefined {
    this.#sourceKeys ??= getSourceKeys(this.call);
    return this.#sourceKeys;
  }

  /** What a later request must repeat for its id to refer to this call. */
  get signature(): string {
    return this.fingerprint + this.caller;
  }

  /** The key that the handler passes to its own API. */
  get idempotencyKey(): string {
    return this.recordKey ? sha256(this.recordKey + this.fingerprint).slice(0, 32) : this.id;
  }

  /** The same call under the id of its approval or pause, with a reviewer's arguments if it was edited. */
  derive(
    id: string,
    args: JsonObject = this.call.args,
    supersededValues = this.#supersededValues,
  ): CallContext {
    return this.#createDerived(id, { ...this.call, args }, this.recordKey, supersededValues);
  }

  deriveWithInput({ input, inputFromModel }: CheckedCall): CallContext {
    return this.#createDerived(
      this.id,
      { ...this.call, input, inputFromModel },
      this.recordKey,
      this.#supersededValues,
    );
  }

  deriveWithInnerKey(): CallContext {
    const recordKey = `${this.recordKey}:inner:${this.call.outerCalls?.length}`;
    return this.#createDerived(this.id, this.call, recordKey);
  }

  /** The same call under a deferred approval's id and key, in place of its own. */
  deriveWithKey(id: string, recordKey: string): CallContext {
    return this.#createDerived(
      id,
      { ...this.call, idempotencyKey: undefined, resumeKey: undefined },
      recordKey,
    );
  }

  #createDerived(
    id: string,
    call: CheckedCall,
    recordKey: string | undefined,
    supersededValues?: readonly string[],
  ): CallContext {
    const context = new CallContext(this.policy, id, call, this.#options, recordKey, supersededValues);
    context.paths = this.paths;
    return context;
  }

  readKeyRecord(tx: Transaction): IdempotencyRecord | undefined {
    if (!this.recordKey) return undefined;
    const record = readIdempotencyRecord(tx, this.recordKey, this);
    if (record) return record;
    const sharedKey = getSharedResumeKey(this.call);
    return sharedKey ? findUseWithoutTenant(tx, sharedKey, this.fingerprint) : undefined;
  }

  /** Records this call's use of its key, if it has one. */
  saveKeyRecord(
    tx: Transaction,
    state: IdempotencyRecord["state"],
    fields?: Partial<IdempotencyRecord>,
  ): void {
    if (!this.recordKey) return;
    const { id, caller, fingerprint } = this;
    const sharedKey = getSharedResumeKey(this.call);
    const activeTenantKeys = tx.get<IdempotencyRecord>(this.recordKey)?.activeTenantKeys;
    const record = { call: id, caller, fingerprint, state, sharedKey, activeTenantKeys, ...fields };
    saveIdempotencyRecord(tx, this.recordKey, record);
  }

  /** The user's messages are sources whatever the verdict of the call that carries them. */
  recordUserText(tx: Transaction): void {
    const { plan, call } = this;
    if (!plan.recordsUserText || plan.mode === "off" || (call.input ?? call.userMessages) === undefined)
      return;
    if (this.sourceKeys) new UserText(tx, this.sourceKeys).record(call);
  }

  createBindings(tx: Transaction): Bindings {
    const bindings = new Bindings(this.call, this.risk, this.plan.amount, new Conversation(tx, this.call));
    bindings.resolvePath = this.paths.resolvePath;
    const { wrapValueReader } = this.#options;
    bindings.valueReader = wrapValueReader ? wrapValueReader(this) : this;
    return bindings;
  }

  readLoggedValue(expression: Expression, bindings: Bindings): Json | undefined {
    const mayNeedRedaction = !this.#options.records || this.loggedCall.scrubbed !== undefined;
    if (mayNeedRedaction) this.#redactedCall ??= redactCall(this.call, this.redactor);
    return readLoggedValue(expression, bindings, this.#redactedCall, this.redactor);
  }
}

function countEarlierMessages({
  input,
  userMessages,
  omittedMessageCount = 0,
}: CheckedCall): number | undefined {
  if (!userMessages) return undefined;
  const endsWithInput = input !== undefined && userMessages.at(-1) === input;
  return omittedMessageCount + userMessages.length - (endsWithInput ? 1 : 0) || undefined;
}

function getRecordKey({
  agent,
  tenant,
  user,
  conversation,
  idempotencyKey,
  resumeKey,
}: CheckedCall): string | undefined {
  if (idempotencyKey)
    return `key:${encodeTenantSegment(tenant)}${encodeKeySegment(agent, user, conversation, "i", idempotencyKey)}`;
  // A resume that lacks its user or conversation must still find its record, or the call would run again.
  return resumeKey && `key:${encodeTenantSegment(tenant)}${encodeKeySegment(agent, "r", resumeKey)}`;
}

/** For a tenant's call that is keyed by `resumeKey`: the store key that it would have without the tenant. */
function getSharedResumeKey(call: CheckedCall): string | undefined {
  if (call.tenant === undefined || call.idempotencyKey) return undefined;
  return getRecordKey({ ...call, tenant: undefined });
}
