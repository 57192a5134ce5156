import { join } from "node:path";
import { createGuard, definePolicy } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { expect, it } from "vitest";
import { createTempDirectory, runCli } from "../helpers/cli.ts";

it("approvals show lists each checked value's source", async () => {
  const path = join(createTempDirectory(), "checkrein.db");
  const store = await sqliteStore(path);
  const pay = { provenance: [{ argument: "to", from: [{ context: "saved" }], on_violation: "ask" }] };
  const policy = definePolicy({ version: 1, agents: { shop: { declared_tools: { pay } } } });
  const call = { tool: "pay", args: { to: ["kim", "eve"] }, context: { saved: "kim" } };
  const { id } = await createGuard({ policy, store }).preCheck(call);
  await store.close();
  const { stdout } = await runCli(["approvals", "show", id, "--store", path]);
  expect(stdout).toMatch(
    /Source +to\[0\]: supplied by the application as context.saved\nSource +to\[1\]: no trusted source/,
  );
});
