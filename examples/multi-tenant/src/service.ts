// One run of the service: a gateway on a SQLite file, and a support agent that serves every tenant.
import { fileURLToPath } from "node:url";
import { connectAdmin, connectGuard } from "@checkrein/client";
import type { Admin, Guard } from "@checkrein/core";
import { createKey, startGateway } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";

export interface Service {
  guard: Guard;
  /** Creates a reviewer key that is restricted to `tenant`, and connects with it. */
  connectReviewer(tenant: string, name: string, roles?: string[]): Promise<Admin>;
  close(): Promise<void>;
}

export async function startService(storePath: string): Promise<Service> {
  const store = await sqliteStore(storePath);
  const policyFile = fileURLToPath(new URL("../checkrein.yaml", import.meta.url));
  const gateway = await startGateway({ policyFile, store, port: 0 });
  const { url } = gateway;
  const { key } = await createKey(store, { kind: "agent", agents: ["support"], by: "example" });
  const guard = await connectGuard({ url, key, approver: "defer" });
  return {
    guard,
    async connectReviewer(tenant, name, roles) {
      const { key } = await createKey(store, {
        kind: "reviewer",
        name,
        roles,
        tenants: [tenant],
        by: "example",
      });
      return connectAdmin({ url, key });
    },
    async close() {
      await guard.close();
      await gateway.close();
      await store.close();
    },
  };
}
