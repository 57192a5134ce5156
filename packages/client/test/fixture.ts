import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { createAdmin, definePolicy, memoryStore } from "@checkrein/core";
import { createKey, type GatewayOptions, type KeyRequest, startGateway } from "@checkrein/gateway";
import { onTestFinished } from "vitest";
import { type ConnectOptions, connectAdmin, connectGuard } from "../src/index.ts";

export const policy = definePolicy({
  version: 1,
  agents: {
    support: {
      declared_tools: {
        look_up: { read_only: true, redact: ["email"] },
        ship: { transition: { workflow: "order", key: "args.id", to: "shipped" } },
        refund: {
          max_amount: 1000,
          needs_approval: "amount > 100",
          approvers: { that: '"finance" in approver.roles && approver.id != user' },
          limits: [{ name: "total", sum: "amount", max: 500 }],
        },
      },
    },
    billing: { declared_tools: { "*": {} } },
  },
  workflows: { order: { initial: "open", transitions: { open: ["shipped"] } } },
});

export const refund = (amount: number) => ({ tool: "refund", args: { amount }, user: "ana" });

export async function createFixture(options: Partial<GatewayOptions> = {}) {
  const { store = memoryStore() } = options;
  const gateway = await startGateway({ policy, port: 0, ...options, store });
  onTestFinished(gateway.close);
  const { url } = gateway;
  const createKeyFor = async (request: KeyRequest) =>
    (await createKey(store, { ...request, by: "test" })).key;
  const key = await createKeyFor({ kind: "agent", agents: ["support"] });
  return {
    ...gateway,
    store,
    key,
    createKeyFor,
    local: createAdmin({ store, policy }),
    admin: connectAdmin({
      url,
      key: await createKeyFor({ kind: "admin", name: "dana", roles: ["finance"] }),
    }),
    async connect(more: Partial<ConnectOptions> = {}) {
      const guard = await connectGuard({ url, key, ...more });
      onTestFinished(() => guard.close());
      return guard;
    },
  };
}

type Fault = "drop response" | "stall" | { status?: number; text: string };

/** Proxies a gateway, and injects the next of `faults[path]`, if any, into each request. */
export async function startFaultProxy(gateway: string, faults: Record<string, Fault[]>) {
  const link = { url: "", connections: 0 };
  const server = createServer(async (request, response) => {
    const { url: path = "", method, headers } = request;
    const body = (await text(request)) || undefined;
    const fault = faults[path]?.shift();
    if (fault === "stall") return;
    if (typeof fault === "object") return response.writeHead(fault.status ?? 200).end(fault.text);
    const answer = await fetch(gateway + path, {
      method,
      body,
      headers: { authorization: `${headers.authorization}` },
    });
    const answered = await answer.text();
    return fault ? response.destroy() : response.writeHead(answer.status).end(answered);
  });
  server.on("connection", () => link.connections++);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  link.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return link;
}
