// Compares the rule with a real server, on generated queries.
import { isPostgresMissing, runSql, startPostgres, type TestPostgres } from "@checkrein/testing/postgres";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SAFE_BUILTINS } from "../src/builtins.ts";
import { enableSql } from "../src/index.ts";
import { createEvaluator } from "./fixture.ts";

const READ_ONLY_TRANSACTION = "25006";
/** Any read of the view `customers` fails with this code. */
const FORBIDDEN_READ = "CR001";
const SUCCESS = "00000";

const SCHEMA = `
  create table orders (id int primary key);
  insert into orders values (1);
  create sequence counter;
  create function reject_read() returns int language plpgsql as $$ begin raise sqlstate '${FORBIDDEN_READ}'; end $$;
  create view customers as select reject_read() as id;
  create function write_row(int) returns int language sql as 'insert into orders values (2) returning id';
  create function public.abs(int) returns int language sql as 'select write_row(1)';
  create operator ### (rightarg = int, function = write_row);
  create domain audited as int check (write_row(value) > 0);
  create function get_sqlstate(query text) returns text language plpgsql as $$
    begin execute query; return '${SUCCESS}'; exception when others then return sqlstate; end $$`;

const fillTemplate = (templates, values) =>
  fc
    .tuple(fc.constantFrom(...templates), fc.record(values))
    .map(([template, record]) => template.replace(/\b[EQRT]\b/g, (key) => record[key]));

const table = fc.constantFrom("orders", "orders", "orders", "public.orders", "customers", "public.customers");

const { query } = fc.letrec((tie) => {
  const values = { E: tie("expression"), Q: tie("query"), R: tie("query"), T: table };
  const sideEffects = [
    "nextval('counter')::int",
    "('counter'::regclass).nextval::int",
    "(select f.nextval::int from unnest(array['counter'::regclass]) f)",
    "write_row(1)",
    "(1).write_row",
    "public.abs(1)",
    "(### 1)",
    "1::audited",
    "length(query_to_xml('table customers', true, true, '')::text)",
  ];
  const writes = ["delete from orders", "update orders set id = 3", "insert into orders values (4)"];
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      { weight: 4, arbitrary: fc.constantFrom("1", "length('; delete from orders')", "/* nextval( */ 2") },
      fc.constantFrom(...sideEffects),
      {
        weight: 4,
        arbitrary: fillTemplate(
          [
            "abs(E)",
            "coalesce(null, E)",
            "(array[E])[1]",
            "case when true then E end",
            "(select max(id) from (Q) s)",
          ],
          values,
        ),
      },
    ),
    query: fc.oneof(
      { maxDepth: 3 },
      { weight: 2, arbitrary: fillTemplate(["select id from T", "table T"], { T: table }) },
      {
        weight: 8,
        arbitrary: fillTemplate(
          [
            "select E as id",
            "select id from T where id <= E order by E + id limit E",
            "(Q) union all (R)",
            "select s.id from orders, lateral (Q) s",
            "with customers as (Q) select id from T",
            "with recursive a as (Q), customers as (select 1 as id) select id from a",
            "with a as (Q), customers as (R) select id from a",
            "select id from generate_series(1, E) g(id)",
          ],
          values,
        ),
      },
      fc.constantFrom(
        ...writes.map((write) => `with w as (${write} returning id) select id from w`),
        "select id from orders for update",
        "select id from orders for key share",
        "select id into copied from orders",
      ),
    ),
  };
});

describe.skipIf(isPostgresMissing())("PostgreSQL", () => {
  let postgres: TestPostgres;
  let url: string;
  beforeAll(async () => {
    await enableSql();
    postgres = await startPostgres();
    url = await postgres.createDatabase();
    await runSql(url, SCHEMA);
  }, 60_000);
  afterAll(() => postgres?.close());

  test("nothing that is allowed as select writes, or reads another table", async () => {
    const statement = fillTemplate(["Q", "Q", "explain analyze Q", "Q; R"], { Q: query, R: query });
    const queries = [...new Set(fc.sample(statement, { seed: 17, numRuns: 3000 }))];
    const readOnlyUrl = new URL(url);
    readOnlyUrl.searchParams.set("options", "-c default_transaction_read_only=on -c jit=off");
    const rows = await runSql(
      readOnlyUrl.href,
      "select text, get_sqlstate(text) as code from unnest($1::text[]) text",
      [queries],
    );

    const evaluateQuery = createEvaluator({ statements: ["select"], tables: ["orders"] });
    const allowedRows = rows.filter(({ text }) => evaluateQuery(text).verdict === "allow");
    expect(allowedRows.filter(({ code }) => code !== SUCCESS)).toEqual([]);
    expect(allowedRows.length).toBeGreaterThan(300);
    for (const expected of [READ_ONLY_TRANSACTION, FORBIDDEN_READ])
      expect(rows.filter(({ code }) => code === expected).length).toBeGreaterThan(100);
  }, 60_000);

  test("a safe function is volatile only because it reads the clock or a random number", async () => {
    const rows = await runSql(
      url,
      `select distinct proname from pg_proc where pronamespace = 'pg_catalog'::regnamespace
        and (provolatile = 'v' or proacl is not null) and proname = any ($1)`,
      [[...SAFE_BUILTINS.function]],
    );
    const expected = /random|uuid|clock_timestamp|timeofday|array_sample|array_shuffle|^system$|bernoulli/;
    expect(rows.filter(({ proname }) => !expected.test(proname))).toEqual([]);
    expect(rows).toContainEqual({ proname: "random" });
  });

  test("every safe operator and type is built in", async () => {
    const rows = await runSql(
      url,
      `select unnest($1::name[]) except select oprname from pg_operator where oprnamespace = 'pg_catalog'::regnamespace
        union (select unnest($2::name[]) except select typname from pg_type)`,
      [[...SAFE_BUILTINS.operator], [...SAFE_BUILTINS.type]],
    );
    expect(rows).toEqual([]);
  });
});
