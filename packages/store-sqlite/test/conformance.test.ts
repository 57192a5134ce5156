import { readFileSync } from "node:fs";
import { describeFixture, describeProcesses, describeStore } from "@checkrein/testing/store";
import { sqliteStore } from "../src/index.ts";
import { connect, createTempPath } from "./helpers.ts";

describeStore("the SQLite store", async () => {
  const path = createTempPath();
  const store = await sqliteStore(path);
  const db = connect(path);
  const move = (from: string, to: string) =>
    db.prepare("UPDATE events SET id = ? WHERE id = ?").run(to, from);
  return {
    store,
    reopen: () => sqliteStore(path),
    tamper: {
      edit: ({ cursor }, column, value) =>
        db.prepare(`UPDATE events SET ${column} = ? WHERE id = ?`).run(value, cursor),
      remove: ({ cursor }) => db.prepare("DELETE FROM events WHERE id = ?").run(cursor),
      swap(first, second) {
        move(first.cursor, "0");
        move(second.cursor, first.cursor);
        move("0", second.cursor);
      },
    },
  };
});

for (const version of [1, 2])
  describeFixture(`a SQLite store of version ${version}`, () => {
    const path = createTempPath();
    connect(path).exec(readFileSync(new URL(`version-${version}.sql`, import.meta.url), "utf8"));
    return sqliteStore(path, { create: false });
  });

describeProcesses("the SQLite store", {
  module: new URL("../dist/index.js", import.meta.url).href,
  open: "sqliteStore",
  location: createTempPath,
});
