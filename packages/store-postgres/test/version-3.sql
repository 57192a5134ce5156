-- A dump of what `writeFixture` left in a store of schema version 3.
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
CREATE FUNCTION checkrein.lock_and_read(keys text[], modes integer[]) RETURNS TABLE(key text, held integer, value text)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
  begin
    return query
      with tried as materialized (
        select k, m, case
          when m = 2 and pg_try_advisory_xact_lock(lock_id(k)) then 2
          when pg_try_advisory_xact_lock_shared(lock_id(k)) then 1
          else 0 end as got
        from unnest(keys, modes) as wanted (k, m))
      select k, got, null::text from tried where got < m;
    -- A statement of its own, so that its snapshot is taken under the locks.
    return query select e.key::text collate "default", null::integer, e.value from entries e where e.key = any (keys);
  end $$;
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
CREATE FUNCTION checkrein.write(unlocked text[], deleted text[], keys text[], vals text[], removable double precision[], clocked boolean[], chain_id text, last_seq bigint, hashes text[], times double precision[], texts text[], agents text[], verdicts text[], tools text[], users text[], conversations text[], calls text[], types text[], rules text[], tenants text[], rule_names text[], warning_names text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET lock_timeout TO '50ms'
    AS $$
  begin
    return query select k from unnest(unlocked) k where not pg_try_advisory_xact_lock(lock_id(k));
    if found then return; end if;
    if current_setting('synchronous_commit') = 'off' then set local synchronous_commit = on; end if;
    delete from entries where key = any (deleted);
    insert into entries select * from unnest(keys, vals, removable, clocked)
      on conflict (key) do update
      set value = excluded.value, removable_after = excluded.removable_after, by_clock = excluded.by_clock;
    if cardinality(texts) = 0 then return; end if;
    -- Nobody else wants this lock. It shows settled_id() that ids are taken and not yet committed.
    perform pg_advisory_xact_lock('events'::regclass::oid::integer, (txid_current() % 2147483647)::integer);
    with added as (
      insert into events (chain, seq, hash, time, text, agent, verdict, tool, "user", conversation, call, type, rule, tenant,
        "ruleName", "warningNames")
      select chain_id, last_seq + n, hash, time, text, agent, verdict, tool, u, conversation, call, type, rule, tenant,
        rule_name, warnings
      from unnest(hashes, times, texts, agents, verdicts, tools, users, conversations, calls, types, rules, tenants,
          rule_names, warning_names)
        with ordinality as e (hash, time, text, agent, verdict, tool, u, conversation, call, type, rule, tenant,
          rule_name, warnings, n)
      order by n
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
  exception when lock_not_available then
    -- Someone holds a row without its key's lock: pruning, or a person at a SQL prompt.
    return query
      select key::text collate "default" from entries where key = any (keys || deleted) and key not in (
        select key from entries where key = any (keys || deleted) for update skip locked);
    if not found then raise; end if;
  end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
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
INSERT INTO checkrein.anchors VALUES ('8fa7fa33e6a2de04', 1010, '26f8fe38d4256b13417bcce0b51beb61fa5bed5a9463c6a22df159bf7fac7dfa');
INSERT INTO checkrein.entries VALUES ('result:key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"verdict":"allow","ending":"succeeded","result":"receipt 17","policy":"492bf2dcf4ead195"}', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"call":"mylrgdlkx9be9c8e164d9x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"8e7be455eae61ed5ca8d69df265e2e17","state":"finished"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i",#2e5f0a55d273bbe7ebd857410c3ad119]', '{"call":"mylrgdpwx9be9c8e164d9x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"7ff344992412cd84055a437e0856c171","state":"running"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"per-day",#b595101af3afe93343acb7181bc15935]', '{"agent":"support-assistant","limit":"per-day","by":"alice@example.com","max":"500","used":"40.3","windows":[86400000],"buckets":[[1799053200000,1799053200000,"40.3",1799053200000]],"per":86400000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/mylrgdpwx9be9c8e164d9x100', '{"id":"mylrgdpwx9be9c8e164d9x100","status":"running","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[{"entry":"limit/[#e9ce8b2a4263097cc0457d28ef08afde,\"per-day\",#b595101af3afe93343acb7181bc15935]","limit":"per-day","by":"alice@example.com","amount":"0.2","bucket":1799053200000}],"moves":[],"claim":"key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,\"i\",#2e5f0a55d273bbe7ebd857410c3ad119]"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('approval/mylrgdqvx9be9c8e164d9x100', '{"id":"mylrgdqvx9be9c8e164d9x100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"binding":"074f98dd8738968920aa8fbd204756a558ac8888acc01d37bdbebb994236e981","timeoutMs":900000,"eligibility":{"count":1,"that":["\"finance\" in approver.roles"],"risk":"high","policy":"492bf2dcf4ead195"},"killEpoch":0}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('waiting/mylrgdqvx9be9c8e164d9x100', '{"id":"mylrgdqvx9be9c8e164d9x100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"timeoutMs":900000,"killEpoch":0}', 1799054100000, false);
INSERT INTO checkrein.entries VALUES ('approval-policy:492bf2dcf4ead195:saved', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('approval-policy:492bf2dcf4ead195', '{"version":1,"agents":{"support-assistant":{"declared_tools":{"refund":{"limits":[{"name":"per-day","sum":"amount","by":"user","per":"24h","max":500}],"needs_approval":"amount > 100","approvers":{"that":"\"finance\" in approver.roles"}},"coupon":{"limits":[{"name":"coupons","by":"[user, args.id]","max":1}]},"look_up":{"read_only":true,"remember":{"as":"orders","key":"args.id"}},"reship":{"require":[{"that":"facts.orders[args.id].lost"}]},"read_inbox":{"read_only":true,"labels":["untrusted"]},"send_email":{"require":[{"that":"!(\"untrusted\" in labels)"}]},"expedite":{"transition":{"workflow":"purchase_order","key":"args.id","to":"expedited"}},"close":{"transition":{"workflow":"purchase_order","key":"args.id","to":"closed"}}}}},"workflows":{"purchase_order":{"initial":"open","transitions":{"open":["expedited"],"expedited":["closed"]}}}}', NULL, false);
INSERT INTO checkrein.entries VALUES ('conversation-approval:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]/mylrgdqvx9be9c8e164d9x100', '{"id":"mylrgdqvx9be9c8e164d9x100","agent":"support-assistant"}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,"r",#435d420157ec626b6967feeb60f3254c]', '{"call":"mylrgdqvx9be9c8e164d9x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"c2a5f9f1b871501fa1b1eb56d56131a0","state":"held"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"coupons",#626d5ec12b06ef08bf55a9b66aa7ae7c]', '{"agent":"support-assistant","limit":"coupons","by":"[\"alice@example.com\",\"7\"]","max":"1","used":"1","windows":[],"buckets":[[1799053200000,1799053200000,"1",1799053200000]],"isPermanent":true}', NULL, false);
INSERT INTO checkrein.entries VALUES ('fact:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '["O-1",{"lost":true}]', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('fact-marker:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('labels:[#e12eec1894bb6a2afd0e716dff553fff]', '["untrusted"]', NULL, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]', '{"state":"expedited","moves":1}', NULL, false);
INSERT INTO checkrein.entries VALUES ('history:workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]/0000000001', '{"by":"alice@example.com","agent":"support-assistant","tool":"expedite","request":"Hurry, please.","call":"mylrgdx7x9be9c8e164d9x100","from":"open","to":"expedited","time":1799053200000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-2"]', '{"state":"open","held":{"call":"mylrgdz1x9be9c8e164d9x100","to":"expedited"},"moves":0}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/mylrgdz1x9be9c8e164d9x100', '{"id":"mylrgdz1x9be9c8e164d9x100","status":"running","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[],"moves":[{"entry":"workflow:[#45829496580ea3b56eba38c045c844d5,\"O-2\"]","workflow":"purchase_order","key":"O-2","from":"open","to":"expedited"}]}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kills', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill/[null,#384183e792836c4dab83a8cd61e03568,null]', '{"user":"mallory/ü@example.com","by":"operator","note":"Fraud.","time":1799053200000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch:[null,#384183e792836c4dab83a8cd61e03568,null]', '1', NULL, false);
INSERT INTO checkrein.events VALUES (1011, 1799053200000, 1011, '8fa7fa33e6a2de04', '18834eefb982bfea4374e79ba083a697b18aefe85d8f8a2959fae4759e7dcff6', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"prune","by":"operator","data":{"before":1799053200000}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1012, 1799053200000, 1012, '8fa7fa33e6a2de04', '785a3011ad461c78c1056c2a642e014fae900b1d860f1deb1a8954d6f28fa64f', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"pruned","by":"operator","data":{"before":1799053200000,"events":1010,"entries":0}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1013, 1799053200000, 1013, '8fa7fa33e6a2de04', '78c351bb601ea5d8f91883ec3f0bffa7acc9dad4582bdad78e891c8a67c2faea', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdlkx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdlkx9be9c8e164d9x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1014, 1799053200000, 1014, '8fa7fa33e6a2de04', '5b05713d65ca8e7b86be70981578423b2069f6c56a40354d057a6962f3fa7d36', 'after', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdlkx9be9c8e164d9x100', '{"type":"after","time":1799053200000,"call":"mylrgdlkx9be9c8e164d9x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":1.266,"result":"receipt 17"}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1015, 1799053200000, 1015, '8fa7fa33e6a2de04', '275acb99f1e8b11c1dcdfd112ecd530509c68b1eddd610d369158c61f82fe5cd', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdpwx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdpwx9be9c8e164d9x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":0.2},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1016, 1799053200000, 1016, '8fa7fa33e6a2de04', '7dcf960f23e5b9ba866a45694e6bf68d79a0a1b5ddedf74febdaa1860984f47c', 'approval', 'ask', 'needs_approval', 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdqvx9be9c8e164d9x100', '{"type":"approval","time":1799053200000,"call":"mylrgdqvx9be9c8e164d9x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"risk":"high","policy":"492bf2dcf4ead195","verdict":"ask","action":"requested","approval":"mylrgdqvx9be9c8e164d9x100","rule":"needs_approval","reason":"It needs a person''s approval, because amount > 100.","place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"values":{"amount":400}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1017, 1799053200000, 1017, '8fa7fa33e6a2de04', 'e74743fbc98ba8f9a8c13b98267c29f6671d8e8a2f088f618d85a9f24442bd09', 'before', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdskx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdskx9be9c8e164d9x100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1018, 1799053200000, 1018, '8fa7fa33e6a2de04', '6a3bebc6db9a931b79ab7749e4e466274d25e317b197b4ec970055e2d2e3908a', 'after', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdskx9be9c8e164d9x100', '{"type":"after","time":1799053200000,"call":"mylrgdskx9be9c8e164d9x100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.161,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1019, 1799053200000, 1019, '8fa7fa33e6a2de04', 'ce6974238f03228ebe3cc5954d99fbe1b3de5220047c28dc657eb532a4948ed7', 'before', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdtyx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdtyx9be9c8e164d9x100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1020, 1799053200000, 1020, '8fa7fa33e6a2de04', '3a6b4c1b1cdc1c86a9352fbcc30261038904a06e7ae43d1393dd2bdb9d8005ef', 'after', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdtyx9be9c8e164d9x100', '{"type":"after","time":1799053200000,"call":"mylrgdtyx9be9c8e164d9x100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.1,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1021, 1799053200000, 1021, '8fa7fa33e6a2de04', '0f5dda789f1d029fbaefd806d4534da78272303587be76a8b27095456eb6b26e', 'before', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdvrx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdvrx9be9c8e164d9x100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1022, 1799053200000, 1022, '8fa7fa33e6a2de04', '132b248056bb53e5ef3d6f5c9db00b3993d3323c96dbc950ff39f00df52abee5', 'after', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdvrx9be9c8e164d9x100', '{"type":"after","time":1799053200000,"call":"mylrgdvrx9be9c8e164d9x100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.1,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1023, 1799053200000, 1023, '8fa7fa33e6a2de04', '2a7af64bb0889fadd51a3708188d9b1256d59def108a2445e97963d5315513f6', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdx7x9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdx7x9be9c8e164d9x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1024, 1799053200000, 1024, '8fa7fa33e6a2de04', '2e68a0603e2bc5759bcead4fe6f464bfb56795f2a810a1ba864471325bb65af3', 'after', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdx7x9be9c8e164d9x100', '{"type":"after","time":1799053200000,"call":"mylrgdx7x9be9c8e164d9x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.1,"result":{"lost":true}}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1025, 1799053200000, 1025, '8fa7fa33e6a2de04', '59450c824391332ff531029438d9870f9e9e4e3da192ec1bac5208edc0975b3a', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrgdz1x9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrgdz1x9be9c8e164d9x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-2"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1026, 1799053200000, 1026, '8fa7fa33e6a2de04', 'f16fbfe6f20621ef6a5dcd69e684e054c916e9b998138b522452363241c96e4b', 'admin', NULL, NULL, NULL, NULL, 'mallory/ü@example.com', NULL, NULL, '{"type":"admin","time":1799053200000,"action":"kill","user":"mallory/ü@example.com","by":"operator","note":"Fraud."}', NULL, NULL, NULL);
INSERT INTO checkrein.events VALUES (1027, 1799053200000, 1027, '8fa7fa33e6a2de04', '6f56892d8dbca9717cdeec3fb183674694e188679a299c2415fcc6dafdb05154', 'before', 'block', 'killed', 'support-assistant', 'refund', 'mallory/ü@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'mylrge2cx9be9c8e164d9x100', '{"type":"before","time":1799053200000,"call":"mylrge2cx9be9c8e164d9x100","agent":"support-assistant","tool":"refund","user":"mallory/ü@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"block","rule":"killed","reason":"The call to refund did not run. An operator has stopped it. Do not try it again; tell the user that it is not available."}', NULL, NULL, NULL);
INSERT INTO checkrein.schema_version VALUES (3);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xc802e224766c9dd7b345c590e6665b7367083c1d8b5abd862673d4d77ad57c5c', 'after', 'support-assistant', 'refund', 'allow', NULL, 1, 1014, 1014, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xbe0faad86aa9666127c0ff3fabaf1c92bb36910398a53f45671d0e759c8a1961', 'before', 'support-assistant', 'refund', 'allow', NULL, 2, 1013, 1015, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x6a3bfa1665dcd74b5bd15cb74a0caa3a3e826725867bceb39be2fda5f0646935', 'approval', 'support-assistant', 'refund', 'ask', 'needs_approval', 1, 1016, 1016, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x758ef1872bd2d539e007e9934186b2372d9230fff2290a72079d941486cafdad', 'before', 'support-assistant', 'coupon', 'allow', NULL, 1, 1017, 1017, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x07a36e462d63b2c2272a2001ea6399a7efb0ce5dfd2569842e7ef761c1f47076', 'after', 'support-assistant', 'coupon', 'allow', NULL, 1, 1018, 1018, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xb69e85971c169d576d7c59f5d83bb78e2eb7e025215a0f0cd478d0ad4e6f54be', 'before', 'support-assistant', 'look_up', 'allow', NULL, 1, 1019, 1019, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x09a3df8514712a93c52809d171c19b14cd7a9753b65df5e0ba8984f158f7e1e8', 'after', 'support-assistant', 'look_up', 'allow', NULL, 1, 1020, 1020, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x0726e2698c3905d6628b8f684d5347096d53cbbb31ea663b926462cbcf091f12', 'before', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1021, 1021, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x2391d301e3213ab3d83b0e9882e5b210bfa8ea484d4bfab2b129f6657da8dd09', 'after', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1022, 1022, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xb296462c56f8fe2b75e830e8f787fcf785cd6906958585242253a99954189f07', 'after', 'support-assistant', 'expedite', 'allow', NULL, 1, 1024, 1024, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xa6fb0f54b0bb0df1c8e9a78617b1f6fa64ab1e69252edd6202603275e4113083', 'before', 'support-assistant', 'expedite', 'allow', NULL, 2, 1023, 1025, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\x90136f81d55d1c8ce1238838948259945850c25a0645c5e34902983370975d62', 'admin', NULL, NULL, NULL, NULL, 3, 1011, 1026, 1799053200000, 1799053200000, NULL, NULL, NULL);
INSERT INTO checkrein.tallies VALUES (1799053200000, '8fa7fa33e6a2de04', '\xed56a6286816fbd1431f8e13831b645a0039decb0f60c0d40995c4a9930d4379', 'before', 'support-assistant', 'refund', 'block', 'killed', 1, 1027, 1027, 1799053200000, 1799053200000, NULL, NULL, NULL);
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
