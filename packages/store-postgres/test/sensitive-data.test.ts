import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { findBinaries, isPostgresMissing } from "@checkrein/testing/postgres";
import { describeSensitiveData } from "@checkrein/testing/store";
import { describe } from "vitest";
import { openStore, useServer } from "./helpers.ts";

// A temporary cluster has the same version as `pg_dump`.
describe.skipIf(isPostgresMissing({ restartable: true }))("a PostgreSQL dump", () => {
  const server = useServer({ restartable: true });
  describeSensitiveData(async () => {
    const url = await server.createDatabase();
    const dump = async () => execFileSync(join(findBinaries(), "pg_dump"), [url], { encoding: "utf8" });
    return { store: await openStore(url), dump };
  });
});
