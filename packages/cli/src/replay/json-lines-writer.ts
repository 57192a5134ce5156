import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getRuleName } from "@checkrein/core/internal/engine";
import { formatJsonLine, printBatch } from "../runtime/output.ts";
import type { ReplayedCall } from "./pending-call.ts";
import { isChanged } from "./report.ts";

const PLACEHOLDER = "?";
const BATCH_SIZE = 500;

/**
 * Prints one JSON line per call, in order. Lines after an unfinished call, such as one whose approval took
 * hours, are buffered in a temporary file.
 */
export class JsonLinesWriter {
  readonly #onlyChanges: boolean;
  readonly #unfinished: ReplayedCall[] = [];
  readonly #buffer: string[] = [];
  #spillFile: FileHandle | undefined;
  #isOutputOpen = true;

  constructor(onlyChanges: boolean) {
    this.#onlyChanges = onlyChanges;
  }

  /** Returns false once standard output is closed. */
  async add(calls: readonly ReplayedCall[]): Promise<boolean> {
    for (const call of calls) {
      if (!call.isFinished) {
        await this.flush();
        this.#spillFile ??= await openUnlinkedFile();
        this.#unfinished.push(call);
      }
      const line = call.isFinished ? this.#formatLine(call) : PLACEHOLDER;
      if (line) this.#buffer.push(line);
    }
    if (this.#buffer.length >= BATCH_SIZE) await this.flush();
    return this.#isOutputOpen;
  }

  async flush(): Promise<void> {
    const lines = this.#buffer.splice(0);
    if (lines.length === 0) return;
    if (this.#spillFile) await this.#spillFile.appendFile(`${lines.join("\n")}\n`);
    else this.#isOutputOpen = await printBatch(lines);
  }

  /** Requires that every call has finished. */
  async end(): Promise<void> {
    await this.flush();
    const spillFile = this.#spillFile;
    this.#spillFile = undefined;
    const unfinishedCalls = this.#unfinished.values();
    for await (const spilledLine of spillFile?.readLines({ start: 0 }) ?? []) {
      const line =
        spilledLine === PLACEHOLDER
          ? this.#formatLine(unfinishedCalls.next().value as ReplayedCall)
          : spilledLine;
      if (line && this.#buffer.push(line) >= BATCH_SIZE) await this.flush();
    }
    await this.flush();
  }

  #formatLine(replayed: ReplayedCall): string | undefined {
    const { conversation = null, tool } = replayed.call;
    const { verdict, rule = null, reason = null, ruleName, warnings } = replayed.decision;
    if (this.#onlyChanges && !isChanged(replayed) && verdict !== "unknown") return undefined;
    const was = this.#onlyChanges ? replayed.recorded.verdict : undefined;
    return formatJsonLine({
      conversation,
      tool,
      verdict,
      rule,
      ruleName,
      reason,
      warnings: warnings?.map(getRuleName),
      was,
    });
  }
}

/** An unlinked file is deleted however the process exits. */
async function openUnlinkedFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `checkrein-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  await rm(path);
  return file;
}
