import { SetupError } from "@checkrein/core/store";
import type { Database } from "better-sqlite3";

/** "CkRn", in the file's header. */
export const APPLICATION_ID = 0x436b526e;
/** The `cause` of the `SetupError` for a store whose version is above `SCHEMA_VERSION`. */
export const NEWER_SCHEMA = "newer schema";

/** `MIGRATIONS[n]` upgrades a file from version n to n + 1. A released migration never changes. */
const MIGRATIONS = [
  `CREATE TABLE entries (key TEXT NOT NULL UNIQUE, prunable_after INTEGER, value TEXT NOT NULL);
  CREATE TABLE events (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL,
    type TEXT NOT NULL, agent TEXT, tool TEXT, verdict TEXT, rule TEXT,
    call TEXT, conversation TEXT, user TEXT,
    chain TEXT NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL, text TEXT NOT NULL
  );
  CREATE TABLE anchors (
    chain TEXT PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL, id INTEGER NOT NULL
  );
  CREATE INDEX anchors_by_id ON anchors (id);
  CREATE TABLE kinds (
    id INTEGER PRIMARY KEY, type TEXT NOT NULL, agent TEXT, tool TEXT, verdict TEXT, rule TEXT
  );
  CREATE INDEX kinds_by_fields ON kinds (tool, agent, type, verdict, rule);
  CREATE TABLE blocks (
    block INTEGER PRIMARY KEY, earliest INTEGER NOT NULL, latest INTEGER NOT NULL,
    kind BLOB NOT NULL, call BLOB NOT NULL, conversation BLOB NOT NULL, user BLOB NOT NULL,
    time BLOB NOT NULL
  );`,
  // Version 2: totals are never pruned, and each fact has a marker that outlives it.
  `UPDATE entries SET prunable_after = NULL WHERE key GLOB 'limit/*';
  INSERT OR IGNORE INTO entries (key, prunable_after, value)
    SELECT 'fact-marker:' || substr(key, 6), NULL, '1' FROM entries WHERE key GLOB 'fact:*';`,
  // Version 3: an event's kind includes its tenant and its rules' names. No row or block is rewritten.
  `ALTER TABLE events ADD COLUMN tenant TEXT;
  ALTER TABLE kinds ADD COLUMN tenant TEXT;
  ALTER TABLE events ADD COLUMN ruleName TEXT;
  ALTER TABLE kinds ADD COLUMN ruleName TEXT;
  ALTER TABLE events ADD COLUMN warningNames TEXT;
  ALTER TABLE kinds ADD COLUMN warningNames TEXT;
  DROP INDEX kinds_by_fields;
  CREATE INDEX kinds_by_fields ON kinds (tenant, tool, agent, type, verdict, rule);`,
  // Version 4: totals may have packed buckets, and approval requests without a verdict are indexed.
  // `json_patch` omits the fields that are null.
  `INSERT OR IGNORE INTO entries (key, prunable_after, value)
    SELECT 'unconcluded/' || call, time, json_patch('{}', json_object(
      'call', call, 'time', time, 'agent', agent, 'tool', tool, 'tenant', tenant, 'ruleName', ruleName))
    FROM events CROSS JOIN entries ON key = 'approval/' || call
    WHERE type = 'approval' AND verdict = 'ask' AND value ->> 'concluded' IS NULL;`,
  // Version 5: a total's packed buckets have a new form, which an older process would misread.
  "",
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** Returns 0 for an empty file. Throws for another program's database or a newer schema. */
export function readSchemaVersion(db: Database): number {
  const { application, version, tables } = db
    .prepare(
      `SELECT application_id AS application, user_version AS version,
        (SELECT count(*) FROM sqlite_schema) AS tables
      FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { application: number; version: number; tables: number };
  if (application === 0 && version === 0 && tables === 0) return 0;
  if (application !== APPLICATION_ID) {
    throw new SetupError(`${db.name} is another program's database. Give Checkrein a file of its own.`);
  }
  if (version > SCHEMA_VERSION) {
    throw new SetupError(
      `${db.name} has schema version ${version}, and this Checkrein knows up to ${SCHEMA_VERSION}. Upgrade Checkrein.`,
      { cause: NEWER_SCHEMA },
    );
  }
  return version;
}

export function migrate(db: Database): void {
  db.transaction(() => {
    // Read under the write lock: another process may have migrated the file already.
    for (const step of MIGRATIONS.slice(readSchemaVersion(db))) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${SCHEMA_VERSION}`);
  }).immediate();
}
