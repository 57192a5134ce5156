import type { Tally, TallyQuery } from "@checkrein/core/store";
import { type Blocks, type Column, getBlockNumber, KIND_FIELDS, type Kind, replaceNulls } from "./blocks.ts";
import type { Connection } from "./connection.ts";
import { buildConditions, getIdRange, isInRange } from "./search.ts";

const HOUR = 3_600_000;

const getHour = (time: number): number => Math.floor(time / HOUR) * HOUR;

export async function tallyEvents(
  connection: Connection,
  blocks: Blocks,
  { agent, tenant, since = -Infinity, until = Infinity }: TallyQuery,
): Promise<Tally[]> {
  const range = { since, until };
  const filter = { agent, tenant };
  const isMatch = ["true", ...buildConditions(filter, KIND_FIELDS)].join(" AND ");
  const { first, unindexed, kinds, tail } = await connection.read(() => {
    const extent = getIdRange(connection, blocks);
    const kinds = connection
      .prepare<Kind & { id: number }>(`SELECT id, ${KIND_FIELDS} FROM kinds WHERE ${isMatch}`)
      .all(filter);
    const tail = connection
      .prepare<Kind & { time: number }>(
        `SELECT time, ${KIND_FIELDS} FROM events WHERE id >= :unindexed AND time >= :since AND time < :until AND ${isMatch}`,
      )
      .all({ ...extent, ...range, ...filter });
    return { ...extent, kinds, tail };
  });

  const counter = new Counter(tenant);
  const groupIndexByKindId: number[] = [];
  for (const kind of kinds) groupIndexByKindId[kind.id] = counter.getGroupIndex(replaceNulls(kind));
  function addEvents(time: number, kindId: number, count: number): void {
    const groupIndex = groupIndexByKindId[kindId];
    if (groupIndex !== undefined) counter.add(time, groupIndex, count);
  }

  const countByKindId = new Int32Array(groupIndexByKindId.length);
  const lastBlock = getBlockNumber(unindexed) - 1;
  let next = getBlockNumber(first);
  await connection.readInSlices(() => {
    const found = next <= lastBlock && blocks.findBlock(next, lastBlock, range);
    if (!found) return false;
    const { block, earliest, latest } = found;
    const kindIds = blocks.getColumn(block, "kind");
    // Most blocks are within the range and within one hour, so their events' own times are not needed.
    if (earliest >= since && latest < until && getHour(earliest) === getHour(latest)) {
      for (const kindId of countKinds(kindIds, countByKindId)) {
        addEvents(earliest, kindId, countByKindId[kindId] as number);
        countByKindId[kindId] = 0;
      }
    } else {
      blocks.getColumn(block, "time").forEach((time, slot) => {
        if (isInRange(time, range)) addEvents(time, kindIds[slot] as number, 1);
      });
    }
    next = block + 1;
    return true;
  });
  for (const { time, ...kind } of tail) counter.add(time, counter.getGroupIndex(replaceNulls(kind)), 1);
  return counter.tallies;
}

/** Counts `kindIds` in `counts`, which starts at zero, and returns the distinct ids that are in its bounds. */
function countKinds(kindIds: Column, counts: Int32Array): number[] {
  const distinctIds: number[] = [];
  for (let slot = 0; slot < kindIds.length; slot++) {
    const kindId = kindIds[slot] as number;
    if (kindId < counts.length && (counts[kindId] as number)++ === 0) distinctIds.push(kindId);
  }
  return distinctIds;
}

/** Counts events by hour and kind. Times mostly increase, so the current hour's tallies are looked up once. */
class Counter {
  readonly tallies: Tally[] = [];
  readonly #tenant: string | undefined;
  /** The distinct kinds, apart from their tenants. */
  readonly #groups: Kind[] = [];
  readonly #groupIndexes = new Map<string, number>();
  readonly #byHour = new Map<number, Tally[]>();
  #hour = Number.NaN;
  /** By group index. */
  #current: Tally[] = [];

  constructor(tenant: string | undefined) {
    this.#tenant = tenant;
  }

  getGroupIndex({ type, agent, tool, verdict, rule, ruleName, warningNames }: Kind): number {
    const group = { type, agent, tool, verdict, rule, ruleName, warningNames };
    const name = JSON.stringify(group);
    const index = this.#groupIndexes.get(name) ?? this.#groups.push(group) - 1;
    this.#groupIndexes.set(name, index);
    return index;
  }

  add(time: number, groupIndex: number, count: number): void {
    if (!(time >= this.#hour && time < this.#hour + HOUR)) {
      this.#hour = getHour(time);
      this.#current = this.#byHour.get(this.#hour) ?? [];
      this.#byHour.set(this.#hour, this.#current);
    }
    const tally = this.#current[groupIndex];
    if (tally) tally.count += count;
    else this.#createTally(groupIndex, count);
  }

  #createTally(groupIndex: number, count: number): void {
    const { type, agent, tool, verdict, rule, ruleName, warningNames } = this.#groups[groupIndex] as Kind;
    const tally = {
      hour: this.#hour,
      type,
      agent,
      tool,
      verdict,
      rule,
      ruleName,
      warningNames,
      tenant: this.#tenant,
      count,
    };
    this.#current[groupIndex] = tally;
    this.tallies.push(tally);
  }
}
