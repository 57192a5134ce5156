import { REDACTED, type Redactor } from "../../redaction/redact.ts";
import { isRecord, type Json } from "../../util/json.ts";
import { type Fragment, TextChannel } from "./text-channel.ts";

/** Members that describe a chunk, and that no consumer concatenates. */
const LABEL_KEY =
  /^(?:type|kind|event|status|state|stage|phase|step|role|level|logger|stream|source|channel)$/;
const LABEL_VALUE = /^[a-z][a-z_-]{0,31}$/i;
const METADATA_KEY = /^(?:id|time|timestamp)$|(?:_id|[a-z]Id|_at|[a-z]At)$/;
const DIGIT_GROUPS = /^[\d -]+$/;

export interface StreamItem<Tag> {
  data: Json;
  tag: Tag;
}

interface BufferedItem<Tag> extends StreamItem<Tag> {
  /** By path. */
  fragments: Map<string, Fragment>;
  /** Its labels, serialized. */
  labelKey: string;
}

/**
 * Redacts the values that span a stream's chunks. A chunk is buffered until no later one can change what
 * is redacted in it. Chunks keep their order and shape, and each must still be redacted by itself.
 */
export class StreamRedactor<Tag> {
  readonly #redact: Redactor;
  readonly #channels = new Map<string, TextChannel>();
  readonly #buffer: BufferedItem<Tag>[] = [];
  /** The labelled paths whose last published string ended inside a redacted range. */
  readonly #redactingPaths = new Set<string>();
  #previous: Json = null;

  constructor(redact: Redactor) {
    this.#redact = redact;
  }

  get isBuffering(): boolean {
    return this.#buffer.length > 0;
  }

  /** Returns the items that may now be published. `data` must not be mutated afterwards. */
  push(data: Json, tag: Tag): StreamItem<Tag>[] {
    const fragments = new Map<string, Fragment>();
    const strings: [path: string, key: string, text: string][] = [];
    mapStrings(data, (text, path, key) => {
      if (text !== "" && !METADATA_KEY.test(key)) strings.push([path, key, text]);
      return text;
    });
    const labels = strings.filter(([, key, text]) => LABEL_KEY.test(key) && LABEL_VALUE.test(text));
    const labelKey = JSON.stringify(labels);
    for (const [path, , text] of strings.filter((entry) => !labels.includes(entry))) {
      const fragment: Fragment = { text, ranges: [], openChannelCount: 0 };
      fragments.set(path, fragment);
      this.#getChannel(path, true).append(fragment);
      // Labelled texts, such as stdout and stderr, may be interleaved at one path.
      if (labels.length > 0) this.#getChannel(labelKey + path, true).append(fragment);
      // Among digits, a delta often starts with the previous one, as a snapshot does.
      const digitsKey = JSON.stringify([path]);
      if (DIGIT_GROUPS.test(text)) this.#getChannel(digitsKey, false).append(fragment);
      else this.#deleteChannel(digitsKey);
    }
    this.#buffer.push({ data: this.#redactWithPrevious(data), tag, fragments, labelKey });
    this.#previous = data;
    return this.#takeFinalItems();
  }

  /** Returns every buffered item. `result` is the call's result, which may complete a value in them. */
  flush(result: Json = null): StreamItem<Tag>[] {
    const resultTexts: string[] = [];
    mapStrings(result, (text) => {
      resultTexts.push(text);
      return text;
    });
    for (const channel of this.#channels.values()) channel.close(resultTexts);
    return this.#takeFinalItems();
  }

  #getChannel(key: string, acceptsSnapshots: boolean): TextChannel {
    const channel = this.#channels.get(key) ?? new TextChannel(this.#redact, { acceptsSnapshots });
    this.#channels.set(key, channel);
    return channel;
  }

  #deleteChannel(key: string): void {
    this.#channels.get(key)?.close();
    this.#channels.delete(key);
  }

  /** A name in one object may apply to a value in the next, as in `{ name }` and then `{ value }`. */
  #redactWithPrevious(data: Json): Json {
    if (!isRecord(data) || !isRecord(this.#previous)) return data;
    const merged = this.#redact({ ...this.#previous, ...data });
    const hiddenKeys = Object.keys(data).filter((key) => isRecord(merged) && merged[key] === REDACTED);
    const alone = hiddenKeys.length > 0 && this.#redact(data);
    const addedKeys = hiddenKeys.filter((key) => isRecord(alone) && alone[key] !== REDACTED);
    return { ...data, ...Object.fromEntries(addedKeys.map((key) => [key, REDACTED])) };
  }

  #takeFinalItems(): StreamItem<Tag>[] {
    const openIndex = this.#buffer.findIndex(({ fragments }) =>
      [...fragments.values()].some(({ openChannelCount }) => openChannelCount > 0),
    );
    return this.#buffer
      .splice(0, openIndex < 0 ? Infinity : openIndex)
      .map(({ data, tag, fragments, labelKey }) => ({
        data: mapStrings(data, (text, path) => {
          const fragment = fragments.get(path);
          return fragment?.text === text ? this.#applyRanges(fragment, labelKey + path) : text;
        }),
        tag,
      }));
  }

  /** A value that spans several fragments gets one placeholder, in the first. */
  #applyRanges({ text, ranges }: Fragment, path: string): string {
    let redacted = "";
    let offset = this.#redactingPaths.delete(path) ? 0 : Number.NEGATIVE_INFINITY;
    for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
      if (start >= offset) redacted += text.slice(Math.max(offset, 0), Math.max(start, 0)) + REDACTED;
      offset = Math.max(offset, end);
    }
    if (offset >= text.length) this.#redactingPaths.add(path);
    return redacted + text.slice(Math.max(offset, 0));
  }
}

function mapStrings(
  value: Json,
  replace: (text: string, path: string, key: string) => string,
  path = "",
  key = "",
): Json {
  if (typeof value === "string") return replace(value, path, key);
  if (Array.isArray(value))
    return value.map((item, index) => mapStrings(item, replace, `${path}/${index}`, key));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [
      name,
      mapStrings(member, replace, `${path}/${JSON.stringify(name)}`, name),
    ]),
  );
}
