import { hash } from "node:crypto";
import { definePolicy, memoryStore } from "@checkrein/core";
import { expect, it, onTestFinished } from "vitest";
import { listKeys, startGateway } from "../../src/index.ts";

it("accepts the active keys of a version 1 store, and rejects its revoked keys", async () => {
  const store = memoryStore();
  // The format of version 1, which every later version must read.
  async function storeKey(letter, overrides = {}) {
    const key = `ckr_${letter.repeat(43)}`;
    const digest = hash("sha256", key, "hex");
    const id = digest.slice(0, 16);
    const creation = { hint: key.slice(-4), createdAt: 1, createdBy: "operator" };
    const info = {
      id,
      name: "clerk",
      kind: "agent",
      agents: ["clerk"],
      roles: [],
      ...creation,
      ...overrides,
    };
    await store.transact((tx) => tx.set(`gateway/key/${id}`, { digest, info }, "always"));
    return key;
  }
  const keys = [await storeKey("a"), await storeKey("b", { revokedAt: 2 })];
  const policy = definePolicy({ version: 1, agents: { clerk: { declared_tools: { ping: {} } } } });
  const gateway = await startGateway({ policy, store, port: 0 });
  onTestFinished(() => gateway.close());

  const preCheck = (key) =>
    fetch(`${gateway.url}/v1/pre-check`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ tool: "ping", args: {} }),
    });
  expect((await Promise.all(keys.map(preCheck))).map(({ status }) => status)).toEqual([200, 401]);
  expect(await listKeys(store)).toHaveLength(2);
});
