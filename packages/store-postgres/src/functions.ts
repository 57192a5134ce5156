// The store's SQL functions. They contain no data, so every migration ends by replacing them with these.
import { HOUR_OF_EVENT, KIND_FIELDS, KIND_OF_EVENT, SHARED_FIELDS } from "./columns.ts";
import { UPGRADED_CODE } from "./errors.ts";
import { SERVER_ID, TRANSACTION_TIME } from "./server.ts";

/** How far a process's estimate of the server's time may lag. It may never lead. */
const MAX_CLOCK_LAG_MS = 1000;
/** After this long without an event, a chain may be continued although its writer is still connected. */
const CHAIN_IDLE_MS = 60_000;
/** The shared fields of the kind that starts at `kind_offset` in `kinds`. */
const FIELDS_OF_KIND = SHARED_FIELDS.map((field, index) => `kinds[kind_offset + ${index + 1}] as "${field}"`);

// A key is locked with an advisory lock, which works whether or not it has a row. Modes are 1 for shared
// and 2 for exclusive. Plans are cached while the tables are still small, hence enable_seqscan.
export const FUNCTIONS = `
  -- Its parameters differ between versions, and "or replace" would add an overload.
  do $$ declare old regprocedure := (
    select oid from pg_proc where proname = 'write' and pronamespace = (
      select relnamespace from pg_class where oid = 'events'::regclass));
  begin
    if old is not null then execute 'drop function ' || old; end if;
  end $$;

  create or replace function lock_id(key text) returns bigint language sql stable
    as $$ select hashtextextended(key collate "C", 'entries'::regclass::oid::bigint) $$;

  create or replace function wait_for(keys text[], modes integer[]) returns void language plpgsql as $$
  begin
    for i in 1 .. cardinality(keys) loop
      if modes[i] = 1 then
        perform pg_advisory_xact_lock_shared(lock_id(keys[i]));
      else
        perform pg_advisory_xact_lock(lock_id(keys[i]));
        perform from entries where key = keys[i] for update;
      end if;
    end loop;
  end $$;

  -- Locks a chain without waiting, and returns its head. That is the writer's own, unless it is empty or another writer
  -- has continued it. Otherwise it is an idle chain, so the number of chains does not grow with the number of writers.
  create or replace function claim_chain(
    inout chain_id text, inout last_seq bigint, inout last_hash text, server_id text, event_time float8
  ) language plpgsql as $$
  declare
    idle chains;
  begin
    -- The writer's head overrides an earlier or missing one, so that events that were deleted leave a gap.
    perform from chains where chain = chain_id and seq <= last_seq for update skip locked;
    if found then return; end if;

    if last_seq = 0 or exists (select from chains where chain = chain_id) then
      -- A promoted standby may lack a chain's last events. An event in the future would delay the pruning of later ones.
      select * into idle from chains
      where server = server_id and last_time <= event_time
        and (last_time < event_time - ${CHAIN_IDLE_MS} or not exists (select from pg_stat_get_activity(chains.pid)))
      limit 1 for update skip locked;
      chain_id := coalesce(idle.chain, left(encode(sha256(convert_to(last_hash || now(), 'UTF8')), 'hex'), 16));
      last_seq := coalesce(idle.seq, 0);
      last_hash := coalesce(idle.hash, chain_id);
      if found then return; end if;
    end if;
    insert into chains values (chain_id, last_seq, last_hash, event_time, server_id, pg_backend_pid());
  end $$;

  -- Commits each group whose locks are free and whose reads are current, and returns a row for each lock and read
  -- that is not. It waits for no advisory lock. The text of an absent entry is empty, and a null in vals deletes.
  -- If it links the events anew, a last row has the link that precedes them.
  create function write(
    expected_version integer, expected_server text, expected_time float8,
    lock_groups integer[], lock_names text[], lock_modes integer[],
    read_groups integer[], read_keys text[], read_lists boolean[], read_texts text[],
    write_groups integer[], keys text[], vals text[], removable float8[], clocked boolean[],
    chain_id text, last_seq bigint, last_hash text, kinds text[],
    event_groups integer[], seqs bigint[], hashes text[], times float8[], texts text[],
    kind_offsets integer[], users text[], conversations text[], calls text[]
  ) returns table (reason text, ordinal integer, actual text) language plpgsql
  set enable_seqscan = off set plan_cache_mode = force_generic_plan set lock_timeout = '50ms' as $$
  declare
    rejected integer[] := '{}';
    group_number integer;
    head record;
    bounds record;
  begin
    if not exists (select from schema_version where version = expected_version) then
      raise sqlstate '${UPGRADED_CODE}';
    end if;

    reason := 'lock';
    for group_number, ordinal in
      select g, n from unnest(lock_groups, lock_names, lock_modes) with ordinality as l (g, name, mode, n)
      where not case mode
        when 1 then pg_try_advisory_xact_lock_shared(lock_id(name))
        else pg_try_advisory_xact_lock(lock_id(name)) end
    loop
      rejected := rejected || group_number;
      return next;
    end loop;

    -- A statement of its own, so that its snapshot is taken under the locks.
    reason := 'read';
    for group_number, ordinal, actual in
      with stored as materialized (
        select g, n, expected, coalesce(case when is_list
          then (
            select '[' || string_agg('[' || to_json(key) || ',' || value || ']', ',' order by key) || ']'
            from entries where key >= k and key < left(k, -1) || '0')
          else (select value from entries where key = k) end, '') as stored_text
        from unnest(read_groups, read_keys, read_lists, read_texts) with ordinality as r (g, k, is_list, expected, n))
      select g, n, stored_text from stored where stored_text <> expected
    loop
      rejected := rejected || group_number;
      return next;
    end loop;

    actual := null;
    if expected_server <> ${SERVER_ID}
      or ${TRANSACTION_TIME} - expected_time not between 0 and ${MAX_CLOCK_LAG_MS} then
      reason := 'all';
      return next;
      return;
    end if;
    if (write_groups || event_groups) <@ rejected then return; end if;
    if current_setting('synchronous_commit') = 'off' then set local synchronous_commit = on; end if;

    begin
      delete from entries where key = any (array(
        select k from unnest(write_groups, keys, vals) as w (g, k, v) where v is null and g <> all (rejected)));
      insert into entries
      select k, v, r, c from unnest(write_groups, keys, vals, removable, clocked) as w (g, k, v, r, c)
      where v is not null and g <> all (rejected)
      on conflict (key) do update
      set value = excluded.value, removable_after = excluded.removable_after, by_clock = excluded.by_clock;
    exception when lock_not_available then
      -- Someone holds a row without its key's lock: pruning, or a person at a SQL prompt.
      return query
        with locked (key) as (
          select key from entries where key = any (keys)
          except select key from (select key from entries where key = any (keys) for update skip locked) as free)
        select 'lock', n::integer, null from unnest(lock_names) with ordinality as l (name, n)
        where name in (select key from locked);
      if not found then raise; end if;
      reason := 'all';
      return next;
      return;
    end;
    if event_groups <@ rejected then return; end if;

    head := claim_chain(chain_id, last_seq, last_hash, expected_server, times[1]);
    -- The writer's links assume that every event commits, on its own chain. Otherwise link them as Chain.append does.
    if event_groups && rejected or (head.chain_id, head.last_seq) <> (chain_id, last_seq) then
      reason := 'chain';
      actual := json_build_object('chain', head.chain_id, 'seq', head.last_seq, 'hash', head.last_hash);
      return next;
      for i in 1 .. cardinality(texts) loop
        if event_groups[i] <> all (rejected) then
          head.last_hash := encode(sha256(convert_to(head.last_hash || texts[i], 'UTF8')), 'hex');
          head.last_seq := head.last_seq + 1;
        end if;
        hashes[i] := head.last_hash;
        seqs[i] := head.last_seq;
      end loop;
    end if;

    -- Nobody else requests this lock. It shows settled_id() that ids are taken and not yet committed.
    perform pg_advisory_xact_lock('events'::regclass::oid::integer, (txid_current() % 2147483647)::integer);
    with added as (
      insert into events (chain, seq, hash, time, text, "user", conversation, call, ${KIND_FIELDS}, tenant)
      select head.chain_id, seq, hash, time, text, u, conversation, call, ${FIELDS_OF_KIND}
      -- In a select list, unnest yields its rows in order, and copies no array to a tuple store.
      from (
        select unnest(event_groups) g, unnest(seqs) seq, unnest(hashes) hash, unnest(times) as time,
          unnest(texts) as text, unnest(kind_offsets) kind_offset, unnest(users) u,
          unnest(conversations) conversation, unnest(calls) as call) as e
      where g <> all (rejected)
      returning id, time)
    select min(id) as min_id, max(id) as max_id, max(time) as max_time into bounds from added;

    update chains set seq = seqs[cardinality(seqs)], hash = hashes[cardinality(hashes)],
      last_time = greatest(last_time, bounds.max_time), pid = pg_backend_pid()
    where chain = head.chain_id;

    insert into tallies as t
      (hour, chain, kind, ${KIND_FIELDS}, tenant, count, first_id, last_id, first_time, last_time)
    select hour, head.chain_id, ${KIND_OF_EVENT}, ${KIND_FIELDS}, tenant,
      count, bounds.min_id, bounds.max_id, min_time, max_time
    from (
      select ${HOUR_OF_EVENT} as hour, count(*), min(time) min_time, max(time) max_time, ${FIELDS_OF_KIND}
      from (select unnest(event_groups) g, unnest(times) as time, unnest(kind_offsets) kind_offset) as e
      where g <> all (rejected) group by 1, kind_offset) as counted
    on conflict (hour, chain, kind) do update set
      count = t.count + excluded.count,
      last_id = excluded.last_id,
      first_time = least(t.first_time, excluded.first_time),
      last_time = greatest(t.last_time, excluded.last_time);
  end $$;

  -- An id up to which no event is still to appear. It waits for the commits in progress, and for nothing else.
  create or replace function settled_id() returns bigint language plpgsql as $$
  declare
    newest bigint := (select case when is_called then last_value else 0 end from event_ids);
  begin
    perform pg_advisory_xact_lock_shared(classid::integer, objid::integer) from pg_locks
    where locktype = 'advisory' and objsubid = 2 and mode = 'ExclusiveLock' and classid = 'events'::regclass
      and database = (select oid from pg_database where datname = current_database());
    return newest;
  end $$;`;
