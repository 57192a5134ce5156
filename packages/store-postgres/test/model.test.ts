import { isPostgresMissing } from "@checkrein/testing/postgres";
import { describeReferenceModel } from "@checkrein/testing/store";
import { beforeAll, describe } from "vitest";
import { postgresStore } from "../src/index.ts";
import { useServer } from "./helpers.ts";

describe.skipIf(isPostgresMissing())("PostgreSQL", () => {
  const server = useServer();
  let url: string;
  let storeCount = 0;
  beforeAll(async () => {
    url = await server.createDatabase();
  });

  describeReferenceModel(
    async () => {
      const schema = `store_${storeCount++}`;
      const reopen = () => postgresStore(url, { schema });
      return { store: await reopen(), reopen };
    },
    { scenarioCount: 40 },
  );
});
