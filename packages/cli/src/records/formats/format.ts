import type { Fields } from "../entry.ts";
import type { SkippedRecords } from "../skipped.ts";
import type { TranscriptReader } from "../transcript-reader.ts";

export interface FormatContext {
  skipped: SkippedRecords;
  /** Returns the open transcript for the conversation that `record` names, or starts one. */
  getTranscript(record: Fields): TranscriptReader;
  /** Releases a transcript before the end of its file. */
  endTranscript(transcript: TranscriptReader): void;
}

/** Reads a format whose lines depend on each other. */
export interface FormatReader {
  /** Returns false if `record` is in another format. */
  read(record: Fields): boolean;
  /** Called at the end of a file or a top-level array. */
  end(): void;
}
