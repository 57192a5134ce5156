import { evaluate } from "@checkrein/core";
import { describe, expect, test } from "vitest";
import { enableSql } from "../src/index.ts";
import { createEvaluator, createPolicy } from "./fixture.ts";

await enableSql();

describe("a rule for select", () => {
  const evaluateQuery = createEvaluator({
    statements: ["select"],
    tables: ["orders", "reporting.*"],
    functions: ["order_total", "reporting.*", "status", "<=>"],
  });

  test.each([
    "select count(*) from orders where action = 'delete' -- ; drop table orders",
    'SELECT o.id FROM public.ORDERS o JOIN "reporting".daily d USING (id); table orders; values (1)',
    "with a as (select * from orders), b as (select * from a) select * from b union select * from a",
    "with recursive a as (select * from b), b as (select 1 union all select * from b) select * from a",
    "explain (analyze, format json) select order_total(id), public.order_total(id), reporting.f() from orders",
    "select pg_catalog.lower('A'), 'paid'::status, '1'::int[], 1 <=> 2, now() - interval '1 day', $1",
    "select extract(year from now() at time zone 'utc'), trim(both from 'a'), 'a' similar to 'b', current_date",
    "select sum(id) filter (where id not between 1 and 2) over (order by id), coalesce(nullif(1, 2), 3) from orders",
    "select case when id in (1, 2) or id = any (array[3]) then 'a' ilike 'b' escape '!' end from orders",
    "select day.day, tag.tag from generate_series(now(), now(), '1 day') day, unnest(array['a']) tag",
    "select json_agg_strict(id), jsonb_object_agg_unique(id, 1), jsonb_path_query_tz('1', '$') from orders",
    "select e.key, (e).value, t.n from jsonb_each('{}') e, generate_series(1, 2) t(n)",
    `select r.a from jsonb_to_recordset('[]') r(a int), orders tablesample system (1) group by rollup (1)`,
  ])("allows %s", (query) => expect(evaluateQuery(query)).toEqual({ verdict: "allow" }));

  test.each([
    ["select 1; delete from orders", "delete statements"],
    ["select pg_sleep.pg_sleep from generate_series(1, 2) pg_sleep(n)", "pg_sleep"],
    ["select f.f from jsonb_array_elements('[]') f", 'field "f"'],
    ["with d as (delete from orders returning *) select 1", "delete statements"],
    ["explain analyze update orders set id = 1", "update statements"],
    ["explain create table t as select 1", "CreateTableAsStmt"],
    ["select 1 into orders union select 2", "SELECT INTO"],
    ["select * from (select * from orders for key share) o", "row lock"],
    ["(select 1) union (select id from orders for update)", "row lock"],
    ["merge into orders using orders o on true when matched then do nothing", "MERGE"],
    ["commit", "TransactionStmt"],
    ["set search_path = other", "VariableSetStmt"],
    ["copy orders to stdout", "CopyStmt"],
    ["do $$ begin end $$", "DoStmt"],
    ["select * from customers", '"customers"'],
    ['select * from "Orders"', '"Orders"'],
    ['select * from "reporting.daily"', '"reporting.daily"'],
    ["select * from other.orders", '"other.orders"'],
    ["select 1 order by (select 1 from customers)", '"customers"'],
    ["with customers as (select * from customers) select 1", '"customers"'],
    ["with a as (select * from customers), customers as (select 1) select 1", '"customers"'],
    ["with customers as (select 1) select * from public.customers", '"public.customers"'],
    ["select * from (with customers as (select 1) select 1) a, customers", '"customers"'],
    ["(with customers as (select 1) select 1) union table customers", '"customers"'],
    ["select setval('s', 1)", '"setval"'],
    ["select pg_catalog.pg_read_file('a')", '"pg_catalog.pg_read_file"'],
    ["select * from query_to_xml('select 1', true, true, '')", '"query_to_xml"'],
    ["select public.lower('A')", '"public.lower"'],
    ["select other.order_total(1)", '"other.order_total"'],
    ["select ('s'::regclass).nextval", '"nextval"'],
    ["select f.nextval from unnest(array['s'::regclass]) f", '"nextval"'],
    ["select lower.pg_read_file from lower('a')", '"pg_read_file"'],
    ["select (select f.nextval from regclass('s') f) from unnest(array[1]) f(nextval)", '"nextval"'],
    ["select regclass.nextval from cast('s' as regclass)", "needs an alias"],
    ["select 1 operator(public.+) 1", '"public.+"'],
    ["select 1 +++ 1 === any (select 1)", "operator"],
    ["select 1 order by 1 using <<<", '"<<<"'],
    ["select 1::audited", '"audited"'],
    ["select * from orders tablesample other (1)", '"other"'],
    ["selec 1", "does not parse"],
    ["select 1\0; delete from orders", "NUL"],
    ["select '\ud800'", "surrogate"],
    ["", "no statement"],
    ["; -- select 1", "no statement"],
    [["select 1"], "must be a string"],
    [undefined, "is missing"],
  ])("blocks %j", (query, reason) => {
    expect(evaluateQuery(query)).toMatchObject({ rule: "sql", reason: expect.stringContaining(reason) });
  });

  test("blocks a query past a size limit, and still parses the next one", () => {
    const nestQueries = (depth) => `${"select (".repeat(depth)}select 1${")".repeat(depth)}`;
    const queries = [
      `select '${"a".repeat(2 ** 20)}'`,
      nestQueries(65),
      nestQueries(50_000),
      `select 1${"+1".repeat(100_000)}`,
    ];
    for (const query of queries)
      expect(evaluateQuery(query)).toMatchObject({ verdict: "block", rule: "sql" });
    expect(evaluateQuery(nestQueries(64)).verdict).toBe("allow");
  });
});

