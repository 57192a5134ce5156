// Importing this puts every guard of the adapters' conformance suite behind a real gateway.
import type { AdapterDriver, GuardFactory } from "@checkrein/testing/adapter";
import { afterAll, expect, vi } from "vitest";
import { createFixture } from "./fixture.ts";

let gateways = 0;
/** Two guards share a call's reservations only if they use the same agent key. */
const keysByStore = new WeakMap<object, string>();

const throughGateway: GuardFactory = async ({ policy, hooks, store }) => {
  const { connect, admin, createKeyFor, key } = await createFixture({ policy, store, log: () => {} });
  gateways++;
  if (!keysByStore.has(store)) keysByStore.set(store, key);
  const reviewerKey = ({ by }: { by: string }) => createKeyFor({ kind: "reviewer", name: by });
  const guard = await connect({ approver: "pause", ...hooks, reviewerKey, key: keysByStore.get(store) });
  // The suite expects an empty log, and creating the keys above recorded events.
  const events: typeof admin.events = async (query) =>
    (await admin.events(query)).filter(({ action }) => action !== "create_key");
  return { guard, admin: { ...admin, events } };
};

vi.doMock("@checkrein/testing/adapter", async (original) => {
  const { describeAdapter } = await original<typeof import("@checkrein/testing/adapter")>();
  return { describeAdapter: (driver: AdapterDriver) => describeAdapter(driver, throughGateway) };
});

afterAll(() => expect(gateways).toBeGreaterThan(0));
