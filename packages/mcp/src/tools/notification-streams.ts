import type { Json } from "@checkrein/core";
import { isRecord, StreamRedactor } from "@checkrein/core/internal";
import { type Fields, type Message, PROGRESS } from "../protocol/messages.ts";
import type { NotificationRedactor } from "./notification-redactor.ts";

type Send = (message: Message) => Promise<void>;
/** Sends the notification that a text came from, with this text in its place. */
type Publish = (text: Json) => Promise<void>;

const TEXT_FIELDS = new Map([
  [PROGRESS, "message"],
  ["notifications/message", "data"],
]);

/** Redacts the values that span a call's progress messages, or a server's log messages. */
export class NotificationStreams {
  readonly #redactor: NotificationRedactor;
  /** By progress token, or by the symbol of a server's log. */
  readonly #streams = new Map<unknown, StreamRedactor<Publish>>();
  #runningCallCount = 0;

  constructor(redactor: NotificationRedactor) {
    this.#redactor = redactor;
  }

  /** Sends the checked notification, at once or when the text after it has arrived. */
  async publish(message: Message, send: Send, serverPrefix = ""): Promise<void> {
    const { method = "", params } = message;
    const textField = TEXT_FIELDS.get(method);
    const sendChecked = async (unchecked: Message): Promise<void> => {
      const checked = this.#redactor.checkNotification(unchecked);
      if (checked) await send(checked);
    };
    if (!textField || !params || !this.#redactor.hasRedactors) return sendChecked(message);

    // A log message does not identify its call, so all those of one server are one stream.
    const key = method === PROGRESS ? params.progressToken : Symbol.for(`checkrein.log.${serverPrefix}`);
    const stream =
      this.#streams.get(key) ?? new StreamRedactor<Publish>((data) => this.#redactor.redact(data));
    this.#streams.set(key, stream);
    const original = params[textField] as Json | undefined;
    const items = stream.push(original ?? null, (text) =>
      sendChecked(
        original === undefined ? message : { ...message, params: { ...params, [textField]: text } },
      ),
    );
    const sent = items.map(({ data, tag: publish }) => publish(data));
    // Outside a call, nothing would flush the stream later.
    await Promise.all([...sent, ...(this.#runningCallCount === 0 ? this.#flush(key) : [])]);
  }

  startCall(): void {
    this.#runningCallCount++;
  }

  /** Sends what is buffered for the call with these `params`, which must precede its response. */
  async finishCall({ _meta }: Fields, result: Fields | undefined): Promise<void> {
    const isLastCall = --this.#runningCallCount === 0;
    if (this.#streams.size === 0) return;
    const keys = isLastCall ? [...this.#streams.keys()] : [isRecord(_meta) && _meta.progressToken];
    // The client may have gone, and the call must still complete.
    await Promise.allSettled(keys.flatMap((key) => this.#flush(key, result as Json | undefined)));
    if (isLastCall && this.#runningCallCount === 0)
      for (const key of keys.filter(isLogKey)) this.#streams.delete(key);
  }

  #flush(key: unknown, result?: Json): Promise<void>[] {
    const items = this.#streams.get(key)?.flush(result) ?? [];
    if (!isLogKey(key)) this.#streams.delete(key);
    return items.map(({ data, tag: publish }) => publish(data));
  }
}

function isLogKey(key: unknown): boolean {
  return typeof key === "symbol";
}
