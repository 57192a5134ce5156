import type { AgentInputItem } from "@openai/agents";

interface Read {
  callId: string;
  /** The result as JSON, before any model input filter. */
  output?: string;
  isHidden: boolean;
}

/** Tracks whether a run's model can still see the results of its read-only calls. */
export class RereadTracker {
  /** By call fingerprint: the latest call that ran. */
  readonly #reads = new Map<string, Read>();
  /** The fingerprints of the calls that ran anywhere in the turn, including in nested runs. */
  readonly #turnReads: Set<string>;

  constructor(parent?: RereadTracker) {
    this.#turnReads = parent ? parent.#turnReads : new Set();
  }

  /** True if the call ran before and this model cannot see the result. Its parallel duplicates get false. */
  claimReread(fingerprint: string, callId: string): boolean {
    const isReread = this.#reads.get(fingerprint)?.isHidden ?? this.#turnReads.has(fingerprint);
    if (isReread) this.recordRead(fingerprint, callId);
    return isReread;
  }

  recordRead(fingerprint: string, callId: string): void {
    this.#reads.set(fingerprint, { callId, isHidden: false });
    this.#turnReads.add(fingerprint);
  }

  /** Call it before the application's model input filter, which may change `input` in place. */
  saveOutputs(input: AgentInputItem[]): void {
    for (const [read, output] of this.#findOutputs(input)) read.output ??= output;
  }

  /** `input` is the complete history that the model is about to receive. */
  updateVisibility(input: AgentInputItem[]): void {
    for (const [read, output] of this.#findOutputs(input)) read.isHidden = !output || output !== read.output;
  }

  *#findOutputs(input: AgentInputItem[]): Generator<[Read, string | undefined]> {
    if (this.#reads.size === 0) return;
    const outputs = new Map<unknown, unknown>();
    for (const item of input) {
      if (item.type === "compaction") outputs.clear();
      else if ("callId" in item && "output" in item) outputs.set(item.callId, item.output);
    }
    for (const read of this.#reads.values()) yield [read, JSON.stringify(outputs.get(read.callId))];
  }
}
