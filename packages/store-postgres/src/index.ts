import {
  requireKnownOptions,
  SearchIndexer,
  SetupError,
  type Store,
  UnavailableError,
} from "@checkrein/core/store";
import { getPrefixEnd } from "./columns.ts";
import { Connections, type Session, type Settings } from "./connections.ts";
import { CLOSED, isReadOnlyError, toSetupError, toStoreError } from "./errors.ts";
import { clampRowLimit, findEvents, listAnchors, tallyEvents } from "./log.ts";
import { pruneChainHeads, pruneEntries, pruneEvents } from "./prune.ts";
import { Scheduler } from "./scheduler.ts";
import { migrate } from "./schema.ts";

export interface PostgresStoreOptions {
  /** The PostgreSQL schema that only this store uses. `checkrein` by default. */
  schema?: string;
  /** About how long a call may take before it fails as unavailable. 5,000 by default. */
  timeoutMs?: number;
  /** With `false`, a database that has no store yet is an error, and nothing is created in it. */
  create?: boolean;
}

const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const LIST = `
  select key, value from (
    select key, value, sum(octet_length(value)) over (order by key rows unbounded preceding) as end_offset
    from (select key, value from entries where key >= $1 and key < $2 and key > $3 order by key limit $4) as page
  ) as measured where end_offset - octet_length(value) < $5 order by key`;

/** A store that any number of processes and machines share. It creates and migrates its schema. */
export async function postgresStore(url: string | URL, options: PostgresStoreOptions = {}): Promise<Store> {
  requireKnownOptions("postgresStore", options, ["schema", "timeoutMs", "create"]);
  const settings = validateSettings(String(url).trim(), options);
  const connections = new Connections(settings);
  try {
    await connections.transaction((session) => migrate(session, settings.schema, options.create ?? true));
  } catch (error) {
    await connections.close();
    throw toSetupError(error);
  }

  const scheduler = new Scheduler(connections, settings.timeoutMs, (characterCount) =>
    searchIndexer.countWrite(characterCount),
  );
  const inProgress = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function trackOperation<Result>(start: () => Promise<Result>): Promise<Result> {
    if (closing) throw new UnavailableError(CLOSED);
    // The pool has discarded the read-only connection, so a retry may reach a new primary.
    const work = start().catch((error) => (isReadOnlyError(error) ? start() : Promise.reject(error)));
    inProgress.add(work);
    try {
      return await work;
    } catch (error) {
      throw toStoreError(error);
    } finally {
      inProgress.delete(work);
    }
  }

  const runQuery = <Result>(work: (session: Session) => Promise<Result>): Promise<Result> =>
    trackOperation(() => connections.transaction(work));

  const store: Store = {
    transact: (decide, now, transactOptions) =>
      closing
        ? Promise.reject(new UnavailableError(CLOSED))
        : scheduler.transact(decide, now, transactOptions),
    list: (prefix, page) => runQuery((session) => listEntries(session, prefix, page)),
    events: (query) => runQuery((session) => findEvents(session, query)),
    tally: (query) => runQuery((session) => tallyEvents(session, query)),
    anchors: () => runQuery(listAnchors),
    prune: (before) =>
      trackOperation(async () => {
        await pruneChainHeads(connections);
        return {
          events: await pruneEvents(connections, before),
          entries: await pruneEntries(connections, before),
        };
      }),
    close() {
      closing ??= Promise.allSettled([scheduler.close(), ...inProgress])
        .then(() => searchIndexer.finish())
        .then(() => connections.close());
      return closing;
    },
  };
  // Its operations are not rejected while the store closes.
  const searchIndexer: SearchIndexer = new SearchIndexer({
    transact: (decide) => scheduler.transact(decide),
    list: (prefix, page) => connections.transaction((session) => listEntries(session, prefix, page)),
    events: (query) =>
      connections.transaction((session) => findEvents(session, { isTextOnly: true, ...query })),
  });
  return { ...store, searchIndexer };
}

async function listEntries<Value>(
  session: Session,
  prefix: string,
  { after = "", limit, maxLength = Number.MAX_SAFE_INTEGER }: Parameters<Store["list"]>[1],
): Promise<[string, Value][]> {
  const values = [prefix, getPrefixEnd(prefix), after, clampRowLimit(limit), maxLength];
  const rows = await session.finish<{ key: string; value: string }>(LIST, values);
  return rows.map(({ key, value }) => [key, JSON.parse(value)]);
}

function validateSettings(
  url: string,
  { schema = "checkrein", timeoutMs = 5000 }: PostgresStoreOptions,
): Settings {
  // With an empty URL, the driver would connect to the server in the PG* environment variables.
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SetupError("A PostgreSQL store needs a URL such as postgres://user:password@host/database.");
  }
  if (!URL.canParse(url.replace("@/", "@socket/"))) {
    throw new SetupError(
      "The PostgreSQL URL does not parse. Characters such as # / ? in a password need %-escapes.",
    );
  }
  if (!/^[^\0]+$/.test(schema) || Buffer.byteLength(schema) > 63 || schema.startsWith("pg_")) {
    throw new SetupError("A PostgreSQL store's schema must be a name of 1 to 63 bytes, not starting pg_.");
  }
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS)) {
    throw new SetupError("A PostgreSQL store's timeoutMs must be a positive number of milliseconds.");
  }
  return { url, schema, timeoutMs };
}
