import { readFileSync } from "node:fs";
import { describeSensitiveData } from "@checkrein/testing/store";
import { connect, createTempPath, openStore } from "./helpers.ts";

describeSensitiveData(async () => {
  const path = createTempPath();
  return {
    store: await openStore(path),
    dump: async () => [path, `${path}-wal`].map((file) => readFileSync(file, "latin1")).join(""),
    checkpoint: () => connect(path).pragma("wal_checkpoint(TRUNCATE)"),
  };
});
