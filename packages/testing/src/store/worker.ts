// A child process that makes refunds, and records its actions in a journal outside the store.
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Store } from "@checkrein/core/store";
import { createRefundFixture } from "./refunds.ts";

export interface WorkerConfig {
  module: string;
  open: string;
  location: string;
  journal: string;
  /** Make this many refunds at once, and exit. */
  refundCount?: number;
  /** Make keyed refunds, from this number upwards, until killed. */
  firstKey?: number;
}

export type JournalEntry =
  | { type: "ran"; call: string; user: string; key?: number }
  | { type: "finished"; call: string }
  | { type: "committed"; hash: string }
  | { type: "unavailable"; reason: string };

const CONCURRENT_CALL_COUNT = 8;
/** More than fit in a budget, so that budgets are exhausted repeatedly. */
const KEYS_PER_USER = 100;

const config: WorkerConfig = JSON.parse(process.argv[2] as string);
const open: (location: string) => Promise<Store> = (await import(config.module))[config.open];
process.on("disconnect", () => process.exit());

async function waitAtBarrier(): Promise<void> {
  process.send?.("ready");
  await once(process, "message");
}

function appendToJournal(entry: JournalEntry): void {
  // The line break comes first, so that a line truncated by a kill does not corrupt the next.
  appendFileSync(config.journal, `\n${JSON.stringify(entry)}`);
}

await waitAtBarrier();
const store = await open(config.location);
const { guard } = createRefundFixture(store, undefined, ({ hash }) =>
  appendToJournal({ type: "committed", hash }),
);
await waitAtBarrier();

async function refund(user: string, key?: number): Promise<void> {
  let call: string | undefined;
  const outcome = await guard.run(
    { tool: "refund", args: { amount: 7 }, user, idempotencyKey: key?.toString() },
    async (_args, permit) => {
      call = permit.id;
      appendToJournal({ type: "ran", call, user, key });
      await setImmediate();
    },
  );
  if (outcome.rule === "unavailable")
    appendToJournal({ type: "unavailable", reason: outcome.reason as string });
  else if (call) appendToJournal({ type: "finished", call });
}

let nextKey = config.firstKey ?? 0;

async function refundUntilKilled(): Promise<never> {
  for (;;) await refund(`user${Math.floor(nextKey / KEYS_PER_USER)}`, nextKey++);
}

const { refundCount: race } = config;
await Promise.all(
  Array.from({ length: race ?? CONCURRENT_CALL_COUNT }, () => (race ? refund("alice") : refundUntilKilled())),
);
await store.close();
process.disconnect();
