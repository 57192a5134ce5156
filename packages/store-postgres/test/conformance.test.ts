import { readFileSync } from "node:fs";
import { isPostgresMissing, runSql } from "@checkrein/testing/postgres";
import { describeFixture, describeProcesses, describeStore } from "@checkrein/testing/store";
import { beforeAll, describe } from "vitest";
import { postgresStore } from "../src/index.ts";
import { useServer } from "./helpers.ts";

describe.skipIf(isPostgresMissing())("PostgreSQL", () => {
  const server = useServer();
  let url: string;
  let stores = 0;
  beforeAll(async () => {
    url = await server.createDatabase();
  });

  describeStore("postgresStore", async () => {
    const schema = `store_${stores++}`;
    const reopen = () => postgresStore(url, { schema });
    const events = `${schema}.events`;
    const move = (from, to) => runSql(url, `update ${events} set id = $2 where id = $1`, [from, to]);
    return {
      store: await reopen(),
      reopen,
      tamper: {
        edit: ({ cursor }, column, value) =>
          runSql(url, `update ${events} set "${column}" = $2 where id = $1`, [cursor, value]),
        remove: ({ cursor }) => runSql(url, `delete from ${events} where id = $1`, [cursor]),
        async swap(first, second) {
          await move(first.cursor, 0);
          await move(second.cursor, first.cursor);
          await move(0, second.cursor);
        },
      },
    };
  });

  for (const version of [1, 2, 3, 4])
    describeFixture(`a store of version ${version}`, async () => {
      await runSql(url, "drop schema if exists checkrein cascade");
      await runSql(url, readFileSync(new URL(`version-${version}.sql`, import.meta.url), "utf8"));
      return postgresStore(url, { create: false });
    });

  describeProcesses("postgresStore", {
    module: new URL("../dist/index.js", import.meta.url).href,
    open: "postgresStore",
    location: () => server.createDatabase(),
  });
});
