import type { StoredEvent } from "@checkrein/core/store";

export const TEXT_COLUMNS = "CAST(id AS TEXT), chain, seq, hash, text";
export const ALL_COLUMNS = `${TEXT_COLUMNS}, time, type, agent, tool, verdict, rule, tenant, ruleName, warningNames,
  call, conversation, user`;

/** Converts a raw row of either set of columns. It is twice as fast as having the driver build the objects. */
export function toEvent(row: unknown[]): StoredEvent {
  return {
    cursor: row[0],
    chain: row[1],
    seq: row[2],
    hash: row[3],
    text: row[4],
    time: row[5],
    type: row[6],
    agent: row[7] ?? undefined,
    tool: row[8] ?? undefined,
    verdict: row[9] ?? undefined,
    rule: row[10] ?? undefined,
    tenant: row[11] ?? undefined,
    ruleName: row[12] ?? undefined,
    warningNames: row[13] ?? undefined,
    call: row[14] ?? undefined,
    conversation: row[15] ?? undefined,
    user: row[16] ?? undefined,
  } as StoredEvent;
}
