import { describeReferenceModel } from "@checkrein/testing/store";
import { sqliteStore } from "../src/index.ts";
import { createTempPath } from "./helpers.ts";

describeReferenceModel(
  async () => {
    const path = createTempPath();
    return { store: await sqliteStore(path), reopen: () => sqliteStore(path) };
  },
  { scenarioCount: 60 },
);
