import * as z from "zod";
import { parseDuration } from "./duration.ts";
import { duration } from "./schema-parts.ts";

/** Read as minutes, "6m" for six months would let pruning remove state that must still block calls. */
const period = duration.refine(
  (text) => !text.endsWith("m"),
  "a period that ends in m could be minutes or months, so use s, h, d or w",
);

export const retentionSchema = z
  .strictObject({
    keys: period.describe("Used idempotency and resume keys. Once one is pruned, its call can run again."),
    conversations: period.describe(
      "A conversation's labels and markers, counted from the last call that used them.",
    ),
    totals: period.describe("A limit's total, counted from the end of its window."),
    unsettled_calls: period.describe("Unsettled calls that have only charges. The charges stay."),
  })
  .partial()
  .describe(
    "How long state must be kept before pruning may remove it. Without a value, it is never removed.",
  );

type RetentionDefinition = z.infer<typeof retentionSchema>;

/** In milliseconds. */
export type RetentionPeriods = { [Name in keyof RetentionDefinition]: number };

export function parseRetentionPeriods(definition: RetentionDefinition): RetentionPeriods {
  return Object.fromEntries(
    Object.entries(definition).map(([name, text]) => [name, text && parseDuration(text)]),
  );
}
