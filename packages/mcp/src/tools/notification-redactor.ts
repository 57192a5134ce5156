import type { Json, ToolSummary } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import type { RunningCall } from "../output.ts";
import {
  CANCELLED,
  createErrorBody,
  type Message,
  pickFields,
  pickProtocolMeta,
  type ResponseBody,
  type RpcError,
} from "../protocol/messages.ts";

/** Notifications that contain no text from a tool, and so pass unchecked. */
const TEXTLESS_METHOD =
  /^notifications\/(?:\w+\/list_changed|resources\/updated|subscriptions\/acknowledged|elicitation\/complete)$/;

/** Notifications that are still delivered when their text is dropped. */
const STRUCTURED_NOTIFICATIONS = new Map([
  [
    "notifications/progress",
    { protocolFields: ["progressToken", "progress", "total"], textField: "message" },
  ],
  [CANCELLED, { protocolFields: ["requestId"], textField: "reason" }],
]);

/**
 * Checks a tool's output outside its result: progress, logs, task status and requests to the client.
 * A log message does not identify its call, so the rules of every added call apply.
 */
export class NotificationRedactor {
  readonly #redactors = new Set<NonNullable<ToolSummary["redact"]>>();
  #dropsText = false;

  constructor(calls: Iterable<RunningCall> = []) {
    for (const call of calls) this.addCall(call);
  }

  get hasRedactors(): boolean {
    return this.#redactors.size > 0;
  }

  /** Adds only the tool's `redact` rules. */
  addRedactor({ redact }: ToolSummary): this {
    if (redact) this.#redactors.add(redact);
    return this;
  }

  addCall({ summary: { redact, needsResult }, execution }: RunningCall): void {
    if (!execution.checksResult) return;
    if (redact) this.#redactors.add(redact);
    // Only a complete result can be withheld, and by then part of it would have been sent.
    this.#dropsText ||=
      !redact || needsResult.includes("withhold_if") || needsResult.includes("resultChecks");
  }

  redact<Value>(value: Value): Value {
    let redacted = value as Json;
    if (value !== undefined) for (const redact of this.#redactors) redacted = redact(redacted);
    return redacted as Value;
  }

  /** For text that the protocol does not require. */
  redactOrDrop<Value>(value: Value): Value | undefined {
    return this.#dropsText ? undefined : this.redact(value);
  }

  /** For the error of a request about a task. */
  redactError({ code, message, data }: RpcError, method: string): ResponseBody {
    return createErrorBody(code, this.redactOrDrop(message) ?? `${method} failed.`, this.redactOrDrop(data));
  }

  /** Returns `undefined` if the client may not receive the notification. */
  checkNotification(message: Message): Message | undefined {
    const { method = "", params } = message;
    const hasRules = this.#dropsText || this.#redactors.size > 0;
    if (!params || !hasRules || TEXTLESS_METHOD.test(method)) return message;
    const structure = STRUCTURED_NOTIFICATIONS.get(method);
    if (structure) {
      const { protocolFields, textField } = structure;
      const text = pickFields({ [textField]: this.redactOrDrop(params[textField]) });
      return {
        ...message,
        params: { ...pickFields(params, protocolFields), ...text, ...pickProtocolMeta(params) },
      };
    }
    const redacted = this.redactOrDrop(params);
    if (!isRecord(redacted)) return undefined;
    // The path of a `field` rule starts at the logged data, as it starts at a result.
    const logFields = method === "notifications/message" && {
      data: this.redact(redacted.data),
      level: params.level,
    };
    return { ...message, params: { ...redacted, ...logFields } };
  }
}
