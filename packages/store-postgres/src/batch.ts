import type { Chain } from "@checkrein/core/store";
import { ABSENT, type EntryCache } from "./cache.ts";
import type { Call, Run } from "./call.ts";
import type { Session } from "./connections.ts";
import { addLock, type Lock, type Locks } from "./locks.ts";
import { type Assumptions, type Rejection, Request, type Response, WRITE } from "./request.ts";
import type { Row } from "./rows.ts";

const MAX_CHARACTER_COUNT = 16 * 2 ** 20;
/** The server's lock table is shared by every session, and holds 6,400 locks by default. */
export const MAX_BATCH_LOCK_COUNT = 400;

interface Member {
  call: Call;
  run: Run;
  /** The index of an earlier member of its group, or its own. */
  parent: number;
}

/** The result of one round trip. */
export interface BatchResult {
  committed: Call[];
  /** The calls whose locks another session holds, each with one such lock. */
  blocked: Map<Call, Lock>;
}

/**
 * Calls that share one round trip. They run in sequence on cached entries. The server then locks those entries
 * without waiting, compares them, and commits the calls that assumed the right values. Calls that use each
 * other's writes are one group, which commits as a whole. No group affects another.
 */
export class Batch {
  /** The locks of the calls that may commit. */
  readonly locks: Locks = new Map();
  eventCharacterCount = 0;
  readonly #cache: EntryCache;
  readonly #clock: number;
  readonly #createdAt = performance.now();
  readonly #members: Member[] = [];
  readonly #rows = new Map<string, Row | undefined>();
  /** For each written key, the index of its last writer. */
  readonly #writers = new Map<string, number>();
  #characterCount = 0;

  /** `clock` is the server's time, as estimated just before. */
  constructor(cache: EntryCache, clock: number) {
    this.#cache = cache;
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#members.length === 0;
  }

  get isFull(): boolean {
    return this.locks.size >= MAX_BATCH_LOCK_COUNT || this.isOverSize;
  }

  get isOverSize(): boolean {
    return this.#characterCount >= MAX_CHARACTER_COUNT;
  }

  /** The server's time now, by the estimate that the calls ran with. */
  get time(): number {
    return this.#clock + performance.now() - this.#createdAt;
  }

  listWriters(): Call[] {
    return this.#members.filter(({ run }) => run.rows.size + run.events.length > 0).map(({ call }) => call);
  }

