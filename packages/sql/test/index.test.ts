import { createAdmin, createGuard, memoryStore } from "@checkrein/core";
import { expect, test } from "vitest";
import { enableSql } from "../src/index.ts";
import { createPolicy } from "./fixture.ts";

test("a policy with `sql` loads only after `enableSql`, and then a guard applies it", async () => {
  expect(() => createPolicy()).toThrow(/Install @checkrein\/sql.*enableSql\(\)/);
  await enableSql();

  const store = memoryStore();
  const policy = createPolicy({ name: "read-only" }, { needs_approval: true });
  const guard = createGuard({ policy, store });
  const checkQuery = (query) => guard.preCheck({ tool: "run_query", args: { query }, user: "ana" });
  expect(await checkQuery("delete from orders")).toMatchObject({ verdict: "block", rule: "sql" });

  const { approval } = await checkQuery("select 1");
  const edit = { by: "kim", args: { query: "delete from orders" } };
  await expect(createAdmin({ store }).approve(approval.id, edit)).rejects.toThrow("delete statements");
});
