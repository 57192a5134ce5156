import { randomBytes } from "node:crypto";
import pg from "pg";
import { Cluster, findBinaries } from "./cluster.ts";

export { type LatencyProxy, startLatencyProxy } from "./proxy.ts";
export type { Cluster };
export { findBinaries };

export interface TestPostgres {
  /** The URL of a new, empty database. */
  createDatabase(): Promise<string>;
  /** To stop and start the server. Absent when the server is the one in CHECKREIN_TEST_POSTGRES_URL. */
  readonly cluster?: Cluster;
  /** Removes the databases or the cluster. */
  close(): Promise<void>;
}

export interface PostgresRequirements {
  /** The tests stop the server, so they need a temporary cluster. */
  restartable?: boolean;
}

/**
 * For `describe.skipIf(isPostgresMissing())`. When there is no PostgreSQL it writes a warning to standard error, or
 * with CHECKREIN_NO_SKIP=1 it throws.
 */
export function isPostgresMissing(requirements: PostgresRequirements = {}): boolean {
  if (getConfiguredUrl(requirements) || findBinaries()) return false;
  if (process.env.CHECKREIN_NO_SKIP === "1")
    throw new Error(`${formatInstallHint(requirements)} CHECKREIN_NO_SKIP forbids skipping.`);
  process.stderr.write(`SKIPPED: tests that need PostgreSQL. ${formatInstallHint(requirements)}\n`);
  return true;
}

/** The server in CHECKREIN_TEST_POSTGRES_URL, or else a temporary cluster. */
export async function startPostgres(requirements: PostgresRequirements = {}): Promise<TestPostgres> {
  const url = getConfiguredUrl(requirements);
  if (url) return createDatabaseManager(url);
  const binaries = findBinaries();
  if (!binaries) throw new Error(formatInstallHint(requirements));
  const cluster = await Cluster.create(binaries);
  return {
    createDatabase: createDatabaseManager(cluster.url).createDatabase,
    cluster,
    close: () => cluster.remove(),
  };
}

/** Runs SQL on a connection of its own. */
export async function runSql<Row extends pg.QueryResultRow>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

function createDatabaseManager(server: string): TestPostgres {
  const names: string[] = [];
  return {
    async createDatabase() {
      const name = `checkrein_test_${randomBytes(6).toString("hex")}`;
      await runSql(server, `create database ${name} template template0 encoding 'UTF8'`);
      names.push(name);
      return Object.assign(new URL(server), { pathname: name }).href;
    },
    async close() {
      for (const name of names.splice(0)) await runSql(server, `drop database ${name} with (force)`);
    },
  };
}

function getConfiguredUrl({ restartable }: PostgresRequirements): string | undefined {
  return restartable ? undefined : process.env.CHECKREIN_TEST_POSTGRES_URL;
}

function formatInstallHint({ restartable }: PostgresRequirements): string {
  const alternative = restartable ? "" : ", or set CHECKREIN_TEST_POSTGRES_URL";
  return `No PostgreSQL server programs (initdb, postgres, pg_basebackup) were found. Install PostgreSQL${alternative}.`;
}
