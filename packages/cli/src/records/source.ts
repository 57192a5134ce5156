import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { TextDecoder } from "node:util";
import { setFlagsFromString } from "node:v8";
import { createAdmin } from "@checkrein/core";
import { createTextDecoder } from "@checkrein/core/internal/authoring";
import { readEventPages } from "../operations/event-pages.ts";
import type { OptionSpecs } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { openStore } from "../runtime/target.ts";
import { type Entry, type ReadOptions, RecordError } from "./entry.ts";
import { JsonSplitter } from "./json-splitter.ts";
import { RecordReader } from "./record-reader.ts";
import { SkippedRecords } from "./skipped.ts";

/** For a command that reads recorded calls. */
export const sourceOptions = {
  store: {
    value: "PATH_OR_URL",
    help: "read a store's log: a SQLite file or a postgres:// URL (env, if no file is named: CHECKREIN_STORE)",
  },
  agent: { value: "NAME", help: "the agent that made the calls in the transcripts" },
} as const satisfies OptionSpecs;

export interface Source {
  /** Files have a size in bytes. A store or a pipe has none. */
  size: number | undefined;
  skipped: SkippedRecords;
  /** `onProgress` receives the number of bytes read or, for a store, of events. */
  read(options: ReadOptions, onProgress: (done: number) => void): AsyncGenerator<Entry[]>;
}

interface Input {
  location: string;
  isStore: boolean;
  size?: number;
}

/** Large reads are cheaper, and small batches reduce garbage collection. */
const CHUNK_BYTES = 1024 * 1024;
const BATCH_BYTES = 32 * 1024;
/** Older versions of Gemini CLI wrote `session-*.json`. */
const SESSION_FILE = /\.jsonl$|\bsession-[\w-]+\.json$/;
const SQLITE_HEADER = "SQLite format 3\0";

/** Each of `files` may be a file of JSON, a directory, `-` for standard input, or a store. They are read in order. */
export async function openSource(files: readonly string[], storeOption: string | undefined): Promise<Source> {
  const store = storeOption ?? ((files.length === 0 && process.env.CHECKREIN_STORE) || undefined);
  const inputs = (await Promise.all(files.map(listInputs))).flat();
  if (store !== undefined) inputs.unshift({ location: store, isStore: true });
  if (inputs.length === 0) throw new UsageError("Name a file of transcripts or events, or give --store.");
  limitHeapGrowth();
  const size = inputs.reduce((sum, input) => sum + (input.size ?? Number.NaN), 0);
  const skipped = new SkippedRecords();

  return {
    size: size || undefined,
    skipped,
    async *read(options, onProgress) {
      const records = new RecordReader(options, skipped);
      let done = 0;
      for (const { location, isStore } of inputs) {
        try {
          for await (const amount of (isStore ? readStore : readFile)(location, records)) {
            done += amount;
            onProgress(done);
            yield records.entries.splice(0);
          }
        } catch (error) {
          // Entries before an invalid line are yielded regardless of chunk boundaries.
          yield records.entries.splice(0);
          throw error instanceof RecordError ? new UsageError(error.message) : error;
        }
      }
    },
  };
}

/** By default the heap grows to four times its live size before a collection. */
function limitHeapGrowth(): void {
  setFlagsFromString("--heap-growing-percent=40");
  // The code cache is written on exit, and V8 accepts it only if it has the flags of a new process.
  process.prependOnceListener("exit", () => setFlagsFromString("--heap-growing-percent=0"));
}

async function listInputs(location: string): Promise<Input[]> {
  if (location === "-") return [{ location, isStore: false }];
  if (location.includes("://")) return [{ location, isStore: true }];
  const stats = await stat(location).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new UsageError(`${location}: There is no such file.`) : error;
  });
  if (stats.isDirectory()) return listDirectory(location);
  // Reading a pipe's header would consume it.
  if (!stats.isFile()) return [{ location, isStore: false }];
  const header = await buffer(createReadStream(location, { end: SQLITE_HEADER.length - 1 }));
  const isStore = header.toString("latin1") === SQLITE_HEADER;
  return [{ location, isStore, size: isStore ? undefined : stats.size }];
}

/** Returns the sessions at any depth, least recently modified first. Hosts name them by random ids. */
async function listDirectory(directory: string): Promise<Input[]> {
  const inputs: (Input & { modifiedAt: number })[] = [];
  for (const path of (await readdir(directory, { recursive: true })).sort()) {
    if (!SESSION_FILE.test(path)) continue;
    const location = join(directory, path);
    const stats = await stat(location);
    if (stats.isFile())
      inputs.push({ location, isStore: false, size: stats.size, modifiedAt: stats.mtimeMs });
  }
  if (inputs.length === 0)
    throw new UsageError(`${directory}: This is a directory with no .jsonl file. Name the files in it.`);
  return inputs.sort((a, b) => a.modifiedAt - b.modifiedAt);
}

async function* readFile(file: string, records: RecordReader): AsyncGenerator<number> {
  const splitter = new JsonSplitter(records);
  try {
    const stream = file === "-" ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
    let decoder: TextDecoder | undefined;
    for await (const chunk of stream) {
      decoder ??= createTextDecoder(chunk);
      for (let offset = 0; offset < chunk.length; ) {
        // Ending a batch at a newline avoids scanning and copying a partial value.
        const batch = chunk.subarray(offset, chunk.indexOf("\n", offset + BATCH_BYTES) + 1 || chunk.length);
        offset += batch.length;
        splitter.write(toUtf8(batch, decoder));
        yield batch.length;
      }
    }
    splitter.end();
    records.onArrayEnd();
    yield 0;
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    throw new RecordError(
      `${file === "-" ? "Standard input" : file}, line ${splitter.line}: ${error.message}`,
    );
  }
}

function toUtf8(bytes: Buffer, decoder: TextDecoder): Buffer {
  try {
    return decoder.encoding === "utf-8" ? bytes : Buffer.from(decoder.decode(bytes, { stream: true }));
  } catch {
    throw new RecordError("The text here or soon after is not valid UTF-16. Save the file as UTF-8.");
  }
}

async function* readStore(location: string, records: RecordReader): AsyncGenerator<number> {
  const store = await openStore(location, "read");
  try {
    for await (const page of readEventPages(createAdmin({ store }), {})) {
      for (const event of page) records.onValue(event);
      yield page.length;
    }
  } finally {
    await store.close();
  }
}