test.each([
  [
    { statements: ["insert"] },
    "insert into orders values (1), (default) on conflict do nothing returning id",
    "allow",
  ],
  [{ statements: ["insert"] }, "insert into orders select 1", "block"],
  [{ statements: ["insert"] }, "insert into orders values ((select 1))", "block"],
  [
    { statements: ["insert"] },
    "insert into orders values (1) on conflict (id) do update set id = 2",
    "block",
  ],
  [
    { statements: ["insert", "update"] },
    "insert into orders values (1) on conflict (id) do update set id = 2",
    "allow",
  ],
  [{ statements: ["select", "update"] }, "select * from orders o for update of o", "allow"],
  [{ statements: ["update"] }, "update pg_settings set setting = 'a'", "block"],
  [
    { statements: ["update"] },
    "merge into orders using a on true when matched then update set id = 1",
    "allow",
  ],
  [{ statements: ["update"] }, "merge into orders using a on true when matched then delete", "block"],
  [{ statements: ["delete"], tables: ["orders"] }, "delete from orders using customers", "block"],
  [{ statements: ["select", "delete"], tables: [] }, "with a as (select 1) delete from a", "block"],
  [{}, "select * from any_schema.any_table", "allow"],
  [{}, "delete from orders", "block"],
  [{ tables: ["public.*"] }, "select * from pg_authid", "block"],
  [{ tables: ["*"] }, "select * from pg_authid", "block"],
  [{ tables: ["pg_class"] }, "select * from pg_class, pg_catalog.pg_class c", "allow"],
  [{ functions: ["public.*"] }, "select setval('s', 1)", "block"],
  [{ functions: ["public.order_total"] }, "select order_total(1)", "allow"],
])("with %j, %s gets %s", (rule, query, expected) =>
  expect(createEvaluator(rule)(query).verdict).toBe(expected),
);

test("a reason quotes a name only if `redact` leaves it in the query", () => {
  const getReason = (redact) =>
    evaluate(createPolicy({ tables: ["orders"] }, { redact }), {
      tool: "run_query",
      args: { query: "select * from Patients where email = 'kim@ledger.test'" },
    }).reason;
  expect(getReason([{ field: "query" }])).not.toMatch(/patients/i);
  expect(getReason(["email"])).toContain('"patients"');
});
