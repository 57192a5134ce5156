import { getPrunableTime, type Write } from "@checkrein/core/store";

/** A row of `entries`, without its key. */
export interface Row {
  json: string;
  removableAfter: number | null;
  byClock: boolean;
}

export function toRow(write: Write, now: number, onServerTime: boolean): Row {
  const json: string | undefined = JSON.stringify(write.value);
  if (json === undefined) throw new TypeError("A store's value must be JSON.");
  const byClock = onServerTime && typeof write.retention === "number";
  return { json, removableAfter: getPrunableTime(write, now) ?? null, byClock };
}
