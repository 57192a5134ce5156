import { SetupError } from "@checkrein/core/store";
import pg from "#pg";
import { INDEXED_LENGTH } from "./columns.ts";
import type { Session } from "./connections.ts";
import { FUNCTIONS } from "./functions.ts";

const UPGRADE_TIMEOUT_MS = 3_600_000;

const TABLES = `
  create table schema_version (version integer not null);
  insert into schema_version values (0);

  -- Only the key is indexed and pages keep free space, so an update seldom touches an index.
  create table entries (
    key text collate "C" primary key,
    value text not null,
    removable_after float8,
    -- Whether removable_after is a time on this server's clock that has to pass first.
    by_clock boolean not null
  ) with (fillfactor = 70);

  create sequence event_ids;
  create table events (
    id bigint primary key default nextval('event_ids'),
    time float8 not null,
    seq bigint not null,
    chain text collate "C" not null,
    hash text not null,
    type text collate "C" not null,
    verdict text collate "C",
    rule text collate "C",
    agent text collate "C",
    tool text collate "C",
    "user" text collate "C",
    conversation text collate "C",
    call text collate "C",
    text text not null
  );
  create index events_by_agent on events (left(agent, ${INDEXED_LENGTH}), id);
  create index events_by_tool on events (left(tool, ${INDEXED_LENGTH}), id);
  create index events_by_user on events (left("user", ${INDEXED_LENGTH}), id);
  create index events_by_conversation on events (left(conversation, ${INDEXED_LENGTH}), id);
  create index events_by_call on events (left(call, ${INDEXED_LENGTH}), id);
  -- The common values need no index: they occur in any range of the log.
  create index events_by_type on events (type, id) where type <> 'before' and type <> 'after';
  create index events_by_verdict on events (verdict, id) where verdict <> 'allow';
  create index events_by_rule on events (rule, id) where rule is not null;

  -- Counts by the hour, which also map a time to a range of ids. Each chain has rows of its own,
  -- so that writers do not wait for each other.
  create table tallies (
    hour float8 not null,
    chain text collate "C" not null,
    kind bytea not null,
    type text collate "C" not null,
    agent text collate "C",
    tool text collate "C",
    verdict text collate "C",
    rule text collate "C",
    count bigint not null,
    first_id bigint not null,
    last_id bigint not null,
    first_time float8 not null,
    last_time float8 not null,
    primary key (hour, chain, kind)
  ) with (fillfactor = 70);

  create table anchors (chain text collate "C" primary key, seq bigint not null, hash text not null);`;

// Totals are never pruned, and each fact has a marker that outlives it.
const VERSION_2 = `
  set local statement_timeout = 0;
  update entries set removable_after = null, by_clock = false where key like 'limit/%';
  insert into entries select 'fact-marker:' || substr(key, 6), '1', null, false from entries where key like 'fact:%'
    on conflict do nothing;`;

// An event has a tenant and its rules' names. No row is rewritten, and an event without them adds nothing to the indexes.
const VERSION_3 = `
  set local statement_timeout = 0;
  alter table events add column tenant text collate "C";
  create index events_by_tenant on events (left(tenant, ${INDEXED_LENGTH}), id)
    where left(tenant, ${INDEXED_LENGTH}) is not null;
  alter table tallies add column tenant text collate "C";
  alter table events add column "ruleName" text collate "C", add column "warningNames" text collate "C";
  create index events_by_rule_name on events (left("ruleName", ${INDEXED_LENGTH}), id)
    where left("ruleName", ${INDEXED_LENGTH}) is not null;
  create index events_with_warnings on events (id) where "warningNames" is not null;
  alter table tallies add column "ruleName" text collate "C", add column "warningNames" text collate "C";`;

// The function `write` also locks and reads. `lock_and_read` stays in an upgraded schema, where it lets a running
// process of an older version report the upgrade.
const VERSION_4 = `
  set local statement_timeout = 0;
  -- Indexes the approval requests without a verdict. An extra entry is harmless, so the JSON is not parsed.
  insert into entries
    -- The columns have JSON's escapes already, and concat omits a member that is null.
    select 'unconcluded/' || call, concat(
      '{"call":"', call, '","time":', time, ',"agent":"' || agent || '"', ',"tool":"' || tool || '"',
      ',"tenant":"' || tenant || '"', ',"ruleName":"' || "ruleName" || '"', '}'
    ), time, false
    from events join entries on key = 'approval/' || call
    where type = 'approval' and verdict = 'ask' and value not like '%,"concluded":true}'
    on conflict do nothing;`;

// The head of each chain, so that a new writer can continue an idle one. Earlier chains are not continued.
const VERSION_5 = `
  create table chains (
    chain text collate "C" primary key,
    seq bigint not null,
    hash text not null,
    -- The latest time of its events.
    last_time float8 not null,
    -- The server and the backend process of its last commit.
    server text not null,
    pid integer not null
  ) with (fillfactor = 10);

  -- The role that migrates may not be the one that writes, so each role gets the privileges that it has on entries.
  do $$ declare statement text;
  begin
    for statement in
      select format('grant %s on chains to %s', privilege_type, coalesce(nullif(grantee, 0)::regrole::text, 'public'))
      from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner))) where oid = 'entries'::regclass
    loop
      execute statement;
    end loop;
  end $$;`;

/** `MIGRATIONS[n]` upgrades the schema from version n to n + 1. A released migration never changes. */
const MIGRATIONS = [TABLES, VERSION_2, VERSION_3, VERSION_4, VERSION_5];

export const SCHEMA_VERSION = MIGRATIONS.length;

export async function migrate(session: Session, schema: string, create: boolean): Promise<void> {
  const [, [found]] = await Promise.all([
    session.query("select pg_advisory_xact_lock(hashtext('checkrein schema'), hashtext($1))", [schema]),
    session.query<{ encoding: string; has_schema: boolean; has_store: boolean }>(
      `select current_setting('server_encoding') as encoding,
        exists (select from pg_namespace where nspname = $1) as has_schema,
        exists (select from pg_tables where schemaname = $1 and tablename = 'schema_version') as has_store`,
      [schema],
    ),
  ]);
  if (found?.encoding !== "UTF8") {
    throw new SetupError(
      `The store needs a database whose encoding is UTF8, and this one's is ${found?.encoding}.`,
    );
  }
  const name = pg.escapeIdentifier(schema);
  const [{ version = 0 } = {}] = found.has_store
    ? await session.query<{ version?: number }>(`select version from ${name}.schema_version`)
    : [];
  if (version === SCHEMA_VERSION) return;
  if (version > SCHEMA_VERSION) {
    throw new SetupError(
      `The store in schema ${name} has version ${version}, which is newer than this Checkrein knows ` +
        `(${SCHEMA_VERSION}). Upgrade Checkrein.`,
    );
  }
  if (version === 0 && !create)
    throw new SetupError(`This database has no Checkrein store in schema ${name}.`);
  if (!found.has_schema) await session.query(`create schema ${name}`);
  // Every batch reads this table, so none that began on the old version is still running.
  if (found.has_store) await session.query("lock table schema_version");
  // Building an index on a large log takes longer than any call may.
  if (found.has_store) session.setDeadline(performance.now() + UPGRADE_TIMEOUT_MS);
  const steps = MIGRATIONS.slice(version).join("");
  await session.finish(`${steps}${FUNCTIONS} update schema_version set version = ${SCHEMA_VERSION}`);
}
