import type { Schedule } from "./measure.ts";
import type { Table } from "./report.ts";

/** In the order in which they run. Each is a module in `suites/`. */
export const SUITES = [
  "evaluate",
  "guard",
  "scaling",
  "provenance",
  "sizes",
  "redaction",
  "memory",
  "startup",
  "frameworks",
  "middleware",
  "adapters",
  "mcp",
  "sqlite",
  "postgres",
  "gateway",
  "features",
  "waiters",
  "commands",
  "hook",
  "replay",
  "search",
  "history",
];

export interface Settings {
  /** The first value, or with `--quick` the second. */
  selectSize<Value>(full: Value, quick: Value): Value;
  /** The given schedule, or a minimal one with `--quick`. */
  getSchedule(rounds: number, milliseconds: number): Schedule;
  /** A directory for the suite's files. It is removed afterwards. */
  tempDirectory: string;
}

export type Suite = (settings: Settings) => AsyncGenerator<Table>;
