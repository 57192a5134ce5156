-- A dump of what `writeFixture` left in a store of schema version 2.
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
CREATE FUNCTION checkrein.write(unlocked text[], deleted text[], keys text[], vals text[], removable double precision[], clocked boolean[], chain_id text, last_seq bigint, hashes text[], times double precision[], texts text[], agents text[], verdicts text[], tools text[], users text[], conversations text[], calls text[], types text[], rules text[]) RETURNS SETOF text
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
      insert into events (chain, seq, hash, time, text, agent, verdict, tool, "user", conversation, call, type, rule)
      select chain_id, last_seq + n, hash, time, text, agent, verdict, tool, u, conversation, call, type, rule
      from unnest(hashes, times, texts, agents, verdicts, tools, users, conversations, calls, types, rules)
        with ordinality as e (hash, time, text, agent, verdict, tool, u, conversation, call, type, rule, n)
      order by n
      returning id, time, type, agent, tool, verdict, rule)
    insert into tallies as t
    select floor(time / 3600000) * 3600000, chain_id, sha256(convert_to(row(type, agent, tool, verdict, rule)::text, 'UTF8')), type, agent, tool, verdict, rule,
      count(*), min(id), max(id), min(time), max(time)
    from added group by 1, type, agent, tool, verdict, rule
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
    text text NOT NULL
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
    last_time double precision NOT NULL
)
WITH (fillfactor='70');
INSERT INTO checkrein.anchors VALUES ('bab9a72390184bc9', 1010, '8cabc9a9a17c289a3066385b81088882b7085a9883fb8f82fca615acf0ba7122');
INSERT INTO checkrein.entries VALUES ('result:key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"verdict":"allow","ending":"succeeded","result":"receipt 17","policy":"492bf2dcf4ead195"}', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i","paid"]', '{"call":"myljkhxox0593cc955aa5x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"8e7be455eae61ed5ca8d69df265e2e17","state":"finished"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,"i",#2e5f0a55d273bbe7ebd857410c3ad119]', '{"call":"myljkhy0x0593cc955aa5x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"7ff344992412cd84055a437e0856c171","state":"running"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"per-day",#b595101af3afe93343acb7181bc15935]', '{"agent":"support-assistant","limit":"per-day","by":"alice@example.com","max":"500","used":"40.3","windows":[86400000],"buckets":[[1799053200000,1799053200000,"40.3",1799053200000]],"per":86400000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/myljkhy0x0593cc955aa5x100', '{"id":"myljkhy0x0593cc955aa5x100","status":"running","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[{"entry":"limit/[#e9ce8b2a4263097cc0457d28ef08afde,\"per-day\",#b595101af3afe93343acb7181bc15935]","limit":"per-day","by":"alice@example.com","amount":"0.2","bucket":1799053200000}],"moves":[],"claim":"key:[#e9ce8b2a4263097cc0457d28ef08afde,#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,\"i\",#2e5f0a55d273bbe7ebd857410c3ad119]"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('approval/myljkhy6x0593cc955aa5x100', '{"id":"myljkhy6x0593cc955aa5x100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"binding":"4d6b5af29d0736ccc29af106232b393f868b6fe2843043c4cab05663e2f278e5","timeoutMs":900000,"eligibility":{"that":["\"finance\" in approver.roles"],"risk":"high"},"killEpoch":0}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('waiting/myljkhy6x0593cc955aa5x100', '{"id":"myljkhy6x0593cc955aa5x100","status":"pending","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"reason":"It needs a person''s approval, because amount > 100.","revision":0,"place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"},"needed":1,"answers":[],"createdAt":1799053200000,"expiresAt":1799054100000,"killEpoch":0}', 1799054100000, false);
INSERT INTO checkrein.entries VALUES ('conversation-approval:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]/myljkhy6x0593cc955aa5x100', '{"id":"myljkhy6x0593cc955aa5x100","agent":"support-assistant"}', 1799055000000, false);
INSERT INTO checkrein.entries VALUES ('key:[#e9ce8b2a4263097cc0457d28ef08afde,"r",#435d420157ec626b6967feeb60f3254c]', '{"call":"myljkhy6x0593cc955aa5x100","caller":"[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff]","fingerprint":"c2a5f9f1b871501fa1b1eb56d56131a0","state":"held"}', NULL, false);
INSERT INTO checkrein.entries VALUES ('limit/[#e9ce8b2a4263097cc0457d28ef08afde,"coupons",#626d5ec12b06ef08bf55a9b66aa7ae7c]', '{"agent":"support-assistant","limit":"coupons","by":"[\"alice@example.com\",\"7\"]","max":"1","used":"1","windows":[],"buckets":[[1799053200000,1799053200000,"1",1799053200000]],"isPermanent":true}', NULL, false);
INSERT INTO checkrein.entries VALUES ('fact:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '["O-1",{"lost":true}]', 1799053200000, false);
INSERT INTO checkrein.entries VALUES ('fact-marker:[#b595101af3afe93343acb7181bc15935,#e12eec1894bb6a2afd0e716dff553fff,null,"orders"]/["O-1"]', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('labels:[#e12eec1894bb6a2afd0e716dff553fff]', '["untrusted"]', NULL, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]', '{"state":"expedited","moves":1}', NULL, false);
INSERT INTO checkrein.entries VALUES ('history:workflow:[#45829496580ea3b56eba38c045c844d5,"O-1"]/0000000001', '{"by":"alice@example.com","agent":"support-assistant","tool":"expedite","request":"Hurry, please.","call":"myljkhytx0593cc955aa5x100","from":"open","to":"expedited","time":1799053200000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('workflow:[#45829496580ea3b56eba38c045c844d5,"O-2"]', '{"state":"open","held":{"call":"myljkhyyx0593cc955aa5x100","to":"expedited"},"moves":0}', NULL, false);
INSERT INTO checkrein.entries VALUES ('open/myljkhyyx0593cc955aa5x100', '{"id":"myljkhyyx0593cc955aa5x100","status":"running","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","startedAt":1799053200000,"charges":[],"moves":[{"entry":"workflow:[#45829496580ea3b56eba38c045c844d5,\"O-2\"]","workflow":"purchase_order","key":"O-2","from":"open","to":"expedited"}]}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kills', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill/[null,#384183e792836c4dab83a8cd61e03568,null]', '{"user":"mallory/ü@example.com","by":"operator","note":"Fraud.","time":1799053200000}', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch', '1', NULL, false);
INSERT INTO checkrein.entries VALUES ('kill-epoch:[null,#384183e792836c4dab83a8cd61e03568,null]', '1', NULL, false);
INSERT INTO checkrein.events VALUES (1011, 1799053200000, 1011, 'bab9a72390184bc9', '24988fe3cf733f366168c492da0774c614b0b44db513f5e18674e84336a2a46b', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"prune","by":"operator","data":{"before":1799053200000}}');
INSERT INTO checkrein.events VALUES (1012, 1799053200000, 1012, 'bab9a72390184bc9', 'b30cd8f6ff883b60c23f723378e0ef56e0198610e7c8952ca96396f3478945eb', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"type":"admin","time":1799053200000,"action":"pruned","by":"operator","data":{"before":1799053200000,"events":1010,"entries":0}}');
INSERT INTO checkrein.events VALUES (1013, 1799053200000, 1013, 'bab9a72390184bc9', 'a02e5c343ad407b053bfa6901346d767becdab28a06287fc58bb9b0f91af1817', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhxox0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhxox0593cc955aa5x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1014, 1799053200000, 1014, 'bab9a72390184bc9', '5cda761b38bdc6d3d2ec730660272ce5d181d680d8c17f22a2cc33103897bb3c', 'after', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhxox0593cc955aa5x100', '{"type":"after","time":1799053200000,"call":"myljkhxox0593cc955aa5x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":40.1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.089,"result":"receipt 17"}');
INSERT INTO checkrein.events VALUES (1015, 1799053200000, 1015, 'bab9a72390184bc9', 'b90506207732bd1878cf549fa1bf0c21f47aa760b1fefbceae77cd3a7bcc3644', 'before', 'allow', NULL, 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhy0x0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhy0x0593cc955aa5x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":0.2},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1016, 1799053200000, 1016, 'bab9a72390184bc9', 'ea10760d27377317491ff20ef2e9527ee8ab11784afc1bfe47f95ac6400ca9a0', 'approval', 'ask', 'needs_approval', 'support-assistant', 'refund', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhy6x0593cc955aa5x100', '{"type":"approval","time":1799053200000,"call":"myljkhy6x0593cc955aa5x100","agent":"support-assistant","tool":"refund","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":400},"risk":"high","policy":"492bf2dcf4ead195","verdict":"ask","action":"requested","approval":"myljkhy6x0593cc955aa5x100","rule":"needs_approval","reason":"It needs a person''s approval, because amount > 100.","place":{"path":"agents.support-assistant.declared_tools.refund.needs_approval"}}');
INSERT INTO checkrein.events VALUES (1017, 1799053200000, 1017, 'bab9a72390184bc9', '8258ad299768cf5e5e17552f9e86342c0e339b270f6b62680018c3809db5762a', 'before', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhyax0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhyax0593cc955aa5x100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1018, 1799053200000, 1018, 'bab9a72390184bc9', '7ffc15612bcc0ea96cb40eb12107fb56391b0f75acc1672724d5fc5cda4fec38', 'after', 'allow', NULL, 'support-assistant', 'coupon', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhyax0593cc955aa5x100', '{"type":"after","time":1799053200000,"call":"myljkhyax0593cc955aa5x100","agent":"support-assistant","tool":"coupon","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":7},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.09,"result":{"lost":true}}');
INSERT INTO checkrein.events VALUES (1019, 1799053200000, 1019, 'bab9a72390184bc9', 'c7b5aeb5fcedc876a1e799527991c8b437ce20ccfe6d62061f7e838ec11839ba', 'before', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhygx0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhygx0593cc955aa5x100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1020, 1799053200000, 1020, 'bab9a72390184bc9', 'edae7bd2e9e1bd1251f454a60e579768d05b670bdc67c00b2a4d4a4cb19c2990', 'after', 'allow', NULL, 'support-assistant', 'look_up', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhygx0593cc955aa5x100', '{"type":"after","time":1799053200000,"call":"myljkhygx0593cc955aa5x100","agent":"support-assistant","tool":"look_up","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-1"},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.067,"result":{"lost":true}}');
INSERT INTO checkrein.events VALUES (1021, 1799053200000, 1021, 'bab9a72390184bc9', 'e29408be2372ca8c031d08134121f6d8260a84f9579dd5743da09c3a3393cfe3', 'before', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhypx0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhypx0593cc955aa5x100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1022, 1799053200000, 1022, 'bab9a72390184bc9', '3fe5874d9aea493e15776ee2d9f26fecac49b2aaeb2a1e808da07abbd80e8488', 'after', 'allow', NULL, 'support-assistant', 'read_inbox', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhypx0593cc955aa5x100', '{"type":"after","time":1799053200000,"call":"myljkhypx0593cc955aa5x100","agent":"support-assistant","tool":"read_inbox","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{},"risk":"low","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.118,"result":{"lost":true}}');
INSERT INTO checkrein.events VALUES (1023, 1799053200000, 1023, 'bab9a72390184bc9', 'd3eb3e4569f67dfaf0a4ae156179b89075c768c66e6758f9c3ecd020a9199ec4', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhytx0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhytx0593cc955aa5x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1024, 1799053200000, 1024, 'bab9a72390184bc9', 'fb58eefcab20a1f8c8f8900bcf899e13b065ab6708222e99784c7eb1a63c9c3a', 'after', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhytx0593cc955aa5x100', '{"type":"after","time":1799053200000,"call":"myljkhytx0593cc955aa5x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","input":"Hurry, please.","args":{"id":"O-1"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","outcome":"succeeded","durationMs":0.063,"result":{"lost":true}}');
INSERT INTO checkrein.events VALUES (1025, 1799053200000, 1025, 'bab9a72390184bc9', '4911aaa7fce28d13a3e4a65e18a0d086ecc16ec9f4e6eb6b0f94a0ef299ab46a', 'before', 'allow', NULL, 'support-assistant', 'expedite', 'alice@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhyyx0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhyyx0593cc955aa5x100","agent":"support-assistant","tool":"expedite","user":"alice@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"id":"O-2"},"risk":"high","policy":"492bf2dcf4ead195","verdict":"allow","toolTrust":100}');
INSERT INTO checkrein.events VALUES (1026, 1799053200000, 1026, 'bab9a72390184bc9', 'b56059671c26f7977c814ccb3ddfec93cbbdec86d6421122fef13b8a3de07d1c', 'admin', NULL, NULL, NULL, NULL, 'mallory/ü@example.com', NULL, NULL, '{"type":"admin","time":1799053200000,"action":"kill","user":"mallory/ü@example.com","by":"operator","note":"Fraud."}');
INSERT INTO checkrein.events VALUES (1027, 1799053200000, 1027, 'bab9a72390184bc9', '86ada46f9e04c7cb5f4353bef60b6d79d5e02738e9de3ecfaf16520b6e54dc15', 'before', 'block', 'killed', 'support-assistant', 'refund', 'mallory/ü@example.com', '7c9e6679-7425-40de-944b-e07fc1f90ae7', 'myljkhz5x0593cc955aa5x100', '{"type":"before","time":1799053200000,"call":"myljkhz5x0593cc955aa5x100","agent":"support-assistant","tool":"refund","user":"mallory/ü@example.com","conversation":"7c9e6679-7425-40de-944b-e07fc1f90ae7","args":{"amount":1},"risk":"high","policy":"492bf2dcf4ead195","verdict":"block","rule":"killed","reason":"The call to refund did not run. An operator has stopped it. Do not try it again; tell the user that it is not available."}');
INSERT INTO checkrein.schema_version VALUES (2);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xc802e224766c9dd7b345c590e6665b7367083c1d8b5abd862673d4d77ad57c5c', 'after', 'support-assistant', 'refund', 'allow', NULL, 1, 1014, 1014, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xbe0faad86aa9666127c0ff3fabaf1c92bb36910398a53f45671d0e759c8a1961', 'before', 'support-assistant', 'refund', 'allow', NULL, 2, 1013, 1015, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x6a3bfa1665dcd74b5bd15cb74a0caa3a3e826725867bceb39be2fda5f0646935', 'approval', 'support-assistant', 'refund', 'ask', 'needs_approval', 1, 1016, 1016, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x758ef1872bd2d539e007e9934186b2372d9230fff2290a72079d941486cafdad', 'before', 'support-assistant', 'coupon', 'allow', NULL, 1, 1017, 1017, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x07a36e462d63b2c2272a2001ea6399a7efb0ce5dfd2569842e7ef761c1f47076', 'after', 'support-assistant', 'coupon', 'allow', NULL, 1, 1018, 1018, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xb69e85971c169d576d7c59f5d83bb78e2eb7e025215a0f0cd478d0ad4e6f54be', 'before', 'support-assistant', 'look_up', 'allow', NULL, 1, 1019, 1019, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x09a3df8514712a93c52809d171c19b14cd7a9753b65df5e0ba8984f158f7e1e8', 'after', 'support-assistant', 'look_up', 'allow', NULL, 1, 1020, 1020, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x0726e2698c3905d6628b8f684d5347096d53cbbb31ea663b926462cbcf091f12', 'before', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1021, 1021, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x2391d301e3213ab3d83b0e9882e5b210bfa8ea484d4bfab2b129f6657da8dd09', 'after', 'support-assistant', 'read_inbox', 'allow', NULL, 1, 1022, 1022, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xb296462c56f8fe2b75e830e8f787fcf785cd6906958585242253a99954189f07', 'after', 'support-assistant', 'expedite', 'allow', NULL, 1, 1024, 1024, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xa6fb0f54b0bb0df1c8e9a78617b1f6fa64ab1e69252edd6202603275e4113083', 'before', 'support-assistant', 'expedite', 'allow', NULL, 2, 1023, 1025, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\x90136f81d55d1c8ce1238838948259945850c25a0645c5e34902983370975d62', 'admin', NULL, NULL, NULL, NULL, 3, 1011, 1026, 1799053200000, 1799053200000);
INSERT INTO checkrein.tallies VALUES (1799053200000, 'bab9a72390184bc9', '\xed56a6286816fbd1431f8e13831b645a0039decb0f60c0d40995c4a9930d4379', 'before', 'support-assistant', 'refund', 'block', 'killed', 1, 1027, 1027, 1799053200000, 1799053200000);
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
CREATE INDEX events_by_tool ON checkrein.events USING btree ("left"(tool, 200), id);
CREATE INDEX events_by_type ON checkrein.events USING btree (type, id) WHERE ((type <> 'before'::text) AND (type <> 'after'::text));
CREATE INDEX events_by_user ON checkrein.events USING btree ("left"("user", 200), id);
CREATE INDEX events_by_verdict ON checkrein.events USING btree (verdict, id) WHERE (verdict <> 'allow'::text);