  /** Runs `call` after the calls that were added, without adding it. */
  runCall(call: Call): Run {
    return call.run(this.#clock, this.#rows);
  }

  add(call: Call, run: Run): void {
    const index = this.#members.length;
    this.#members.push({ call, run, parent: index });
    this.#characterCount += run.characterCount;
    if (run.isProvisional) return;

    for (const [name, mode] of run.locks) addLock(this.locks, name, mode);
    for (const name of run.reads.keys()) this.#joinGroups(index, this.#writers.get(name));
    for (const [key, row] of run.rows) {
      this.#joinGroups(index, this.#writers.get(key));
      this.#writers.set(key, index);
      this.#rows.set(key, row);
    }
  }

  /** Sends the batch and COMMIT. A call that is not in the result's `committed` wrote nothing. */
  async commit(session: Session, chain: Chain, assumptions: Assumptions): Promise<BatchResult> {
    const request = this.#createRequest();
    const { head } = chain;
    for (const { event } of request.events) chain.append(event);
    const rejections = await session.finish<Rejection>(WRITE, request.toParameters(assumptions, head));
    const response = request.readResponse(rejections);
    const result: BatchResult = { committed: [], blocked: new Map() };
    const retried: Call[] = [];
    for (const [index, { call, run }] of this.#members.entries()) {
      const group = this.#findGroup(index);
      const isRejected = !run.isProvisional && response.isRejected(group);
      (run.isProvisional || isRejected ? retried : result.committed).push(call);
      if (isRejected) call.rejectionCount++;
      const lock = findContendedLock(call, response.contendedLocks.get(group));
      if (lock) result.blocked.set(call, lock);
    }

    storeFetchedTexts(this.#cache, request, response, retried);
    for (const { group, key, row } of request.writes) {
      if (response.isRejected(group)) continue;
      if (row) this.#cache.set(key, row.json);
      else this.#cache.delete(key);
    }
    const events = request.events.filter(({ group }) => !response.isRejected(group));
    if (response.head || events.length === 0) {
      chain.head = response.head ?? head;
      // The server has computed the same links.
      for (const { event } of events) chain.append(event);
    }
    for (const { event } of events) this.eventCharacterCount += event.text.length;
    return result;
  }

  #createRequest(): Request {
    const request = new Request();
    this.#members.forEach(({ run }, index) => {
      const group = this.#findGroup(index);
      for (const [name, expected] of run.reads)
        if (expected !== undefined)
          request.reads.push({ group, name, expected, cachedText: this.#cache.peek(name) });
      if (run.isProvisional) return;
      for (const [name, mode] of run.locks) request.locks.push({ group, name, mode });
      for (const [key, row] of run.rows)
        if (this.#writers.get(key) === index) request.writes.push({ group, key, row });
      for (const event of run.events) request.events.push({ group, event });
    });
    return request;
  }

  #findGroup(index: number): number {
    const { parent } = this.#members[index] as Member;
    return parent === index ? index : this.#findGroup(parent);
  }

  #joinGroups(index: number, otherIndex: number | undefined): void {
    if (otherIndex === undefined) return;
    const [group, otherGroup] = [this.#findGroup(index), this.#findGroup(otherIndex)];
    (this.#members[Math.max(group, otherGroup)] as Member).parent = Math.min(group, otherGroup);
  }
}

/**
 * Takes the locks of each call's last run, and fetches what that run read, so that its next run cannot be
 * outdated. The locks are held until the session's transaction ends. Returns the calls that lack one.
 */
export async function lockCalls(
  session: Session,
  cache: EntryCache,
  calls: Call[],
  serverId: string,
): Promise<BatchResult["blocked"]> {
  const request = new Request();
  calls.forEach((call, group) => {
    for (const [name, mode] of call.lastRun?.locks ?? []) request.locks.push({ group, name, mode });
    for (const name of call.lastRun?.reads.keys() ?? [])
      request.reads.push({
        group,
        name,
        expected: call.guessText(name) ?? ABSENT,
        cachedText: cache.peek(name),
      });
  });
  const parameters = request.toParameters({ serverId, time: null });
  const response = request.readResponse(await session.query<Rejection>(WRITE, parameters));
  storeFetchedTexts(cache, request, response, calls);
  const blocked: BatchResult["blocked"] = new Map();
  calls.forEach((call, group) => {
    const lock = findContendedLock(call, response.contendedLocks.get(group));
    if (lock) blocked.set(call, lock);
  });
  return blocked;
}

function findContendedLock(call: Call, contendedLocks: Lock[] | undefined): Lock | undefined {
  return contendedLocks?.find(([name, mode]) => call.lastRun?.locks.get(name) === mode);
}

/** Passes the texts that the server returned or confirmed to the cache, and to the calls that will run again. */
function storeFetchedTexts(cache: EntryCache, { reads }: Request, response: Response, calls: Call[]): void {
  if (calls.length === 0) return;
  const texts = new Map<string, string>();
  const staleNames = new Set<string>();
  for (const { name, expected, cachedText } of reads) {
    const text = response.changedTexts.get(name) ?? expected;
    texts.set(name, text);
    // Another batch may have cached a later text meanwhile.
    if (cachedText === text || cache.peek(name) !== cachedText) continue;
    if (cachedText !== undefined) staleNames.add(name);
    cache.set(name, text);
  }
  for (const call of calls) {
    for (const name of call.lastRun?.reads.keys() ?? []) {
      const text = texts.get(name);
      if (text !== undefined) call.addFetched(name, text, staleNames.has(name));
    }
  }
}
