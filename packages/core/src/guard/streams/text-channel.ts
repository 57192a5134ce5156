import type { Redactor } from "../../redaction/redact.ts";
import { findOpenTail } from "./open-tail.ts";
import { findRedactedRanges, type Range } from "./redacted-ranges.ts";

/** One string of one chunk. */
export interface Fragment {
  readonly text: string;
  /** The ranges of `text` to redact. A negative start continues a range of an earlier fragment. */
  readonly ranges: Range[];
  /** The number of channels in which later text could still change `ranges`. */
  openChannelCount: number;
}

/** A fragment that is not final, with its offset in the channel's text. */
interface OpenFragment {
  fragment: Fragment;
  start: number;
}

function addRanges({ fragment, start }: OpenFragment, ranges: Range[]): void {
  const end = start + fragment.text.length;
  for (const range of ranges)
    if (range[0] < end && range[1] > start) fragment.ranges.push([range[0] - start, range[1] - start]);
}

/** How much published text is kept, so that a name still applies to the value that follows it. */
const CONTEXT_LENGTH = 4096;
/** A delta that is shorter may start with the previous one by coincidence. */
const MIN_SNAPSHOT_LENGTH = 16;

/** The text that a consumer assembles from the strings at one path of successive chunks. */
export class TextChannel {
  readonly #redact: Redactor;
  readonly #acceptsSnapshots: boolean;
  #text = "";
  #previous = "";
  #repeatCount = 0;
  #isConstant = true;
  #open: OpenFragment[] = [];

  constructor(redact: Redactor, { acceptsSnapshots }: { acceptsSnapshots: boolean }) {
    this.#redact = redact;
    this.#acceptsSnapshots = acceptsSnapshots;
  }

  append(fragment: Fragment): void {
    const { text } = fragment;
    const isRepeat = text === this.#previous;
    this.#isConstant &&= this.#repeatCount++ === 0 || (isRepeat && /[a-z].*[^\d\s]|[a-z]\w\w/i.test(text));
    const start = this.#text.length - (this.#isSnapshot(text) ? this.#previous.length : 0);
    this.#text = this.#text.slice(0, start) + text;
    this.#previous = text;
    this.#open.push({ fragment, start });
    fragment.openChannelCount++;
    // A value that every chunk repeats is a label, and not a part of a longer text.
    if (this.#isConstant && isRepeat) {
      this.close();
      return;
    }
    // The fragment may also be a message of its own, whose first word does not continue the previous one.
    const ownTail = start > 0 ? start + findOpenTail(text, this.#redact) : Infinity;
    this.#finalize(Math.min(findOpenTail(this.#text, this.#redact), ownTail));
  }

  /** Makes every fragment final. One of `resultTexts` may be the complete form of the last snapshot. */
  close(resultTexts: string[] = []): void {
    const snapshot = resultTexts.find((text) => text.startsWith(this.#previous));
    if (snapshot) this.#text += snapshot.slice(this.#previous.length);
    // The result may instead be the last delta, and complete a value that the open fragments start.
    else if (resultTexts[0] && this.#open.length > 0) {
      const joined = this.#text + resultTexts[0].slice(0, CONTEXT_LENGTH);
      const ranges = findRedactedRanges(joined, this.#redact(joined) as string);
      for (const entry of this.#open) addRanges(entry, ranges);
    }
    this.#finalize(this.#text.length);
  }

  #isSnapshot(text: string): boolean {
    const previous = this.#previous;
    if (!this.#acceptsSnapshots || !text.startsWith(previous)) return false;
    const isWholeText = previous.length === this.#text.length;
    return text === previous
      ? isWholeText && /\S\s+\S/.test(text)
      : isWholeText || previous.length >= MIN_SNAPSHOT_LENGTH;
  }

  /** Makes the fragments that end by `offset` final. */
  #finalize(offset: number): void {
    const [first] = this.#open;
    if (!first || first.start + first.fragment.text.length > offset) return;
    const ranges = this.#findRanges(0);
    if (first.start > 0) ranges.push(...this.#findRanges(first.start));
    this.#open = this.#open.filter(({ fragment, start }) => {
      const end = start + fragment.text.length;
      addRanges({ fragment, start }, ranges);
      if (end <= offset) fragment.openChannelCount--;
      return end > offset;
    });
    this.#trimContext(ranges);
  }

  #findRanges(offset: number): Range[] {
    const text = this.#text.slice(offset);
    const ranges = findRedactedRanges(text, this.#redact(text) as string);
    return ranges.map(([start, end]) => [start + offset, end + offset]);
  }

  /** Never cuts a redacted range off from the name before it. */
  #trimContext(ranges: Range[]): void {
    const keptStart = Math.min(this.#open[0]?.start ?? Infinity, this.#text.length - this.#previous.length);
    const cut = keptStart - CONTEXT_LENGTH;
    if (cut < CONTEXT_LENGTH || ranges.some(([start, end]) => start < cut + 256 && end >= keptStart - 256))
      return;
    this.#text = this.#text.slice(cut);
    for (const entry of this.#open) entry.start -= cut;
  }
}
