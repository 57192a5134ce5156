import type { Call, CheckedCall, Identity, Violation } from "../model/call.ts";
import { parseRisk } from "../policy/risk.ts";
import { createBlock } from "../policy/violations.ts";
import { ARGUMENT_BOUNDS, copyData, DataError, toJson } from "../util/copy.ts";
import { isRecord, type JsonObject } from "../util/json.ts";

const MAX_NAME_LENGTH = 512;
const MAX_UNCACHED_MESSAGE_COUNT = 128;
const MAX_INPUT_LENGTH = 4 * 2 ** 20;

export interface ParsedCall {
  call: CheckedCall;
  /** The arguments for the handler: a second copy, in which dates, big integers and binary data keep their types. */
  args: Record<string, unknown>;
  /** The call is invalid. `call` then contains what can be recorded of it. */
  fault: Violation | undefined;
}

/** Checks and copies a call that may contain any value. It never throws. */
export function readCall(input: Call, agent: string, identity: Identity = input): ParsedCall {
  const reader = new FieldReader();
  const args = reader.readData(input.args, "args") ?? {};
  const call: CheckedCall = {
    agent: reader.readName(input.agent, "agent") ?? agent,
    tool: reader.readName(input.tool, "tool name") ?? reader.fail("It names no tool.", "(unnamed)"),
    args: reader.readJson(args, "args"),
    tenant: reader.readName(identity.tenant, "tenant"),
    user: reader.readName(identity.user, "user"),
    conversation: reader.readName(identity.conversation, "conversation"),
    turn: reader.readName(identity.turn, "turn"),
    channel: reader.readName(identity.channel, "channel"),
    input: reader.readString(identity.input, "input"),
    inputFromModel: identity.inputFromModel ? true : undefined,
    userMessages: reader.readStrings(identity.userMessages, "userMessages"),
    context:
      identity.context == null
        ? undefined
        : reader.readJson(reader.readData(identity.context, "context"), "context"),
    loops: identity.loops === false ? false : undefined,
    risk: input.risk == null ? undefined : parseRisk(input.risk),
    idempotencyKey: reader.readKey(input.idempotencyKey, "idempotency key"),
    resumeKey: reader.readKey(input.resumeKey, "resume key"),
    batch: reader.readName(input.batch, "batch"),
    reread: input.reread === true || undefined,
    outerCalls: undefined,
    transcript: undefined,
  };
  return {
    call,
    args,
    fault: reader.problem === undefined ? undefined : createInvalidCallBlock(call.tool, reader.problem),
  };
}

export function createInvalidCallBlock(tool: string, reason: string): Violation {
  return createBlock(
    tool,
    "invalid_call",
    reason.length > 1000 ? `${reason.slice(0, 1000).replace(/\S*$/, "")}…` : reason,
  );
}

/** Continues after an invalid field, so that the block's event has as many fields as possible. */
class FieldReader {
  problem: string | undefined;

  fail<Value>(problem: string, fallback: Value): Value {
    this.problem ??= problem;
    return fallback;
  }

  readString(value: unknown, fieldName: string): string | undefined {
    if (value == null || value === "") return undefined;
    if (Number.isSafeInteger(value)) return String(value);
    if (typeof value !== "string") return this.fail(`Its ${fieldName} is not text.`, undefined);
    return value.length <= MAX_INPUT_LENGTH
      ? value
      : this.fail(`Its ${fieldName} is over the limit of 4 MiB.`, undefined);
  }

  readStrings(value: unknown, fieldName: string): readonly string[] | undefined {
    if (value == null) return undefined;
    const copy = Array.isArray(value) ? copyStrings(value) : undefined;
    return copy ?? this.fail(`Its ${fieldName} is not an array of strings.`, undefined);
  }

  /** An empty key is a caller's error, and ignoring it would let the call run twice. */
  readKey(value: unknown, fieldName: string): string | undefined {
    return value === ""
      ? this.fail(`Its ${fieldName} is empty.`, undefined)
      : this.readString(value, fieldName);
  }

  readName(value: unknown, fieldName: string): string | undefined {
    const text = this.readString(value, fieldName);
    if (text === undefined || text.trim() === "") return undefined;
    // A store's index cannot keep a null character or half of a surrogate pair.
    if (text.length <= MAX_NAME_LENGTH && text.isWellFormed() && !text.includes("\0")) return text;
    const problem = `Its ${fieldName} is over the limit of ${MAX_NAME_LENGTH} characters, or is not valid text.`;
    return this.fail(problem, text.slice(0, MAX_NAME_LENGTH).toWellFormed().replaceAll("\0", "\uFFFD"));
  }

  readData(value: unknown, name: string): Record<string, unknown> | undefined {
    if (value === undefined) return undefined;
    if (!isRecord(value))
      return this.fail(`Its ${name} must be an object, with a name for each value.`, undefined);
    try {
      const copy = copyData(value, ARGUMENT_BOUNDS);
      return isRecord(copy) && copy.constructor !== Date && !ArrayBuffer.isView(copy)
        ? copy
        : this.fail(`Its ${name} must be a plain object.`, undefined);
    } catch (error) {
      return this.fail(describeDataError(error, name), undefined);
    }
  }

  readJson(copy: Record<string, unknown> | undefined, name: string): JsonObject {
    try {
      return toJson(copy ?? {}, ARGUMENT_BOUNDS) as JsonObject;
    } catch (error) {
      return this.fail(describeDataError(error, name), {});
    }
  }
}

/** Every call of a turn has the same history, which is copied once. */
const copiesByArray = new WeakMap<readonly unknown[], readonly string[]>();

/** Returns `undefined` if an item is not a string. */
function copyStrings(array: readonly unknown[]): readonly string[] | undefined {
  const isLong = array.length > MAX_UNCACHED_MESSAGE_COUNT;
  const cached = isLong ? copiesByArray.get(array) : undefined;
  if (cached?.length === array.length && cached[0] === array[0] && cached.at(-1) === array.at(-1))
    return cached;
  const copy = [...array];
  if (!copy.every((item) => typeof item === "string")) return undefined;
  if (isLong) copiesByArray.set(array, copy).set(copy, copy);
  return copy;
}

function describeDataError(error: unknown, name: string): string {
  if (!(error instanceof DataError)) return `\`${name}\` cannot be read.`;
  const path = error.exceedsLimit ? [name] : [name, ...error.path];
  return `\`${path.join(".")}\` ${error.message}.`;
}
