-- A dump of what `writeFixture` left in a store of schema version 4.
-- Never regenerate it: every later version must open it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA checkrein;
CREATE FUNCTION checkrein.lock_id(key text) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$ select hashtextextended(key collate "C", 'entries'::regclass::oid::bigint) $$;
CREATE FUNCTION checkrein.settled_id() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
  declare
    newest bigint := (select case when is_called then last_value else 0 end from event_ids);
  begin
    perform pg_advisory_xact_lock_shared(classid::integer, objid::integer) from pg_locks
    where locktype = 'advisory' and objsubid = 2 and mode = 'ExclusiveLock' and classid = 'events'::regclass
      and database = (select oid from pg_database where datname = current_database());
    return newest;
  end $$;
CREATE FUNCTION checkrein.wait_for(keys text[], modes integer[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION checkrein.write(expected_version integer, expected_server text, expected_time double precision, lock_groups integer[], lock_names text[], lock_modes integer[], read_groups integer[], read_keys text[], read_lists boolean[], read_texts text[], write_groups integer[], keys text[], vals text[], removable double precision[], clocked boolean[], chain_id text, last_seq bigint, last_hash text, event_groups integer[], times double precision[], texts text[], agents text[], verdicts text[], tools text[], users text[], conversations text[], calls text[], types text[], rules text[], tenants text[], rule_names text[], warning_names text[]) RETURNS TABLE(reason text, ordinal integer, actual text)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET lock_timeout TO '50ms'
    AS $$
  declare
    rejected integer[] := '{}';
    group_number integer;
    event_text text;
    event_count integer := 0;
    hashes text[] := '{}';
    seqs bigint[] := '{}';
  begin
    if not exists (select from schema_version where version = expected_version) then
      raise sqlstate 'CR001';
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
    if expected_server <> extract(epoch from pg_postmaster_start_time())::text
      or (extract(epoch from now()) * 1000)::float8 - expected_time not between 0 and 1000 then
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
    -- Only the server knows which events commit, so it links them, as Chain.append does.
    foreach event_text in array texts loop
      event_count := event_count + 1;
      if event_groups[event_count] <> all (rejected) then
        last_hash := encode(sha256(convert_to(last_hash || event_text, 'UTF8')), 'hex');
        last_seq := last_seq + 1;
      end if;
      hashes[event_count] := last_hash;
      seqs[event_count] := last_seq;
    end loop;
    -- Nobody else requests this lock. It shows settled_id() that ids are taken and not yet committed.
    perform pg_advisory_xact_lock('events'::regclass::oid::integer, (txid_current() % 2147483647)::integer);
    with added as (
      insert into events (chain, seq, hash, time, text, agent, verdict, tool, "user", conversation, call, type, rule, tenant,
        "ruleName", "warningNames")
      select chain_id, seq, hash, time, text, agent, verdict, tool, u, conversation, call, type, rule, tenant,
        rule_name, warnings
      -- In a select list, unnest yields its rows in order, and copies no array to a tuple store.
      from (
        select unnest(event_groups) g, unnest(seqs) seq, unnest(hashes) hash, unnest(times) as time,
          unnest(texts) as text, unnest(agents) agent, unnest(verdicts) verdict, unnest(tools) tool, unnest(users) u,
          unnest(conversations) conversation, unnest(calls) as call, unnest(types) as type, unnest(rules) as rule,
          unnest(tenants) tenant, unnest(rule_names) rule_name, unnest(warning_names) warnings) as e
      where g <> all (rejected)
      returning id, time, tenant, type, agent, tool, verdict, rule, "ruleName", "warningNames")
    insert into tallies as t
      (hour, chain, kind, type, agent, tool, verdict, rule, "ruleName", "warningNames", count, first_id, last_id, first_time, last_time, tenant)
    select floor(time / 3600000) * 3600000, chain_id, sha256(convert_to(row(type, agent, tool, verdict, rule)::text
  || coalesce(nullif(row("ruleName", "warningNames")::text, '(,)'), '') || coalesce('@' || tenant, ''), 'UTF8')), type, agent, tool, verdict, rule, "ruleName", "warningNames",
      count(*), min(id), max(id), min(time), max(time), tenant
    from added group by 1, tenant, type, agent, tool, verdict, rule, "ruleName", "warningNames"
    on conflict (hour, chain, kind) do update set
      count = t.count + excluded.count,
      last_id = excluded.last_id,
      first_time = least(t.first_time, excluded.first_time),
      last_time = greatest(t.last_time, excluded.last_time);
  end $$;
CREATE TABLE checkrein.anchors (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    hash text NOT NULL
);
CREATE TABLE checkrein.entries (
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL,
    removable_after double precision,
    by_clock boolean NOT NULL
)
WITH (fillfactor='70');
CREATE SEQUENCE checkrein.event_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE checkrein.events (
    id bigint DEFAULT nextval('checkrein.event_ids'::regclass) NOT NULL,
    "time" double precision NOT NULL,
    seq bigint NOT NULL,
    chain text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    verdict text COLLATE pg_catalog."C",
    rule text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    conversation text COLLATE pg_catalog."C",
    call text COLLATE pg_catalog."C",
    text text NOT NULL,
    tenant text COLLATE pg_catalog."C",
    "ruleName" text COLLATE pg_catalog."C",
    "warningNames" text COLLATE pg_catalog."C"
);
CREATE TABLE checkrein.schema_version (
    version integer NOT NULL
);
CREATE TABLE checkrein.tallies (
    hour double precision NOT NULL,
    chain text NOT NULL COLLATE pg_catalog."C",
    kind bytea NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    verdict text COLLATE pg_catalog."C",
    rule text COLLATE pg_catalog."C",
    count bigint NOT NULL,
    first_id bigint NOT NULL,
    last_id bigint NOT NULL,
    first_time double precision NOT NULL,
    last_time double precision NOT NULL,
    tenant text COLLATE pg_catalog."C",
    "ruleName" text COLLATE pg_catalog."C",
    "warningNames" text COLLATE pg_catalog."C"
)
WITH (fillfactor='70');
INSERT INTO checkrein.anchors VALUES ('93af2710d1f25e9d', 1010, 'ad01221c7674275ec3d3c83104311aa12862cd2b664df4673034cae277ff1db1');
INSERT INTO checkrein.entries VALUES ('result:key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"verdict":"allow","ending":"succeeded","result":"receipt 17","policy":"492bf2dcf4ead195"}', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"call":"mylxc746xd276d755c86bx100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"8e7be455eae61ed5ca8d69df265e2e17","state":"finished"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i",#2e5f0a55d273bbe7ebd857410c3ad119]', '{"call":"mylxc7a2xd276d755c86bx100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"7ff344992412cd84055a437e0856c171","state":"running"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"per-day",#b595101af3afe93343acb7181bc15935]', '{"agent":"support-assistant","limit":"per-day","by":"alice@example.com","max":"500","used":"40.3","windows":[86400000],"buckets":[[1799053200000,1799053200000,"40.3",1799053200000]],"per":86400000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/mylxc7a2xd276d755c86bx100', '{"id":"mylxc7a2xd276d755c86bx100","status":"running","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[{"entry":"limit/[#e9ce8b2a4263097cc0457d28ef08afde,\"per-day\",#b595101af3afe93343acb7181bc15935]","limit":"per-day","by":"alice@example.com","amount":"0.2","bucket":1799053200000}],"moves":[],"claim":"key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,\"i\",#2e5f0a55d273bbe7ebd857410c3ad119]"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('approval/mylxc7b5xd276d755c86bx100', '{"id":"mylxc7b5xd276d755c86bx100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"binding":"f52121b8dd9f30bf12da3a08287d2ea73376bb663cb17c7eddcd49f318f1a098","timeoutMs":900000,"eligibility":{"count":1,"that":["\"finance\" in approver.roles"],"risk":"high","policy":"492bf2dcf4ead195"},"killEpoch":0}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('waiting/mylxc7b5xd276d755c86bx100', '{"id":"mylxc7b5xd276d755c86bx100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"timeoutMs":900000,"killEpoch":0}', 1799054100000, false);
INSERT INTO checkrein.entries VALUES ('unconcluded/mylxc7b5xd276d755c86bx100', '{"call":"mylxc7b5xd276d755c86bx100","time":1799053200000,"agent":"support-assistant","tool":"refund"}', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('approval-policy:492bf2dcf4ead195:saved', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('approval-policy:492bf2dcf4ead195', '{"version":1,"agents":{"support-assistant":{"declared_tools":{"refund":{"limits":[{"name":"per-day","sum":"amount","by":"user","per":"24h","max":500}],"needs_approval":"amount > 100","approvers":{"that":"\"finance\" in approver.roles"}},"coupon":{"limits":[{"name":"coupons","by":"[user, args.id]","max":1}]},"look_up":{"read_only":true,"remember":{"as":"orders","key":"args.id"}},"reship":{"require":[{"that":"facts.orders[args.id].lost"}]},"read_inbox":{"read_only":true,"labels":["untrusted"]},"send_email":{"require":[{"that":"!(\"untrusted\" in labels)"}]},"expedite":{"transition":{"workflow":"purchase_order","key":"args.id","to":"expedited"}},"close":{"transition":{"workflow":"purchase_order","key":"args.id","to":"closed"}}}}},"workflows":{"purchase_order":{"initial":"open","transitions":{"open":["expedited"],"expedited":["closed"]}}}}', NULL, false);
INSERT INTO checkrein.entries VALUES ('conversation-approval:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]/mylxc7b5xd276d755c86bx100', '{"id":"mylxc7b5xd276d755c86bx100","agent":"support-assistant"}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,"r",#435d420157ec626b6967feeb60f3254c]', '{"call":"mylxc7b5xd276d755c86bx100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"c2a5f9f1b871501fa1b1eb56d56131a0","state":"held"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"coupons",#626d5ec12b06ef08bf55a9b66aa7ae7c]', '{"agent":"support-assistant","limit":"coupons","by":"[\"alice@example.com\",\"7\"]","max":"1","used":"1","windows":[],"buckets":[[1799053200000,1799053200000,"1",1799053200000]],"isPermanent":true}', NULL, false);
INSERT INTO checkrein.entries VALUES ('fact:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '["O-1",{"lost":true}]', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('fact-marker:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('labels:[#e12eec1894bb6a2afd0e716dff553fff]', '["untrusted"]', NULL, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]', '{"state":"expedited","moves":1}', NULL, false);
INSERT INTO checkrein.entries VALUES ('history:workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]/0000000001', '{"by":"alice@example.com","agent":"support-assistant","tool":"expedite","request":"Hurry, please.","call":"mylxc7i4xd276d755c86bx100","from":"open","to":"expedited","time":1799053200000}', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-2"]', '{"state":"open","held":{"call":"mylxc7jlxd276d755c86bx100","to":"expedited"},"moves":0}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/mylxc7jlxd276d755c86bx100', '{"id":"mylxc7jlxd276d755c86bx100","status":"running","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[],"moves":[{"entry":"workflow:[#45829496580ea3b56eba38c045c844d5,\"O-2\"]","workflow":"purchase_order","key":"O-2","from":"open","to":"expedited"}]}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kills', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill/[null,#384183e792836c4dab83a8cd61e03568,null]', '{"user":"mallory/ü@example.com","by":"operator","note":"Fraud.","time":1799053200000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch:[null,#384183e792836c4dab83a8cd61e03568,null]', '1', NULL, false);
INSERT INTO checkrein.events VALUES (1011, 1799053200000, 1011, '93af2710d1f25e9d', 'cf45f7a0fd3ca3a4887dd9e92d5d4bbbfe13fc30ccefc096422b42b33b45b19c', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"prune","by":"operator","data":{"before":1799053200000}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1012, 1799053200000, 1012, '93af2710d1f25e9d', '9c606d9fe11b4e1144c791b78fd0c308d86c4596cc589b92162d1fee54765651', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"pruned","by":"operator","data":{"before":1799053200000,"events":1010,"entries":0}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1013, 1799053200000, 1013, '93af2710d1f25e9d', 'e4999d4a4e37b88c022fb215f0adaab272909ad83540b6d4974ba453e282b5cf', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc746xd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc746xd276d755c86bx100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1014, 1799053200000, 1014, '93af2710d1f25e9d', '4b1c5734428e81b12f7fe578d32a9d3952ea35f7eec49c5cfebf8d0ed5452887', 'after', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc746xd276d755c86bx100', '{"type":"after","time":1799053200000,"call":"mylxc746xd276d755c86bx100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":1.446,"result":"receipt 17"}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1015, 1799053200000, 1015, '93af2710d1f25e9d', 'a7cda7e4173c51ac121f239477831d42326c7c7cfc3a8fdb7a5f7ad12ca750af', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7a2xd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7a2xd276d755c86bx100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":0.2},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1016, 1799053200000, 1016, '93af2710d1f25e9d', '64cff9173c812adc4f390bec7957d55eadf008391a5af89aee2ff9399a0f1a7c', 'approval', 'ask', 'needs_approval', 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7b5xd276d755c86bx100', '{"type":"approval","time":1799053200000,"call":"mylxc7b5xd276d755c86bx100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"risk":"high","policy":"492bf2dcf4ead195","verdict":"ask","action":"requested","approval":"mylxc7b5xd276d755c86bx100","rule":"needs_approval","reason":"It needs a person''s approval, because amount > 100.","place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1017, 1799053200000, 1017, '93af2710d1f25e9d', 'a51a913fa6611e3587530f801e21f8437375575ba53418f9b0928505b47ccce0', 'before', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7crxd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7crxd276d755c86bx100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1018, 1799053200000, 1018, '93af2710d1f25e9d', '214bbf959d2b84070a7c7af5aed14cdb7aca36579899ce9aad769c419a461788', 'after', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7crxd276d755c86bx100', '{"type":"after","time":1799053200000,"call":"mylxc7crxd276d755c86bx100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.226,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1019, 1799053200000, 1019, '93af2710d1f25e9d', '9f27ac22b23f2bde434955b7a871525386fb232ca7bbd097a156308a0d9a5062', 'before', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7eexd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7eexd276d755c86bx100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1020, 1799053200000, 1020, '93af2710d1f25e9d', '50df46fdbec09d411b54bf6bf7a4bdfd71c6516bbf7301f07a378928754d6dfd', 'after', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7eexd276d755c86bx100', '{"type":"after","time":1799053200000,"call":"mylxc7eexd276d755c86bx100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.122,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1021, 1799053200000, 1021, '93af2710d1f25e9d', '65cec4376f6a99652ec27cda46c0b04546c9ac4982c9bda722164573c499f81f', 'before', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7goxd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7goxd276d755c86bx100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1022, 1799053200000, 1022, '93af2710d1f25e9d', '62c5ba311fa7af649deb37bd3e3aedeccad401f4b92463d87d91e54fb1f2ab08', 'after', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7goxd276d755c86bx100', '{"type":"after","time":1799053200000,"call":"mylxc7goxd276d755c86bx100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.218,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1023, 1799053200000, 1023, '93af2710d1f25e9d', 'f34d442ace716cc41e2f89c35587737d4ae1d5696857508e49f35a840e796cec', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7i4xd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7i4xd276d755c86bx100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1024, 1799053200000, 1024, '93af2710d1f25e9d', '5083e2e4f00349051c6e03f70b8d6ac8f0428505179f540ffadc6b6e3432a3db', 'after', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7i4xd276d755c86bx100', '{"type":"after","time":1799053200000,"call":"mylxc7i4xd276d755c86bx100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.172,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1025, 1799053200000, 1025, '93af2710d1f25e9d', 'd9b5492e0abb59158054898a6f3bf3a59db20ab11038b82bf198badb7e543e2f', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7jlxd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7jlxd276d755c86bx100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-2"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1026, 1799053200000, 1026, '93af2710d1f25e9d', '24e6bb27c729ace21d645cf82adf34ebec3f19a273ca6028b84c14ce9a5412df', 'admin', NULL, NULL, NULL, NULL, 'mallory/ü@example.com', NULL, NULL, '{"type":"admin","time":1799053200000,"action":"kill","user":"mallory/ü@example.com","by":"operator","note":"Fraud."}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1027, 1799053200000, 1027, '93af2710d1f25e9d', '20afa81f8139ec0f845068336b8a6303357c5de9c1c05d3616be4483ef93664d', 'before', 'block', 'killed', 'support-assistant', 'refund', 'mallory/ü@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylxc7mqxd276d755c86bx100', '{"type":"before","time":1799053200000,"call":"mylxc7mqxd276d755c86bx100","agent":"support-assistant","tool":"refund","user":"mallory/ü@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"block","rule":"killed","reason":"The call to refund did not run. An operator has stopped it. Do not try it again; tell the user that it is not available."}', NULL, NULL, NULL);
INSERT INTO checkrein.schema_version VALUES (4);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xc802e224766c9dd7b345c590e6665b7367083c1d8b5abd862673d4d77ad57c5c', 'after', 'support-assistant', 'refund', 'allow', NULL, 1, 1014, 1014, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xbe0faad86aa9666127c0ff3fabaf1c92bb36910398a53f45671d0e759c8a1961', 'before', 'support-assistant', 'refund', 'allow', NULL, 2, 1013, 1015, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x6a3bfa1665dcd74b5bd15cb74a0caa3a3e826725867bceb39be2fda5f0646935', 'approval', 'support-assistant', 'refund', 'ask', 'needs_approval', 1, 1016, 1016, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x758ef1872bd2d539e007e9934186b2372d9230fff2290a72079d941486cafdad', 'before', 'support-assistant', 'coupon', 'allow', NULL, 1, 1017, 1017, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x07a36e462d63b2c2272a2001ea6399a7efb0ce5dfd2569842e7ef761c1f47076', 'after', 'support-assistant', 'coupon', 'allow', NULL, 1, 1018, 1018, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xb69e85971c169d576d7c59f5d83bb78e2eb7e025215a0f0cd478d0ad4e6f54be', 'before', 'support-assistant', 'look_up', 'allow', NULL, 1, 1019, 1019, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x09a3df8514712a93c52809d171c19b14cd7a9753b65df5e0ba8984f158f7e1e8', 'after', 'support-assistant', 'look_up', 'allow', NULL, 1, 1020, 1020, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x0726e2698c3905d6628b8f684d5347096d53cbbb31ea663b926462cbcf091f12', 'before', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1021, 1021, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x2391d301e3213ab3d83b0e9882e5b210bfa8ea484d4bfab2b129f6657da8dd09', 'after', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1022, 1022, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xb296462c56f8fe2b75e830e8f787fcf785cd6906958585242253a99954189f07', 'after', 'support-assistant', 'expedite', 'allow', NULL, 1, 1024, 1024, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xa6fb0f54b0bb0df1c8e9a78617b1f6fa64ab1e69252edd6202603275e4113083', 'before', 'support-assistant', 'expedite', 'allow', NULL, 2, 1023, 1025, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\x90136f81d55d1c8ce1238838948259945850c25a0645c5e34902983370975d62', 'admin', NULL, NULL, NULL, NULL, 3, 1011, 1026, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '93af2710d1f25e9d', '\xed56a6286816fbd1431f8e13831b645a0039decb0f60c0d40995c4a9930d4379', 'before', 'support-assistant', 'refund', 'block', 'killed', 1, 1027, 1027, 1799053200000, 1799053200000, NULL, NULL, NULL);
SELECT pg_catalog.setval('checkrein.event_ids', 1027, true);
ALTER TABLE ONLY checkrein.anchors
    ADD CONSTRAINT anchors_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY checkrein.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (key);
ALTER TABLE ONLY checkrein.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY checkrein.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (hour, chain, kind);
CREATE INDEX events_by_agent ON checkrein.events USING btree ("left"(agent, 200), id);
CREATE INDEX events_by_call ON checkrein.events USING btree ("left"(call, 200), id);
CREATE INDEX events_by_conversation ON checkrein.events USING btree ("left"(conversation, 200), id);
CREATE INDEX events_by_rule ON checkrein.events USING btree (rule, id) WHERE (rule IS NOT NULL);
CREATE INDEX events_by_rule_name ON checkrein.events USING btree ("left"("ruleName", 200), id) WHERE ("left"("ruleName", 200) IS NOT NULL);
CREATE INDEX events_by_tenant ON checkrein.events USING btree ("left"(tenant, 200), id) WHERE ("left"(tenant, 200) IS NOT NULL);
CREATE INDEX events_by_tool ON checkrein.events USING btree ("left"(tool, 200), id);
CREATE INDEX events_by_type ON checkrein.events USING btree (type, id) WHERE ((type <> 'before'::text) AND (type <> 'after'::text));
CREATE INDEX events_by_user ON checkrein.events USING btree ("left"("user", 200), id);
CREATE INDEX events_by_verdict ON checkrein.events USING btree (verdict, id) WHERE (verdict <> 'allow'::text);
CREATE INDEX events_with_warnings ON checkrein.events USING btree (id) WHERE ("warningNames" IS NOT NULL);
